//! What counting needs to know of a baked level, for a thread that has not baked it.

use footfall_level::{FINAL_GOAL, Level, MANDATORY_GOAL, Point, Sort};
use footfall_sim::{Batch, Scene};
use serde::{Deserialize, Serialize};

use super::Storeys;
use crate::HEAT_TILE;
use crate::heatmap::band;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Optional,
    Mandatory,
    Exit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The batch's profiles, in the order of its segments.
    pub profiles: Vec<String>,
    pub storeys: Storeys,
    /// The foot of each entity.
    pub feet: Vec<Point>,
    pub(super) purposes: Vec<Purpose>,
}

impl Layout {
    /// Without its storeys, which take a look at every place.
    pub(super) fn new(level: &Level, batch: &Batch) -> Self {
        let purposes = level.entities.iter().map(|entity| match entity {
            _ if entity.is(FINAL_GOAL) => Purpose::Exit,
            _ if entity.is(MANDATORY_GOAL) => Purpose::Mandatory,
            _ => Purpose::Optional,
        });
        Self {
            profiles: batch.population.iter().map(|segment| segment.name.clone()).collect(),
            storeys: Storeys::default(),
            feet: level.entities.iter().map(|entity| entity.at).collect(),
            purposes: purposes.collect(),
        }
    }
}

/// A place, and a fine tile that it lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Plot {
    pub place: u32,
    /// Tiles, millimetres and tiles.
    pub at: [i32; 3],
}

/// Where the places that players can reach lie. It is as large as the floor, so it is made only for the map of what was seen.
pub(super) fn floor_plan(scene: &Scene) -> Vec<Plot> {
    let world = scene.world();
    let plot = |cell| {
        let [x, y, z] = world.geometry.to_level(world.grid.middle(cell));
        let [x, z] = [x, z].map(|metres| (metres / f64::from(HEAT_TILE)).floor() as i32);
        Plot { place: world.grid.place(cell).0, at: [x, (y * 1000.0).round() as i32, z] }
    };
    let mut plan: Vec<Plot> =
        world.grid.cells().filter(|&cell| scene.is_reachable(world.grid.place(cell))).map(plot).collect();
    let key = |plot: &Plot| (plot.place, plot.at[0], band(plot.at[1]), plot.at[2]);
    plan.order_by_key(key);
    plan.dedup_by_key(|plot| key(plot));
    plan
}
