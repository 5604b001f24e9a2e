//! Finds a view from which one spot of the level shows.

use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use crate::{Camera, Editor};

/// Metres of the level kept in view around a spot, so that it can be told where it is.
const SURROUNDINGS: f64 = 6.0;
/// Degrees below the horizon: the view that is tried after the present one, to see over walls.
const STEEP: f64 = 68.0;
/// Metres. A face this near to the spot is the thing that is looked at, and not in its way.
const OWN_FACE: f64 = 0.7;

impl Editor {
    /// The point of the level that a pixel shows.
    pub fn point_at(&self, pixel: DVec2) -> Option<DVec3> {
        self.cast(self.camera.ray(pixel)).map(|hit| hit.point)
    }

    /// A camera that shows `radius` metres around a point, and the slice that it needs. Neither is taken up.
    pub fn view_of(&mut self, at: DVec3, radius: f64) -> (Camera, Option<f64>) {
        let reach = DVec3::new(1.0, 0.0, 1.0) * (radius + SURROUNDINGS);
        let framed = |pitch: f64| {
            let mut camera = self.camera.tilted(pitch);
            camera.frame(Bounds::around([at - reach, at + reach]));
            camera
        };
        let [gentle, steep] = [30.0, STEEP].map(framed);
        if self.is_side() {
            return (gentle, None);
        }
        let (before, overhead) = (self.slice, Some(at.y + self.level().player.height));
        let kept = before.filter(|&height| height > at.y);
        let tries = [(gentle, kept), (steep, kept), (gentle, overhead)];
        let found = tries.into_iter().find(|&(camera, slice)| {
            self.slice = slice;
            let ray = camera.ray(camera.viewport() / 2.0);
            self.cast(ray)
                .is_none_or(|hit| ray.origin.distance(hit.point) > ray.origin.distance(at) - OWN_FACE)
        });
        self.slice = before;
        found.unwrap_or((steep, overhead))
    }
}
