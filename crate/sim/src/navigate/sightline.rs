//! What lies along a straight line from the player, as far as it knows.

use footfall_world::{CellId, PlaceId, World};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::doors::Belief;
use super::lanes::Stretch;
use super::{Bearing, Lanes, Lead, Navigator};
use crate::MODEL;
use crate::mental_map::{Familiarity, MentalMap};

/// Metres. The unknown right beside a player is only what it has not turned to, and is no reason to go that way.
const BESIDE: f32 = 2.5;

impl Navigator<'_> {
    /// Metres: how far a direction is followed.
    pub fn sightline_range(&self) -> f32 {
        Lanes::range(&self.scene.world)
    }

    /// Makes many sightlines from here quicker.
    pub(crate) fn ready_sightlines(&mut self) {
        self.route.lanes.fetch(&self.scene.world, self.place());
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
        let (world, map, from, metres_a_step) =
            (&self.scene.world, self.map, self.place(), self.metres_a_step(bearing));
        let (lane, worth) = survey(self.open_lane(from, bearing), map, metres_a_step, u32::MAX);
        let lane = Some(lane).filter(|_| worth >= MODEL.least_worth)?;
        let place = lane.iter().map(|own| own.place()).rfind(|&place| !map.is_explored(place))?;
        let (at, lane) = (world.places[place].at, Some((from, bearing)));
        Some(Lead { place, at, worth, is_door: false, lane, until: Familiarity::Explored })
    }

    /// The spot to walk to: where the lead's lane leaves its place, or else the place's middle.
    pub fn spot(&mut self, lead: &Lead) -> CellId {
        let world = &self.scene.world;
        let on_lane = |(from, bearing)| self.route.lanes.last_cell_in(world, from, bearing, lead.place);
        lead.lane.and_then(on_lane).unwrap_or(world.places[lead.place].cell)
    }

    /// Metres of unexplored floor on the straight way to a point.
    pub fn unexplored_toward(&mut self, point: Vec3) -> f32 {
        let offset = (point - self.feet()).xz();
        let bearing = Bearing::nearest(libm::atan2f(offset.x, offset.y).to_degrees());
        let (map, metres_a_step) = (self.map, self.metres_a_step(bearing));
        let lane = self.open_lane(self.place(), bearing);
        survey(lane, map, metres_a_step, (offset.length() / metres_a_step) as u32).1
    }

    #[inline]
    fn metres_a_step(&self, bearing: Bearing) -> f32 {
        self.scene.world.grid.cell_size() / self.way(bearing).abs().element_sum()
    }

    #[inline(always)]
    pub(super) fn open_lane(&mut self, from: PlaceId, bearing: Bearing) -> &[Stretch] {
        let world = &self.scene.world;
        let lane = self.route.lanes.lane(world, from, bearing);
        if world.places.gates.is_empty() {
            return lane;
        }
        before_gates(world, lane, &Belief { state: self.rules, doors: &self.route.doors })
    }
}

/// As much of a lane as counts within so many steps, and the metres of unexplored floor on it.
#[inline(always)]
fn survey<'a>(
    lane: &'a [Stretch],
    map: &MentalMap,
    metres_a_step: f32,
    most_steps: u32,
) -> (&'a [Stretch], f32) {
    let (mut unexplored, mut steps) = (0, 0);
    for (index, stretch) in lane.iter().enumerate() {
        if steps >= most_steps || !map.is_seen(stretch.place()) {
            let meets_unknown = steps < most_steps && steps as f32 * metres_a_step > BESIDE;
            let worth =
                unexplored as f32 * metres_a_step + if meets_unknown { MODEL.unknown_worth } else { 0.0 };
            return (&lane[..index + usize::from(meets_unknown)], worth);
        }
        // A shift empties it, where a choice would be a branch in a browser.
        unexplored += stretch.steps() >> (8 * u32::from(map.is_explored(stretch.place())));
        steps += stretch.steps();
    }
    (lane, unexplored as f32 * metres_a_step)
}

/// A lane up to the first door known to be locked, or teleporter.
// Kept out of the survey, which a level without either runs thousands of times a second.
#[inline(never)]
fn before_gates<'a>(world: &World, lane: &'a [Stretch], belief: &Belief<'_>) -> &'a [Stretch] {
    let is_barred = |place| !world.admits(place, belief) || world.sends(place, belief).is_some();
    &lane[..lane.iter().position(|stretch| is_barred(stretch.place())).unwrap_or(lane.len())]
}
