//! What makes an entity fight, hurt, heal or trade.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, is_default};
use crate::validate::{Checked, between, positive};
use crate::{Entity, Player, Vision, limits};

/// An enemy that notices the player, gives chase and shoots. What is left out comes from its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a fighter, as in {\"kind\": \"grunt\"}")]
pub struct Fighter {
    #[serde(deserialize_with = "fields::keyword")]
    pub kind: FighterKind,
    /// Above 0. The player's shot takes 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    /// Health that each hit takes, 0 or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<f64>,
    /// Metres a second in a chase. At 0 it stays where it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// Gems that it drops.
    #[serde(deserialize_with = "fields::whole", skip_serializing_if = "Option::is_none")]
    pub gems: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FighterKind {
    /// Closes in, and shoots.
    #[default]
    Grunt,
    /// Steps aside from the player's shots.
    Dodger,
    /// Keeps its distance, and runs when it is hit.
    Shy,
    /// Charges, and strikes at arm's length.
    Brute,
    /// Stays where it is, and shoots far and fast.
    Turret,
}

/// A fighter's numbers, with none left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterStats {
    pub health: f64,
    pub damage: f64,
    /// Metres a second.
    pub speed: f64,
    pub gems: u32,
    /// Seconds between attacks.
    pub reload: f64,
    /// Metres within which it attacks.
    pub reach: f64,
    /// Metres within which it comes no nearer.
    pub keeps: f64,
    /// Metres that it sees all round, unless its entity has a `vision`.
    pub sight: f64,
}

impl FighterKind {
    pub const ALL: [Self; 5] = [Self::Grunt, Self::Dodger, Self::Shy, Self::Brute, Self::Turret];

    pub fn name(self) -> &'static str {
        ["grunt", "dodger", "shy", "brute", "turret"][self as usize]
    }

    pub fn stats(self) -> FighterStats {
        #[rustfmt::skip]
        let (health, damage, speed, gems, reload, reach, keeps, sight) = match self {
            Self::Grunt  => (30.0, 10.0, 2.2, 1, 1.2,  9.0, 4.0, 10.0),
            Self::Dodger => (20.0,  8.0, 2.8, 2, 1.2,  9.0, 5.0, 10.0),
            Self::Shy    => (20.0, 12.0, 2.6, 2, 1.6, 12.0, 8.0, 12.0),
            Self::Brute  => (50.0, 15.0, 3.0, 3, 1.0,  1.3, 0.9,  8.0),
            Self::Turret => (40.0,  6.0, 0.0, 1, 0.7, 14.0, 0.0, 14.0),
        };
        FighterStats { health, damage, speed, gems, reload, reach, keeps, sight }
    }
}

