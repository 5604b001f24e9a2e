//! Whether any part of a shape shows from one eye.
//!
//! A ray goes to the shape's middle. If a triangle stops it, that triangle's shadow is cut out of the shape, and each
//! piece that is left is tried in the same way. So the answer has no resolution: a chink is enough.

use std::ops::ControlFlow;

use footfall_world::Surface;
use glam::Vec3;

use super::Scenery;
use super::polygon::{Plane, Polygon, height};

/// Metres added around each shadow, so that nothing shows through a seam.
pub(super) const SEAM: f32 = 0.002;
/// Shadows that are tried before a ray is cast. Most of what is hidden is behind the same wall as its neighbour.
const RECENT: usize = 12;

/// The space above four planes: a triangle's own, and one through the eye and each edge.
#[derive(Clone, Copy)]
struct Shadow([Plane; 4]);

impl Shadow {
    fn new([a, b, c]: [Vec3; 3]) -> Self {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let sign = normal.dot(a).signum();
        let side = |from: Vec3, to: Vec3| (sign * from.cross(to - from).normalize_or_zero()).extend(SEAM);
        Self([side(a, b), side(b, c), side(c, a), (sign * normal).extend(SEAM - normal.dot(a).abs())])
    }

    #[inline]
    fn holds(&self, point: Vec3) -> bool {
        self.0.iter().all(|&plane| height(plane, point) >= SEAM / 2.0)
    }

    /// Rays allow for rounding in their own way. Without this, a piece could be cut for ever to no effect.
    fn widened_to(self, point: Vec3) -> Self {
        Self(self.0.map(|plane| plane.with_w(plane.w + (SEAM / 2.0 - height(plane, point)).max(0.0))))
    }
}

pub(super) struct Occlusion<'a> {
    scenery: &'a Scenery,
    eye: Vec3,
    open: &'a [u32],
    /// The last used comes first.
    recent: Vec<Shadow>,
    pieces: Vec<Polygon>,
}

impl<'a> Occlusion<'a> {
    pub fn new(scenery: &'a Scenery, eye: Vec3, open: &'a [u32]) -> Self {
        Self { scenery, eye, open, recent: Vec::with_capacity(RECENT), pieces: Vec::new() }
    }

    /// `None` if no ray reached it, but more than `cuts` shadows would be needed to prove it hidden.
    pub fn shows(&mut self, shape: Polygon, mut cuts: u32) -> Option<bool> {
        self.pieces.clear();
        self.pieces.extend(Some(shape).filter(|shape| !shape.is_empty()));
        let mut is_sure = true;
        while let Some(mut piece) = self.pieces.pop() {
            let Some(shadow) = self.shadow_on(piece.middle()) else { return Some(true) };
            if cuts == 0 {
                is_sure = false;
                continue;
            }
            cuts -= 1;
            for plane in shadow.0 {
                if piece.corners().iter().any(|&corner| height(plane, corner) < 0.0) {
                    self.pieces.extend(Some(piece.above(-plane)).filter(|rest| !rest.is_empty()));
                    piece = piece.above(plane);
                }
            }
        }
        is_sure.then_some(false)
    }

    fn shadow_on(&mut self, point: Vec3) -> Option<Shadow> {
        if let Some(found) = self.recent.iter().position(|shadow| shadow.holds(point)) {
            self.recent[..=found].rotate_right(1);
            return Some(self.recent[0]);
        }
        let Self { scenery, eye, open, .. } = *self;
        // The triangle that looks largest is likeliest to hide the rest.
        let mut largest: Option<(f32, usize)> = None;
        scenery.rays.each_hit::<()>(eye, eye + point, Surface::STOPS_SIGHT, |triangle, share| {
            let size = scenery.triangles[triangle].area_vector().dot(point).abs() / (share * share + 1e-9);
            if largest.is_none_or(|largest| (size, triangle) > largest) && scenery.is_there(triangle, open) {
                largest = Some((size, triangle));
            }
            ControlFlow::Continue(())
        });
        let shadow = Shadow::new(scenery.triangles[largest?.1].corners.map(|corner| corner - eye));
        self.recent.truncate(RECENT - 1);
        self.recent.insert(0, shadow);
        Some(shadow.widened_to(point))
    }
}
