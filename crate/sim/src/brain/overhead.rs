//! The terms that tell ways to explore apart, for a player who looks down on the level.

use footfall_world::larger;
use glam::Vec3Swizzles;

use super::Faculties;
use super::score::{Candidate, fading};
use super::terms::Terms;
use crate::MODEL;
use crate::navigate::Spot;

/// What a spot gains and loses. Only the differences between spots matter, so the caller lifts the best to 0.
pub(super) fn spot_terms(spot: &Spot) -> Terms {
    Terms {
        distance: -MODEL.effort * libm::logf(1.0 + spot.metres / MODEL.effort_from),
        straight_on: MODEL.in_line * f32::from(spot.is_in_line),
        running_on: -MODEL.running_on * f32::from(spot.runs_on),
        ..Terms::default()
    }
}

/// Marks down the ways that lead toward an enemy or a hazard, unless the player relishes it.
pub(super) fn heed_hazards(ways: &mut [Candidate], own: &Faculties<'_>) {
    for item in own.memory.items().iter().filter(|item| item.impression.is_hazard) {
        let offset = item.at() - own.navigator.feet();
        let unease = MODEL.wariness * larger(1.0 - item.impression.liking, 0.0) * fading(offset.length());
        let toward = offset.xz().normalize_or_zero();
        for candidate in &mut *ways {
            let cos = larger(toward.dot(candidate.way), 0.0);
            candidate.terms.wariness -= unease * (cos * cos) * (cos * cos);
        }
    }
}
