//! Which columns a triangle covers, seen from above.

use glam::{IVec2, Vec3};

use super::Window;
use crate::Triangle;

/// Each edge with its ends in the order of z, so that two triangles that share it compute the same crossings.
fn edges(triangle: &Triangle) -> [(Vec3, Vec3); 3] {
    let [a, b, c] = triangle.corners;
    [(a, b), (b, c), (c, a)].map(|(from, to)| if from.z <= to.z { (from, to) } else { (to, from) })
}

fn crossing((from, to): (Vec3, Vec3), z: f32) -> Vec3 {
    from + (to - from) * ((z - from.z) / (to.z - from.z))
}

/// The lowest and highest x of the part of a triangle between two values of z.
pub(super) fn span_between(triangle: &Triangle, near: f32, far: f32) -> Option<(f32, f32)> {
    let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
    for edge @ (from, to) in edges(triangle) {
        if from.z <= far && to.z >= near {
            let first = if from.z < near { crossing(edge, near).x } else { from.x };
            let last = if to.z > far { crossing(edge, far).x } else { to.x };
            (low, high) = (low.min(first).min(last), high.max(first).max(last));
        }
    }
    (low <= high).then_some((low, high))
}

/// Calls `visit` with the index of each column whose middle the triangle covers, and its height there.
///
/// A middle on a shared edge goes to exactly one of the two triangles.
pub(super) fn each_column(triangle: &Triangle, window: &Window, mut visit: impl FnMut(usize, f32)) {
    let first_from =
        |at: f32, corner: i32| ((at / window.cell - 0.5).ceil() as i32 - corner).clamp(0, window.side());
    let edges = edges(triangle);
    for row in first_from(triangle.min().z, window.corner.y)..first_from(triangle.max().z, window.corner.y) {
        let z = window.middle(IVec2::new(0, row)).y;
        let mut ends =
            edges.iter().filter(|(from, to)| from.z <= z && z < to.z).map(|&edge| crossing(edge, z));
        let (Some(a), Some(b)) = (ends.next(), ends.next()) else { continue };
        let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
        let gradient = (right.y - left.y) / (right.x - left.x);
        for x in first_from(left.x, window.corner.x)..first_from(right.x, window.corner.x) {
            let column = IVec2::new(x, row);
            visit(
                window.index(column),
                left.y + gradient * (window.middle(column).x - left.x).clamp(0.0, right.x - left.x),
            );
        }
    }
}
