//! How far players got, and how long the finishers took.

use std::collections::BTreeMap;

use footfall_sim::{Encounter, Outcome, TICKS_PER_SECOND, Walk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Purpose};

/// Steps of the funnel that are about goals, at most. With more goals, some are passed over.
const MOST_GOAL_STEPS: u32 = 8;
const MOST_BARS: u32 = 30;
/// Seconds.
const BAR_WIDTHS: [u32; 13] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Players by how many mandatory goals they had visited before, and which came next.
    goals: BTreeMap<(u32, u32), u32>,
    /// Players who visited every mandatory goal and saw an exit.
    ready: u32,
    /// Players by the tick at which they finished.
    finishes: BTreeMap<u32, u32>,
}

/// One step of the funnel. Whoever got this far also passed the steps before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Stage {
    pub label: String,
    pub players: u32,
    /// The goal that most of them took at this step, as its place among the entities.
    pub goal: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FinishTimes {
    /// Seconds that each bar covers. The first begins at 0.
    pub bar_seconds: u32,
    pub bars: Vec<u32>,
    /// Seconds by which a tenth, half and nine tenths of the finishers were done.
    pub percentiles: [f64; 3],
}

impl Progress {
    pub fn add(&mut self, walk: &Walk, layout: &Layout) {
        let is = |purpose| move |met: &&Encounter| layout.purposes[met.entity as usize] == purpose;
        let mut done = 0;
        for goal in walk.visited.iter().filter(is(Purpose::Mandatory)) {
            *self.goals.entry((done, goal.entity)).or_default() += 1;
            done += 1;
        }
        let saw_exit = walk.seen.iter().any(|met| is(Purpose::Exit)(&met));
        self.ready += u32::from(saw_exit && done == count(layout, Purpose::Mandatory));
        if walk.outcome == Outcome::Finished {
            *self.finishes.entry(walk.ticks()).or_default() += 1;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.goals.iter().for_each(|(&step, players)| *self.goals.entry(step).or_default() += players);
        self.ready += other.ready;
        other.finishes.iter().for_each(|(&tick, players)| *self.finishes.entry(tick).or_default() += players);
    }

    /// Goals may be done in any order, so a step is a number of them.
    pub fn funnel(&self, players: u32, layout: &Layout) -> Vec<Stage> {
        let stage = |label: &str, players| Stage { label: label.to_owned(), players, goal: None };
        let goals = count(layout, Purpose::Mandatory);
        let steps = goals.min(MOST_GOAL_STEPS);
        let mut stages = vec![stage("Set out", players)];
        for done in (1..=steps).map(|step| step * goals / steps) {
            let takers = self.goals.range((done - 1, 0)..(done, 0));
            let goal = takers.clone().max_by_key(|(_, players)| **players).map(|(&(_, entity), _)| entity);
            let label = if goals == 1 { "The goal".to_owned() } else { format!("{done} of {goals} goals") };
            stages.push(Stage { label, players: takers.map(|(_, players)| players).sum(), goal });
        }
        if count(layout, Purpose::Exit) > 0 {
            stages.push(stage(if goals > 0 { "And saw the exit" } else { "Saw the exit" }, self.ready));
            stages.push(stage("Finished", self.finishes.values().sum()));
        }
        stages
    }

    pub fn finish_times(&self) -> Option<FinishTimes> {
        let last = *self.finishes.keys().next_back()? / TICKS_PER_SECOND;
        let bar_seconds = BAR_WIDTHS.into_iter().find(|width| last / width < MOST_BARS).unwrap_or(last);
        let mut bars = vec![0; (last / bar_seconds + 1) as usize];
        for (tick, players) in &self.finishes {
            bars[(tick / TICKS_PER_SECOND / bar_seconds) as usize] += players;
        }
        let all: u32 = bars.iter().sum();
        let percentiles = [1, 5, 9].map(|tenths| {
            let mut done = 0;
            let reached = self.finishes.iter().find(|&(_, players)| {
                done += players;
                10 * done >= tenths * all
            });
            reached.map_or(0.0, |(&tick, _)| f64::from(tick) / f64::from(TICKS_PER_SECOND))
        });
        Some(FinishTimes { bar_seconds, bars, percentiles })
    }
}

fn count(layout: &Layout, purpose: Purpose) -> u32 {
    layout.purposes.iter().filter(|&&own| own == purpose).count() as u32
}
