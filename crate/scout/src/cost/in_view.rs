//! The triangles in view.

use glam::Vec3;

use super::Scenery;
use super::occlusion::{Occlusion, SEAM};
use super::polygon::{Plane, Polygon, height};

/// Shadows cut from one triangle before its remaining pieces get a ray each.
const MOST_CUTS: u32 = 400;
/// Shadows cut from a side of a cluster's box before its contents are tried instead.
const MOST_CUTS_OF_A_BOX: u32 = 24;

/// All that lies between two yaws, at any height: a player may look up or down.
#[derive(Clone, Copy)]
pub(super) struct Wedge([Plane; 2]);

impl Wedge {
    /// In degrees, at most 180 apart.
    pub fn new(from: f32, to: f32) -> Self {
        let past = |yaw: f32| {
            let (sin, cos) = libm::sincosf(yaw.to_radians());
            Plane::new(cos, 0.0, -sin, 0.0)
        };
        Self([past(from), -past(to)])
    }

    /// Whether it may meet a box, given by its corners' offsets from the eye.
    pub fn meets(&self, min: Vec3, max: Vec3) -> bool {
        let highest =
            |plane: Plane| height(plane, Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min));
        self.0.iter().all(|&plane| highest(plane) >= 0.0)
    }
}

/// A look from one eye through up to 32 wedges.
pub(super) struct Look<'a> {
    pub scenery: &'a Scenery,
    pub eye: Vec3,
    /// Metres.
    pub range: f32,
    pub wedges: &'a [Wedge],
    pub open: &'a [u32],
}

impl Look<'_> {
    /// Calls `found` with each triangle that faces the eye, is in range and is not wholly hidden, and with a bit for
    /// each wedge that it shows in.
    pub fn each_triangle(&self, mut found: impl FnMut(usize, u32)) {
        let mut occlusion = Occlusion::new(self.scenery, self.eye, self.open);
        let mut waiting = vec![(self.scenery.clusters.len() - 1, self.all_wedges())];
        while let Some((cluster, wedges)) = waiting.pop() {
            let cluster = &self.scenery.clusters[cluster];
            let (min, max) = (cluster.min - self.eye, cluster.max - self.eye);
            let wedges = self.meeting(wedges, min, max);
            if wedges == 0 {
                continue;
            }
            match cluster.halves {
                Some(_) if is_hidden(min, max, &mut occlusion) => {}
                Some(halves) => waiting.extend(halves.map(|half| (half, wedges))),
                None => {
                    for triangle in cluster.triangles.clone() {
                        match self.triangle_showing(triangle, wedges, &mut occlusion) {
                            0 => {}
                            wedges => found(triangle, wedges),
                        }
                    }
                }
            }
        }
    }

    pub fn all_wedges(&self) -> u32 {
        u32::MAX >> (32 - self.wedges.len())
    }

    /// Those of `wedges` that a box in range may meet.
    pub fn meeting(&self, wedges: u32, min: Vec3, max: Vec3) -> u32 {
        if min.max(-max).max(Vec3::ZERO).length_squared() > self.range * self.range {
            return 0;
        }
        self.keep(wedges, |wedge| wedge.meets(min, max))
    }

    fn keep(&self, wedges: u32, mut is_kept: impl FnMut(&Wedge) -> bool) -> u32 {
        let listed = self.wedges.iter().enumerate().filter(|(bit, _)| wedges >> bit & 1 == 1);
        listed.fold(0, |kept, (bit, wedge)| kept | u32::from(is_kept(wedge)) << bit)
    }

    fn triangle_showing(&self, index: usize, wedges: u32, occlusion: &mut Occlusion) -> u32 {
        let triangle = &self.scenery.triangles[index];
        let normal = triangle.area_vector().normalize_or_zero();
        if normal.dot(triangle.corners[0] - self.eye) >= 0.0 || !self.scenery.is_there(index, self.open) {
            return 0;
        }
        let wedges = self.meeting(wedges, triangle.min() - self.eye, triangle.max() - self.eye);
        // Lifted clear of its own shadow. One that lies flush against a neighbour is then inside it.
        let shape = Polygon::new(triangle.corners.map(|corner| corner - self.eye + normal * (1.5 * SEAM)));
        self.showing(shape, wedges, occlusion)
    }

    /// Those of `wedges` in which some part of a shape is not hidden.
    pub fn showing(&self, shape: Polygon, wedges: u32, occlusion: &mut Occlusion) -> u32 {
        let mut shows = |shape| occlusion.shows(shape, MOST_CUTS) == Some(true);
        if wedges.count_ones() > 2 && !shows(shape) {
            return 0;
        }
        self.keep(wedges, |Wedge([from, to])| shows(shape.above(*from).above(*to)))
    }
}

/// Whether every side of a box that faces the eye is surely hidden.
fn is_hidden(min: Vec3, max: Vec3, occlusion: &mut Occlusion) -> bool {
    let (min, max) = (min - 5.0 * SEAM, max + 5.0 * SEAM);
    let side = |axis: usize| {
        let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
        Polygon::new([(min, min), (max, min), (max, max), (min, max)].map(|(first, second)| {
            let mut corner = if min[axis] > 0.0 { min } else { max };
            (corner[across], corner[up]) = (first[across], second[up]);
            corner
        }))
    };
    let mut facing = (0..3).filter(|&axis| min[axis] > 0.0 || max[axis] < 0.0).peekable();
    facing.peek().is_some()
        && facing.all(|axis| occlusion.shows(side(axis), MOST_CUTS_OF_A_BOX) == Some(false))
}
