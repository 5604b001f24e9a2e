//! An NPC's moods, in the terms of Puppitor's rule files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::is_default;
use crate::validate::{Checked, at_most};
use crate::{Problem, limits};

/// A Puppitor rule file that an entity carries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "moods, as in {\"rules\": \"the text of a Puppitor rule file\"}")]
pub struct Moods {
    /// The file's text, so that it can be saved again as it came.
    pub rules: String,
    /// The action that lets every affect settle; `resting` if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: String,
}

impl Moods {
    pub(crate) fn validate(&self) -> Checked {
        at_most("bytes", self.rules.len(), limits::RULE_FILE_BYTES)
            .map_err(|problem| Problem::new("rules", problem.cause))
    }
}

/// What a rule file means. Each list is in the file's order, and has at least one member.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MoodRules {
    pub affects: Vec<Affect>,
    pub actions: Vec<String>,
    pub modifiers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Affect {
    pub name: String,
    /// What one update adds, for each action.
    pub actions: Vec<f64>,
    /// What that is multiplied by, for each modifier.
    pub modifiers: Vec<f64>,
    /// For each affect, its weight in the draw that settles a tie after this one.
    pub adjacent: Vec<f64>,
    /// From 0 to 1: where resting leads.
    pub equilibrium: f64,
}
