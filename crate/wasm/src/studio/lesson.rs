//! What the lesson's card reads. It acts through the editor's commands.

use wasm_bindgen::prelude::*;

use super::Studio;

#[wasm_bindgen]
impl Studio {
    /// The level's `Lesson` as JSON, or `null`.
    pub fn lesson(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.editor.level().lesson)?)
    }

    #[wasm_bindgen(js_name = isChangeMade)]
    pub fn is_change_made(&self, step: usize) -> bool {
        self.editor.is_change_made(step)
    }

    /// The camera as a `Shot` in JSON, given the pixels that panels hide on each side.
    pub fn shot(&self, left: f64, right: f64) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.editor.shot([left, right]))?)
    }

    #[wasm_bindgen(js_name = selectedIds)]
    pub fn selected_ids(&self) -> Vec<String> {
        self.editor.selected_ids()
    }
}
