//! A saved comparison, or a shard of one: the two runs, and the sums over their pairs of players.

use footfall_analysis::Summary;
use footfall_analysis::compare::{Comparison, Pairs};
use footfall_level::Problem;
use serde::{Deserialize, Serialize};

use crate::saved_run::SavedRun;
use crate::text;

/// The format number that this version writes, and the newest that it reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedComparison {
    footfall_comparison: u32,
    runs: [SavedRun; 2],
    pairs: Pairs,
}

#[derive(Deserialize)]
struct Header {
    footfall_comparison: u64,
}

impl SavedComparison {
    pub fn new(runs: [SavedRun; 2], pairs: Pairs) -> Self {
        Self { footfall_comparison: FORMAT, runs, pairs }
    }

    /// Whether a file says that it is one, even if it is damaged.
    pub fn is_in(bytes: &[u8]) -> bool {
        text::decode(bytes).contains("\"footfall_comparison\"")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let text = text::decode(bytes);
        let damaged = |why: String| {
            Problem::new(
                "",
                format!(
                    "this is no comparison saved by \"footfall compare --save\", or it is damaged: {why}"
                ),
            )
        };
        let header: Header = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        if header.footfall_comparison > FORMAT.into() {
            return Err(Problem::new(
                "",
                "this comparison is from a newer version of Footfall; update it to read it",
            ));
        }
        let saved: Self = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        if saved.runs.iter().any(|run| run.tally().agents() != saved.pairs.count()) {
            return Err(damaged("its two sides count different players".to_owned()));
        }
        Ok(saved)
    }

    pub fn write(&self, out: impl std::io::Write) -> std::io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }

    /// Adds another shard of the same comparison.
    pub fn merge(&mut self, other: &Self) -> Result<(), Problem> {
        self.runs.iter_mut().zip(&other.runs).try_for_each(|(run, more)| run.merge(more))?;
        self.pairs.merge(&other.pairs);
        Ok(())
    }

    /// How many players of the whole comparison it lacks.
    pub fn missing(&self) -> u32 {
        self.runs[0].missing()
    }

    pub fn summaries(&self) -> [Summary; 2] {
        self.runs.each_ref().map(SavedRun::summary)
    }

    pub fn comparison(&self) -> Comparison {
        let runs = self.runs.each_ref();
        Comparison::new(runs.map(SavedRun::facts), runs.map(SavedRun::settings), &self.pairs)
    }
}
