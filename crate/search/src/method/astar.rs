//! A*: always the state with the least cost so far plus estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Game;
use crate::tree::{NodeId, Tree};

pub(crate) struct Astar<G: Game> {
    /// By total, then by estimate, then by age.
    open: BinaryHeap<Reverse<(i64, i64, NodeId)>>,
    actions: Vec<G::Action>,
}

impl<G: Game> Astar<G> {
    pub fn new() -> Self {
        Self { open: BinaryHeap::from([Reverse((0, 0, 0))]), actions: Vec::new() }
    }

    pub fn iterate(&mut self, game: &G, tree: &mut Tree<G>) -> bool {
        let Some(Reverse((.., id))) = self.open.pop() else {
            return false;
        };
        let node = &mut tree.nodes[id];
        if std::mem::replace(&mut node.is_spent, true) {
            return true;
        }
        if game.is_goal(&node.state) {
            tree.goal = Some(id);
            return true;
        }
        game.actions(&node.state, &mut self.actions);
        for action in self.actions.drain(..) {
            if let Some(next) = tree.take(game, id, action) {
                let node = &tree.nodes[next];
                self.open.push(Reverse((rank(node.cost + node.estimate), rank(node.estimate), next)));
            }
        }
        true
    }
}

/// In billionths, so that totals which differ only by rounding tie, and the state nearer the goal goes first.
fn rank(cost: f64) -> i64 {
    (cost * 1e9 + 0.5) as i64
}
