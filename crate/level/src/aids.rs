//! What a level keeps for its designers. Players meet none of it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Point;
use crate::fields::{self, is_default};

/// A remark pinned in the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a note, as in {\"at\": [4, 0, 4], \"text\": \"Too dark?\"}")]
pub struct Note {
    /// Unique among notes. Optional in a file written by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    #[serde(default)]
    pub text: String,
}

/// A picture that lies flat, to trace over. Unturned, its top edge is toward −z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a sketch, with \"at\", \"size\" and \"image\"")]
pub struct Sketch {
    /// Its centre.
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    /// Width and depth, each above 0.
    pub size: [f64; 2],
    /// Degrees of turn about Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// From 0 to 1.
    #[serde(default = "fields::one")]
    pub opacity: f64,
    /// It cannot be picked in the view.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// A `data:` URL of a PNG, JPEG, WebP or GIF picture. Never a link, so opening a level fetches nothing.
    pub image: Arc<str>,
}

/// The block or mesh, by id, that an entity was brushed onto.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Host {
    Block(String),
    Mesh(String),
}
