//! Turns traces into heatmaps and statistics.
//!
//! Everything that accumulates is a sum of integers, so players may be added in any order, on any number of threads.

pub mod chart;
mod combat;
pub mod compare;
pub mod crowd;
pub mod exhibit;
pub mod findings;
mod heatmap;
mod info;
pub mod likeness;
pub mod markup;
mod people;
mod ramp;
pub mod stats;
mod summary;
mod tally;

pub use combat::{CombatSummary, DamageSource, DamageSpot, HealthSample};
pub use heatmap::{HEAT_TILE, HeatTile, Heatmap};
pub use info::Info;
pub use people::{
    EntityVisits, MOST_SAMPLES, MOST_WALKS, OWN_NAME, People, PeopleFigures, PersonFigures, PersonVisit,
    PersonWalk, metres_walked, path_corners, settle,
};
pub use ramp::{HeatScale, heat_color};
pub use summary::{EntitySummary, Outcomes, Summary};
pub use tally::Tally;
