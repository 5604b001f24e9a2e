//! What Quake's classes and textures mean to someone on foot.

use footfall_level::{Block, LayerRole, Point};

use super::markup::COLOR_TEXTURE;
use crate::import::{Class, guess_class};

/// Classes whose brushes the compiler makes part of the world.
fn is_world(class: &str) -> bool {
    matches!(class, "worldspawn" | "func_group") || class.starts_with("func_detail")
}

/// Without its folder, in lower case.
fn bare(texture: &str) -> String {
    texture.rsplit('/').next().unwrap_or(texture).to_lowercase()
}

/// A face that is not drawn. It says nothing of its brush.
pub(super) fn is_skip(texture: &str) -> bool {
    bare(texture) == "skip"
}

/// The layer of a brush, its usual role, and a block that looks and acts as the brush does apart from that role.
pub(super) fn of_brush<'a>(class: &'a str, texture: &str) -> (&'a str, LayerRole, Block) {
    let texture = bare(texture);
    let plain = Block::new([0.0; 3], [1.0; 3]);
    let liquid = |color: &str| Block {
        blocks_walk: false,
        blocks_sight: false,
        color: Some(color.to_owned()),
        ..plain.clone()
    };
    let invisible = Block { hidden: true, ..plain.clone() };
    let by_texture = match texture.as_str() {
        "hint" | "hintskip" | "origin" => Some(("compiler hints", LayerRole::LeftOut, plain.clone())),
        "clip" | "playerclip" => Some(("clip", LayerRole::SeeThrough, invisible)),
        name if name.starts_with("sky") => Some(("sky", LayerRole::Solid, invisible)),
        name if name.starts_with("*lava") && is_world(class) => {
            Some(("lava", LayerRole::Deadly, liquid("#e0501c")))
        }
        name if name.starts_with("*slime") && is_world(class) => {
            Some(("slime", LayerRole::Water, Block { color: Some("#5aa832".to_owned()), ..plain.clone() }))
        }
        name if name.starts_with("*tele") && is_world(class) => {
            Some(("teleporter glow", LayerRole::SightOnly, liquid("#964cdc")))
        }
        name if name.starts_with('*') && is_world(class) => Some(("water", LayerRole::Water, plain.clone())),
        _ => None,
    };
    let role = match class {
        "func_detail_fence" => LayerRole::SeeThrough,
        // It appears only once an episode is complete.
        "func_episodegate" => LayerRole::LeftOut,
        _ if class.contains("illusionary") => LayerRole::SightOnly,
        _ if class.starts_with("func_door") => LayerRole::Door,
        "func_water" => LayerRole::Water,
        "func_ladder" => LayerRole::Ladder,
        "func_breakable" | "func_explosive" => LayerRole::Breakable,
        "func_areaportal" => LayerRole::LeftOut,
        _ => LayerRole::Solid,
    };
    // The clip brushes of a door go with it.
    by_texture.filter(|(_, own, _)| role != LayerRole::Door || *own == LayerRole::LeftOut).unwrap_or_else(
        || {
            let is_hex =
                |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let color = texture.strip_prefix(COLOR_TEXTURE).filter(is_hex).map(|digits| format!("#{digits}"));
            (if class == "func_group" { "worldspawn" } else { class }, role, Block { color, ..plain })
        },
    )
}

/// What an entity of this class becomes. `None` for one that is only its brushes.
pub(super) fn of_entity(class: &str, has_brushes: bool) -> Option<Class> {
    let is = |starts: &[&str]| starts.iter().any(|start| class.starts_with(start));
    Some(match class {
        "info_player_start" => Class::Start,
        "trigger_teleport" => Class::Type("poi"),
        "trigger_changelevel" | "trigger_secret" | "trigger_hurt" | "func_button" => guess_class(class)?,
        // They say where something goes, and are no thing themselves.
        "info_teleport_destination" | "path_corner" => return None,
        _ if is(&["trigger_"]) => Class::LeftOut,
        _ if has_brushes || is_world(class) => return None,
        _ if is(&["info_", "light", "ambient_", "path_"]) => Class::LeftOut,
        _ if is(&["monster_"]) => Class::Type("enemy"),
        // The exit may not lie behind its door.
        _ if is(&["item_key", "item_sigil"]) => Class::Type("optional_goal"),
        // These spikes are ammunition.
        "item_spikes" | "item_artifact_super_damage" => Class::Type("collectible"),
        _ if is(&["weapon_"]) => Class::Type("collectible"),
        _ => guess_class(class).unwrap_or(Class::LeftOut),
    })
}

/// Metres: about what the game gives it.
pub(super) fn size(class: &str) -> Point {
    if class.starts_with("monster_") { [1.0, 2.0, 1.0] } else { [1.0; 3] }
}

/// Whether the game drops it to the floor as the level begins.
pub(super) fn falls(class: &str) -> bool {
    let is = |start: &&str| class.starts_with(start);
    ["item_", "weapon_", "monster_", "misc_explobox"].iter().any(is)
        && !["monster_wizard", "monster_fish"].iter().any(is)
}
