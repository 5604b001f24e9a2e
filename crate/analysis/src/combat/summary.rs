//! The figures of combat, as `footfall run --json` prints them.

use footfall_level::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the players fared in their fights. A mean is over all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CombatSummary {
    pub full_health: f64,
    /// Health lost.
    pub mean_damage: f64,
    /// Enemies' attacks that struck.
    pub mean_hits_taken: f64,
    pub mean_shots: f64,
    pub mean_hits: f64,
    /// The share of all shots that hit; null if there were none.
    pub accuracy: Option<f64>,
    pub mean_kills: f64,
    pub mean_interactions: f64,
    pub mean_combat_seconds: f64,
    /// What they had when their runs ended. The dead have no health.
    pub mean_end_health: f64,
    pub mean_end_ammo: f64,
    /// Over time.
    pub health: Vec<HealthSample>,
    /// What dealt the damage, the most first. A nest answers for its enemies.
    pub sources: Vec<DamageSource>,
    /// The ten worst squares of 4 m: by deaths, and then by damage.
    pub spots: Vec<DamageSpot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HealthSample {
    pub seconds: u32,
    /// Players whose runs had not ended before.
    pub playing: u32,
    /// Players who had died by then.
    pub dead: u32,
    /// Of those who were playing; null if nobody was.
    pub mean_health: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DamageSource {
    pub id: String,
    pub name: String,
    pub mean_damage: f64,
    /// Players that it killed.
    pub deaths: u32,
}

impl DamageSource {
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DamageSpot {
    /// The middle of the damage that was taken there.
    pub at: Point,
    pub mean_damage: f64,
    pub deaths: u32,
}

impl CombatSummary {
    /// Its means by name, as people read them.
    pub fn figures(&self) -> [(&'static str, String); 9] {
        let accuracy = self.accuracy.map_or("–".to_owned(), crate::findings::percent);
        [
            ("Damage taken", format!("{:.1}", self.mean_damage)),
            ("Hits taken", format!("{:.1}", self.mean_hits_taken)),
            ("Health at the end", format!("{:.1} of {}", self.mean_end_health, self.full_health)),
            ("Shots", format!("{:.1}", self.mean_shots)),
            ("Accuracy", accuracy),
            ("Ammunition at the end", format!("{:.1}", self.mean_end_ammo)),
            ("Kills", format!("{:.1}", self.mean_kills)),
            ("Interactions", format!("{:.1}", self.mean_interactions)),
            ("Time in combat", format!("{:.1} s", self.mean_combat_seconds)),
        ]
    }
}
