//! Where the level at hand was imported from, and how an import is first seen.

use footfall_boundary::to_js;
use footfall_level::View;
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{MARGIN, Studio};

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(unchecked_return_type = "[file: string, choices: import('./inputs.js').Choices] | null")]
    pub fn source(&self) -> Result<JsValue, JsError> {
        to_js(&self.editor.level().source.as_ref().map(|source| (&source.file, &source.choices)))
    }

    /// Frames the level to the right of a panel that covers `covered` pixels. A flat map lies as in its own editor.
    #[wasm_bindgen(js_name = frameImport)]
    pub fn frame_import(&mut self, covered: f64, is_flat: bool) {
        self.follow_edits();
        let is_side = self.editor.level().player.view == View::Side;
        let camera = self.editor.camera_mut();
        if is_flat {
            camera.set_angles(180.0, if is_side { 12.0 } else { 68.0 });
        }
        let (centre, shift) = (camera.viewport() / 2.0, DVec2::X * covered / 2.0);
        let shift = if covered < centre.x { shift } else { DVec2::ZERO };
        self.picture.fit(camera, MARGIN + shift);
        camera.pan(centre, centre + shift);
    }
}
