//! A run's summary, less what the level already says.

use footfall_analysis::{EntitySummary, Outcomes, Summary};
use footfall_level::{Level, Point, Problem, RunOptions};
use serde::{Deserialize, Serialize};

use crate::CoarseHeat;

/// The results that a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub summary: Summary,
    pub heat: CoarseHeat,
}

/// Its keys are part of the format. It is not a [`Summary`], which is free to change.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    digest: String,
    settings: RunOptions,
    start: Point,
    seconds: f64,
    mean: Option<f64>,
    outcomes: [u32; 5],
    /// For each entity.
    seen: Vec<u32>,
    visited: Vec<u32>,
    /// Places in the list of entities.
    unreachable: Vec<u32>,
}

impl Stored {
    pub fn new(summary: &Summary) -> Self {
        let Outcomes { finished, timed_out, gave_up, died, stuck } = summary.outcomes;
        let entities = || summary.entities.iter();
        Self {
            digest: summary.digest.clone(),
            settings: RunOptions {
                agents: Some(summary.agents),
                seed: Some(summary.seed),
                time: Some(summary.time),
                profile: Some(summary.profile.clone()),
            },
            start: summary.start,
            seconds: summary.simulated_seconds,
            mean: summary.mean_finish_seconds,
            outcomes: [finished, timed_out, gave_up, died, stuck],
            seen: entities().map(|entity| entity.seen).collect(),
            visited: entities().map(|entity| entity.visited).collect(),
            unreachable: (0..)
                .zip(entities())
                .filter(|(_, entity)| !entity.reachable)
                .map(|(at, _)| at)
                .collect(),
        }
    }

    /// Gives the summary, and makes the run's settings the level's own where they differ.
    pub fn apply(self, level: &mut Level) -> Result<Summary, Problem> {
        fn adopt<T: PartialEq + Clone>(own: &mut Option<T>, usual: &T, wanted: &T) {
            if usual != wanted {
                *own = Some(wanted.clone());
            }
        }
        let (usual, settings) = (level.settings(&RunOptions::default())?, level.settings(&self.settings)?);
        adopt(&mut level.run.agents, &usual.agents, &settings.agents);
        adopt(&mut level.run.seed, &usual.seed, &settings.seed);
        adopt(&mut level.run.time, &usual.time, &settings.time);
        adopt(&mut level.run.profile, &usual.profile, &settings.profile);

        let counts = self.seen.iter().zip(&self.visited);
        let entities =
            (0..).zip(&level.entities).zip(counts).map(|((at, entity), (&seen, &visited))| EntitySummary {
                id: entity.id.clone(),
                name: entity.name.clone(),
                kind: entity.kind.clone(),
                reachable: self.unreachable.binary_search(&at).is_err(),
                seen,
                visited,
                mean_sight_seconds: None,
            });
        let [finished, timed_out, gave_up, died, stuck] = self.outcomes;
        Ok(Summary {
            name: level.name.clone(),
            digest: self.digest,
            agents: settings.agents,
            seed: settings.seed,
            time: settings.time,
            profile: settings.profile,
            start: self.start,
            simulated_seconds: self.seconds,
            mean_finish_seconds: self.mean,
            outcomes: Outcomes { finished, timed_out, gave_up, died, stuck },
            entities: entities.collect(),
            combat: None,
            warnings: Vec::new(),
        })
    }
}
