//! Who fights.

use std::str::FromStr;

use footfall_level::{Entity, Fighter, Level, Problem, between, limits, nearest};
use footfall_sim::COMBAT;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// On one side.
const MOST: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Combatant {
    /// May be empty.
    pub name: String,
    /// At 0 it is dead from the start.
    pub health: f64,
    /// Health that it takes in each round, 0 or more.
    pub attack: f64,
}

/// `HEALTH:ATTACK`.
impl FromStr for Combatant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok();
        let (health, attack) = text
            .split_once(':')
            .and_then(|(health, attack)| number(health).zip(number(attack)))
            .ok_or("each fighter is health:attack, as in 30:10,25:8")?;
        Ok(Self { name: String::new(), health, attack })
    }
}

impl Combatant {
    /// An enemy that is only markup counts as the usual fighter, and a nest as one that does not attack.
    fn of(entity: &Entity) -> Option<Self> {
        let (health, attack) = match (entity.fighter, entity.spawns) {
            (None, Some(nest)) => (nest.health, 0.0),
            (fighter, _) => {
                let stats = fighter.or_else(|| entity.is("enemy").then(Fighter::default))?.stats();
                (stats.health, stats.damage)
            }
        };
        Some(Self {
            name: (if entity.name.is_empty() { &entity.id } else { &entity.name }).clone(),
            health,
            attack,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BattleSides {
    /// They strike first.
    pub party: Vec<Combatant>,
    pub enemies: Vec<Combatant>,
}

impl BattleSides {
    /// The level's player against the enemies among the entities with these ids, or with none against them all.
    pub fn of_level(level: &Level, ids: &[String]) -> Result<Self, Problem> {
        let known = || level.entities.iter().map(|entity| entity.id.as_str());
        if let Some(id) = ids.iter().find(|id| known().all(|own| own != *id)) {
            let hint = nearest(id, known()).map(|near| format!("; did you mean \"{near}\"?"));
            return Err(Problem::new("", format!("there is no entity \"{id}\"{}", hint.unwrap_or_default())));
        }
        let chosen = level.entities.iter().filter(|entity| ids.is_empty() || ids.contains(&entity.id));
        let enemies: Vec<_> = chosen.filter_map(Combatant::of).collect();
        if enemies.is_empty() {
            let cause = if ids.is_empty() { "the level has no enemies" } else { "no enemy is selected" };
            return Err(Problem::new("", cause));
        }
        if enemies.len() > MOST {
            return Err(Problem::new(
                "",
                format!("{} enemies are too many: select up to {MOST}", enemies.len()),
            ));
        }
        let player = Combatant {
            name: "Player".to_owned(),
            health: level.player.full_health(),
            attack: COMBAT.damage.into(),
        };
        Ok(Self { party: vec![player], enemies })
    }

    pub fn validate(&self) -> Result<(), Problem> {
        for (place, side) in [("party", &self.party), ("enemies", &self.enemies)] {
            if !(1..=MOST).contains(&side.len()) {
                return Err(Problem::new(
                    place,
                    format!("needs from 1 to {MOST} fighters, not {}", side.len()),
                ));
            }
            for (number, fighter) in (1..).zip(side) {
                for (key, value) in [("health", fighter.health), ("attack", fighter.attack)] {
                    between(&format!("{place}: fighter {number}'s {key}"), value, 0.0..=limits::AMOUNT)?;
                }
            }
        }
        Ok(())
    }

    /// Calls those without a name `Player 1`, `Enemy 2` and so on.
    pub(super) fn named(mut self) -> Self {
        for (kind, side) in [("Player", &mut self.party), ("Enemy", &mut self.enemies)] {
            for (number, fighter) in (1..).zip(side).filter(|(_, fighter)| fighter.name.is_empty()) {
                fighter.name = format!("{kind} {number}");
            }
        }
        self
    }
}
