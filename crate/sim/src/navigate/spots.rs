//! Where a player who looks down on the level could go to see more of it.

use footfall_world::{PlaceId, SECTORS, smaller};
use glam::{Vec2, Vec3Swizzles};

use super::passage::each_way;
use super::{Bearing, Lead, Navigator};
use crate::MODEL;
use crate::mental_map::Familiarity;

/// The cosine within which a spot lies straight ahead.
const AHEAD: f32 = 0.9;
/// Degrees between the ways that keys or a pad steer in.
const STEERING_STEP: f32 = 45.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub lead: Lead,
    /// Of walking, as far as the view.
    pub metres: f32,
    /// The player can walk straight to the view.
    pub is_in_line: bool,
    /// It lies beyond the view, where the way ends.
    pub runs_on: bool,
}

impl Navigator<'_> {
    /// Fills `spots` with the places, not much further than the nearest, that promise unexplored floor.
    #[inline(never)]
    pub(crate) fn find_spots(&mut self, spots: &mut Vec<Spot>) {
        spots.clear();
        let mut near = std::mem::take(&mut self.route.found);
        self.find_near(&mut near);
        if self.scene.world.player.has_map {
            self.add_lookouts(&near, spots);
        } else {
            let unexplored = near.iter().filter(|&&(_, place)| !self.map.is_explored(place));
            spots.extend(
                unexplored.map(|&(metres, place)| self.spot_at(place, metres, Familiarity::Explored)),
            );
        }
        self.route.found = near;
    }

    /// The places worth weighing, nearest first, with the metres to each. There are none once all are explored.
    fn find_near(&mut self, near: &mut Vec<(f32, PlaceId)>) {
        near.clear();
        let mut furthest = f32::INFINITY;
        self.route.search.begin(self.place());
        while let Some((place, metres)) = self.route.search.settle().filter(|&(_, metres)| metres <= furthest)
        {
            near.push((metres, place));
            if !self.map.is_explored(place) {
                furthest = smaller(furthest, metres * MODEL.spots_within[0] + MODEL.spots_within[1]);
            }
            if self.knows(place) {
                each_way(self.scene, self.rules, self.route, place, |route, to, _, effort| {
                    route.search.offer(to, place, metres + effort, || 0.0);
                });
            }
        }
        if furthest == f32::INFINITY {
            near.clear();
        }
    }

    /// A map tells what a place has in sight, so the spot on each way is the first place that uncovers something.
    fn add_lookouts(&mut self, near: &[(f32, PlaceId)], spots: &mut Vec<Spot>) {
        for &(metres, place) in near {
            let parent = self.route.search.parent(place);
            let is_past = parent.is_some_and(|parent| self.route.has_lookout[parent.index()]);
            let is_lookout = !is_past && self.uncovers(place);
            self.route.has_lookout[place.index()] = is_past || is_lookout;
            if is_lookout {
                let lookout = self.spot_at(place, metres, Familiarity::Walked);
                spots.push(lookout);
                spots.extend(parent.and_then(|parent| self.run_on(lookout, parent)));
            }
        }
    }

    /// Floor that shows but cannot be walked to, such as the top of a wall, is no reason to go.
    fn uncovers(&mut self, place: PlaceId) -> bool {
        match self.map.familiarity(place) {
            Familiarity::Walked => false,
            Familiarity::Explored => {
                let glimpses = self.vantages.at(self.scene, place).outlook.sectors(0..SECTORS);
                let mut news = glimpses.iter().flat_map(|glimpse| self.map.news(glimpse));
                news.any(|place| self.route.search.is_settled(place))
            }
            _ => true,
        }
    }

    /// People who turn toward a view often keep the key down, and go on until something stops them.
    fn run_on(&mut self, lookout: Spot, parent: PlaceId) -> Option<Spot> {
        let (places, Lead { place, at, .. }) = (&self.scene.world.places, lookout.lead);
        if lookout.is_in_line && (at - self.feet()).xz().normalize_or_zero().dot(self.facing()) > AHEAD {
            return None;
        }
        let way = at - places[parent].at;
        let yaw = (libm::atan2f(way.x, way.z).to_degrees() / STEERING_STEP).round() * STEERING_STEP;
        let end = self.open_lane(place, Bearing::nearest(yaw)).last()?.place();
        let lead = Lead { place: end, at: places[end].at, ..lookout.lead };
        (end != place).then_some(Spot { lead, runs_on: true, ..lookout })
    }

    fn spot_at(&self, place: PlaceId, metres: f32, until: Familiarity) -> Spot {
        let world = &self.scene.world;
        let (from, to) = (&world.places[self.place()], &world.places[place]);
        Spot {
            lead: Lead { place, at: to.at, worth: MODEL.unknown_worth, is_door: false, lane: None, until },
            metres,
            is_in_line: world.is_straight(from.cell, Vec2::splat(0.5), to.cell, &self.belief()),
            runs_on: false,
        }
    }
}
