//! A batch as a designer looks at it: filtered, mapped and plotted.
//!
//! The first players are kept as records, which answer a new query at once. The rest leave only sums, and are run
//! again from their seeds when the query changes. So figures cover the whole batch, and memory does not grow with it.

mod figures;
mod filter;
mod flows;
mod layer;
mod layout;
mod portion;
mod progress;
mod query;
mod record;
mod report;
mod spans;
mod storeys;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::filter::Filter;
pub use self::flows::{Flow, Flows};
pub use self::layer::{HeatKey, HeatLayer, LayerTile};
pub use self::layout::Layout;
pub use self::portion::{Counter, Order, Portion};
pub use self::progress::{FinishTimes, Stage};
pub use self::query::{CrowdMarks, HeatKind, PathStyle, Query};
pub use self::record::Record;
pub use self::report::{CrowdReport, ListedPlayer};
pub use self::storeys::{Storey, Storeys};
use self::{figures::Figures, layout::Plot, spans::Spans};

/// How much is kept as records. Workers that are under way when the bytes run out add a few more.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub players: u32,
    pub bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { players: 2_000, bytes: 32 << 20 }
    }
}

/// The figures for one query, and the players that they lack.
#[derive(Default)]
struct Count {
    query: Query,
    figures: Figures,
    /// Those who must run again.
    uncounted: Spans,
    /// Those whose records wait to be read.
    waiting: Vec<u32>,
}

impl Count {
    /// Of `players`, those below `recorded_below` have records.
    fn expect(&mut self, players: Range<u32>, recorded_below: u32) {
        let split = if self.query.outruns_records() { players.start } else { recorded_below };
        self.waiting.extend(players.start..split);
        self.uncounted.add(split..players.end);
    }
}

#[derive(Default)]
pub struct Crowd {
    /// What is left of it.
    budget: Budget,
    query: Query,
    layout: Layout,
    plan: Option<Vec<Plot>>,
    records: BTreeMap<u32, Record>,
    received: Spans,
    unrecorded: Spans,
    count: Count,
    /// The count for the default query, set aside so that going back to it costs nothing.
    plain: Option<Count>,
}

impl Crowd {
    pub fn new(query: Query, budget: Budget) -> Self {
        Self { count: Count { query: query.counted(), ..Count::default() }, query, budget, ..Self::default() }
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Empty until the first portion.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn flows(&self) -> &Flows {
        &self.count.figures.flows
    }

    /// Says whether the new query needs another count.
    pub fn ask(&mut self, query: Query) -> bool {
        let counted = query.counted();
        self.query = query;
        if counted == self.count.query {
            return false;
        }
        let next = self.plain.take_if(|plain| plain.query == counted).unwrap_or_else(|| {
            let (uncounted, waiting) = if counted.outruns_records() {
                (self.received.clone(), Vec::new())
            } else {
                (self.unrecorded.clone(), self.records.keys().copied().collect())
            };
            Count { query: counted, figures: Figures::default(), uncounted, waiting }
        });
        let last = std::mem::replace(&mut self.count, next);
        if last.query == Query::default() {
            self.plain = Some(last);
        }
        true
    }

    pub fn order(&self) -> Order {
        Order {
            query: self.count.query.clone(),
            keep_below: if self.budget.bytes > 0 { self.budget.players } else { 0 },
            wants_layout: self.layout.profiles.is_empty(),
            wants_plan: self.query.heat == HeatKind::Seen && self.plan.is_none(),
        }
    }

    /// Takes what [`Counter::run`] gave, in any order, and whatever the query was then.
    pub fn add(&mut self, mut portion: Portion) {
        let recorded_below = portion.players.start + portion.records.len() as u32;
        self.received.add(portion.players.clone());
        self.unrecorded.add(recorded_below..portion.players.end);
        for count in [&mut self.count].into_iter().chain(&mut self.plain) {
            count.expect(portion.players.clone(), recorded_below);
        }
        for record in portion.records.drain(..) {
            self.budget.bytes = self.budget.bytes.saturating_sub(record.bytes());
            self.records.insert(record.agent, record);
        }
        self.add_recount(portion);
    }

    /// Takes what [`Counter::recount`] gave for players that [`Crowd::to_recount`] named.
    pub fn add_recount(&mut self, portion: Portion) {
        if let Some(layout) = portion.layout {
            self.layout = layout;
        }
        self.plan = self.plan.take().or(portion.plan);
        if portion.query == self.count.query {
            self.count.uncounted.remove(&portion.players);
            self.count.figures.merge(&portion.figures);
        }
    }

    /// The players that workers must run again. An empty range asks for no player, but for the floor's plan.
    pub fn to_recount(&self) -> Vec<Range<u32>> {
        let plan = (self.order().wants_plan && self.received.count() > 0).then_some(0..0);
        plan.into_iter().chain(self.count.uncounted.ranges().iter().cloned()).collect()
    }

    /// Counts waiting records, up to about this many ticks of them. Says whether any are left.
    pub fn read_records(&mut self, mut ticks: u32) -> bool {
        while ticks > 0
            && let Some(agent) = self.count.waiting.pop()
        {
            let record = &self.records[&agent];
            if self.admits(record) {
                ticks = ticks.saturating_sub(record.ticks);
                self.count.figures.add(&self.query, &self.layout, record.walk(), &record.floor_seen);
            }
        }
        !self.count.waiting.is_empty()
    }

    /// The records of the players whom the filter admits, by number.
    pub fn records(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.values().filter(|record| self.admits(record))
    }

    fn admits(&self, record: &Record) -> bool {
        let filter = &self.query.filter;
        filter.admits(&record.persona, &self.layout.profiles)
            && filter.admits_ending(record.outcome, record.ticks)
    }
}
