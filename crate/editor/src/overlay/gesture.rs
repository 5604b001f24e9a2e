//! Drawing the selection, its handles, and what the pointer is doing or about to do.

use footfall_level::Shape;
use glam::{DVec2, DVec3};

use super::{Handle, Ink, Label, Pen, metres};
use crate::frame::{Frame, turned};
use crate::thing::Listed;
use crate::tool::{Gesture, LEVEL, Way};
use crate::{Editor, HandleKind, ICON_CLEARANCE, ICON_PIXELS, Projection, Property, Thing, Tool};

/// A larger selection is drawn as one box.
const MOST_OUTLINES: usize = 2_000;

impl Editor {
    pub(super) fn draw_selection(&self, pen: &mut Pen<'_>) {
        // What is being drawn is about to take its place.
        if matches!(self.gesture, Gesture::Draw(_)) {
            return;
        }
        if self.selection.len() <= MOST_OUTLINES {
            self.selection.iter().for_each(|thing| self.outline(pen, thing, Ink::Selection));
        } else if let Some(frame) = self.document.frame_of_all(&self.selection) {
            pen.frame(frame, Ink::Selection);
        }
        if !matches!(self.gesture, Gesture::Idle | Gesture::Pressed { .. }) {
            return;
        }
        let hot = self.pointer.and_then(|pixel| self.grip_at(pixel));
        for grip in self.grips() {
            if matches!(grip.kind, HandleKind::Lift | HandleKind::Turn) {
                pen.line(grip.root, grip.at, Ink::Selection);
            }
            let handle =
                |pixel: DVec2| Handle { at: pixel.into(), kind: grip.kind, hot: hot.as_ref() == Some(&grip) };
            pen.overlay.handles.extend(self.camera.project(grip.at).map(handle));
        }
    }

    pub(super) fn draw_gesture(&self, pen: &mut Pen<'_>) {
        let Some(pixel) = self.pointer.filter(|_| self.navigation.drag.is_none()) else { return };
        match &self.gesture {
            Gesture::Idle => self.draw_hover(pen, pixel).unwrap_or_default(),
            Gesture::Marquee { from } => pen.overlay.marquee = Some([(*from).into(), pixel.into()]),
            Gesture::Draw(draw) => {
                if let Some(frame) = draw.frame {
                    pen.frame(frame, Ink::Preview);
                    self.draw_sizes(pen, frame);
                }
            }
            Gesture::Drag(drag) if matches!(drag.way, Way::Pull(_)) => self.draw_sizes(pen, drag.frame),
            Gesture::Drag(drag) if !drag.caption.is_empty() => {
                let at = (pixel - DVec2::Y * 28.0).into();
                pen.overlay.labels.push(Label { at, text: drag.caption.clone(), ink: Ink::Measure });
            }
            Gesture::Route(route) => pen.cross(route.next, Ink::Preview),
            Gesture::Picking(property) => self.draw_picking(pen, *property, pixel).unwrap_or_default(),
            Gesture::Outline(outline) => {
                let corners = [&outline.corners[..], &[outline.next]].concat();
                corners.iter().for_each(|&corner| pen.cross(corner, Ink::Preview));
                for pair in corners.windows(2).filter(|pair| pair[0] != pair[1]) {
                    pen.line(pair[0], pair[1], Ink::Preview);
                    pen.label(
                        pair[0].midpoint(pair[1]),
                        0.0,
                        metres(pair[0].distance(pair[1])),
                        Ink::Measure,
                    );
                }
            }
            _ => {}
        }
    }

    /// A line from the selection to what a click would point out.
    fn draw_picking(&self, pen: &mut Pen<'_>, property: Property, pixel: DVec2) -> Option<()> {
        let to = match self.entity_at(pixel) {
            Some(entity) => {
                let frame = Frame::of_entity(entity);
                pen.frame(frame, Ink::Preview);
                let icon = frame.point(DVec3::Y) + DVec3::Y * ICON_CLEARANCE;
                pen.label(icon, ICON_PIXELS, self.label(&entity.thing()), Ink::Hover);
                icon
            }
            None => self.standing_point(pixel)?,
        };
        if property != Property::Requires {
            pen.cross(to, Ink::Preview);
        }
        pen.line(self.document.frame_of_all(&self.selection)?.centre(), to, Ink::Preview);
        Some(())
    }

