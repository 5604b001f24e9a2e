//! Dragging what exists: moving, lifting, turning, resizing, and pushing a face.

use footfall_level::Problem;
use glam::{DVec2, DVec3};

use super::Gesture;
use super::handles::Grip;
use crate::arrange::Grab;
use crate::document::Selection;
use crate::frame::{Frame, nearest_axis, turned, yaw_of};
use crate::items::Items;
use crate::overlay::metres;
use crate::transform::{Motion, Pull};
use crate::{Editor, HandleKind, Thing};

pub(crate) struct Drag {
    pub grab: Grab,
    /// Where the things are now.
    pub frame: Frame,
    /// Shown beside the pointer.
    pub caption: String,
    pub way: Way,
    pixel: DVec2,
    /// The point that was taken hold of.
    held: DVec3,
}

pub(crate) enum Way {
    Slide,
    /// A marker walks over floors, this many metres above them.
    Walk(f64),
    Lift,
    Turn,
    Pull(Vec<DVec3>),
}

impl Editor {
    pub(super) fn start_slide(&mut self, pixel: DVec2, held: DVec3) -> Gesture {
        let things = self.unlocked();
        let is_marker = things.len() == 1
            && matches!(things.first(), Some(Thing::Entity(_) | Thing::Start | Thing::Note(_)));
        let foot = self.document.frame_of_all(&things).filter(|_| is_marker).map(|frame| frame.at);
        match foot {
            Some(foot) if self.is_side() => self.start_drag(Way::Walk(0.0), pixel, foot),
            Some(foot) => {
                self.start_drag(Way::Walk(foot.y - self.floor_below(foot).unwrap_or(0.0)), pixel, foot)
            }
            None => self.start_drag(Way::Slide, pixel, held),
        }
    }

    pub(super) fn start_grip(&mut self, grip: Grip, pixel: DVec2) -> Gesture {
        let way = match (grip.anchor, grip.kind) {
            (Some(anchor), _) => return self.start_anchor(anchor, grip.at, pixel),
            (_, HandleKind::Lift) => Way::Lift,
            (_, HandleKind::Turn) => Way::Turn,
            _ => Way::Pull(grip.directions),
        };
        self.start_drag(way, pixel, grip.at)
    }

    /// The block's side under a pixel: the block, a point of it, and the way that the side faces.
    pub(crate) fn side_at(&self, pixel: DVec2) -> Option<(Thing, DVec3, DVec3)> {
        let hit = self.cast(self.camera.ray(pixel))?;
        let thing = hit.thing.clone().filter(|thing| self.document.aids(thing).is_free())?;
        let yaw = self.document.as_block(&thing)?.yaw;
        let direction = if self.is_side() {
            self.nearest_edge(&thing, hit.point)?
        } else if hit.is_upright() {
            turned(nearest_axis(turned(hit.normal, -yaw)), yaw)
        } else {
            DVec3::Y * hit.normal.y.signum()
        };
        Some((thing, hit.point, direction))
    }

    pub(super) fn start_push(&mut self, pixel: DVec2) -> Gesture {
        let Some((thing, point, direction)) = self.side_at(pixel) else { return Gesture::Idle };
        self.selection = Selection::from([thing]);
        self.start_drag(Way::Pull(vec![direction]), pixel, point)
    }

    fn start_drag(&mut self, way: Way, pixel: DVec2, held: DVec3) -> Gesture {
        let grab = if matches!(way, Way::Pull(_)) { self.grab(&self.unlocked()) } else { self.carry() };
        let drag = |grab: Grab| Drag { frame: grab.frame, grab, caption: String::new(), way, pixel, held };
        grab.map_or(Gesture::Idle, |grab| Gesture::Drag(Box::new(drag(grab))))
    }

    /// Where the pointer cannot be followed, as past the horizon or through a block's far side, the things wait.
    pub(super) fn follow_drag(&mut self, drag: &mut Drag, pixel: DVec2) -> Result<(), Problem> {
        let frame = drag.grab.frame;
        let planned = match &drag.way {
            _ if !self.has_left(drag.pixel) => Some((drag.grab.items.clone(), frame, String::new())),
            Way::Pull(directions) => self.resized(drag, directions, pixel),
            _ => self.motion(drag, pixel).map(|motion| {
                let caption = match drag.way {
                    Way::Turn => format!("{}°", motion.degrees + 0.0),
                    Way::Lift => format!("{} high", metres(frame.at.y + motion.shift.y)),
                    _ => metres(motion.shift.length()),
                };
                let moved = Frame { at: frame.at + motion.shift, yaw: frame.yaw + motion.degrees, ..frame };
                (drag.grab.items.clone().moved(motion), moved, caption)
            }),
        };
        if let Some((items, frame, caption)) = planned
            && self.document.preview(self.placing(&drag.grab, items)).is_ok()
        {
            (drag.frame, drag.caption) = (frame, caption);
        }
        Ok(())
    }

