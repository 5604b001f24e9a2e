//! Tables, and the files of PathOS.

use footfall_analysis::People;
use footfall_boundary::to_js;
use footfall_formats::companion::{self, Kind};
use footfall_formats::pathos::batch;
use footfall_level::{Level, Problem};
use wasm_bindgen::prelude::*;

/// Reads a CSV of players. `motives` are in the usual order, from curiosity to efficiency.
#[wasm_bindgen(
    js_name = readPlayers,
    unchecked_return_type = "{ players: { name: string; motives: number[]; experience: number }[]; warnings: Problem[] }"
)]
pub fn read_players(bytes: &[u8]) -> Result<JsValue, JsError> {
    to_js(&batch::read(bytes)?)
}

/// How much of a file `companionKind` needs.
#[wasm_bindgen(js_name = tellingBytes)]
pub fn telling_bytes() -> usize {
    companion::TELLING_BYTES
}

/// Null for a file that may be a level, or anything else.
#[wasm_bindgen(
    js_name = companionKind,
    unchecked_return_type = "'log' | 'traces' | 'weights' | 'profiles' | 'players' | null"
)]
pub fn companion_kind(start: &[u8]) -> Result<JsValue, JsError> {
    to_js(&Kind::of(start))
}

#[wasm_bindgen(js_name = isZipOfWalks)]
pub fn is_zip_of_walks(bytes: &[u8]) -> bool {
    companion::is_zip_of_walks(bytes)
}

/// Gathers what several files add to one level.
#[wasm_bindgen]
pub struct Additions {
    level: Level,
    people: People,
    changes: Vec<String>,
    warnings: Vec<Problem>,
}

#[wasm_bindgen]
impl Additions {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        let level = footfall_level::parse(level)?.level;
        Ok(Self { level, people: People::default(), changes: Vec::new(), warnings: Vec::new() })
    }

    /// Takes weights, profiles or walks. A file that is refused adds nothing.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        if !matches!(Kind::of(bytes), Some(Kind::Weights | Kind::Profiles)) {
            return Ok(companion::add_walks(&mut self.people, &self.level, path, bytes, &mut self.warnings)?);
        }
        let mut warnings = Vec::new();
        let changes = companion::tune(&mut self.level, bytes, &mut warnings);
        self.changes.extend(changes.map_err(|problem| problem.within(path))?);
        self.warnings.extend(warnings.into_iter().map(|warning| warning.within(path)));
        Ok(())
    }

    /// `setting` is for the editor, and `people` for `Studio.addPeople`.
    #[wasm_bindgen(
        unchecked_return_type = "{ setting: import('./inputs.js').Setting; changes: string[]; people: string; warnings: Problem[] }"
    )]
    pub fn finish(self) -> Result<JsValue, JsError> {
        let Self { level, people, changes, mut warnings } = self;
        let people = companion::settled(people, &level, &mut warnings)?.to_text();
        let setting =
            serde_json::json!({ "type": "definitions", "types": level.types, "profiles": level.profiles });
        to_js(
            &serde_json::json!({ "setting": setting, "changes": changes, "people": people, "warnings": warnings }),
        )
    }
}
