//! Every block and mesh as triangles, so that all of them bake alike.

use footfall_level::{Block, Level, Point, Problem, View, limits};
use glam::{DVec3, Vec3};

use crate::solid::{self, Bounds};
use crate::{Blocker, Body, Fixtures, Mover, closed};

/// What a triangle does, as a set of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface(pub(crate) u8);

impl Surface {
    pub const STOPS_WALK: Self = Self(1);
    pub const STOPS_SIGHT: Self = Self(2);
    /// Stops sight and is nearer level than upright, so it hides other storeys even from those who see over walls.
    pub const HIDES_STOREY: Self = Self(4);
    /// Part of a watertight shell, which has an inside.
    pub const CLOSED: Self = Self(8);
    pub const DEADLY: Self = Self(16);
    /// Part of a [`Blocker`]. It stops sight as it does while shut, and never walking: that depends on the player.
    pub const BLOCKER: Self = Self(32);
    /// Part of a [`Mover`], where it starts. It has no other flag but [`Self::CLOSED`].
    pub const MOVES: Self = Self(64);
    /// Holds a swimmer up, and is in nobody's way. Only the bake has such triangles.
    pub(crate) const FLOATS: Self = Self(128);
    /// What stops a hand or a body while every blocker is shut.
    pub const SOLID: Self = Self(Self::STOPS_WALK.0 | Self::BLOCKER.0);
    pub const ANY: Self = Self(u8::MAX);

    /// Whether any flag of `other` is set.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[must_use]
    pub fn with(self, other: Self, wanted: bool) -> Self {
        if wanted { Self(self.0 | other.0) } else { self }
    }

    fn of(block: &Block) -> Self {
        if Mover::is(block) {
            return Self::MOVES;
        }
        let is_blocker = Blocker::is(block);
        let surface = Self::stopping(block.stops_walk() && !is_blocker, block.stops_sight());
        surface.with(Self::BLOCKER, is_blocker).with(Self::DEADLY, block.deadly)
    }

    fn stopping(walk: bool, sight: bool) -> Self {
        Self(0).with(Self::STOPS_WALK, walk).with(Self::STOPS_SIGHT, sight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Anticlockwise seen from outside.
    pub corners: [Vec3; 3],
    pub surface: Surface,
}

impl Triangle {
    /// Points outward, and is twice as long as the area.
    pub fn area_vector(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    pub fn min(&self) -> Vec3 {
        self.corners[0].min(self.corners[1]).min(self.corners[2])
    }

    pub fn max(&self) -> Vec3 {
        self.corners[0].max(self.corners[1]).max(self.corners[2])
    }

    /// Rise over run, or `None` unless it faces upward.
    pub(crate) fn gradient(&self) -> Option<f32> {
        let normal = self.area_vector();
        (normal.y > 0.0).then(|| (normal.x * normal.x + normal.z * normal.z).sqrt() / normal.y)
    }

    pub(crate) fn is_floor(&self, body: &Body) -> bool {
        let holds = self.surface.has(Surface::STOPS_WALK) && !self.surface.has(Surface::DEADLY);
        holds && self.gradient().is_some_and(|gradient| gradient <= body.gradient)
    }
}

/// A level's triangles.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub triangles: Vec<Triangle>,
    pub fixtures: Fixtures,
    /// Around the triangles, in the level's coordinates.
    pub bounds: Bounds,
    /// What is taken from the level's coordinates, so that a level far from zero keeps its precision.
    pub origin: DVec3,
}

impl Geometry {
    #[inline(never)]
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let solids = solid::solids(&level.blocks)?;
        let in_blocks: usize = solids.iter().map(solid::Solid::triangle_count).sum();
        let count = in_blocks + level.meshes.iter().map(|mesh| mesh.triangles().len()).sum::<usize>();
        if count > limits::TRIANGLES {
            return Err(Problem::new("", limits::too_many("triangles", limits::TRIANGLES)));
        }
        let mesh_corners = level.meshes.iter().flat_map(|mesh| mesh.triangles()).flatten().map(DVec3::from);
        let bounds =
            solids.iter().fold(Bounds::around(mesh_corners), |bounds, solid| bounds.union(solid.bounds()));
        check_extent(bounds)?;

        let origin = origin(bounds, level);
        let mut end = 0;
        let span = |solid: &solid::Solid| {
            let start = end;
            end += solid.triangle_count();
            start..end
        };
        let fixtures = Fixtures::new(level, &solids, &solids.iter().map(span).collect::<Vec<_>>(), origin);
        let mut geometry = Self { triangles: Vec::with_capacity(count), fixtures, bounds, origin };
        for (block, solid) in level.blocks.iter().zip(&solids) {
            let surface = Surface::of(block).with(Surface::CLOSED, true);
            solid.faces().flat_map(solid::Face::triangles).for_each(|corners| geometry.add(corners, surface));
        }
        for mesh in &level.meshes {
            let surface = Surface::stopping(mesh.blocks_walk, mesh.blocks_sight);
            for (corners, is_closed) in mesh.triangles().zip(closed::shells(mesh)) {
                geometry.add(corners.map(DVec3::from), surface.with(Surface::CLOSED, is_closed));
            }
        }
        Ok(geometry)
    }

    fn add(&mut self, corners: [DVec3; 3], surface: Surface) {
        let mut triangle =
            Triangle { corners: corners.map(|corner| (corner - self.origin).as_vec3()), surface };
        let normal = triangle.area_vector();
        let is_level = 2.0 * normal.y * normal.y > normal.length_squared();
        triangle.surface = surface.with(Surface::HIDES_STOREY, is_level && surface.has(Surface::STOPS_SIGHT));
        self.triangles.push(triangle);
    }

    pub fn from_level(&self, point: Point) -> Vec3 {
        (DVec3::from(point) - self.origin).as_vec3()
    }

    pub fn to_level(&self, point: Vec3) -> Point {
        (point.as_dvec3() + self.origin).to_array()
    }
}

fn check_extent(bounds: Bounds) -> Result<(), Problem> {
    let extent = (bounds.max - bounds.min).to_array();
    match ["x", "y", "z"].into_iter().zip(extent).find(|(_, side)| *side > limits::SIDE + 1e-6) {
        Some((axis, side)) => Err(Problem::new(
            "",
            format!(
                "the level is {side:.0} m across along {axis}, past the limit of 2 km (2000 m) a side; if it was made in smaller units, scale it to metres"
            ),
        )),
        None => Ok(()),
    }
}

/// Moves in large steps, so that an edit leaves it, and with it every baked chunk, where it is.
fn origin(bounds: Bounds, level: &Level) -> DVec3 {
    const STEP: f64 = 1024.0;
    let centre = if bounds.is_empty() { DVec3::ZERO } else { (bounds.min + bounds.max) / 2.0 };
    let mut origin = (centre / STEP).round() * STEP;
    if level.player.view == View::Side {
        // Puts the middle of a row of cells on the plane of play.
        origin.z = -f64::from(Body::new(&level.player).cell) / 2.0;
    }
    origin
}
