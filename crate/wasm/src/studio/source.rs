//! Where the level at hand was imported from.

use footfall_boundary::to_js;
use wasm_bindgen::prelude::*;

use super::Studio;

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(unchecked_return_type = "[file: string, choices: import('./inputs.js').Choices] | null")]
    pub fn source(&self) -> Result<JsValue, JsError> {
        to_js(&self.editor.level().source.as_ref().map(|source| (&source.file, &source.choices)))
    }
}
