//! Taking the level's lesson, and writing it.

use footfall_level::{Lesson, LessonStep, Level, Patch, Problem, Shot, parse};
use footfall_world::solid::Bounds;
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::Edit;
use crate::{Editor, Projection, Thing, Tool};

/// Pixels of the view's height that the bars above and below take.
const BARS: f64 = 176.0;

/// Steps count from 0, and a level file is one that the editor wrote. Each change to the level is one step of undo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LessonCommand {
    /// Replaces the lesson, or with `null` removes it.
    Write { lesson: Option<Lesson> },
    /// Moves the camera and selects, as a step says.
    Stage { step: usize, covered: Covered },
    /// Makes a step's change.
    MakeChange { step: usize },
    /// Makes what has changed since the level file `since` a step's change, and puts the level back.
    Record { step: usize, since: String },
    /// Puts back everything but the lesson as it is in a level file.
    Restore { text: String },
}

/// Pixels that panels hide on the view's left and on its right.
pub type Covered = [f64; 2];

impl Editor {
    pub(crate) fn teach(&mut self, command: LessonCommand) -> Result<(), Problem> {
        self.settle();
        match command {
            LessonCommand::Write { lesson } => {
                self.edit(Edit::of_head(Level { lesson, ..self.level().without_lists() }), false)
            }
            LessonCommand::Stage { step, covered } => {
                let LessonStep { camera, select, .. } = self.step(step)?;
                let (camera, things) =
                    (*camera, select.iter().filter_map(|id| self.thing_called(id)).collect());
                self.selection = things;
                if !self.selection.is_empty() {
                    self.tool = Tool::Select;
                }
                camera.into_iter().for_each(|shot| self.aim_camera(shot, covered));
                Ok(())
            }
            LessonCommand::MakeChange { step } => self.turn_into(&self.changed_by(step)?),
            LessonCommand::Record { step, since } => {
                self.step(step)?;
                let mut before = self.with_own_lesson(&since)?;
                let change = Patch::between(&before, self.level());
                if change.is_empty() {
                    return Err(Problem::new("", "nothing in the level has changed yet"));
                }
                before.lesson.iter_mut().for_each(|lesson| lesson.steps[step].change = Some(change.clone()));
                self.turn_into(&before)
            }
            LessonCommand::Restore { text } => self.turn_into(&self.with_own_lesson(&text)?),
        }
    }

    /// Whether making a step's change would leave the level as it is.
    pub fn is_change_made(&self, step: usize) -> bool {
        self.changed_by(step).is_ok_and(|changed| changed == *self.level())
    }

    /// The camera as a step holds it.
    pub fn shot(&self, covered: Covered) -> Shot {
        let (camera, tidy) = (&self.camera, |value: f64| (value * 100.0).round() / 100.0 + 0.0);
        let (aside, room) = self.clear_part(covered);
        let per_pixel = camera.metres_per_pixel(camera.target());
        let ahead = camera.forward();
        let is_top = camera.projection() == Projection::Top;
        Shot {
            at: (camera.target() + camera.right() * aside * per_pixel).to_array().map(tidy),
            span: tidy(room * per_pixel).max(0.01),
            yaw: if is_top { 0.0 } else { tidy(crate::frame::yaw_of(ahead)) },
            pitch: tidy(libm::asin(-ahead.y).to_degrees()),
            slice: self.slice,
        }
    }

    /// The selection as a step holds it.
    pub fn selected_ids(&self) -> Vec<String> {
        let id = |thing: &Thing| match thing {
            Thing::Block(id) | Thing::Mesh(id) | Thing::Entity(id) => Some(id.clone()),
            _ => None,
        };
        self.selection.iter().filter_map(id).collect()
    }

    fn aim_camera(&mut self, shot: Shot, covered: Covered) {
        let (aside, room) = self.clear_part(covered);
        let (camera, per_pixel) = (&mut self.camera, shot.span / room);
        if shot.pitch == 90.0 {
            camera.set_projection(Projection::Top);
        } else if (shot.yaw, shot.pitch) == (180.0, 0.0) {
            camera.set_projection(Projection::Side);
        } else {
            camera.set_projection(Projection::Perspective);
            camera.set_angles(shot.yaw, shot.pitch);
        }
        let target = DVec3::from(shot.at) - camera.right() * aside * per_pixel;
        camera.frame(Bounds::around([target]));
        camera.zoom_toward(target, camera.metres_per_pixel(target) / per_pixel);
        self.slice = shot.slice;
    }

    /// Of what no panel hides: the pixels that its middle lies right of the view's, and its shorter side.
    fn clear_part(&self, covered: Covered) -> (f64, f64) {
        let view = self.camera.viewport();
        let [left, right] = covered.map(|pixels| pixels.clamp(0.0, view.x * 0.4));
        ((left - right) / 2.0, (view.x - left - right).min((view.y - BARS).max(view.y / 2.0)))
    }

    fn thing_called(&self, id: &str) -> Option<Thing> {
        let things = [Thing::Block, Thing::Mesh, Thing::Entity].map(|kind| kind(id.to_owned()));
        things.into_iter().find(|thing| self.document.frame(thing).is_some())
    }

    fn step(&self, step: usize) -> Result<&LessonStep, Problem> {
        let found = self.level().lesson.as_ref().and_then(|lesson| lesson.steps.get(step));
        found.ok_or_else(|| Problem::new("lesson", format!("it has no steps[{step}]")))
    }

    fn changed_by(&self, step: usize) -> Result<Level, Problem> {
        let change = self.step(step)?.change.as_ref();
        change.ok_or_else(|| Problem::new("lesson", "this step holds no change"))?.apply(self.level())
    }

    fn with_own_lesson(&self, text: &str) -> Result<Level, Problem> {
        Ok(Level { lesson: self.level().lesson.clone(), ..parse(text)?.level })
    }

    fn turn_into(&mut self, level: &Level) -> Result<(), Problem> {
        level.validate()?;
        self.edit(Edit::between(self.level(), level), false)
    }
}
