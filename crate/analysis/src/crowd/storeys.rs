//! The heights at which a level has its floors.

use std::collections::BTreeMap;

use footfall_level::Sort;
use footfall_sim::Scene;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Metres. Floors are gathered by heights rounded to this.
const STEP: f64 = 0.25;
/// Square metres, and the share of the largest storey, below which a floor is only a landing or a ledge.
const LEAST_AREA: f64 = 9.0;
const LEAST_SHARE: f64 = 0.03;
/// Metres below its floor at which a storey takes over from the one under it.
const DIP: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Storey {
    /// Metres: the height of most of its floor.
    pub floor: f64,
    /// Metres: a height slice that shows it.
    pub slice: f64,
}

/// Lowest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Storeys(pub Vec<Storey>);

impl Storeys {
    /// The largest level floors that players can reach, each clear of the others by more than a player's height.
    pub fn new(scene: &Scene) -> Self {
        let world = scene.world();
        let mut areas: BTreeMap<i32, f64> = BTreeMap::new();
        for place in world.places.ids().filter(|&place| scene.is_reachable(place)) {
            let height = world.geometry.to_level(world.places[place].at)[1];
            *areas.entry((height / STEP).round() as i32).or_default() += f64::from(world.places[place].area);
        }
        let mut areas: Vec<_> =
            areas.into_iter().map(|(step, area)| (f64::from(step) * STEP, area)).collect();
        areas.order_by(|a, b| b.1.total_cmp(&a.1));

        let clearance = (world.player.height / STEP).ceil() * STEP;
        let least = areas.first().map_or(0.0, |&(_, most)| (most * LEAST_SHARE).max(LEAST_AREA).min(most));
        let mut floors: Vec<f64> = Vec::new();
        for (height, area) in areas {
            if area >= least && floors.iter().all(|floor| (floor - height).abs() > clearance) {
                floors.push(height);
            }
        }
        floors.order_by(f64::total_cmp);
        Self(floors.into_iter().map(|floor| Storey { floor, slice: floor + clearance }).collect())
    }

    /// The storey that a height belongs to, counted from 0. Stairs belong to the one below for most of their rise.
    pub fn at(&self, height: f64) -> usize {
        self.0.partition_point(|storey| storey.floor - DIP <= height).saturating_sub(1)
    }

    /// Whether a height is on the `chosen` storey. If the level has no such storey, every height is.
    pub fn shows(&self, chosen: Option<usize>, height: f64) -> bool {
        chosen.is_none_or(|storey| storey >= self.0.len() || storey == self.at(height))
    }
}
