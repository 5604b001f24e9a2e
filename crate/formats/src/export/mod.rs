//! The one way out for a level.

mod names;
mod obj;

use footfall_level::{Level, Problem, explain_json};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(crate) use names::Names;

use crate::{gltf, quake, tiled};

/// Choices that only some formats heed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExportOptions {
    /// GLB: the name of whatever stops a player ends in `-col`, so that Godot gives it collision.
    pub godot_collision: bool,
    /// Tiled: the height in metres of the storey's floor. By default it is the start's.
    pub storey: Option<f64>,
    /// Tiled: metres to a tile. By default 1 for a level that lies on such a grid, and 0.5 otherwise.
    pub tile: Option<f64>,
}

/// A file's content.
#[derive(Clone, Debug, PartialEq)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// What the format cannot hold, in plain words.
    pub left_out: Vec<String>,
}

impl Exported {
    /// A file that holds all that it should.
    pub(crate) fn whole(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), left_out: Vec::new() }
    }

    /// Says what is left out, where that `applies`.
    #[must_use]
    pub(crate) fn without(mut self, applies: bool, what: impl Into<String>) -> Self {
        self.left_out.extend(applies.then(|| what.into()));
        self
    }
}

/// What a file carries as markup of the whole level: its name, player, run settings, types and profiles.
pub(crate) fn head(level: &Level) -> Level {
    Level { start: None, sketch: None, lesson: None, source: None, ..level.without_lists() }
}

/// Reads back a block, a mesh or an entity that a file carries as JSON.
pub(crate) fn from_markup<T: DeserializeOwned>(json: &str) -> Result<T, Problem> {
    let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
    // The user wrote no such text, so only the key is named.
    read.map_err(|error| Problem {
        place: error.path().to_string().trim_matches('.').to_owned(),
        ..explain_json("", error.inner())
    })
}

/// Writes a valid level in the format that the extension of `file_name` stands for.
pub fn export(level: &Level, file_name: &str, options: &ExportOptions) -> Result<Exported, Problem> {
    let extension = file_name.rsplit_once('.').map_or("", |(_, extension)| extension);
    match extension.to_ascii_lowercase().as_str() {
        "json" => Ok(Exported::whole(level.to_text())),
        "glb" => gltf::write(level, options),
        "obj" => obj::write(level),
        "map" => quake::write(level),
        "tmx" => tiled::write_tmx(level, options),
        "tmj" => tiled::write_json(level, options),
        "svg" => crate::plan::write(level),
        "csv" => Ok(crate::pathos::weights::write(level)),
        "profiles" => Ok(Exported::whole(crate::pathos::profiles::write(level))),
        _ => Err(Problem::new(
            file_name,
            "the name must end in a format that Footfall writes: .footfall.json, .glb, .obj, .map (Quake), .tmx or .tmj (Tiled), \
             .svg (a plan), .csv (PathOS weights) or .profiles",
        )),
    }
}
