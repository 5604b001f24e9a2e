//! Where a player who looks down on the level could go to see more of it.

use footfall_world::{PlaceId, SECTORS};
use glam::{Vec2, Vec3Swizzles};

use super::passage::each_way;
use super::{Lead, Navigator};
use crate::MODEL;
use crate::mental_map::Familiarity;

/// Metres. The way to a spot sets off toward the first place that is this far along it.
const FIRST_STRIDE: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub lead: Lead,
    /// Of walking.
    pub metres: f32,
    /// The player can walk straight to it.
    pub is_in_line: bool,
    /// The way that the player would set off, as `(x, z)` with length 1.
    pub first_way: Vec2,
}

impl Navigator<'_> {
    /// Fills `spots` with the places, not much further than the nearest, that promise unexplored floor.
    pub(crate) fn find_spots(&mut self, spots: &mut Vec<Spot>) {
        spots.clear();
        let (start, mut furthest) = (self.place(), f32::INFINITY);
        self.route.search.begin(start);
        while let Some((place, metres)) = self.route.search.settle().filter(|&(_, metres)| metres <= furthest)
        {
            let familiarity = self.map.familiarity(place);
            if familiarity < Familiarity::Explored {
                furthest = furthest.min(metres * MODEL.spots_within[0] + MODEL.spots_within[1]);
            }
            if familiarity != Familiarity::Walked {
                spots.extend(self.spot_at(place, metres));
            }
            if self.knows(place) {
                each_way(self.scene, self.rules, self.route, place, |route, to, _, effort| {
                    route.search.offer(to, place, metres + effort, || 0.0);
                });
            }
        }
        // Floor that shows from somewhere but cannot be walked to is no reason to go on.
        if furthest == f32::INFINITY {
            spots.clear();
        }
    }

    fn spot_at(&mut self, place: PlaceId, metres: f32) -> Option<Spot> {
        let (scene, world) = (self.scene, &self.scene.world);
        // Only a map tells what a place has in sight. Without one, the unexplored is all that is known to be there.
        let mut promises = !self.map.is_explored(place);
        if world.player.has_map && !promises {
            let glimpses = self.vantages.at(scene, place).outlook.sectors(0..SECTORS);
            promises = glimpses.iter().any(|glimpse| self.map.has_news(glimpse));
        }
        let until = if world.player.has_map { Familiarity::Walked } else { Familiarity::Explored };
        promises.then(|| {
            let (at, here) = (world.places[place].at, world.places[self.place()].cell);
            let back = std::iter::successors(Some(place), |&place| self.route.search.parent(place));
            let ahead = back.map(|place| world.places[place].at - self.feet());
            let first =
                ahead.take_while(|offset| offset.length() >= FIRST_STRIDE).last().unwrap_or(at - self.feet());
            Spot {
                lead: Lead { place, at, worth: MODEL.unknown_worth, is_door: false, lane: None, until },
                metres,
                is_in_line: world.is_straight(
                    here,
                    Vec2::splat(0.5),
                    world.places[place].cell,
                    &self.belief(),
                ),
                first_way: first.xz().normalize_or_zero(),
            }
        })
    }
}
