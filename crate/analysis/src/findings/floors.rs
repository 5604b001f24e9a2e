//! The level as floors, within each of which a player walks freely, joined by one-way drops.

use footfall_world::{PlaceId, Places};

#[derive(Default)]
pub struct Floor {
    pub places: Vec<PlaceId>,
    /// Square metres.
    pub area: f32,
    /// The floors that its drops lead to.
    pub below: Vec<usize>,
    /// The floors whose drops lead to it.
    above: Vec<usize>,
}

pub struct Floors {
    of_place: Vec<u32>,
    pub all: Vec<Floor>,
}

impl Floors {
    pub fn new(places: &Places) -> Self {
        let mut floors = Self { of_place: vec![u32::MAX; places.len()], all: Vec::new() };
        for first in places.ids() {
            let (number, mut floor, mut open) = (floors.all.len() as u32, Floor::default(), vec![first]);
            while let Some(place) = open.pop() {
                if floors.of_place[place.index()] == u32::MAX {
                    floors.of_place[place.index()] = number;
                    floor.places.push(place);
                    floor.area += places[place].area;
                    open.extend(places.links(place).iter().filter(|link| !link.is_drop).map(|link| link.to));
                }
            }
            floors.all.extend((!floor.places.is_empty()).then_some(floor));
        }
        for from in 0..floors.all.len() {
            let links = floors.all[from].places.iter().flat_map(|&place| places.links(place));
            let below = floors.holding(links.map(|link| link.to).filter(|&to| floors.of(to) != from));
            below.iter().for_each(|&to| floors.all[to].above.push(from));
            floors.all[from].below = below;
        }
        floors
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
