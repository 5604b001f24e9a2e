//! What an import found, and what it made of each thing: all that the preview shows.

use footfall_level::limits::grouped;
use footfall_level::{MapView, Problem, UpAxis};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Survey {
    /// Such as `Tiled map`.
    pub format: String,
    /// Metres to a tile or a unit.
    pub scale: f64,
    /// Only for a file in three dimensions.
    pub up: Option<UpAxis>,
    /// Only for a flat map.
    pub view: Option<MapView>,
    /// It is seen from the top only because nothing was chosen, and looks like a platformer.
    pub looks_side: bool,
    /// The levels to choose from, if there are several.
    pub levels: Vec<String>,
    pub level: Option<String>,
    pub layers: Vec<Found>,
    pub classes: Vec<Found>,
    pub legend: Vec<Found>,
    pub left_out: Vec<LeftOut>,
}

/// A layer, a class of objects or a symbol.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Found {
    pub name: String,
    /// Its tiles, triangles or objects.
    pub count: usize,
    /// The role or type that it was given.
    pub meaning: String,
}

/// Things of one kind that the level does not have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LeftOut {
    /// Such as `image layers`.
    pub what: String,
    pub count: usize,
}

impl Survey {
    pub(super) fn left_out_warning(&self) -> Option<Problem> {
        const MOST: usize = 12;
        let named = |rows: &[Found], noun: &str| -> Vec<_> {
            let left = rows.iter().filter(|row| row.meaning == "left_out" && row.count > 0);
            left.map(|row| (format!("{noun}{}", row.name), row.count)).collect()
        };
        let others = self.left_out.iter().map(|left| (left.what.clone(), left.count));
        let all = others.chain(named(&self.layers, "layer ")).chain(named(&self.classes, ""));
        let mut all: Vec<_> =
            all.map(|(what, count)| format!("{what} ({})", grouped(count as u64))).collect();
        if all.len() > MOST {
            let more = all.split_off(MOST).len();
            all.push(format!("and {more} more"));
        }
        (!all.is_empty()).then(|| Problem::new("", format!("left out: {}", all.join(", "))))
    }
}
