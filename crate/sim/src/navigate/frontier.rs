//! The edge of the known map.

use footfall_level::Sort;
use footfall_world::{PlaceId, World, smaller};

use super::passage::each_way;
use super::{Lead, Navigator};
use crate::MODEL;
use crate::mental_map::{Familiarity, MentalMap};

/// Edges that are at most this share and these metres further than the nearest feel as near.
const AS_NEAR: (f32, f32) = (1.25, 6.0);
/// Metres. Edges nearer to each other than this are one opening.
const SAME_OPENING: f32 = 3.0;
const MOST_EDGES: usize = 4;

/// A place that may become an edge, once the search has come as far as it feels.
pub(super) struct Opening {
    feels: f32,
    metres: f32,
    place: PlaceId,
}

/// A scrap of a tile among seen floor is unknown only because its very middle was hidden.
#[inline]
fn is_scrap(world: &World, map: &MentalMap, place: PlaceId) -> bool {
    let tile = world.body.tile();
    world.places[place].area < tile * tile / 4.0
        && world.places.hops(place).iter().all(|hop| map.is_seen(hop.to))
        && world.crossings.leaving(place).all(|(_, crossing)| map.is_seen(crossing.places[1]))
}

impl Navigator<'_> {
    /// Whether a place is too small, among seen floor, to be worth a look.
    pub fn is_scrap(&self, place: PlaceId) -> bool {
        is_scrap(&self.scene.world, self.map, place)
    }

    /// Fills `edges` with the nearest openings onto floor that is unseen, or has been seen only from afar.
    pub fn find_edges(&mut self, edges: &mut Vec<Lead>) {
        let (world, map) = (&self.scene.world, self.map);
        self.find_nearest(edges, Familiarity::Explored, |place| {
            let is_unknown = map.familiarity(place) == Familiarity::Unknown;
            if is_unknown && !is_scrap(world, map, place) { 0.0 } else { MODEL.unseen_preference }
        });
    }

    /// Fills `edges` with the nearest places not yet walked in: where to look when a goal is still missing.
    pub fn find_unwalked(&mut self, edges: &mut Vec<Lead>) {
        self.find_nearest(edges, Familiarity::Walked, |_| 0.0);
    }

    /// The nearest places that are known less well than `until`. `reluctance` adds metres to a place's distance.
    fn find_nearest(
        &mut self,
        edges: &mut Vec<Lead>,
        until: Familiarity,
        reluctance: impl Fn(PlaceId) -> f32,
    ) {
        let places = &self.scene.world.places;
        let add = |edges: &mut Vec<Lead>, place: PlaceId| {
            let at = places[place].at;
            if edges.len() < MOST_EDGES
                && edges.iter().all(|edge| edge.at.distance_squared(at) > SAME_OPENING * SAME_OPENING)
            {
                edges.push(Lead { place, at, worth: MODEL.unknown_worth, is_door: false, lane: None, until });
            }
        };
        let mut met = std::mem::take(&mut self.route.openings);
        let (mut furthest, mut soonest) = (f32::INFINITY, f32::INFINITY);
        met.clear();
        edges.clear();
        self.route.ripple.begin(self.place());
        loop {
            let front = self.route.ripple.front();
            let is_over = front > furthest || front == f32::INFINITY;
            if soonest < front || is_over {
                met.order_by_key(|opening| {
                    (opening.feels.to_bits(), opening.metres.to_bits(), opening.place)
                });
                let is_due =
                    |opening: &Opening| opening.feels <= furthest && (is_over || opening.feels < front);
                met.drain(..met.partition_point(is_due)).for_each(|opening| add(edges, opening.place));
                soonest = met.first().map_or(f32::INFINITY, |opening| opening.feels);
            }
            if is_over || edges.len() == MOST_EDGES {
                break;
            }
            for number in self.route.ripple.next_band(front, furthest) {
                let (metres, place) = self.route.ripple.arrival(number);
                if self.map.familiarity(place) < until {
                    let reluctance = reluctance(place);
                    let feels = metres + reluctance;
                    if feels <= furthest {
                        furthest = smaller(furthest, metres * AS_NEAR.0 + reluctance + AS_NEAR.1);
                        soonest = smaller(soonest, feels);
                        met.push(Opening { feels, metres, place });
                    }
                }
                if self.knows(place) {
                    each_way(self.scene, self.rules, self.route, place, |route, to, _, effort| {
                        route.ripple.offer(to, metres + effort);
                    });
                }
            }
        }
        self.route.openings = met;
    }
}
