//! Tools, as one state machine: a press starts a gesture, moves preview it, and a release commits it.

mod anchor;
mod drag;
mod draw;
mod fixtures;
mod handles;
mod hint;
mod opening;
mod outline;
mod picking;
mod place;
mod route;
mod select;
mod side;
mod slope;

use std::mem::replace;

use footfall_level::Problem;
use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use drag::{Drag, Way};
pub(crate) use draw::{Draw, LEVEL};
pub(crate) use outline::Outline;
pub(crate) use picking::send;
pub(crate) use place::Place;
pub(crate) use route::Route;
pub(crate) use side::UPRIGHT;

use self::anchor::{Anchor, AnchorDrag};
use crate::editor::Outcome;
use crate::pick::Hit;
use crate::{Button, Editor, Pointer, PointerKind, Property, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Select,
    Hand,
    Box,
    Room,
    Floor,
    Wall,
    Ramp,
    Stairs,
    Cylinder,
    Outline,
    Door,
    Window,
    Opening,
    Push,
    Entity,
    Brush,
    Start,
    Note,
    Ruler,
    Figure,
    ClosedDoor,
    Patrol,
    Stock,
    Ladder,
    Water,
    Zone,
}

pub(crate) enum Gesture {
    Idle,
    /// With the select tool, before it is known to be a click or a drag.
    Pressed {
        from: DVec2,
        hit: Option<Hit>,
    },
    Marquee {
        from: DVec2,
    },
    Drag(Box<Drag>),
    Draw(Box<Draw>),
    /// Lasts over several clicks.
    Outline(Outline),
    /// So does this.
    Route(Box<Route>),
    /// Waits for a click that points out a field's value.
    Picking(Property),
    Anchor(Box<AnchorDrag>),
    Place(Place),
    Brush,
    Measure {
        from: DVec3,
    },
}

