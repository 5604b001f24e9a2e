//! Estimates what a frame costs, and sends scouts to find where a level drops frames.
//!
//! An [`Estimator`] prices a view. A [`Mission`] sends one scout through a level, and ends in a [`Debrief`]: the drops
//! that it met, and a [`ScoutMemory`] whose route a later mission retests first.

mod brain;
pub mod cost;
mod debrief;
mod drop;
pub mod exhibits;
mod meter;
mod mission;
pub mod report;
pub mod retest;
mod site;

pub use cost::Estimator;
pub use debrief::{Debrief, ScoutEnding, ScoutFindings};
pub use drop::{DropAction, DropStatus, FrameDrop};
pub use meter::DROP_FRAMES;
pub use mission::{Mission, Orders, ScoutMode};
pub use retest::ScoutMemory;
pub use site::Site;

/// To two decimals, and never −0.
fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
