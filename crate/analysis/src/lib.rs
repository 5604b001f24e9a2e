//! Turns traces into heatmaps and statistics.
//!
//! Everything that accumulates is a sum of integers, so players may be added in any order, on any number of threads.

mod heatmap;
mod info;
mod ramp;
mod summary;
mod tally;

pub use heatmap::{HEAT_TILE, HeatTile, Heatmap};
pub use info::Info;
pub use ramp::{HeatScale, heat_color};
pub use summary::{EntitySummary, Outcomes, Summary};
pub use tally::Tally;
