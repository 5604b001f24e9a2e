//! Attrition fights.

use footfall_boundary::{from_json, to_js};
use footfall_search::attrition::{Assessment, BattleSides};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The level's player against the enemies among these entities, or with none against them all.
#[wasm_bindgen(js_name = sidesOfLevel, unchecked_return_type = "import('./outputs.js').BattleSides")]
pub fn sides_of_level(level: &str, ids: Vec<String>) -> Result<JsValue, JsError> {
    to_js(&BattleSides::of_level(&footfall_level::parse(level)?.level, &ids)?)
}

#[wasm_bindgen]
pub struct FightSolver(Assessment);

#[wasm_bindgen]
impl FightSolver {
    #[wasm_bindgen(constructor)]
    pub fn new(sides: &str, plan: &str, paths: u32) -> Result<Self, JsError> {
        Ok(Self(Assessment::new(from_json(sides)?, from_json(plan)?, paths)?))
    }

    /// True when no searching is left.
    pub fn advance(&mut self, work: u32) -> bool {
        self.0.advance(work.into())
    }

    pub fn ended(&self) -> u32 {
        self.0.ended()
    }

    /// `graph` and `spread` are SVG elements, and `file` holds both.
    #[wasm_bindgen(
        unchecked_return_type = "{ report: import('./outputs.js').BattleReport; judgement: string; graph: string; spread: string; file: string }"
    )]
    pub fn finish(self) -> Result<JsValue, JsError> {
        let report = self.0.finish();
        to_js(&json!({
            "report": report,
            "judgement": report.difficulty.words(),
            "graph": report.graph.to_element("The explored states, round by round"),
            "spread": report.spread_chart().to_element("How the sampled fights ended"),
            "file": report.to_svg(),
        }))
    }
}
