//! Where the plane of play cuts the level's shapes.

use footfall_world::solid::Convex;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Metres. A corner this near the plane lies on it.
const ON_PLANE: f64 = 1e-7;

/// The points at which the plane at depth `z` meets the edges of a flat face.
pub(crate) fn of_face(corners: &[DVec3], z: f64) -> impl Iterator<Item = DVec2> {
    (0..corners.len()).filter_map(move |index| {
        let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
        // Always measured from the same end, so that both faces of an edge get the same point.
        let (back, front) = if from.z < to.z { (from, to) } else { (to, from) };
        if (from.z - z).abs() <= ON_PLANE {
            Some(from.xy())
        } else {
            (back.z < z - ON_PLANE && front.z > z + ON_PLANE)
                .then(|| (back + (front - back) * ((z - back.z) / (front.z - back.z))).xy())
        }
    })
}

pub(crate) fn of_piece(piece: &Convex, z: f64) -> Vec<DVec2> {
    piece.faces.iter().flat_map(|face| of_face(&face.corners, z)).collect()
}
