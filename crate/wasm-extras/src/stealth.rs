//! The stealth solver.

use footfall_boundary::{from_json, to_js};
use footfall_search::stealth::{Study, shading};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct StealthStudy(Study);

#[wasm_bindgen]
impl StealthStudy {
    /// `level` is a level file's text, and `plan` a `SearchPlan` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, plan: &str, paths: u32) -> Result<Self, JsError> {
        let mut level = footfall_level::parse(level)?.level;
        footfall_sim::choose_start(&mut level)?;
        Ok(Self(Study::new(&level, from_json(plan)?, paths, None)?))
    }

    /// Tries about so many steps. True once the report is whole.
    pub fn advance(&mut self, work: u32) -> bool {
        self.0.advance(work.into(), &mut |_, _| ())
    }

    /// What it is doing, and how many of the searches have ended.
    #[wasm_bindgen(unchecked_return_type = "[string, number]")]
    pub fn progress(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.progress())
    }

    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').StealthReport")]
    pub fn report(&self) -> Result<JsValue, JsError> {
        to_js(self.0.report())
    }

    /// Where the solutions spend their time, or else how much of the time each place is watched.
    #[wasm_bindgen(unchecked_return_type = "[import('./inputs.js').Shading, import('./outputs.js').HeatKey]")]
    pub fn map(&self, is_of_watch: bool) -> Result<JsValue, JsError> {
        let layer = if is_of_watch { self.0.watched_layer() } else { self.0.heat() };
        to_js(&(shading(&layer), layer.key))
    }

    /// A solution by its number, or the one that A* found.
    #[wasm_bindgen(unchecked_return_type = "import('./inputs.js').Actor | null")]
    pub fn track(&self, number: Option<u32>) -> Result<JsValue, JsError> {
        to_js(&self.0.track(number))
    }
}
