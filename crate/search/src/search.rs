//! One search, which can be run a little at a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::method::Method;
use crate::tree::Tree;
use crate::{Explored, Game, Plan, Random};

/// A search that holds this many states has run out, whatever its budget, so that it fits in a browser's memory.
const MOST_STATES: usize = 4_000_000;

/// A way from the start to a goal.
pub struct Solution<G: Game> {
    /// From the start to the goal: one more than there are actions.
    pub states: Vec<G::State>,
    pub actions: Vec<G::Action>,
    pub cost: f64,
}

pub enum Outcome<G: Game> {
    Solved(Solution<G>),
    /// Every state that can be reached was tried, as finely as the game's keys tell them apart.
    NoneExists,
    /// The budget ran out first.
    NoneFound,
}

/// An [`Outcome`] without its solution. The greatest of several is the verdict on them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "SearchVerdict")]
pub enum Verdict {
    #[default]
    NoneFound,
    NoneExists,
    Solved,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::NoneFound => "No solution was found within the budget. One may still exist",
            Self::NoneExists => "No solution exists at this resolution",
            Self::Solved => "Solved",
        }
    }
}

impl<G: Game> Outcome<G> {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Solved(_) => Verdict::Solved,
            Self::NoneExists => Verdict::NoneExists,
            Self::NoneFound => Verdict::NoneFound,
        }
    }

    pub fn solution(&self) -> Option<&Solution<G>> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// It does not borrow its game, so the two can be kept side by side. Give every call the same one.
pub struct Search<G: Game> {
    tree: Tree<G>,
    method: Method<G>,
}

impl<G: Game> Search<G> {
    /// Each `number` has a random stream of its own.
    pub fn new(game: &G, plan: Plan, number: u32) -> Self {
        // Streams that begin in the same state are alike for a while, so the number stirs the state too.
        let state = plan.seed ^ u64::from(number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let tree = Tree::new(game, Random::new(state, number.into()), plan.budget);
        Self { tree, method: Method::new(plan.method) }
    }

    /// Tries about `work` more steps, and gives the outcome if there is one. How the work is cut changes nothing.
    pub fn advance(&mut self, game: &G, work: u64) -> Option<Outcome<G>> {
        let pause = self.tree.work.saturating_add(work.max(1));
        loop {
            if let Some(goal) = self.tree.goal {
                return Some(Outcome::Solved(self.tree.solution(goal)));
            }
            if self.tree.nodes[0].estimate == f64::INFINITY {
                return Some(Outcome::NoneExists);
            }
            if self.tree.is_out_of_budget() || self.tree.nodes.len() >= MOST_STATES {
                return Some(Outcome::NoneFound);
            }
            if self.tree.work >= pause {
                return None;
            }
            if !self.method.iterate(game, &mut self.tree) {
                return Some(Outcome::NoneExists);
            }
        }
    }

    pub fn finish(&mut self, game: &G) -> Outcome<G> {
        self.advance(game, u64::MAX).unwrap_or(Outcome::NoneFound)
    }

    /// The steps tried so far.
    pub fn work(&self) -> u64 {
        self.tree.work
    }

    /// The states reached so far, the start first. A key appears again if a cheaper way to it was found.
    pub fn explored(&self) -> &[Explored<G>] {
        &self.tree.nodes
    }
}
