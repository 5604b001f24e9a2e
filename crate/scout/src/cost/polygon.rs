//! Flat convex shapes, and the planes that cut them. Points are offsets from the eye.

use glam::{Vec3, Vec4};

const MOST_CORNERS: usize = 12;
/// Square metres. A smaller scrap is rounding, and no part of the picture.
const LEAST_AREA: f32 = 1e-9;

/// Its first three numbers are a normal of length 1. Points on the normal's side are above it.
pub(super) type Plane = Vec4;

#[inline]
pub(super) fn height(plane: Plane, point: Vec3) -> f32 {
    plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w
}

#[derive(Clone, Copy, Default)]
pub(super) struct Polygon {
    corners: [Vec3; MOST_CORNERS],
    count: usize,
}

impl Polygon {
    pub fn new(corners: impl IntoIterator<Item = Vec3>) -> Self {
        let mut polygon = Self::default();
        corners.into_iter().for_each(|corner| polygon.push(corner));
        polygon
    }

    /// Past the most corners, a shape loses a sliver and stays convex.
    #[inline]
    fn push(&mut self, corner: Vec3) {
        if let Some(free) = self.corners.get_mut(self.count) {
            *free = corner;
            self.count += 1;
        }
    }

    #[inline]
    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }

    pub fn middle(&self) -> Vec3 {
        self.corners().iter().sum::<Vec3>() / self.count as f32
    }

    pub fn is_empty(&self) -> bool {
        let [first, rest @ ..] = self.corners() else { return true };
        let doubled: Vec3 = rest.windows(2).map(|pair| (pair[0] - *first).cross(pair[1] - *first)).sum();
        doubled.length_squared() < 4.0 * LEAST_AREA * LEAST_AREA
    }

    /// The part above a plane.
    pub fn above(&self, plane: Plane) -> Self {
        let mut kept = Self::default();
        let Some(mut last) = self.corners().last().map(|&corner| (corner, height(plane, corner))) else {
            return kept;
        };
        for &corner in self.corners() {
            let own = height(plane, corner);
            if (own >= 0.0) != (last.1 >= 0.0) {
                kept.push(last.0.lerp(corner, last.1 / (last.1 - own)));
            }
            if own >= 0.0 {
                kept.push(corner);
            }
            last = (corner, own);
        }
        kept
    }
}