    /// Shows what a press would do.
    fn draw_hover(&self, pen: &mut Pen<'_>, pixel: DVec2) -> Option<()> {
        match self.tool {
            Tool::Hand => {}
            Tool::Select => {
                let thing = self.pick(pixel).filter(|_| self.grip_at(pixel).is_none())?.thing?;
                if matches!(thing, Thing::Entity(_) | Thing::Start) {
                    let icon = self.document.frame(&thing)?.point(DVec3::Y) + DVec3::Y * ICON_CLEARANCE;
                    pen.label(icon, ICON_PIXELS, self.label(&thing), Ink::Hover);
                }
                let things = self.clicked(thing);
                things
                    .difference(&self.selection)
                    .take(MOST_OUTLINES)
                    .for_each(|thing| self.outline(pen, thing, Ink::Hover));
            }
            Tool::Brush => self.outline(pen, &self.brush_target(pixel)?, Ink::Preview),
            Tool::Door | Tool::ClosedDoor | Tool::Window => pen.frame(self.door_at(pixel)?, Ink::Preview),
            Tool::Ladder if !self.is_side() => {
                pen.frame(self.plan_ladder(&self.surface(pixel)?, pixel)?.frame, Ink::Preview)
            }
            Tool::Push => {
                let (thing, _, direction) = self.side_at(pixel)?;
                let frame = self.document.frame(&thing)?;
                let side = turned(direction, -frame.yaw).round();
                let (u, v) = (DVec3::new(side.y, side.z, side.x), DVec3::new(side.z, side.x, side.y));
                let corners =
                    [u + v, u - v, -u - v, v - u].map(|corner| frame.point(side + corner) + direction * 0.01);
                pen.polygon(&corners, Ink::Preview);
                pen.fill(&corners, Ink::Preview);
            }
            Tool::Patrol if self.entity_at(pixel).is_some() => {
                pen.frame(Frame::of_entity(self.entity_at(pixel)?), Ink::Preview)
            }
            Tool::Entity | Tool::Stock | Tool::Patrol => {
                pen.frame(Frame { at: self.standing_point(pixel)?, size: DVec3::ONE, yaw: 0.0 }, Ink::Preview)
            }
            Tool::Start | Tool::Figure => self.draw_figure(pen, self.standing_point(pixel)?, Ink::Preview),
            Tool::Note => pen.cross(self.surface(pixel)?.point, Ink::Preview),
            Tool::Box | Tool::Opening | Tool::Ruler => pen.cross(self.measuring_point(pixel)?, Ink::Preview),
            _ if self.is_side() => pen.cross(self.measuring_point(pixel)?, Ink::Preview),
            Tool::Room | Tool::Floor | Tool::Wall => {
                pen.cross(self.snap().wall_point(self.footing(&self.surface(pixel)?)), Ink::Preview)
            }
            _ => pen.cross(self.snap().point(self.footing(&self.surface(pixel)?), LEVEL), Ink::Preview),
        }
        Some(())
    }

    /// Labels the width, depth and height on the edges nearest to the eye.
    fn draw_sizes(&self, pen: &mut Pen<'_>, frame: Frame) {
        if self.is_side() {
            let (left, right) = frame.span(DVec3::X);
            pen.label(frame.at, -14.0, metres(right - left), Ink::Measure);
            return pen.label(
                frame.point(DVec3::Y),
                14.0,
                format!("{} high", metres(frame.size.y)),
                Ink::Measure,
            );
        }
        let near = frame.to_local(self.camera.eye()).signum();
        pen.label(frame.point(DVec3::new(0.0, -1.0, near.z)), -14.0, metres(frame.size.x), Ink::Measure);
        pen.label(frame.point(DVec3::new(near.x, -1.0, 0.0)), -14.0, metres(frame.size.z), Ink::Measure);
        if frame.size.y > 0.0 {
            let in_plan = self.camera.projection() == Projection::Top;
            let at = if in_plan { frame.centre() } else { frame.point(DVec3::new(-near.x, 1.0, near.z)) };
            pen.label(at, 14.0, format!("{} high", metres(frame.size.y)), Ink::Measure);
        }
    }

    pub(super) fn outline(&self, pen: &mut Pen<'_>, thing: &Thing, ink: Ink) {
        let Some(frame) = self.document.frame(thing) else { return };
        match self.document.as_block(thing) {
            Some(block) if block.shape == Shape::Prism => {
                let own = Frame { at: block.at.into(), ..frame };
                let ring = |y| {
                    block.outline.iter().map(|&[x, z]| own.to_level(DVec3::new(x, y, z))).collect::<Vec<_>>()
                };
                let (base, top) = (ring(0.0), ring(frame.size.y));
                base.iter().zip(&top).for_each(|(&low, &high)| pen.line(low, high, ink));
                pen.polygon(&base, ink);
                pen.polygon(&top, ink);
            }
            _ => pen.frame(frame, ink),
        }
        if *thing == Thing::Start {
            let arrow = [[0.0, 0.0, 1.2], [-0.3, 0.0, 0.6], [0.3, 0.0, 0.6]]
                .map(|corner| frame.to_level(corner.into()));
            pen.polygon(&arrow, ink);
        }
    }
}
