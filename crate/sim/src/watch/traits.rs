//! What sets a player apart, and changes to it that leave the level alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use footfall_level::{Level, Motive, Player, Problem, limits};
use footfall_world::World;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Runner, Scene, TICKS_PER_SECOND};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Traits {
    /// In the order of [`Motive::ALL`], each from 0 to 1.
    pub motives: Vec<f32>,
    /// From 0 to 1.
    pub experience: f32,
    /// Degrees: the horizontal angle of view. Nothing where the game is seen from above or the side.
    pub fov: Option<f64>,
    /// Metres.
    pub sight: f64,
    /// Entities out of view that short-term memory holds.
    pub capacity: u32,
    /// Seconds unseen after which an entity is forgotten.
    pub forget_seconds: f32,
}

impl Traits {
    pub(super) fn of(runner: &Runner) -> Self {
        let (player, memory) = (&runner.scene().world.player, &runner.mind.memory);
        Self {
            motives: runner.walk.persona.motives.into(),
            experience: runner.walk.persona.experience,
            fov: (!player.view.sees_all_round()).then_some(player.fov),
            sight: player.sight,
            capacity: memory.capacity() as u32,
            forget_seconds: memory.lifetime() as f32 / TICKS_PER_SECOND as f32,
        }
    }
}

/// What to put in place of a player's own [`Traits`]. Its stream of chance stays the same.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Changes {
    pub motives: BTreeMap<Motive, f32>,
    pub fov: Option<f64>,
    pub sight: Option<f64>,
    pub capacity: Option<u32>,
    pub forget_seconds: Option<f32>,
}

impl Changes {
    pub(super) fn check(&self) -> Result<(), Problem> {
        let motives =
            self.motives.iter().map(|(motive, &value)| (motive.name(), Some(value.into()), 0.0, 1.0));
        let others = [
            ("fov", self.fov, 1.0, 360.0),
            ("sight", self.sight, 0.1, limits::COORDINATE),
            ("capacity", self.capacity.map(f64::from), 0.0, limits::ENTITIES as f64),
            ("forget_seconds", self.forget_seconds.map(f64::from), 0.0, limits::SECONDS),
        ];
        motives.chain(others).try_for_each(|(name, value, least, most)| match value {
            Some(value) if !(least..=most).contains(&value) => {
                Err(Problem::new(name, format!("must be from {least} to {most}, not {value}")))
            }
            _ => Ok(()),
        })
    }

    pub(super) fn player(&self, level: &Level) -> Player {
        let own = level.player;
        Player { fov: self.fov.unwrap_or(own.fov), sight: self.sight.unwrap_or(own.sight), ..own }
    }

    /// `level`'s own scene, for these eyes. Sight has no part in the bake.
    pub(super) fn scene(&self, level: &Level, own: &Arc<Scene>) -> Result<Arc<Scene>, Problem> {
        let player = self.player(level);
        if player == own.world.player {
            return Ok(Arc::clone(own));
        }
        Ok(Arc::new(Scene::in_world(level, World { player, ..own.world.clone() })?))
    }
}
