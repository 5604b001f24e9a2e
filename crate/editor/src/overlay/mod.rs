//! What the editor draws over the level, as plain shapes.

mod arcs;
mod gesture;
mod marks;

use std::f64::consts::TAU;

use footfall_level::Point;
use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::Serialize;

use crate::frame::Frame;
use crate::tool::{LEVEL, UPRIGHT};
use crate::{Camera, Editor, Projection};

/// Lines and triangles are in the level's coordinates. The rest is in CSS pixels, and holds for the present camera.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Overlay {
    pub lines: Vec<Line>,
    /// Translucent, and seen from both sides.
    pub triangles: Vec<Triangle>,
    pub handles: Vec<Handle>,
    pub labels: Vec<Label>,
    /// Two opposite corners.
    pub marquee: Option<[[f64; 2]; 2]>,
}

/// What a shape stands for. The view picks the colour, to suit its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    /// Meant to show through walls, as are `preview` and `measure`.
    Selection,
    Preview,
    Measure,
    Hover,
    Cut,
    Figure,
    /// A jump from the ground, and one in the air.
    Arc,
    AirArc,
    Note,
    /// An entity's size, visit radius, salience and compass mark.
    Mark,
    /// The name of a zone.
    Zone,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Line {
    pub ends: [Point; 2],
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Triangle {
    pub corners: [Point; 3],
    pub ink: Ink,
}

/// Drawn about 10 pixels wide, over everything. The editor does its own hit testing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Handle {
    pub at: [f64; 2],
    pub kind: HandleKind,
    /// The pointer is on it.
    pub hot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HandleKind {
    Side,
    Corner,
    Lift,
    Turn,
    /// Of a patrol, or at the far end of a moving block's way.
    Point,
    /// Dragging it adds a point to a patrol.
    NewPoint,
}

/// Centred on `at`. A note's text is the user's own.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Label {
    pub at: [f64; 2],
    pub text: String,
    pub ink: Ink,
}

/// Such as `2.25 m`.
pub(crate) fn metres(length: f64) -> String {
    format!("{} m", footfall_level::to_millimetres(length))
}

impl Editor {
    pub fn overlay(&self) -> Overlay {
        let mut pen = Pen { overlay: Overlay::default(), camera: &self.camera };
        self.draw_marks(&mut pen);
        self.draw_arcs(&mut pen);
        self.draw_selection(&mut pen);
        self.draw_gesture(&mut pen);
        pen.overlay
    }
}

struct Pen<'a> {
    overlay: Overlay,
    camera: &'a Camera,
}

impl Pen<'_> {
    fn line(&mut self, from: DVec3, to: DVec3, ink: Ink) {
        self.overlay.lines.push(Line { ends: [from.into(), to.into()], ink });
    }

    fn polygon(&mut self, corners: &[DVec3], ink: Ink) {
        for (index, &corner) in corners.iter().enumerate() {
            self.line(corner, corners[(index + 1) % corners.len()], ink);
        }
    }

    /// Fills a convex polygon.
    fn fill(&mut self, corners: &[DVec3], ink: Ink) {
        for pair in corners[1..].windows(2) {
            self.overlay
                .triangles
                .push(Triangle { corners: [corners[0], pair[0], pair[1]].map(Point::from), ink });
        }
    }

    fn frame(&mut self, frame: Frame, ink: Ink) {
        let corners = frame.corners();
        for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
            if corner & bit == 0 {
                self.line(corners[corner], corners[corner | bit], ink);
            }
        }
    }

    /// Lifts the label by `above` pixels. One outside the view is left out.
    fn label(&mut self, at: DVec3, above: f64, text: String, ink: Ink) {
        let pixel = self.camera.project(at).map(|pixel| pixel - DVec2::Y * above);
        if let Some(pixel) = pixel.filter(|pixel| pixel.clamp(DVec2::ZERO, self.camera.viewport()) == *pixel)
        {
            self.overlay.labels.push(Label { at: pixel.into(), text, ink });
        }
    }

    /// A cross of a steady size on the screen. It lies level, but for the side view.
    fn cross(&mut self, at: DVec3, ink: Ink) {
        let arm = 7.0 * self.camera.metres_per_pixel(at);
        for axis in if self.camera.projection() == Projection::Side { UPRIGHT } else { LEVEL } {
            self.line(at - axis * arm, at + axis * arm, ink);
        }
    }
}

/// The corners of a level circle.
fn circle(centre: DVec3, radius: f64) -> [DVec3; 32] {
    std::array::from_fn(|corner| {
        let (sin, cos) = libm::sincos(TAU * corner as f64 / 32.0);
        centre + DVec3::new(sin, 0.0, cos) * radius
    })
}
