//! Rays, and where they meet simple shapes.

use footfall_world::solid::{Bounds, Convex};
use glam::DVec3;

/// A half-line in the level's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Has length 1.
    pub direction: DVec3,
}

impl Ray {
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where it crosses the plane through `point`, if that lies ahead.
    pub fn on_plane(self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance >= 0.0).then(|| self.at(distance))
    }

    /// How far along the line from `point` it passes closest. `None` when they are nearly parallel.
    pub fn along_line(self, point: DVec3, axis: DVec3) -> Option<f64> {
        let alike = axis.dot(self.direction);
        let apart = 1.0 - alike * alike;
        let offset = self.origin - point;
        (apart > 1e-3).then(|| (offset.dot(axis) - alike * offset.dot(self.direction)) / apart)
    }

    /// The distances at which it enters and leaves a box. It enters behind its origin if it starts inside.
    pub fn through_bounds(self, bounds: Bounds) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..3 {
            let (low, high) = (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (first, second) = (low / self.direction[axis], high / self.direction[axis]);
                enter = enter.max(first.min(second));
                leave = leave.min(first.max(second));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave && leave >= 0.0).then_some((enter, leave))
    }

    /// The distances at which it enters and leaves a piece, and the normal of the face that it enters by.
    pub fn through_piece(self, piece: &Convex) -> Option<(f64, f64, DVec3)> {
        let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec3::Y);
        for face in &piece.faces {
            let (height, approach) = (face.height_of(self.origin), -face.normal.dot(self.direction));
            if approach.abs() < 1e-12 {
                if height > 1e-9 {
                    return None;
                }
            } else if approach < 0.0 {
                leave = leave.min(height / approach);
            } else if height / approach > enter {
                (enter, normal) = (height / approach, face.normal);
            }
        }
        (enter <= leave + 1e-9 && leave >= 0.0).then_some((enter, leave, normal))
    }

    /// The distance to a triangle, from either side.
    pub fn to_triangle(self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let (first, second, offset) = (b - a, c - a, self.origin - a);
        let (across, turned) = (self.direction.cross(second), offset.cross(first));
        let scale = 1.0 / first.dot(across);
        let (u, v) = (offset.dot(across) * scale, self.direction.dot(turned) * scale);
        let distance = second.dot(turned) * scale;
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
    }
}
