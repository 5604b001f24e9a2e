//! The work that takes time: reading files, baking and simulating.

use std::sync::Arc;

use footfall_analysis::{Summary, Tally};
use footfall_level::{Level, Loaded};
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
    let Loaded { mut level, mut warnings } = footfall_level::parse(level)?;
    let settings = level.settings(&boundary::from_json(options)?)?;
    let batch = Batch::new(&level, &settings)?;
    let world = World::bake(&level)?;
    warnings.extend(choose_start_in(&mut level, &world)?);
    let scene = Arc::new(Scene::in_world(&level, world)?);
    let mut runner = Runner::new(Arc::clone(&scene));
    let mut tally = Tally::default();
    (0..settings.agents).for_each(|agent| tally.add(runner.walk(&batch, agent)));
    let mut summary = Summary::new(scene.facts(), &settings, &tally);
    summary.warnings.splice(0..0, warnings);
    to_js(&summary)
}

/// A baked level and its caches, kept between chunks, between runs and between edits.
#[wasm_bindgen]
#[derive(Default)]
pub struct Simulator(Option<(Level, Runner)>);

#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Bakes what a level file's text changes since the last level that could be run.
    #[wasm_bindgen(unchecked_return_type = "Facts")]
    pub fn bake(&mut self, level: &str) -> Result<JsValue, JsError> {
        let level = footfall_level::parse(level)?.level;
        let world = World::bake_after(&level, self.0.as_ref().map(|(_, runner)| runner.scene().world()))?;
        let scene = Scene::in_world(&level, world)?;
        let facts = to_js(scene.facts());
        // The old caches go before the new ones are made.
        self.0 = None;
        self.0 = Some((level, Runner::new(Arc::new(scene))));
        facts
    }

    /// Simulates `count` players from number `first`, and packs the result for `Studio.addChunk`.
    pub fn walk(&mut self, settings: &str, first: u32, count: u32) -> Result<Vec<u8>, JsError> {
        let (level, runner) = self.0.as_mut().ok_or_else(|| JsError::new("no level is baked"))?;
        let batch = Batch::new(level, &level.settings(&boundary::from_json(settings)?)?)?;
        let mut chunk = Chunk::default();
        for agent in first..first + count {
            let walk = runner.walk(&batch, agent);
            chunk.tally.add(walk);
            if agent < KEPT_PLAYERS {
                let points = walk.positions.iter().step_by(TRAIL_STRIDE).take(TRAIL_POINTS);
                chunk.trails.push((agent, points.copied().collect()));
            }
        }
        Ok(postcard::to_allocvec(&chunk)?)
    }
}
