//! Giving blocks and entities rules, and taking them away.

mod describe;
mod keys;
mod stock;

use footfall_level::{
    Block, Breakable, Chest, Cost, CostTrigger, Door, Entity, Fighter, Gift, Harm, Motion, Nest, Problem,
    View, Vision, Volume,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use describe::RuleCard;
pub(crate) use describe::rule_of;
pub use stock::Stock;

use crate::document::Selection;
use crate::inspector::{Stored, needs};
use crate::items::Items;
use crate::{Editor, Property, Value};

/// What a guard sees until it is told otherwise.
pub(crate) const USUAL_VISION: Vision = Vision { angle: 70.0, range: 6.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Door,
    Moves,
    Breakable,
    Deadly,
    Water,
    Ladder,
    Zone,
    Requires,
    Teleport,
    Patrol,
    Vision,
    Fighter,
    Nest,
    Harm,
    Gift,
    Chest,
    Sound,
    Cost,
}

impl Rule {
    fn volume(self) -> Option<Volume> {
        match self {
            Self::Water => Some(Volume::Water),
            Self::Ladder => Some(Volume::Ladder),
            Self::Zone => Some(Volume::Zone),
            _ => None,
        }
    }

    /// The field that must be pointed out in the view before the rule means anything.
    fn picked(self) -> Option<Property> {
        match self {
            Self::Requires => Some(Property::Requires),
            Self::Teleport => Some(Property::Destination),
            Self::Patrol => Some(Property::Route),
            _ => None,
        }
    }

    /// `None` if it is no rule for this block.
    fn is_on_block(self, block: &Block) -> Option<bool> {
        Some(match self {
            _ if block.cut => return None,
            Self::Door => block.door.is_some(),
            Self::Moves => block.moves.is_some(),
            Self::Breakable => block.breakable.is_some(),
            Self::Deadly => block.deadly,
            _ => block.volume == Some(self.volume()?),
        })
    }

    fn is_on_entity(self, entity: &Entity) -> Option<bool> {
        Some(match self {
            Self::Requires => !entity.requires.is_empty(),
            Self::Teleport => entity.teleport.is_some(),
            Self::Patrol => entity.patrol.is_some(),
            Self::Vision => entity.vision.is_some(),
            Self::Fighter => entity.fighter.is_some(),
            Self::Nest => entity.spawns.is_some(),
            Self::Harm => entity.hurts.is_some(),
            Self::Gift => entity.gives.is_some(),
            Self::Chest => entity.chest.is_some(),
            Self::Sound => entity.sound > 0.0,
            Self::Cost => entity.cost.is_some(),
            _ => return None,
        })
    }

    fn switch_on_block(self, block: &mut Block, on: bool, view: View) {
        // A block is a door, a breakable or a region, and never two of them.
        if on && !matches!(self, Self::Moves | Self::Deadly) {
            (block.door, block.breakable, block.volume) = (None, None, None);
        }
        let by = if view == View::Side { [4.0, 0.0, 0.0] } else { [0.0, 3.0, 0.0] };
        match self {
            Self::Door => block.door = on.then(Door::default),
            Self::Moves => block.moves = on.then_some(Motion { by, period: 6.0 }),
            Self::Breakable => block.breakable = on.then(Breakable::default),
            Self::Deadly => block.deadly = on,
            _ => block.volume = self.volume().filter(|_| on),
        }
    }

    /// A rule that is [`Self::picked`] can only be switched off.
    pub(crate) fn switch_on_entity(self, entity: &mut Entity, on: bool) {
        let cost = Cost { ms: 10.0, when: CostTrigger::Visible, radius: None, seconds: None };
        match self {
            Self::Requires => entity.requires.clear(),
            Self::Teleport => entity.teleport = None,
            Self::Patrol => entity.patrol = None,
            Self::Vision if on => entity.vision = Some(USUAL_VISION),
            Self::Vision => (entity.vision, entity.yaw) = (None, 0.0),
            Self::Fighter => entity.fighter = on.then(Fighter::default),
            Self::Nest => entity.spawns = on.then(Nest::default),
            Self::Harm => entity.hurts = on.then(Harm::default),
            Self::Gift => entity.gives = on.then_some(Gift { health: 30.0, ..Gift::default() }),
            Self::Chest => entity.chest = on.then(Chest::default),
            Self::Sound => entity.sound = if on { 8.0 } else { 0.0 },
            Self::Cost => entity.cost = on.then_some(cost),
            _ => {}
        }
    }
}

impl Editor {
    /// The blocks among some things, and the entities among them or brushed onto them.
    pub(crate) fn ruled(&self, things: &Selection) -> Items {
        let blocks = things.iter().filter_map(|thing| self.document.as_block(thing)).cloned().collect();
        Items { blocks, entities: self.entities_of(things), ..Items::default() }
    }

    pub(crate) fn switch_rule(&mut self, rule: Rule, on: bool) -> Result<(), Problem> {
        self.settle();
        if let Some(property) = rule.picked().filter(|_| on) {
            return self.start_picking(property);
        }
        let mut items = self.ruled(&self.unlocked());
        for block in items.blocks.iter_mut().filter(|block| rule.is_on_block(block) == Some(!on)) {
            rule.switch_on_block(block, on, self.level().player.view);
        }
        for entity in items.entities.iter_mut().filter(|entity| rule.is_on_entity(entity) == Some(!on)) {
            rule.switch_on_entity(entity, on);
        }
        self.edit(self.document.putting(items), false)
    }

    /// Changes a field of a rule, for those of the selection that have the rule.
    pub(crate) fn set_rule_key(&mut self, property: Property, value: &Value) -> Result<(), Problem> {
        let mut items = self.ruled(&self.unlocked());
        if property == Property::Destination {
            let entity = self.document.entity(&String::read(value)?).ok_or_else(|| needs("an entity"))?;
            crate::tool::send(&mut items, entity.at);
        }
        items.blocks.iter_mut().try_for_each(|block| keys::set_of_block(block, property, value))?;
        items.entities.iter_mut().try_for_each(|entity| keys::set_of_entity(entity, property, value))?;
        self.document.extend(self.document.putting(items))
    }
}
