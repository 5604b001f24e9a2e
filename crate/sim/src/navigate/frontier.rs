//! The edge of the known map.

use footfall_world::{Place, PlaceId};

use super::plan::effort;
use super::{Lead, Navigator};
use crate::MODEL;
use crate::mental_map::Familiarity;

/// Edges that are at most this share and these metres further than the nearest feel as near.
const AS_NEAR: (f32, f32) = (1.25, 6.0);
/// Metres. Edges nearer to each other than this are one opening.
const SAME_OPENING: f32 = 3.0;
const MOST_EDGES: usize = 6;

impl Navigator<'_> {
    /// Fills `edges` with the nearest openings onto floor that is unseen, or has been seen only from afar.
    pub fn find_edges(&mut self, edges: &mut Vec<Lead>) {
        let tile = self.scene.world.body.tile();
        self.find_nearest(edges, Familiarity::Explored, |place, familiarity| {
            let is_corner = place.area < tile * tile / 8.0;
            if familiarity == Familiarity::Unknown && !is_corner { 0.0 } else { MODEL.unseen_preference }
        });
    }

    /// Fills `edges` with the nearest places not yet walked in: where to look when a goal is still missing.
    pub fn find_unwalked(&mut self, edges: &mut Vec<Lead>) {
        self.find_nearest(edges, Familiarity::Walked, |_, _| 0.0);
    }

    /// Dijkstra's search for places that are known less well than `until`. `reluctance` adds metres to a place's distance.
    fn find_nearest(
        &mut self,
        edges: &mut Vec<Lead>,
        until: Familiarity,
        reluctance: impl Fn(&Place, Familiarity) -> f32,
    ) {
        let places = &self.scene.world.places;
        let mut found = std::mem::take(&mut self.route.found);
        found.clear();
        let mut furthest = f32::INFINITY;
        self.route.search.begin(self.place());
        while let Some((place, cost)) = self.route.search.settle().filter(|&(_, cost)| cost <= furthest) {
            let familiarity = self.map.familiarity(place);
            if familiarity < until {
                let distance = cost + reluctance(&places[place], familiarity);
                furthest = furthest.min(cost * AS_NEAR.0 + (distance - cost) + AS_NEAR.1);
                found.push((distance, place));
            }
            if self.knows(place) {
                for link in places.links(place) {
                    self.route.search.offer(link.to, place, cost + effort(link), || 0.0);
                }
            }
        }

        found.sort_unstable_by(|a: &(f32, PlaceId), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        edges.clear();
        for &(_, place) in found.iter().take_while(|(distance, _)| *distance <= furthest) {
            let Place { at, cell, .. } = places[place];
            if edges.len() < MOST_EDGES && edges.iter().all(|edge| edge.at.distance(at) > SAME_OPENING) {
                edges.push(Lead { cell, at, worth: MODEL.unknown_worth, until });
            }
        }
        self.route.found = found;
    }
}
