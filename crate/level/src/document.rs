//! The level file's top level.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, capped_list, is_default};
use crate::{
    Block, Entity, Lesson, Mesh, Note, Player, Point, Profile, RunOptions, Sketch, TypeDefinition, limits,
};

/// The format number that this version writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// A Footfall level. Metres, seconds and degrees; Y is up; yaw 0 faces +z and 90 faces +x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a level: an object with \"footfall\": 1")]
pub struct Level {
    /// Where an editor finds this schema. Footfall only keeps it.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The format number.
    #[serde(deserialize_with = "fields::count")]
    #[schemars(range(min = 1, max = FORMAT))]
    pub footfall: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Player,
    /// Where players begin. A run needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// The level's own run settings. Flags and the page's fields override them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: RunOptions,
    /// Milliseconds that a frame may take; 16.7 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget_ms: Option<f64>,
    /// The prices that frames are estimated with, and what scouts do with each type of entity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scout: crate::Scouting,
    /// Entity types of the level's own, and changes to the weights of built-in ones.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub types: BTreeMap<String, TypeDefinition>,
    /// Profiles of the level's own, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub profiles: BTreeMap<String, Profile>,
    /// Behaviour trees by name, each given as its root. A profile names the one that its players follow.
    #[serde(default, deserialize_with = "crate::tree::capped", skip_serializing_if = "BTreeMap::is_empty")]
    pub trees: BTreeMap<String, crate::TreeNode>,
    /// Populations by name: for each, the share of every profile in it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub mixes: BTreeMap<String, BTreeMap<String, f64>>,
    /// Lists of players by name, each player with its own motives. A run takes the name as its profile.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rosters: BTreeMap<String, crate::Roster>,
    #[serde(default, deserialize_with = "blocks", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::BLOCKS))]
    pub blocks: Vec<Block>,
    /// Imported geometry, one entry for each part.
    #[serde(default, deserialize_with = "meshes", skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Mesh>,
    #[serde(default, deserialize_with = "entities", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::ENTITIES))]
    pub entities: Vec<Entity>,
    #[serde(default, deserialize_with = "notes", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::NOTES))]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Sketch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
    /// The file that it was imported from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<crate::Source>,
}

capped_list!(blocks, Block, "blocks", limits::BLOCKS);
capped_list!(meshes, Mesh, "meshes", limits::TRIANGLES);
capped_list!(entities, Entity, "entities", limits::ENTITIES);
capped_list!(notes, Note, "notes", limits::NOTES);

impl Default for Level {
    fn default() -> Self {
        Self {
            schema: None,
            footfall: FORMAT,
            name: String::new(),
            player: Player::default(),
            start: None,
            run: RunOptions::default(),
            budget_ms: None,
            scout: crate::Scouting::default(),
            types: BTreeMap::new(),
            profiles: BTreeMap::new(),
            trees: BTreeMap::new(),
            mixes: BTreeMap::new(),
            rosters: BTreeMap::new(),
            blocks: Vec::new(),
            meshes: Vec::new(),
            entities: Vec::new(),
            notes: Vec::new(),
            sketch: None,
            lesson: None,
            source: None,
        }
    }
}

impl Level {
    /// A copy of everything but the blocks, meshes, entities and notes.
    #[must_use]
    pub fn without_lists(&self) -> Self {
        Self {
            schema: self.schema.clone(),
            name: self.name.clone(),
            run: self.run.clone(),
            scout: self.scout.clone(),
            types: self.types.clone(),
            profiles: self.profiles.clone(),
            trees: self.trees.clone(),
            mixes: self.mixes.clone(),
            rosters: self.rosters.clone(),
            sketch: self.sketch.clone(),
            lesson: self.lesson.clone(),
            source: self.source.clone(),
            blocks: Vec::new(),
            meshes: Vec::new(),
            entities: Vec::new(),
            notes: Vec::new(),
            ..*self
        }
    }
}

/// Where players begin. A start in the air falls to the first floor below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a start, as in {\"at\": [2, 0, 2]}")]
pub struct Start {
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    /// Degrees: the way that players face.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
}

/// The level file's JSON Schema.
pub fn schema() -> schemars::Schema {
    schemars::schema_for!(Level)
}
