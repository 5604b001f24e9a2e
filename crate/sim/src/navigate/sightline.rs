//! What lies along a straight line from the player, as far as it knows.

use footfall_world::{CellId, Line};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Lead, Navigator};
use crate::MODEL;
use crate::mental_map::Familiarity;

/// Metres. The unknown right beside a player is only what it has not turned to, and is no reason to go that way.
const BESIDE: f32 = 2.5;

impl Navigator<'_> {
    /// Metres: how far a direction is followed.
    pub fn sightline_range(&self) -> f32 {
        (self.scene.world.player.sight as f32).min(MODEL.longest_direction)
    }

    /// Follows a direction `(x, z)` until a wall, an edge or the unknown. Returns its last unexplored spot, if that is worth going to.
    pub fn sightline(&self, way: Vec2) -> Option<Lead> {
        // A little past the range of sight, so that on open ground the line meets the unknown.
        let (cell, worth) = self.survey(way, self.sightline_range() + 2.0 * self.scene.world.body.tile());
        (worth >= MODEL.least_worth).then(|| Lead {
            cell,
            at: self.scene.world.grid.middle(cell),
            worth,
            until: Familiarity::Explored,
        })
    }

    /// Metres of unexplored floor on the straight way to a point.
    pub fn unexplored_toward(&self, point: Vec3) -> f32 {
        let (way, distance) = (point - self.feet()).xz().normalize_and_length();
        self.survey(way, distance.min(self.sightline_range())).1
    }

    /// The last unexplored cell along a direction, and the metres of unexplored floor up to it.
    fn survey(&self, way: Vec2, metres: f32) -> (CellId, f32) {
        let (world, grid) = (&self.scene.world, &self.scene.world.grid);
        let cells = metres / grid.cell_size();
        let metres_a_step = grid.cell_size() / (way.x.abs() + way.y.abs());
        let mut cell = self.legs.cell();
        let (mut end, mut unexplored_steps, mut beyond) = (cell, 0, 0.0);
        for (steps, step) in Line::new(self.legs.within(world), (way * cells).as_ivec2()).enumerate() {
            let Some(next) = grid.step(cell, step) else { break };
            cell = next;
            match self.map.familiarity(grid.place(cell)) {
                Familiarity::Unknown => {
                    if steps as f32 * metres_a_step > BESIDE {
                        (end, beyond) = (cell, MODEL.unknown_worth);
                    }
                    break;
                }
                Familiarity::Seen => (end, unexplored_steps) = (cell, unexplored_steps + 1),
                Familiarity::Explored | Familiarity::Walked => {}
            }
        }
        (end, unexplored_steps as f32 * metres_a_step + beyond)
    }
}