    fn motion(&self, drag: &Drag, pixel: DVec2) -> Option<Motion> {
        let (frame, snap) = (drag.grab.frame, self.snap().ignoring(&drag.grab.own));
        Some(match drag.way {
            Way::Turn => {
                let angle = |pixel| Some(yaw_of(self.on_plane(pixel, drag.held, DVec3::Y)? - frame.at));
                let turn = snap.angle(frame.yaw + angle(pixel)? - angle(drag.pixel)?) - frame.yaw;
                Motion::turn(frame.at, crate::frame::tidy((turn + 180.0).rem_euclid(360.0) - 180.0))
            }
            Way::Lift => {
                Motion::shift(DVec3::Y * snap.shift(frame, DVec3::Y, self.travel(drag, DVec3::Y, pixel)?))
            }
            Way::Walk(height) => {
                let floor = self.camera.project(drag.held - DVec3::Y * height)?;
                Motion::shift(self.standing_point(pixel + floor - drag.pixel)? + DVec3::Y * height - frame.at)
            }
            Way::Slide | Way::Pull(_) => {
                let mut raw = self.slide(drag, pixel)?;
                let second = if self.is_side() { DVec3::Y } else { DVec3::Z };
                if self.modifiers.shift {
                    raw =
                        raw.project_onto(if raw.x.abs() > raw.dot(second).abs() { DVec3::X } else { second });
                }
                let along = |axis: DVec3| {
                    let aside = Frame { at: frame.at + raw.reject_from(axis), ..frame };
                    // A cut keeps to the grid, or it would slip out of its wall toward the wall's own sides.
                    let is_free =
                        raw.dot(axis) != 0.0 && !drag.grab.items.blocks.iter().all(|block| block.cut);
                    axis * if is_free {
                        snap.shift(aside, axis, raw.dot(axis))
                    } else {
                        snap.length(raw.dot(axis))
                    }
                };
                Motion::shift(self.along_wall(drag, pixel).unwrap_or_else(|| along(DVec3::X) + along(second)))
            }
        })
    }

    /// A door or a window slides along its wall.
    fn along_wall(&self, drag: &Drag, pixel: DVec2) -> Option<DVec3> {
        let frame = drag.grab.frame;
        let is_opening = match &drag.grab.items.blocks[..] {
            [only] => only.cut,
            [doorway, door] => doorway.cut && door.door.is_some(),
            _ => false,
        };
        (is_opening && !self.is_side() && frame.is_wall() && !self.modifiers.ctrl).then_some(())?;
        let along = DVec3::Y.cross(frame.across());
        Some(along * self.snap().length(self.travel(drag, along, pixel)?))
    }

    fn resized(&self, drag: &Drag, directions: &[DVec3], pixel: DVec2) -> Option<(Items, Frame, String)> {
        let (grab, snap) = (&drag.grab, self.snap().ignoring(&drag.grab.own));
        let (mut items, mut frame) = (grab.items.clone(), grab.frame);
        let extent = |frame: Frame, direction| frame.span(direction).1 - frame.span(direction).0;
        let keeps_shape = self.modifiers.shift != (items.sketch.is_some() && items.blocks.is_empty());
        let mut scale = None;
        for &direction in directions {
            let raw = match directions {
                [_] => self.travel(drag, direction, pixel)?,
                _ => self.slide(drag, pixel)?.dot(direction),
            };
            let by = match scale.filter(|_| keeps_shape) {
                Some(scale) => extent(frame, direction) * scale,
                None => snap.pull(grab.frame, direction, raw),
            };
            let pull = Pull { frame, ..grab.pull(direction, by) };
            scale = Some(pull.by / extent(frame, direction));
            (items, frame) = (items.pulled(pull), frame.pulled(direction, pull.by)?);
        }
        Some((items, frame, String::new()))
    }

    /// How far the pointer has gone over the plane through the held point: a level one, or from the side an upright one.
    fn slide(&self, drag: &Drag, pixel: DVec2) -> Option<DVec3> {
        let normal = if self.is_side() { DVec3::Z } else { DVec3::Y };
        let on_plane = |pixel| self.on_plane(pixel, drag.held, normal);
        Some((on_plane(pixel)? - on_plane(drag.pixel)?) * (DVec3::ONE - normal))
    }

    /// How far the pointer has gone along a line through the held point.
    fn travel(&self, drag: &Drag, direction: DVec3, pixel: DVec2) -> Option<f64> {
        let along = |pixel| self.camera.ray(pixel).along_line(drag.held, direction);
        // A line that points at the eye is followed by moving up and down the screen.
        let by_screen = (drag.pixel.y - pixel.y) * self.camera.metres_per_pixel(drag.held);
        along(drag.pixel).map_or(Some(by_screen), |from| Some(along(pixel)? - from))
    }
}
