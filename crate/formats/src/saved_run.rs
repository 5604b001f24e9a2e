//! Saved results: a run, or a shard of one, that can be merged with the other shards.

use std::ops::Range;

use footfall_analysis::{Summary, Tally};
use footfall_level::{Level, Problem, Settings};
use footfall_sim::Facts;
use serde::{Deserialize, Serialize};

use crate::text;

/// The format number that this version writes, and the newest that it reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    footfall_results: u32,
    /// A hash of the level that was run.
    level: String,
    /// Of the whole run, not the shard.
    settings: Settings,
    /// The numbers of the players that it holds, in order and without overlap.
    players: Vec<Range<u32>>,
    facts: Facts,
    tally: Tally,
}

fn hash(level: &Level) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(level.to_text().as_bytes()))
}

impl SavedRun {
    pub fn new(level: &Level, settings: Settings, facts: Facts, players: Range<u32>, tally: Tally) -> Self {
        let level = hash(level);
        Self { footfall_results: FORMAT, level, settings, players: vec![players], facts, tally }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            footfall_results: Option<u64>,
        }
        let text = text::decode(bytes);
        let damaged = |error: serde_json::Error| {
            Problem::new(
                "",
                format!(
                    "these are not results saved by \"footfall run --save\", or they are damaged: {error}"
                ),
            )
        };
        if serde_json::from_str::<Header>(&text)
            .map_err(damaged)?
            .footfall_results
            .is_some_and(|format| format > FORMAT.into())
        {
            return Err(Problem::new(
                "",
                "these results are from a newer version of Footfall; update it to read them",
            ));
        }
        let saved: Self = serde_json::from_str(&text).map_err(damaged)?;
        if saved.players.iter().map(|range| range.len() as u64).sum::<u64>()
            != u64::from(saved.tally.agents())
        {
            return Err(Problem::new(
                "players",
                "the results are damaged: they list other players than they count",
            ));
        }
        Ok(saved)
    }

    pub fn write(&self, out: impl std::io::Write) -> std::io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }

    /// Adds another shard of the same run.
    pub fn merge(&mut self, other: &Self) -> Result<(), Problem> {
        if other.level != self.level {
            return Err(Problem::new(
                "",
                "it was run on another level, or from another start, than the files before it",
            ));
        }
        if other.settings != self.settings {
            let show = |Settings { agents, seed, time, profile }: &Settings| {
                format!("{agents} agents, seed {seed}, {time} s, {profile}")
            };
            return Err(Problem::new(
                "",
                format!(
                    "it has other settings ({}) than the files before it ({})",
                    show(&other.settings),
                    show(&self.settings)
                ),
            ));
        }
        let mut players: Vec<_> =
            self.players.iter().chain(&other.players).filter(|range| !range.is_empty()).cloned().collect();
        players.sort_by_key(|range| range.start);
        if let Some(pair) = players.windows(2).find(|pair| pair[1].start < pair[0].end) {
            return Err(Problem::new(
                "",
                format!("it repeats player {}; is a shard given twice?", pair[1].start),
            ));
        }
        self.players = players;
        self.tally.merge(&other.tally);
        Ok(())
    }

    pub fn is_of(&self, level: &Level) -> bool {
        self.level == hash(level)
    }

    /// How many players of the whole run it lacks.
    pub fn missing(&self) -> u32 {
        self.settings.agents.saturating_sub(self.tally.agents())
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn summary(&self) -> Summary {
        Summary::new(&self.facts, &self.settings, &self.tally)
    }
}
