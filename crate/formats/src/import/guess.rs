//! What a thing is, from what its maker called it.

use footfall_level::{FINAL_GOAL, LayerRole, MANDATORY_GOAL};

use super::meaning::role_spelt;
use super::{Class, Meaning};

/// The first row with one of a name's words wins, so `enemy_spawn` is an enemy and `item_health` heals.
/// A word with a `+` is two in a row.
#[rustfmt::skip]
const CLASSES: [(Class, &str); 13] = [
    (Class::Type(MANDATORY_GOAL), "mandatory"),
    (Class::Type("optional_goal"), "optional secret bonus"),
    (Class::Type("enemy"), "enemy enemies monster mob boss guard zombie skeleton goblin orc slime ghost turret foe \
        bat spider demon soldier creature hostile"),
    (Class::Type(FINAL_GOAL), "exit changelevel change+level next+level level+end end+level finish final victory"),
    (Class::Type("environment_hazard"), "hazard trap spike lava acid hurt damage damaging explosive explobox saw \
        poison danger killzone bomb"),
    (Class::Type(MANDATORY_GOAL), "key keycard sigil objective"),
    (Class::Type("self_preservation"), "health healthpack medkit medikit heal healing potion armor armour heart \
        food shield invulnerability envirosuit checkpoint savepoint"),
    (Class::Type("collectible"), "item pickup collectible collectable coin gem diamond treasure chest loot gold \
        money ammo weapon powerup star crystal"),
    (Class::Type("npc"), "npc villager merchant shopkeeper vendor trader friend ally"),
    (Class::Start, "start player hero spawn spawnpoint playerstart entrance entry"),
    (Class::Type(FINAL_GOAL), "goal end flag"),
    (Class::Type("optional_goal"), "button lever switch quest"),
    (Class::Type("poi"), "poi landmark sign statue shrine altar fountain monument teleport teleporter portal warp"),
];

#[rustfmt::skip]
const ROLES: [(LayerRole, &str); 10] = [
    (LayerRole::LeftOut, "background bg parallax sky shadow decor decoration decorative deco detail overlay above \
        foreground fg roof light lighting"),
    (LayerRole::Ladder, "ladder climbable"),
    (LayerRole::Breakable, "breakable destructible"),
    (LayerRole::Door, "door gate"),
    (LayerRole::Deadly, "lava spike deadly death kill acid hazard"),
    (LayerRole::Water, "water swim swimming swimmable"),
    (LayerRole::SeeThrough, "glass window fence railing pit clip"),
    (LayerRole::SightOnly, "foliage bush bushes smoke fog curtain"),
    (LayerRole::Solid, "collision collider collide collidable solid wall obstacle block blocked blocking blocker \
        barrier bound boundary platform impassable"),
    (LayerRole::Floor, "floor ground terrain grass path road walkable carpet passable"),
];

/// `HealthPack_02` as `health`, `pack` and `health+pack`.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for letter in name.chars().take(200) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && last.is_lowercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        last = letter;
    }
    words.retain(|word| !word.is_empty());
    let pairs: Vec<String> = words.windows(2).map(|pair| pair.join("+")).collect();
    words.extend(pairs);
    words
}

fn first_match<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    let words = words(name);
    let is_used =
        |known: &str| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known));
    table.iter().find(|(_, known)| known.split_whitespace().any(is_used)).map(|(found, _)| *found)
}

/// What a name or a class suggests: a monster is an enemy, and a level change is the exit.
pub fn guess_class(name: &str) -> Option<Class> {
    Class::spelt(name).or_else(|| first_match(&CLASSES, name))
}

/// What the name of a flat map's layer suggests.
pub fn guess_role(name: &str) -> Option<LayerRole> {
    role_spelt(name).or_else(|| first_match(&ROLES, name))
}

/// What an object of a flat map is: a thing, or failing that a wall, a door or the like.
pub(crate) fn guess_object(name: &str) -> Option<Meaning> {
    let role = || guess_role(name).filter(|role| *role != LayerRole::Floor).map(Meaning::Tile);
    let class = guess_class(name);
    // A `KeyDoor` is no key and a `SecretWall` no secret, but an `ExitDoor` is the exit.
    let words = words(name);
    let last = words.iter().rfind(|word| !word.contains('+'));
    let opens =
        last.is_some_and(|word| word == "door" || word == "gate") || words.contains(&"secret+wall".into());
    if opens && !matches!(class, Some(Class::Start | Class::Type(FINAL_GOAL))) {
        return Some(Meaning::Tile(LayerRole::Door));
    }
    class.map(Meaning::Thing).or_else(role)
}

/// Seen from the top, water bars the way unless it is named for swimming, and a ladder leads nowhere.
pub(super) fn from_the_top(name: &str, guess: LayerRole) -> LayerRole {
    match guess {
        LayerRole::Water if !name.to_lowercase().contains("swim") => LayerRole::SeeThrough,
        LayerRole::Ladder => LayerRole::LeftOut,
        _ => guess,
    }
}

pub(crate) fn is_teleporter(name: &str) -> bool {
    first_match(&[((), "teleport teleporter portal warp")], name).is_some()
}

/// Whether a layer's name says that it alone decides what stops a player.
pub(crate) fn is_collision(name: &str) -> bool {
    first_match(&[((), "collision collider collide collidable")], name).is_some()
}

pub(crate) fn suggests_side(name: &str) -> bool {
    first_match(&[((), "ladder parallax sky platform")], name).is_some()
}
