//! Frame costs and scouts, for one level.

use std::sync::Arc;

use footfall_boundary::{from_json, to_js};
use footfall_formats::frame_times;
use footfall_level::{Point, Problem};
use footfall_scout::cost::fit::{self, Observation, PriceFit, Recorded};
use footfall_scout::cost::heat::{CostMap, standpoints};
use footfall_scout::{Debrief, Mission, ScoutMemory, Site, exhibits, report};
use footfall_sim::Scene;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Places on the list of the worst.
const WORST: usize = 5;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface ShownCosts {
  exhibit: string;
  bands: import("./outputs.js").CostBand[];
  worst: import("./outputs.js").FrameCost[];
  warnings: Problem[];
}"#;

/// Each `…Step` does a little work, and gives the share that is done.
#[wasm_bindgen]
pub struct ScoutPost {
    site: Site,
    /// The places that the map still lacks, last first.
    standpoints: Vec<glam::Vec3>,
    estimated: CostMap,
    recorded: Vec<Recorded>,
    observations: Vec<Observation>,
    mission: Option<Mission>,
    debrief: Option<Debrief>,
}

fn exhibit_text(exhibit: &footfall_analysis::exhibit::Exhibit) -> Value {
    serde_json::to_string(exhibit).unwrap_or_default().into()
}

fn shown(map: &CostMap, warnings: &[Problem]) -> Result<JsValue, JsError> {
    let exhibit = exhibit_text(&exhibits::of_costs(map));
    to_js(
        &json!({ "exhibit": exhibit, "bands": map.bands(), "worst": map.worst(WORST), "warnings": warnings }),
    )
}

fn too_soon() -> JsError {
    JsError::new("no scout has been sent")
}

#[wasm_bindgen]
impl ScoutPost {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        let mut level = footfall_level::parse(level)?.level;
        let scene = Arc::new(Scene::stage(&mut level, &mut Vec::new())?);
        let (tile, standpoints) = standpoints(&scene);
        Ok(Self {
            standpoints: standpoints.into_iter().rev().collect(),
            estimated: CostMap { tile, budget_ms: level.budget(), frames: Vec::new() },
            site: Site::new(level, scene)?,
            recorded: Vec::new(),
            observations: Vec::new(),
            mission: None,
            debrief: None,
        })
    }

    #[wasm_bindgen(js_name = mapStep)]
    pub fn map_step(&mut self) -> f64 {
        let (Site { level, scene, estimator }, frames) = (&self.site, &mut self.estimated.frames);
        frames
            .extend(self.standpoints.pop().map(|feet| estimator.estimate(level, scene.world(), feet, None)));
        1.0 - self.standpoints.len() as f64 / (frames.len() + self.standpoints.len()).max(1) as f64
    }

    #[wasm_bindgen(unchecked_return_type = "ShownCosts")]
    pub fn estimated(&self) -> Result<JsValue, JsError> {
        shown(&self.estimated, &[])
    }

    /// Without a `yaw`, for the worst direction.
    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').FrameCost")]
    pub fn estimate(&self, at: &str, yaw: Option<f64>) -> Result<JsValue, JsError> {
        to_js(&self.site.estimate(from_json::<Point>(at)?, yaw)?)
    }

    /// A PNG file.
    pub fn view(&self, at: &str, yaw: f64) -> Result<Vec<u8>, JsError> {
        Ok(self.site.view(from_json::<Point>(at)?, yaw)?)
    }

    /// Takes a CSV of frame times.
    #[wasm_bindgen(unchecked_return_type = "ShownCosts")]
    pub fn record(&mut self, bytes: &[u8]) -> Result<JsValue, JsError> {
        let (world, mut warnings) = (self.site.scene.world(), Vec::new());
        self.recorded = fit::settle(&frame_times::read(bytes)?, world, &mut warnings)?;
        self.observations.clear();
        shown(&CostMap::recorded(&self.recorded, &self.site.level, world), &warnings)
    }

    #[wasm_bindgen(js_name = fitStep)]
    pub fn fit_step(&mut self) -> f64 {
        let mut frames = fit::fitted(&self.recorded);
        let (count, next) = (frames.len(), frames.nth(self.observations.len()));
        self.observations
            .extend(next.map(|frame| self.site.estimator.observe(self.site.scene.world(), frame)));
        if count == 0 { 1.0 } else { self.observations.len() as f64 / count as f64 }
    }

    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').PriceFit")]
    pub fn fit(&self) -> Result<JsValue, JsError> {
        to_js(&PriceFit::new(&self.observations, &self.site.estimator.prices))
    }

    /// A retest needs a saved `route`.
    pub fn send(&mut self, orders: &str, route: Option<String>) -> Result<(), JsError> {
        let memory = route.map(|text| ScoutMemory::read(text.as_bytes())).transpose()?;
        self.mission = Some(Mission::new(&self.site, from_json(orders)?, memory)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = missionStep)]
    pub fn mission_step(&mut self) -> Result<f64, JsError> {
        let mission = self.mission.as_mut().ok_or_else(too_soon)?;
        Ok(if mission.advance(&self.site, 5) { mission.progress().min(0.99) } else { 1.0 })
    }

    #[wasm_bindgen(
        unchecked_return_type = "{ findings: import('./outputs.js').ScoutFindings; exhibit: string; route: string }"
    )]
    pub fn debrief(&mut self) -> Result<JsValue, JsError> {
        let debrief = self.debrief.insert(self.mission.take().ok_or_else(too_soon)?.finish(&self.site));
        let exhibit = exhibit_text(&exhibits::of_walk(debrief));
        to_js(&json!({ "findings": debrief.findings, "exhibit": exhibit, "route": debrief.memory.to_text() }))
    }

    /// A PNG file of the scout's view at a drop.
    pub fn picture(&self, drop: usize) -> Result<Vec<u8>, JsError> {
        self.debrief.as_ref().and_then(|debrief| debrief.picture(&self.site, drop)).ok_or_else(too_soon)
    }

    /// The map must be done. `recorded` is a CSV of frame times.
    pub fn report(&self, recorded: Option<Vec<u8>>) -> Result<String, JsError> {
        let (debrief, world) = (self.debrief.as_ref().ok_or_else(too_soon)?, self.site.scene.world());
        let frames = recorded
            .and_then(|bytes| fit::settle(&frame_times::read(&bytes).ok()?, world, &mut Vec::new()).ok());
        let recorded = frames.map(|frames| CostMap::recorded(&frames, &self.site.level, world));
        Ok(report::write(&self.site, debrief, &self.estimated, recorded.as_ref())?)
    }
}

#[wasm_bindgen(
    js_name = readRoute,
    unchecked_return_type = "{ text: string; exhibit: string; drops: number; milestones: number }"
)]
pub fn read_route(bytes: &[u8]) -> Result<JsValue, JsError> {
    let memory = ScoutMemory::read(bytes)?;
    to_js(&json!({
        "text": memory.to_text(),
        "exhibit": exhibit_text(&exhibits::of_route(&memory)),
        "drops": memory.drops.len(),
        "milestones": memory.milestones.len(),
    }))
}