impl Editor {
    /// Whether a gesture is under way.
    pub(crate) fn is_dragging(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle)
    }

    /// Drops the gesture, in whatever state, with all that it changed.
    pub(crate) fn abort(&mut self) {
        if !matches!(replace(&mut self.gesture, Gesture::Idle), Gesture::Idle) {
            self.document.roll_back();
        }
    }

    /// The same, but what lasts over several clicks goes on, since the pointer may do other things between them.
    pub(crate) fn abort_drag(&mut self) {
        match &self.gesture {
            Gesture::Outline(outline) if outline.corners.len() > 1 => {}
            Gesture::Route(route) if route.points.len() > 1 || self.tool != Tool::Patrol => {}
            Gesture::Picking(_) => {}
            _ => self.abort(),
        }
    }

    /// Whether the pointer has gone further from a press than a shaky click does.
    pub(crate) fn has_left(&self, from: DVec2) -> bool {
        let slack = if self.pointer_kind == PointerKind::Mouse { 4.0 } else { 10.0 };
        self.pointer.is_some_and(|pixel| pixel.distance(from) > slack)
    }

    /// Takes note of the pointer, unless its position is no position.
    fn track(&mut self, pointer: Pointer) -> Option<DVec2> {
        let pixel =
            Some(DVec2::from(pointer.at)).filter(|pixel| pixel.abs().cmplt(DVec2::splat(1e6)).all())?;
        (self.pointer, self.pointer_kind, self.modifiers) = (Some(pixel), pointer.kind, pointer.modifiers);
        Some(pixel)
    }

    pub(crate) fn pointer_down(&mut self, pointer: Pointer) -> Outcome {
        let Some(pixel) = self.track(pointer).filter(|_| !self.navigation_down(pointer)) else {
            return Ok(Reply::default());
        };
        if matches!(self.gesture, Gesture::Outline(_) | Gesture::Route(_) | Gesture::Picking(_)) {
            return Ok(Reply::default());
        }
        self.settle();
        self.ended_route = false;
        self.gesture = match self.tool {
            Tool::Select => self.start_select(pixel),
            Tool::Push => self.start_push(pixel),
            Tool::Outline if self.is_side() => Gesture::Idle,
            Tool::Outline => self.start_outline(pixel),
            Tool::Patrol => self.start_route(pixel),
            Tool::Entity | Tool::Stock | Tool::Start | Tool::Note | Tool::Figure => {
                Gesture::Place(Place::new(self.ids.fork(), pixel))
            }
            Tool::Brush => Gesture::Brush,
            Tool::Ruler => {
                self.measuring_point(pixel).map_or(Gesture::Idle, |from| Gesture::Measure { from })
            }
            _ => self.start_draw(pixel)?,
        };
        self.follow_pointer().map(|()| Reply::default())
    }

    pub(crate) fn pointer_move(&mut self, pointer: Pointer) -> Result<(), Problem> {
        if self.track(pointer).is_none() || self.navigation_move(pointer) {
            return Ok(());
        }
        self.follow_pointer()
    }

    /// Brings the gesture up to date with the pointer and the keys.
    pub(crate) fn follow_pointer(&mut self) -> Result<(), Problem> {
        let Some(pixel) = self.pointer else { return Ok(()) };
        if let Gesture::Pressed { from, hit } = &self.gesture
            && self.has_left(*from)
        {
            self.gesture = self.start_select_drag(*from, hit.clone());
        }
        let mut gesture = replace(&mut self.gesture, Gesture::Idle);
        let followed = match &mut gesture {
            Gesture::Idle | Gesture::Pressed { .. } | Gesture::Marquee { .. } | Gesture::Picking(_) => Ok(()),
            Gesture::Route(route) => self.follow_route(route, pixel),
            Gesture::Anchor(drag) => self.follow_anchor(drag, pixel),
            Gesture::Drag(drag) => self.follow_drag(drag, pixel),
            Gesture::Draw(draw) => self.follow_draw(draw, pixel),
            Gesture::Outline(outline) => self.follow_outline(outline, pixel),
            Gesture::Place(place) => self.follow_place(place, pixel),
            Gesture::Brush => self.brush(pixel),
            Gesture::Measure { from } => {
                self.ruler =
                    self.measuring_point(pixel).map(|to| [*from, to]).filter(|[from, to]| from != to);
                Ok(())
            }
        };
        self.gesture = gesture;
        followed
    }

    pub(crate) fn pointer_up(&mut self, pointer: Pointer) -> Outcome {
        let tracked = self.track(pointer);
        if self.navigation_up(pointer) && pointer.button == Button::Left {
            self.abort_drag();
        } else if let Some(pixel) = tracked.filter(|_| pointer.button == Button::Left) {
            let followed = self.follow_pointer();
            // A finger can turn into a drag of the camera on its last move.
            self.navigation.drag = None;
            let released = self.release(pixel);
            self.pointer.take_if(|_| pointer.kind == PointerKind::Touch);
            return followed.and(released);
        }
        Ok(Reply::default())
    }

    fn release(&mut self, pixel: DVec2) -> Outcome {
        match replace(&mut self.gesture, Gesture::Idle) {
            Gesture::Idle | Gesture::Measure { .. } => {}
            Gesture::Pressed { hit, .. } => self.click(hit),
            Gesture::Marquee { from } => self.finish_marquee(from, pixel),
            Gesture::Drag(drag) => self.put_down(&drag.grab)?,
            Gesture::Draw(draw) => self.finish_draw(&draw)?,
            Gesture::Outline(outline) => self.click_outline(outline)?,
            Gesture::Place(place) => return Ok(self.finish_place(place)),
            Gesture::Route(route) => self.click_route(route)?,
            Gesture::Picking(property) => self.click_picking(property, pixel)?,
            Gesture::Brush | Gesture::Anchor(_) => self.commit(),
        }
        Ok(Reply::default())
    }

    pub(crate) fn double_click(&mut self, pointer: Pointer) -> Outcome {
        match (self.track(pointer), &self.gesture) {
            (_, Gesture::Outline(outline)) if outline.corners.len() >= 3 => self.finish_outline()?,
            // The clicks that ended a route were not meant for the point that they left.
            (Some(_), Gesture::Idle) if self.ended_route => {}
            (Some(pixel), Gesture::Idle) if self.tool == Tool::Select => {
                match self.grip_at(pixel).and_then(|grip| grip.anchor) {
                    Some(Anchor::Waypoint(index)) => self.remove_waypoint(index)?,
                    _ => return Ok(self.enter(pixel)),
                }
            }
            _ => {}
        }
        Ok(Reply::default())
    }
}
