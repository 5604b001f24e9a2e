//! What a map's entities do to one another, as far as a level's rules can say it.

use std::collections::BTreeMap;

use footfall_level::{Patrol, Teleport};
use glam::DVec3;

use super::map::Map;
use super::parse::MapEntity;
use super::space;
use crate::import::Import;
use crate::model::tidy;

/// The flag of a door that needs a key, and that key's class.
const KEYS: [(u32, &str); 2] = [(8, "item_key2"), (16, "item_key1")];
const STARTS_OPEN: u32 = 1;
/// Relays between a button and its door, and corners of a monster's path, at most.
const MOST_RELAYS: usize = 8;
const MOST_CORNERS: usize = 200;
/// Metres a second: about a soldier's stroll.
const WALKING_SPEED: f64 = 1.0;

/// Keys, buttons and triggers, and the doors that they open. Both go by their number among the entities in play.
#[derive(Default)]
pub(super) struct Wiring {
    /// The id of each that opens a door.
    pub openers: BTreeMap<usize, String>,
    /// The id of what opens each locked door.
    pub keys: BTreeMap<usize, String>,
}

impl Wiring {
    pub fn new(in_play: &[&MapEntity], import: &mut Import) -> Self {
        let mut callers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (number, entity) in in_play.iter().enumerate() {
            entity.text("target").into_iter().for_each(|name| callers.entry(name).or_default().push(number));
        }
        let keys = KEYS.map(|(flag, class)| (flag, in_play.iter().position(|entity| entity.class == class)));
        let (mut wiring, mut found) = (Self::default(), BTreeMap::new());
        for (number, door) in in_play.iter().enumerate().filter(|(_, own)| own.class.starts_with("func_door"))
        {
            let is_sliding = door.class == "func_door";
            let key =
                keys.into_iter().find(|&(flag, _)| is_sliding && door.has_flag(flag)).map(|(_, key)| key);
            let called = door.text("targetname").filter(|_| !(is_sliding && door.has_flag(STARTS_OPEN)));
            let called =
                || called.map(|name| *found.entry(name).or_insert_with(|| opener(name, in_play, &callers)));
            match key.or_else(called) {
                Some(Some(opener)) => {
                    let id =
                        wiring.openers.entry(opener).or_insert_with(|| import.id(&in_play[opener].class));
                    wiring.keys.insert(number, id.clone());
                }
                Some(None) => {
                    import.leave_out("locks that a shot, a kill, a timer or one of several things opens", 1)
                }
                None => {}
            }
        }
        wiring
    }
}

/// The one thing that a player touches to call `name`. With several, any may be the only one in reach.
fn opener(name: &str, in_play: &[&MapEntity], callers: &BTreeMap<&str, Vec<usize>>) -> Option<usize> {
    let mut name = name;
    for _ in 0..MOST_RELAYS {
        let &[number] = &callers.get(name)?[..] else { return None };
        let caller = in_play[number];
        let is_touched =
            ["item_", "weapon_", "func_button", "trigger_once", "trigger_multiple", "trigger_secret"]
                .iter()
                .any(|start| caller.class.starts_with(start));
        if is_touched {
            return caller.number("health").is_none_or(|health| health <= 0.0).then_some(number);
        }
        name = caller.text("targetname").filter(|_| caller.class == "trigger_relay")?;
    }
    None
}

impl Map<'_> {
    /// One that must be called works only for a moment, to bring in a monster.
    pub fn teleport(&self, entity: &MapEntity) -> Option<Teleport> {
        let is_for_players = entity.class == "trigger_teleport" && entity.text("targetname").is_none();
        let end = self.target(entity).filter(|_| is_for_players)?;
        // The game puts a player's origin 27 units above it, and the feet are 24 below that.
        let to = tidy(space::to_level(end.vector("origin")? + DVec3::Z * 3.0, self.scale));
        Some(Teleport { to, yaw: Some(space::yaw(end.number("angle").unwrap_or(0.0))) })
    }

    /// The corners that a monster walks between.
    pub fn patrol(&self, monster: &MapEntity) -> Option<Patrol> {
        let corner = |entity: &MapEntity| self.target(entity).filter(|next| next.class == "path_corner");
        let mut points = Vec::new();
        let first = corner(monster).filter(|_| monster.class.starts_with("monster_"));
        for next in std::iter::successors(first, |last| corner(last)).take(MOST_CORNERS) {
            let foot = next.vector("origin")? - space::origin_above_foot(&monster.class);
            let point = tidy(space::to_level(foot, self.scale));
            if points.contains(&point) {
                break;
            }
            points.push(point);
        }
        (points.len() > 1).then_some(Patrol { points, speed: WALKING_SPEED, wait: 0.0 })
    }
}
