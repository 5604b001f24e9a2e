//! How many players run, for how long, and of what kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{DEFAULT_PROFILE, Level, Problem, fields, limits};

/// Run settings, any of which may be left to the level or the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "run settings, as in {\"agents\": 500, \"time\": 120}")]
pub struct RunOptions {
    /// Players to simulate, 1 to a million; 1,000 by default.
    #[serde(deserialize_with = "fields::whole", skip_serializing_if = "Option::is_none")]
    pub agents: Option<u32>,
    /// The same seed gives the same run; 1 by default.
    #[serde(deserialize_with = "fields::whole", skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Seconds that each player is given; 300 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// A profile, a mix or a list of players; `typical` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
}

/// The settings of one run, complete and within the limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub agents: u32,
    pub seed: u64,
    pub time: f64,
    pub profile: String,
}

impl Level {
    /// `options` over the level's own settings over the defaults.
    pub fn settings(&self, options: &RunOptions) -> Result<Settings, Problem> {
        let agents = options.agents.or(self.run.agents).unwrap_or(1_000);
        let seed = options.seed.or(self.run.seed).unwrap_or(1);
        let time = options.time.or(self.run.time).unwrap_or(300.0);
        let profile = options.profile.as_deref().or(self.run.profile.as_deref()).unwrap_or(DEFAULT_PROFILE);
        if !(1..=limits::AGENTS).contains(&agents) {
            let most = limits::grouped(limits::AGENTS.into());
            return Err(Problem::new(
                "agents",
                format!("must be from 1 to the limit of {most}, not {agents}"),
            ));
        }
        if seed > limits::SEED {
            return Err(Problem::new("seed", format!("must be from 0 to {}, not {seed}", limits::SEED)));
        }
        if !(time > 0.0 && time <= limits::SECONDS) {
            return Err(Problem::new(
                "time",
                format!("must be above 0 and at most 86,400 seconds, not {time}"),
            ));
        }
        Ok(Settings { agents, seed, time, profile: self.profile_name(profile)?.to_owned() })
    }
}
