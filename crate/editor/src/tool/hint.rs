//! The line that says what can be done now.

use footfall_level::title;

use super::Gesture;
use super::anchor::Anchor;
use super::drag::Way;
use crate::{Editor, PointerKind, Property, Tool};

impl Editor {
    pub(crate) fn hint(&self) -> String {
        let hint = match &self.gesture {
            Gesture::Idle | Gesture::Pressed { .. } => return self.idle_hint(),
            Gesture::Marquee { .. } => {
                "Release to select what is wholly inside · Shift adds · Ctrl takes parts of groups"
            }
            Gesture::Drag(drag) => match drag.way {
                Way::Slide => "Shift keeps to one axis · Ctrl moves freely",
                Way::Turn => "Ctrl turns by single degrees",
                Way::Pull(ref sides) if sides.len() > 1 => {
                    "Shift keeps the proportions · Ctrl resizes freely"
                }
                _ => "Ctrl moves freely",
            },
            Gesture::Draw(_) => match self.tool {
                _ if self.is_side() => "Release to finish · Ctrl draws freely",
                Tool::Ramp | Tool::Stairs => "End on a ledge to reach it · Drag sideways for a wider one",
                Tool::Door | Tool::ClosedDoor | Tool::Window | Tool::Ladder => {
                    "Slide along the wall, then release"
                }
                Tool::Wall => "Release to finish · Shift keeps it straight",
                Tool::Cylinder => "Release to finish · Shift makes an oval",
                _ => "Release to finish · Ctrl draws freely",
            },
            Gesture::Outline(outline) if outline.corners.len() < 3 => "Click the next corner",
            Gesture::Outline(_) => {
                "Click the first corner or press Enter to finish · Backspace takes a corner back"
            }
            Gesture::Route(route) if route.points.len() < 2 => "Click where it walks to",
            Gesture::Route(_) => {
                "Click the next point · Double-click or Enter finishes · Backspace takes one back"
            }
            Gesture::Picking(Property::Key) => "Click its key, or the floor to put a new key there",
            Gesture::Picking(Property::Requires) => "Click the entity that must be visited first",
            Gesture::Picking(_) => "Click where it sends a player",
            Gesture::Anchor(_) => "Ctrl moves freely",
            Gesture::Place(_) if self.tool == Tool::Start && !self.is_side() => {
                "Drag the way that players face"
            }
            Gesture::Place(_) => "Release to place",
            Gesture::Brush => "Keep dragging to mark more",
            Gesture::Measure { .. } => "Release to keep the measurement",
        };
        format!("{hint} · Esc cancels")
    }

    fn idle_hint(&self) -> String {
        if let Some(hint) = self.side_hint() {
            return hint.to_owned();
        }
        let kind = title(&self.entity_type);
        let hint = match self.tool {
            _ if self.navigation.flying => {
                "Fly with the keys at W, A, S, D; Q and E go down and up · Drag to look · Esc lands"
            }
            Tool::Select if self.level().blocks.is_empty() && self.level().meshes.is_empty() => {
                "Choose Room, then drag on the ground"
            }
            Tool::Select
                if self.grips().iter().any(|grip| matches!(grip.anchor, Some(Anchor::Waypoint(_)))) =>
            {
                "Drag a point to move it, or a plus to add one · Double-click a point to remove it"
            }
            Tool::Select if !self.selection.is_empty() => {
                "Drag to move · Handles resize, lift and turn · Arrows nudge · Double-click for one part of a group"
            }
            Tool::Select if self.pointer_kind == PointerKind::Touch => {
                "Tap to select · Drag to orbit · Two fingers pan and zoom"
            }
            Tool::Select => {
                "Click or drag to select · Right-drag or Alt-drag orbits · Space-drag pans · Scroll or pinch zooms"
            }
            Tool::Hand => "Drag to orbit · Shift-drag pans · Scroll or pinch zooms",
            Tool::Box => "Drag on the ground or on any face to draw a box",
            Tool::Room => {
                "Drag to draw a room · Rooms that touch share a wall · From a wall's top, drag over its room for a storey"
            }
            Tool::Floor => "Drag to lay a floor · Start on a wall's top for a ceiling",
            Tool::Wall => "Drag from one end of the wall to the other",
            Tool::Ramp | Tool::Stairs => "Drag from the bottom to the top · End on a ledge to reach it",
            Tool::Cylinder => "Drag to draw a cylinder",
            Tool::Outline => "Click each corner of the outline",
            Tool::Door => "Click a wall to cut a door",
            Tool::Window => "Click a wall to cut a window",
            Tool::Opening => "Drag on a wall or a floor to cut an opening",
            Tool::Push => "Drag a face to push or pull it",
            Tool::Entity => return format!("Click to place: {kind}"),
            Tool::Brush => {
                return format!(
                    "Click or drag over things to mark them: {kind} · Shift adds a type · Ctrl erases"
                );
            }
            Tool::Start => "Click where players start · Drag to turn them",
            Tool::ClosedDoor => "Click a wall or a doorway for a door · Give it a key in the inspector",
            Tool::Patrol => "Click the floor for a new guard, or an entity to give it a route",
            Tool::Stock => return format!("Click to place: {}", title(self.stock.name_and_type().0)),
            Tool::Ladder => "Click the side of a wall or a ledge for a ladder to its top",
            Tool::Water => "Drag on a floor to flood it",
            Tool::Zone => "Drag on a floor to mark out a zone",
            Tool::Note => "Click to pin a note",
            Tool::Ruler => "Drag to measure · Click to clear",
            Tool::Figure => "Click to stand a figure of the player's size · Esc removes it",
        };
        hint.to_owned()
    }
}
