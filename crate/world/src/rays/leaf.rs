//! Tests a line against four triangles at once.

use std::ops::ControlFlow;

use glam::{Vec3, Vec4};

use crate::{Surface, Triangle};

/// Metres by which triangles overlap their neighbours, so that no ray slips through a seam.
const SEAM: f32 = 0.001;

/// x, y and z of four vectors.
type Lanes = [Vec4; 3];

#[derive(Clone, Debug, Default)]
pub(super) struct Leaf {
    corner: Lanes,
    first_edge: Lanes,
    second_edge: Lanes,
    /// [`SEAM`] as a share of each triangle.
    slack: Vec4,
    triangles: [u32; 4],
    surfaces: [u8; 4],
    count: u8,
}

impl Leaf {
    pub(super) fn new(indices: impl Iterator<Item = u32>, triangles: &[Triangle]) -> Self {
        let mut leaf = Self::default();
        for (lane, index) in indices.enumerate() {
            let Triangle { corners: [a, b, c], surface } = triangles[index as usize];
            for axis in 0..3 {
                leaf.corner[axis][lane] = a[axis];
                leaf.first_edge[axis][lane] = (b - a)[axis];
                leaf.second_edge[axis][lane] = (c - a)[axis];
            }
            leaf.slack[lane] = SEAM / (b - a).abs().max((c - a).abs()).max_element().max(SEAM);
            (leaf.triangles[lane], leaf.surfaces[lane]) = (index, surface.0);
            leaf.count += 1;
        }
        leaf
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = usize> {
        self.triangles[..self.count as usize].iter().map(|&index| index as usize)
    }

    /// The Möller–Trumbore test. A line in a triangle's plane divides by zero, and fails every comparison.
    #[inline]
    pub(super) fn each_hit<T>(
        &self,
        from: Vec3,
        along: Vec3,
        stops: Surface,
        visit: &mut impl FnMut(usize, f32) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let along = along.to_array().map(Vec4::splat);
        let offset = [0, 1, 2].map(|axis| Vec4::splat(from[axis]) - self.corner[axis]);
        let (across, turned) = (cross(&along, &self.second_edge), cross(&offset, &self.first_edge));
        let scale = Vec4::ONE / dot(&self.first_edge, &across);
        let (u, v) = (dot(&offset, &across) * scale, dot(&along, &turned) * scale);
        let share = dot(&self.second_edge, &turned) * scale;
        let inside = u.cmpge(-self.slack) & v.cmpge(-self.slack) & (u + v).cmple(Vec4::ONE + self.slack);
        let mut hits = (inside & share.cmpge(Vec4::ZERO) & share.cmple(Vec4::ONE)).bitmask();
        while hits != 0 {
            let lane = hits.trailing_zeros() as usize & 3;
            hits &= hits - 1;
            if stops.has(Surface(self.surfaces[lane])) {
                visit(self.triangles[lane] as usize, share.to_array()[lane])?;
            }
        }
        ControlFlow::Continue(())
    }
}

#[inline]
fn cross(a: &Lanes, b: &Lanes) -> Lanes {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline]
fn dot(a: &Lanes, b: &Lanes) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
