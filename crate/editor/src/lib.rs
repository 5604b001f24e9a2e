//! Editing without a browser.

mod camera;
mod ray;

pub use camera::{Camera, Projection};
pub use ray::Ray;
