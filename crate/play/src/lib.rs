//! A person walks the level, with the simulated players' body and under their rules.
//!
//! Make a [`Play`], give it each frame's [`PlayInput`], draw the [`PlayState`] that comes back, and keep its walk.
//! Nothing here bakes the walk grid, so starting is quick enough for a page's main thread.

mod camera;
mod footing;
mod legs;
mod message;
mod obstacles;
mod play;
mod progress;
mod side;
mod slide;
mod start;

pub use footing::PlayHold;
pub use message::{PlayCamera, PlayHud, PlayInput, PlayState};
pub use play::Play;
