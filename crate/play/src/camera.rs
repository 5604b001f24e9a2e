//! The view from the eyes, or from behind or above the body.

use footfall_level::Player;
use footfall_world::Surface;
use glam::Vec3;

use crate::PlayCamera;
use crate::obstacles::{Obstacles, heading};

/// Degrees above or below the horizon.
const STEEPEST_LOOK: f32 = 85.0;
/// Degrees above the horizon, to begin with.
pub(crate) const PITCH_FROM_BEHIND: f32 = -15.0;
const PITCH_FROM_ABOVE: f32 = -72.0;
/// How far the camera stays back, in heights of the body.
const BEHIND: f32 = 2.0;
const ABOVE: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    pub third_person: bool,
    /// In third person it looks down on the level, as that level's players do.
    pub is_top_down: bool,
}

impl Look {
    pub fn turn(&mut self, right: f32, up: f32) {
        self.yaw = (self.yaw - right).rem_euclid(360.0);
        if !self.is_above() {
            self.pitch = (self.pitch + up).clamp(-STEEPEST_LOOK, STEEPEST_LOOK);
        }
    }

    pub fn is_above(self) -> bool {
        self.third_person && self.is_top_down
    }

    /// The way that a shot goes. From behind, the camera looks down on a body that aims level.
    pub fn aim(self) -> Vec3 {
        let pitch = if self.third_person { self.pitch - PITCH_FROM_BEHIND } else { self.pitch };
        toward(self.yaw, if self.is_above() { 0.0 } else { pitch })
    }

    /// The camera of a body whose eyes are at `eyes`, and its distance from them.
    pub fn camera(self, obstacles: &Obstacles, player: &Player, eyes: Vec3) -> (PlayCamera, f32) {
        let Obstacles { body, geometry, rays, rules, .. } = obstacles;
        let (pitch, heights) = if self.is_above() { (PITCH_FROM_ABOVE, ABOVE) } else { (self.pitch, BEHIND) };
        let (right, ahead) = (heading(self.yaw - 90.0), toward(self.yaw, pitch));
        let near = body.radius / 6.0;
        let wanted = if self.third_person { heights * body.height } else { 0.0 };
        // Rays to the corners of a square about the camera keep its near plane out of walls too.
        let (across, up) = (right * 2.0 * near, right.cross(ahead) * 2.0 * near);
        let stops = Surface::STOPS_SIGHT.with(Surface::STOPS_WALK, true);
        let free = [Vec3::ZERO, across + up, across - up, up - across, -across - up]
            .into_iter()
            .filter(|_| wanted > 0.0 && !self.is_above())
            .map(|aside| [eyes, eyes + aside - ahead * wanted])
            .filter_map(|line| rays.first_hit_past(geometry, line, stops, |door| rules.is_open(door)))
            .fold(1.0, |least, (share, _)| share.min(least));
        let distance = (free * wanted - 3.0 * near).max(0.0);
        let eye = eyes - ahead * distance;
        let fov = (player.fov as f32).clamp(30.0, 120.0);
        (
            PlayCamera { eye: geometry.to_level(eye), target: geometry.to_level(eye + ahead), fov, near },
            distance,
        )
    }
}

fn toward(yaw: f32, pitch: f32) -> Vec3 {
    let tilt = heading(pitch);
    heading(yaw) * tilt.z + Vec3::Y * tilt.x
}
