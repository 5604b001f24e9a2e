//! Reading and writing the fields of rules. A thing without the rule has none of its fields.

use footfall_level::{Block, CostTrigger, Entity, FighterKind, Power, Problem};

use crate::inspector::{Stored, needs};
use crate::{Property, Value};

/// Metres and seconds that a cost's fields show while the level leaves them out.
const USUAL_COST_RADIUS: f64 = 5.0;
const USUAL_COST_SECONDS: f64 = 2.0;

/// Defines a getter and a setter from rows of a property, its rule's key and the field within that.
/// A field that may be left out has a function for what it then shows.
macro_rules! fields {
    ($item:ty, $get:ident, $set:ident {
        $($property:ident: $rule:ident.$field:ident $([$index:literal])?,)*
    } optional {
        $($optional:ident: $holder:ident.$key:ident or $usual:expr,)*
    }) => {
        pub(super) fn $get(item: &$item, property: Property) -> Option<Value> {
            match property {
                $(Property::$property => Some(item.$rule.as_ref()?.$field$([$index])?.show()),)*
                $(Property::$optional => item.$holder.map(|$holder| $holder.$key.unwrap_or($usual).show()),)*
                _ => None,
            }
        }

        pub(super) fn $set(item: &mut $item, property: Property, value: &Value) -> Result<(), Problem> {
            match property {
                $(Property::$property => if let Some(rule) = &mut item.$rule {
                    rule.$field$([$index])? = Stored::read(value)?;
                })*
                $(Property::$optional => if let Some(rule) = &mut item.$holder {
                    rule.$key = Some(Stored::read(value)?);
                })*
                _ => {}
            }
            Ok(())
        }
    };
}

fields!(Block, of_block, set_of_block {
    Key: door.key,
    MovesX: moves.by[0],
    MovesY: moves.by[1],
    MovesZ: moves.by[2],
    Period: moves.period,
    Toughness: breakable.health,
} optional {});

fields!(Entity, entity_field, set_entity_field {
    PatrolSpeed: patrol.speed,
    PatrolWait: patrol.wait,
    VisionAngle: vision.angle,
    VisionRange: vision.range,
    FighterKind: fighter.kind,
    NestKind: spawns.kind,
    NestEvery: spawns.every,
    NestMost: spawns.most,
    NestHealth: spawns.health,
    HarmDamage: hurts.damage,
    HarmRadius: hurts.radius,
    GiftHealth: gives.health,
    GiftAmmo: gives.ammo,
    GiftGems: gives.gems,
    Price: chest.price,
    Power: chest.power,
    CostMs: cost.ms,
    CostWhen: cost.when,
    ArrivalX: teleport.to[0],
    ArrivalY: teleport.to[1],
    ArrivalZ: teleport.to[2],
} optional {
    ArrivalYaw: teleport.yaw or 0.0,
    FighterHealth: fighter.health or fighter.stats().health,
    FighterDamage: fighter.damage or fighter.stats().damage,
    FighterSpeed: fighter.speed or fighter.stats().speed,
    FighterGems: fighter.gems or fighter.stats().gems,
    CostRadius: cost.radius or USUAL_COST_RADIUS,
    CostSeconds: cost.seconds or USUAL_COST_SECONDS,
});

pub(super) fn of_entity(entity: &Entity, property: Property) -> Option<Value> {
    let when = entity.cost.map(|cost| cost.when);
    match property {
        Property::Requires => Some(entity.requires.show()),
        Property::Turns => Some(entity.teleport?.yaw.is_some().show()),
        Property::ArrivalYaw => Some(entity.teleport?.yaw?.show()),
        Property::Facing => entity.patrol.is_none().then(|| entity.yaw.show()),
        Property::Sound => Some(entity.sound.show()),
        Property::Route => Some((entity.patrol.as_ref()?.points.len() as u32).show()),
        Property::CostRadius if when != Some(CostTrigger::Near) => None,
        Property::CostSeconds if !matches!(when, Some(CostTrigger::Interact | CostTrigger::Shoot)) => None,
        _ => entity_field(entity, property),
    }
}

pub(super) fn set_of_entity(entity: &mut Entity, property: Property, value: &Value) -> Result<(), Problem> {
    match property {
        Property::Requires => {
            entity.requires = Stored::read(value)?;
            entity.requires.retain(|id| *id != entity.id);
        }
        Property::Turns => {
            let turns = bool::read(value)?;
            entity.teleport.iter_mut().for_each(|own| own.yaw = turns.then(|| own.yaw.unwrap_or(0.0)));
        }
        Property::Facing if entity.vision.is_some() => entity.yaw = Stored::read(value)?,
        Property::Sound => entity.sound = Stored::read(value)?,
        _ => set_entity_field(entity, property, value)?,
    }
    Ok(())
}

impl Stored for u32 {
    fn show(&self) -> Value {
        Value::Number((*self).into())
    }

    fn read(value: &Value) -> Result<Self, Problem> {
        let number = value.number()?;
        (number >= 0.0).then(|| number.round() as Self).ok_or_else(|| needs("0 or more"))
    }
}

/// One of a few choices, by its name in the level file.
pub(super) trait Named: Copy + PartialEq + 'static {
    fn all() -> Vec<(Self, &'static str)>;
}

impl Named for FighterKind {
    fn all() -> Vec<(Self, &'static str)> {
        Self::ALL.map(|kind| (kind, kind.name())).into()
    }
}

impl Named for Power {
    fn all() -> Vec<(Self, &'static str)> {
        Self::ALL.map(|power| (power, power.name())).into()
    }
}

impl Named for CostTrigger {
    fn all() -> Vec<(Self, &'static str)> {
        vec![
            (Self::Near, "near"),
            (Self::Visible, "visible"),
            (Self::Interact, "interact"),
            (Self::Shoot, "shoot"),
        ]
    }
}

impl<T: Named> Stored for T {
    fn show(&self) -> Value {
        Value::Text(T::all().into_iter().find(|(own, _)| own == self).map_or("", |(_, name)| name).to_owned())
    }

    fn read(value: &Value) -> Result<Self, Problem> {
        let wanted = String::read(value)?;
        let found = T::all().into_iter().find(|(_, name)| *name == wanted);
        found.map(|(own, _)| own).ok_or_else(|| needs("one of the list"))
    }
}
