//! Fits a population to people's walks.

use std::sync::Arc;

use footfall_analysis::People;
use footfall_analysis::likeness::Calibration;
use footfall_boundary::to_js;
use footfall_level::RunOptions;
use footfall_sim::Scene;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Calibrator(Calibration);

#[wasm_bindgen]
impl Calibrator {
    /// `people` is what `Studio.peopleText` gave.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, people: &str) -> Result<Self, JsError> {
        let level = footfall_level::parse(level)?.level;
        let (scene, settings) = (Arc::new(Scene::new(&level)?), level.settings(&RunOptions::default())?);
        Ok(Self(Calibration::new(&level, scene, &settings, &People::from_text(people)?)?))
    }

    pub fn steps(&self) -> u32 {
        self.0.steps()
    }

    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').Calibrated | null")]
    pub fn step(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.step()?)
    }

    /// An `Exhibit` as JSON.
    pub fn difference(&self, is_fitted: bool) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.difference(is_fitted))?)
    }
}
