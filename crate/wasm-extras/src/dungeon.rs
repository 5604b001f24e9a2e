//! The dungeon generator.

use footfall_boundary::to_js;
use footfall_dungeon::{DungeonCensus, generate};
use wasm_bindgen::prelude::*;

/// A level file's text, and what the level holds.
#[wasm_bindgen(
    js_name = generateDungeon,
    unchecked_return_type = "[string, import('./outputs.js').DungeonCensus]"
)]
pub fn generate_dungeon(seed: f64, difficulty: &str) -> Result<JsValue, JsError> {
    let level = generate(seed as u64, difficulty.parse().map_err(|cause: String| JsError::new(&cause))?);
    to_js(&(level.to_text(), DungeonCensus::of(&level)))
}
