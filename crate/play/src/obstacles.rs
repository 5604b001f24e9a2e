//! The level's triangles, as a body meets them.

use std::sync::Arc;

use footfall_level::{Level, Problem};
use footfall_sim::{RuleState, Rules, Terrain};
use footfall_world::{Body, Geometry, Mover, Rays, Surface, Triangle};
use glam::{Vec2, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use crate::slide::{SKIN, slide, vector};

/// Sides of the prism that stands for a column when triangles are clipped to it.
const SIDES: usize = 16;

/// An upright cylinder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    /// The centre of its base.
    pub base: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Column {
    pub fn between(at: Vec3, radius: f32, low: f32, high: f32) -> Self {
        Self { base: at.with_y(low), radius, height: high - low }
    }
}

pub(crate) struct Obstacles {
    pub body: Body,
    pub geometry: Geometry,
    pub rays: Rays,
    /// Which doors are open, and which obstacles broken.
    pub rules: RuleState,
    /// The moment at which moving blocks are met.
    pub seconds: f64,
    tree: Bvh,
    sides: [Vec3; SIDES],
}

impl Obstacles {
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let (body, geometry) = (Body::new(&level.player), Geometry::new(level)?);
        Ok(Self {
            rays: Rays::new(&geometry.triangles),
            rules: RuleState::new(Arc::new(Rules::new(level, &geometry))),
            seconds: 0.0,
            tree: tree(geometry.triangles.iter()),
            sides: std::array::from_fn(|side| heading(side as f32 * 360.0 / SIDES as f32)),
            body,
            geometry,
        })
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain { geometry: &self.geometry, rays: &self.rays, body: &self.body, rules: &self.rules }
    }

    /// How far a column gets when it tries to move `by`, sliding along what it meets. Its skin is part of it.
    pub fn slide(&self, column: Column, by: Vec3) -> Vec3 {
        let centre = column.base + Vec3::Y * (column.height / 2.0);
        let half = Vec3::new(column.radius, column.height / 2.0, column.radius);
        let reach = half + by.length() + SKIN;
        // About the body, for precision.
        let near: Vec<_> = self
            .within(centre - reach, centre + reach, Surface::STOPS_WALK)
            .map(|triangle| triangle.corners.map(|corner| corner - centre))
            .collect();
        if by.length() < 1e-4 && !near.is_empty() {
            Vec3::ZERO
        } else {
            slide(half, by, &near, self.body.gradient)
        }
    }

    /// The height of the highest floor in a column.
    pub fn floor(&self, column: Column) -> Option<f32> {
        self.floor_among(column, self.around(column, Surface::STOPS_WALK))
    }

    /// Whether a moving block has floor in a column.
    pub fn is_floored_by(&self, mover: &Mover, column: Column) -> bool {
        self.floor_among(column, self.placed(mover)).is_some()
    }

    fn floor_among(&self, column: Column, triangles: impl Iterator<Item = Triangle>) -> Option<f32> {
        let is_floor = |triangle: &Triangle| {
            let normal = triangle.area_vector();
            normal.y > 0.0 && normal.with_y(0.0).length() <= self.body.gradient * normal.y
        };
        self.heights(column, triangles.filter(is_floor)).reduce(f32::max)
    }

    /// The height of the lowest point in a column that has a flag of `surface`.
    pub fn lowest(&self, column: Column, surface: Surface) -> Option<f32> {
        self.heights(column, self.around(column, surface)).reduce(f32::min)
    }

    /// The heights of the corners of what is left of each triangle inside a column.
    fn heights(
        &self,
        column: Column,
        triangles: impl Iterator<Item = Triangle>,
    ) -> impl Iterator<Item = f32> {
        let Column { base, radius, height } = column;
        triangles.flat_map(move |triangle| {
            let planes = self.sides.iter().map(|&side| (side, radius));
            let corners = triangle.corners.map(|corner| corner - base).to_vec();
            let inside = planes.chain([(Vec3::Y, height), (Vec3::NEG_Y, 0.0)]).fold(corners, clipped);
            inside.into_iter().map(move |corner| base.y + corner.y)
        })
    }

    fn around(
        &self,
        Column { base, radius, height }: Column,
        surface: Surface,
    ) -> impl Iterator<Item = Triangle> {
        let across = Vec3::new(radius, 0.0, radius);
        self.within(base - across, base + across.with_y(height), surface)
    }

    /// Shut doors, standing obstacles and moving blocks stop walking too.
    fn within(&self, min: Vec3, max: Vec3, surface: Surface) -> impl Iterator<Item = Triangle> {
        let found: Vec<u32> = self.tree.intersect_aabb(&Aabb::new(vector(min), vector(max))).collect();
        let fixed = found.into_iter().filter_map(|index| {
            let triangle = self.geometry.triangles[index as usize];
            match self.geometry.fixtures.blocker_of(index as usize) {
                Some(blocker) if self.rules.is_open(blocker) => None,
                blocker => Some(Triangle {
                    surface: triangle.surface.with(Surface::STOPS_WALK, blocker.is_some()),
                    ..triangle
                }),
            }
        });
        let moving = self.geometry.fixtures.movers.within(min, max).flat_map(|(_, mover)| self.placed(mover));
        let is_near =
            move |triangle: &Triangle| triangle.min().cmple(max).all() && min.cmple(triangle.max()).all();
        fixed.chain(moving.filter(is_near)).filter(move |triangle| triangle.surface.has(surface))
    }

    fn placed<'a>(&self, mover: &'a Mover) -> impl Iterator<Item = Triangle> + use<'a> {
        let (offset, surface) =
            (mover.offset(self.seconds), Surface::STOPS_WALK.with(Surface::DEADLY, mover.is_deadly));
        mover
            .hull
            .triangles()
            .map(move |corners| Triangle { corners: corners.map(|corner| corner + offset), surface })
    }
}

/// The level direction that a yaw in degrees faces.
pub(crate) fn heading(yaw: f32) -> Vec3 {
    let Vec2 { x: cos, y: sin } = Vec2::from_angle(yaw.to_radians());
    Vec3::new(sin, 0.0, cos)
}

/// The part of a convex polygon that is no further than `limit` along `normal`.
fn clipped(corners: Vec<Vec3>, (normal, limit): (Vec3, f32)) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (before, after) = (from.dot(normal) - limit, to.dot(normal) - limit);
        if before <= 0.0 {
            kept.push(from);
        }
        if (before <= 0.0) != (after <= 0.0) {
            kept.push(from + (to - from) * (before / (before - after)));
        }
    }
    kept
}

fn tree<'a>(triangles: impl Iterator<Item = &'a Triangle>) -> Bvh {
    let boxes = triangles.map(|triangle| Aabb::new(vector(triangle.min()), vector(triangle.max())));
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate())
}
