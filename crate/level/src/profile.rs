//! Kinds of player, and mixes of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::canonical;
use crate::{Level, Problem, nearest};

pub const DEFAULT_PROFILE: &str = "typical";

/// Lowest and highest, each from 0 to 1.
pub type Range = [f64; 2];

/// A range for each motive and for experience. Each player draws its values evenly from them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a profile, as in {\"curiosity\": [0.5, 1]}")]
pub struct Profile {
    pub curiosity: Range,
    pub achievement: Range,
    pub completion: Range,
    pub aggression: Range,
    pub adrenaline: Range,
    pub caution: Range,
    pub efficiency: Range,
    pub experience: Range,
}

impl Default for Profile {
    fn default() -> Self {
        Self::from_ranges([[0.0, 1.0]; 8])
    }
}

impl Profile {
    /// From the seven motives in their usual order, then experience.
    pub const fn from_ranges(ranges: [Range; 8]) -> Self {
        let [curiosity, achievement, completion, aggression, adrenaline, caution, efficiency, experience] =
            ranges;
        Self { curiosity, achievement, completion, aggression, adrenaline, caution, efficiency, experience }
    }

    /// In the order of [`Motive::ALL`](crate::Motive::ALL).
    pub fn motives(&self) -> [Range; 7] {
        [
            self.curiosity,
            self.achievement,
            self.completion,
            self.aggression,
            self.adrenaline,
            self.caution,
            self.efficiency,
        ]
    }
}

/// All but `speedrunner` have the ranges of the PathOS tool.
#[rustfmt::skip]
const BUILT_IN: [(&str, [Range; 8]); 6] = [
    //                 curiosity    achievement  completion    aggression   adrenaline   caution      efficiency    experience
    ("explorer",      [[0.75, 1.0], [0.0, 0.25], [0.25, 0.75], [0.0, 0.1],  [0.0, 0.1],  [0.0, 0.25], [0.0, 0.1],   [0.0, 1.0]]),
    ("completionist", [[0.5, 1.0],  [0.75, 1.0], [0.9, 1.0],   [0.25, 0.5], [0.25, 0.5], [0.0, 0.5],  [0.0, 0.5],   [0.5, 1.0]]),
    ("aggressor",     [[0.0, 0.25], [0.0, 0.5],  [0.0, 0.1],   [0.8, 1.0],  [0.6, 1.0],  [0.0, 0.2],  [0.25, 0.75], [0.5, 1.0]]),
    ("novice",        [[0.5, 1.0],  [0.1, 0.6],  [0.0, 0.25],  [0.0, 0.25], [0.0, 0.5],  [0.5, 1.0],  [0.0, 0.25],  [0.0, 0.25]]),
    ("speedrunner",   [[0.0, 0.15], [0.0, 0.1],  [0.0, 0.05],  [0.0, 0.1],  [0.0, 0.1],  [0.0, 0.2],  [0.9, 1.0],   [0.8, 1.0]]),
    ("random",        [[0.0, 1.0]; 8]),
];

/// A first-time audience.
const TYPICAL: [(&str, f64); 6] = [
    ("novice", 0.3),
    ("explorer", 0.2),
    ("random", 0.2),
    ("aggressor", 0.15),
    ("completionist", 0.1),
    ("speedrunner", 0.05),
];

/// One profile's part of a population.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub name: String,
    pub profile: Profile,
    /// Above 0. The shares of a population add up to 1.
    pub share: f64,
}

impl Level {
    /// Every name that a run accepts as its profile: the built-in ones, then the level's own.
    pub fn profile_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            std::iter::once(DEFAULT_PROFILE).chain(BUILT_IN.map(|(name, _)| name)).collect();
        let built_in = names.clone();
        let own =
            self.profiles.keys().chain(self.mixes.keys()).chain(self.rosters.keys()).map(String::as_str);
        names.extend(own.filter(|name| !built_in.contains(name)));
        names
    }

    /// A single profile. The level's own wins over a built-in one of the same name.
    pub fn profile(&self, name: &str) -> Option<Profile> {
        let built_in =
            || BUILT_IN.iter().find(|(own, _)| *own == name).map(|(_, ranges)| Profile::from_ranges(*ranges));
        self.profiles.get(name).copied().or_else(built_in)
    }

    /// The profile or mix that `typed` names, spelled as the level spells it.
    pub(crate) fn profile_name(&self, typed: &str) -> Result<&str, Problem> {
        let names = self.profile_names();
        let exact = names.iter().find(|name| **name == typed);
        exact.or_else(|| names.iter().find(|name| canonical(name) == canonical(typed))).copied().ok_or_else(
            || {
                let guess = nearest(typed, names.iter().copied()).unwrap_or(DEFAULT_PROFILE);
                let cause = format!(
                    "no profile is called \"{typed}\"; did you mean \"{guess}\"? There are: {}",
                    names.join(", ")
                );
                Problem::new("profile", cause)
            },
        )
    }

    /// The profiles behind the name of a profile, a mix or a list. The level must be valid.
    pub fn population(&self, name: &str) -> Result<Vec<Segment>, Problem> {
        let name = self.profile_name(name)?;
        if let Some(roster) = self.rosters.get(name) {
            return Ok(vec![Segment { name: name.to_owned(), profile: roster.spread(), share: 1.0 }]);
        }
        let mut parts: Vec<(&str, f64)> = match self.mixes.get(name) {
            Some(mix) => mix.iter().map(|(name, share)| (name.as_str(), *share)).collect(),
            None if self.profile(name).is_some() => vec![(name, 1.0)],
            None => TYPICAL.to_vec(),
        };
        parts.retain(|(_, share)| *share > 0.0);
        let total: f64 = parts.iter().map(|(_, share)| share).sum();
        let segment = |(name, share): (&str, f64)| {
            Some(Segment { name: name.to_owned(), profile: self.profile(name)?, share: share / total })
        };
        Ok(parts.into_iter().filter_map(segment).collect())
    }
}
