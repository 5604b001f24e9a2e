//! What one player did.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::{FightCounts, FightLog, Persona, TICKS_PER_SECOND};

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Reached the final goal.
    Finished,
    #[default]
    TimedOut,
    /// Nothing appealed, and nothing was left to explore.
    GaveUp,
    Died,
    /// Caught where no way leads on, such as a pit.
    Stuck,
}

impl Outcome {
    pub const ALL: [Self; 5] = [Self::Finished, Self::TimedOut, Self::GaveUp, Self::Died, Self::Stuck];

    pub fn name(self) -> &'static str {
        ["finished", "timed_out", "gave_up", "died", "stuck"][self as usize]
    }
}

/// When a player first saw or visited an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    /// Its place in the level's list.
    pub entity: u32,
    pub tick: u32,
}

/// One player's whole trace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walk {
    /// The player's number in its batch, from 0.
    pub agent: u32,
    pub persona: Persona,
    pub outcome: Outcome,
    /// Its feet at the start and after each tick, in millimetres of the level's coordinates.
    pub positions: Vec<[i32; 3]>,
    /// The way it faced at each position, in degrees.
    pub yaws: Vec<f32>,
    /// Each entity that it saw, in order.
    pub seen: Vec<Encounter>,
    /// Each entity that it visited, in order.
    pub visited: Vec<Encounter>,
    /// Its health, shots, wounds and the like.
    pub fight: FightLog,
}

impl Walk {
    pub fn ticks(&self) -> u32 {
        self.positions.len().saturating_sub(1) as u32
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks()) / f64::from(TICKS_PER_SECOND)
    }

    /// Its damage, shots, hits, kills, interactions and time in combat.
    pub fn counts(&self) -> FightCounts {
        self.fight.counts(0, self.ticks())
    }

    /// Where its feet were, in millimetres, if it died.
    pub fn died_at(&self) -> Option<[i32; 3]> {
        self.positions.last().copied().filter(|_| self.outcome == Outcome::Died)
    }

    /// A hash of the player's number, every position, encounter and deed, and the ending.
    pub fn digest(&self) -> u64 {
        let mut hash = Xxh3::new();
        let counts = [self.agent, self.outcome as u32, self.positions.len() as u32, self.seen.len() as u32];
        let encounters = self.seen.iter().chain(&self.visited).flat_map(|met| [met.entity, met.tick]);
        let words = counts.into_iter().chain(encounters).chain(self.fight.words());
        words.for_each(|word| hash.update(&word.to_le_bytes()));
        let mut bytes = [[0; 4]; 256];
        for values in self.positions.as_flattened().chunks(bytes.len()) {
            bytes.iter_mut().zip(values).for_each(|(word, value)| *word = value.to_le_bytes());
            hash.update(bytes[..values.len()].as_flattened());
        }
        hash.digest()
    }
}

/// Whether a step is a teleporter's: long, and between two far shorter. Each is in millimetres a tick.
pub fn is_teleport([before, step, after]: [f64; 3]) -> bool {
    const LONG: f64 = 1500.0;
    step > LONG && step > 3.0 * before.max(after)
}

/// The length of a trace, given in millimetres, less what teleporters cover.
pub fn millimetres_walked(positions: &[[i32; 3]]) -> f64 {
    let step = |tick: usize| match positions.get(tick..).unwrap_or_default() {
        [from, to, ..] => (glam::IVec3::from(*to) - glam::IVec3::from(*from)).as_dvec3().length(),
        _ => 0.0,
    };
    let walked = |tick: usize| {
        let steps = [tick.wrapping_sub(1), tick, tick + 1].map(step);
        if is_teleport(steps) { 0.0 } else { steps[1] }
    };
    (0..positions.len()).map(walked).sum()
}
