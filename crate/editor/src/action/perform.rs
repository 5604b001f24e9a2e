//! When each action applies, and what it does.

use footfall_level::{Gather, Problem, View};
use glam::DVec3;

use crate::document::Selection;
use crate::editor::{GRID_RANGE, Outcome};
use crate::thing::Aids;
use crate::tool::Gesture;
use crate::{Action, Editor, Projection, Property, Reply, Request, Thing, Tool};

const ZOOM_STEP: f64 = 1.4;

impl Editor {
    pub(crate) fn is_enabled(&self, action: Action) -> bool {
        use Action::*;
        let document = &self.document;
        let unlocked = || self.selection.iter().filter(|thing| !document.aids(thing).locked);
        let is_groupable =
            |thing: &&Thing| matches!(thing, Thing::Block(_) | Thing::Mesh(_) | Thing::Entity(_));
        let is_copied = |thing: &Thing| !matches!(thing, Thing::Start | Thing::Sketch);
        let is_outlining = matches!(self.gesture, Gesture::Outline(_) | Gesture::Route(_));
        match action {
            Undo => document.can_undo() || self.is_dragging(),
            Redo => document.can_redo(),
            Cancel => self.is_dragging() || self.has_something_to_drop(),
            Finish => is_outlining,
            Delete => is_outlining || unlocked().next().is_some(),
            Copy | Duplicate | Repeat => self.selection.iter().any(is_copied),
            Cut => unlocked().any(is_copied),
            Rename | Tag => unlocked().any(|thing| is_groupable(&thing)),
            Untag => document.brushed_onto(&self.selection).next().is_some(),
            Group => unlocked().filter(is_groupable).nth(1).is_some(),
            Ungroup => unlocked().any(|thing| !document.aids(thing).group.is_empty()),
            Lock | Hide => self.selection.iter().any(|thing| is_groupable(&thing) || *thing == Thing::Sketch),
            UnlockAll => document.any_aids(|aids| aids.locked),
            ShowAll => document.any_aids(|aids| aids.hidden),
            TurnLeft | TurnRight | MirrorAcross | MirrorAlong | NudgeLeft | NudgeRight | NudgeAway
            | NudgeCloser | Raise | Lower => unlocked().next().is_some(),
            SliceUp | SliceDown => self.slice.is_some(),
            JumpArcs => self.level().player.view == View::Side,
            FinerGrid => self.grid / 2.0 >= GRID_RANGE.0,
            CoarserGrid => self.grid * 2.0 <= GRID_RANGE.1,
            Tool(_) | Paste | SelectAll | ShowMarks | Frame | FrameAll | TopView | SideView | Fly
            | ZoomIn | ZoomOut | WheelZooms | Slice | Snap | AddSketch | HideRules => true,
        }
    }

    pub(crate) fn is_checked(&self, action: Action) -> bool {
        match action {
            Action::Tool(tool) => self.tool == tool,
            Action::TopView => self.camera.projection() == Projection::Top,
            Action::SideView => self.is_side(),
            Action::JumpArcs => self.shows_arcs && self.is_enabled(action),
            Action::Fly => self.navigation.flying,
            Action::WheelZooms => self.navigation.wheel_always_zooms,
            Action::Slice => self.slice.is_some(),
            Action::Snap => self.snapping,
            Action::ShowMarks => self.shows_marks,
            Action::HideRules => self.hides_rules,
            _ => false,
        }
    }

    pub(crate) fn perform(&mut self, action: Action) -> Outcome {
        match action {
            _ if !self.is_enabled(action) => {}
            Action::Cancel => self.cancel(),
            Action::Finish => self.finish_outline().and_then(|()| self.finish_route())?,
            Action::Delete | Action::Undo if matches!(self.gesture, Gesture::Route(_)) => {
                self.remove_last_point()?
            }
            Action::Delete | Action::Undo if matches!(self.gesture, Gesture::Outline(_)) => {
                self.remove_last_corner()?
            }
            Action::Undo if self.is_dragging() => self.abort(),
            Action::JumpArcs => self.shows_arcs ^= true,
            Action::Snap => self.snapping ^= true,
            Action::FinerGrid => self.grid /= 2.0,
            Action::CoarserGrid => self.grid *= 2.0,
            Action::ShowMarks => self.shows_marks ^= true,
            Action::HideRules => self.hides_rules ^= true,
            Action::WheelZooms => self.navigation.wheel_always_zooms ^= true,
            _ if self.steer(action) => self.abort_drag(),
            _ => {
                self.settle();
                return self.perform_edit(action);
            }
        }
        Ok(Reply::default())
    }

