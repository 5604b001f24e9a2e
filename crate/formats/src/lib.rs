//! The files that Footfall reads and writes, one module for each format.

pub mod heatmap_png;
pub mod import;
mod load;
mod moving_ai;
mod obj;
pub mod pathos;
pub mod saved_run;
pub mod table;
mod text;
pub mod traces;

pub use load::{check_size, load, open};
