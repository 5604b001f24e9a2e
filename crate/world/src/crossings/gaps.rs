//! Jumps from the rim of one floor to the rim of another: over gaps, low walls and deadly strips.

use std::collections::BTreeMap;

use footfall_level::Sort;
use glam::Vec3Swizzles;

use super::Means;
use super::finder::{Finder, Rim};
use crate::PlaceId;

/// From each place, how many places of any one floor are tried, the nearest first.
const MOST_TRIES: u32 = 6;

pub(super) fn find(finder: &mut Finder<'_>) {
    let (world, rims) = (finder.world, finder.rims);
    let places = &world.places;
    let floors = places.floors();
    let slack = 8.0 * world.body.cell;
    let longest = world.jump_range(-world.deepest_fall()) + slack;
    let heights = -world.deepest_fall() - world.body.tile()..=world.jump_reach() + world.body.tile();
    for from in places.ids().filter(|place| !rims[place.index()].is_empty()) {
        let (at, own) = (places[from].at, &rims[from.index()]);
        let near = finder.around(from, 2);
        let is_target = |to: &PlaceId| {
            let is_far = near.binary_search(to).is_err();
            !rims[to.index()].is_empty() && heights.contains(&(places[*to].at.y - at.y)) && is_far
        };
        let targets = finder.places_near(at, at, longest + 1.5 * world.body.tile()).filter(is_target);
        let mut pairs: Vec<_> = targets.map(|to| facing(own, &rims[to.index()], longest)).collect();
        pairs.retain(|pairs| !pairs.is_empty());
        pairs.order_by(|a, b| a[0].0.total_cmp(&b[0].0));

        let mut tries = BTreeMap::new();
        for pairs in pairs {
            let (_, first, last) = pairs[0];
            // A floor that winds may be worth a jump in each direction.
            let offset = (last.at - first.at).xz();
            let side = (offset.x.abs() > offset.y.abs(), offset.x + offset.y > 0.0);
            let tried = tries.entry((floors[world.grid.place(last.cell).index()], side)).or_insert(0);
            if *tried >= MOST_TRIES || !finder.wants([first.cell, last.cell]) {
                continue;
            }
            *tried += 1;
            let mut spread = vec![0, pairs.len() / 2, pairs.len() - 1];
            spread.dedup();
            for (_, first, last) in spread.into_iter().map(|index| pairs[index]) {
                if let Some(course) = finder.jump([first.cell, last.cell]) {
                    finder.add(Means::Jump, [first.cell, last.cell], course, None);
                    *tried = MOST_TRIES;
                    break;
                }
            }
        }
    }
}

/// For each of `own`, the nearest of `others` that it faces and that faces it; with their metres, the nearest first.
fn facing(own: &[Rim], others: &[Rim], most: f32) -> Vec<(f32, Rim, Rim)> {
    let nearest = |&first: &Rim| {
        let offsets = others.iter().map(|&last| ((last.at - first.at).xz(), last));
        let faced = offsets.filter(|&(offset, last)| {
            offset.length_squared() <= most * most && first.faces(offset) && last.faces(-offset)
        });
        faced.map(|(offset, last)| (offset.length(), first, last)).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut pairs: Vec<_> = own.iter().filter_map(nearest).collect();
    pairs.order_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}
