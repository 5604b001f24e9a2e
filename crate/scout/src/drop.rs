//! A drop, as it is reported and remembered.

use footfall_level::{CostTrigger, Entity, Level, Point};
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Metres. An entity of the same type that stands this near to where one stood is the same, whatever its id.
const SAME_SPOT: f64 = 0.5;

/// What the scout was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DropAction {
    /// It looked at more scenery than the budget allows.
    Look,
    Near,
    Visible,
    Interact,
    Shoot,
}

impl From<CostTrigger> for DropAction {
    fn from(trigger: CostTrigger) -> Self {
        match trigger {
            CostTrigger::Near => Self::Near,
            CostTrigger::Visible => Self::Visible,
            CostTrigger::Interact => Self::Interact,
            CostTrigger::Shoot => Self::Shoot,
        }
    }
}

/// What a retest makes of a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DropStatus {
    New,
    StillThere,
    Fixed,
    /// The scout ran out of time, or found no way there.
    NotReached,
}

impl DropStatus {
    pub fn label(self) -> &'static str {
        ["new", "still there", "fixed", "not reached"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FrameDrop {
    /// The scout's feet.
    pub at: Point,
    /// The way that it faced, in degrees.
    pub yaw: f64,
    /// The frame's time. Other entities' costs are left out if it is a drop without them.
    pub ms: f64,
    pub action: DropAction,
    /// The id of the entity behind it. Scenery has none.
    pub entity: Option<String>,
    pub culprit: Option<Landmark>,
    /// Such as `Shooting Statue`.
    pub title: String,
    /// The ids of other entities whose costs were in the frame.
    pub with: Vec<String>,
    pub triangles: u32,
    pub objects: u32,
    /// When the scout first met it.
    pub found_seconds: f64,
    /// When it stood at `at`.
    pub seconds: f64,
    pub status: DropStatus,
}

/// Enough of an entity to know it again after the level is edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Landmark {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub at: Point,
    /// It was not there until others had been visited.
    pub appears: bool,
}

impl Landmark {
    pub(crate) fn of(entity: &Entity) -> Self {
        Self {
            id: entity.id.clone(),
            kind: entity.kind.clone(),
            at: entity.at,
            appears: !entity.requires.is_empty(),
        }
    }

    /// Its place in a level's list. Ids that were made up from types shift when an entity is removed, so for those
    /// the spot counts for more than the id, and an entity that stands where one of `others` did is that one.
    pub(crate) fn find<'a>(
        &self,
        level: &Level,
        others: impl IntoIterator<Item = &'a Self>,
    ) -> Option<usize> {
        let entities = &level.entities;
        let by_id = entities.iter().position(|own| own.id == self.id);
        let is_trusted = |&index: &usize| self.is_at(&entities[index]) || !self.id.starts_with(&self.kind);
        let by_spot = || entities.iter().position(|own| self.is_at(own));
        let moved = || by_id.filter(|&index| !others.into_iter().any(|other| other.is_at(&entities[index])));
        by_id.filter(is_trusted).or_else(by_spot).or_else(moved)
    }

    fn is_at(&self, entity: &Entity) -> bool {
        entity.kind == self.kind && DVec3::from(entity.at).distance(self.at.into()) <= SAME_SPOT
    }
}

pub(crate) fn title(action: DropAction, entity: Option<&Entity>) -> String {
    let name = entity.map_or("", |own| if own.name.is_empty() { &own.id } else { &own.name });
    match action {
        DropAction::Look => "Too much in view".to_owned(),
        DropAction::Near => format!("Near {name}"),
        DropAction::Visible => format!("Seeing {name}"),
        DropAction::Interact => format!("Interacting with {name}"),
        DropAction::Shoot => format!("Shooting {name}"),
    }
}
