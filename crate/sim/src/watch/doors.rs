//! What a player knows of locked doors, and what it thinks at a door, an obstacle, a ladder or a lift.

use footfall_level::Level;
use footfall_world::{Access, Means};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Thought, name_of};
use crate::brain::Target;
use crate::{Outcome, Runner, TICKS_PER_SECOND};

/// Ticks for which a player dwells on a door that it found locked.
const DISMAY: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DoorStanding {
    Locked,
    /// The player has the key, and has not been back.
    Unlockable,
    Opened,
}

/// A door that a player has tried and found locked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TriedDoor {
    /// Its place in the level's list of blocks.
    pub block: u32,
    pub name: String,
    /// The name of its key.
    pub key: String,
    pub standing: DoorStanding,
}

pub(super) fn tried(runner: &Runner, level: &Level) -> Vec<TriedDoor> {
    let (scene, rules) = (runner.scene(), &runner.mind.rules);
    let describe = |&door: &usize| {
        let block = scene.world.geometry.fixtures.blockers[door].block;
        let name = &level.blocks[block].name;
        let standing = match door {
            _ if rules.is_open(door) => DoorStanding::Opened,
            _ if rules.passes(door) => DoorStanding::Unlockable,
            _ => DoorStanding::Locked,
        };
        TriedDoor {
            block: block as u32,
            name: if name.is_empty() { "Door" } else { name }.to_owned(),
            key: key_name(runner, door).to_owned(),
            standing,
        }
    };
    runner.route.doors.tried.keys().map(describe).collect()
}

/// What takes the place of a brain's own thought, if anything does.
pub(super) fn thought(runner: &Runner, ending: Option<Outcome>) -> Option<Thought> {
    let (doors, tick, target) = (&runner.route.doors, runner.walk.ticks(), runner.brain.target());
    let say =
        |headline: &str, detail: &str| Some(Thought { headline: headline.into(), detail: detail.into() });
    let locked = doors.tried.keys().find(|&&door| !runner.mind.rules.passes(door));
    match (ending, locked.map(|&door| key_name(runner, door))) {
        (Some(Outcome::GaveUp), Some(key)) => {
            return say("I give up.", &format!("A door is locked, and I can't get to {key}."));
        }
        (Some(Outcome::Stuck), Some(key)) => {
            return say("I'm stuck.", &format!("A door needs {key}, and no way leads back."));
        }
        (Some(_), _) => return None,
        (None, _) => {}
    }
    if let Some((door, _)) = doors.rattled.filter(|&(_, when)| tick < when + DISMAY) {
        return say("This door is locked.", &format!("It needs {}.", key_name(runner, door)));
    }
    if doors.struck.is_some_and(|(_, when)| when == tick) {
        return say("I'm breaking through.", "This is in my way.");
    }
    let now = f64::from(tick) / f64::from(TICKS_PER_SECOND);
    match runner.legs.as_ref()?.crossing(now) {
        Some((Means::Ride(_), true)) => say("I'm waiting for my ride.", "It's the way on."),
        Some((Means::Ride(_), false)) => say("I'm riding.", "It's the way on."),
        Some((Means::Dash, true)) => say("I'm waiting for my moment.", "Something that moves is in my way."),
        Some((Means::Climb, _)) => say("I'm climbing the ladder.", ""),
        _ => match target? {
            Target::Lead(lead) if lead.is_door => {
                say("I'm going back to the locked door.", "I have its key now.")
            }
            Target::Entity(entity) => {
                runner.route.doors.need(entity)?;
                let opens =
                    doors.tried.keys().any(|&door| runner.scene().rules.only_key(door) == Some(entity));
                let why = if opens {
                    "It opens a door that I found locked."
                } else {
                    "Something that I need waits for it."
                };
                say(&format!("I'm going to {}.", name_of(runner.scene(), entity)), why)
            }
            _ => None,
        },
    }
}

/// Why a player explores, if it is for a key.
pub(super) fn search(runner: &Runner) -> Option<String> {
    let door = runner.route.doors.tried.keys().find(|&&door| !runner.mind.rules.passes(door))?;
    Some(format!("A door is locked, so I'm looking out for {}.", key_name(runner, *door)))
}

fn key_name(runner: &Runner, door: usize) -> &str {
    runner.scene().rules.only_key(door).map_or("", |key| name_of(runner.scene(), key))
}
