//! The canvas, and what shows on it.

use std::rc::Rc;

use footfall_view::{Bitmap, Color, ExhibitLayer, Gl, Icons, Look, Overlay, Picture, Renderer};
use glam::DVec3;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::Studio;

/// Blue and orange, which colour-blind eyes tell apart too. The page's legend has the same two.
const REACHABLE: Color = [30, 140, 235, 120];
const UNREACHABLE: Color = [245, 130, 20, 150];
/// Metres, which lifts a level patch out of most ramps.
const WALKABLE_LIFT: f64 = 0.06;
const MOST_LABELS: usize = 200;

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

    /// The data URL of the level's sketch.
    #[wasm_bindgen(js_name = sketchUrl)]
    pub fn sketch_url(&self) -> Option<String> {
        self.editor.level().sketch.as_ref().map(|sketch| sketch.image.to_string())
    }

    /// Takes the sketch as RGBA.
    #[wasm_bindgen(js_name = setSketch)]
    pub fn set_sketch(&mut self, width: usize, pixels: &[u8]) {
        self.picture.sketch_image = Rc::new(Bitmap { width, pixels: pixels.as_chunks().0.to_vec() });
    }

    /// Takes what `Surveyor.survey` gave.
    #[wasm_bindgen(js_name = setWalkable)]
    pub fn set_walkable(&mut self, patches: &[f64]) {
        let mut overlay = Overlay::default();
        for &[left, back, right, front, y, reachable] in patches.as_chunks().0 {
            let color = if reachable > 0.0 { REACHABLE } else { UNREACHABLE };
            let [a, b, c, d] = [(left, back), (right, back), (right, front), (left, front)]
                .map(|(x, z)| DVec3::new(x, y + WALKABLE_LIFT, z));
            overlay.triangle([a, b, c], color);
            overlay.triangle([a, c, d], color);
        }
        self.picture.walkable = Rc::new(overlay);
    }

    /// Takes an `Exhibit` as JSON, or nothing to bring the crowd back.
    #[wasm_bindgen(js_name = setExhibit)]
    pub fn set_exhibit(&mut self, exhibit: Option<String>) -> Result<(), JsError> {
        self.picture.exhibit =
            exhibit.map(|json| serde_json::from_str(&json)).transpose()?.map(ExhibitLayer::new);
        Ok(())
    }

    #[wasm_bindgen(js_name = setLook)]
    pub fn set_look(&mut self, dark: bool, heat: bool, paths: bool, players: bool, stale: bool) {
        self.picture.look = Look { dark, heat, paths, players, stale, ..self.picture.look };
    }

    /// Whether the picture changes as the replay's clock runs.
    #[wasm_bindgen(js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        let Picture { look, replay, exhibit, .. } = &self.picture;
        look.players
            && exhibit.is_none()
            && ((!look.stale && !replay.is_empty()) || self.recorded.people.shown().next().is_some())
    }

    /// Puts the editor's marks in the picture, and gives as JSON those that the page draws: the flat ones.
    pub fn marks(&mut self) -> Result<String, JsError> {
        let mut marks = if self.playing.is_some() || self.eye_view_fills() {
            Default::default()
        } else {
            self.editor.overlay()
        };
        self.picture.set_marks(&marks);
        if let Some(exhibit) = self.picture.exhibit.as_ref().filter(|_| self.playing.is_none()) {
            marks.labels.splice(0..0, exhibit.labels(self.editor.camera()));
        }
        // Notes come first, and the sizes of a drag last.
        let labels = marks.labels.split_off(marks.labels.len().saturating_sub(MOST_LABELS));
        let spots =
            if self.eye_view_fills() { Vec::new() } else { self.spots.on_screen(self.editor.camera()) };
        let flat = serde_json::json!({
            "handles": marks.handles, "labels": labels, "marquee": marks.marquee, "spots": spots,
        });
        Ok(serde_json::to_string(&flat)?)
    }

    /// Draws the replay's moment `seconds` on a canvas of `width` by `height` device pixels. While a timeline is
    /// held, patrols and moving blocks follow it.
    pub fn draw(&mut self, width: u32, height: u32, seconds: f64, has_timeline: bool) {
        self.follow_edits();
        self.place_people(seconds);
        let (editor, in_person) = (&self.editor, self.playing.is_some());
        let slice = self.playing.as_ref().map_or(editor.slice(), |playing| playing.play.state().slice);
        let (grid, rules) = (editor.grid(), editor.shows_rules() || in_person);
        let played = self.playing.as_ref().map(|playing| playing.play.state().hud.seconds);
        let moment = played.or(has_timeline.then_some(seconds));
        self.picture.look = Look { seconds, moment, rules, slice, grid, in_person, ..self.picture.look };
        self.picture.follow_patrols();
        let camera =
            self.playing.as_ref().map_or(*editor.camera(), |playing| playing.camera(editor.camera()));
        if let Some(fight) = self.playing.as_ref().and_then(|playing| playing.play.fight_picture()) {
            self.picture.show_fight(&fight, &camera);
        }
        if self.is_watching() {
            self.draw_watched(width, height);
        } else if let Some(renderer) = &mut self.renderer {
            renderer.draw(&self.picture, &camera, width, height);
        }
    }
}
