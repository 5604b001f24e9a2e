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
const MOST_EDGES: usize = 6;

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
        self.find_edges_within(edges, f32::INFINITY);
    }

    /// The same, within so many metres of walking.
    pub(crate) fn find_edges_within(&mut self, edges: &mut Vec<Lead>, metres: f32) {
        let (world, map) = (&self.scene.world, self.map);
        self.find_nearest(edges, Familiarity::Explored, metres, |place| {
            let is_unknown = map.familiarity(place) == Familiarity::Unknown;
            if is_unknown && !is_scrap(world, map, place) { 0.0 } else { MODEL.unseen_preference }
        });
    }

    /// Fills `edges` with the nearest places not yet walked in: where to look when a goal is still missing.
    pub fn find_unwalked(&mut self, edges: &mut Vec<Lead>) {
        self.find_nearest(edges, Familiarity::Walked, f32::INFINITY, |_| 0.0);
    }

    /// Dijkstra's search for places that are known less well than `until`. `reluctance` adds metres to a place's distance.
    fn find_nearest(
        &mut self,
        edges: &mut Vec<Lead>,
        until: Familiarity,
        mut furthest: f32,
        reluctance: impl Fn(PlaceId) -> f32,
    ) {
        let places = &self.scene.world.places;
        let mut found = std::mem::take(&mut self.route.found);
        found.clear();
        self.route.search.begin(self.place());
        while let Some((place, cost)) = self.route.search.settle().filter(|&(_, cost)| cost <= furthest) {
            if self.map.familiarity(place) < until {
                let distance = cost + reluctance(place);
                furthest = smaller(furthest, cost * AS_NEAR.0 + (distance - cost) + AS_NEAR.1);
                found.push((distance, place));
            }
            if self.knows(place) {
                each_way(self.scene, self.rules, self.route, place, |route, to, _, effort| {
                    route.search.offer(to, place, cost + effort, || 0.0);
                });
            }
        }

        found.retain(|&(distance, _)| distance <= furthest);
        found.order_by(|a: &(f32, PlaceId), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        edges.clear();
        for &(_, place) in &found {
            let at = places[place].at;
            if edges.len() < MOST_EDGES && edges.iter().all(|edge| edge.at.distance(at) > SAME_OPENING) {
                edges.push(Lead { place, at, worth: MODEL.unknown_worth, is_door: false, lane: None, until });
            }
        }
        self.route.found = found;
    }
}
