//! Simulated players, after PathOS: they see only what a player would, remember some of it, and follow their motives.
//!
//! A [`Scene`] is a level made ready. A [`Batch`] says who walks it, and a [`Runner`] gives each player's [`Walk`].

mod batch;
mod brain;
mod combat;
mod faculties;
mod legs;
mod memory;
mod mental_map;
mod model;
mod navigate;
mod rules;
mod runner;
mod scene;
mod senses;
mod testing;
mod tree;
mod vantage;
mod walk;
pub mod watch;

pub use batch::{Batch, Persona};
pub use combat::{
    Arena, COMBAT, CombatModel, Danger, Deed, DeedKind, Fight, FightCounts, FightLog, FightMoment,
    FightPicture, FightStatus, FoeId, FoePicture, FoeSighting, Kit, Loot, Mark, Nature, ShotPicture, Terrain,
    Trigger, at_outset, from_thousandths, thousandths,
};
pub use faculties::{Brain, Faculties};
pub use memory::{Impression, Memory, Recollection};
pub use mental_map::Familiarity;
pub use model::{MODEL, Model};
pub use navigate::survey::{KnownReach, Spot};
pub use navigate::{Bearing, BlockerKind, Destination, Fear, KnownBlocker, Lead, Navigator, Need};
pub use rules::{Hindrance, Holding, Journey, Misstep, RuleState, Rules};
pub use runner::{Guided, Runner};
pub use scene::{EntityFacts, Facts, Role, Scene, Touch, choose_start, start_notice};
pub use walk::{Encounter, Outcome, Walk, is_teleport, millimetres_walked};

/// Steps of the simulation in a second.
pub const TICKS_PER_SECOND: u32 = 10;
/// Seconds in a step of the simulation.
pub const TICK: f32 = 0.1;

/// A named generator, so that a seed means the same everywhere.
pub type Rng = rand_pcg::Pcg32;

pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// The value that is `share` of the way through a range.
pub(crate) fn mix([low, high]: [f32; 2], share: f32) -> f32 {
    low + (high - low) * share
}
