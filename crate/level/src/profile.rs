//! Kinds of player, and mixes of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::canonical;
use crate::tree::BRANCHES;
use crate::{DEFAULT_TREE, Level, PERSONAS, Problem, nearest};

pub const DEFAULT_PROFILE: &str = "typical";

/// Lowest and highest, each from 0 to 1.
pub type Range = [f64; 2];

/// A range for each motive and for experience. Each player draws its values evenly from them.
///
/// With a `tree` or `weights`, its players follow a behaviour tree, and their motives go unused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// `default`, or one of the level's `trees`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<String>,
    /// By name, weights for the children of the tree's `weighted` nodes, in place of their own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, f64>,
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
        Self {
            curiosity,
            achievement,
            completion,
            aggression,
            adrenaline,
            caution,
            efficiency,
            experience,
            tree: None,
            weights: BTreeMap::new(),
        }
    }

    /// The tree that its players follow, if they follow one.
    pub fn tree_name(&self) -> Option<&str> {
        self.tree.as_deref().or((!self.weights.is_empty()).then_some(DEFAULT_TREE))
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
        names.extend(PERSONAS.map(|(name, _)| name));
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
        self.profiles.get(name).cloned().or_else(built_in).or_else(|| self.persona(name))
    }

    /// Levels older than the personas may have a mix or a list of the same name, which wins.
    fn persona(&self, name: &str) -> Option<Profile> {
        let is_taken = self.mixes.contains_key(name) || self.rosters.contains_key(name);
        let (_, weights) = PERSONAS.into_iter().find(|(own, _)| *own == name && !is_taken)?;
        let weights = BRANCHES.map(str::to_owned).into_iter().zip(weights).collect();
        let mut profile = Profile { tree: Some(DEFAULT_TREE.to_owned()), weights, ..Profile::default() };
        self.fit_weights(&mut profile);
        Some(profile)
    }

    /// Drops a profile's weights for branches that its tree does not have.
    pub fn fit_weights(&self, profile: &mut Profile) {
        profile.tree = profile.tree_name().map(str::to_owned);
        if let Some(tree) = profile.tree_name().and_then(|name| self.tree(name)) {
            profile.weights.retain(|name, _| tree.branches().any(|branch| branch.is_called(name)));
        }
    }

    /// Adds a mix with the profiles that it needs, in place of anything of its name, and makes runs use it.
    pub fn adopt_mix(
        &mut self,
        name: &str,
        shares: BTreeMap<String, f64>,
        profiles: BTreeMap<String, Profile>,
    ) {
        self.profiles.extend(profiles);
        self.profiles.remove(name);
        self.rosters.remove(name);
        self.mixes.insert(name.to_owned(), shares);
        self.run.profile = Some(name.to_owned());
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
