//! Exact line and box queries on the triangles, through a four-way tree of boxes.

mod build;
mod leaf;
mod sweep;

use std::ops::ControlFlow;

use glam::{Vec3, Vec4};

use crate::{Surface, Triangle};
use leaf::Leaf;

/// Metres added around each box, so that rounding never loses a triangle at its edge.
const PADDING: f32 = 0.002;
/// Marks a child as a leaf.
const LEAF: u32 = 1 << 31;

/// The boxes of four children, one in each lane.
#[derive(Clone, Debug)]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// How many lie under it.
    triangles: u32,
}

/// Answers which triangles a line or a box meets.
#[derive(Clone, Debug)]
pub struct Rays {
    /// The root comes first.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// For each triangle, the leaf that holds it.
    homes: Vec<u32>,
}

impl Rays {
    /// Whether nothing with a flag of `stops` lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, stops: Surface) -> bool {
        self.any_hit(from, to, stops).is_none()
    }

    /// The number of some triangle between two points.
    pub fn any_hit(&self, from: Vec3, to: Vec3, stops: Surface) -> Option<usize> {
        self.each_hit(from, to, stops, |triangle, _| ControlFlow::Break(triangle))
    }

    /// The share of the way to `to` at which the first triangle lies, and its number.
    pub fn first_hit(&self, from: Vec3, to: Vec3, stops: Surface) -> Option<(f32, usize)> {
        let mut first: Option<(f32, usize)> = None;
        self.each_hit::<()>(from, to, stops, |triangle, share| {
            if first.is_none_or(|first| (share, triangle) < first) {
                first = Some((share, triangle));
            }
            ControlFlow::Continue(())
        });
        first
    }

    /// Calls `visit` with each triangle between two points and the share of the way at which it lies, in no set order.
    #[inline]
    pub fn each_hit<T>(
        &self,
        from: Vec3,
        to: Vec3,
        stops: Surface,
        visit: impl FnMut(usize, f32) -> ControlFlow<T>,
    ) -> Option<T> {
        self.each_hit_under(0, [from, to], stops, visit)
    }

    /// As [`Self::each_hit`], among a triangle and a few of its neighbours.
    #[inline]
    pub(crate) fn each_hit_beside<T>(
        &self,
        triangle: usize,
        [from, to]: [Vec3; 2],
        stops: Surface,
        mut visit: impl FnMut(usize, f32) -> ControlFlow<T>,
    ) -> Option<T> {
        self.leaves[self.homes[triangle] as usize].each_hit(from, to - from, stops, &mut visit).break_value()
    }

    #[inline]
    fn each_hit_under<T>(
        &self,
        node: usize,
        [from, to]: [Vec3; 2],
        stops: Surface,
        mut visit: impl FnMut(usize, f32) -> ControlFlow<T>,
    ) -> Option<T> {
        let along = to - from;
        // A tiny run in place of none keeps the slab test free of NaN.
        let inverse =
            along.to_array().map(|run| Vec4::splat(1.0 / if run.abs() < 1e-12 { 1e-12 } else { run }));
        let start = from.to_array().map(Vec4::splat);
        let crossed = |node: &Node| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
            for axis in 0..3 {
                let low = (node.min[axis] - start[axis]) * inverse[axis];
                let high = (node.max[axis] - start[axis]) * inverse[axis];
                enter = enter.max(low.min(high));
                leave = leave.min(low.max(high));
            }
            enter.cmple(leave).bitmask()
        };
        self.search(node, &crossed, &mut |leaf| leaf.each_hit(from, along, stops, &mut visit)).break_value()
    }

    /// The numbers, in order, of the triangles whose own boxes may meet this one.
    pub(crate) fn within(&self, min: Vec3, max: Vec3) -> Vec<usize> {
        let meets = |node: &Node| {
            let along = |axis: usize| {
                node.min[axis].cmple(Vec4::splat(max[axis])) & node.max[axis].cmpge(Vec4::splat(min[axis]))
            };
            (along(0) & along(1) & along(2)).bitmask()
        };
        let mut found = Vec::new();
        let _ = self.search::<()>(0, &meets, &mut |leaf| {
            found.extend(leaf.triangles());
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        found
    }

    /// Whether a point lies inside a closed shell.
    pub fn is_inside(&self, point: Vec3, triangles: &[Triangle], stops: Surface) -> bool {
        // Slanted oddly, so as not to run along an edge, where two triangles would both count.
        let far = point + Vec3::new(37.13, 2100.0, 61.71);
        let mut depth = 0;
        self.each_hit::<()>(point, far, stops, |index, _| {
            let triangle = &triangles[index];
            if triangle.surface.has(Surface::CLOSED) {
                depth += if triangle.area_vector().dot(far - point) > 0.0 { 1 } else { -1 };
            }
            ControlFlow::Continue(())
        });
        depth > 0
    }

    /// Visits the leaves under the lanes of `node` that `lanes` picks, until told to stop.
    fn search<T>(
        &self,
        node: usize,
        lanes: &impl Fn(&Node) -> u32,
        visit: &mut impl FnMut(&Leaf) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let node = &self.nodes[node];
        let mut wanted = lanes(node);
        while wanted != 0 {
            let child = node.children[wanted.trailing_zeros() as usize & 3];
            wanted &= wanted - 1;
            if child & LEAF == 0 {
                self.search(child as usize, lanes, visit)?;
            } else {
                visit(&self.leaves[(child & !LEAF) as usize])?;
            }
        }
        ControlFlow::Continue(())
    }
}
