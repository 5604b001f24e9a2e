//! Expressive response curves: how a character's moods answer to its moves.
//!
//! After "Expressive Response Curves: Testing Expressive Game Feel with A*" by Junius and Carstensdottir.

mod atlas;
mod curve;
mod game;
mod sankey;
mod temper;
mod timeline;

pub use atlas::{CurveAtlas, CurveOptions, MoodStart};
pub use curve::{CurveMark, HeldMove, ResponseCurve};
pub use game::{CurveCost, Expression, Node};
pub use temper::{Mood, MoodMove, Temper, USUAL_REST};
