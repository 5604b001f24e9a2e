//! The select tool: clicks and the marquee.

use footfall_level::Gather;
use glam::DVec2;

use super::Gesture;
use crate::document::Selection;
use crate::pick::Hit;
use crate::{Button, Editor, PointerKind, Property, Reply, Request, Thing};

impl Editor {
    pub(super) fn start_select(&mut self, pixel: DVec2) -> Gesture {
        match self.grip_at(pixel) {
            Some(grip) => self.start_grip(grip, pixel),
            None => Gesture::Pressed { from: pixel, hit: self.pick(pixel) },
        }
    }

    /// A drag moves what it starts on. Floors are everywhere, so until selected they start a marquee instead.
    pub(super) fn start_select_drag(&mut self, from: DVec2, hit: Option<Hit>) -> Gesture {
        let is_touch = self.pointer_kind == PointerKind::Touch;
        let is_backdrop = |thing: &Thing| match thing {
            Thing::Block(_) if self.is_side() => is_touch,
            Thing::Block(_) => {
                let is_region = self.document.as_block(thing).is_some_and(crate::pick::lies_over_floor);
                is_touch || is_region || self.document.frame(thing).is_some_and(|frame| frame.is_floor())
            }
            Thing::Mesh(_) | Thing::Sketch => true,
            _ => false,
        };
        match hit.and_then(|hit| Some((hit.thing?, hit.point))) {
            Some((thing, point)) if self.selection.contains(&thing) => self.start_slide(from, point),
            Some((thing, point)) if !is_backdrop(&thing) && !self.modifiers.shift => {
                self.selection = self.with_groups([thing]);
                self.start_slide(from, point)
            }
            _ if is_touch => {
                self.start_camera_drag(Button::Left, from);
                Gesture::Idle
            }
            _ => Gesture::Marquee { from },
        }
    }

    /// What a click on a thing selects: its group, unless Ctrl is held or part of that group is being edited.
    pub(crate) fn clicked(&self, thing: Thing) -> Selection {
        let group = self.with_groups([thing.clone()]);
        let is_entered = !group.is_disjoint(&self.selection) && !group.is_subset(&self.selection);
        if self.modifiers.ctrl || is_entered { Selection::from([thing]) } else { group }
    }

    pub(super) fn click(&mut self, hit: Option<Hit>) {
        let things = hit.and_then(|hit| hit.thing).map(|thing| self.clicked(thing)).unwrap_or_default();
        if self.modifiers.shift {
            self.toggle(things);
        } else {
            self.selection = things;
        }
    }

    pub(super) fn finish_marquee(&mut self, from: DVec2, to: DVec2) {
        let enclosed: Selection = self.enclosed(from, to).into_iter().gather();
        // A group is taken whole or not at all.
        let whole = self.with_groups(enclosed.iter().cloned());
        let outside = whole.difference(&enclosed).map(|thing| self.document.aids(thing));
        let broken: std::collections::BTreeSet<&str> =
            outside.filter(|aids| !aids.hidden).map(|aids| aids.outer_group()).gather();
        let taken: Vec<Thing> = if self.modifiers.ctrl {
            enclosed.into_iter().collect()
        } else {
            whole
                .iter()
                .filter(|thing| !broken.contains(self.document.aids(thing).outer_group()))
                .cloned()
                .collect()
        };
        if !self.modifiers.shift {
            self.selection.clear();
        }
        self.selection.extend(taken);
    }

    /// A double click selects one member of a group, or opens a note.
    pub(super) fn enter(&mut self, pixel: DVec2) -> Reply {
        self.commit();
        let Some(thing) = self.pick(pixel).and_then(|hit| hit.thing) else { return Reply::default() };
        let request = matches!(thing, Thing::Note(_)).then_some(Request::Focus { property: Property::Text });
        self.selection = Selection::from([thing]);
        Reply { ignored: false, request }
    }
}
