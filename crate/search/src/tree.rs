//! The states that a search has reached, which all methods grow in the same way.

use std::collections::hash_map::Entry;

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::{Game, Random, Solution};

/// Costs closer than this are equal, so that rounding never explores a state twice.
const SAME_COST: f64 = 1e-9;
/// Actions that are compared at once, where the game does not steer.
const TRIES: usize = 8;
/// Where the game does, they are compared after one in so many of its failures.
const STEERS_PER_TRY: u32 = 8;

pub(crate) type NodeId = usize;

/// A state that a search has reached.
pub struct Explored<G: Game> {
    pub state: G::State,
    /// The index of the state before it, and the action taken there. `None` for the start.
    pub from: Option<(usize, G::Action)>,
    /// From the start.
    pub cost: f64,
    pub estimate: f64,
    /// Some action has been tried from it.
    pub is_expanded: bool,
    /// Nothing is left to try from it, or a cheaper state has taken its key.
    pub(crate) is_spent: bool,
    /// Listed when first needed.
    untried: Vec<G::Action>,
}

pub(crate) struct Tree<G: Game> {
    pub nodes: Vec<Explored<G>>,
    /// Only ever looked up, so its order decides nothing.
    cheapest: FxHashMap<G::Key, u32>,
    /// Steps tried.
    pub work: u64,
    budget: u64,
    pub random: Random,
    /// The goal that ends the search.
    pub goal: Option<NodeId>,
}

impl<G: Game> Tree<G> {
    pub fn new(game: &G, random: Random, budget: u64) -> Self {
        let mut tree =
            Self { nodes: Vec::new(), cheapest: FxHashMap::default(), work: 0, budget, random, goal: None };
        let state = game.start();
        tree.cheapest.insert(game.key(&state), 0);
        tree.goal = game.is_goal(&state).then_some(0);
        tree.push(game.estimate(&state), state, None, 0.0);
        tree
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.work >= self.budget
    }

    fn push(
        &mut self,
        estimate: f64,
        state: G::State,
        from: Option<(NodeId, G::Action)>,
        cost: f64,
    ) -> NodeId {
        let (is_expanded, is_spent, untried) = (false, false, Vec::new());
        self.nodes.push(Explored { state, from, cost, estimate, is_expanded, is_spent, untried });
        self.nodes.len() - 1
    }

    /// Where an action leads, and the cost of that from the start.
    fn attempt(&mut self, game: &G, from: NodeId, action: &G::Action) -> Option<(G::State, f64)> {
        self.work += 1;
        let node = &mut self.nodes[from];
        node.is_expanded = true;
        game.step(&node.state, action).map(|(state, cost)| (state, node.cost + cost))
    }

    fn is_new(&self, game: &G, state: &G::State, cost: f64) -> bool {
        self.cheapest
            .get(&game.key(state))
            .is_none_or(|&old| cost < self.nodes[old as usize].cost - SAME_COST)
    }

    fn add(&mut self, game: &G, from: (NodeId, G::Action), state: G::State, cost: f64) -> Option<NodeId> {
        let id = self.nodes.len() as u32;
        let entry = self.cheapest.entry(game.key(&state));
        if let Entry::Occupied(old) = &entry
            && cost >= self.nodes[*old.get() as usize].cost - SAME_COST
        {
            return None;
        }
        let estimate = game.estimate(&state);
        if estimate == f64::INFINITY {
            return None;
        }
        match entry {
            Entry::Occupied(mut old) => self.nodes[old.insert(id) as usize].is_spent = true,
            Entry::Vacant(place) => drop(place.insert(id)),
        }
        Some(self.push(estimate, state, Some(from), cost))
    }

    /// Takes an action, and keeps the state that it leads to if that is new.
    pub fn take(&mut self, game: &G, from: NodeId, action: G::Action) -> Option<NodeId> {
        let (state, cost) = self.attempt(game, from, &action)?;
        self.add(game, (from, action), state, cost)
    }

    /// Adds one state after `from`, toward `target` or else the goal. Failures use up some of the actions
    /// there, so a game with no solution runs out of them.
    pub fn grow(&mut self, game: &G, from: NodeId, target: Option<&G::State>) -> Option<NodeId> {
        let steered = game.steer(&self.nodes[from].state, target, &mut self.random);
        let grown = match steered.map(|action| self.take(game, from, action)) {
            Some(Some(grown)) => grown,
            Some(None) if !self.random.random_ratio(1, STEERS_PER_TRY) => return None,
            _ => self.take_best_untried(game, from, target)?,
        };
        if game.is_goal(&self.nodes[grown].state) {
            self.goal = Some(grown);
        }
        Some(grown)
    }

    fn take_best_untried(&mut self, game: &G, from: NodeId, target: Option<&G::State>) -> Option<NodeId> {
        let mut untried = std::mem::take(&mut self.nodes[from].untried);
        if untried.is_empty() && !self.nodes[from].is_spent {
            game.actions(&self.nodes[from].state, &mut untried);
        }
        // Those that lead somewhere new and are passed over gather at the front, to be tried another time.
        let mut kept = 0;
        let mut best: Option<(f64, usize, G::State, f64)> = None;
        for _ in 0..TRIES.min(untried.len()) {
            let drawn = self.random.random_range(kept as u32..untried.len() as u32);
            untried.swap(kept, drawn as usize);
            let led = self.attempt(game, from, &untried[kept]);
            let Some((state, cost)) = led.filter(|(state, cost)| self.is_new(game, state, *cost)) else {
                untried.swap_remove(kept);
                continue;
            };
            let score = match target {
                _ if game.is_goal(&state) => f64::NEG_INFINITY,
                Some(target) => game.distance(&state, target),
                None => game.estimate(&state),
            };
            if best.as_ref().is_none_or(|best| score < best.0) {
                best = Some((score, kept, state, cost));
            }
            kept += 1;
        }
        let best = best.map(|(_, index, state, cost)| (untried.swap_remove(index), state, cost));
        if untried.is_empty() {
            self.nodes[from].is_spent = true;
        } else {
            self.nodes[from].untried = untried;
        }
        best.and_then(|(action, state, cost)| self.add(game, (from, action), state, cost))
    }

    pub fn solution(&self, goal: NodeId) -> Solution<G> {
        let back = || {
            std::iter::successors(Some(&self.nodes[goal]), |node| {
                node.from.as_ref().map(|(parent, _)| &self.nodes[*parent])
            })
        };
        let mut states: Vec<_> = back().map(|node| node.state.clone()).collect();
        let mut actions: Vec<_> = back().filter_map(|node| Some(node.from.as_ref()?.1.clone())).collect();
        states.reverse();
        actions.reverse();
        Solution { states, actions, cost: self.nodes[goal].cost }
    }
}
