//! What is true of a level before anyone walks it.

use footfall_level::{Level, Point, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a summary needs to know of the level, without the baked world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Facts {
    pub name: String,
    /// Where players begin, once they have landed and stepped clear of any wall.
    pub start: Point,
    pub entities: Vec<EntityFacts>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EntityFacts {
    pub id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// A player who knew the way could visit it.
    pub reachable: bool,
}

impl Facts {
    pub(super) fn new(
        level: &Level,
        start: Point,
        reachable: impl Iterator<Item = bool>,
        mut warnings: Vec<Problem>,
    ) -> Self {
        warnings.extend(rules_left_out(level));
        let entities = level.entities.iter().zip(reachable).map(|(entity, reachable)| EntityFacts {
            id: entity.id.clone(),
            name: entity.name.clone(),
            kind: entity.kind.clone(),
            reachable,
        });
        Self { name: level.name.clone(), start, entities: entities.collect(), warnings }
    }
}

/// A level file may hold rules that players do not follow, and its results must not seem to include them.
fn rules_left_out(level: &Level) -> impl Iterator<Item = Problem> {
    let block = |key: &str, uses: fn(&footfall_level::Block) -> bool| {
        level.blocks.iter().position(uses).map(|at| format!("blocks[{at}].{key}"))
    };
    let entity = |key: &str, uses: fn(&footfall_level::Entity) -> bool| {
        level.entities.iter().position(uses).map(|at| format!("entities[{at}].{key}"))
    };
    let rules = [
        ((level.player.jump_height > 0.0).then(|| "player.jump_height".to_owned()), "players do not jump"),
        (
            block("door.key", |block| block.door.as_ref().is_some_and(|door| door.key.is_some())),
            "every door opens without its key",
        ),
        (block("moves", |block| block.moves.is_some()), "moving blocks stay where they start"),
        (entity("requires", |entity| !entity.requires.is_empty()), "every entity is there from the start"),
        (entity("sound", |entity| entity.sound > 0.0), "players hear nothing"),
    ];
    rules
        .into_iter()
        .filter_map(|(place, effect)| Some(Problem::new(place?, format!("this is not simulated: {effect}"))))
}
