//! The selection's rules, as cards that a shell can draw without knowing what they mean.

use footfall_level::{Block, CostTrigger, Entity, FighterKind, Power, Sort, title};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

use super::Rule;
use super::keys::{self, Named};
use crate::thing::Listed;
use crate::{Choice, Control, Editor, Field, Property, Section, Thing, Value};

/// A list offers this many entities, the nearest. Any other can be clicked in the view.
const MOST_CHOICES: usize = 100;

/// Send its rule back in [`Command::Rule`](crate::Command::Rule) to add or remove it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RuleCard {
    pub rule: Rule,
    pub label: &'static str,
    pub tooltip: &'static str,
    /// Something that is selected has it.
    pub is_on: bool,
    /// Something that is selected could have it, and does not.
    pub can_add: bool,
    pub fields: Vec<Field>,
}

/// A property, its label, its tooltip, and for a number its unit and step.
type Row = (Property, &'static str, &'static str, &'static str, f64);

#[rustfmt::skip]
const RULES: [(Rule, &str, &str, &[Row]); 18] = {
    use Property::*;
    [
        (Rule::Door, "Door", "Hides what is behind it until a player opens it", &[
            (Key, "Key", "It opens only for a player who has visited this", "", 0.0),
        ]),
        (Rule::Moves, "Moves", "A lift or a moving platform: there and back, again and again", &[
            (MovesX, "By x", "How far it goes along x", "m", 0.5),
            (MovesY, "By y", "How far it rises", "m", 0.5),
            (MovesZ, "By z", "How far it goes along z", "m", 0.5),
            (Period, "Round trip", "The time to go there and back", "s", 0.5),
        ]),
        (Rule::Breakable, "Breakable", "Stands in the way until a player breaks it", &[
            (Toughness, "Health", "A shot takes 10", "", 10.0),
        ]),
        (Rule::Deadly, "Deadly", "Touching it kills", &[]),
        (Rule::Water, "Water", "Players swim in it", &[]),
        (Rule::Ladder, "Ladder", "Players climb in it", &[]),
        (Rule::Zone, "Zone", "A named region, which stops nobody; the stealth solver reports on it", &[]),
        (Rule::Requires, "Appears later", "It is not there until other entities have been visited", &[
            (Requires, "After", "All of these must be visited first", "", 0.0),
        ]),
        (Rule::Teleport, "Teleporter", "Sends a player who touches it somewhere else", &[
            (Destination, "To", "Where a player arrives", "", 0.0),
            (ArrivalX, "At x", "Where a player's feet arrive", "m", 0.5),
            (ArrivalY, "At y", "From the air a player falls to the floor", "m", 0.5),
            (ArrivalZ, "At z", "Where a player's feet arrive", "m", 0.5),
            (Turns, "Turns players", "Otherwise a player arrives facing the same way", "", 0.0),
            (ArrivalYaw, "To face", "0 faces +z and 90 faces +x", "°", 15.0),
        ]),
        (Rule::Patrol, "Patrol", "Walks a loop, facing the way it goes", &[
            (Route, "Draw again", "Click a new route in the view", "", 0.0),
            (PatrolSpeed, "Speed", "How fast it walks", "m/s", 0.25),
            (PatrolWait, "Wait", "How long it stands at each point", "s", 0.5),
        ]),
        (Rule::Vision, "Vision", "A cone in which it sees the player", &[
            (VisionAngle, "Angle", "Across the whole cone", "°", 5.0),
            (VisionRange, "Range", "How far it sees", "m", 0.5),
            (Facing, "Faces", "0 faces +z and 90 faces +x", "°", 15.0),
        ]),
        (Rule::Fighter, "Fights", "Notices the player, gives chase and shoots", &[
            (Property::FighterKind, "Kind", "How it fights, and its usual numbers", "", 0.0),
            (FighterHealth, "Health", "A shot takes 10", "", 10.0),
            (FighterDamage, "Damage", "Health that each hit takes", "", 1.0),
            (FighterSpeed, "Chase", "Its speed; at 0 it stays where it is", "m/s", 0.25),
            (FighterGems, "Gems", "How many it drops", "", 1.0),
        ]),
        (Rule::Nest, "Nest", "Makes enemies until it is destroyed", &[
            (NestKind, "Makes", "The kind of enemy", "", 0.0),
            (NestEvery, "Every", "The time that it takes to make one", "s", 1.0),
            (NestMost, "At most", "How many may be alive at once", "", 1.0),
            (NestHealth, "Health", "A shot takes 10", "", 10.0),
        ]),
        (Rule::Harm, "Hurts", "Takes health from a player who is near", &[
            (HarmDamage, "Damage", "Health that it takes each second", "/s", 5.0),
            (HarmRadius, "Within", "How far it reaches", "m", 0.25),
        ]),
        (Rule::Gift, "Pick-up", "Gives health, ammunition or gems, once", &[
            (GiftHealth, "Health", "Up to the player's full health", "", 5.0),
            (GiftAmmo, "Ammo", "Shots", "", 5.0),
            (GiftGems, "Gems", "To spend at chests", "", 1.0),
        ]),
        (Rule::Chest, "Chest", "Trades gems for a power-up, once", &[
            (Property::Power, "Power-up", "Walk faster, shoot more often, or take less damage", "", 0.0),
            (Price, "Price", "In gems", "", 1.0),
        ]),
        (Rule::Sound, "Sound", "It is heard through walls", &[
            (Sound, "Heard within", "How far its sound carries", "m", 1.0),
        ]),
        (Rule::Cost, "Frame cost", "Frame time that it adds in the real game, for the scout to find", &[
            (CostWhen, "When", "What sets it off", "", 0.0),
            (CostMs, "Adds", "To each frame", "ms", 1.0),
            (CostRadius, "Within", "How near a player must be", "m", 0.5),
            (CostSeconds, "Lasts", "From the action", "s", 0.5),
        ]),
    ]
};

/// The rule that a property is a field of, and the field's label.
pub(crate) fn rule_of(property: Property) -> Option<(Rule, &'static str)> {
    RULES.iter().find_map(|(rule, .., rows)| Some((*rule, rows.iter().find(|row| row.0 == property)?.1)))
}

impl Editor {
    /// Every rule that the selection has or could have. `near` is where the selection is.
    pub(crate) fn rule_cards(&self, near: DVec3, enabled: bool) -> Vec<RuleCard> {
        let document = &self.document;
        let blocks: Vec<&Block> =
            self.selection.iter().filter_map(|thing| document.as_block(thing)).collect();
        let own = |thing: &Thing| if let Thing::Entity(id) = thing { document.entity(id) } else { None };
        let entities: Vec<&Entity> =
            self.selection.iter().filter_map(own).chain(document.brushed_onto(&self.selection)).collect();
        let card = |&(rule, label, tooltip, rows): &(Rule, &'static str, &'static str, &[Row])| {
            let has = |wanted| {
                blocks.iter().any(|block| rule.is_on_block(block) == Some(wanted))
                    || entities.iter().any(|entity| rule.is_on_entity(entity) == Some(wanted))
            };
            // The list of what it waits for shows while the first is being pointed out.
            let is_on = has(true) || (rule.picked().is_some() && self.picking() == rule.picked());
            let field = |&(property, label, tooltip, unit, step): &Row| {
                let mut values = (blocks.iter().filter_map(|block| keys::of_block(block, property)))
                    .chain(entities.iter().filter_map(|entity| self.rule_value(entity, property)));
                let first = values.next()?;
                let value = values.all(|other| other == first).then_some(first);
                let control = self.rule_control(property, near, value.as_ref());
                let control = control.unwrap_or(Control::Number { unit, step });
                Some(Field { property, section: Section::Rules, label, tooltip, control, value, enabled })
            };
            let fields = rows.iter().filter(|_| is_on).filter_map(field).collect();
            let can_add = enabled && has(false);
            (is_on || can_add).then_some(RuleCard { rule, label, tooltip, is_on, can_add, fields })
        };
        RULES.iter().filter_map(card).collect()
    }

    /// A destination shows as the entity that stands there, if one does.
    fn rule_value(&self, entity: &Entity, property: Property) -> Option<Value> {
        if property != Property::Destination {
            return keys::of_entity(entity, property);
        }
        let is_there = |other: &&Entity| entity.teleport.is_some_and(|teleport| teleport.to == other.at);
        Some(Value::Text(
            self.level().entities.iter().find(is_there).map(|other| other.id.clone()).unwrap_or_default(),
        ))
    }

    /// `None` for a number.
    fn rule_control(&self, property: Property, near: DVec3, value: Option<&Value>) -> Option<Control> {
        fn one_of<T: Named>() -> Control {
            let choice = |(_, name): (T, &str)| Choice { value: name.to_owned(), label: title(name) };
            Control::OneOf { choices: T::all().into_iter().map(choice).collect() }
        }
        Some(match property {
            Property::FighterKind | Property::NestKind => one_of::<FighterKind>(),
            Property::Power => one_of::<Power>(),
            Property::CostWhen => one_of::<CostTrigger>(),
            Property::Key => Control::Entity { choices: self.entity_choices(near, value) },
            Property::Requires => Control::Entities { choices: self.entity_choices(near, value) },
            Property::Destination => Control::Place { choices: self.entity_choices(near, value) },
            Property::Route => Control::Route,
            Property::Turns => Control::Flag,
            _ => return None,
        })
    }

    /// Those that are chosen, and the nearest others that are not selected.
    fn entity_choices(&self, near: DVec3, chosen: Option<&Value>) -> Vec<Choice> {
        let chosen = match chosen {
            Some(Value::Text(id)) => std::slice::from_ref(id),
            Some(Value::List(ids)) => ids,
            _ => &[],
        };
        let rank = |entity: &Entity| {
            if chosen.contains(&entity.id) { -1.0 } else { near.distance(entity.at.into()) }
        };
        let mut ranked: Vec<(f64, &Entity)> =
            self.level().entities.iter().map(|one| (rank(one), one)).collect();
        ranked.order_by(|a, b| a.0.total_cmp(&b.0));
        let offered =
            ranked.into_iter().filter(|(rank, one)| *rank < 0.0 || !self.selection.contains(&one.thing()));
        let choice = |(_, entity): (f64, &Entity)| Choice {
            value: entity.id.clone(),
            label: if entity.name.is_empty() { &entity.id } else { &entity.name }.clone(),
        };
        offered.take(MOST_CHOICES + chosen.len()).map(choice).collect()
    }
}
