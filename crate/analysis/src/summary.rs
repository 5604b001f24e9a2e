//! A run's results, as `footfall run --json` prints them.

use footfall_level::{Point, Problem, Settings};
use footfall_sim::{Facts, TICKS_PER_SECOND};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CombatSummary, Tally};

/// A run's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// The level's name.
    pub name: String,
    /// Covers every player's whole trace. The same level, settings and seed give the same digest everywhere.
    pub digest: String,
    /// How many players were simulated.
    pub agents: u32,
    pub seed: u64,
    /// Seconds that each player was given.
    pub time: f64,
    pub profile: String,
    /// Where players began.
    pub start: Point,
    /// Summed up to each player's end.
    pub simulated_seconds: f64,
    /// Over those who finished; null if nobody did.
    pub mean_finish_seconds: Option<f64>,
    pub outcomes: Outcomes,
    pub entities: Vec<EntitySummary>,
    /// Null on a level where nothing fights, hurts, gives or trades.
    #[serde(default)]
    pub combat: Option<CombatSummary>,
    pub warnings: Vec<Problem>,
}

/// How many runs ended in each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcomes {
    pub finished: u32,
    pub timed_out: u32,
    pub gave_up: u32,
    pub died: u32,
    pub stuck: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EntitySummary {
    pub id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// A player who knew the way could visit it.
    pub reachable: bool,
    /// How many players saw it.
    pub seen: u32,
    /// How many players visited it.
    pub visited: u32,
    /// From setting out to the first sight of it, over those who saw it; null if nobody did.
    pub mean_sight_seconds: Option<f64>,
}

impl Summary {
    pub fn new(facts: &Facts, settings: &Settings, tally: &Tally) -> Self {
        let [finished, timed_out, gave_up, died, stuck] = tally.outcomes;
        let seconds = |ticks: u64| ticks as f64 / f64::from(TICKS_PER_SECOND);
        let entities = facts.entities.iter().enumerate().map(|(index, entity)| {
            let counts = tally.entities.get(index).copied().unwrap_or_default();
            let (id, name, kind) = (entity.id.clone(), entity.name.clone(), entity.kind.clone());
            EntitySummary {
                id,
                name,
                kind,
                reachable: entity.reachable,
                seen: counts.seen,
                visited: counts.visited,
                mean_sight_seconds: (counts.timed > 0)
                    .then(|| seconds(counts.sight_ticks) / f64::from(counts.timed)),
            }
        });
        Self {
            name: facts.name.clone(),
            digest: format!("{:016x}", tally.digest),
            agents: tally.agents(),
            seed: settings.seed,
            time: settings.time,
            profile: settings.profile.clone(),
            start: facts.start.map(footfall_level::to_millimetres),
            simulated_seconds: seconds(tally.ticks),
            mean_finish_seconds: (finished > 0).then(|| seconds(tally.finish_ticks) / f64::from(finished)),
            outcomes: Outcomes { finished, timed_out, gave_up, died, stuck },
            entities: entities.collect(),
            combat: tally.fights.summary(facts),
            warnings: facts.warnings.clone(),
        }
    }
}
