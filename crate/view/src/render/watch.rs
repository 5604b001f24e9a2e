//! Draws the watched player, and insets.

use footfall_editor::Camera;
use three_d::{DepthTest, Viewport};

use super::Renderer;
use super::frame::Frame;
use super::players::PlayerPass;
use super::shapes::{ShapePass, Shapes};
use crate::{Overlay, Picture};

impl Renderer {
    /// Draws over a part of what [`Self::draw`] has drawn, with the same shadows.
    /// `part` is its left, top, width and height in device pixels.
    pub fn draw_inset(&mut self, picture: &Picture, camera: &Camera, part: [u32; 4], screen: [u32; 2]) {
        let ([left, top, width, height], context) = (part, self.context.clone());
        let y = screen[1] as i32 - (top + height) as i32;
        self.fill(
            &Frame::new(&context, picture, camera, Viewport { x: left as i32, y, width, height }),
            screen,
        );
    }
}

pub(super) fn draw_ground(frame: &Frame<'_>, shapes: &ShapePass, players: &mut PlayerPass) {
    draw(frame, shapes, &frame.picture.watch.ground, DepthTest::LessOrEqual);
    for &(feet, [red, green, blue, _]) in &frame.picture.watch.pawns {
        players.draw(frame, [feet].into_iter(), [red, green, blue].map(|part| f32::from(part) / 255.0));
    }
    draw(frame, shapes, &frame.picture.rules.fight, DepthTest::LessOrEqual);
}

pub(super) fn draw_over(frame: &Frame<'_>, shapes: &ShapePass) {
    draw(frame, shapes, &frame.picture.watch.over, DepthTest::Always);
}

/// These change with every frame, so nothing is kept.
fn draw(frame: &Frame<'_>, shapes: &ShapePass, overlay: &Overlay, depth_test: DepthTest) {
    if *overlay != Overlay::default() {
        shapes.draw(frame, &Shapes::new(frame, overlay), depth_test);
    }
}
