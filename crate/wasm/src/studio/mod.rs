//! What the page's own thread holds: the level, the camera, the run's results and the picture of them.

mod crowd;
mod drawing;
mod editing;
mod judging;
mod lesson;
mod people;
mod picking;
mod playing;
mod results;
mod sharing;
mod source;
mod watching;

use footfall_boundary::{from_json, to_js};
use footfall_editor::Editor;
use footfall_level::Level;
use footfall_view::{Picture, Renderer};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use self::playing::Playing;
use self::results::Results;

/// Pixels kept clear around a framed level, for the bars that float over the view.
const MARGIN: DVec2 = DVec2::new(60.0, 88.0);

#[wasm_bindgen]
pub struct Studio {
    editor: Editor,
    picture: Picture,
    /// The editor's revision that the picture shows.
    pictured: Option<u32>,
    /// Absent without WebGL 2, and while its context is lost.
    renderer: Option<Renderer>,
    results: Results,
    playing: Option<Playing>,
    watching: watching::Watching,
    spots: judging::Spots,
    recorded: people::Recorded,
}

impl Studio {
    /// Brings the picture's level up to date. Many edits between two frames cost as one.
    fn follow_edits(&mut self) {
        if self.playing.is_none() && self.pictured.replace(self.editor.revision()) != self.pictured {
            let mut level = std::borrow::Cow::Borrowed(self.editor.level());
            // The watched player may be of a level from before the last edit.
            for &block in self.watching.opened() {
                if level
                    .blocks
                    .get(block)
                    .is_some_and(|block| block.door.is_some() || block.breakable.is_some())
                {
                    level.to_mut().blocks[block].hidden = true;
                }
            }
            self.picture.set_level(&level);
        }
    }
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self {
            editor: Editor::new(Level::default(), 0)?,
            picture: Picture::default(),
            pictured: None,
            renderer: None,
            results: Results::default(),
            playing: None,
            watching: Default::default(),
            spots: Default::default(),
            recorded: Default::default(),
        })
    }

    /// Starts editing a level file's text, and forgets the results. On an error nothing changes.
    /// `seed` is random, from 0 to 1.
    #[wasm_bindgen(js_name = openLevel)]
    pub fn open_level(&mut self, text: &str, seed: f64) -> Result<(), JsError> {
        let viewport = self.editor.camera().viewport();
        self.editor = Editor::new(footfall_level::parse(text)?.level, seed.to_bits())?;
        self.editor.camera_mut().set_viewport(viewport);
        self.stop_playing();
        self.recorded.people = Default::default();
        self.clear_results();
        self.frame_level();
        Ok(())
    }

    #[wasm_bindgen(js_name = frameLevel)]
    pub fn frame_level(&mut self) {
        self.follow_edits();
        self.picture.fit(self.editor.camera_mut(), MARGIN);
    }

    /// The level file's text.
    #[wasm_bindgen(js_name = levelText)]
    pub fn level_text(&self) -> String {
        self.editor.level().to_text()
    }

    /// What keeps the level from being run, as far as that shows without a bake.
    #[wasm_bindgen(unchecked_return_type = "'floor' | 'start' | undefined")]
    pub fn lack(&self) -> Option<String> {
        let level = self.editor.level();
        let is_bare = level.meshes.is_empty() && level.blocks.iter().all(|block| block.cut);
        is_bare.then_some("floor").or(level.start.is_none().then_some("start")).map(str::to_owned)
    }

    #[wasm_bindgen(js_name = levelName)]
    pub fn level_name(&self) -> String {
        self.editor.level().name.clone()
    }

    #[wasm_bindgen(js_name = profileNames)]
    pub fn profile_names(&self) -> Vec<String> {
        self.editor.level().profile_names().into_iter().map(str::to_owned).collect()
    }

    /// The entity types in use, in their usual order, each with the level's own colour for it.
    #[wasm_bindgen(js_name = entityTypes, unchecked_return_type = "[name: string, color: string | null][]")]
    pub fn entity_types(&self) -> Result<JsValue, JsError> {
        let level = self.editor.level();
        let used = level.type_names().filter(|name| level.entities.iter().any(|entity| entity.kind == *name));
        let color = |name| level.types.get(name).and_then(|definition| definition.color.as_deref());
        to_js(&used.map(|name| (name, color(name))).collect::<Vec<_>>())
    }

    /// The entities that are drawn as what they do, and not as their type.
    #[wasm_bindgen(unchecked_return_type = "[index: number, id: string, emblem: string][]")]
    pub fn emblems(&self) -> Result<JsValue, JsError> {
        let entities = self.editor.level().entities.iter().enumerate();
        let own =
            entities.filter_map(|(index, entity)| Some((index, &entity.id, footfall_view::emblem(entity)?)));
        to_js(&own.collect::<Vec<_>>())
    }

    /// `options`, which is JSON, over the level's own settings over the defaults.
    #[wasm_bindgen(unchecked_return_type = "Settings")]
    pub fn settings(&self, options: &str) -> Result<JsValue, JsError> {
        to_js(&self.editor.level().settings(&from_json(options)?)?)
    }
}
