//! The canvas, and what shows on it.

use std::rc::Rc;

use footfall_view::{Gl, Icons, Look, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::Studio;

#[wasm_bindgen]
impl Studio {
    /// Draws on this context from now on.
    pub fn attach(&mut self, context: WebGl2RenderingContext) -> Result<(), JsError> {
        self.renderer = Some(Renderer::new(Gl::from_webgl2_context(context))?);
        Ok(())
    }

    /// Lets go of a context that is lost.
    pub fn detach(&mut self) {
        self.renderer = None;
    }

    /// Takes a square sheet of RGBA icons. `footfall_view::Icons` gives its layout.
    #[wasm_bindgen(js_name = setIcons)]
    pub fn set_icons(&mut self, names: Vec<String>, columns: u32, pixels: &[u8]) {
        self.picture.icons = Rc::new(Icons { names, columns, pixels: pixels.as_chunks().0.to_vec() });
    }

    /// `heat` is an opacity.
    #[wasm_bindgen(js_name = setLook)]
    pub fn set_look(&mut self, dark: bool, heat: f32, paths: bool, players: bool) {
        self.picture.look = Look { dark, heat, paths, players, ..self.picture.look };
    }

    /// Whether the picture changes as the replay's clock runs.
    #[wasm_bindgen(js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        self.picture.look.players && !self.picture.replay.is_empty()
    }

    /// Draws the replay's moment `seconds` on a canvas of `width` by `height` device pixels.
    pub fn draw(&mut self, width: u32, height: u32, seconds: f64) {
        self.follow_edits();
        self.picture.look = Look { seconds, slice: self.editor.slice(), ..self.picture.look };
        if let Some(renderer) = &mut self.renderer {
            renderer.draw(&self.picture, self.editor.camera(), width, height);
        }
    }
}
