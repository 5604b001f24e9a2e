//! What the page's own thread holds: the level, the camera, the run's results and the picture of them.

mod camera;
mod drawing;
mod results;

use footfall_editor::Camera;
use footfall_level::Level;
use footfall_view::{Picture, Renderer};
use wasm_bindgen::prelude::*;

use self::results::Results;
use crate::boundary::{self, to_js};

#[wasm_bindgen]
#[derive(Default)]
pub struct Studio {
    level: Level,
    camera: Camera,
    picture: Picture,
    /// Absent without WebGL 2, and while its context is lost.
    renderer: Option<Renderer>,
    results: Results,
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the level with a level file's text, and forgets the results. On an error nothing changes.
    #[wasm_bindgen(js_name = setLevel)]
    pub fn set_level(&mut self, text: &str) -> Result<(), JsError> {
        self.level = footfall_level::parse(text)?.level;
        self.picture.set_level(&self.level);
        self.clear_results();
        Ok(())
    }

    /// The level file's text.
    #[wasm_bindgen(js_name = levelText)]
    pub fn level_text(&self) -> String {
        self.level.to_text()
    }

    #[wasm_bindgen(js_name = levelName)]
    pub fn level_name(&self) -> String {
        self.level.name.clone()
    }

    #[wasm_bindgen(js_name = profileNames)]
    pub fn profile_names(&self) -> Vec<String> {
        self.level.profile_names().into_iter().map(str::to_owned).collect()
    }

    /// The entity types in use, in their usual order, each with the level's own colour for it.
    #[wasm_bindgen(js_name = entityTypes, unchecked_return_type = "[name: string, color: string | null][]")]
    pub fn entity_types(&self) -> Result<JsValue, JsError> {
        let level = &self.level;
        let used = level.type_names().filter(|name| level.entities.iter().any(|entity| entity.kind == *name));
        let color = |name| level.types.get(name).and_then(|definition| definition.color.as_deref());
        to_js(&used.map(|name| (name, color(name))).collect::<Vec<_>>())
    }

    /// `options`, which is JSON, over the level's own settings over the defaults.
    #[wasm_bindgen(unchecked_return_type = "Settings")]
    pub fn settings(&self, options: &str) -> Result<JsValue, JsError> {
        to_js(&self.level.settings(&boundary::options(options)?)?)
    }
}
