//! Where a body fits, near the level's start.

use footfall_level::Problem;
use footfall_world::Surface;
use glam::Vec3;

use crate::legs::SLACK;
use crate::obstacles::{Column, Obstacles, heading};

/// Metres, besides the body's radius, that a start may move to get clear.
const NEAR: f32 = 1.5;
const RINGS: u32 = 24;

/// The nearest point with room for the body, never through a wall unless `given` is sunk into one.
pub(crate) fn clear_of_walls(obstacles: &Obstacles, given: Vec3) -> Result<Vec3, Problem> {
    let Obstacles { body, geometry, rays, .. } = obstacles;
    let lift = Vec3::Y * (body.step + SLACK);
    let is_inside = |at: Vec3| rays.is_inside(at + lift, &geometry.triangles, Surface::STOPS_WALK);
    let has_room = |at: &Vec3| {
        let torso = Column::between(*at, body.radius - SLACK, at.y + lift.y, at.y + body.height - SLACK);
        obstacles.lowest(torso, Surface::STOPS_WALK).is_none() && !is_inside(*at)
    };
    // A point on a wall's very face is inside it or not by rounding, so the line starts a little way out.
    let in_line = |at: &Vec3| {
        rays.is_clear((given + lift).move_towards(*at + lift, 0.005), *at + lift, Surface::STOPS_WALK)
    };
    let ways: Vec<Vec3> = (0..16).map(|way| heading(way as f32 * 22.5)).collect();
    let near = (0..=RINGS).flat_map(|ring| {
        let distance = (NEAR + body.radius) * ring as f32 / RINGS as f32;
        ways.iter().chain(&[Vec3::Y, Vec3::NEG_Y]).map(move |&way| given + way * distance)
    });
    let mut roomy = near.filter(has_room);
    let found = roomy.clone().find(in_line).or_else(|| roomy.next().filter(|_| is_inside(given)));
    found
        .ok_or_else(|| Problem::new("start", "there is no room for the player here; move it onto open floor"))
}
