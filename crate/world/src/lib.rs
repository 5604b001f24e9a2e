//! Bakes a level into what players meet: solids, a walk grid, sight and routes.
//!
//! The stages, each plain data: [`solid`] → [`Geometry`] → [`Rays`] → [`Grid`] → [`Places`] →
//! [`Crossings`].
//! From [`Geometry`] on, positions are `f32` metres from [`Geometry::origin`].

mod bake;
mod body;
mod closed;
mod crossings;
mod fixtures;
mod gates;
mod geometry;
mod grid;
mod hull;
mod line;
mod outlook;
mod path;
mod places;
mod rays;
mod sight;
mod snap;
pub mod solid;
mod ways;
mod world;

pub use body::Body;
pub use crossings::{Course, Crossing, Crossings, Means, Timetable};
pub use fixtures::{Blocker, Fixtures, Mover, Teleporter};
pub use gates::{Gate, Gates};
pub use geometry::{Geometry, Surface, Triangle};
pub use grid::{CellId, Direction, Grid};
pub use hull::{Hull, Listed};
pub use line::Line;
pub use outlook::{Gaze, Glimpse, Outlook, Panorama, SECTORS, sector_of};
pub use path::Path;
pub use places::{Hop, Link, Place, PlaceId, Places};
pub use rays::Rays;
pub use snap::NoFloor;
pub use ways::{Access, Unlocked, Way};
pub use world::World;

/// The larger of two numbers. In WebAssembly `f32::max` is a function call, for the sake of NaN.
#[inline]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The smaller of two numbers, as [`larger`].
#[inline]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
