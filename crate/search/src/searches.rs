//! Many searches of one game, one after another.

use std::ops::Range;

use crate::{Game, Outcome, Plan, Search, SearchMethod, Verdict};

/// The searches with a range of numbers. Ranges can be shared among threads, with the same outcomes.
pub struct Searches<G: Game> {
    plan: Plan,
    left: Range<u32>,
    current: Option<Search<G>>,
}

impl<G: Game> Searches<G> {
    pub fn new(plan: Plan, numbers: Range<u32>) -> Self {
        Self { plan, left: numbers, current: None }
    }

    /// How many have not ended.
    pub fn left(&self) -> u32 {
        self.left.len() as u32
    }

    /// Tries about `work` more steps, and calls `ended` with each search that ends. True when all have.
    pub fn advance(&mut self, game: &G, mut work: u64, mut ended: impl FnMut(u32, &Outcome<G>)) -> bool {
        while !self.left.is_empty() && work > 0 {
            let search = self.current.get_or_insert_with(|| Search::new(game, self.plan, self.left.start));
            let before = search.work();
            let Some(outcome) = search.advance(game, work) else { break };
            work = work.saturating_sub(search.work() - before + 1);
            self.current = None;
            // A* draws nothing, and a proof that there is no solution holds for every seed.
            let settles_all =
                self.plan.method == SearchMethod::Astar || outcome.verdict() == Verdict::NoneExists;
            let count = if settles_all { usize::MAX } else { 1 };
            self.left.by_ref().take(count).for_each(|number| ended(number, &outcome));
        }
        self.left.is_empty()
    }
}
