//! The crowd's figures, as the page shows them.

use footfall_level::Settings;
use footfall_sim::{Facts, Outcome, TICKS_PER_SECOND};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Crowd, FinishTimes, Record, Stage, Storeys};
use crate::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct CrowdReport {
    /// Of the players whom the filter admits. A part of a batch has no digest.
    pub summary: Summary,
    /// Players who have run.
    pub players: u32,
    /// Of those, how many the filter has not yet been tried on.
    pub uncounted: u32,
    /// Admitted players who have a record, and so can be listed, drawn and replayed.
    pub recorded: u32,
    /// Seconds: the latest that one of them is shown.
    pub longest: f64,
    pub profiles: Vec<String>,
    pub storeys: Storeys,
    pub funnel: Vec<Stage>,
    /// Null if nobody finished.
    pub finish_times: Option<FinishTimes>,
}

/// One line of a list of players.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ListedPlayer {
    /// Its number in the batch, from 0.
    pub agent: u32,
    pub profile: String,
    pub outcome: Outcome,
    pub seconds: f64,
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

impl Crowd {
    pub fn report(&self, facts: &Facts, settings: &Settings) -> CrowdReport {
        let summary =
            Summary { digest: String::new(), ..Summary::new(facts, settings, &self.count.figures.tally) };
        let longest = self.records().map(|record| record.ticks).max().unwrap_or(0);
        CrowdReport {
            players: self.received.count(),
            uncounted: self.count.uncounted.count() + self.count.waiting.len() as u32,
            recorded: self.records().count() as u32,
            longest: seconds(longest.min(self.query.filter.ticks()[1])),
            profiles: self.layout.profiles.clone(),
            storeys: self.layout.storeys.clone(),
            funnel: self.count.figures.progress.funnel(summary.agents, &self.layout),
            finish_times: self.count.figures.progress.finish_times(),
            summary,
        }
    }

    /// The admitted players who have a record, by number.
    pub fn list(&self) -> impl Iterator<Item = ListedPlayer> {
        self.records().map(|&Record { agent, persona, outcome, ticks, .. }| ListedPlayer {
            agent,
            profile: self.layout.profiles[persona.segment].clone(),
            outcome,
            seconds: seconds(ticks),
        })
    }
}
