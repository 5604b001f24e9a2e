//! The level's solids as one player's fight meets them.

use footfall_world::{Body, Geometry, Rays, Surface};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{RuleState, Scene, Touch};

/// Metres that an enemy goes between tests of its way.
pub(super) const STRIDE: f32 = 0.5;
/// Metres that it keeps clear ahead, and to each side.
const CLEARANCE: [f32; 2] = [0.3, 0.25];

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub geometry: &'a Geometry,
    pub rays: &'a Rays,
    pub body: &'a Body,
    pub rules: &'a RuleState,
}

impl<'a> Terrain<'a> {
    pub(crate) fn of(scene: &'a Scene, rules: &'a RuleState) -> Self {
        Self { geometry: &scene.world.geometry, rays: &scene.world.rays, body: &scene.world.body, rules }
    }

    pub(crate) fn has_appeared(&self, entity: usize) -> bool {
        self.rules.has_appeared(entity)
    }

    #[inline]
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3, stops: Surface) -> bool {
        self.rays
            .is_clear_past(self.geometry, [from, to], with_blockers(stops), |door| self.rules.is_open(door))
    }

    pub(crate) fn first_hit(&self, from: Vec3, to: Vec3, stops: Surface) -> Option<(f32, usize)> {
        self.rays
            .first_hit_past(self.geometry, [from, to], with_blockers(stops), |door| self.rules.is_open(door))
    }

    /// The breakable block that a line meets first, if nothing else is before it.
    pub(super) fn breakable_on(&self, from: Vec3, to: Vec3) -> Option<usize> {
        let (_, triangle) = self.first_hit(from, to, Surface::SOLID)?;
        self.geometry.fixtures.blocker_of(triangle).filter(|&blocker| self.rules.health(blocker).is_some())
    }

    /// `touch` is of an entity that has since moved by `shift`.
    pub(super) fn touches(&self, touch: &Touch, shift: Vec3, feet: Vec3) -> bool {
        let is_visited = |touch: &Touch| {
            touch.is_visited_past(self.geometry, self.rays, self.body, feet, |door| self.rules.is_open(door))
        };
        if shift == Vec3::ZERO {
            return is_visited(touch);
        }
        touch.is_near(shift, self.body, feet) && is_visited(&touch.moved(shift))
    }

    /// Metres that a shot flies before it meets something.
    pub(super) fn flight(&self, from: Vec3, way: Vec3, range: f32) -> f32 {
        range * self.first_hit(from, from + way * range, Surface::STOPS_WALK).map_or(1.0, |(share, _)| share)
    }

    /// Whether a shot reaches a point, or something breakable on the way to it.
    pub(super) fn is_open_to_fire(&self, from: Vec3, to: Vec3) -> bool {
        self.is_clear(from, to.move_towards(from, 0.01), Surface::STOPS_WALK)
            || self.breakable_on(from, to).is_some()
    }

    /// Whether nothing stands between two feet, above the height of a step.
    pub(super) fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let knee = Vec3::Y * (self.body.step + 0.05);
        self.is_clear(from + knee, to + knee, Surface::STOPS_WALK.with(Surface::DEADLY, true))
    }

    /// Where a stride along `way` ends, if there is safe floor there and no wall before it.
    pub(super) fn stride(&self, from: Vec3, mut way: Vec2) -> Option<Vec3> {
        if self.body.planar {
            way.y = 0.0;
        }
        let way = way.try_normalize()?.extend(0.0).xzy();
        let rise = Vec3::Y * (self.body.step.max(STRIDE * self.body.gradient.min(1.0)) + 0.01);
        let (top, bottom) = (from + way * STRIDE + rise, from + way * STRIDE - rise);
        let (share, triangle) =
            self.first_hit(top, bottom, Surface::STOPS_WALK.with(Surface::DEADLY, true))?;
        let (end, floor) = (top.lerp(bottom, share), &self.geometry.triangles[triangle]);
        let normal = floor.area_vector();
        let is_floor =
            !floor.surface.has(Surface::DEADLY) && normal.xz().length() <= self.body.gradient * normal.y;
        let (ahead, aside) = (end + way * CLEARANCE[0], Vec3::Y.cross(way) * CLEARANCE[1]);
        (is_floor && self.is_open(from, ahead + aside) && self.is_open(from, ahead - aside)).then_some(end)
    }
}

/// What stops a body is also stopped by shut doors and standing obstacles.
fn with_blockers(stops: Surface) -> Surface {
    stops.with(Surface::BLOCKER, stops.has(Surface::STOPS_WALK))
}
