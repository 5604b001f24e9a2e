//! How to search.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Game, Outcome, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SearchMethod {
    /// The cheapest solution, and the same one for every seed.
    Astar,
    /// A tree that grows toward random states, so that each search finds another solution.
    Rrt,
    /// Playouts from the branches that have come closest so far.
    Mcts,
}

impl SearchMethod {
    pub const ALL: [Self; 3] = [Self::Astar, Self::Rrt, Self::Mcts];
}

impl fmt::Display for SearchMethod {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Astar => "A*",
            Self::Rrt => "RRT",
            Self::Mcts => "MCTS",
        })
    }
}

impl FromStr for SearchMethod {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "astar" | "a*" => Ok(Self::Astar),
            "rrt" => Ok(Self::Rrt),
            "mcts" => Ok(Self::Mcts),
            _ => Err("the searches are astar, rrt and mcts".to_owned()),
        }
    }
}

/// The settings that a set of searches share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SearchPlan")]
pub struct Plan {
    pub method: SearchMethod,
    pub seed: u64,
    /// The steps of the game that one search may try. It counts work, so every machine gives the same answer.
    pub budget: u64,
}

impl Plan {
    /// The most searches that one command runs.
    pub const MOST_PATHS: u32 = 100_000;

    pub fn astar(budget: u64) -> Self {
        Self { method: SearchMethod::Astar, seed: 0, budget }
    }

    /// Runs one search to its end. Each `number` has a random stream of its own.
    pub fn solve<G: Game>(self, game: &G, number: u32) -> Outcome<G> {
        Search::new(game, self, number).finish(game)
    }
}
