//! A guided lesson that a level carries. Players meet none of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, capped_list, is_default};
use crate::validate::{Checked, at_most, between, each, finite, point, positive, under};
use crate::{Patch, Point, Problem, limits};

/// Short steps that a class takes in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a lesson, with \"title\" and \"steps\"")]
pub struct Lesson {
    pub title: String,
    #[serde(deserialize_with = "steps", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::LESSON_STEPS))]
    pub steps: Vec<LessonStep>,
}

/// Every key is optional. The ids that it names may be missing from the level, since a student may delete anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a step, as in {\"text\": \"Which way will they go?\"}")]
pub struct LessonStep {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Hidden until the student asks for it.
    #[serde(skip_serializing_if = "is_default")]
    pub answer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Shot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<Cue>,
    /// Exactly these are shown. Without it, what was shown stays.
    #[serde(deserialize_with = "layers", skip_serializing_if = "Option::is_none")]
    pub show: Option<Vec<LessonLayer>>,
    /// The ids of the blocks, meshes and entities to select.
    #[serde(deserialize_with = "ids", skip_serializing_if = "Vec::is_empty")]
    pub select: Vec<String>,
    /// What the student is asked to change, and what "Do it for me" does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Patch>,
    /// Figures to show, before and after.
    #[serde(deserialize_with = "figures", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::LESSON_FIGURES))]
    pub observe: Vec<LessonFigure>,
}

capped_list!(steps, LessonStep, "steps", limits::LESSON_STEPS);
capped_list!(ids, String, "ids", limits::BLOCKS);
capped_list!(figures, LessonFigure, "figures", limits::LESSON_FIGURES);

fn layers<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Vec<LessonLayer>>, D::Error> {
    #[derive(Deserialize)]
    struct AnyCase(#[serde(deserialize_with = "fields::keyword")] LessonLayer);
    let typed: Vec<AnyCase> = fields::capped(input, "layers", 100)?;
    Ok(Some(typed.into_iter().map(|layer| layer.0).collect()))
}

/// Where the camera stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a camera, as in {\"at\": [0, 0, 0], \"span\": 30}")]
pub struct Shot {
    /// The point in the middle of the view.
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    /// Metres, above 0, that fit across the view and down it, whatever the screen.
    pub span: f64,
    /// Degrees: the way that it faces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Degrees below the horizon, from −90 to 90. At 90, the default, it is the top view.
    #[serde(default = "straight_down")]
    pub pitch: f64,
    /// The height above which nothing is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
}

fn straight_down() -> f64 {
    90.0
}

/// A player to watch, and the moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a player to watch, as in {\"agent\": 0, \"seconds\": 4}")]
pub struct Cue {
    /// Its number in the run, from 0, as in a trace file.
    #[serde(deserialize_with = "fields::count")]
    pub agent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: f64,
    /// The clock runs on from that moment, instead of waiting there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub play: bool,
}

/// Something that the page can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LessonLayer {
    Players,
    Paths,
    Flows,
    Circles,
    Walkable,
    HeatTime,
    HeatPassed,
    HeatSeen,
    HeatEnded,
    HeatDamage,
    HeatDeaths,
    Cone,
    EyeView,
    Map,
    Fog,
    Memory,
    Thought,
    Why,
    Follow,
}

/// A figure of the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LessonFigure {
    /// The share of players who saw the entity with this id.
    Seen(String),
    /// The share of players who visited the entity with this id.
    Visited(String),
    /// The share of players who finished.
    Finished,
    /// The mean time of those who finished.
    TimeToFinish,
}

impl Lesson {
    pub(crate) fn validate(&self) -> Checked {
        at_most("steps", self.steps.len(), limits::LESSON_STEPS)?;
        characters("title", &self.title)?;
        each("steps", &self.steps, step)
    }
}

fn step(step: &LessonStep) -> Checked {
    characters("title", &step.title)?;
    characters("text", &step.text)?;
    characters("answer", &step.answer)?;
    step.camera.iter().try_for_each(|camera| under("camera", shot(camera)))?;
    if let Some(cue) = step.watch {
        between("watch.agent", cue.agent.into(), 0.0..=f64::from(limits::AGENTS - 1))?;
        between("watch.seconds", cue.seconds, 0.0..=limits::SECONDS)?;
    }
    step.change.iter().try_for_each(|change| under("change", change.validate()))
}

fn shot(shot: &Shot) -> Checked {
    point("at", &shot.at)?;
    positive("span", shot.span, limits::COORDINATE)?;
    finite("yaw", shot.yaw)?;
    between("pitch", shot.pitch, -90.0..=90.0)?;
    between("slice", shot.slice.unwrap_or(0.0), -limits::COORDINATE..=limits::COORDINATE)
}

fn characters(place: &str, text: &str) -> Checked {
    at_most("characters", text.chars().count(), limits::LESSON_CHARACTERS)
        .map_err(|problem| Problem::new(place, problem.cause))
}
