//! The work that takes time: baking and simulating.

use std::sync::Arc;

use footfall_analysis::crowd::Counter;
use footfall_analysis::{Summary, Tally};
use footfall_boundary::{from_json, to_js};
use footfall_level::{Level, Loaded};
use footfall_sim::{Batch, Runner, Scene};
use footfall_world::World;
use wasm_bindgen::prelude::*;

use crate::chunk::Chunk;
use crate::judging::{Clerk, Pinned};

/// A whole run on the calling thread. Both arguments are JSON.
#[wasm_bindgen(unchecked_return_type = "Summary")]
pub fn run(level: &str, options: &str) -> Result<JsValue, JsError> {
    let Loaded { mut level, mut warnings } = footfall_level::parse(level)?;
    let settings = level.settings(&from_json(options)?)?;
    let batch = Batch::new(&level, &settings)?;
    let scene = Arc::new(Scene::stage(&mut level, &mut warnings)?);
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
pub struct Simulator {
    baked: Option<(Level, Runner)>,
    pinned: Option<Pinned>,
}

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
        let world = World::bake_after(&level, self.baked.as_ref().map(|(_, runner)| runner.scene().world()))?;
        let scene = Scene::in_world(&level, world)?;
        let facts = to_js(scene.facts());
        // The old caches go before the new ones are made.
        self.baked = None;
        self.baked = Some((level, Runner::new(Arc::new(scene))));
        facts
    }

    /// From now on each player also walks this level, with these settings, for a comparison. Or else none does.
    pub fn pin(&mut self, level: Option<String>, settings: &str) -> Result<(), JsError> {
        self.pinned = None;
        self.pinned = level.map(|level| Pinned::new(&level, &from_json(settings)?)).transpose()?;
        Ok(())
    }

    /// Simulates `count` players from number `first`, and packs the result for `Studio.addChunk`. `order` is what
    /// `Studio.crowdOrder` gave.
    pub fn walk(&mut self, settings: &str, order: &[u8], first: u32, count: u32) -> Result<Vec<u8>, JsError> {
        let (level, runner) = self.baked.as_mut().ok_or_else(|| JsError::new("no level is baked"))?;
        let batch = &Batch::new(level, &level.settings(&from_json(settings)?)?)?;
        let mut chunk = Chunk::default();
        let order = postcard::from_bytes(order)?;
        let mut clerk = Clerk::new(level, runner.scene(), self.pinned.as_mut(), first);
        chunk.crowd = Counter { level, runner, batch }.run(&order, first..first + count, |walk| {
            chunk.tally.add(walk);
            clerk.add(walk);
        });
        chunk.testimony = clerk.testimony;
        Ok(postcard::to_allocvec(&chunk)?)
    }

    /// As `walk`, for players who have run before, and for `Studio.addRecount`.
    pub fn recount(
        &mut self,
        settings: &str,
        order: &[u8],
        first: u32,
        count: u32,
    ) -> Result<Vec<u8>, JsError> {
        let (level, runner) = self.baked.as_mut().ok_or_else(|| JsError::new("no level is baked"))?;
        let batch = &Batch::new(level, &level.settings(&from_json(settings)?)?)?;
        let order = postcard::from_bytes(order)?;
        Ok(postcard::to_allocvec(&Counter { level, runner, batch }.recount(&order, first..first + count))?)
    }
}
