//! Moving without a route.

use footfall_world::{CellId, Line};
use glam::{Vec2, Vec3};

use super::Navigator;
use crate::TICK;
use crate::legs::Waypoint;

impl Navigator<'_> {
    /// Metres a second, with its power-ups.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.scene.world.player.speed as f32 * self.legs.haste
    }

    /// Stands still, and ends the route.
    pub fn halt(&mut self) {
        if !self.is_dropping() {
            self.legs.stop();
            self.route.clear();
        }
    }

    /// The floor under a point that the player has seen, or the nearest to it.
    pub fn cell_near(&self, point: Vec3) -> Option<CellId> {
        let (world, grid) = (&self.scene.world, &self.scene.world.grid);
        let is_under = |&cell: &CellId| (grid.height(cell) - point.y).abs() <= world.body.step;
        grid.floors(grid.column_at(point)).find(is_under).or_else(|| world.snap(point).ok())
    }

    /// Moves for one tick without turning, if the floor along `way` is open. `way` has length 1.
    pub(crate) fn sidestep(&mut self, way: Vec2) -> bool {
        let (world, grid, metres) = (&self.scene.world, &self.scene.world.grid, self.speed() * TICK);
        let aim = self.feet() + Vec3::new(way.x, 0.0, way.y) * (metres + grid.cell_size());
        let mut line =
            Line::new(self.legs.within(world), grid.column_at(aim) - grid.column(self.legs.cell()));
        let Some(cell) = line.try_fold(self.legs.cell(), |cell, way| grid.step(cell, way)) else {
            return false;
        };
        let fears = std::mem::take(&mut self.route.fears);
        let is_open = !self.is_dropping() && self.can_cut_to(cell);
        self.route.fears = fears;
        if is_open {
            self.legs.head_for(world, Waypoint::walk(cell));
            self.legs.advance(world, metres);
            self.halt();
        }
        is_open
    }
}
