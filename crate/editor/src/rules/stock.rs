//! Ready-made enemies and items.

use footfall_level::{Entity, Fighter, FighterKind, Gift, Point, title};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rule;
use crate::document::Ids;
use crate::{Editor, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stock {
    Nest,
    Hazard,
    Health,
    Ammo,
    Gems,
    Chest,
    Teleporter,
    #[serde(untagged)]
    Enemy(FighterKind),
}

impl Stock {
    /// What it is called, and its entity type.
    pub(crate) fn name_and_type(self) -> (&'static str, &'static str) {
        match self {
            Self::Enemy(kind) => (kind.name(), "enemy"),
            Self::Nest => ("nest", "enemy"),
            Self::Hazard => ("hazard", "environment_hazard"),
            Self::Health => ("health", "self_preservation"),
            Self::Ammo => ("ammo", "collectible"),
            Self::Gems => ("gems", "collectible"),
            Self::Chest => ("chest", "collectible"),
            Self::Teleporter => ("teleporter", "poi"),
        }
    }
}

impl Editor {
    pub(crate) fn choose_stock(&mut self, stock: Stock) {
        self.settle();
        (self.stock, self.tool) = (stock, Tool::Stock);
    }

    /// An entity with no rules yet, whose name is numbered.
    pub(crate) fn new_entity(&self, (name, kind): (&str, &str), ids: &mut Ids, at: Point) -> Entity {
        Entity { name: self.document.numbered(kind, title(name)), ..Entity::new(ids.named(name), kind, at) }
    }

    /// A teleporter still lacks its destination.
    pub(crate) fn stocked(&self, ids: &mut Ids, at: Point) -> Entity {
        let mut entity = self.new_entity(self.stock.name_and_type(), ids, at);
        match self.stock {
            Stock::Enemy(kind) => entity.fighter = Some(Fighter::of(kind)),
            Stock::Nest => Rule::Nest.switch_on_entity(&mut entity, true),
            Stock::Hazard => Rule::Harm.switch_on_entity(&mut entity, true),
            Stock::Health => Rule::Gift.switch_on_entity(&mut entity, true),
            Stock::Ammo => entity.gives = Some(Gift { ammo: 20, ..Gift::default() }),
            Stock::Gems => entity.gives = Some(Gift { gems: 3, ..Gift::default() }),
            Stock::Chest => Rule::Chest.switch_on_entity(&mut entity, true),
            Stock::Teleporter => {}
        }
        entity
    }
}
