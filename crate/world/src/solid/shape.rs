//! Each block shape as convex pieces.

use std::f64::consts::TAU;

use footfall_level::{Block, Shape};
use glam::DVec3;

use super::{Convex, Solid};

const CYLINDER_SIDES: usize = 24;
/// Metres: the thickness of a tread of open stairs.
const TREAD: f64 = 0.1;

/// A block's own shape, before any cut.
pub fn uncut(block: &Block) -> Solid {
    let [width, height, depth] = block.size;
    let (x, z) = (width / 2.0, depth / 2.0);
    let (sin, cos) = sin_cos_degrees(block.yaw);
    let place =
        |x: f64, y: f64, z: f64| DVec3::from(block.at) + DVec3::new(x * cos + z * sin, y, z * cos - x * sin);
    let extrude = |outline: &[[f64; 2]], bottom: f64, top: f64| {
        let ring = |y: f64| outline.iter().map(|&[x, z]| place(x, y, z)).collect::<Vec<_>>();
        Convex::between(&ring(bottom), &ring(top))
    };
    let slab = |front: f64, back: f64, bottom: f64, top: f64| {
        extrude(&[[-x, front], [x, front], [x, back], [-x, back]], bottom, top)
    };

    let mut pieces = match block.shape {
        Shape::Box => vec![slab(-z, z, 0.0, height)],
        Shape::Ramp => {
            let side = |x: f64| [place(x, 0.0, -z), place(x, 0.0, z), place(x, height, z)];
            vec![Convex::between(&side(-x), &side(x))]
        }
        Shape::Stairs => {
            let steps = block.step_count();
            let share = |step: u32| f64::from(step) / f64::from(steps);
            let step = |step: u32| {
                let top = height * share(step + 1);
                let bottom = if block.open { (top - TREAD).max(height * share(step)) } else { 0.0 };
                slab(depth * share(step) - z, depth * share(step + 1) - z, bottom, top)
            };
            (0..steps).map(step).collect()
        }
        Shape::Cylinder => {
            let corner = |side: usize| libm::sincos(TAU * side as f64 / CYLINDER_SIDES as f64);
            let outline: Vec<_> =
                (0..CYLINDER_SIDES).map(corner).map(|(sin, cos)| [x * sin, z * cos]).collect();
            vec![extrude(&outline, 0.0, height)]
        }
        Shape::Prism => convex_parts(&block.outline).iter().map(|part| extrude(part, 0.0, height)).collect(),
    };
    // A size too small to tell its sides apart leaves no piece.
    pieces.retain(|piece| piece.faces.len() >= 4);
    Solid { pieces }
}

/// The most triangles that [`uncut`] makes.
pub(super) fn triangle_count(block: &Block) -> usize {
    match block.shape {
        Shape::Box => 12,
        Shape::Ramp => 8,
        Shape::Stairs => 12 * block.step_count() as usize,
        Shape::Cylinder => 4 * CYLINDER_SIDES - 4,
        Shape::Prism => 8 * block.outline.len().saturating_sub(2),
    }
}

/// Exact at right angles, so that a turned wall still lies on the grid.
fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        turn => libm::sincos(turn.to_radians()),
    }
}

/// The outline itself if it is convex, or else its triangles.
fn convex_parts(outline: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let turn = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|ahead| outline[(index + ahead) % outline.len()]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    };
    if outline.len() >= 3
        && [1.0, -1.0].iter().any(|sign| (0..outline.len()).all(|index| sign * turn(index) > 0.0))
    {
        return vec![outline.to_vec()];
    }
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().copied(), &[], &mut corners);
    corners
        .chunks_exact(3)
        .map(|triangle| triangle.iter().map(|&corner| outline[corner as usize]).collect())
        .collect()
}
