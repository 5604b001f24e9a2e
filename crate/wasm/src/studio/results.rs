//! Gathers the workers' chunks into a summary, a heatmap and a replay.

use std::rc::Rc;

use footfall_analysis::{HEAT_TILE, HeatScale, HeatTile, Heatmap, Summary, Tally, heat_color};
use footfall_boundary::to_js;
use footfall_level::Settings;
use footfall_sim::{Facts, TICKS_PER_SECOND};
use footfall_view::{Heat, HeatSample, Replay, Trail};
use wasm_bindgen::prelude::*;

use super::Studio;
use crate::chunk::{Chunk, TRAIL_STRIDE};

#[derive(Default)]
pub(super) struct Results {
    run: Option<(Facts, Settings)>,
    tally: Tally,
    replay: Replay,
}

impl Results {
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
        self.results = Results::default();
        self.picture.heat = Rc::default();
        self.picture.replay = Replay::default();
    }

    /// The picture keeps the last run until `showResults`. Both arguments are JSON.
    #[wasm_bindgen(js_name = beginRun)]
    pub fn begin_run(&mut self, facts: &str, settings: &str) -> Result<(), JsError> {
        self.results = Results::default();
        self.results.run = Some((serde_json::from_str(facts)?, serde_json::from_str(settings)?));
        Ok(())
    }

    /// Takes what `Simulator.walk` gave. Chunks may come in any order.
    #[wasm_bindgen(js_name = addChunk)]
    pub fn add_chunk(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let chunk: Chunk = postcard::from_bytes(bytes)?;
        self.results.tally.merge(&chunk.tally);
        let interval = TRAIL_STRIDE as f64 / f64::from(TICKS_PER_SECOND);
        for (agent, millimetres) in chunk.trails {
            self.results.replay.add(agent, Trail { interval, millimetres });
        }
        Ok(())
    }

    /// Puts the heat so far in the picture, and gives the summary so far.
    #[wasm_bindgen(js_name = showResults, unchecked_return_type = "Summary | null")]
    pub fn show_results(&mut self) -> Result<JsValue, JsError> {
        let Results { run, tally, replay } = &self.results;
        self.picture.replay = replay.clone();
        self.picture.heat = Rc::new(Heat::new(&samples(tally.heat()), f64::from(HEAT_TILE), heat_color));
        to_js(&run.as_ref().map(|(facts, settings)| Summary::new(facts, settings, tally)))
    }
}

fn samples(heat: &Heatmap) -> Vec<HeatSample> {
    let scale = HeatScale::new(heat.tiles().map(|tile| tile.ticks));
    let sample = |HeatTile { x, z, y, ticks }| HeatSample { x, z, y, share: scale.heat(ticks) };
    heat.tiles().map(sample).collect()
}

/// Red, green and blue at a place on the heatmap's ramp, from 0 to 1.
#[wasm_bindgen(js_name = heatColor)]
pub fn ramp_color(share: f32) -> Vec<u8> {
    heat_color(share).to_vec()
}
