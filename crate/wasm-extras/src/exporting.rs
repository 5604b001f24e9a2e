//! Levels that become files.

use footfall_boundary::from_json;
use footfall_formats::{Exported, export};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct ExportedLevel {
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
    #[wasm_bindgen(readonly, js_name = leftOut)]
    pub left_out: Vec<String>,
}

/// Writes a level file's text in the format of `file_name`'s extension. `options` is `ExportOptions` as JSON.
#[wasm_bindgen(js_name = exportLevel)]
pub fn export_level(level: &str, file_name: &str, options: &str) -> Result<ExportedLevel, JsError> {
    let level = footfall_level::parse(level)?.level;
    let Exported { bytes, left_out } = export(&level, file_name, &from_json(options)?)?;
    Ok(ExportedLevel { bytes, left_out })
}
