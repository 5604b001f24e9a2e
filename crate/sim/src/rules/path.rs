//! The shortest way between two cells under the rules, with the detours for the keys that it needs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use footfall_world::{CellId, Path, PlaceId};

use super::regions::Keys;
use crate::{Role, Scene};

/// Steps that the search for the shortest order of keys takes before it settles for any, and that the search for
/// any takes.
const MOST_STEPS: [usize; 2] = [300_000, 3_000_000];

#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub path: Path,
    /// The entities that it has to visit on the way, in order.
    pub keys: Vec<usize>,
}

/// A step of the search over places.
struct Step {
    place: PlaceId,
    /// The number of its set of keys.
    keys: usize,
    before: Option<usize>,
    /// The keys that the way here used.
    used: Vec<usize>,
    picked: Vec<usize>,
}

impl Scene {
    /// For a player who begins at `from` with no keys, and knows the whole level.
    pub fn journey(&self, from: CellId, to: CellId) -> Option<Journey> {
        let (world, rules) = (&self.world, &*self.rules);
        let ends = [from, to].map(|cell| world.grid.place(cell));
        if !self.reach_from(ends[0], &Keys::new()).places[ends[1].index()] {
            return None;
        }
        let stops = match rules.has_keys() {
            true => self.stops(ends, false).or_else(|| self.stops(ends, true))?,
            false => Vec::new(),
        };
        let (mut path, mut cell, mut keys) = (Path::default(), from, Keys::new());
        for &(key, place) in &stops {
            let (prop, spot) = (&self.props[key], self.props[key].approach_in(place)?);
            let is_there = |cell: CellId| {
                cell == spot || (world.grid.place(cell) == place && prop.is_approached_from(world, cell))
            };
            let (leg, end) = world.path_until(cell, spot, &rules.holding(&keys), is_there)?;
            path.extend(leg);
            keys.insert(key);
            cell = end;
        }
        path.extend(world.path_until(cell, to, &rules.holding(&keys), |cell| cell == to)?.0);
        Some(Journey { path, keys: stops.into_iter().map(|(key, _)| key).collect() })
    }

    /// The keys to fetch, each with its place: Dijkstra's search over places and sets of keys. A greedy one always
    /// goes on with the most keys.
    fn stops(&self, [from, to]: [PlaceId; 2], is_greedy: bool) -> Option<Vec<(usize, PlaceId)>> {
        let (world, rules) = (&self.world, &*self.rules);
        let door_keys = (0..rules.locks.len()).filter_map(|blocker| rules.only_key(blocker));
        let mut lying: BTreeMap<PlaceId, Vec<usize>> = BTreeMap::new();
        for key in rules.with_requirements(door_keys.chain(rules.switches())) {
            let places = self.approaches(key).filter(|_| self.props[key].role != Role::Final);
            places.for_each(|place| lying.entry(place).or_default().push(key));
        }
        let (mut sets, mut numbers) = (vec![Keys::new()], BTreeMap::new());
        let mut steps =
            vec![Step { place: from, keys: 0, before: None, used: Vec::new(), picked: Vec::new() }];
        let (mut settled, mut open) = (BTreeSet::new(), BinaryHeap::from([(0, Reverse((0_u64, 0)))]));
        while let Some((_, Reverse((millimetres, index)))) = open.pop() {
            let Step { place, keys: before, .. } = steps[index];
            if place == to {
                return Some(self.needed_on(&steps, index));
            }
            let mut keys = sets[before].clone();
            let here = lying.get(&place).map_or(&[][..], Vec::as_slice);
            while let Some(&key) =
                here.iter().find(|&&key| !keys.contains(&key) && rules.holding(&keys).has_appeared(key))
            {
                keys.insert(key);
                steps[index].picked.push(key);
            }
            let number = match steps[index].picked.is_empty() {
                true => before,
                false => *numbers.entry(keys.clone()).or_insert_with(|| {
                    sets.push(keys.clone());
                    sets.len() - 1
                }),
            };
            if settled.len() > MOST_STEPS[usize::from(is_greedy)] {
                break;
            }
            if !settled.insert((place, number)) {
                continue;
            }
            let access = rules.holding(&keys);
            let switches =
                world.sends(place, &access).map_or(&[][..], |own| rules.requires(rules.teleporters[own]));
            for way in world.ways(place, &access).filter(|way| !settled.contains(&(way.to(), number))) {
                let doors = world.blockers_on(way).into_iter().filter_map(|blocker| rules.only_key(blocker));
                let used = doors.chain(switches.iter().copied()).collect();
                let further = millimetres + (1000.0 * way.length()) as u64;
                open.push((if is_greedy { keys.len() } else { 0 }, Reverse((further, steps.len()))));
                steps.push(Step {
                    place: way.to(),
                    keys: number,
                    before: Some(index),
                    used,
                    picked: Vec::new(),
                });
            }
        }
        None
    }

    /// Of the keys passed on the way to a step, those that were used.
    fn needed_on(&self, steps: &[Step], last: usize) -> Vec<(usize, PlaceId)> {
        let mut route: Vec<&Step> =
            std::iter::successors(Some(&steps[last]), |step| Some(&steps[step.before?])).collect();
        route.reverse();
        let needed = self.rules.with_requirements(route.iter().flat_map(|step| step.used.iter().copied()));
        let picked = route.iter().flat_map(|step| step.picked.iter().map(|&key| (key, step.place)));
        picked.filter(|(key, _)| needed.contains(key)).collect()
    }
}
