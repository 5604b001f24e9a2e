//! Totals over any set of players.

use footfall_sim::{Encounter, Outcome, Walk};
use serde::{Deserialize, Serialize};

use crate::Heatmap;
use crate::combat::FightTally;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EntityTally {
    pub seen: u32,
    pub visited: u32,
    /// How many first sights were timed, and their ticks summed. Older saved results timed none.
    #[serde(default)]
    pub timed: u32,
    #[serde(default)]
    pub sight_ticks: u64,
}

/// What is kept of players once they have ended. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// In the order of [`Outcome::ALL`].
    pub(crate) outcomes: [u32; 5],
    pub(crate) ticks: u64,
    pub(crate) finish_ticks: u64,
    /// The wrapping sum of the walks' digests.
    pub(crate) digest: u64,
    /// As far as the last entity that anyone saw.
    pub(crate) entities: Vec<EntityTally>,
    heat: Heatmap,
    /// Older saved results have none.
    #[serde(default)]
    pub(crate) fights: FightTally,
}

impl Tally {
    // Kept out of its caller's loop, which a browser would never get to optimise.
    #[inline(never)]
    pub fn add(&mut self, walk: &Walk) {
        self.count(walk, 0);
        self.digest = self.digest.wrapping_add(walk.digest());
        self.heat.add(walk.positions.get(1..).unwrap_or_default());
    }

    /// Adds a walk's ending, and what happened from tick `first` on. It leaves the heat and the digest alone.
    pub(crate) fn count(&mut self, walk: &Walk, first: u32) {
        self.outcomes[walk.outcome as usize] += 1;
        self.ticks += u64::from(walk.ticks() - first);
        if walk.outcome == Outcome::Finished {
            self.finish_ticks += u64::from(walk.ticks());
        }
        self.fights.add(walk, first);
        let counts = |met: &&Encounter| met.tick >= first;
        for met in walk.seen.iter().filter(counts) {
            let entity = self.entity(met.entity as usize);
            entity.seen += 1;
            entity.timed += 1;
            entity.sight_ticks += u64::from(met.tick);
        }
        walk.visited.iter().filter(counts).for_each(|met| self.entity(met.entity as usize).visited += 1);
    }

    /// Sums saturate, because a tally may have been read from a file.
    pub fn merge(&mut self, other: &Self) {
        self.outcomes =
            std::array::from_fn(|outcome| self.outcomes[outcome].saturating_add(other.outcomes[outcome]));
        self.ticks = self.ticks.saturating_add(other.ticks);
        self.finish_ticks = self.finish_ticks.saturating_add(other.finish_ticks);
        self.digest = self.digest.wrapping_add(other.digest);
        for (index, counts) in other.entities.iter().enumerate() {
            let own = self.entity(index);
            *own = EntityTally {
                seen: own.seen.saturating_add(counts.seen),
                visited: own.visited.saturating_add(counts.visited),
                timed: own.timed.saturating_add(counts.timed),
                sight_ticks: own.sight_ticks.saturating_add(counts.sight_ticks),
            };
        }
        self.heat.merge(&other.heat);
        self.fights.merge(&other.fights);
    }

    pub fn agents(&self) -> u32 {
        self.outcomes.iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    pub fn heat(&self) -> &Heatmap {
        &self.heat
    }

    fn entity(&mut self, index: usize) -> &mut EntityTally {
        if index >= self.entities.len() {
            self.entities.resize(index + 1, EntityTally::default());
        }
        &mut self.entities[index]
    }
}