impl Fighter {
    pub fn of(kind: FighterKind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn stats(&self) -> FighterStats {
        let usual = self.kind.stats();
        FighterStats {
            health: self.health.unwrap_or(usual.health),
            damage: self.damage.unwrap_or(usual.damage),
            speed: self.speed.unwrap_or(usual.speed),
            gems: self.gems.unwrap_or(usual.gems),
            ..usual
        }
    }

    /// How it sees where its entity has no `vision`.
    pub fn usual_vision(&self) -> Vision {
        Vision { angle: 360.0, range: self.stats().sight }
    }
}

/// A nest: it makes enemies until it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a nest, as in {\"kind\": \"grunt\", \"every\": 10, \"most\": 3}")]
pub struct Nest {
    #[serde(deserialize_with = "fields::keyword")]
    pub kind: FighterKind,
    /// Seconds that it takes to make one, 0.1 or more.
    pub every: f64,
    /// How many of its enemies may be alive at once, up to 20.
    #[serde(deserialize_with = "fields::count")]
    pub most: u32,
    /// Above 0. The player's shot takes 10.
    pub health: f64,
}

impl Default for Nest {
    fn default() -> Self {
        Self { kind: FighterKind::Grunt, every: 10.0, most: 3, health: 60.0 }
    }
}

/// A hazard: it takes health from a player who is near, but never through a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "harm, as in {\"damage\": 20, \"radius\": 1.5}")]
pub struct Harm {
    /// Health a second, 0 or more.
    pub damage: f64,
    /// Metres from the entity's middle, or for a large one from 0.5 m inside its sides.
    pub radius: f64,
}

impl Default for Harm {
    fn default() -> Self {
        Self { damage: 20.0, radius: 1.5 }
    }
}

/// A pick-up, taken by visiting it. One that only heals is left by a player in full health.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "what it gives, as in {\"health\": 30}")]
pub struct Gift {
    #[serde(skip_serializing_if = "is_default")]
    pub health: f64,
    #[serde(deserialize_with = "fields::count", skip_serializing_if = "is_default")]
    pub ammo: u32,
    #[serde(deserialize_with = "fields::count", skip_serializing_if = "is_default")]
    pub gems: u32,
}

/// Trades gems for a power-up, once, with a player who has enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a chest, as in {\"price\": 3, \"power\": \"armour\"}")]
pub struct Chest {
    /// Gems.
    #[serde(deserialize_with = "fields::count")]
    pub price: u32,
    #[serde(deserialize_with = "fields::keyword")]
    pub power: Power,
}

impl Default for Chest {
    fn default() -> Self {
        Self { price: 3, power: Power::Armour }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// The player walks faster.
    Speed,
    /// The player shoots more often.
    Reload,
    /// The player takes less damage.
    #[default]
    #[serde(alias = "armor")]
    Armour,
}

impl Power {
    pub const ALL: [Self; 3] = [Self::Speed, Self::Reload, Self::Armour];

    pub fn name(self) -> &'static str {
        ["speed", "reload", "armour"][self as usize]
    }
}

impl Player {
    /// The health that it starts with, and can be healed to.
    pub fn full_health(&self) -> f64 {
        self.health.unwrap_or(100.0)
    }

    pub fn starting_ammo(&self) -> u32 {
        self.ammo.unwrap_or(40)
    }
}

impl Entity {
    /// Whether it fights, spawns, hurts, gives or trades.
    pub fn has_combat(&self) -> bool {
        self.fighter.is_some()
            || self.spawns.is_some()
            || self.hurts.is_some()
            || self.gives.is_some()
            || self.chest.is_some()
    }
}

fn amount(place: &str, value: impl Into<f64>) -> Checked {
    between(place, value.into(), 0.0..=limits::AMOUNT)
}

pub(crate) fn validate_player(player: &Player) -> Checked {
    positive("health", player.full_health(), limits::AMOUNT)?;
    amount("ammo", player.starting_ammo())
}

pub(crate) fn validate(entity: &Entity) -> Checked {
    if let Some(stats) = entity.fighter.as_ref().map(Fighter::stats) {
        positive("fighter.health", stats.health, limits::AMOUNT)?;
        amount("fighter.damage", stats.damage)?;
        between("fighter.speed", stats.speed, 0.0..=100.0)?;
        amount("fighter.gems", stats.gems)?;
    }
    if let Some(nest) = &entity.spawns {
        between("spawns.every", nest.every, 0.1..=limits::SECONDS)?;
        between("spawns.most", nest.most.into(), 0.0..=limits::BROOD.into())?;
        positive("spawns.health", nest.health, limits::AMOUNT)?;
    }
    if let Some(harm) = &entity.hurts {
        amount("hurts.damage", harm.damage)?;
        positive("hurts.radius", harm.radius, limits::SIDE)?;
    }
    if let Some(gift) = &entity.gives {
        amount("gives.health", gift.health)?;
        amount("gives.ammo", gift.ammo)?;
        amount("gives.gems", gift.gems)?;
    }
    entity.chest.iter().try_for_each(|chest| amount("chest.price", chest.price))
}
