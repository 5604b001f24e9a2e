//! What a player carries.

use footfall_level::{Player, Power};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::COMBAT;

/// Health, ammunition, gems and power-ups. One walk's last may be the next one's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Kit {
    pub health: f64,
    pub ammo: u32,
    pub gems: u32,
    /// How many it has of speed, reload and armour.
    pub powers: [u32; 3],
}

impl Kit {
    /// What the level's player starts with.
    pub fn new(player: &Player) -> Self {
        Self { health: player.full_health(), ammo: player.starting_ammo(), ..Self::default() }
    }

    /// What its power-ups multiply its speed, its seconds between shots or the damage that it takes by.
    pub fn factor(&self, power: Power) -> f32 {
        let count = self.powers[power as usize].min(COMBAT.most_powers);
        (0..count).map(|_| COMBAT.powers[power as usize]).product()
    }
}

/// Health is counted in whole thousandths, so that it adds up exactly.
pub fn thousandths(health: f64) -> u32 {
    (health * 1000.0).round() as u32
}

pub fn from_thousandths(count: impl Into<u64>) -> f64 {
    count.into() as f64 / 1000.0
}
