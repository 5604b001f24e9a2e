//! A level's size and contents, as `footfall info --json` prints them.

use std::collections::BTreeMap;

use footfall_level::{Level, Point};
use footfall_world::World;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Info {
    pub name: String,
    /// Cuts included.
    pub blocks: usize,
    pub meshes: usize,
    /// Of blocks, after their cuts, and of meshes.
    pub triangles: usize,
    /// The lowest and highest corner of the triangles; zeros if there are none.
    pub bounds: [Point; 2],
    /// Square metres where a player's middle can be, reachable or not.
    pub walkable_area: f64,
    /// How many have each `type`.
    pub entities: BTreeMap<String, usize>,
}

impl Info {
    pub fn new(level: &Level, world: &World) -> Self {
        let mut entities = BTreeMap::new();
        level.entities.iter().for_each(|entity| *entities.entry(entity.kind.clone()).or_default() += 1);
        let bounds = world.geometry.bounds;
        let tidy = |corner: Point| corner.map(|metres| (metres * 1e6).round() / 1e6 + 0.0);
        Self {
            name: level.name.clone(),
            blocks: level.blocks.len(),
            meshes: level.meshes.len(),
            triangles: world.geometry.triangles.len(),
            bounds: if bounds.is_empty() {
                [[0.0; 3]; 2]
            } else {
                [tidy(bounds.min.into()), tidy(bounds.max.into())]
            },
            walkable_area: world.places.area() + 0.0,
            entities,
        }
    }
}
