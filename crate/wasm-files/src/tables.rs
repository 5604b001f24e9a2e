//! Tables, and the files of PathOS.

use footfall_boundary::to_js;
use footfall_formats::pathos::batch;
use wasm_bindgen::prelude::*;

/// Reads a CSV of players. `motives` are in the usual order, from curiosity to efficiency.
#[wasm_bindgen(
    js_name = readPlayers,
    unchecked_return_type = "{ players: { name: string; motives: number[]; experience: number }[]; warnings: Problem[] }"
)]
pub fn read_players(bytes: &[u8]) -> Result<JsValue, JsError> {
    to_js(&batch::read(bytes)?)
}
