//! A person's own walk through the level.

use footfall_analysis::{OWN_NAME, PersonWalk};
use footfall_boundary::{from_json, to_js};
use footfall_editor::Camera;
use footfall_level::{Level, Volume};
use footfall_play::{Play, PlayCamera};
use footfall_view::Picture;
use wasm_bindgen::prelude::*;

use super::Studio;

/// Metres. A shorter walk was only a look around, and is not kept.
const SHORTEST_WALK: f64 = 0.5;

pub(super) struct Playing {
    pub play: Play,
    /// The level as the player meets it: nothing is hidden but zones, and what is gone or not yet there.
    shown: Level,
    /// The walk's count of changes that `shown` follows.
    changes: Option<usize>,
}

impl Playing {
    fn show_changes(&mut self, picture: &mut Picture) {
        let Self { play, shown, changes } = self;
        if changes.replace(play.changes()) == *changes {
            return;
        }
        play.opened_blocks().for_each(|block| shown.blocks[block].hidden = true);
        shown.entities.iter_mut().enumerate().for_each(|(index, entity)| entity.hidden = !play.shows(index));
        picture.set_level(shown);
    }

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
        shown.blocks.iter_mut().for_each(|block| block.hidden = block.volume == Some(Volume::Zone));
        shown.meshes.iter_mut().for_each(|mesh| mesh.hidden = false);
        self.playing.insert(Playing { play, shown, changes: None }).show_changes(&mut self.picture);
        Ok(())
    }

    /// Plays a frame. `input` is a `PlayInput` as JSON.
    #[wasm_bindgen(unchecked_return_type = "PlayHud")]
    pub fn advance(&mut self, input: &str, seconds: f64) -> Result<JsValue, JsError> {
        let playing = self.playing.as_mut().ok_or_else(|| JsError::new("nobody is playing"))?;
        let state = playing.play.advance(from_json(input)?, seconds);
        playing.show_changes(&mut self.picture);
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
            .map(|Playing { play, shown, .. }| PersonWalk::from_walk(OWN_NAME, play.walk(), &shown));
        walk.filter(|walk| walk.distance() >= SHORTEST_WALK).is_some_and(|walk| {
            self.recorded.people.remove(|walk| walk.name == OWN_NAME);
            self.recorded.people.add(vec![walk]).is_ok()
        })
    }
}
