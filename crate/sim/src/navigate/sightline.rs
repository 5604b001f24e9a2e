//! What lies along a straight line from the player, as far as it knows.

use footfall_world::CellId;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Bearing, Lanes, Lead, Navigator};
use crate::MODEL;
use crate::mental_map::Familiarity;

/// Metres. The unknown right beside a player is only what it has not turned to, and is no reason to go that way.
const BESIDE: f32 = 2.5;

impl Navigator<'_> {
    /// Metres: how far a direction is followed.
    pub fn sightline_range(&self) -> f32 {
        Lanes::range(&self.scene.world)
    }

    /// A bearing as `(x, z)`, with length 1.
    #[inline]
    pub fn way(&self, bearing: Bearing) -> Vec2 {
        self.route.lanes.way(bearing)
    }

    /// Follows a bearing until a wall, an edge or the unknown. Returns its last unexplored spot, if that is worth going to.
    #[inline]
    pub fn sightline(&mut self, bearing: Bearing) -> Option<Lead> {
        let (cell, worth) = self.survey(bearing, f32::INFINITY);
        (worth >= MODEL.least_worth).then(|| Lead {
            cell,
            at: self.scene.world.grid.middle(cell),
            worth,
            until: Familiarity::Explored,
        })
    }

    /// Metres of unexplored floor on the straight way to a point.
    pub fn unexplored_toward(&mut self, point: Vec3) -> f32 {
        let offset = (point - self.feet()).xz();
        self.survey(Bearing::nearest(libm::atan2f(offset.x, offset.y).to_degrees()), offset.length()).1
    }

    /// The last unexplored cell within so many metres along a bearing, and the metres of unexplored floor up to it.
    #[inline]
    fn survey(&mut self, bearing: Bearing, metres: f32) -> (CellId, f32) {
        let (mut end, mut worth, mut done) = (self.legs.cell(), 0.0, 0.0);
        for stretch in self.route.lanes.lane(&self.scene.world, self.place(), bearing) {
            let familiarity = self.map.familiarity(stretch.place);
            if done >= metres {
                break;
            }
            if familiarity == Familiarity::Unknown {
                return if done > BESIDE {
                    (stretch.last_cell, worth + MODEL.unknown_worth)
                } else {
                    (end, worth)
                };
            }
            let is_new = familiarity == Familiarity::Seen;
            end = std::hint::select_unpredictable(is_new, stretch.last_cell, end);
            worth += (stretch.ends_at - done) * f32::from(is_new);
            done = stretch.ends_at;
        }
        (end, worth)
    }
}
