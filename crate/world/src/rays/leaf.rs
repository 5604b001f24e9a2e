//! Tests a line against four triangles at once.

use std::ops::ControlFlow;

use glam::{BVec4A, Vec3, Vec4};

use super::PADDING;
use crate::{Surface, Triangle};

/// Metres by which triangles overlap their neighbours, so that no ray slips through a seam.
const SEAM: f32 = 0.001;

/// x, y and z of four vectors.
pub(super) type Lanes = [Vec4; 3];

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

    /// The box of each triangle.
    #[inline]
    pub(super) fn boxes(&self) -> [Lanes; 2] {
        let reach = |pick: fn(Vec4, Vec4) -> Vec4, padding: f32| {
            [0, 1, 2].map(|axis| {
                self.corner[axis]
                    + pick(pick(self.first_edge[axis], self.second_edge[axis]), Vec4::ZERO)
                    + padding
            })
        };
        [reach(Vec4::min, -PADDING), reach(Vec4::max, PADDING)]
    }

    /// The lanes, as bits, of the triangles with a flag of `stops` that are `counted`.
    #[inline]
    pub(super) fn lanes(&self, stops: Surface, counted: impl Fn(usize) -> bool) -> u32 {
        let bit = |lane: usize| {
            u32::from(stops.has(Surface(self.surfaces[lane])) && counted(self.triangles[lane] as usize))
                << lane
        };
        (0..4).map(bit).sum()
    }

    /// The lanes, as bits, of the triangles that face away from `eye`.
    #[inline]
    pub(super) fn backs(&self, eye: Vec3) -> u32 {
        let offset = [0, 1, 2].map(|axis| Vec4::splat(eye[axis]) - self.corner[axis]);
        dot(&self.second_edge, &cross(&offset, &self.first_edge)).cmplt(Vec4::ZERO).bitmask()
    }

    /// What each triangle hides from `eye`.
    #[inline]
    pub(super) fn shadows(&self, eye: Vec3) -> Shadows {
        let offset = [0, 1, 2].map(|axis| Vec4::splat(eye[axis]) - self.corner[axis]);
        let turned = cross(&offset, &self.first_edge);
        let depth = dot(&self.second_edge, &turned);
        let side = Vec4::select(depth.cmplt(Vec4::ZERO), Vec4::NEG_ONE, Vec4::ONE);
        let (u, facing) = (cross(&self.second_edge, &offset), cross(&self.second_edge, &self.first_edge));
        let planes = [0, 1, 2].map(|axis| {
            let (u, v, facing) = (u[axis] * side, turned[axis] * side, facing[axis] * side);
            let slack = facing * self.slack;
            [u + slack, v + slack, facing - u - v + slack, facing].map(|plane| plane.to_array())
        });
        // A triangle that is seen edge on hides nothing.
        Shadows {
            planes,
            depths: Vec4::select(depth.cmpeq(Vec4::ZERO), Vec4::INFINITY, depth.abs()).to_array(),
        }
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

/// For each of four triangles: a plane through the eye and each edge, and then the triangle's own.
pub(super) struct Shadows {
    /// By axis, then plane, then triangle.
    planes: [[[f32; 4]; 4]; 3],
    depths: [f32; 4],
}

impl Shadows {
    /// Tells which of four offsets from the eye one triangle hides.
    #[inline]
    pub(super) fn of(&self, lane: usize) -> impl Fn(&Lanes) -> BVec4A {
        let plane = |plane: usize| [0, 1, 2].map(|axis| Vec4::splat(self.planes[axis][plane][lane]));
        let (planes, depth) = ([plane(0), plane(1), plane(2), plane(3)], Vec4::splat(self.depths[lane]));
        move |offsets| {
            let within = dot(&planes[0], offsets).min(dot(&planes[1], offsets)).min(dot(&planes[2], offsets));
            within.cmpge(Vec4::ZERO) & dot(&planes[3], offsets).cmpge(depth)
        }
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