    /// Carries out an action if it changes the view.
    fn steer(&mut self, action: Action) -> bool {
        let selected = self.document.bounds(&self.selection);
        match action {
            Action::Frame if !selected.is_empty() => self.camera.frame(selected),
            Action::Frame | Action::FrameAll => self.camera.frame(self.bounds()),
            Action::TopView | Action::SideView if self.is_checked(action) => {
                self.camera.set_projection(Projection::Perspective)
            }
            Action::SideView => self.camera.set_projection(Projection::Side),
            Action::TopView => self.camera.set_projection(Projection::Top),
            Action::Fly => self.navigation.flying ^= true,
            Action::ZoomIn => self.camera.zoom_toward(self.camera.target(), ZOOM_STEP),
            Action::ZoomOut => self.camera.zoom_toward(self.camera.target(), 1.0 / ZOOM_STEP),
            Action::Slice if self.slice.is_some() => self.slice = None,
            Action::Slice => {
                let floor = if selected.is_empty() {
                    self.level().start.map_or(0.0, |start| start.at[1])
                } else {
                    selected.min.y
                };
                self.slice = Some((floor + self.level().player.height).round());
            }
            Action::SliceUp => self.slice = self.slice.map(|height| height + 1.0),
            Action::SliceDown => self.slice = self.slice.map(|height| height - 1.0),
            _ => return false,
        }
        true
    }

    fn perform_edit(&mut self, action: Action) -> Outcome {
        let (right, away) = self.screen_axes();
        match action {
            Action::Tool(tool) => (self.tool, self.navigation.flying) = (tool, false),
            Action::Undo => self.document.undo(&mut self.selection),
            Action::Redo => self.document.redo(&mut self.selection),
            Action::Copy => return Ok(self.copy().into()),
            Action::Cut => {
                self.selection = self.unlocked();
                let request = self.copy();
                return self.delete().map(|()| request.into());
            }
            Action::Paste => return Ok(Request::Paste.into()),
            Action::AddSketch => return Ok(Request::ChooseSketch.into()),
            Action::Rename => return Ok(Request::Focus { property: Property::Name }.into()),
            Action::Duplicate => self.duplicate()?,
            Action::Repeat => self.repeat_last()?,
            Action::Delete => self.delete()?,
            Action::SelectAll => self.select_all(),
            Action::Group => self.group()?,
            Action::Ungroup => self.ungroup()?,
            Action::Lock => self.set_aside(|locked, _| *locked = true)?,
            Action::Hide => self.set_aside(|_, hidden| *hidden = true)?,
            Action::UnlockAll => self.bring_back(|aids| aids.locked, |locked, _| *locked = false)?,
            Action::ShowAll => self.bring_back(|aids| aids.hidden, |_, hidden| *hidden = false)?,
            Action::TurnLeft => self.turn(90.0)?,
            Action::TurnRight => self.turn(-90.0)?,
            Action::MirrorAcross => self.mirror(right)?,
            Action::MirrorAlong => self.mirror(away)?,
            Action::NudgeLeft => self.nudge(-right)?,
            Action::NudgeRight => self.nudge(right)?,
            Action::NudgeAway => self.nudge(self.screen_up())?,
            Action::NudgeCloser => self.nudge(-self.screen_up())?,
            Action::Raise => self.nudge(DVec3::Y)?,
            Action::Lower => self.nudge(DVec3::NEG_Y)?,
            Action::Tag => self.tag(&self.entity_type.clone(), false)?,
            Action::Untag => self.untag()?,
            _ => {}
        }
        Ok(Reply::default())
    }

    fn has_something_to_drop(&self) -> bool {
        let is_busy = self.document.is_pending() || self.navigation.flying || self.tool != Tool::Select;
        is_busy || !self.selection.is_empty() || self.ruler.is_some() || self.figure.is_some()
    }

    /// Each press drops one thing more.
    fn cancel(&mut self) {
        if self.is_dragging() || self.document.is_pending() {
            self.abort();
            self.document.roll_back();
        } else if self.navigation.flying {
            self.navigation.flying = false;
        } else if self.tool != Tool::Select {
            self.figure.take_if(|_| self.tool == Tool::Figure);
            self.tool = Tool::Select;
        } else if !self.selection.is_empty() {
            self.selection.clear();
        } else {
            (self.ruler, self.figure) = (None, None);
        }
    }

    /// Locks or hides the selection, with the cuts and entities that follow it.
    fn set_aside(&mut self, set: fn(&mut bool, &mut bool)) -> Result<(), Problem> {
        let things: Selection = self.document.with_followers(&self.selection).things().gather();
        self.change(&things, |items| items.flags().for_each(|(locked, hidden)| set(locked, hidden)))?;
        self.selection.clear();
        Ok(())
    }

    fn bring_back(
        &mut self,
        is_aside: fn(Aids<'_>) -> bool,
        set: fn(&mut bool, &mut bool),
    ) -> Result<(), Problem> {
        let things: Selection = self.document.with_aids(is_aside).gather();
        self.change(&things, |items| items.flags().for_each(|(locked, hidden)| set(locked, hidden)))
    }
}
