//! The physics of a side level, in the plane z = 0. The editor's arcs, play mode and the solver all step it.
//!
//! The body is an upright rectangle with no momentum sideways. Every shape is grown by that rectangle, so the body
//! moves as a point, its feet, and each move is swept: nothing is thin or fast enough to be passed through.
//!
//! ```
//! use footfall_platform::{Controls, Stage};
//!
//! let text = r#"{"footfall": 1, "player": {"view": "side", "jump_height": 2.5}, "start": {"at": [0, 0, 0]},
//!     "blocks": [{"at": [0, -1, 0], "size": [20, 1, 2]}]}"#;
//! let level = footfall_level::parse(text)?.level;
//! let stage = Stage::new(&level)?;
//! let mut jumper = stage.start(&level)?;
//! let mut around = stage.around(&jumper, 25, |_| false);
//! for frame in 0..25 {
//!     around.step(&mut jumper, Controls { way: 0.0, jump: frame == 0 });
//! }
//! assert!((jumper.feet.y - 2.5).abs() < 1e-9);
//! # Ok::<(), footfall_level::Problem>(())
//! ```

mod around;
mod hull;
mod jumper;
mod ledges;
mod section;
mod stage;

pub use around::Around;
pub use jumper::{Controls, Gait, Jumper, Step, TOEHOLD};
pub use ledges::{Ledge, Ledges};
pub use stage::{Mover, Stage};

pub const FRAMES_PER_SECOND: u32 = 50;
/// Seconds.
pub const FRAME: f64 = 1.0 / FRAMES_PER_SECOND as f64;

/// The moment at which a frame begins.
pub fn seconds_at(frame: u32) -> f64 {
    f64::from(frame) / f64::from(FRAMES_PER_SECOND)
}
