//! An extruded outline, drawn a corner at a click.

use std::mem::replace;

use footfall_level::{Block, Problem, Shape};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use super::Gesture;
use super::draw::LEVEL;
use crate::document::Selection;
use crate::frame::{Frame, tidy};
use crate::items::Items;
use crate::{Editor, Thing};

/// Pixels from the first corner within which a click closes the outline.
const CLOSING: f64 = 10.0;
/// Metres.
const HEIGHT: f64 = 2.0;

pub(crate) struct Outline {
    /// Never empty.
    pub corners: Vec<DVec3>,
    /// Where a click would put the next.
    pub next: DVec3,
    id: String,
}

impl Outline {
    fn items(&self, corners: &[DVec3]) -> Items {
        let frame = Frame::around(Bounds::around(corners.iter().copied()));
        let outline = corners
            .iter()
            .map(|&corner| corner - frame.at)
            .map(|local| [local.x, local.z].map(tidy))
            .collect();
        let prism = Frame { size: frame.size.with_y(HEIGHT), ..frame }.block(Shape::Prism);
        Items { blocks: vec![Block { id: self.id.clone(), outline, ..prism }], ..Items::default() }
    }
}

impl Editor {
    pub(super) fn start_outline(&mut self, pixel: DVec2) -> Gesture {
        let Some(hit) = self.surface(pixel) else { return Gesture::Idle };
        let next = self.snap().point(self.footing(&hit), LEVEL);
        Gesture::Outline(Outline { corners: vec![next], next, id: self.ids.plain() })
    }

    pub(super) fn follow_outline(&mut self, outline: &mut Outline, pixel: DVec2) -> Result<(), Problem> {
        let first = outline.corners[0];
        let Some(point) = self.on_plane(pixel, first, DVec3::Y) else { return Ok(()) };
        let closes = self.camera.project(first).is_some_and(|start| start.distance(pixel) <= CLOSING);
        outline.next = if closes { first } else { self.snap().point(point, LEVEL).with_y(first.y) };
        let mut corners = outline.corners.clone();
        if !corners.iter().any(|corner| corner.abs_diff_eq(outline.next, 1e-6)) {
            corners.push(outline.next);
        }
        // An outline may cross itself on the way to one that does not.
        if self.document.preview(self.document.putting(outline.items(&corners))).is_err() {
            self.document.roll_back();
        }
        Ok(())
    }

    pub(super) fn click_outline(&mut self, mut outline: Outline) -> Result<(), Problem> {
        let known = outline.corners.iter().position(|corner| corner.abs_diff_eq(outline.next, 1e-6));
        let closes = known == Some(0) && outline.corners.len() >= 3;
        outline.corners.extend(known.is_none().then_some(outline.next));
        self.gesture = Gesture::Outline(outline);
        if closes { self.finish_outline() } else { Ok(()) }
    }

    /// If the outline is refused, it stays to be mended.
    pub(crate) fn finish_outline(&mut self) -> Result<(), Problem> {
        let Gesture::Outline(outline) = &self.gesture else { return Ok(()) };
        self.document.preview(self.document.putting(outline.items(&outline.corners)))?;
        self.document.commit(&self.selection);
        self.selection = Selection::from([Thing::Block(outline.id.clone())]);
        self.gesture = Gesture::Idle;
        Ok(())
    }

    pub(crate) fn remove_last_corner(&mut self) -> Result<(), Problem> {
        if let Gesture::Outline(mut outline) = replace(&mut self.gesture, Gesture::Idle) {
            self.document.roll_back();
            outline.corners.pop();
            if !outline.corners.is_empty() {
                self.gesture = Gesture::Outline(outline);
            }
        }
        self.follow_pointer()
    }
}
