//! Gathers the workers' chunks.

use std::rc::Rc;

use footfall_analysis::crowd::{Budget, Crowd};
use footfall_analysis::{HeatTile, Summary, Tally};
use footfall_boundary::to_js;
use footfall_level::Settings;
use footfall_sim::Facts;
use footfall_view::Replay;
use wasm_bindgen::prelude::*;

use super::Studio;
use crate::chunk::Chunk;

#[derive(Default)]
pub(super) struct Results {
    pub run: Option<(Facts, Settings)>,
    /// Of every player, whatever the filter.
    pub tally: Tally,
    pub crowd: Crowd,
    pub testimony: crate::judging::Testimony,
}

impl Results {
    /// The query outlasts a run.
    fn restart(&mut self) {
        *self = Self { crowd: Crowd::new(self.crowd.query().clone(), Budget::default()), ..Self::default() };
    }

    /// The summary of all players so far, and where they spent their time.
    pub fn whole(&self) -> Option<(Summary, Vec<HeatTile>)> {
        let (facts, settings) = self.run.as_ref()?;
        Some((Summary::new(facts, settings, &self.tally), self.tally.heat().tiles().collect()))
    }
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(js_name = clearResults)]
    pub fn clear_results(&mut self) {
        self.results.restart();
        self.picture.heat = Rc::default();
        self.picture.circles = Rc::default();
        self.picture.replay = Replay::default();
    }

    /// The picture keeps the last run until `showCrowd`. Both arguments are JSON.
    #[wasm_bindgen(js_name = beginRun)]
    pub fn begin_run(&mut self, facts: &str, settings: &str) -> Result<(), JsError> {
        self.results.restart();
        self.results.run = Some((serde_json::from_str(facts)?, serde_json::from_str(settings)?));
        Ok(())
    }

    /// Takes what `Simulator.walk` gave. Chunks may come in any order.
    #[wasm_bindgen(js_name = addChunk)]
    pub fn add_chunk(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let chunk: Chunk = postcard::from_bytes(bytes)?;
        self.results.tally.merge(&chunk.tally);
        self.results.testimony.merge(chunk.testimony);
        self.results.crowd.add(chunk.crowd);
        self.read_records();
        Ok(())
    }

    /// Of every player so far, whatever the filter.
    #[wasm_bindgen(unchecked_return_type = "Summary | null")]
    pub fn summary(&self) -> Result<JsValue, JsError> {
        let Results { run, tally, .. } = &self.results;
        to_js(&run.as_ref().map(|(facts, settings)| Summary::new(facts, settings, tally)))
    }
}
