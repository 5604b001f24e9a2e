//! What lies along a straight line from the player, as far as it knows.

use footfall_world::{CellId, PlaceId, World};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::doors::Belief;
use super::lanes::Stretch;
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

    /// Follows a bearing until a wall, an edge, a door known to be locked, a teleporter or the unknown.
    /// Returns its last unexplored place, if that is worth going to.
    #[inline]
    pub fn sightline(&mut self, bearing: Bearing) -> Option<Lead> {
        let (place, worth) = self.survey(bearing, f32::INFINITY);
        let (at, lane) = (self.scene.world.places[place].at, Some((self.place(), bearing)));
        (worth >= MODEL.least_worth).then_some(Lead {
            place,
            at,
            worth,
            is_door: false,
            lane,
            until: Familiarity::Explored,
        })
    }

    /// The spot to walk to: where the lead's lane leaves its place, or else the place's middle.
    pub fn spot(&self, lead: &Lead) -> CellId {
        let world = &self.scene.world;
        let is_there = |cell: &CellId| world.grid.place(*cell) == lead.place;
        let on_lane = |(from, bearing)| {
            self.route
                .lanes
                .cells(world, from, bearing)
                .skip_while(|cell| !is_there(cell))
                .take_while(is_there)
                .last()
        };
        lead.lane.and_then(on_lane).unwrap_or(world.places[lead.place].cell)
    }

    /// Metres of unexplored floor on the straight way to a point.
    pub fn unexplored_toward(&mut self, point: Vec3) -> f32 {
        let offset = (point - self.feet()).xz();
        self.survey(Bearing::nearest(libm::atan2f(offset.x, offset.y).to_degrees()), offset.length()).1
    }

    /// The last unexplored place within so many metres along a bearing, and the metres of unexplored floor up to it.
    #[inline]
    fn survey(&mut self, bearing: Bearing, metres: f32) -> (PlaceId, f32) {
        let (world, from) = (&self.scene.world, self.place());
        let metres_a_step = world.grid.cell_size() / self.way(bearing).abs().element_sum();
        let most_steps = (metres / metres_a_step) as u32;
        let (mut end, mut unexplored, mut steps) = (from, 0, 0);
        let mut lane = self.route.lanes.lane(world, from, bearing);
        if !world.places.gates.is_empty() {
            lane = before_gates(world, lane, &Belief { state: self.rules, doors: &self.route.doors });
        }
        for stretch in lane {
            if steps >= most_steps {
                break;
            }
            if !self.map.is_seen(stretch.place()) {
                if steps as f32 * metres_a_step > BESIDE {
                    return (stretch.place(), unexplored as f32 * metres_a_step + MODEL.unknown_worth);
                }
                break;
            }
            let is_new = !self.map.is_explored(stretch.place());
            end = std::hint::select_unpredictable(is_new, stretch.place(), end);
            unexplored += std::hint::select_unpredictable(is_new, stretch.steps(), 0);
            steps += stretch.steps();
        }
        (end, unexplored as f32 * metres_a_step)
    }
}

/// A lane up to the first door known to be locked, or teleporter.
// Kept out of the survey, which a level without either runs thousands of times a second.
#[inline(never)]
fn before_gates<'a>(world: &World, lane: &'a [Stretch], belief: &Belief<'_>) -> &'a [Stretch] {
    let is_barred = |place| !world.admits(place, belief) || world.sends(place, belief).is_some();
    &lane[..lane.iter().position(|stretch| is_barred(stretch.place())).unwrap_or(lane.len())]
}
