//! What a level keeps in an entity's `_footfall` keys, which the game ignores and editors pass on.
//!
//! It is JSON with single quotes, since a value cannot hold a double one, in pieces that the game's reader can take.

use footfall_level::{Block, Entity, FINAL_GOAL, MANDATORY_GOAL, Problem, Shape, Volume};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::Serialize;

use super::parse::MapEntity;
use crate::export::from_markup;
use crate::import::Import;

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'\'').add(b'\\').add(b'/');
/// Bytes. Quake reads no value longer than 1,023.
const PIECE: usize = 900;
const MOST_PIECES: usize = 1_000;
/// A texture named with this and `rrggbb` stands for that colour.
pub(super) const COLOR_TEXTURE: &str = "color_";

fn key(piece: usize) -> String {
    if piece == 0 { "_footfall".to_owned() } else { format!("_footfall{piece}") }
}

pub(super) fn keys(value: &impl Serialize) -> Vec<(String, String)> {
    let json = serde_json::to_string(value).unwrap_or_default();
    let text = utf8_percent_encode(&json, ESCAPED).to_string().replace('"', "'");
    let pieces = text.as_bytes().chunks(PIECE).map(|piece| String::from_utf8_lossy(piece).into_owned());
    pieces.enumerate().map(|(number, piece)| (key(number), piece)).collect()
}

/// The nearest that Quake has.
pub(super) fn class_of(entity: &Entity) -> &'static str {
    match entity.kind.as_str() {
        _ if entity.teleport.is_some() => "trigger_teleport",
        FINAL_GOAL => "trigger_changelevel",
        MANDATORY_GOAL => "item_key1",
        "optional_goal" => "trigger_secret",
        "collectible" => "item_shells",
        "self_preservation" => "item_health",
        "enemy" => "monster_army",
        "environment_hazard" => "misc_explobox",
        _ => "info_notnull",
    }
}

/// What an entity's markup holds. Markup that cannot be read is worth a warning.
pub(super) fn read<T>(
    entity: &MapEntity,
    import: &mut Import,
    parse: impl Fn(&str) -> Result<T, Problem>,
) -> Option<T> {
    let text: String = (0..MOST_PIECES).map_while(|piece| entity.text(&key(piece))).collect();
    let read = (!text.is_empty())
        .then(|| parse(&percent_decode_str(&text.replace('\'', "\"")).decode_utf8_lossy()))?;
    let warn = |problem: &Problem| {
        import.warn(Problem::on_line(
            entity.line,
            format!("this entity's _footfall key is left out: {}", problem.cause),
        ));
    };
    read.inspect_err(warn).ok()
}

/// The block that a brush entity was, unless it has been given another class since.
pub(super) fn block(entity: &MapEntity, import: &mut Import) -> Option<Block> {
    let parse = |json: &str| {
        let block = Block { shape: Shape::Box, size: [1.0; 3], ..from_markup(json)? };
        block.validate().map(|()| block)
    };
    // Earlier versions wrote a block that moves as a wall.
    let is_kept = |block: &Block| {
        class_of_block(block) == Some(&entity.class) || (block.moves.is_some() && entity.class == "func_wall")
    };
    read(entity, import, parse).filter(is_kept)
}

/// The same for an entity.
pub(super) fn entity(entity: &MapEntity, import: &mut Import) -> Option<Entity> {
    read(entity, import, from_markup::<Entity>).filter(|own| class_of(own) == entity.class)
}

/// `None` for a plain solid, which is part of the world.
pub(super) fn class_of_block(block: &Block) -> Option<&'static str> {
    Some(match block {
        Block { door: Some(_), .. } => "func_door",
        Block { volume: Some(Volume::Water), .. } => "func_group",
        Block { volume: Some(_), deadly: false, .. } => "func_illusionary",
        Block { moves: Some(_), .. } => "func_train",
        Block { breakable: Some(_), .. } => "func_door_secret",
        Block { deadly: true, .. } | Block { blocks_walk: true, blocks_sight: false, .. } => "func_group",
        Block { blocks_walk: false, .. } => "func_illusionary",
        _ => return None,
    })
}
