//! Files that become levels.

use footfall_boundary::to_js;
use footfall_level::Loaded;
use footfall_sim::choose_start;
use footfall_world::solid::solids;
use wasm_bindgen::prelude::*;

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
