//! Who walks a level: one seeded player for each number.

use std::sync::Arc;

use footfall_level::{Level, Motive, Motives, Problem, Profile, Segment, Settings};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::tree::Tree;
use crate::{Rng, TICKS_PER_SECOND, mix};

/// One player's character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Persona {
    /// Its profile's place in [`Batch::population`].
    pub segment: usize,
    /// In the order of [`Motive::ALL`], each from 0 to 1.
    pub motives: [f32; 7],
    /// From 0 to 1.
    pub experience: f32,
}

impl Persona {
    pub fn motive(&self, motive: Motive) -> f32 {
        self.motives[motive as usize]
    }

    /// Its motives times an entity's weights. Below 0 it would rather keep away.
    pub fn liking(&self, weights: &Motives) -> f32 {
        self.motives.iter().zip(weights).map(|(motive, &weight)| motive * weight as f32).sum()
    }
}

/// A run's settings, with its profile looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub population: Vec<Segment>,
    /// The rows of a list of players, or none.
    roster: Vec<Profile>,
    /// For each segment, the tree that its players follow.
    trees: Vec<Option<Arc<Tree>>>,
    seed: u64,
    /// The most that one player is given.
    pub(crate) ticks: u32,
}

impl Batch {
    pub fn new(level: &Level, settings: &Settings) -> Result<Self, Problem> {
        let ticks = (settings.time * f64::from(TICKS_PER_SECOND)).round().max(1.0) as u32;
        let population = level.population(&settings.profile)?;
        let rows = level.rosters.get(&population[0].name).into_iter().flat_map(|roster| &roster.0);
        let tree = |Segment { profile, .. }: &Segment| {
            Some(Arc::new(Tree::new(profile.tree_name()?, &level.tree_of(profile)?)))
        };
        let trees = population.iter().map(tree).collect();
        Ok(Self {
            roster: rows.map(|row| row.profile()).collect(),
            trees,
            population,
            seed: settings.seed,
            ticks,
        })
    }

    /// The same players, stopped after this tick.
    #[must_use]
    pub fn until(&self, tick: u32) -> Self {
        Self { ticks: tick, ..self.clone() }
    }

    /// Who the player with this number is, without its walk.
    pub fn persona(&self, agent: u32) -> Persona {
        self.cast(agent).0
    }

    /// The behaviour tree that a player follows in place of its motives.
    pub(crate) fn tree(&self, persona: &Persona) -> Option<&Arc<Tree>> {
        self.trees[persona.segment].as_ref()
    }

    /// A player and its own stream of chance. They depend on the seed and its number alone, so any thread may run it.
    pub(crate) fn cast(&self, agent: u32) -> (Persona, Rng) {
        // Streams that start from one state resemble each other, so the state is scrambled too.
        let mut rng = Rng::new(xxh3_64_with_seed(&agent.to_le_bytes(), self.seed), agent.into());
        let mut left: f64 = rng.random();
        let drawn = self.population.iter().position(|segment| {
            left -= segment.share;
            left < 0.0
        });
        let segment = drawn.unwrap_or(self.population.len() - 1);
        let row = (agent as usize).checked_rem(self.roster.len());
        let profile = row.map_or(&self.population[segment].profile, |row| &self.roster[row]);
        let mut draw = |range: [f64; 2]| mix(range.map(|end| end as f32), rng.random());
        let persona = Persona {
            segment,
            motives: profile.motives().map(&mut draw),
            experience: draw(profile.experience),
        };
        (persona, rng)
    }
}
