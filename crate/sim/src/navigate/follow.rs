//! Walking a route, cutting its corners where the way is straight.

use footfall_world::CellId;
use glam::Vec3Swizzles;

use super::{Navigator, tightness};
use crate::legs::{Gait, Waypoint};
use crate::{MODEL, TICK};

/// The waypoints that one look ahead tries in turn, counted on from the first.
const LOOK_AHEAD: [usize; 4] = [0, 1, 3, 7];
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
        let ahead = self.route.waypoints.get(first..).unwrap_or_default();
        let walks =
            ahead.iter().take(LOOK_AHEAD[3] + 1).take_while(|waypoint| waypoint.gait == Gait::Walk).count();
        let mut open = None;
        for further in LOOK_AHEAD.into_iter().filter(|_| walks > 0).map(|further| further.min(walks - 1)) {
            if open == Some(further) || !self.can_cut_to(ahead[further].cell) {
                break;
            }
            open = Some(further);
        }
        let Some(further) = open else { return false };
        self.route.next = first + further;
        self.legs.head_for(&self.scene.world, ahead[further]);
        true
    }

    /// Whether the straight way to a cell is open, known, and no nearer to a hazard than it must be.
    pub(super) fn can_cut_to(&self, to: CellId) -> bool {
        let (world, grid) = (&self.scene.world, &self.scene.world.grid);
        let (from, end) = (self.legs.cell(), grid.place(to));
        let (line, mut underfoot) = (self.legs.line_to(world, to), (UNDERFOOT / grid.cell_size()) as i32);
        let is_known = |place| {
            underfoot -= 1;
            self.map.is_seen(place) || place == end || underfoot >= 0 || world.player.has_map
        };
        grid.trace(from, line, is_known) == Some(to)
            && (self.scene.is_plain || world.is_straight(from, self.legs.within(world), to, &*self.rules))
            && !(self.route.shuns_walls && self.hugs_wall(to))
            && !self.brushes_hazard(to)
    }

    /// Whether the straight way to open floor passes close by a wall.
    fn hugs_wall(&self, to: CellId) -> bool {
        let (world, from) = (&self.scene.world, self.legs.cell());
        let (start, is_tight) = (world.grid.place(from), |place| tightness(self.scene, place) > 0.01);
        let is_roomy = |place| place == start || !is_tight(place);
        !is_tight(world.grid.place(to))
            && world.grid.trace(from, self.legs.line_to(world, to), is_roomy).is_none()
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
