//! Computed coordinates, as a level file keeps them.

use std::collections::BTreeMap;

use footfall_level::{Mesh, Point, limits};
use glam::DVec3;

pub(crate) fn tidy(point: DVec3) -> Point {
    point.to_array().map(footfall_level::tidy)
}

/// Degrees, to a thousandth.
pub(crate) fn yaw_of(ahead: DVec3) -> f64 {
    ((libm::atan2(ahead.x, ahead.z).to_degrees() * 1e3).round() / 1e3).rem_euclid(360.0) + 0.0
}

pub(crate) fn vertices(mesh: &Mesh) -> impl Iterator<Item = DVec3> {
    mesh.positions.as_chunks::<3>().0.iter().copied().map(DVec3::from)
}

/// A mesh in which triangles share the corners that they have in common.
pub(crate) fn weld(triangles: impl Iterator<Item = [DVec3; 3]>) -> Result<Mesh, &'static str> {
    let mut mesh = Mesh::new(String::new(), Vec::new(), Vec::new());
    let mut numbers = BTreeMap::new();
    for corner in triangles.flatten() {
        if !corner.is_finite() {
            return Err("a vertex has a number that is not finite");
        }
        if corner.abs().max_element() > limits::COORDINATE {
            return Err("a vertex is past the limit of 1,000 km from the origin");
        }
        let corner = tidy(corner);
        mesh.indices.push(*numbers.entry(corner.map(f64::to_bits)).or_insert_with(|| {
            mesh.positions.extend(corner);
            mesh.positions.len() as u32 / 3 - 1
        }));
    }
    Ok(mesh)
}
