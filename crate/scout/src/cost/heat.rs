//! The worst frame at each place, estimated or recorded.

use std::collections::BTreeMap;

use footfall_level::{Level, Point};
use footfall_sim::Scene;
use footfall_world::World;
use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fit::Recorded;
use super::{Estimator, Stance, total_ms};
use crate::rounded;

/// Tiles grow until there are no more than this.
const MOST_TILES: usize = 2_500;
/// Recorded frames are gathered by this many directions.
const DIRECTIONS: f32 = 16.0;
/// Heats on the ramp. The gap between them marks the budget.
const UNDER: [f64; 2] = [0.02, 0.28];
const OVER: [f64; 2] = [0.6, 1.0];
/// Metres between the places on a list of the worst.
const APART: f64 = 8.0;

/// A frame at one place and direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FrameCost {
    /// The player's feet.
    pub at: Point,
    pub yaw: f64,
    pub ms: f64,
    /// Both are 0 for a recorded frame.
    pub triangles: u32,
    pub objects: u32,
    /// The ids of the entities whose costs are in it.
    pub entities: Vec<String>,
}

impl Estimator {
    /// Without a `yaw`, for the worst direction.
    pub fn estimate(&self, level: &Level, world: &World, feet: Vec3, yaw: Option<f32>) -> FrameCost {
        let moment = self.at_rest(feet);
        let stance = Stance { feet, yaw: yaw.unwrap_or_else(|| self.worst_yaw(world, feet, &moment)) };
        let (load, charges) = (self.load(world, stance, &moment), self.charges(world, stance, &moment));
        FrameCost {
            at: world.geometry.to_level(feet).map(rounded),
            yaw: rounded(stance.yaw.rem_euclid(360.0).into()),
            ms: load.ms(&self.prices) + total_ms(&charges),
            triangles: load.triangles,
            objects: load.objects,
            entities: charges.iter().map(|charge| level.entities[charge.entity].id.clone()).collect(),
        }
    }
}

/// Gathers items by the tile and storey of their feet, and gives the tiles' side in metres.
fn tiled<T: Copy>(world: &World, items: &[T], feet: impl Fn(&T) -> Vec3) -> (f64, Vec<Vec<T>>) {
    let mut tile = f64::from(world.body.tile().min(2.0));
    loop {
        let mut tiles: BTreeMap<[i32; 3], Vec<T>> = BTreeMap::new();
        let side = DVec3::new(tile, f64::from(world.body.height).max(tile / 4.0), tile);
        for item in items {
            // Half a storey up, so that a floor at zero is not on a border.
            let key = (DVec3::from(world.geometry.to_level(feet(item))) / side + DVec3::Y / 2.0).floor();
            tiles.entry(key.as_ivec3().to_array()).or_default().push(*item);
        }
        if tiles.len() <= MOST_TILES {
            return (tile, tiles.into_values().collect());
        }
        tile *= 2.0;
    }
}

/// The side of a tile in metres, and where to stand in each tile of the floor that players can reach.
pub fn standpoints(scene: &Scene) -> (f64, Vec<Vec3>) {
    let places = &scene.world().places;
    let counted = places.ids().filter(|&place| scene.is_reachable(place) || scene.start_place().is_none());
    let (tile, tiles) =
        tiled(scene.world(), &counted.map(|place| places[place]).collect::<Vec<_>>(), |own| own.at);
    let standpoint = |places: Vec<footfall_world::Place>| {
        let middle = places.iter().map(|place| place.at).sum::<Vec3>() / places.len() as f32;
        let rank = |place: &footfall_world::Place| place.at.distance(middle) / tile as f32 - place.area;
        places.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|place| place.at)
    };
    (tile, tiles.into_iter().filter_map(standpoint).collect())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CostMap {
    /// Metres along a tile's side.
    pub tile: f64,
    pub budget_ms: f64,
    /// The worst direction in each tile.
    pub frames: Vec<FrameCost>,
}

/// What the colours of a [`CostMap`] mean.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct CostBand {
    pub is_over: bool,
    pub tiles: u32,
    /// The least and the most.
    pub ms: [f64; 2],
    /// Their heats, from 0 to 1.
    pub heats: [f64; 2],
}

impl CostMap {
    pub fn estimated(estimator: &Estimator, level: &Level, scene: &Scene) -> Self {
        let (tile, standpoints) = standpoints(scene);
        let frames = standpoints.into_iter().map(|feet| estimator.estimate(level, scene.world(), feet, None));
        Self { tile, budget_ms: level.budget(), frames: frames.collect() }
    }

    /// A direction's time is the median of its frames, so that one hitch does not paint a tile.
    pub fn recorded(recorded: &[Recorded], level: &Level, world: &World) -> Self {
        let (tile, tiles) = tiled(world, recorded, |own| own.stance.feet);
        let direction =
            |own: &Recorded| (own.stance.yaw / 360.0 * DIRECTIONS + 0.5) as u32 % DIRECTIONS as u32;
        let worst = |mut frames: Vec<Recorded>| {
            frames.sort_by(|a, b| direction(a).cmp(&direction(b)).then(a.ms.total_cmp(&b.ms)));
            let medians = frames.chunk_by(|a, b| direction(a) == direction(b)).map(|own| own[own.len() / 2]);
            let Recorded { stance, ms } = medians.max_by(|a, b| a.ms.total_cmp(&b.ms))?;
            let (at, yaw) = (world.geometry.to_level(stance.feet).map(rounded), rounded(stance.yaw.into()));
            Some(FrameCost { at, yaw, ms, triangles: 0, objects: 0, entities: Vec::new() })
        };
        Self { tile, budget_ms: level.budget(), frames: tiles.into_iter().filter_map(worst).collect() }
    }

    /// For the tiles within the budget, and for those over it, where there are any.
    pub fn bands(&self) -> Vec<CostBand> {
        let band = |is_over: bool| {
            let own = || self.frames.iter().map(|own| own.ms).filter(|&ms| (ms > self.budget_ms) == is_over);
            let ms = [own().reduce(f64::min)?, own().reduce(f64::max)?];
            Some(CostBand {
                is_over,
                tiles: own().count() as u32,
                ms,
                heats: if is_over { OVER } else { UNDER },
            })
        };
        [false, true].into_iter().filter_map(band).collect()
    }

    /// Each frame with its heat from 0 to 1.
    pub fn heats(&self) -> impl Iterator<Item = (&FrameCost, f32)> {
        let bands = self.bands();
        self.frames.iter().filter_map(move |frame| {
            let band = bands.iter().find(|band| band.is_over == (frame.ms > self.budget_ms))?;
            let share = (frame.ms - band.ms[0]) / (band.ms[1] - band.ms[0]).max(0.01);
            Some((frame, (band.heats[0] + (band.heats[1] - band.heats[0]) * share) as f32))
        })
    }

    /// The dearest places that are well apart, worst first.
    pub fn worst(&self, count: usize) -> Vec<FrameCost> {
        let mut sorted: Vec<&FrameCost> = self.frames.iter().collect();
        sorted.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        let mut worst: Vec<FrameCost> = Vec::new();
        for frame in sorted {
            let is_apart = |other: &FrameCost| DVec3::from(other.at).distance(frame.at.into()) > APART;
            if worst.len() < count && worst.iter().all(is_apart) {
                worst.push(frame.clone());
            }
        }
        worst
    }
}
