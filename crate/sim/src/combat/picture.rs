//! A fight at one moment, as plain data to draw. Points are the level's.

use footfall_level::{FighterKind, Point};
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shots::{Shooter, Shot};
use super::{Arena, Fight, Kit, Terrain};
use crate::ticks;

/// Ticks for which a wound is news.
const STING: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FightPicture {
    pub foes: Vec<FoePicture>,
    pub shots: Vec<ShotPicture>,
    /// Where dropped gems lie.
    pub gems: Vec<Point>,
    /// The entities that are destroyed, taken or opened, or have yet to appear.
    pub gone: Vec<u32>,
    pub status: Option<FightStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoePicture {
    /// Nothing for one that a nest made.
    pub entity: Option<u32>,
    /// Nothing for a nest.
    pub kind: Option<FighterKind>,
    pub at: Point,
    pub size: [f32; 3],
    /// As `(x, z)`, with length 1.
    pub facing: [f32; 2],
    /// From 0 to 1.
    pub health: f32,
    /// For a nest, from 0 to 1: how near it is to making the next enemy.
    pub hatching: Option<f32>,
    /// It is after the player.
    pub is_alert: bool,
    /// A simulated player sees it.
    pub is_in_view: bool,
}

impl FoePicture {
    /// Metres from a foe's foot to the top of what is drawn of it: a figure as tall as the player, or a nest as
    /// tall as it is, and then its bars.
    pub fn drawn_height(is_fighter: bool, height: f64, player_height: f64) -> f64 {
        0.6 + if is_fighter { player_height } else { height }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotPicture {
    pub at: Point,
    /// With length 1.
    pub way: [f32; 3],
    pub is_players: bool,
}

/// How the player is faring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FightStatus {
    pub kit: Kit,
    pub full_health: f64,
    pub in_combat: bool,
    /// It lost health a moment ago.
    pub is_stung: bool,
}

impl Fight {
    /// Nothing on a level where nothing fights, hurts, gives or trades.
    pub fn status(&self) -> Option<FightStatus> {
        let mut lately = self.log.deeds.iter().rev().take_while(|deed| deed.tick + STING > self.tick);
        self.log.has_combat.then(|| FightStatus {
            kit: *self.kit(),
            full_health: self.log.full_health,
            in_combat: self.is_in_combat(),
            is_stung: lately.any(|deed| deed.is_damage()),
        })
    }

    /// As it is when `share` of the way from the present tick to the next.
    pub fn picture(&self, arena: &Arena, terrain: &Terrain<'_>, share: f32) -> FightPicture {
        let point = |at: Vec3| terrain.geometry.to_level(at);
        let foes = self.standing(terrain).map(|(_, foe)| {
            let nest = arena.nature(foe.entity).spawns.filter(|_| !foe.is_spawned);
            FoePicture {
                entity: (!foe.is_spawned).then_some(foe.entity as u32),
                kind: foe.build.map(|build| build.kind),
                at: point(foe.at + (foe.at - foe.was) * share),
                size: (2.0 * foe.bulk.half).into(),
                facing: foe.facing.into(),
                health: foe.health as f32 / foe.full_health as f32,
                hatching: nest.map(|nest| foe.hatching as f32 / ticks(nest.every as f32) as f32),
                is_alert: foe.quarry.is_some(),
                is_in_view: foe.is_in_view,
            }
        });
        let shot = |shot: &Shot| ShotPicture {
            at: point(shot.at + shot.way * (shot.pace * share).min(shot.left)),
            way: shot.way.into(),
            is_players: matches!(shot.shooter, Shooter::Player(_)),
        };
        let fallen = self.foes.iter().filter(|foe| foe.health == 0 && !foe.is_spawned).map(|foe| foe.entity);
        let absent = (0..arena.things.len()).filter(|&entity| !terrain.has_appeared(entity));
        FightPicture {
            foes: foes.collect(),
            shots: self.shots.iter().map(shot).collect(),
            gems: self.loot.iter().map(|loot| point(loot.at)).collect(),
            gone: fallen
                .chain(self.taken.iter().copied())
                .chain(absent)
                .map(|entity| entity as u32)
                .collect(),
            status: self.status(),
        }
    }
}
