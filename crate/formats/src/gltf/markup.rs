//! What a level keeps in the `extras` of nodes.
//!
//! An entity's keys are extras of their own, for an engine's scripts to read and a person to change. The rest is
//! JSON within a string, which other programs pass on untouched.

use std::mem::take;

use footfall_level::{Block, Entity, Level, Mesh, Problem};
use glam::DVec3;
use serde_json::{Map, Value, json};

use super::scene::Placed;
use crate::export::{self, Names, from_markup};
use crate::model::{self, Object};

const LEVEL: &str = "footfall_level";
const FOLDER: &str = "footfall_folder";
const BLOCK: &str = "footfall_block";
const MESH: &str = "footfall_mesh";
/// Its place in the level's list. Blender sorts nodes by name, and the order of cuts matters.
const ORDER: &str = "footfall_order";
/// Where a node may say what it is, in any letter case.
const CLASS_KEYS: [&str; 5] = ["footfall_type", "type", "class", "classname", "entity"];

/// The level's name, player, settings, types and notes.
pub(super) fn of_level(level: &Level) -> Value {
    let rest = Level { notes: level.notes.clone(), ..export::head(level) };
    json!({ LEVEL: json!(rest).to_string() })
}

/// So that one whose things were all deleted is not taken for a thing itself.
pub(super) fn of_folder() -> Value {
    json!({ FOLDER: 1 })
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

/// Tells `object` what its node's extras say. Returns the block that it was, if it was one.
pub(super) fn read(
    placed: &Placed,
    object: &mut Object,
    head: &mut Option<Level>,
) -> Result<Option<Block>, Problem> {
    let Some(extras) = placed.node.extras.as_object() else { return Ok(None) };
    let text = |key: &str| extras.get(key).and_then(Value::as_str);
    object.order = extras.get(ORDER).and_then(Value::as_u64).unwrap_or(u64::MAX);

    if extras.contains_key(FOLDER) {
        object.is_folder = true;
    } else if let Some(json) = text(LEVEL) {
        object.is_named = false;
        let level = footfall_level::parse(json)?.level;
        head.get_or_insert(Level { notes: level.notes.clone(), ..level.without_lists() });
    } else if let Some(json) = text(BLOCK) {
        object.is_named = false;
        let mut block: Block = from_markup(json)?;
        block.validate()?;
        rename(&Names::default().of_block(&block), &object.name, &mut block.name);
        return Ok(Some(block));
    } else if let Some(json) = text(MESH) {
        object.is_named = false;
        let mut bare = Mesh { positions: Vec::new(), indices: Vec::new(), ..from_markup(json)? };
        bare.validate()?;
        rename(&Names::default().of_mesh(&bare), &object.name, &mut bare.name);
        for mesh in &mut object.meshes {
            *mesh = Mesh {
                positions: take(&mut mesh.positions),
                indices: take(&mut mesh.indices),
                ..bare.clone()
            };
        }
    } else {
        let keys: Map<_, _> = extras.iter().map(|(key, value)| (key.to_lowercase(), value.clone())).collect();
        object.class = CLASS_KEYS.iter().find_map(|&key| keys.get(key)?.as_str()).map(str::to_owned);
        if object.class.is_some() || object.meshes.is_empty() {
            object.entity = Some(Box::new(entity(keys, placed, object)?));
        }
    }
    Ok(None)
}

fn entity(mut keys: Map<String, Value>, placed: &Placed, object: &Object) -> Result<Entity, Problem> {
    // Blender has stored true and false as numbers.
    for key in ["always_known", "locked", "hidden"] {
        keys.entry(key).and_modify(|value| {
            *value = value.as_f64().map_or(value.take(), |number| (number != 0.0).into())
        });
    }
    keys.retain(|key, value| key != "type" && (value.is_string() || key != "id"));
    keys.insert("at".to_owned(), json!(object.at));
    let mut entity: Entity = from_markup(&Value::Object(keys).to_string())?;
    if object.order == u64::MAX {
        rename("", &object.name, &mut entity.name);
    } else {
        rename(&Names::default().of_entity(&entity), &object.name, &mut entity.name);
        entity.size =
            placed.scale().map_or(entity.size, |scale| model::tidy(scale * DVec3::from(entity.size)));
    }
    entity.validate()?;
    Ok(entity)
}

/// A thing takes its node's name, unless that is still the one that it was given.
fn rename(given: &str, node: &str, name: &mut String) {
    let is_kept = if given.is_empty() { !name.is_empty() } else { node.starts_with(given.trim_end()) };
    if !is_kept {
        node.clone_into(name);
    }
}
