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
    #[inline(never)]
    pub(super) fn new(
        level: &Level,
        start: Point,
        reachable: impl Iterator<Item = bool>,
        warnings: Vec<Problem>,
    ) -> Self {
        let entities = level.entities.iter().zip(reachable).map(|(entity, reachable)| EntityFacts {
            id: entity.id.clone(),
            name: entity.name.clone(),
            kind: entity.kind.clone(),
            reachable,
        });
        Self { name: level.name.clone(), start, entities: entities.collect(), warnings }
    }
}
