//! Solvers for stealth, jumping, fights and expression, over one [`Game`] trait.
//!
//! [`Plan::solve`] runs one search to its end. A [`Search`] does the same in slices, and [`Searches`] runs many.
//! `examples/jugs.rs` adds a game in a few lines.

pub mod attrition;
pub mod expression;
mod game;
mod method;
mod plan;
pub mod platformer;
mod search;
mod searches;
pub mod stealth;
pub mod track;
mod tree;

pub use game::{Game, Random};
pub use plan::{Plan, SearchMethod};
pub use search::{Outcome, Search, Solution, Verdict};
pub use searches::Searches;
pub use tree::Explored;
