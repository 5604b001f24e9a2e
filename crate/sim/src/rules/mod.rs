//! Doors, keys, obstacles, and entities that wait for others: the rules, one player's state under them, and what
//! they allow a player who knows everything.

mod order;
mod path;
mod reach;
mod regions;
mod state;

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Gather, Level};
use footfall_world::{Access, Geometry};

pub use order::{Hindrance, Misstep};
pub use path::Journey;
pub(crate) use reach::Reach;
pub(crate) use regions::Regions;
pub use state::RuleState;

/// What it takes to get past a blocker.
#[derive(Clone, Copy, Debug)]
struct Lock {
    is_door: bool,
    key: Option<usize>,
    health: Option<f32>,
}

/// A level's rules. Entities are numbered as in the level, and blockers and teleporters as in
/// [`Fixtures`](footfall_world::Fixtures).
#[derive(Clone, Debug)]
pub struct Rules {
    locks: Vec<Lock>,
    /// For each entity, those that must be visited before it appears.
    requires: Vec<Vec<usize>>,
    /// For each entity, those that require it.
    awaited_by: Vec<Vec<usize>>,
    /// The entities that are keys, or are required.
    keys: BTreeSet<usize>,
    /// Each teleporter's entity.
    teleporters: Vec<usize>,
}

impl Rules {
    /// `geometry` must have been made from `level`.
    #[inline(never)]
    pub fn new(level: &Level, geometry: &Geometry) -> Self {
        let ids: BTreeMap<&str, usize> = level.entities.iter().map(|entity| &*entity.id).zip(0..).gather();
        let numbered = |names: &[String]| {
            Vec::from_iter(names.iter().filter_map(|id| ids.get(&**id).copied()).gather::<BTreeSet<_>>())
        };
        let requires: Vec<_> = level.entities.iter().map(|entity| numbered(&entity.requires)).collect();
        let mut awaited_by = vec![Vec::new(); requires.len()];
        for (entity, required) in requires.iter().enumerate() {
            required.iter().for_each(|&other| awaited_by[other].push(entity));
        }
        let blockers = geometry.fixtures.blockers.iter();
        let locks: Vec<_> =
            blockers.map(|own| Lock { is_door: own.is_door, key: own.key, health: own.health }).collect();
        Self {
            keys: locks.iter().filter_map(|lock| lock.key).chain(requires.concat()).collect(),
            teleporters: geometry.fixtures.teleporters.iter().map(|teleporter| teleporter.entity).collect(),
            locks,
            requires,
            awaited_by,
        }
    }

    /// The entities that must be visited before this one appears.
    pub fn requires(&self, entity: usize) -> &[usize] {
        &self.requires[entity]
    }

    /// Whether visiting an entity unlocks a door, or helps another entity to appear.
    pub fn is_key(&self, entity: usize) -> bool {
        self.keys.contains(&entity)
    }

    /// Whether any visit unlocks anything.
    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The key without which nobody gets past a blocker.
    pub fn only_key(&self, blocker: usize) -> Option<usize> {
        let lock = self.locks[blocker];
        lock.key.filter(|_| lock.health.is_none())
    }

    /// Some entities, with all that they require, and all that those require.
    pub(crate) fn with_requirements(&self, entities: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(entities));
        while let Some(entity) = open.pop() {
            if found.insert(entity) {
                open.extend(&self.requires[entity]);
            }
        }
        found
    }

    /// The entities that teleporters wait for.
    pub(crate) fn switches(&self) -> impl Iterator<Item = usize> {
        self.teleporters.iter().flat_map(|&entity| self.requires[entity].iter().copied())
    }

    /// What a player who has visited these entities can use, given time to break what can be broken.
    pub fn holding<'a>(&'a self, keys: &'a BTreeSet<usize>) -> Holding<'a> {
        Holding { rules: self, keys }
    }
}

/// See [`Rules::holding`].
#[derive(Clone, Copy)]
pub struct Holding<'a> {
    rules: &'a Rules,
    keys: &'a BTreeSet<usize>,
}

impl Holding<'_> {
    pub fn has_appeared(self, entity: usize) -> bool {
        self.rules.requires[entity].iter().all(|required| self.keys.contains(required))
    }
}

impl Access for Holding<'_> {
    fn passes(&self, blocker: usize) -> bool {
        self.rules.only_key(blocker).is_none_or(|key| self.keys.contains(&key))
    }

    fn is_working(&self, teleporter: usize) -> bool {
        self.has_appeared(self.rules.teleporters[teleporter])
    }
}
