//! What a level keeps in an entity's `_footfall` keys, which the game ignores and editors pass on.
//!
//! It is JSON with single quotes, since a value cannot hold a double one, in pieces that the game's reader can take.

use footfall_level::{Entity, FINAL_GOAL, MANDATORY_GOAL};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'\'').add(b'\\').add(b'/');
/// Bytes. Quake reads no value longer than 1,023.
const PIECE: usize = 900;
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
