//! The platformer: can a side level be finished, by which ways, and which platforms are out of reach?
//!
//! A [`Course`] is the level as the solver sees it. A [`Survey`] of it finds the platforms that can be reached and
//! the resolution that the level needs. [`Platformer`] is the game at that resolution, and [`Ways`] gathers what
//! the searches find.

mod course;
mod game;
mod goals;
mod resolution;
mod survey;
mod ways;

pub use course::Course;
pub use game::{Move, Platformer};
pub use goals::Finish;
pub use resolution::Resolution;
pub use survey::{Charted, Platform, Survey};
pub use ways::{JumpReport, Way, Ways};
