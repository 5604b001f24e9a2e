//! What a level keeps in the `extras` of nodes.
//!
//! An entity's keys are extras of their own, for an engine's scripts to read and a person to change. The rest is
//! JSON within a string, which other programs pass on untouched.

use footfall_level::{Block, Entity, Level, Mesh};
use serde_json::{Value, json};

use crate::export;

const LEVEL: &str = "footfall_level";
const BLOCK: &str = "footfall_block";
const MESH: &str = "footfall_mesh";
/// Its place in the level's list. Blender sorts nodes by name, and the order of cuts matters.
const ORDER: &str = "footfall_order";

/// The level's name, player, settings, types and notes.
pub(super) fn of_level(level: &Level) -> Value {
    let rest = Level { notes: level.notes.clone(), ..export::head(level) };
    json!({ LEVEL: json!(rest).to_string() })
}

pub(super) fn of_start() -> Value {
    json!({ "type": "start" })
}

pub(super) fn of_block(block: &Block, order: usize) -> Value {
    json!({ BLOCK: json!(block).to_string(), ORDER: order })
}

pub(super) fn of_mesh(mesh: &Mesh, order: usize) -> Value {
    let bare = Mesh {
        id: mesh.id.clone(),
        name: mesh.name.clone(),
        positions: Vec::new(),
        indices: Vec::new(),
        color: mesh.color.clone(),
        group: mesh.group.clone(),
        ..*mesh
    };
    json!({ MESH: json!(bare).to_string(), ORDER: order })
}

/// Every key but `at`, which is where its node stands.
pub(super) fn of_entity(entity: &Entity, order: usize) -> Value {
    let mut extras = json!(entity);
    extras[ORDER] = order.into();
    extras.as_object_mut().and_then(|keys| keys.remove("at"));
    extras
}
