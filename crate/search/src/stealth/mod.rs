//! Stealth: ways from the start to the goal, in space and time, that no guard sees.
//!
//! A state is a spot on the floor and one window of time in which that spot is safe. Windows and walks are
//! worked out in continuous time from the triangles themselves, so a solution holds between its points too.

mod baking;
mod course;
mod danger;
mod errands;
mod floor;
mod game;
mod guide;
mod maps;
mod measure;
mod motion;
mod region;
mod report;
mod screens;
mod stage;
mod steer;
mod study;
mod watcher;

pub use maps::shading;
pub use report::{StealthReport, StealthWay, ZoneReport};
pub use study::{Study, usual_budget};
