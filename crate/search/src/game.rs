//! What a game tells the searches.

use std::hash::Hash;

/// The stream that a search draws from. Its methods are those of `rand::RngExt`.
pub type Random = rand_pcg::Pcg32;

/// The rules of a game for one player. Every method must give the same answer each time, apart from its draws.
pub trait Game {
    type State: Clone;
    type Action: Clone;
    /// What tells states apart. Rounding here sets the resolution of a continuous game.
    type Key: Hash + Eq;

    fn start(&self) -> Self::State;

    /// Adds what can be tried in `state` to `actions`, which is empty.
    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>);

    /// Where an action leads and what it costs, 0 or more. `None` if it cannot be done, or loses the game.
    fn step(&self, state: &Self::State, action: &Self::Action) -> Option<(Self::State, f64)>;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Of two states with one key, a search goes on only from the one that was cheaper to reach.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// How far an explored state is from one that [`Self::sample`] drew. Only the order matters.
    fn distance(&self, from: &Self::State, to: &Self::State) -> f64;

    /// A state for RRT to grow toward. It need not be one that can be reached.
    fn sample(&self, random: &mut Random) -> Self::State;

    /// The cost still to pay, or infinity if the game is already lost. It draws every search toward the goal.
    /// A* finds the cheapest solution if this is never too high.
    fn estimate(&self, _state: &Self::State) -> f64 {
        0.0
    }

    /// A quick guess at a legal action that leads toward `target`, or toward the goal if there is none.
    /// Without it, RRT and MCTS try several of [`Self::actions`] and keep the best.
    fn steer(
        &self,
        _from: &Self::State,
        _target: Option<&Self::State>,
        _random: &mut Random,
    ) -> Option<Self::Action> {
        None
    }
}
