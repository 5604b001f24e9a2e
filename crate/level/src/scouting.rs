//! What frames cost, and what scouts do with each type of entity.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, is_default};
use crate::validate::{Checked, between, unknown};
use crate::{FINAL_GOAL, Level, MANDATORY_GOAL};

/// Milliseconds: a sixtieth of a second.
const USUAL_BUDGET: f64 = 16.7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "the scout's settings, as in {\"prices\": {\"base_ms\": 4}}")]
pub struct Scouting {
    #[serde(skip_serializing_if = "is_default")]
    pub prices: Prices,
    /// Changes to the knowledge table, by entity type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub knowledge: BTreeMap<String, HabitChange>,
}

/// Milliseconds that a frame is charged, each 0 or more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "prices, as in {\"base_ms\": 4, \"object_ms\": 0.05}")]
pub struct Prices {
    /// With nothing in view.
    pub base_ms: f64,
    /// For each thousand triangles in view.
    pub thousand_triangles_ms: f64,
    /// For each block, mesh and entity in view.
    pub object_ms: f64,
}

impl Prices {
    pub const MOST: f64 = 1e6;
}

impl Default for Prices {
    fn default() -> Self {
        Self { base_ms: 2.0, thousand_triangles_ms: 0.05, object_ms: 0.01 }
    }
}

/// What a scout does with an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScoutAction {
    Interact,
    /// It stands near, and looks.
    Wait,
    Shoot,
}

/// A row of the knowledge table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Habit {
    pub action: ScoutAction,
    pub ignore: bool,
    /// From 0 to 1.
    pub desire: f64,
}

/// A key left out keeps the type's usual value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a row of the knowledge table, as in {\"action\": \"shoot\", \"desire\": 0.8}")]
pub struct HabitChange {
    #[serde(deserialize_with = "fields::optional_keyword", skip_serializing_if = "Option::is_none")]
    pub action: Option<ScoutAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore: Option<bool>,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub desire: Option<f64>,
}

impl Level {
    /// Milliseconds that a frame may take, which is also the length of a frame.
    pub fn budget(&self) -> f64 {
        self.budget_ms.unwrap_or(USUAL_BUDGET)
    }

    /// A type's row of the knowledge table, with the level's changes.
    pub fn habit(&self, kind: &str) -> Habit {
        let (action, desire) = match kind {
            "enemy" => (ScoutAction::Shoot, 0.8),
            "poi" => (ScoutAction::Wait, 0.3),
            MANDATORY_GOAL | FINAL_GOAL => (ScoutAction::Interact, 0.6),
            _ => (ScoutAction::Interact, 0.3),
        };
        let change = self.scout.knowledge.get(kind).copied().unwrap_or_default();
        Habit {
            action: change.action.unwrap_or(action),
            ignore: change.ignore.unwrap_or(kind == "environment_hazard"),
            desire: change.desire.unwrap_or(desire),
        }
    }
}

impl Scouting {
    /// Keeps a type's row when the type is renamed, or without `to` drops it.
    pub fn retype(&mut self, name: &str, to: Option<&str>) {
        let row = self.knowledge.remove(name);
        self.knowledge.extend(to.map(str::to_owned).zip(row));
    }
}

pub(crate) fn validate(level: &Level) -> Checked {
    let Scouting { prices, knowledge } = &level.scout;
    between("scout.prices.base_ms", prices.base_ms, 0.0..=Prices::MOST)?;
    between("scout.prices.thousand_triangles_ms", prices.thousand_triangles_ms, 0.0..=Prices::MOST)?;
    between("scout.prices.object_ms", prices.object_ms, 0.0..=Prices::MOST)?;
    knowledge.iter().try_for_each(|(kind, change)| {
        if !level.has_type(kind) {
            return Err(unknown("scout.knowledge", "type", kind, level.type_names()));
        }
        between(&format!("scout.knowledge.{kind}.desire"), change.desire.unwrap_or(0.0), 0.0..=1.0)
    })
}
