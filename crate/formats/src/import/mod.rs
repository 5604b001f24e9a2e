//! What every importer shares.
//!
//! A reader is a row of `READERS` in `load.rs`: `is_one(&Input)` knows its files by content, and
//! `read(&Input, &mut Import)` returns a level in the file's own units and axes. Through [`Import`] it declares its
//! units, layers and classes, learns what the user chose for each, and asks for side files. The level is then scaled,
//! turned upright, given ids and validated here.

mod bundle;
mod context;
mod files;
mod fingerprint;
mod guess;
mod ids;
mod input;
mod meaning;
mod preview;
mod survey;
mod table;
mod transform;
mod update;

use footfall_level::{Level, Loaded, Problem};
use schemars::JsonSchema;
use serde::Serialize;

pub use bundle::Bundle;
pub(crate) use bundle::is_zip;
pub use context::Import;
pub use files::{Files, Folder, beside};
pub use guess::{guess_class, guess_role};
pub(crate) use guess::{guess_object, is_collision, is_teleporter, suggests_side};
pub use input::Input;
pub use meaning::{Class, Meaning, block_as, mesh_as, role_named};
pub use preview::Preview;
pub use survey::{Found, LeftOut, Survey};
pub use update::update;

/// A valid level, and what was found on the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub level: Level,
    pub warnings: Vec<Problem>,
    /// `None` for a Footfall level, which is not imported.
    pub survey: Option<Survey>,
}

impl Imported {
    /// For where there is no preview: what was left out becomes a warning.
    pub fn into_loaded(mut self) -> Loaded {
        self.warnings.extend(self.survey.as_ref().and_then(Survey::left_out_warning));
        let looks_side = self.survey.is_some_and(|survey| survey.looks_side);
        let hint = "this looks like a map seen from the side; --view side imports it so";
        self.warnings.extend(looks_side.then(|| Problem::new("", hint)));
        Loaded { level: self.level, warnings: self.warnings }
    }
}

/// Why a file gave no level.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Refusal {
    pub problem: Problem,
    /// The side files to ask for, as the file names them.
    pub missing: Vec<String>,
    /// What was found before the refusal. Other choices may mend it.
    pub survey: Option<Box<Survey>>,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem, missing: Vec::new(), survey: None }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        refusal.problem
    }
}
