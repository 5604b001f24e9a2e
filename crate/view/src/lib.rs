//! Draws a level, its heatmap and its players.
//!
//! A [`Picture`] is plain data and is tested natively. A [`Renderer`] holds only the GPU's copies of it, so
//! after a lost context a new one draws the same picture.

mod crowd;
mod cuts;
mod edges;
mod exhibit;
mod geometry;
mod heat;
mod ink;
mod marker;
mod overlay;
mod people;
mod picture;
mod render;
mod replay;
mod rules;
mod surface;
pub mod watch;

pub use crowd::{CrowdPen, PROFILE_COLORS, TIME_COLORS, time_color};
pub use exhibit::ExhibitLayer;
pub use geometry::Geometry;
pub use heat::{Heat, HeatSample};
pub use marker::Icons;
pub use overlay::{Color, Overlay};
pub use people::PeopleLayer;
pub use picture::{Bitmap, Look, Picture};
pub use render::Renderer;
pub use replay::{Replay, Trail};
pub use rules::{Standing, emblem};
pub use three_d::context::Context as Gl;
