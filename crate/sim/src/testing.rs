//! What a tester's harness may do and know, which no brain can.

use footfall_world::PlaceId;
use glam::Vec3;

use crate::legs::Legs;
use crate::navigate::{Destination, Navigator};
use crate::{Familiarity, Runner, Walk};

impl Runner {
    /// The present player's walk.
    pub fn so_far(&self) -> &Walk {
        &self.walk
    }

    /// Its feet and its yaw, unless it began over nothing.
    pub fn stance(&self) -> Option<(Vec3, f32)> {
        self.legs.as_ref().map(|legs| (legs.feet(), legs.yaw()))
    }

    /// An entity's foot, unless it has yet to appear or has been destroyed.
    pub fn whereabouts(&self, entity: usize) -> Option<Vec3> {
        let arena = &self.scene().arena;
        let is_there = self.mind.rules.has_appeared(entity) && !self.fight.is_destroyed(arena, entity);
        is_there.then(|| self.fight.foot(arena, entity))
    }

    /// The blocks that the player has opened or broken, in order.
    pub fn open_blocks(&self) -> Vec<u32> {
        let blockers = self.scene().world.geometry.fixtures.blockers.iter().enumerate();
        blockers
            .filter(|&(index, _)| self.mind.rules.is_open(index))
            .map(|(_, own)| own.block as u32)
            .collect()
    }

    pub fn familiarity(&self, place: PlaceId) -> Familiarity {
        self.mind.map.familiarity(place)
    }

    /// Puts places on the mental map, as seen on an earlier walk.
    pub fn recall_floor(&mut self, places: impl Iterator<Item = PlaceId>) {
        places.for_each(|place| self.mind.map.recall(place));
    }

    pub fn forget_floor(&mut self) {
        self.mind.map.clear();
        self.senses.look_afresh();
    }

    pub fn knows_way_to_start(&mut self) -> bool {
        let scene = self.scene().clone();
        let (Some(legs), Some(start)) = (&mut self.legs, scene.arrival.cell) else { return false };
        let mut navigator = Navigator::new(
            &scene,
            &self.mind.map,
            legs,
            &mut self.route,
            &mut self.mind.rules,
            &mut self.senses.vantages,
        );
        let reach = navigator.known_reach();
        navigator.is_within(Destination::Cell(start), &reach)
    }

    /// Stands the player at the start again, with all that it knows and has.
    pub fn return_to_start(&mut self) {
        let arrival = self.scene().arrival;
        self.legs = arrival.cell.map(|cell| Legs::new(cell, arrival.at, arrival.yaw));
        self.route.clear();
    }
}
