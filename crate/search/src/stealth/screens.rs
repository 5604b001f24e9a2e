//! When the line between two moving points is hidden.
//!
//! A ray names one triangle that hides it now. While both points go straight, that triangle's edges pass the line at
//! the roots of three quadratics, so its whole shadow in time is known, and the next ray is cast just after that.

use std::ops::ControlFlow;

use footfall_world::{Rays, Surface, Triangle};
use glam::DVec3;

use super::motion::{Glide, Interval};

/// Metres by which a triangle's shadow overlaps its neighbour's. A little more than a ray allows.
const SEAM: f64 = 0.002;
/// Metres that a line in the open moves between rays. A shadow narrower than this may be missed, which is safe.
const STRIDE: f64 = 0.2;
/// Seconds past the end of a shadow at which the next ray is cast.
const INSTANT: f64 = 1e-6;

/// Everything that stops sight.
pub(super) struct Screens {
    triangles: Vec<Triangle>,
    /// For each triangle, the bit of the door that it is part of, or 0.
    doors: Vec<u32>,
    rays: Rays,
}

/// The line from an eye to what it may see.
#[derive(Clone, Copy)]
pub(super) struct Sightline {
    pub eye: Glide,
    pub target: Glide,
    /// The doors that are open, as bits.
    pub opened: u32,
}

impl Screens {
    /// From triangles in the level's coordinates, each with its door's bit.
    pub fn new(parts: impl Iterator<Item = ([DVec3; 3], u32)>, origin: DVec3) -> Self {
        let triangle = |corners: [DVec3; 3]| Triangle {
            corners: corners.map(|corner| (corner - origin).as_vec3()),
            surface: Surface::STOPS_SIGHT,
        };
        let (triangles, doors): (Vec<_>, _) = parts.map(|(corners, door)| (triangle(corners), door)).unzip();
        Self { rays: Rays::new(&triangles), triangles, doors }
    }

    /// The number of some triangle that hides the line at that moment.
    pub fn hider(&self, line: Sightline, seconds: f64) -> Option<usize> {
        let [eye, target] = [line.eye, line.target].map(|end| end.at(seconds).as_vec3());
        self.rays.each_hit(eye, target, Surface::STOPS_SIGHT, |triangle, _| {
            if self.doors[triangle] & line.opened == 0 {
                ControlFlow::Break(triangle)
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Metres to the first ceiling above a point, up to `most`.
    pub fn headroom(&self, at: DVec3, most: f64) -> f64 {
        let mut least = most;
        let top = at + DVec3::Y * most;
        self.rays.each_hit::<()>(at.as_vec3(), top.as_vec3(), Surface::STOPS_SIGHT, |triangle, share| {
            if self.triangles[triangle].area_vector().y < 0.0 {
                least = least.min(most * f64::from(share));
            }
            ControlFlow::Continue(())
        });
        least
    }

    /// Calls `visit`, until it gives true, with intervals that cover every moment at which the line is clear.
    /// `hint` is a triangle that hid a line close to this one.
    pub fn any_clear(
        &self,
        line: Sightline,
        [begins, ends]: Interval,
        hint: &mut Option<usize>,
        mut visit: impl FnMut(Interval) -> bool,
    ) -> bool {
        let speed = line.eye.velocity.length().max(line.target.velocity.length());
        let mut now = begins;
        // The line is known to be hidden, or was reported, up to here.
        let mut settled = begins;
        loop {
            let cast = |triangle: usize| shadow(&self.triangles[triangle], line, now);
            let hidden = hint.and_then(cast).or_else(|| {
                *hint = self.hider(line, now);
                hint.and_then(cast)
            });
            match hidden {
                Some([from, to]) => {
                    if from > settled + INSTANT && visit([settled, from]) {
                        return true;
                    }
                    if to >= ends {
                        return false;
                    }
                    (settled, now) = (to, (to + INSTANT).min(ends));
                }
                None if now >= ends || speed == 0.0 => return visit([settled, ends]),
                None => {
                    if visit([settled, now]) {
                        return true;
                    }
                    (settled, now) = (now, (now + STRIDE / speed).min(ends));
                }
            }
        }
    }
}

/// The interval around `now` in which a triangle hides a line, if it does so then.
fn shadow(triangle: &Triangle, line: Sightline, now: f64) -> Option<Interval> {
    let [a, b, c] = triangle.corners.map(|corner| corner.as_dvec3());
    let (first, second) = (b - a, c - a);
    let normal = first.cross(second);
    let (offset, drift) = (line.eye.at(now) - a, line.eye.velocity);
    let (along, swing) = (line.target.at(now) - line.eye.at(now), line.target.velocity - drift);

    // Each is a polynomial in the seconds from now, with its constant first.
    let turned = [offset.cross(along), offset.cross(swing) + drift.cross(along), drift.cross(swing)];
    let polynomial = |axis: DVec3| DVec3::from(turned.map(|term| term.dot(axis)));
    let depth = DVec3::new(-normal.dot(along), -normal.dot(swing), 0.0);
    let height = DVec3::new(normal.dot(offset), normal.dot(drift), 0.0);
    let (u, v) = (polynomial(second), polynomial(-first));
    let slack = depth * (SEAM / first.abs().max(second.abs()).max_element().max(SEAM));

    let (mut before, mut after) = (f64::NEG_INFINITY, f64::INFINITY);
    for condition in [height, depth - height, u + slack, v + slack, depth + slack - u - v] {
        let DVec3 { x: constant, y: linear, z: square } = condition * depth.x.signum();
        if constant <= 0.0 {
            return None;
        }
        let discriminant = linear * linear - 4.0 * square * constant;
        if discriminant >= 0.0 {
            // This form stays exact as the square term vanishes. A root that does not exist comes out infinite.
            let half = -0.5 * (linear + discriminant.sqrt().copysign(linear));
            for root in [half / square, constant / half] {
                if root > 0.0 && root < after {
                    after = root;
                } else if root < 0.0 && root > before {
                    before = root;
                }
            }
        }
    }
    Some([now + before, now + after])
}
