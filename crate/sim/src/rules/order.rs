//! Why the rules keep a player from something, and the orders of play that go wrong.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use footfall_level::Gather;
use footfall_world::{PlaceId, Way};

use super::Regions;
use super::regions::{Edge, Keys};
use crate::{Role, Scene};

/// Each key that a one-way move can leave behind costs a search of the whole level.
const MOST_KEYS: usize = 64;

/// What the rules ask of a player who wants an entity, and nobody can give.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hindrance {
    /// Entities that it requires.
    pub requires: Vec<usize>,
    /// What opens the doors, or brings the teleporters, on the way with the fewest such.
    pub keys: Vec<usize>,
    /// With every door open, and every teleporter working, a way would lead to it.
    pub has_way: bool,
}

/// A way with no way back, which a player can take before it has a key that it needs.
#[derive(Clone, Debug)]
pub struct Misstep<'a> {
    pub key: usize,
    pub from: PlaceId,
    pub way: Way<'a>,
    /// The places that are left to such a player.
    pub lost: Vec<PlaceId>,
}

impl Scene {
    /// The keys that some order of play gets to. An exit is none, since to visit it ends the run.
    pub fn keys_in_reach(&self) -> BTreeSet<usize> {
        let is_had =
            |&key: &usize| self.facts().entities[key].reachable && self.props[key].role != Role::Final;
        self.rules.keys.iter().copied().filter(is_had).gather()
    }

    /// For each entity. In a level without keys there are none.
    pub fn hindrances(&self) -> Vec<Hindrance> {
        let (Some(regions), Some(start)) = (&self.regions, self.start_place()) else { return Vec::new() };
        let had = self.keys_in_reach();
        // Shut edges go to the back, so each region is met by way of the fewest.
        let mut entered: Vec<Option<(usize, Option<&Edge>)>> = vec![None; regions.all.len()];
        let mut open = VecDeque::from([(regions.of(start), 0, None)]);
        while let Some((region, shut, by)) = open.pop_front() {
            if entered[region].is_none() {
                entered[region] = Some((shut, by));
                for edge in &regions.all[region].exits {
                    if edge.is_open(&had) {
                        open.push_front((edge.to, shut, by));
                    } else {
                        open.push_back((edge.to, shut + 1, Some(edge)));
                    }
                }
            }
        }
        let hindrance = |entity: usize| {
            let best = self.approaches(entity).filter_map(|place| entered[regions.of(place)]).min();
            let shut = std::iter::successors(best.and_then(|best| best.1), |edge| entered[edge.from]?.1);
            let keys: BTreeSet<usize> = shut.flat_map(|edge| edge.keys.iter().copied()).gather();
            Hindrance {
                requires: self
                    .rules
                    .requires(entity)
                    .iter()
                    .copied()
                    .filter(|key| !had.contains(key))
                    .collect(),
                keys: keys.difference(&had).copied().collect(),
                has_way: best.is_some(),
            }
        };
        (0..self.props.len()).map(hindrance).collect()
    }

    /// False if the rules let no one walk visit every mandatory goal and then leave, though each can be reached.
    pub fn has_order(&self) -> bool {
        let (Some(regions), Some(start)) = (&self.regions, self.start_place()) else { return true };
        let (goals, exits) = (self.in_reach(Role::Mandatory), self.in_reach(Role::Final));
        let wanted = |entity| self.rules.is_key(entity) || goals.contains(&entity);
        let is_done = |ahead: &[bool], keys: &Keys| {
            let leaves = |entity| exits.contains(&entity) && self.rules.holding(keys).has_appeared(entity);
            goals.is_subset(keys) && regions.entities_in(ahead).any(leaves)
        };
        exits.is_empty() || regions.some_order(&self.rules, start, &Keys::new(), wanted, is_done)
    }

    /// One for each key and each part of the level that it can be left behind for.
    pub fn missteps(&self) -> Vec<Misstep<'_>> {
        let (Some(regions), Some(start)) = (&self.regions, self.start_place()) else { return Vec::new() };
        let keys = self.keys_in_reach().into_iter().take(MOST_KEYS);
        keys.flat_map(|key| self.missteps_before(regions, start, key)).collect()
    }

    fn missteps_before(&self, regions: &Regions, start: PlaceId, key: usize) -> Vec<Misstep<'_>> {
        let rules = &*self.rules;
        let is_other = |entity| entity != key && rules.is_key(entity);
        let (reached, others) = regions.at_best(rules, regions.of(start), Keys::new(), is_other);
        let spots = |entities: &BTreeSet<usize>, keys: &Keys| -> Vec<usize> {
            let present = entities.iter().filter(|&&entity| rules.holding(keys).has_appeared(entity));
            present.flat_map(|&entity| self.approaches(entity)).map(|place| regions.of(place)).collect()
        };
        let (goals, exits) = (self.in_reach(Role::Mandatory), self.in_reach(Role::Final));
        let can_do_without = |&goal: &usize| spots(&[goal].into(), &others).iter().any(|&spot| reached[spot]);
        let mut hopes = spots(&[key].into(), &others);
        if goals.iter().all(can_do_without) {
            hopes.extend(spots(&exits, &others));
        }
        let all = self.keys_in_reach();
        let (has_hope, would_lead_out) =
            (regions.behind(hopes, &others), regions.behind(spots(&exits, &all), &all));

        let mut is_done = vec![false; self.world.places.len()];
        // Whoever has to pass the key on the way has it, unless it had yet to appear.
        let passed = self.approaches(key).filter(|_| rules.requires(key).is_empty());
        passed.for_each(|place| is_done[place.index()] = true);
        let (mut found, mut open, access) = (BTreeMap::new(), vec![start], rules.holding(&others));
        while let Some(from) = open.pop() {
            if std::mem::replace(&mut is_done[from.index()], true) || !has_hope[regions.of(from)] {
                continue;
            }
            for way in self.world.all_ways(from).filter(|&way| self.world.allows(from, way, &access)) {
                let region = regions.of(way.to());
                // Where no key would help, it is a plain trap.
                if !has_hope[region] && would_lead_out[region] {
                    found.entry(region).or_insert((from, way));
                }
                open.push(way.to());
            }
        }
        // Ways into parts that lead to one another are one fault.
        let mut missteps: Vec<(Vec<bool>, Misstep<'_>)> = Vec::new();
        for (region, (from, way)) in found {
            let lost = regions.ahead(vec![region], &others);
            let is_same =
                |(known, other): &(Vec<bool>, Misstep<'_>)| known[region] || lost[regions.of(other.way.to())];
            if !missteps.iter().any(is_same) {
                let places = self.world.places.ids().filter(|&place| lost[regions.of(place)]).collect();
                missteps.push((lost, Misstep { key, from, way, lost: places }));
            }
        }
        missteps.into_iter().map(|(_, misstep)| misstep).collect()
    }

    /// The entities with a role that can be reached from the start.
    pub(crate) fn in_reach(&self, role: Role) -> BTreeSet<usize> {
        let has_role = |&entity: &usize| self.props[entity].role == role;
        (0..self.props.len())
            .filter(has_role)
            .filter(|&entity| self.facts().entities[entity].reachable)
            .gather()
    }
}
