//! A player's latest thought, read from the figures that its draw used.

use footfall_level::{Point, Sort, View};
use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{feet_at, name_of, turn};
use crate::Runner;
use crate::brain::{Stray, Target, Weighing};

/// How a candidate came to mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Entity,
    Direction,
    /// A direction that looked good earlier, and was not taken.
    Remembered,
    /// The direction that it is following.
    Current,
    /// The edge of its map.
    Edge,
}

impl Source {
    pub(super) fn of(weighing: &Weighing, index: usize) -> Self {
        match weighing.list[index] {
            candidate if !matches!(candidate.target, Target::Lead(_)) => Self::Entity,
            candidate if !candidate.is_new_direction() => Self::Current,
            _ if index < weighing.directions_end => Self::Direction,
            _ if index < weighing.remembered_end => Self::Remembered,
            _ => Self::Edge,
        }
    }
}

/// One candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prospect {
    pub source: Source,
    /// An entity's name, or else words such as `Explore 40° left`.
    pub label: String,
    /// An entity's place in the level's list.
    pub entity: Option<u32>,
    /// An entity's type.
    pub kind: Option<String>,
    pub at: Point,
    /// The way to it, as `(x, z)` with length 1.
    pub way: [f32; 2],
    /// In the order of [`TERMS`](super::TERMS).
    pub terms: Vec<f32>,
    /// What the draw went by.
    pub score: f32,
    /// From 0 to 1: how likely it was to be drawn.
    pub chance: f32,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub tick: u32,
    /// Where the player stood.
    pub from: Point,
    /// The best first.
    pub candidates: Vec<Prospect>,
}

impl Decision {
    pub(super) fn of(runner: &Runner) -> Option<Self> {
        let (scene, weighing) = (runner.scene(), runner.brain.weighing());
        let tick = weighing.tick?;
        let from = feet_at(&runner.walk, tick);
        let edge = if runner.brain.reads_map() { "Lookout" } else { "Map's edge" };
        let prospect = |index: usize| {
            let (candidate, source) = (&weighing.list[index], Source::of(weighing, index));
            let bearing = || Side::of(runner, tick, candidate.way).in_degrees();
            let (at, entity) = match candidate.target {
                Target::Lead(lead) => (lead.at, None),
                Target::Stray(_, at) => (at, None),
                Target::Entity(entity) => {
                    let recalled = runner.mind.memory.get(entity).map(|item| item.at());
                    (recalled.unwrap_or(scene.props[entity].foot()), Some(entity))
                }
            };
            let stray =
                if let Target::Stray(stray, _) = candidate.target { Some(words_for(stray)) } else { None };
            let at = scene.world.geometry.to_level(at);
            let whereabouts = || format!("{:.0} m, {}", from.distance(at.into()), bearing());
            let label = match (entity, source) {
                (None, Source::Entity) => stray.unwrap_or_default().0.to_owned(),
                (Some(entity), _) => name_of(scene, entity).to_owned(),
                _ if matches!(candidate.target, Target::Lead(lead) if lead.is_door) => {
                    "Back to the locked door".to_owned()
                }
                (_, Source::Current) => "Keep going".to_owned(),
                (_, Source::Remembered) => format!("Way passed, {}", whereabouts()),
                (_, Source::Edge) => format!("{edge}, {}", whereabouts()),
                _ => format!("Explore {}", bearing()),
            };
            Prospect {
                source,
                label,
                entity: entity.map(|entity| entity as u32),
                kind: (entity.map(|entity| scene.facts().entities[entity].kind.clone()))
                    .or(stray.map(|(_, kind)| kind.to_owned())),
                at,
                way: candidate.way.into(),
                terms: candidate.terms.values().into(),
                score: weighing.draw.scores[index],
                chance: weighing.draw.chance(&weighing.list, index),
                is_chosen: weighing.draw.drawn == Some(index),
            }
        };
        let mut candidates: Vec<_> = (0..weighing.list.len()).map(prospect).collect();
        candidates.order_by(|a, b| b.score.total_cmp(&a.score));
        Some(Self { tick, from: from.into(), candidates })
    }
}

/// Its name, and the type that it is most like.
fn words_for(stray: Stray) -> (&'static str, &'static str) {
    match stray {
        Stray::Foe(_) => ("Enemy from a nest", "enemy"),
        Stray::Loot(_) => ("Dropped gems", "collectible"),
    }
}

/// Where a way lies for a player: degrees to its left, or below 0 to its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side(f32);

impl Side {
    pub fn of(runner: &Runner, tick: u32, way: Vec2) -> Self {
        // In a side view, left and right are the screen's.
        if runner.scene().world.player.view == View::Side {
            return Self(-90.0 * way.x.signum());
        }
        Self(turn(runner.walk.yaws[tick as usize], libm::atan2f(way.x, way.y).to_degrees()))
    }

    fn hand(self) -> &'static str {
        if self.0 > 0.0 { "left" } else { "right" }
    }

    fn in_degrees(self) -> String {
        match (self.0.abs() / 5.0).round() as u32 * 5 {
            0 => "ahead".to_owned(),
            180 => "behind".to_owned(),
            degrees => format!("{degrees}° {}", self.hand()),
        }
    }

    pub fn in_words(self) -> String {
        match self.0.abs() {
            ..15.0 => "straight ahead".to_owned(),
            ..135.0 => format!("to the {}", self.hand()),
            _ => "behind me".to_owned(),
        }
    }
}
