//! Commands to the editor, and what its panels show.

use footfall_boundary::{from_json, to_js};
use footfall_editor::{Action, Command};
use wasm_bindgen::prelude::*;

use super::Studio;

#[wasm_bindgen]
impl Studio {
    /// Takes a `Command` as JSON. A refused edit throws, and changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Reply")]
    pub fn apply(&mut self, command: &str) -> Result<JsValue, JsError> {
        let command: Command = from_json(command)?;
        let frames_all = command == Command::Action { action: Action::FrameAll };
        let reply = self.editor.apply(command)?;
        if frames_all {
            self.frame_level();
        }
        to_js(&reply)
    }

    /// A `Panel` as JSON, which the page compares with the last before it draws anything.
    pub fn panel(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.editor.panel())?)
    }

    #[wasm_bindgen(unchecked_return_type = "Setup")]
    pub fn setup(&self) -> Result<JsValue, JsError> {
        to_js(&self.editor.setup())
    }

    #[wasm_bindgen(unchecked_return_type = "Listing")]
    pub fn list(&self, query: &str, limit: usize) -> Result<JsValue, JsError> {
        to_js(&self.editor.list(query, limit))
    }

    #[wasm_bindgen(unchecked_return_type = "ActionInfo[]")]
    pub fn actions(&self) -> Result<JsValue, JsError> {
        to_js(&footfall_editor::actions())
    }
}
