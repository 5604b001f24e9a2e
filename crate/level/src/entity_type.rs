//! Entity types, and how much each motive cares about them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Level, Motive, Motives};

pub const MANDATORY_GOAL: &str = "mandatory_goal";
pub const FINAL_GOAL: &str = "final_goal";

/// Each built-in type with its weights: table 2 of the PathOS thesis.
#[rustfmt::skip]
pub const BUILT_IN_TYPES: [(&str, Motives); 10] = [
    //                      cur  ach  com  agg  adr   cau  eff
    ("optional_goal",      [0.0, 0.5, 0.5, 0.0, 0.0,  0.0, 0.0]),
    (MANDATORY_GOAL,       [0.1, 0.2, 0.2, 0.0, 0.0,  0.0, 0.5]),
    (FINAL_GOAL,           [0.1, 0.2, 0.2, 0.0, 0.0,  0.0, 0.5]),
    ("collectible",        [0.0, 0.5, 0.5, 0.0, 0.0,  0.0, 0.0]),
    ("self_preservation",  [0.0, 0.0, 0.0, 0.1, 0.1,  0.8, 0.0]),
    ("enemy",              [0.1, 0.0, 0.2, 1.0, 0.7, -1.0, 0.0]),
    ("environment_hazard", [0.1, 0.0, 0.1, 0.3, 1.0, -0.5, 0.0]),
    ("poi",                [0.9, 0.0, 0.1, 0.0, 0.0,  0.0, 0.0]),
    ("npc",                [0.9, 0.0, 0.1, 0.0, 0.0,  0.0, 0.0]),
    ("none",               [0.0, 0.0, 0.0, 0.0, 0.0,  0.0, 0.0]),
];

/// A type of the level's own, or changes to a built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a type, as in {\"weights\": {\"curiosity\": 0.8}}")]
pub struct TypeDefinition {
    /// How much each motive is drawn to it, from −1 to 1. A motive left out keeps the built-in weight, or 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<Motive, f64>,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
}

fn built_in_weights(kind: &str) -> Option<Motives> {
    BUILT_IN_TYPES.iter().find(|(name, _)| *name == kind).map(|(_, weights)| *weights)
}

impl Level {
    /// The built-in types, then the level's own.
    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        let own = self.types.keys().map(String::as_str).filter(|name| built_in_weights(name).is_none());
        BUILT_IN_TYPES.iter().map(|(name, _)| *name).chain(own)
    }

    pub fn has_type(&self, kind: &str) -> bool {
        built_in_weights(kind).is_some() || self.types.contains_key(kind)
    }

    /// A type's column of the weights table, with the level's changes.
    pub fn weights(&self, kind: &str) -> Motives {
        let mut weights = built_in_weights(kind).unwrap_or_default();
        for (&motive, &weight) in self.types.get(kind).iter().flat_map(|definition| &definition.weights) {
            weights[motive as usize] = weight;
        }
        weights
    }
}
