//! What a study runs.

use footfall_dungeon::Difficulty;
use footfall_level::{Level, PERSONAS, Problem, RunOptions, Settings, between, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every run is kept, for its row of the table.
const MOST_RUNS: usize = 300_000;
const MOST_PERSONAS: usize = 12;
const DEEPEST: u32 = 100;
/// Each seed has so many dungeons of its own.
const DUNGEONS_A_SEED: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StudyGround {
    /// Generated ones, all of one difficulty.
    Dungeons,
    /// Each dungeon that is finished leads to a harder one.
    Chains,
    /// The user's own.
    Levels,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StudyPlan {
    pub ground: StudyGround,
    /// Dungeons, chains, or players in each level: so many for each persona.
    pub count: u32,
    /// Of the dungeons, or of the first in a chain.
    pub difficulty: f64,
    /// The most dungeons in a chain.
    pub depth: u32,
    /// The personas: profiles, mixes or lists.
    pub profiles: Vec<String>,
    pub seed: u64,
    /// Seconds for each run. Null leaves it to the level, which in a dungeon is 200.
    pub time: Option<f64>,
}

impl StudyPlan {
    /// Over dungeons, this is the paper's experiment.
    pub fn usual(ground: StudyGround) -> Self {
        let (count, difficulty) = match ground {
            StudyGround::Dungeons => (300, Difficulty::NORMAL.number()),
            StudyGround::Chains | StudyGround::Levels => (100, 1.0),
        };
        let profiles = PERSONAS.map(|(name, _)| name.to_owned()).to_vec();
        Self { ground, count, difficulty, depth: 10, profiles, seed: 1, time: None }
    }
}

/// A plan that is within the limits, with its levels.
pub struct Study {
    pub plan: StudyPlan,
    /// Each with the name that its runs carry.
    pub(crate) levels: Vec<(String, Level)>,
    cast: Level,
}

impl Study {
    /// The profiles and trees of `cast` serve in every level. Only [`StudyGround::Levels`] uses `levels`.
    pub fn new(plan: StudyPlan, levels: Vec<(String, Level)>, cast: &Level) -> Result<Self, Problem> {
        let mut study = Self { plan, levels: Vec::new(), cast: cast.without_lists() };
        for (name, level) in levels.into_iter().filter(|_| study.plan.ground == StudyGround::Levels) {
            let level = study.with_cast(level);
            level.validate().map_err(|problem| problem.within(&name))?;
            study.levels.push((name, level));
        }
        study.check()?;
        Ok(study)
    }

    /// Also spells each persona as its level does, and drops those that are repeated.
    fn check(&mut self) -> Result<(), Problem> {
        let StudyPlan { ground, count, difficulty, depth, .. } = self.plan;
        between("count", count.into(), 1.0..=1e5)?;
        between("difficulty", difficulty, 0.0..=Difficulty::MOST)?;
        between("depth", depth.into(), 1.0..=DEEPEST.into())?;
        if ground == StudyGround::Levels && self.levels.is_empty() {
            return Err(Problem::new("levels", "there are none to study"));
        }
        let mut profiles = Vec::new();
        for typed in &self.plan.profiles {
            let mut name = self.levels.is_empty().then(|| self.settings(&self.cast, typed)).transpose()?;
            for (_, level) in &self.levels {
                name = Some(self.settings(level, typed)?);
            }
            profiles.extend(name.map(|settings| settings.profile).filter(|name| !profiles.contains(name)));
        }
        if !(1..=MOST_PERSONAS).contains(&profiles.len()) {
            return Err(Problem::new("profile", format!("choose from 1 to {MOST_PERSONAS} personas")));
        }
        let each = if ground == StudyGround::Chains { depth as usize } else { self.levels.len().max(1) };
        if (count as usize).saturating_mul(each).saturating_mul(profiles.len()) > MOST_RUNS {
            return Err(Problem::new("count", limits::too_many("runs in all", MOST_RUNS)));
        }
        self.plan.profiles = profiles;
        Ok(())
    }

    /// In one trial, every persona plays one dungeon, one chain, or one level once.
    pub fn trials(&self) -> u32 {
        self.plan.count * self.levels.len().max(1) as u32
    }

    pub(crate) fn settings(&self, level: &Level, profile: &str) -> Result<Settings, Problem> {
        let StudyPlan { seed, time, .. } = self.plan;
        level.settings(&RunOptions {
            agents: None,
            seed: Some(seed),
            time,
            profile: Some(profile.to_owned()),
        })
    }

    /// The dungeon of a trial at a depth from 0, with its own seed and its difficulty.
    pub(crate) fn dungeon(&self, trial: u32, depth: u32) -> (Level, u64, f64) {
        let number = u64::from(depth * self.plan.count + trial) + 1;
        let seed =
            self.plan.seed.wrapping_sub(1).wrapping_mul(DUNGEONS_A_SEED).wrapping_add(number) & limits::SEED;
        let difficulty = Difficulty::new(self.plan.difficulty + f64::from(depth));
        (self.with_cast(footfall_dungeon::generate(seed, difficulty)), seed, difficulty.number())
    }

    fn with_cast(&self, mut level: Level) -> Level {
        level.trees.extend(self.cast.trees.clone());
        level.profiles.extend(self.cast.profiles.clone());
        level.mixes.extend(self.cast.mixes.clone());
        level.rosters.extend(self.cast.rosters.clone());
        level
    }
}
