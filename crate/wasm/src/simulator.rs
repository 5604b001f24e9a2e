//! The work that takes time: reading files, baking and simulating.

use std::sync::Arc;

use footfall_analysis::{Summary, Tally};
use footfall_level::{Level, Loaded, Problem};
use footfall_sim::{Batch, Runner, Scene, choose_start, choose_start_in};
use footfall_world::World;
use footfall_world::solid::solids;
use wasm_bindgen::prelude::*;

use crate::boundary::{self, to_js};
use crate::chunk::{Chunk, KEPT_PLAYERS, TRAIL_POINTS, TRAIL_STRIDE};

/// Refuses a file by its size, before it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(footfall_formats::check_size(bytes as u64)?)
}

/// Reads any file that Footfall imports, and gives it a start if it has none.
#[wasm_bindgen(unchecked_return_type = "{ level: string; warnings: Problem[] }")]
pub fn open(file_name: &str, bytes: &[u8]) -> Result<JsValue, JsError> {
    let Loaded { mut level, mut warnings } = footfall_formats::load(file_name, bytes)?;
    // What cannot be drawn is refused. A level that only cannot be walked opens, and its run says why.
    solids(&level.blocks)?;
    warnings.extend(choose_start(&mut level).unwrap_or_else(Some));
    to_js(&serde_json::json!({ "level": level.to_text(), "warnings": warnings }))
}

/// A whole run on the calling thread. Both arguments are JSON.
#[wasm_bindgen(unchecked_return_type = "Summary")]
pub fn run(level: &str, options: &str) -> Result<JsValue, JsError> {
    let Loaded { level, mut warnings } = footfall_level::parse(level)?;
    let settings = level.settings(&boundary::from_json(options)?)?;
    let batch = Batch::new(&level, &settings)?;
    let Simulator { scene, mut runner, .. } = Simulator::bake(level, &mut warnings)?;
    let mut tally = Tally::default();
    (0..settings.agents).for_each(|agent| tally.add(runner.walk(&batch, agent)));
    let mut summary = Summary::new(scene.facts(), &settings, &tally);
    summary.warnings.splice(0..0, warnings);
    to_js(&summary)
}

/// A baked level and its caches, kept between chunks and between runs.
#[wasm_bindgen]
pub struct Simulator {
    level: Level,
    scene: Arc<Scene>,
    runner: Runner,
}

impl Simulator {
    fn bake(mut level: Level, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let world = World::bake(&level)?;
        warnings.extend(choose_start_in(&mut level, &world)?);
        let scene = Arc::new(Scene::in_world(&level, world)?);
        Ok(Self { runner: Runner::new(Arc::clone(&scene)), scene, level })
    }
}

#[wasm_bindgen]
impl Simulator {
    /// Bakes a level file's text.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        Ok(Self::bake(footfall_level::parse(level)?.level, &mut Vec::new())?)
    }

    #[wasm_bindgen(unchecked_return_type = "Facts")]
    pub fn facts(&self) -> Result<JsValue, JsError> {
        to_js(self.scene.facts())
    }

    /// Simulates `count` players from number `first`, and packs the result for `Studio.addChunk`.
    pub fn walk(&mut self, settings: &str, first: u32, count: u32) -> Result<Vec<u8>, JsError> {
        let batch = Batch::new(&self.level, &self.level.settings(&boundary::from_json(settings)?)?)?;
        let mut chunk = Chunk::default();
        for agent in first..first + count {
            let walk = self.runner.walk(&batch, agent);
            chunk.tally.add(walk);
            if agent < KEPT_PLAYERS {
                let points = walk.positions.iter().step_by(TRAIL_STRIDE).take(TRAIL_POINTS);
                chunk.trails.push((agent, points.copied().collect()));
            }
        }
        Ok(postcard::to_allocvec(&chunk)?)
    }
}
