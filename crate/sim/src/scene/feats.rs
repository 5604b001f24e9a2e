//! Visiting an entity that cannot be touched from any floor: by a jump or a swim on the spot, or during a crossing.

use footfall_world::{CellId, Course, Crossing, Means, PlaceId, World};
use glam::Vec3Swizzles;

use super::Prop;
use crate::TICK;

/// What a player does from an approach's cell to touch the entity.
#[derive(Clone, Debug)]
pub(crate) enum Feat {
    /// There and back.
    Reach(Course),
    /// The crossing with this number passes it.
    Cross(u32),
}

impl Prop {
    /// Straight up or down from a cell, if that touches it.
    pub(super) fn reach_feat(&self, world: &World, cell: CellId) -> Option<Feat> {
        let feet = world.grid.middle(cell);
        let nearest = feet.y.clamp(self.foot().y - world.body.height, 2.0 * self.centre.y - self.foot().y);
        let highest = feet.y + world.jump_reach();
        let touches = |&y: &f32| y != feet.y && self.is_visited_from(world, feet.with_y(y), |_| false);
        // It waits a tick at the far end, so that its senses cannot miss the moment.
        let course = |y: f32| world.excursion(feet, y, TICK);
        [nearest, nearest.min(highest)].into_iter().filter(touches).find_map(course).map(Feat::Reach)
    }

    /// The crossings that touch it for longer than a tick, each with its first cell.
    pub(super) fn crossing_feats(&self, world: &World) -> Vec<(CellId, Feat)> {
        const MOST_MOMENTS: u32 = 2_000;
        let reach = self.reach(world);
        let passes = |Crossing { course, blockers, .. }: &Crossing| {
            let (min, max) = course.bounds();
            let moments = (0..MOST_MOMENTS).map(|count| count as f32 * TICK / 2.0);
            let touches =
                |seconds: f32| self.is_visited_from(world, course.at(seconds), |own| blockers.contains(&own));
            self.centre.clamp(min, max).xz().distance(self.centre.xz()) <= reach
                && moments
                    .take_while(|&seconds| seconds < course.seconds())
                    .any(|seconds| [0.0, 0.5, 1.0].into_iter().all(|share| touches(seconds + share * TICK)))
        };
        let open = world.crossings.iter().zip(0..).filter(|(crossing, _)| {
            let is_free = crossing
                .blockers
                .iter()
                .chain(world.blockers_at(crossing.places[1]))
                .all(|&own| world.geometry.fixtures.blockers[own].only_key().is_none());
            is_free && !matches!(crossing.means, Means::Teleport(_)) && passes(crossing)
        });
        open.map(|(crossing, index)| (crossing.cells[0], Feat::Cross(index))).collect()
    }

    /// Makes each an approach, unless its place has one.
    pub(super) fn add_feats(&mut self, world: &World, feats: Vec<(CellId, Feat)>) {
        for (cell, feat) in feats {
            let place = world.grid.place(cell);
            if let Err(index) = self.approaches.binary_search_by_key(&place, |&(own, _)| own) {
                self.approaches.insert(index, (place, cell));
                self.feats.push((cell, feat));
            }
        }
    }

    /// What is left to do at one of its approaches.
    pub fn feat_at(&self, cell: CellId) -> Option<&Feat> {
        self.feats.iter().find(|(own, _)| *own == cell).map(|(_, feat)| feat)
    }

    /// Whether a crossing that leaves a place may touch it.
    pub fn is_passed_from(&self, place: PlaceId) -> bool {
        !self.feats.is_empty() && self.approach_in(place).is_some()
    }

    pub fn reach_from(&self, cell: CellId) -> Option<&Course> {
        match self.feat_at(cell)? {
            Feat::Reach(course) => Some(course),
            Feat::Cross(_) => None,
        }
    }
}
