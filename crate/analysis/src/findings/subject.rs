//! An entity, as findings speak of it.

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL, Motive, Point};
use footfall_sim::Scene;
use serde::{Deserialize, Serialize};

use super::{Finding, FindingKind, Severity};

/// Characters of a name that a sentence has room for.
const LONGEST_NAME: usize = 40;

/// What an entity is there for. The most important comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Purpose {
    Mandatory,
    Exit,
    OptionalGoal,
    /// Something to go to, such as a collectible or a character.
    Reward,
    /// A point of interest, which may do its work from afar.
    Sight,
    /// Players are right to keep away from it.
    Danger,
    /// It draws nobody.
    Markup,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub id: String,
    /// Its name in quotes.
    pub label: String,
    pub at: Point,
    pub radius: f64,
    pub purpose: Purpose,
    pub reachable: bool,
}

impl Subject {
    pub fn all(level: &Level, scene: &Scene) -> Vec<Self> {
        let subject = |(index, (entity, facts)): (usize, (&Entity, &footfall_sim::EntityFacts))| {
            // Whatever its type, a key is there to be gone to.
            let least = if scene.rules().is_key(index) { Purpose::Reward } else { Purpose::Markup };
            let name = if entity.name.is_empty() { &entity.id } else { &entity.name };
            let end = if name.chars().count() > LONGEST_NAME { "…" } else { "" };
            Self {
                id: entity.id.clone(),
                label: format!("“{}{end}”", name.chars().take(LONGEST_NAME).collect::<String>()),
                at: entity.at,
                radius: (entity.size[0].max(entity.size[2]) * 0.75).max(1.0),
                purpose: purpose(level, entity).min(least),
                reachable: facts.reachable,
            }
        };
        level.entities.iter().zip(&scene.facts().entities).enumerate().map(subject).collect()
    }

    /// Whether the level cannot be finished without it, given whether some exit can be reached.
    pub fn is_needed(&self, has_way_out: bool) -> bool {
        self.purpose == Purpose::Mandatory || (self.purpose == Purpose::Exit && !has_way_out)
    }

    pub fn finding(&self, kind: FindingKind, severity: Severity, words: [&str; 3]) -> Finding {
        Finding {
            entity: Some(self.id.clone()),
            radius: self.radius,
            ..Finding::new(kind, severity, self.at, words)
        }
    }
}

fn purpose(level: &Level, entity: &Entity) -> Purpose {
    let weight =
        |motive: Motive| entity.kinds().map(|kind| level.weights(kind)[motive as usize]).sum::<f64>();
    let named = [
        (FINAL_GOAL, Purpose::Exit),
        (MANDATORY_GOAL, Purpose::Mandatory),
        ("optional_goal", Purpose::OptionalGoal),
    ];
    match named.into_iter().find(|(kind, _)| entity.is(kind)) {
        Some((_, purpose)) => purpose,
        None if weight(Motive::Caution) < 0.0 => Purpose::Danger,
        None if Motive::ALL.into_iter().all(|motive| weight(motive) <= 0.0) => Purpose::Markup,
        None if entity.kind == "poi" => Purpose::Sight,
        None => Purpose::Reward,
    }
}
