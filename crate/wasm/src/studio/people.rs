//! Recorded walks: people's, and other tools'.

use std::collections::BTreeSet;
use std::rc::Rc;

use footfall_analysis::{OWN_NAME, People, PersonWalk, metres_walked, path_corners, settle};
use footfall_boundary::{from_json, to_js};
use footfall_level::Gather;
use footfall_view::PeopleLayer;
use wasm_bindgen::prelude::*;

use super::Studio;

/// Metres that a drawn path may stray from the walk.
const STRAY: f64 = 0.04;
/// Seconds that a person stands where the walk ended, before it goes round again.
const PAUSE: f64 = 1.0;

#[derive(Default)]
pub(super) struct Recorded {
    pub people: People,
    /// They keep to a timeline's moment, instead of going round in a loop.
    is_timed: bool,
}

impl Studio {
    pub(super) fn place_people(&mut self, seconds: f64) {
        let Recorded { people, is_timed } = &self.recorded;
        let moment =
            |walk: &PersonWalk| if *is_timed { seconds } else { seconds % (walk.duration() + PAUSE) };
        self.picture.people.feet = people.shown().map(|walk| walk.position_at(moment(walk))).collect();
    }
}

fn paths<'a>(walks: impl Iterator<Item = &'a PersonWalk>) -> Vec<Vec<glam::DVec3>> {
    walks.map(|walk| path_corners(&walk.positions, STRAY)).collect()
}

#[wasm_bindgen]
impl Studio {
    /// Takes a list of `PersonWalk` as JSON, and works out what they lack from the level.
    #[wasm_bindgen(js_name = addWalks, unchecked_return_type = "{ added: number; warnings: Problem[] }")]
    pub fn add_walks(&mut self, walks: &str) -> Result<JsValue, JsError> {
        let mut walks: Vec<PersonWalk> = from_json(walks)?;
        walks.iter().try_for_each(PersonWalk::validate)?;
        let warnings = settle(&mut walks, self.editor.level())?;
        to_js(&serde_json::json!({ "added": self.recorded.people.add(walks)?, "warnings": warnings }))
    }

    /// Takes what `peopleText` gives, and says how many walks were new.
    #[wasm_bindgen(js_name = addPeople)]
    pub fn add_people(&mut self, text: &str) -> Result<usize, JsError> {
        Ok(self.recorded.people.add(People::from_text(text)?.into_walks())?)
    }

    #[wasm_bindgen(js_name = peopleText)]
    pub fn people_text(&self) -> String {
        self.recorded.people.to_text()
    }

    /// Gives the walks that it removed, for `addPeople` to put back.
    #[wasm_bindgen(js_name = removeWalks)]
    pub fn remove_walks(&mut self, names: Vec<String>) -> String {
        let names = names.into_iter().gather::<BTreeSet<_>>();
        self.recorded.people.remove(|walk| names.contains(&walk.name)).to_text()
    }

    /// Hides exactly these.
    #[wasm_bindgen(js_name = hideWalks)]
    pub fn hide_walks(&mut self, names: Vec<String>) {
        let names = names.into_iter().gather::<BTreeSet<_>>();
        self.recorded.people.set_hidden(|walk| names.contains(&walk.name));
    }

    #[wasm_bindgen(js_name = renameWalk)]
    pub fn rename_walk(&mut self, name: &str, to: &str) -> Result<(), JsError> {
        Ok(self.recorded.people.rename(name, to)?)
    }

    #[wasm_bindgen(js_name = peopleFigures, unchecked_return_type = "import('./outputs.js').PeopleFigures")]
    pub fn people_figures(&self) -> Result<JsValue, JsError> {
        to_js(&self.recorded.people.figures(self.editor.level()))
    }

    /// Brings the picture up to date with the walks, and gives the key to their heat if it shows.
    #[wasm_bindgen(js_name = drawPeople, unchecked_return_type = "import('./outputs.js').HeatKey | null")]
    pub fn draw_people(&mut self, shows_paths: bool, shows_heat: bool) -> Result<JsValue, JsError> {
        let people = &self.recorded.people;
        let heat = shows_heat.then(|| people.heat());
        self.picture.people.paths = PeopleLayer::trace(&paths(people.shown().filter(|_| shows_paths)));
        self.picture.people.heat = heat.as_ref().map(|heat| Rc::new(super::crowd::paint(heat)));
        to_js(&heat.map(|heat| heat.key))
    }

    /// Draws one walk bold, or with no name the person's own among many.
    #[wasm_bindgen(js_name = singleOutWalk)]
    pub fn single_out_walk(&mut self, name: Option<String>) {
        let is_chosen = |walk: &&PersonWalk| {
            name.as_ref().map_or(walk.name == OWN_NAME && !walk.hidden, |name| walk.name == *name)
        };
        self.picture.people.bold =
            PeopleLayer::trace(&paths(self.recorded.people.walks().iter().filter(is_chosen)));
    }

    /// The mean length of the walks of the first players whom the filter admits.
    #[wasm_bindgen(js_name = simulatedMetres)]
    pub fn simulated_metres(&self) -> Option<f64> {
        let records = self.results.crowd.records();
        let total: f64 =
            records.clone().map(|record| metres_walked(&record.positions().collect::<Vec<_>>())).sum();
        Some(records.count()).filter(|&count| count > 0).map(|count| total / count as f64)
    }

    #[wasm_bindgen(js_name = timePeople)]
    pub fn time_people(&mut self, is_timed: bool) {
        self.recorded.is_timed = is_timed;
    }
}
