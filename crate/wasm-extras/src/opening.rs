//! Files that become levels.

use footfall_boundary::{from_json, to_js};
use footfall_formats::import::{Bundle, Preview};
use wasm_bindgen::prelude::*;

/// Refuses a file by its size, before it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(footfall_formats::check_size(bytes as u64)?)
}

/// Files that were chosen or dropped together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Importer(Bundle);

#[wasm_bindgen]
impl Importer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a file among many is worth reading.
    pub fn wants(path: &str) -> bool {
        Bundle::wants(path)
    }

    /// Refuses a further file by its size, before it is read.
    #[wasm_bindgen(js_name = checkRoom)]
    pub fn check_room(&self, bytes: f64) -> Result<(), JsError> {
        Ok(self.0.check_room(bytes as u64)?)
    }

    /// A file, or a zip of files.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(self.0.add(path, bytes)?)
    }

    /// The paths of the files that are levels.
    pub fn levels(&self) -> Vec<String> {
        self.0.levels()
    }

    /// What a legend file among them says.
    #[wasm_bindgen(unchecked_return_type = "Record<string, string>")]
    pub fn legend(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.legend())
    }

    /// `choices` is JSON. `current` is the text of a level to update.
    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').Preview")]
    pub fn preview(
        &self,
        path: Option<String>,
        choices: &str,
        current: Option<String>,
    ) -> Result<JsValue, JsError> {
        to_js(&Preview::new(&self.0, path, &from_json(choices)?, current.as_deref())?)
    }
}
