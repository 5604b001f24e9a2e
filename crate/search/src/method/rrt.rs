//! A rapidly exploring random tree: draw a state, and grow toward it from the nearest that is known.

use rand::RngExt;

use crate::Game;
use crate::tree::{Explored, NodeId, Tree};

/// Two turns in so many grow toward the goal.
const TURNS: u32 = 8;
/// The most steps in a turn toward a random state, and in one toward the goal.
const REACH: usize = 12;
const GOAL_REACH: usize = 48;
/// Steps that bring the goal no nearer, which a turn toward it puts up with.
const GOAL_SETBACKS: i32 = 1;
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
        let turn = tree.random.random_range(0..TURNS);
        let target = (turn > 1).then(|| game.sample(&mut tree.random));
        let gap = |node: &Explored<G>| match &target {
            Some(target) => game.distance(&node.state, target),
            None => node.estimate,
        };
        // The state that looks nearest to the goal may be doomed, so the newest has its chance too.
        let newest = self.open.last().copied().filter(|&newest| turn == 0 && !tree.nodes[newest].is_spent);
        let Some(mut from) = newest.or_else(|| self.nearest(tree, gap)) else {
            return !self.open.is_empty();
        };
        let (reach, mut setbacks) = if target.is_some() { (REACH, 0) } else { (GOAL_REACH, GOAL_SETBACKS) };
        for _ in 0..reach {
            let Some(next) = tree.grow(game, from, target.as_ref()) else { break };
            self.open.push(next);
            setbacks -= i32::from(gap(&tree.nodes[next]) >= gap(&tree.nodes[from]));
            if tree.goal.is_some() || tree.is_out_of_budget() || setbacks < 0 {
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
