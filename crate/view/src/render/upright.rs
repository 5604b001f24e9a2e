//! Draws a side level's heat, which hangs in the plane of play, so that jumps show as well as floors.

use glam::DVec3;
use three_d::DepthTest;

use super::Uploaded;
use super::frame::Frame;
use super::shapes::{ShapePass, Shapes};
use crate::{Heat, Look, Overlay};

/// Heat below this share fades out, as it does on floors.
const FAINT: f32 = 0.3;

#[derive(Default)]
pub(super) struct UprightHeat {
    shapes: Uploaded<Heat, Shapes>,
    /// The opacity that the shapes were made with.
    opacity: f32,
}

impl UprightHeat {
    pub fn draw(&mut self, frame: &Frame<'_>, pass: &ShapePass) {
        let (Look { heat: is_shown, heat_opacity, stale, in_person, .. }, heat) =
            (frame.picture.look, frame.picture.shown_heat());
        if !frame.picture.is_side || !is_shown || in_person {
            return;
        }
        let opacity = heat_opacity * if stale && frame.picture.exhibit.is_none() { 0.35 } else { 1.0 };
        if opacity != self.opacity {
            *self = Self { shapes: Uploaded::default(), opacity };
        }
        let shapes = self.shapes.get(heat, frame.origin, || Shapes::new(frame, &squares(heat, opacity)));
        pass.draw(frame, shapes, DepthTest::LessOrEqual);
    }
}

/// Each tile stands on its height.
fn squares(heat: &Heat, opacity: f32) -> Overlay {
    let mut overlay = Overlay::default();
    for sample in &heat.in_plane {
        let share = sample.share.clamp(0.0, 1.0);
        let [red, green, blue] = heat.ramp[(share * (heat.ramp.len() - 1) as f32).round() as usize];
        let cover = if heat.is_crisp { 1.0 } else { (0.35 + share / FAINT).min(1.0) };
        let color = [red, green, blue, (255.0 * opacity * cover) as u8];
        let corner = DVec3::new(f64::from(sample.x) * heat.tile, sample.y.into(), 0.0);
        let [a, b, c, d] =
            [DVec3::ZERO, DVec3::X, DVec3::X + DVec3::Y, DVec3::Y].map(|way| corner + way * heat.tile);
        overlay.triangle([a, b, c], color);
        overlay.triangle([a, c, d], color);
    }
    overlay
}
