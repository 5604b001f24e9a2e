//! What the rules make of a level before anyone walks it.

use std::collections::BTreeSet;

use footfall_level::{Level, Problem};
use footfall_world::{PlaceId, Unlocked, World};

use super::{Prop, Role, Scene};
use crate::rules::{Reach, Regions, Rules};

impl Scene {
    /// What a player who stands at `start`, and has visited `keys`, can still get to.
    pub(crate) fn reach_from(&self, start: PlaceId, keys: &BTreeSet<usize>) -> Reach {
        reach(&self.world, &self.rules, self.regions.as_ref(), &self.props, start, keys)
    }

    /// Whether a player at `place` is cut off from a goal that it needs, or where there is none, from most of the level.
    pub(crate) fn is_trap(
        &self,
        place: PlaceId,
        keys: &BTreeSet<usize>,
        is_visited: impl Fn(usize) -> bool,
    ) -> bool {
        let (left, places) = (self.reach_from(place, keys), &self.world.places);
        let is_lost = |goal: usize| !is_visited(goal) && !left.entities.contains(&goal);
        if self.in_reach(Role::Mandatory).into_iter().any(is_lost) {
            return true;
        }
        let exits = self.in_reach(Role::Final);
        if !exits.is_empty() {
            return exits.is_disjoint(&left.entities);
        }
        let area = |marked: &[bool]| {
            places.ids().filter(|place| marked[place.index()]).map(|place| places[place].area).sum::<f32>()
        };
        area(&left.places) < area(&self.reachable) / 2.0
    }
}

/// A level without keys has no `regions`.
pub(super) fn reach(
    world: &World,
    rules: &Rules,
    regions: Option<&Regions>,
    props: &[Prop],
    start: PlaceId,
    keys: &BTreeSet<usize>,
) -> Reach {
    if let Some(regions) = regions {
        return regions.reach(rules, start, keys);
    }
    let places = if world.is_plain() {
        world.places.reachable_from(start)
    } else {
        world.reachable_from(start, &Unlocked)
    };
    Reach::within(places, props)
}

/// For each blocker, the places from which one way leads up against it.
#[inline(never)]
pub(super) fn doorsteps(world: &World) -> Vec<Vec<PlaceId>> {
    let mut doorsteps = vec![Vec::new(); world.geometry.fixtures.blockers.len()];
    for from in world.places.ids().take(if doorsteps.is_empty() { 0 } else { usize::MAX }) {
        for blocker in world.all_ways(from).flat_map(|way| world.blockers_on(way)) {
            if !world.blockers_at(from).contains(&blocker) && doorsteps[blocker].last() != Some(&from) {
                doorsteps[blocker].push(from);
            }
        }
    }
    doorsteps
}

/// Rules that cannot do what their designer meant.
#[inline(never)]
pub(super) fn warnings(level: &Level, world: &World) -> Vec<Problem> {
    let fixtures = &world.geometry.fixtures;
    let is_there =
        |index: usize| fixtures.blockers.binary_search_by_key(&index, |blocker| blocker.block).is_ok();
    let is_gone = |&index: &usize| {
        let block = &level.blocks[index];
        block.door.is_some() && !block.cut && block.volume.is_none() && !is_there(index)
    };
    let cut_away = (0..level.blocks.len()).find(is_gone).map(|index| {
        Problem::new(
            format!("blocks[{index}]"),
            "a later cut takes this door away; list the door after the cut",
        )
    });
    let astray = fixtures.teleporters.iter().find(|teleporter| world.arrival(teleporter).is_none());
    let astray = astray.map(|teleporter| {
        let place = format!("entities[{}].teleport.to", teleporter.entity);
        Problem::new(place, "there is no floor to arrive on, so players keep off this teleporter")
    });
    cut_away.into_iter().chain(astray).collect()
}
