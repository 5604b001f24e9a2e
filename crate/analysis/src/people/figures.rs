//! Recorded walks in numbers, to set beside those of simulated players.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Gather, Level};
use footfall_sim::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

use super::{People, PersonWalk};
use crate::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PersonFigures {
    pub name: String,
    pub hidden: bool,
    pub seconds: f64,
    pub metres: f64,
    /// How many of the level's entities it visited.
    pub visits: u32,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct EntityVisits {
    pub id: String,
    /// How many walks visited it.
    pub visited: u32,
}

/// All but `walks` are of the walks that are shown. A mean over none is null.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PeopleFigures {
    pub shown: u32,
    pub finished: u32,
    /// Over those who finished.
    pub mean_finish_seconds: Option<f64>,
    pub mean_seconds: Option<f64>,
    pub mean_metres: Option<f64>,
    pub mean_visits: Option<f64>,
    /// In the level's order.
    pub entities: Vec<EntityVisits>,
    pub walks: Vec<PersonFigures>,
}

impl People {
    pub fn figures(&self, level: &Level) -> PeopleFigures {
        let mut counts: BTreeMap<&str, u32> = level.entities.iter().map(|entity| (&*entity.id, 0)).gather();
        let figures = |walk: &PersonWalk| {
            let mut visits = 0;
            let visited: BTreeSet<&str> = walk.visits.iter().flatten().map(|visit| &*visit.entity).gather();
            for id in visited {
                if let Some(count) = counts.get_mut(id) {
                    *count += u32::from(!walk.hidden);
                    visits += 1;
                }
            }
            let (name, hidden, outcome) = (walk.name.clone(), walk.hidden, walk.outcome);
            PersonFigures { name, hidden, seconds: walk.duration(), metres: walk.distance(), visits, outcome }
        };
        let walks: Vec<PersonFigures> = self.walks().iter().map(figures).collect();
        let shown = || walks.iter().filter(|walk| !walk.hidden);
        let finished = || shown().filter(|walk| walk.outcome == Some(Outcome::Finished));
        let entities = level
            .entities
            .iter()
            .map(|entity| EntityVisits { id: entity.id.clone(), visited: counts[&*entity.id] });
        PeopleFigures {
            shown: shown().count() as u32,
            finished: finished().count() as u32,
            mean_finish_seconds: mean(finished().map(|walk| walk.seconds)),
            mean_seconds: mean(shown().map(|walk| walk.seconds)),
            mean_metres: mean(shown().map(|walk| walk.metres)),
            mean_visits: mean(shown().map(|walk| walk.visits.into())),
            entities: entities.collect(),
            walks,
        }
    }
}

impl PeopleFigures {
    /// Rows of a name, the people's figure and the simulated players'. A summary lacks their `mean_metres`.
    pub fn beside(
        &self,
        summary: &Summary,
        mean_metres: Option<f64>,
    ) -> [(&'static str, [Option<f64>; 2]); 6] {
        let per = |total: f64, count: u32| (count > 0).then(|| total / f64::from(count));
        let visits = summary.entities.iter().map(|entity| f64::from(entity.visited)).sum();
        let finished = [(self.finished, self.shown), (summary.outcomes.finished, summary.agents)];
        [
            ("Walks", [self.shown, summary.agents].map(|count| Some(count.into()))),
            ("Finished (%)", finished.map(|(count, of)| per(100.0 * f64::from(count), of))),
            ("Mean time to finish (s)", [self.mean_finish_seconds, summary.mean_finish_seconds]),
            ("Mean time in all (s)", [self.mean_seconds, per(summary.simulated_seconds, summary.agents)]),
            ("Mean distance (m)", [self.mean_metres, mean_metres]),
            ("Mean things visited", [self.mean_visits, per(visits, summary.agents)]),
        ]
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
