//! The three ways of choosing where a tree grows next.

mod astar;
mod mcts;
mod rrt;

use crate::tree::Tree;
use crate::{Game, SearchMethod};

pub(crate) enum Method<G: Game> {
    Astar(astar::Astar<G>),
    Rrt(rrt::Rrt),
    Mcts(mcts::Mcts),
}

impl<G: Game> Method<G> {
    pub fn new(method: SearchMethod) -> Self {
        match method {
            SearchMethod::Astar => Self::Astar(astar::Astar::new()),
            SearchMethod::Rrt => Self::Rrt(rrt::Rrt::new()),
            SearchMethod::Mcts => Self::Mcts(mcts::Mcts::new()),
        }
    }

    /// Does a little work. False when nothing is left to try.
    pub fn iterate(&mut self, game: &G, tree: &mut Tree<G>) -> bool {
        match self {
            Self::Astar(astar) => astar.iterate(game, tree),
            Self::Rrt(rrt) => rrt.iterate(game, tree),
            Self::Mcts(mcts) => mcts.iterate(game, tree),
        }
    }
}
