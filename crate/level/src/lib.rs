//! The level document: its types, defaults, validation and JSON Schema.
//!
//! Units are metres, seconds and degrees. Y is up, right-handed; yaw 0 faces +z and 90 faces +x.

mod aids;
mod block;
mod color;
mod combat;
mod document;
mod entity;
mod entity_type;
mod fields;
mod lesson;
pub mod limits;
mod mesh;
mod moods;
mod motive;
mod order;
mod outline;
mod parse;
mod passage;
mod patch;
mod patrol;
mod player;
mod problem;
mod profile;
mod roster;
mod scouting;
mod settings;
mod source;
mod title;
mod tree;
mod unknown_key;
mod validate;
mod write;

pub use aids::{Host, Note, Sketch};
pub use block::{Block, Door, Motion, Shape, Volume};
pub use combat::{Chest, Fighter, FighterKind, FighterStats, Gift, Harm, Nest, Power};
pub use document::{FORMAT, Level, Start, schema};
pub use entity::{Cost, CostTrigger, Entity, Vision};
pub use entity_type::{BUILT_IN_TYPES, FINAL_GOAL, MANDATORY_GOAL, TypeDefinition};
pub use lesson::{Cue, Lesson, LessonFigure, LessonLayer, LessonStep, Shot};
pub use mesh::Mesh;
pub use moods::{Affect, MoodRules, Moods};
pub use motive::{Motive, Motives};
pub use order::{Gather, Sort};
pub use parse::{Loaded, explain_json, parse};
pub use passage::{Breakable, Teleport};
pub use patch::Patch;
pub use patrol::{Patrol, Pose};
pub use player::{Player, Scoring, View};
pub use problem::{Problem, nearest};
pub use profile::{DEFAULT_PROFILE, Profile, Range, Segment};
pub use roster::{Character, Roster};
pub use scouting::{Habit, HabitChange, Prices, ScoutAction, Scouting};
pub use settings::{RunOptions, Settings};
pub use source::{Choices, LayerRole, MapView, Source, UpAxis};
pub use title::title;
pub use tree::{DEFAULT_TREE, NodeDial, NodeFamily, NodeRule, NodeType, PERSONAS, Quarry, TreeNode};
pub use validate::between;

/// `[x, y, z]` in metres.
pub type Point = [f64; 3];

/// To five decimals, so that files hold short numbers without the noise of 32 bits. Never −0.
pub fn tidy(value: f64) -> f64 {
    (value * 1e5).round() / 1e5 + 0.0
}

/// Metres, rounded to whole millimetres, and never −0.
pub fn to_millimetres(metres: f64) -> f64 {
    (metres * 1000.0).round() / 1000.0 + 0.0
}
