//! Walking a route, cutting its corners where the way is straight.

use footfall_world::CellId;
use glam::Vec3Swizzles;

use super::{Navigator, tightness};
use crate::legs::{Gait, Waypoint};
use crate::{MODEL, TICK};

/// Waypoints that one look ahead may skip.
const LOOK_AHEAD: usize = 8;
/// Ticks between tries at cutting the next corner.
const CUT_EVERY: u32 = 4;
/// Metres around itself that a player crosses without having looked.
const UNDERFOOT: f32 = 2.5;

impl Navigator<'_> {
    /// Walks for one tick.
    pub fn walk(&mut self, tick: u32) {
        let world = &self.scene.world;
        if !self.scene.is_plain && self.cross(tick) {
            return;
        }
        if self.legs.is_standing() {
            self.begin_stride();
        } else if tick.is_multiple_of(CUT_EVERY) && !self.legs.is_dropping() {
            self.cut_corners(self.route.next + 1);
        }
        if !self.legs.turn_to_walk(world) {
            return;
        }
        let mut metres = self.speed() * TICK;
        while (self.scene.is_plain || !self.is_held_up(metres, tick))
            && let Some(left_over) = self.legs.advance(world, metres)
        {
            if self
                .route
                .waypoints
                .get(self.route.next)
                .is_some_and(|waypoint| waypoint.cell == self.legs.cell())
            {
                self.route.next += 1;
            }
            if left_over <= 0.0 {
                break;
            }
            metres = left_over;
            self.begin_stride();
        }
    }

    fn begin_stride(&mut self) {
        let world = &self.scene.world;
        let Some(&next) = self.route.waypoints.get(self.route.next) else { return };
        if next.gait != Gait::Walk {
            // Where there are rules, anything but a walk begins on a tick of its own, once the way is open.
            if self.scene.is_plain {
                self.legs.head_for(world, next);
            }
        } else if !self.cut_corners(self.route.next + 1) {
            // Waypoints are joined from the middles of cells, so from elsewhere the line may clip a corner.
            let is_open =
                world.is_straight(self.legs.cell(), self.legs.within(world), next.cell, &self.belief());
            if is_open {
                self.legs.head_for(world, next);
            } else if self.scene.is_plain || self.legs.feet() != world.grid.middle(self.legs.cell()) {
                self.legs.head_for(world, Waypoint::walk(self.legs.cell()));
            } else {
                // A teleporter has appeared in the way.
                self.route.clear();
            }
        }
    }

    /// Heads for the furthest of a run of waypoints, from `first` on, that can be walked to straight.
    fn cut_corners(&mut self, first: usize) -> bool {
        let ahead = self.route.waypoints.iter().skip(first).take(LOOK_AHEAD);
        let open = ahead
            .take_while(|waypoint| waypoint.gait == Gait::Walk && self.can_cut_to(waypoint.cell))
            .count();
        if open > 0 {
            self.route.next = first + open - 1;
            self.legs.head_for(&self.scene.world, self.route.waypoints[self.route.next]);
        }
        open > 0
    }

    /// Whether the straight way to a cell is open, known, and no nearer to a hazard than it must be.
    pub(super) fn can_cut_to(&self, to: CellId) -> bool {
        let (world, grid) = (&self.scene.world, &self.scene.world.grid);
        let underfoot = (UNDERFOOT / grid.cell_size()) as usize;
        let (mut cell, end) = (self.legs.cell(), grid.place(to));

        let is_tight = |place| tightness(self.scene, place) > 0.01;
        let (start, takes_it_wide) = (grid.place(cell), self.route.shuns_walls && !is_tight(end));
        let is_plain = self.scene.is_plain;
        for (steps, way) in self.legs.line_to(world, to).enumerate() {
            let next = if is_plain { grid.step(cell, way) } else { world.step(cell, way, &*self.rules) };
            let Some(next) = next else { return false };
            cell = next;
            let place = grid.place(cell);
            let is_blind = !self.knows(place) && place != end && steps >= underfoot;
            if is_blind || (takes_it_wide && place != start && is_tight(place)) {
                return false;
            }
        }
        cell == to && !self.brushes_hazard(to)
    }

    fn brushes_hazard(&self, to: CellId) -> bool {
        let (from, to) = (self.feet(), self.scene.world.grid.middle(to));
        self.route.fears.iter().any(|fear| {
            let share = (fear.at - from).xz().dot((to - from).xz()) / (to - from).xz().length_squared();
            let berth = if fear.radius > 0.0 { fear.radius + 0.3 } else { MODEL.hazard_berth };
            0.0 < share && share < 1.0 && from.lerp(to, share).distance(fear.at) < berth
        })
    }
}
