//! Fits the prices to frame times from the real game.

use std::collections::BTreeMap;

use footfall_formats::frame_times::FrameTime;
use footfall_level::{Prices, Problem};
use footfall_world::World;
use glam::{BVec3, DMat3, DVec3};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimator, Load, Stance, stand, total_ms};

/// Frames whose views are counted for a fit. They are spread evenly through the file.
const MOST_FITTED: usize = 1_500;
/// Rounds in which frames far from the fit lose weight.
const ROUNDS: usize = 12;

/// A recorded frame, on the level's floor.
#[derive(Clone, Copy, Debug)]
pub struct Recorded {
    pub stance: Stance,
    pub ms: f64,
}

/// Stands each frame on the floor below it, so that feet and camera positions both serve.
pub fn settle(
    times: &[FrameTime],
    world: &World,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Recorded>, Problem> {
    let mut floors = BTreeMap::new();
    let mut settled = |time: &FrameTime| {
        let given = world.geometry.from_level(time.at);
        let key = (given / world.body.cell).floor().as_ivec3().to_array();
        // Frames come many to a cell, and the first stands for them all.
        let feet = (*floors.entry(key).or_insert_with(|| stand(world, given).ok()))?;
        Some(Recorded { stance: Stance { feet, yaw: time.yaw.rem_euclid(360.0) as f32 }, ms: time.ms })
    };
    let recorded: Vec<Recorded> = times.iter().filter_map(&mut settled).collect();
    if recorded.is_empty() {
        let cause =
            "no frame was recorded over this level's floor; positions must be in its metres, with y up";
        return Err(Problem::new("", cause));
    }
    if recorded.len() < times.len() {
        let cause = format!(
            "{} of {} frames are over no floor, and are left out",
            times.len() - recorded.len(),
            times.len()
        );
        warnings.push(Problem::new("", cause));
    }
    Ok(recorded)
}

/// A recorded time less the entities' own costs, and what was in view.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub load: Load,
    pub ms: f64,
}

/// The frames that a fit rests on.
pub fn fitted(recorded: &[Recorded]) -> impl ExactSizeIterator<Item = &Recorded> {
    recorded.iter().step_by(recorded.len().div_ceil(MOST_FITTED).max(1))
}

impl Estimator {
    pub fn observe(&self, world: &World, &Recorded { stance, ms }: &Recorded) -> Observation {
        let moment = self.at_rest(stance.feet);
        Observation {
            load: self.load(world, stance, &moment),
            ms: ms - total_ms(&self.charges(world, stance, &moment)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PriceFit {
    pub prices: Prices,
    pub frames: u32,
    /// The mean distance of the estimate from the recorded time, with the old prices and with the new.
    pub error_before_ms: f64,
    pub error_after_ms: f64,
}

impl PriceFit {
    /// Least squares with no price below 0, weighted after Huber so that hitches count for little.
    pub fn new(observations: &[Observation], before: &Prices) -> Self {
        let errors =
            |prices: Prices| observations.iter().map(move |own| (own.load.ms(&prices) - own.ms).abs());
        let mut weights = vec![1.0; observations.len()];
        let mut prices = *before;
        for _ in 0..ROUNDS {
            prices = least_squares(observations, &weights);
            let mut sorted: Vec<f64> = errors(prices).collect();
            sorted.sort_by(f64::total_cmp);
            let usual = 2.0 * sorted.get(sorted.len() / 2).unwrap_or(&0.0) + 1e-9;
            weights = errors(prices).map(|error| (usual / error).min(1.0)).collect();
        }
        let mean = |prices: Prices| errors(prices).sum::<f64>() / observations.len().max(1) as f64;
        Self {
            prices,
            frames: observations.len() as u32,
            error_before_ms: mean(*before),
            error_after_ms: mean(prices),
        }
    }
}

/// With three prices, every choice of which to hold at 0 can be tried. Of equal fits, the plainest comes first.
fn least_squares(observations: &[Observation], weights: &[f64]) -> Prices {
    let (mut products, mut sums) = (DMat3::ZERO, DVec3::ZERO);
    for (&Observation { load, ms }, weight) in observations.iter().zip(weights) {
        let terms = DVec3::new(1.0, f64::from(load.triangles) / 1000.0, load.objects.into());
        products += DMat3::from_cols(terms * terms.x, terms * terms.y, terms * terms.z) * *weight;
        sums += terms * ms * *weight;
    }
    let (mut best, mut best_gain) = (DVec3::ZERO, 0.0);
    for free in [1, 3, 5, 7, 2, 4, 6] {
        let mask = DVec3::from(BVec3::from([1, 2, 4].map(|bit| free & bit != 0)));
        let keep = DMat3::from_diagonal(mask);
        let matrix = keep * products * keep + DMat3::from_diagonal(1.0 - mask);
        // Terms that always move together cannot be told apart.
        if matrix.determinant() <= 1e-10 * matrix.x_axis.x * matrix.y_axis.y * matrix.z_axis.z {
            continue;
        }
        let prices = matrix.inverse() * (sums * mask);
        if prices.min_element() >= 0.0 && prices.dot(sums) > best_gain * (1.0 + 1e-12) {
            (best, best_gain) = (prices, prices.dot(sums));
        }
    }
    let [base_ms, thousand_triangles_ms, object_ms] =
        best.to_array().map(|ms| ((ms * 1e5).round() / 1e5).min(Prices::MOST));
    Prices { base_ms, thousand_triangles_ms, object_ms }
}
