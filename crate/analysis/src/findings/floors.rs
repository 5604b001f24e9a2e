//! The level as floors, within each of which a player walks freely, joined by drops and crossings.
//!
//! A door counts as open if its key can be reached.

use std::collections::BTreeSet;

use footfall_sim::Scene;
use footfall_world::{PlaceId, Way};

#[derive(Default)]
pub struct Floor {
    pub places: Vec<PlaceId>,
    /// Square metres.
    pub area: f32,
    /// The floors that its drops and crossings lead to.
    pub below: Vec<usize>,
    /// The floors whose drops and crossings lead to it.
    above: Vec<usize>,
}

pub struct Floors {
    of_place: Vec<u32>,
    pub all: Vec<Floor>,
    keys: BTreeSet<usize>,
}

impl Floors {
    pub fn new(scene: &Scene) -> Self {
        let (world, places, keys) = (scene.world(), &scene.world().places, scene.keys_in_reach());
        let mut floors = Self { of_place: vec![u32::MAX; places.len()], all: Vec::new(), keys: keys.clone() };
        // What is shut, or sends a player away, is a floor apart.
        let access = scene.rules().holding(&keys);
        let kind =
            |place| (world.admits(place, &access), world.sends(place, &access), scene.is_reachable(place));
        for first in places.ids() {
            let (number, mut floor, mut open) = (floors.all.len() as u32, Floor::default(), vec![first]);
            while let Some(place) = open.pop() {
                if floors.of_place[place.index()] == u32::MAX {
                    floors.of_place[place.index()] = number;
                    floor.places.push(place);
                    floor.area += places[place].area;
                    let walks = places.links(place).iter().filter(|link| !link.is_drop);
                    open.extend(walks.map(|link| link.to).filter(|&to| kind(to) == kind(first)));
                }
            }
            floors.all.extend((!floor.places.is_empty()).then_some(floor));
        }
        for from in 0..floors.all.len() {
            let ways = floors.all[from].places.iter().flat_map(|&place| floors.ways(scene, place));
            let below = floors.holding(ways.map(Way::to).filter(|&to| floors.of(to) != from));
            below.iter().for_each(|&to| floors.all[to].above.push(from));
            floors.all[from].below = below;
        }
        floors
    }

    /// The ways on from a place that some player can take.
    pub fn ways<'a>(&'a self, scene: &'a Scene, from: PlaceId) -> impl Iterator<Item = Way<'a>> {
        let (world, access) = (scene.world(), scene.rules().holding(&self.keys));
        world.all_ways(from).filter(move |&way| {
            world.allows(from, way, &access) && (scene.is_reachable(way.to()) || !scene.is_reachable(from))
        })
    }

    pub fn of(&self, place: PlaceId) -> usize {
        self.of_place[place.index()] as usize
    }

    /// The floors of some places, each once and in order.
    pub fn holding(&self, places: impl Iterator<Item = PlaceId>) -> Vec<usize> {
        let mut floors: Vec<usize> = places.map(|place| self.of(place)).collect();
        floors.sort_unstable();
        floors.dedup();
        floors
    }

    /// For each floor, whether a player on it can get to any of `targets`.
    pub fn leading_to(&self, targets: &[usize]) -> Vec<bool> {
        let (mut leads, mut open) = (vec![false; self.all.len()], targets.to_vec());
        while let Some(floor) = open.pop() {
            if !std::mem::replace(&mut leads[floor], true) {
                open.extend(&self.all[floor].above);
            }
        }
        leads
    }
}
