//! The level as regions, within each of which a player walks freely, and what it takes to go between them.

use std::collections::BTreeSet;

use footfall_level::Gather;
use footfall_world::{Means, PlaceId, Way, World};

use super::Rules;
use crate::scene::{Prop, Role};

/// The entities that a player has visited, of those that matter.
pub(super) type Keys = BTreeSet<usize>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    /// The keys of its doors, and what its teleporter requires.
    pub keys: Vec<usize>,
}

impl Edge {
    pub fn is_open(&self, keys: &Keys) -> bool {
        self.keys.iter().all(|key| keys.contains(key))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Region {
    pub exits: Vec<Edge>,
    entries: Vec<Edge>,
    /// The entities that can be visited from it.
    pub entities: Vec<usize>,
}

/// A teleporter that has to appear is taken never to be in the way. So one more key never shuts anything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    of_place: Vec<u32>,
    pub(super) all: Vec<Region>,
    /// To visit one of these ends the run, so it unlocks nothing.
    exits: BTreeSet<usize>,
}

impl Regions {
    #[inline(never)]
    pub fn new(world: &World, rules: &Rules, props: &[Prop]) -> Self {
        let places = &world.places;
        let exits = (0..props.len()).filter(|&entity| props[entity].role == Role::Final).collect();
        let mut regions = Self { of_place: vec![u32::MAX; places.len()], all: Vec::new(), exits };
        for first in places.ids() {
            if regions.of_place[first.index()] != u32::MAX {
                continue;
            }
            let mut open = vec![first];
            while let Some(place) = open.pop() {
                let is_alike = places.gates.number(place) == places.gates.number(first);
                if is_alike && regions.of_place[place.index()] == u32::MAX {
                    regions.of_place[place.index()] = regions.all.len() as u32;
                    open.extend(places.links(place).iter().filter(|link| !link.is_drop).map(|link| link.to));
                }
            }
            regions.all.push(Region::default());
        }
        let ways = places.ids().flat_map(|from| world.all_ways(from).map(move |way| (from, way)));
        let edges: BTreeSet<Edge> =
            ways.filter_map(|(from, way)| regions.edge(world, rules, from, way)).gather();
        for edge in edges {
            regions.all[edge.to].entries.push(edge.clone());
            regions.all[edge.from].exits.push(edge);
        }
        for (entity, prop) in props.iter().enumerate() {
            let own: BTreeSet<usize> = prop.approaches.iter().map(|&(place, _)| regions.of(place)).gather();
            own.into_iter().for_each(|region| regions.all[region].entities.push(entity));
        }
        regions
    }

    fn edge(&self, world: &World, rules: &Rules, from: PlaceId, way: Way<'_>) -> Option<Edge> {
        if self.of(from) == self.of(way.to()) {
            return None;
        }
        let teleporter = world.places.gates.at(from).and_then(|gate| gate.teleporter);
        let mut keys = match (teleporter.map(|own| rules.requires(rules.teleporters[own])), way) {
            (Some(required), Way::Crossing(_, crossing)) if matches!(crossing.means, Means::Teleport(_)) => {
                required.to_vec()
            }
            (Some([]), _) => return None,
            _ => Vec::new(),
        };
        keys.extend(world.blockers_on(way).into_iter().filter_map(|blocker| rules.only_key(blocker)));
        Some(Edge { from: self.of(from), to: self.of(way.to()), keys })
    }

    pub fn of(&self, place: PlaceId) -> usize {
        self.of_place[place.index()] as usize
    }

    /// For each place, the mark of its region.
    pub(super) fn by_place(&self, marks: &[bool]) -> Vec<bool> {
        self.of_place.iter().map(|&region| marks[region as usize]).collect()
    }

    /// For each region, whether these keys take a player there from any of `starts`.
    pub(super) fn ahead(&self, starts: Vec<usize>, keys: &Keys) -> Vec<bool> {
        self.flood(starts, |region| region.exits.iter().filter(|edge| edge.is_open(keys)).map(|edge| edge.to))
    }

    /// For each region, whether these keys take a player from there to any of `ends`.
    pub(super) fn behind(&self, ends: Vec<usize>, keys: &Keys) -> Vec<bool> {
        self.flood(ends, |region| {
            region.entries.iter().filter(|edge| edge.is_open(keys)).map(|edge| edge.from)
        })
    }

    fn flood<'a, Next: Iterator<Item = usize>>(
        &'a self,
        mut open: Vec<usize>,
        next: impl Fn(&'a Region) -> Next,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.all.len()];
        while let Some(region) = open.pop() {
            if !std::mem::replace(&mut reached[region], true) {
                open.extend(next(&self.all[region]));
            }
        }
        reached
    }

    /// The entities that can be visited from the marked regions, some more than once.
    pub(super) fn entities_in(&self, marks: &[bool]) -> impl Iterator<Item = usize> {
        let marked = self.all.iter().zip(marks).filter(|(_, is_marked)| **is_marked);
        marked.flat_map(|(region, _)| region.entities.iter().copied())
    }

    /// Adds the `wanted` entities of the marked regions that have appeared. Returns whether there were any.
    pub(super) fn collect(
        &self,
        rules: &Rules,
        marks: &[bool],
        keys: &mut Keys,
        wanted: impl Fn(usize) -> bool,
    ) -> bool {
        let before = keys.len();
        for entity in self.entities_in(marks).filter(|entity| wanted(*entity) && !self.exits.contains(entity))
        {
            if rules.holding(keys).has_appeared(entity) {
                keys.insert(entity);
            }
        }
        keys.len() > before
    }

    /// The regions in reach, and the keys, of a player who could fetch each key in reach and come back.
    pub(super) fn at_best(
        &self,
        rules: &Rules,
        start: usize,
        mut keys: Keys,
        wanted: impl Fn(usize) -> bool,
    ) -> (Vec<bool>, Keys) {
        loop {
            let reached = self.ahead(vec![start], &keys);
            if !self.collect(rules, &reached, &mut keys, &wanted) {
                return (reached, keys);
            }
        }
    }
}
