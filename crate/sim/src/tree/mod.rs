//! The second brain: a weighted behaviour tree, after "Developing an AI Agent for Automated Playtesting in
//! Roguelike Games". `docs/brains.md` says what each node does.

mod engine;
mod errand;
mod finds;
mod leaves;
mod telling;

use std::sync::Arc;

use self::engine::Engine;
pub use self::engine::NodeLight;
pub(crate) use self::engine::Tree;
use self::leaves::{Habits, Turn};
pub use self::telling::TreeGlance;
use crate::{Brain, Faculties, Persona, Rng, ticks};

/// Seconds for which the whole tree may fail before the player gives up.
const GIVES_UP_AFTER: f32 = 2.0;

#[derive(Default)]
pub(crate) struct TreeBrain {
    /// Nothing while the player has the motive brain.
    tree: Option<Arc<Tree>>,
    engine: Engine,
    habits: Habits,
    ticks_failing: u32,
}

impl TreeBrain {
    /// For the next player.
    pub fn follow(&mut self, tree: Option<&Arc<Tree>>) {
        self.tree = tree.cloned();
    }

    /// This brain, if the player has it.
    pub fn in_use(&mut self) -> Option<&mut dyn Brain> {
        if self.tree.is_some() { Some(self) } else { None }
    }
}

impl Brain for TreeBrain {
    fn reset(&mut self, _: Persona, _: &mut Rng) {
        self.tree.iter().for_each(|tree| self.engine.reset(tree));
        (self.habits, self.ticks_failing) = (Habits::default(), 0);
    }

    fn act(&mut self, own: &mut Faculties<'_>) -> bool {
        let Some(tree) = &self.tree else { return false };
        if own.navigator.is_dropping() {
            own.navigator.walk(own.tick);
            return true;
        }
        let mut turn = Turn::begin(&mut self.habits, own);
        let answer = self.engine.tick(tree, &mut turn);
        turn.end(answer);
        let is_hopeless = answer == NodeLight::Failure && !self.engine.is_resting(tree);
        self.ticks_failing = if is_hopeless { self.ticks_failing + 1 } else { 0 };
        self.ticks_failing <= ticks(GIVES_UP_AFTER)
    }
}
