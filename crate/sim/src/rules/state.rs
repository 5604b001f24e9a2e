//! What one player has visited, opened and broken.

use std::collections::BTreeSet;
use std::sync::Arc;

use footfall_world::Access;

use super::Rules;

#[derive(Clone, Copy, Debug)]
struct Standing {
    is_open: bool,
    damage: f32,
}

/// One player's state under a level's [`Rules`]. It needs no walk grid, so a person who plays the level has one too.
///
/// As an [`Access`] it passes what is open or would open at a touch, and no obstacle that still stands.
#[derive(Clone, Debug)]
pub struct RuleState {
    rules: Arc<Rules>,
    /// The keys visited.
    keys: BTreeSet<usize>,
    /// For each entity, how many that it requires are not yet visited. It is empty in a level without keys.
    missing: Vec<usize>,
    blockers: Vec<Standing>,
    opened: u32,
}

impl RuleState {
    /// At the start of the level.
    pub fn new(rules: Arc<Rules>) -> Self {
        let mut state =
            Self { rules, keys: BTreeSet::new(), missing: Vec::new(), blockers: Vec::new(), opened: 0 };
        state.reset();
        state
    }

    pub fn reset(&mut self) {
        self.keys.clear();
        self.missing.clear();
        if self.rules.has_keys() {
            self.missing.extend(self.rules.requires.iter().map(Vec::len));
        }
        self.blockers.clear();
        self.blockers.resize(self.rules.locks.len(), Standing { is_open: false, damage: 0.0 });
        self.opened = 0;
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Until it has, an entity cannot be seen or visited, and harms nobody.
    #[inline]
    pub fn has_appeared(&self, entity: usize) -> bool {
        self.missing.get(entity).is_none_or(|&missing| missing == 0)
    }

    /// The doors that are open and the obstacles that are broken, by their places in the level's list.
    pub fn opened_blocks(&self, geometry: &footfall_world::Geometry) -> impl Iterator<Item = usize> {
        let blockers = geometry.fixtures.blockers.iter().enumerate();
        blockers.filter(|(index, _)| self.is_open(*index)).map(|(_, blocker)| blocker.block)
    }

    /// The entities visited that are keys, or are required.
    pub fn keys(&self) -> &BTreeSet<usize> {
        &self.keys
    }

    /// Notes a visit, and returns the entities that it makes appear.
    pub fn visit(&mut self, entity: usize) -> Vec<usize> {
        if !self.rules.is_key(entity) || !self.keys.insert(entity) {
            return Vec::new();
        }
        let waiting = self.rules.awaited_by[entity].iter().copied();
        let appears = |&other: &usize| {
            self.missing[other] -= 1;
            self.missing[other] == 0
        };
        waiting.filter(appears).collect()
    }

    /// Whether a door has been opened, or an obstacle broken. It stays so, and neither stops nor hides anything.
    #[inline]
    pub fn is_open(&self, blocker: usize) -> bool {
        self.blockers[blocker].is_open
    }

    /// How many blockers are open.
    #[inline]
    pub fn opened(&self) -> u32 {
        self.opened
    }

    /// The player touches a blocker, which opens if it is a door that lets this player through. Returns whether it
    /// is open now.
    pub fn touch(&mut self, blocker: usize) -> bool {
        if self.passes(blocker) {
            self.open(blocker);
        }
        self.is_open(blocker)
    }

    /// What is left of an obstacle. Nothing if it is open, or cannot be broken.
    pub fn health(&self, blocker: usize) -> Option<f32> {
        let Standing { is_open, damage } = self.blockers[blocker];
        self.rules.locks[blocker].health.filter(|_| !is_open).map(|health| health - damage)
    }

    /// Takes health from an obstacle. Returns whether that broke it.
    pub fn damage(&mut self, blocker: usize, amount: f32) -> bool {
        let Some(health) = self.health(blocker) else { return false };
        self.blockers[blocker].damage += amount;
        if health <= amount {
            self.open(blocker);
        }
        self.is_open(blocker)
    }

    fn open(&mut self, blocker: usize) {
        self.opened += u32::from(!std::mem::replace(&mut self.blockers[blocker].is_open, true));
    }
}

impl Access for RuleState {
    fn passes(&self, blocker: usize) -> bool {
        let lock = self.rules.locks[blocker];
        self.is_open(blocker) || (lock.is_door && lock.key.is_none_or(|key| self.keys.contains(&key)))
    }

    fn is_working(&self, teleporter: usize) -> bool {
        self.has_appeared(self.rules.teleporters[teleporter])
    }
}
