//! Picking a player in the view.

use footfall_view::watch::player_at;
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::Studio;

#[wasm_bindgen]
impl Studio {
    /// The x, y and z of the level that a pixel shows.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&self, x: f64, y: f64) -> Option<Vec<f64>> {
        self.editor.point_at(DVec2::new(x, y)).map(|point| point.to_array().into())
    }

    /// The player who is drawn at a pixel, or whose path is, unless a click there is the editor's.
    /// `reach` is the pixels by which the pointer may miss.
    #[wasm_bindgen(js_name = playerAt)]
    pub fn player_at(&self, x: f64, y: f64, reach: f64) -> Option<u32> {
        let (pixel, editor) = (DVec2::new(x, y), &self.editor);
        let look = footfall_view::Look {
            players: self.picture.look.players && !self.is_watching(),
            ..self.picture.look
        };
        player_at(&self.picture, look, editor.camera(), (pixel, reach), |point| {
            editor.leaves_click(pixel, point)
        })
    }
}
