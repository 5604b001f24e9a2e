//! Lists of players with fixed motives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::capped_list;
use crate::validate::{Checked, at_most, between, each};
use crate::{Level, Motive, Problem, Profile, limits};

/// One player's motives and experience, each from 0 to 1, and 0.5 if left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a player's motives, as in {\"curiosity\": 0.8}")]
pub struct Character {
    pub curiosity: f64,
    pub achievement: f64,
    pub completion: f64,
    pub aggression: f64,
    pub adrenaline: f64,
    pub caution: f64,
    pub efficiency: f64,
    pub experience: f64,
}

impl Default for Character {
    fn default() -> Self {
        Self::new([0.5; 7], 0.5)
    }
}

impl Character {
    /// `motives` are in the order of [`Motive::ALL`].
    pub fn new(motives: [f64; 7], experience: f64) -> Self {
        let [curiosity, achievement, completion, aggression, adrenaline, caution, efficiency] = motives;
        Self { curiosity, achievement, completion, aggression, adrenaline, caution, efficiency, experience }
    }

    /// The seven motives in their usual order, then experience.
    fn values(self) -> [f64; 8] {
        let Self { curiosity, achievement, completion, aggression, adrenaline, caution, efficiency, .. } =
            self;
        [curiosity, achievement, completion, aggression, adrenaline, caution, efficiency, self.experience]
    }

    /// The profile that gives nobody but this player.
    pub fn profile(self) -> Profile {
        Profile::from_ranges(self.values().map(|value| [value; 2]))
    }
}

/// Player n of a run gets row n, and after the last row the first comes again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Roster(#[serde(deserialize_with = "rows")] pub Vec<Character>);

capped_list!(rows, Character, "players in a list", limits::ROSTER_ROWS);

impl Roster {
    /// The narrowest profile that holds every row.
    pub fn spread(&self) -> Profile {
        let widen = |ranges: [[f64; 2]; 8], row: &Character| {
            std::array::from_fn(|at| {
                [ranges[at][0].min(row.values()[at]), ranges[at][1].max(row.values()[at])]
            })
        };
        Profile::from_ranges(self.0.iter().fold([[1.0, 0.0]; 8], widen))
    }
}

pub(crate) fn validate(level: &Level) -> Checked {
    for (name, Roster(rows)) in &level.rosters {
        let place = format!("rosters.{name}");
        if level.profile(name).is_some() || level.mixes.contains_key(name) {
            return Err(Problem::new(place, "a profile or a mix already has this name"));
        }
        if rows.is_empty() {
            return Err(Problem::new(place, "needs at least one player"));
        }
        at_most("players in a list", rows.len(), limits::ROSTER_ROWS)?;
        each(&place, rows, |row| {
            let keys = Motive::ALL.map(Motive::name).into_iter().chain(["experience"]);
            keys.zip(row.values()).try_for_each(|(key, value)| between(key, value, 0.0..=1.0))
        })?;
    }
    Ok(())
}
