//! Moving the camera. Pixels are CSS pixels from the view's top left corner.

use footfall_editor::Projection;
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::Studio;

/// Pixels kept clear around a framed level, for the bars that float over the view.
const MARGIN: DVec2 = DVec2::new(50.0, 84.0);

#[wasm_bindgen]
impl Studio {
    pub fn resize(&mut self, width: f64, height: f64) {
        self.camera.set_viewport(DVec2::new(width, height));
    }

    pub fn orbit(&mut self, right: f64, down: f64) {
        self.camera.orbit(DVec2::new(right, down));
    }

    pub fn pan(&mut self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) {
        self.camera.pan(DVec2::new(from_x, from_y), DVec2::new(to_x, to_y));
    }

    /// A `factor` above 1 moves closer.
    pub fn zoom(&mut self, x: f64, y: f64, factor: f64) {
        self.camera.zoom(DVec2::new(x, y), factor);
    }

    #[wasm_bindgen(js_name = frameLevel)]
    pub fn frame_level(&mut self) {
        self.picture.fit(&mut self.camera, MARGIN);
    }

    #[wasm_bindgen(js_name = setTopView)]
    pub fn set_top_view(&mut self, is_top: bool) {
        self.camera.set_projection(if is_top { Projection::Top } else { Projection::Perspective });
    }

    /// The name of the entity, or the start, whose icon lies under a pixel.
    #[wasm_bindgen(js_name = labelAt)]
    pub fn label_at(&self, x: f64, y: f64) -> Option<String> {
        let marker = self.picture.marker_at(&self.camera, DVec2::new(x, y))?;
        let Some(entity) = marker.entity.map(|index| &self.level.entities[index]) else {
            return Some("Start".to_owned());
        };
        Some(if entity.name.is_empty() { &entity.id } else { &entity.name }.clone())
    }
}
