//! The parts of an LDtk project that say where a player can walk.

use serde::Deserialize;

use super::value::FieldValue;
use crate::json::List;

/// A level file (`.ldtkl`) is a bare [`Stage`].
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub default_grid_size: Option<f64>,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub levels: List<Stage, 10_000>,
    pub worlds: List<World, 1_000>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: List<Stage, 10_000>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: List<LayerDefinition, 1_000>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: List<ValueDefinition, 10_000>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ValueDefinition {
    pub value: u32,
    pub identifier: Option<String>,
}

/// What LDtk calls a level.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Stage {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<List<Layer, 1_000>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    pub int_grid_csv: List<u32, 16_000_000>,
    pub grid_tiles: List<Tile, 4_000_000>,
    pub auto_layer_tiles: List<Tile, 4_000_000>,
    pub entity_instances: List<Instance>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [f32; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Instance {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__tags")]
    pub tags: List<String, 1_000>,
    pub iid: String,
    /// Where its pivot is.
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    pub field_instances: List<Field, 1_000>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: FieldValue,
}
