//! A worker's side of the counting.

use std::ops::Range;

use footfall_level::Level;
use footfall_sim::{Batch, Runner, Walk};
use serde::{Deserialize, Serialize};

use super::figures::Figures;
use super::layout::{Plot, floor_plan};
use super::{Layout, Query, Record, Storeys};

/// What a [`Crowd`](super::Crowd) wants to know of the next few players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub(super) query: Query,
    /// Players numbered below this come back as records.
    pub(super) keep_below: u32,
    pub(super) wants_layout: bool,
    pub(super) wants_plan: bool,
}

/// The answer to an order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Portion {
    pub(super) query: Query,
    pub(super) players: Range<u32>,
    /// Of the first of `players`.
    pub(super) records: Vec<Record>,
    /// Of those whom no record answers for.
    pub(super) figures: Figures,
    pub(super) layout: Option<Layout>,
    pub(super) plan: Option<Vec<Plot>>,
}

/// A level, its runner and a batch to be run on it.
pub struct Counter<'a> {
    pub level: &'a Level,
    pub runner: &'a mut Runner,
    pub batch: &'a Batch,
}

impl Counter<'_> {
    /// Runs players for the first time, and also shows each walk to `each`.
    pub fn run(&mut self, order: &Order, players: Range<u32>, mut each: impl FnMut(&Walk)) -> Portion {
        let (mut portion, layout) = self.begin(order, players.clone());
        for agent in players {
            let walk = self.runner.walk(self.batch, agent);
            each(walk);
            let walk = walk.clone();
            let is_kept = agent < order.keep_below;
            if is_kept {
                portion.records.push(Record::new(&walk, self.runner.floor_seen()));
            }
            let is_wanted = !is_kept || order.query.outruns_records();
            if is_wanted && order.query.filter.admits(&walk.persona, &layout.profiles) {
                self.count(&mut portion, &layout, walk);
            }
        }
        portion
    }

    /// Runs players again from their seeds. Those whose motives the filter shuts out need not walk.
    pub fn recount(&mut self, order: &Order, players: Range<u32>) -> Portion {
        let (mut portion, layout) = self.begin(order, players.clone());
        for agent in players {
            if order.query.filter.admits(&self.batch.persona(agent), &layout.profiles) {
                let walk = self.runner.walk(self.batch, agent).clone();
                self.count(&mut portion, &layout, walk);
            }
        }
        portion
    }

    fn begin(&self, order: &Order, players: Range<u32>) -> (Portion, Layout) {
        let layout = Layout::new(self.level, self.batch);
        let whole = || Layout { storeys: Storeys::new(self.runner.scene()), ..layout.clone() };
        let portion = Portion {
            query: order.query.clone(),
            players,
            layout: order.wants_layout.then(whole),
            plan: order.wants_plan.then(|| floor_plan(self.runner.scene())),
            ..Portion::default()
        };
        (portion, layout)
    }

    /// `walk` is the runner's last.
    fn count(&mut self, Portion { query, figures, .. }: &mut Portion, layout: &Layout, walk: Walk) {
        if !query.filter.admits_ending(walk.outcome, walk.ticks()) {
            return;
        }
        let mut floor_seen = self.runner.floor_seen();
        if query.outruns_records() {
            // What came into view between two ticks is what a run up to the one saw, and a run up to the other did not.
            let [first, last] = query.filter.ticks();
            if last < walk.ticks() {
                floor_seen = self.floor_seen_by(walk.agent, last);
            }
            let before = first.checked_sub(1).map(|tick| self.floor_seen_by(walk.agent, tick));
            // Words are listed in the order that they were first seen, so the shorter list begins the longer.
            floor_seen.iter_mut().zip(before.iter().flatten()).for_each(|(own, old)| own.1 &= !old.1);
        }
        figures.add(query, layout, walk, &floor_seen);
    }

    fn floor_seen_by(&mut self, agent: u32, tick: u32) -> Vec<(u32, u64)> {
        self.runner.walk(&self.batch.until(tick), agent);
        self.runner.floor_seen()
    }
}
