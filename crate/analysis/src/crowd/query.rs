//! What the designer has asked to see.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Filter;
use crate::HEAT_TILE;

/// The most fine tiles along the side of a shown one.
const WIDEST_TILE: i32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HeatKind {
    /// Time spent.
    #[default]
    Time,
    /// Players who passed, each counted once.
    Passed,
    /// Players who saw the floor.
    Seen,
    /// Where runs ended.
    Ended,
    /// Health lost.
    Damage,
    /// Where players died.
    Deaths,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Query {
    pub filter: Filter,
    pub heat: HeatKind,
    /// Metres along a tile's side, rounded to a multiple of 0.5.
    pub tile: f64,
    /// Paths are to be merged into flows.
    pub flows: bool,
}

impl Query {
    /// Fine tiles along the side of a shown one.
    pub(super) fn span(&self) -> i32 {
        ((self.tile / f64::from(HEAT_TILE)).round() as i32).clamp(1, WIDEST_TILE)
    }

    /// The part that decides what is counted. Most kinds are counted on fine tiles, which add up to any size.
    pub(super) fn counted(&self) -> Self {
        Self { tile: if self.heat == HeatKind::Passed { self.tile } else { 0.0 }, ..self.clone() }
    }

    /// A record says which floor a player saw, but not when.
    pub(super) fn outruns_records(&self) -> bool {
        self.heat == HeatKind::Seen && self.filter.time.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PathStyle {
    /// Each path changes colour as time passes.
    Time,
    /// Each path has its profile's colour.
    Profile,
    /// All paths are merged.
    Flows,
}

/// How the answer to a query is drawn. None of it changes what is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CrowdMarks {
    /// The only storey to mark, counted from 0.
    pub storey: Option<usize>,
    pub paths: Option<PathStyle>,
    /// How many players' paths are drawn.
    pub path_count: u32,
    /// A circle on each entity, by the share who visited it.
    pub circles: bool,
    /// Everyone is replayed, and not only a few.
    pub together: bool,
}
