//! One thing that is wrong with a level.

use footfall_level::{Point, to_millimetres};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stats::Share;

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The level cannot be finished.
    Error,
    /// Probably not what its designer meant.
    Warning,
    /// Worth a look, and may well be meant.
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// In the order that findings of one severity are listed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    DeadlyStart,
    NoExit,
    KeyBehindDoor,
    RequirementCircle,
    Unreachable,
    Trap,
    WrongOrder,
    HighStep,
    NarrowGap,
    FloorGap,
    LowCeiling,
    SteepSlope,
    FewFinish,
    DifficultySpike,
    RarelySeen,
    RarelyVisited,
    TurnBack,
    UnusedFloor,
    FallingStart,
}

/// A player who shows a finding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Witness {
    /// Its number, from 0.
    pub agent: u32,
    /// The moment of its walk at which it does.
    pub seconds: f64,
}

/// One thing that is wrong with a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub kind: FindingKind,
    pub severity: Severity,
    /// The id of the entity that it concerns.
    pub entity: Option<String>,
    pub at: Point,
    /// Metres around `at` that it concerns.
    pub radius: f64,
    /// A few words.
    pub title: String,
    /// What is wrong, in whole sentences.
    pub message: String,
    /// What to try.
    pub advice: String,
    /// The share of players that it rests on.
    pub share: Option<Share>,
    /// How far something is beyond the player: metres, or degrees for a slope.
    pub by: Option<f64>,
    pub player: Option<Witness>,
    /// The findings that it stands for, where a flood of one kind was merged.
    pub members: Vec<Finding>,
}

impl Finding {
    /// `words` are its title, its message and its advice.
    pub(super) fn new(kind: FindingKind, severity: Severity, at: Point, words: [&str; 3]) -> Self {
        let [title, message, advice] = words.map(str::to_owned);
        Self {
            kind,
            severity,
            entity: None,
            at: at.map(to_millimetres),
            radius: 1.0,
            title,
            message,
            advice,
            share: None,
            by: None,
            player: None,
            members: Vec::new(),
        }
    }
}
