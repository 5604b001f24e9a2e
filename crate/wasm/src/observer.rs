//! The worker's end of watching one player.

use std::sync::Arc;

use footfall_boundary::from_json;
use footfall_sim::watch::{Familiarity, FloorPlan, Sight, Snapshot, Story, Watcher};
use footfall_sim::{Batch, FightPicture, Scene, TICKS_PER_SECOND};
use footfall_world::World;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize)]
pub struct Telling {
    pub story: Story,
    /// Its feet at each tick, in millimetres.
    pub positions: Vec<[i32; 3]>,
}

#[derive(Serialize, Deserialize)]
pub struct Glimpse {
    pub seconds: f64,
    pub snapshot: Snapshot,
    pub sight: Sight,
    pub map: Vec<Familiarity>,
    pub fight: FightPicture,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Observer(Option<Watcher>);

impl Observer {
    fn watcher(&mut self) -> Result<&mut Watcher, JsError> {
        self.0.as_mut().ok_or_else(|| JsError::new("no level is baked"))
    }
}

#[wasm_bindgen]
impl Observer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Bakes what has changed, and packs the floor plan for `Studio.setFloorPlan`.
    pub fn bake(&mut self, level: &str) -> Result<Vec<u8>, JsError> {
        let level = footfall_level::parse(level)?.level;
        let world = World::bake_after(&level, self.0.as_ref().map(|watcher| watcher.scene().world()))?;
        let scene = Scene::in_world(&level, world)?;
        let batch = Batch::new(&level, &level.settings(&Default::default())?)?;
        let plan = postcard::to_allocvec(&FloorPlan::new(scene.world()))?;
        self.0 = Some(Watcher::new(level, Arc::new(scene), batch));
        Ok(plan)
    }

    /// Turns to a player, and packs its whole walk for `Studio.setStory`. `settings` and `changes` are JSON.
    pub fn follow(&mut self, settings: &str, agent: u32, changes: &str) -> Result<Vec<u8>, JsError> {
        let watcher = self.watcher()?;
        let batch = Batch::new(watcher.level(), &watcher.level().settings(&from_json(settings)?)?)?;
        watcher.turn_to(batch, agent, from_json(changes)?)?;
        let story = watcher.story();
        Ok(postcard::to_allocvec(&Telling { story, positions: watcher.walk().positions.clone() })?)
    }

    /// Packs the player's state at a moment, for `Studio.setGlimpse`.
    pub fn glimpse(&mut self, seconds: f64) -> Result<Vec<u8>, JsError> {
        let watcher = self.watcher()?;
        // A tenth is not exact in binary, and must not fall short of its tick.
        let ticks = seconds * f64::from(TICKS_PER_SECOND) + 1e-6;
        watcher.seek(ticks as u32);
        let (snapshot, sight, map) = (watcher.snapshot(), watcher.sight(ticks.fract() as f32), watcher.map());
        let fight = watcher.fight(ticks.fract() as f32);
        Ok(postcard::to_allocvec(&Glimpse { seconds, snapshot, sight, map, fight })?)
    }
}
