//! How alike two footprints are.

use footfall_level::{FINAL_GOAL, Level, MANDATORY_GOAL};
use footfall_sim::Scene;
use footfall_world::PlaceId;
use schemars::JsonSchema;
use serde::Serialize;

use super::detours::detours;
use super::footprint::Footprint;

/// A figure is absent where people leave nothing to predict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Likeness {
    /// Pearson's r between the shares of people and of players who entered each reachable place.
    pub all: Option<f64>,
    /// The same over the places off every shortest route.
    pub detours: Option<f64>,
    /// The players' median path over the people's.
    pub length: Option<f64>,
}

impl Likeness {
    /// What a fit makes as large as it can.
    pub fn merit(&self) -> f64 {
        let misjudged = self.length.map_or(0.0, |length| libm::log(length.max(1e-3)).abs());
        self.all.unwrap_or(0.0) + self.detours.unwrap_or(0.0) - misjudged / 2.0
    }
}

/// The places that each score is taken over.
pub(super) struct Yardstick {
    pub reachable: Vec<PlaceId>,
    detours: Vec<PlaceId>,
}

impl Yardstick {
    pub fn new(level: &Level, scene: &Scene) -> Self {
        let of = |kind| {
            Vec::from_iter((0..level.entities.len()).filter(|&entity| level.entities[entity].is(kind)))
        };
        let is_detour = detours(scene, &of(MANDATORY_GOAL), &of(FINAL_GOAL));
        let reachable: Vec<_> =
            scene.world().places.ids().filter(|&place| scene.is_reachable(place)).collect();
        let detours =
            reachable.iter().copied().filter(|place| is_detour.as_ref().is_some_and(|is| is[place.index()]));
        Self { detours: detours.collect(), reachable }
    }

    pub fn score(&self, people: &Footprint, players: &Footprint) -> Likeness {
        let over = |places: &[PlaceId]| {
            let [theirs, ours] = [people, players]
                .map(|group| Vec::from_iter(places.iter().map(|place| group.entered[place.index()])));
            let varies = theirs.iter().any(|&count| count != theirs[0]);
            varies.then(|| pearson(&theirs, &ours))
        };
        let metres = people.median_metres();
        Likeness {
            all: over(&self.reachable),
            detours: over(&self.detours),
            length: (metres > 0.0).then(|| players.median_metres() / metres),
        }
    }
}

/// 0 if either side never varies.
fn pearson(first: &[f64], second: &[f64]) -> f64 {
    let [a, b] = [first, second].map(|values| values.iter().sum::<f64>() / values.len() as f64);
    let (mut ab, mut aa, mut bb) = (0.0, 0.0, 0.0);
    for (x, y) in first.iter().zip(second) {
        (ab, aa, bb) = (ab + (x - a) * (y - b), aa + (x - a) * (x - a), bb + (y - b) * (y - b));
    }
    if aa * bb > 1e-18 { ab / (aa * bb).sqrt() } else { 0.0 }
}
