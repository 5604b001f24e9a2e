//! The space that one triangle hides from one eye.

use glam::{Vec3, Vec4};

use crate::Triangle;

/// Four planes: one through the eye and each edge, and the triangle's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shadow {
    normals: [Vec4; 3],
    least: Vec4,
}

impl Shadow {
    pub(crate) const NONE: Self = Self { normals: [Vec4::ZERO; 3], least: Vec4::ONE };

    pub(crate) fn new(eye: Vec3, triangle: &Triangle) -> Self {
        let [a, b, c] = triangle.corners;
        let (first_edge, second_edge, offset) = (b - a, c - a, eye - a);
        let turned = offset.cross(first_edge);
        let depth = second_edge.dot(turned);
        let side = depth.signum();
        let (u, v, facing) =
            (second_edge.cross(offset) * side, turned * side, second_edge.cross(first_edge) * side);
        let normals = [0, 1, 2].map(|axis| Vec4::new(u[axis], v[axis], (facing - u - v)[axis], facing[axis]));
        // A little short of the truth, so that it never hides what an exact ray would reach.
        Self { normals, least: Vec4::new(0.0, 0.0, 0.0, depth.abs() * 1.001 + 1e-4) }
    }

    /// Whether it hides the point at `offset` from the eye.
    #[inline]
    pub(crate) fn hides(&self, offset: Vec3) -> bool {
        (self.normals[0] * offset.x + self.normals[1] * offset.y + self.normals[2] * offset.z)
            .cmpgt(self.least)
            .all()
    }
}
