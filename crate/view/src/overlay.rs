//! Plain lines and triangles over the level: paths, handles and previews.

use glam::DVec3;

pub(crate) const CASING: Color = [255, 255, 255, 200];

/// Red, green, blue and opacity.
pub type Color = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    pub ends: [DVec3; 2],
    pub color: Color,
    pub width: f32,
}

/// Unlit shapes in the level's coordinates. They win over a face that they lie in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub(crate) lines: Vec<Line>,
    pub(crate) triangles: Vec<([DVec3; 3], Color)>,
}

impl Overlay {
    /// `width` is in CSS pixels.
    pub fn line(&mut self, from: DVec3, to: DVec3, color: Color, width: f32) {
        self.lines.push(Line { ends: [from, to], color, width });
    }

    /// A line with a pale edge, which shows on any heat.
    pub fn cased_line(&mut self, from: DVec3, to: DVec3, color: Color, width: f32) {
        self.line(from, to, CASING, width + 2.0);
        self.line(from, to, color, width);
    }

    pub fn triangle(&mut self, corners: [DVec3; 3], color: Color) {
        self.triangles.push((corners, color));
    }
}
