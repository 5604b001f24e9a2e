//! Where an imported level came from, so that it can be updated from there.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::is_default;

/// The file that a level was imported from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a source, as in {\"file\": \"cave.tmx\"}")]
pub struct Source {
    /// Its name, without folders.
    pub file: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Choices,
    /// A fingerprint of each thing as the file gave it. What no longer matches was changed by hand.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub gave: BTreeMap<String, String>,
}

/// How to import a file. Whatever is not chosen is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "import choices, as in {\"scale\": 2}")]
pub struct Choices {
    /// Metres to one tile, or to one unit of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<UpAxis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<MapView>,
    /// One of the file's levels, by name or by number from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<String, LayerRole>,
    /// For each class of object: an entity type, `start` or `left_out`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub types: BTreeMap<String, String>,
    /// For each symbol of a text grid: a layer's role, an entity type or `start`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub legend: BTreeMap<String, String>,
}

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UpAxis {
    Y,
    Z,
}

/// How a flat map is seen. Its rows run along +z from the top, and down −y from the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapView {
    Top,
    Side,
}

/// What a layer of an imported file becomes. `see_through` stops only walking, and `sight_only` only sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LayerRole {
    Solid,
    SeeThrough,
    SightOnly,
    Door,
    Deadly,
    Breakable,
    Water,
    Ladder,
    Zone,
    Floor,
    LeftOut,
}

impl LayerRole {
    pub const ALL: [Self; 11] = [
        Self::Solid,
        Self::SeeThrough,
        Self::SightOnly,
        Self::Door,
        Self::Deadly,
        Self::Breakable,
        Self::Water,
        Self::Ladder,
        Self::Zone,
        Self::Floor,
        Self::LeftOut,
    ];

    pub fn name(self) -> &'static str {
        [
            "solid",
            "see_through",
            "sight_only",
            "door",
            "deadly",
            "breakable",
            "water",
            "ladder",
            "zone",
            "floor",
            "left_out",
        ][self as usize]
    }
}
