//! Sends personas through many levels, and compares how they fare.
//!
//! A [`Study`] is cut into numbered trials, which a [`Bench`] runs in any order and on any thread. Their runs
//! make a [`StudyReport`].

mod bench;
mod export;
mod figures;
mod plan;
mod plots;
mod tables;

pub use bench::{Bench, StudyRun};
pub use figures::{PersonaFigures, StudyReport};
pub use plan::{Study, StudyGround, StudyPlan};
pub use plots::Plot;
pub use tables::{INTENSITY, StudyTable};
