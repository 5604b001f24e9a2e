//! Vision cones on the floor, cut off by what stops sight.

use footfall_level::Vision;
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::Standing;
use crate::overlay::CASING;
use crate::surface::crossing;
use crate::{Color, Geometry, Overlay};

const FILL: Color = [232, 60, 48, 46];
const RIM: Color = [214, 48, 40, 150];
/// Metres above the floor.
const LIFT: f64 = 0.05;
/// Metres of a cone that are drawn, at most.
const LONGEST: f64 = 200.0;
const DEGREES_PER_RAY: f64 = 1.5;
/// Tests of a triangle or a wall for one picture. Past them cones are drawn whole and coarse, and frames stay quick.
const BUDGET: usize = 1_000_000;

/// `rise` is the metres above a watcher's foot at which walls cut its cone.
pub(super) fn cones(cast: &[Standing], geometry: &Geometry, rise: f64) -> Overlay {
    let (mut overlay, mut budget) = (Overlay::default(), BUDGET);
    let watchers = cast.iter().filter_map(|one| Some((one, one.vision?)));
    for (watcher, Vision { angle, range }) in watchers.filter(|(_, cone)| cone.angle * cone.range > 0.0) {
        let (foot, range) = (watcher.foot + DVec3::Y * LIFT, range.min(LONGEST));
        let walls = walls(geometry, watcher.foot + DVec3::Y * rise, range, &mut budget);
        let rays = (angle / if budget > 0 { DEGREES_PER_RAY } else { 20.0 }).ceil() as usize;
        budget = budget.saturating_sub(rays * (walls.len() + 20));
        let end = |ray: usize| {
            let (sin, cos) =
                libm::sincos((watcher.yaw + angle * (ray as f64 / rays as f64 - 0.5)).to_radians());
            let reach =
                walls.iter().filter_map(|&wall| meets(DVec2::new(sin, cos), wall)).fold(range, f64::min);
            foot + DVec3::new(sin, 0.0, cos) * reach
        };
        let ends: Vec<DVec3> = (0..=rays).map(end).collect();
        for pair in ends.windows(2) {
            overlay.triangle([foot, pair[0], pair[1]], FILL);
        }
        // All the pale edge comes first, or it would cut the rim into dashes.
        for (color, width) in [(CASING, 3.0), (RIM, 1.0)] {
            ends.windows(2).for_each(|pair| overlay.line(pair[0], pair[1], color, width));
        }
        if angle < 360.0 {
            [ends[0], ends[rays]].into_iter().for_each(|end| overlay.cased_line(foot, end, RIM, 1.0));
        }
    }
    overlay
}

/// What stops sight at the height of `eye`, as lines on a plan that is centred on it.
fn walls(geometry: &Geometry, eye: DVec3, range: f64, budget: &mut usize) -> Vec<[DVec2; 2]> {
    let reach = DVec3::new(range, 0.001, range);
    let (around, local) = (Bounds { min: eye - reach, max: eye + reach }, eye - geometry.origin());
    let mut walls = Vec::new();
    for triangles in geometry.chunks().flat_map(|chunk| chunk.screens(around)) {
        *budget = budget.saturating_sub(triangles.len());
        if *budget == 0 {
            return Vec::new();
        }
        let lines = triangles.iter().filter_map(|corners| crossing(corners, local.y as f32));
        walls.extend(lines.map(|ends| ends.map(|end| (Vec3::from(end).as_dvec3() - local).xz())));
    }
    walls
}

/// How far from the origin a ray meets a wall.
fn meets(way: DVec2, [from, to]: [DVec2; 2]) -> Option<f64> {
    let across = way.perp_dot(to - from);
    let (distance, share) = (from.perp_dot(to - from) / across, from.perp_dot(way) / across);
    (distance >= 0.0 && (-1e-6..=1.0 + 1e-6).contains(&share)).then_some(distance)
}
