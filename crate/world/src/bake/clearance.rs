//! How near the walls are to a body, measured exactly, so that the thinnest one counts.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Window;
use crate::body::TOLERANCE;
use crate::{Body, Surface, Triangle};

/// Columns along a side of a bin of obstacles.
const BIN: i32 = 4;
/// Metres under the feet within which something deadly still counts as touched.
pub(crate) const SOLE: f32 = 0.05;

/// The space that a body takes as it moves level from one point to another, less its width.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub from: Vec2,
    pub to: Vec2,
    /// The floor's height.
    pub feet: f32,
    /// What lies below this is stepped over.
    pub bottom: f32,
    pub top: f32,
}

impl Sweep {
    /// Holds the body wherever its feet are between two points.
    pub fn of(body: &Body, from: Vec3, to: Vec3) -> Self {
        let (feet, top) = (from.y.min(to.y), from.y.max(to.y) + body.height - TOLERANCE);
        Self { from: from.xz(), to: to.xz(), feet, bottom: feet + body.step + TOLERANCE, top }
    }

    /// The least and most corners of its box, for a body that reaches so far to each side.
    pub fn bounds(&self, reach: f32) -> (Vec3, Vec3) {
        let (low, high) = (self.from.min(self.to) - reach, self.from.max(self.to) + reach);
        (Vec3::new(low.x, self.bottom, low.y), Vec3::new(high.x, self.top, high.y))
    }
}

/// Metres, seen from above, from a sweep's line to the part of a triangle between `bottom` and the sweep's top.
pub(crate) fn distance_to(corners: [Vec3; 3], sweep: &Sweep, bottom: f32) -> f32 {
    Section::new(corners, bottom, sweep.top).distance(sweep.from, sweep.to)
}

struct Obstacle {
    corners: [Vec3; 3],
    min: Vec3,
    max: Vec3,
    deadly: bool,
}

/// The triangles that could be in a body's way, sorted into bins.
pub(super) struct Obstacles {
    all: Vec<Obstacle>,
    bins: Vec<Vec<u32>>,
    bins_across: i32,
    /// Metres. A body further than this from everything can also step to the next cell.
    reach: f32,
}

impl Obstacles {
    #[inline(never)]
    pub fn new(window: &Window, triangles: &[Triangle], body: &Body, lowest_floor: f32) -> Self {
        let reach = Vec2::new(body.radius, body.cell / 2.0).length() + 0.01;
        let bins_across = (window.side() + BIN - 1) / BIN;
        let mut obstacles = Self {
            all: Vec::new(),
            bins: vec![Vec::new(); (bins_across * bins_across) as usize],
            bins_across,
            reach,
        };
        for triangle in triangles {
            let (min, max, deadly) = (triangle.min(), triangle.max(), triangle.surface.has(Surface::DEADLY));
            if triangle.surface.has(Surface::FLOATS) || (!deadly && max.y <= lowest_floor + body.step) {
                continue;
            }
            let bin = |at: Vec2| {
                (((at / window.cell).floor().as_ivec2() - window.corner) / BIN)
                    .clamp(IVec2::ZERO, IVec2::splat(bins_across - 1))
            };
            let (low, high) = (bin(min.xz() - reach), bin(max.xz() + reach));
            for z in low.y..=high.y {
                for x in low.x..=high.x {
                    obstacles.bins[(z * bins_across + x) as usize].push(obstacles.all.len() as u32);
                }
            }
            obstacles.all.push(Obstacle { corners: triangle.corners, min, max, deadly });
        }
        obstacles
    }

    #[inline]
    fn bin(&self, column: IVec2) -> &[u32] {
        &self.bins[(column.y / BIN * self.bins_across + column.x / BIN) as usize]
    }

    /// Metres to the nearest obstacle that is binned with `column`, or infinity if none is within reach.
    /// The search stops at the first that is nearer than `too_near`.
    #[inline]
    pub fn distance(&self, column: IVec2, sweep: &Sweep, too_near: f32) -> f32 {
        let (low, high) = (sweep.from.min(sweep.to) - self.reach, sweep.from.max(sweep.to) + self.reach);
        let mut nearest = f32::INFINITY;
        for obstacle in self.bin(column).iter().map(|&index| &self.all[index as usize]) {
            let bottom = if obstacle.deadly { sweep.feet - SOLE } else { sweep.bottom };
            let meets = obstacle.max.y > bottom && obstacle.min.y < sweep.top;
            if meets && obstacle.min.xz().cmplt(high).all() && obstacle.max.xz().cmpgt(low).all() {
                nearest = nearest.min(distance_to(obstacle.corners, sweep, bottom));
                if nearest < too_near {
                    break;
                }
            }
        }
        if nearest < self.reach { nearest } else { f32::INFINITY }
    }
}

/// The part of a triangle between two heights, seen from above. It is convex, and for a wall it is a line.
struct Section {
    corners: [Vec2; 6],
    count: usize,
}

impl Section {
    fn new([a, b, c]: [Vec3; 3], bottom: f32, top: f32) -> Self {
        let mut section = Self { corners: [Vec2::ZERO; 6], count: 0 };
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from.y.max(to.y) >= bottom && from.y.min(to.y) <= top {
                for end in [from, to] {
                    let y = end.y.clamp(bottom, top);
                    section.corners[section.count] = if y == end.y {
                        end.xz()
                    } else {
                        from.xz().lerp(to.xz(), (y - from.y) / (to.y - from.y))
                    };
                    section.count += 1;
                }
            }
        }
        section
    }

    fn distance(&self, from: Vec2, to: Vec2) -> f32 {
        let (mut squared, mut left, mut right) = (f32::INFINITY, false, false);
        let mut last = self.corners[self.count.max(1) - 1];
        for &corner in &self.corners[..self.count] {
            if corner == last {
                squared = squared.min(squared_to_segment(corner, from, to));
                continue;
            }
            let side = (corner - last).perp_dot(from - last);
            (left, right) = (left || side > 1e-6, right || side < -1e-6);
            squared = squared.min(squared_to_segment(from, last, corner));
            if from != to {
                let parts_ends = side * (corner - last).perp_dot(to - last) < 0.0;
                if parts_ends
                    && (to - from).perp_dot(last - from) * (to - from).perp_dot(corner - from) <= 0.0
                {
                    return 0.0;
                }
                squared = squared
                    .min(squared_to_segment(to, last, corner))
                    .min(squared_to_segment(corner, from, to));
            }
            last = corner;
        }
        let is_inside = left != right && self.has_area();
        if is_inside { 0.0 } else { squared.sqrt() }
    }

    /// A wall's section has none, and rounding alone decides which side of it a point in line with it is on.
    fn has_area(&self) -> bool {
        let first = self.corners[0];
        self.corners[1..self.count]
            .windows(2)
            .map(|pair| (pair[0] - first).perp_dot(pair[1] - first))
            .sum::<f32>()
            .abs()
            > 1e-3
    }
}

fn squared_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let share = ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
    point.distance_squared(from + along * share)
}
