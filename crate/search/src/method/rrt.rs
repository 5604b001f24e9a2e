//! A rapidly exploring random tree: draw a state, and grow toward it from the nearest that is known.

use rand::RngExt;

use crate::Game;
use crate::tree::{Explored, NodeId, Tree};

/// One turn in so many grows toward the goal.
const GOAL_TURN: u32 = 6;
/// The most steps in one turn.
const REACH: usize = 12;
/// In a large tree the nearest is sought among this many of the newest states, and this many of the others.
const NEWEST: usize = 32;
const OTHERS: usize = 96;

pub(crate) struct Rrt {
    /// The states that may have something left to try.
    open: Vec<NodeId>,
}

impl Rrt {
    pub fn new() -> Self {
        Self { open: vec![0] }
    }

    pub fn iterate<G: Game>(&mut self, game: &G, tree: &mut Tree<G>) -> bool {
        let target = (tree.random.random_range(0..GOAL_TURN) > 0).then(|| game.sample(&mut tree.random));
        let gap = |node: &Explored<G>| match &target {
            Some(target) => game.distance(&node.state, target),
            None => node.estimate,
        };
        let Some(mut from) = self.nearest(tree, gap) else {
            return !self.open.is_empty();
        };
        for _ in 0..REACH {
            let Some(next) = tree.grow(game, from, target.as_ref()) else { break };
            self.open.push(next);
            if tree.goal.is_some() || gap(&tree.nodes[next]) >= gap(&tree.nodes[from]) {
                break;
            }
            from = next;
        }
        true
    }

    /// Forgets the spent states that it comes across. `None` if all were.
    fn nearest<G: Game>(&mut self, tree: &mut Tree<G>, gap: impl Fn(&Explored<G>) -> f64) -> Option<NodeId> {
        let older = self.open.len().saturating_sub(NEWEST);
        let stride = older.div_ceil(OTHERS).max(1);
        let first = tree.random.random_range(0..stride as u32) as usize;
        let mut best: Option<(f64, NodeId)> = None;
        for index in (first..older).step_by(stride).chain(older..self.open.len()).rev() {
            let node = &tree.nodes[self.open[index]];
            if node.is_spent {
                self.open.swap_remove(index);
                continue;
            }
            let gap = gap(node);
            if best.is_none_or(|(least, _)| gap < least) {
                best = Some((gap, self.open[index]));
            }
        }
        best.map(|(_, id)| id)
    }
}
