//! A level with its bake and its estimator.

use std::sync::Arc;

use footfall_level::{Level, Point, Problem};
use footfall_sim::Scene;
use glam::Vec3;

use crate::Estimator;
use crate::cost::Stance;
use crate::cost::heat::FrameCost;

/// A level that is ready for scouts.
pub struct Site {
    pub level: Level,
    pub scene: Arc<Scene>,
    pub estimator: Estimator,
}

impl Site {
    /// `scene` must have been made from `level`.
    pub fn new(level: Level, scene: Arc<Scene>) -> Result<Self, Problem> {
        Ok(Self { estimator: Estimator::new(&level, scene.world())?, level, scene })
    }

    fn feet(&self, at: Point) -> Result<Vec3, Problem> {
        let world = self.scene.world();
        crate::cost::stand(world, world.geometry.from_level(at))
            .map_err(|why| Problem::new("", format!("that point {why}")))
    }

    /// The frame on the floor below a point. Without a `yaw`, for the worst direction.
    pub fn estimate(&self, at: Point, yaw: Option<f64>) -> Result<FrameCost, Problem> {
        if yaw.is_some_and(|yaw| !yaw.is_finite()) {
            return Err(Problem::new("yaw", "must be a finite number"));
        }
        let yaw = yaw.map(|yaw| yaw.rem_euclid(360.0) as f32);
        Ok(self.estimator.estimate(&self.level, self.scene.world(), self.feet(at)?, yaw))
    }

    /// That frame's picture, as a PNG file.
    pub fn view(&self, at: Point, yaw: f64) -> Result<Vec<u8>, Problem> {
        let stance = Stance { feet: self.feet(at)?, yaw: yaw as f32 };
        Ok(self.estimator.picture(self.scene.world(), stance, &self.estimator.at_rest(stance.feet), None))
    }
}
