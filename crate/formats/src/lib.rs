//! The files that Footfall reads and writes, one module for each format.

pub mod companion;
mod export;
mod flat;
pub mod frame_times;
mod gltf;
pub mod heatmap_png;
pub mod import;
mod json;
mod ldtk;
mod link;
mod load;
mod model;
mod moving_ai;
mod obj;
pub mod pathos;
pub mod plan;
pub mod puppitor;
mod quake;
pub mod report;
pub mod results;
pub mod saved_comparison;
pub mod saved_run;
mod sent_walks;
pub mod side_png;
pub mod table;
mod text;
mod text_grid;
mod tiled;
pub mod traces;

use footfall_analysis::markup;

pub use export::{ExportOptions, Exported, export};
pub use link::open_link;
pub use load::{check_size, load, open};
pub use text::decode as decode_text;
pub use text_grid::read_legend;
