//! A person's own walk through the level.

use footfall_analysis::{OWN_NAME, PersonWalk};
use footfall_boundary::{from_json, to_js};
use footfall_editor::Camera;
use footfall_level::Level;
use footfall_play::{Play, PlayCamera};
use wasm_bindgen::prelude::*;

use super::Studio;

/// Metres. A shorter walk was only a look around, and is not kept.
const SHORTEST_WALK: f64 = 0.5;

pub(super) struct Playing {
    pub play: Play,
    /// The level as the player meets it: nothing is hidden but the entities already visited.
    shown: Level,
}

impl Playing {
    pub fn camera(&self, designers: &Camera) -> Camera {
        let PlayCamera { eye, target, fov, near } = self.play.state().camera;
        designers.seen_from(eye.into(), target.into(), fov.into(), near.into())
    }
}

#[wasm_bindgen]
impl Studio {
    /// Stands at the start, or throws why that cannot be.
    #[wasm_bindgen(js_name = startPlaying)]
    pub fn start_playing(&mut self) -> Result<(), JsError> {
        let play = Play::new(self.editor.level())?;
        let mut shown = Level { start: None, ..self.editor.level().clone() };
        shown.blocks.iter_mut().for_each(|block| block.hidden = false);
        shown.meshes.iter_mut().for_each(|mesh| mesh.hidden = false);
        shown.entities.iter_mut().for_each(|entity| entity.hidden = false);
        self.picture.set_level(&shown);
        self.playing = Some(Playing { play, shown });
        Ok(())
    }

    /// Plays a frame. `input` is a `PlayInput` as JSON.
    #[wasm_bindgen(unchecked_return_type = "PlayHud")]
    pub fn advance(&mut self, input: &str, seconds: f64) -> Result<JsValue, JsError> {
        let Playing { play, shown } =
            self.playing.as_mut().ok_or_else(|| JsError::new("nobody is playing"))?;
        let known = play.walk().visited.len();
        let state = play.advance(from_json(input)?, seconds);
        for visit in &play.walk().visited[known..] {
            shown.entities[visit.entity as usize].hidden = true;
            self.picture.set_level(shown);
        }
        self.picture.body = state.shows_body.then_some(state.feet.into());
        to_js(&state.hud)
    }

    /// Changes between first and third person.
    #[wasm_bindgen(js_name = switchView)]
    pub fn switch_view(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.play.switch_view();
        }
    }

    /// Returns to the editor. The walk takes the place of the person's last among the recorded ones, if it is worth
    /// keeping and there is room, which the answer says.
    #[wasm_bindgen(js_name = stopPlaying)]
    pub fn stop_playing(&mut self) -> bool {
        (self.pictured, self.picture.body) = (None, None);
        let walk = self
            .playing
            .take()
            .map(|Playing { play, shown }| PersonWalk::from_walk(OWN_NAME, play.walk(), &shown));
        walk.filter(|walk| walk.distance() >= SHORTEST_WALK).is_some_and(|walk| {
            self.recorded.people.remove(|walk| walk.name == OWN_NAME);
            self.recorded.people.add(vec![walk]).is_ok()
        })
    }
}
