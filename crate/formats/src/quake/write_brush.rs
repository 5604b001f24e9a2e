//! Convex shapes as the text of brushes.

use std::collections::BTreeSet;
use std::fmt::Write;

use footfall_level::Mesh;
use footfall_world::solid::{Convex, Face};
use glam::DVec3;

use super::space;

/// Metres. Map compilers refuse a thinner brush.
const THINNEST: f64 = 0.1 / space::UNITS_PER_METRE;
/// Metres: the thickness that a lone triangle is given, behind its face.
const SLAB: f64 = 2.0 / space::UNITS_PER_METRE;
/// Metres that a corner of a convex mesh may lie outside one of its faces.
const FLAT: f64 = 1e-3;
/// A mesh with more is not tried as one brush.
const MOST_TRIANGLES: usize = 512;

/// The sides of a brush. Of each, only the normal and a few corners matter.
pub(super) struct Brush(Vec<Face>);

impl Brush {
    /// `None` for a sliver.
    pub fn of_piece(piece: &Convex) -> Option<Self> {
        Self::unless_thin(piece.faces.clone())
    }

    /// `None` unless the mesh is closed and convex.
    pub fn of_mesh(mesh: &Mesh) -> Option<Self> {
        if mesh.triangles().len() > MOST_TRIANGLES {
            return None;
        }
        let exact = |corner: [f64; 3]| corner.map(|metres| (metres + 0.0).to_bits());
        let edges = mesh.triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let edges: BTreeSet<_> = edges.map(|ends| ends.map(exact)).collect();
        if !edges.iter().all(|&[from, to]| edges.contains(&[to, from])) {
            return None;
        }
        // A side takes its plane from its largest triangle, which rounding tilts least.
        let mut triangles: Vec<[DVec3; 3]> =
            mesh.triangles().map(|corners| corners.map(DVec3::from)).collect();
        triangles.sort_by(|a, b| area_vector(*b).length().total_cmp(&area_vector(*a).length()));
        let mut sides: Vec<Face> = Vec::new();
        for &corners in &triangles {
            if !sides.iter().any(|side| corners.iter().all(|&corner| side.height_of(corner).abs() < FLAT)) {
                sides.extend(face(corners));
            }
        }
        let is_behind =
            |side: &Face| triangles.as_flattened().iter().all(|&corner| side.height_of(corner) < FLAT);
        Self::unless_thin(sides).filter(|brush| brush.0.iter().all(is_behind))
    }

    /// `None` for a sliver.
    pub fn of_triangle(near @ [a, b, c]: [DVec3; 3]) -> Option<Self> {
        let back = area_vector(near).try_normalize()? * -SLAB;
        let sides =
            [[a, b, c], [c + back, b + back, a + back], [b, a, a + back], [c, b, b + back], [a, c, c + back]];
        Self::unless_thin(sides.into_iter().filter_map(face).collect())
    }

    fn unless_thin(sides: Vec<Face>) -> Option<Self> {
        let corners = || sides.iter().flat_map(|side| &side.corners);
        let is_thick = sides.iter().all(|side| corners().any(|&corner| side.height_of(corner) <= -THINNEST));
        (sides.len() >= 4 && is_thick).then_some(Self(sides))
    }

    pub fn write(&self, texture: &str, text: &mut String) {
        text.push_str("{\n");
        for side in &self.0 {
            // Clockwise, seen from outside.
            for point in plane_points(side).into_iter().rev() {
                write!(text, "( {} ) ", units(space::from_level(point))).ok();
            }
            writeln!(text, "{texture} 0 0 0 1 1").ok();
        }
        text.push_str("}\n");
    }
}

/// `x y z`, without the noise of the last digits.
pub(super) fn units(point: DVec3) -> String {
    let [x, y, z] = ((point * 1e6).round() / 1e6 + 0.0).to_array();
    format!("{x} {y} {z}")
}

fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

fn face(corners: [DVec3; 3]) -> Option<Face> {
    Some(Face { normal: area_vector(corners).try_normalize()?, corners: corners.to_vec() })
}

/// The face's own corners keep a brush on the grid, but those of a tiny face would tilt its plane when rounded.
fn plane_points(side: &Face) -> [DVec3; 3] {
    let area = |corners: &[DVec3; 3]| area_vector(*corners).length();
    let largest = side.triangles().max_by(|a, b| area(a).total_cmp(&area(b)));
    largest.filter(|corners| area(corners) > SLAB * SLAB).unwrap_or_else(|| {
        let (right, up) = side.normal.any_orthonormal_pair();
        [DVec3::ZERO, right, up].map(|offset| side.corners[0] + offset)
    })
}
