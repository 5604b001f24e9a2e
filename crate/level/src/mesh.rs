//! Imported geometry.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{capped_list, is_default, is_yes, yes};
use crate::limits;

/// One part of an imported model, in the level's coordinates. Cuts leave it whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a mesh, with \"positions\" and \"indices\"")]
pub struct Mesh {
    /// Unique among meshes. Optional in a file written by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// x, y and z of each vertex, one after another.
    #[serde(deserialize_with = "positions")]
    pub positions: Vec<f64>,
    /// Three vertex numbers for each triangle, from 0, anticlockwise seen from outside.
    #[serde(deserialize_with = "indices")]
    pub indices: Vec<u32>,
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub blocks_walk: bool,
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub blocks_sight: bool,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// Things of one group are selected together. `outer/inner` nests groups.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// The editor leaves it as it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The editor does not show it. Players still meet it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

capped_list!(positions, f64, "coordinates", limits::TRIANGLES * 9);
capped_list!(indices, u32, "triangle corners", limits::TRIANGLES * 3);

impl Mesh {
    pub fn new(name: String, positions: Vec<f64>, indices: Vec<u32>) -> Self {
        Self {
            id: String::new(),
            name,
            positions,
            indices,
            blocks_walk: true,
            blocks_sight: true,
            color: None,
            group: String::new(),
            locked: false,
            hidden: false,
        }
    }

    /// The corners of each triangle. The mesh must be valid.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [crate::Point; 3]> + '_ {
        let (vertices, _) = self.positions.as_chunks::<3>();
        self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| vertices[corner as usize]))
    }
}
