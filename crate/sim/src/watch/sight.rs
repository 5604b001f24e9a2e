//! A player's view, as far as the walls let it reach.

use footfall_level::{Point, View};
use footfall_world::{Surface, World};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{MODEL, RuleState};

/// Degrees between rays.
const RAY_STEP: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub feet: Point,
    pub eye: Point,
    /// Degrees.
    pub yaw: f32,
    /// Degrees: the whole angle of view.
    pub fov: f32,
    /// From the side, `reach` stands upright.
    pub view: View,
    /// Metres: how far it sees where nothing is in the way.
    pub range: f32,
    /// The height of whatever is overhead.
    pub ceiling: Option<f64>,
    /// From the eye to where each ray ends, in order across the view.
    pub reach: Vec<[f32; 3]>,
    /// The doors that it has opened and the obstacles that it has broken, by their places in the level's list.
    pub opened: Vec<usize>,
}

impl Sight {
    pub(super) fn new(world: &World, rules: &RuleState, feet: Vec3, yaw: f32) -> Self {
        let (player, geometry, eye) = (&world.player, &world.geometry, world.eye(feet));
        let fov = if player.view.sees_all_round() { 360.0 } else { player.fov as f32 };
        let is_upright = player.view == View::Side;
        let [least, most] =
            [geometry.bounds.min, geometry.bounds.max].map(|end| geometry.from_level(end.into()));
        let range = (player.sight as f32).min(MODEL.mapped_within);
        let rays = (fov / RAY_STEP).ceil() as u32;
        let cast = |ray: u32| {
            let (sin, cos) = libm::sincosf((yaw + fov * (ray as f32 / rays as f32 - 0.5)).to_radians());
            let mut range = range;
            let way = if is_upright { Vec3::new(sin, cos, 0.0) } else { Vec3::new(sin, 0.0, cos) };
            if !is_upright {
                // There is nothing to see beyond the level's sides.
                let leaves = ((least - eye) / way).max((most - eye) / way);
                range = range.min(leaves.x).min(leaves.z).max(0.0);
            }
            let end = eye + way * range;
            let stops = world.occluders(feet.y, if is_upright { end } else { feet });
            let hit = stops.and_then(|stops| {
                world.rays.first_hit_past(geometry, [eye, end], stops, |door| rules.is_open(door))
            });
            (way * range * hit.map_or(1.0, |(share, _)| share)).to_array()
        };
        let reach = (0..=rays).map(cast).collect();
        let top = eye.with_y(most.y.max(eye.y) + 1.0);
        let overhead = world.rays.first_hit(eye, top, Surface::HIDES_STOREY).filter(|_| !is_upright);
        Self {
            feet: geometry.to_level(feet),
            eye: geometry.to_level(eye),
            yaw,
            fov,
            view: player.view,
            range,
            ceiling: overhead.map(|(share, _)| geometry.to_level(eye.lerp(top, share))[1]),
            reach,
            opened: rules.opened_blocks(geometry).collect(),
        }
    }
}
