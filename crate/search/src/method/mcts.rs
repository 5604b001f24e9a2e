//! Monte Carlo tree search. Playouts stay in the tree, since one player's game has no opponent to average over.

use rand::RngExt;

use crate::Game;
use crate::tree::{NodeId, Tree};

/// The weight of UCB1's bonus for a branch that is seldom tried. Rewards are from 0 to 1.
const CURIOSITY: f64 = 0.35;
/// The most steps in one playout.
const PLAYOUT: usize = 48;
/// One step in so many, a playout draws again where it is heading.
const TURN: u32 = 6;

#[derive(Default)]
struct Branch {
    visits: u32,
    rewards: f64,
    /// Those with something left to try in or below them.
    children: Vec<NodeId>,
}

pub(crate) struct Mcts {
    /// One for each node of the tree.
    branches: Vec<Branch>,
    /// From the start to the end of the present playout.
    line: Vec<NodeId>,
}

impl Mcts {
    pub fn new() -> Self {
        Self { branches: vec![Branch::default()], line: Vec::new() }
    }

    pub fn iterate<G: Game>(&mut self, game: &G, tree: &mut Tree<G>) -> bool {
        if !self.select(tree) {
            return false;
        }
        let closest = self.play_out(game, tree);
        let whole = tree.nodes[0].estimate;
        let reward = if whole > 0.0 { (1.0 - closest / whole).clamp(0.0, 1.0) } else { 0.0 };
        for &id in &self.line {
            self.branches[id].visits += 1;
            self.branches[id].rewards += reward;
        }
        true
    }

    /// Follows UCB1 to a leaf, then steps back to where the next playout begins. False if all is spent.
    fn select<G: Game>(&mut self, tree: &mut Tree<G>) -> bool {
        self.line.clear();
        self.line.push(0);
        while let Some(&id) = self.line.last() {
            if let Some(child) = self.best_child(id) {
                self.line.push(child);
            } else if tree.nodes[id].is_spent {
                self.line.pop();
                if let Some(&parent) = self.line.last() {
                    self.branches[parent].children.retain(|&child| child != id);
                }
            } else {
                // Going back 1, 10 or 100 steps is equally likely: a mistake is often recent, but may be anywhere.
                let back = libm::pow(self.line.len() as f64 + 1.0, tree.random.random()) as usize - 1;
                let earliest = (self.line.len() - 1).saturating_sub(back);
                let open = self.line[earliest..].iter().position(|&id| !tree.nodes[id].is_spent);
                self.line.truncate(earliest + open.unwrap_or(0) + 1);
                return true;
            }
        }
        false
    }

    fn best_child(&self, parent: NodeId) -> Option<NodeId> {
        let Branch { visits, children, .. } = &self.branches[parent];
        if children.len() < 2 {
            return children.first().copied();
        }
        let bonus = CURIOSITY * libm::log(f64::from(*visits)).sqrt();
        let bound = |&child: &NodeId| {
            let Branch { visits, rewards, .. } = self.branches[child];
            (rewards / f64::from(visits) + bonus / f64::from(visits).sqrt(), child)
        };
        children.iter().map(bound).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }

    /// Plays on from the end of the line, by turns toward the goal and at random. Gives the least estimate met.
    fn play_out<G: Game>(&mut self, game: &G, tree: &mut Tree<G>) -> f64 {
        let mut from = self.line[self.line.len() - 1];
        let mut closest = tree.nodes[from].estimate;
        let mut target = None;
        for step in 0..PLAYOUT {
            if step == 0 || tree.random.random_range(0..TURN) == 0 {
                target = tree.random.random::<bool>().then(|| game.sample(&mut tree.random));
            }
            let Some(next) = tree.grow(game, from, target.as_ref()) else { break };
            self.branches[from].children.push(next);
            self.branches.push(Branch::default());
            self.line.push(next);
            closest = closest.min(tree.nodes[next].estimate);
            from = next;
            if tree.goal.is_some() || tree.is_out_of_budget() {
                break;
            }
        }
        closest
    }
}
