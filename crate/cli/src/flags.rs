//! The flags of every command that simulates players.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use footfall_level::{Level, Loaded, Point, Problem, RunOptions, Settings, Start};
use footfall_sim::{Batch, Scene};

use crate::casting::Casting;
use crate::import_flags::ImportFlags;
use crate::report::as_flag;
use crate::threads::Job;
use crate::{files, values};

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct RunFlags {
    /// Players to simulate [default: the level's, or 1000]
    #[arg(long, value_name = "N")]
    pub agents: Option<u32>,
    /// The same seed gives the same run [default: the level's, or 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Seconds that each player is given [default: the level's, or 300]
    #[arg(long, value_name = "SECONDS")]
    pub time: Option<f64>,
    /// typical, explorer, completionist, aggressor, novice, speedrunner, random; action, speedrun or collector,
    /// who follow a behaviour tree; or one of the level's own
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    #[command(flatten)]
    pub casting: Casting,
    /// Begin here instead of at the level's start
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    pub start: Option<Point>,
    /// Threads to use; the results are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

/// A level that is ready for its players.
pub struct Staged {
    /// With the start that players will use.
    pub level: Level,
    /// From reading it. Those of the bake are in the scene's facts.
    pub warnings: Vec<Problem>,
    pub settings: Settings,
    pub batch: Batch,
    pub scene: Arc<Scene>,
}

impl RunFlags {
    /// Reads and bakes a level, and settles who plays it and from where.
    pub fn stage(&self, path: &Path, import: &ImportFlags) -> Result<Staged, Problem> {
        self.stage_loaded(files::load(path, import)?, path)
    }

    /// The same for a level that was already read from `path`.
    pub fn stage_loaded(&self, loaded: Loaded, path: &Path) -> Result<Staged, Problem> {
        let Loaded { mut level, mut warnings } = loaded;
        let Self { agents, seed, time, .. } = *self;
        let profile = self.casting.apply(&mut level, &mut warnings)?.or_else(|| self.profile.clone());
        let settings = level.settings(&RunOptions { agents, seed, time, profile }).map_err(as_flag)?;
        let batch = Batch::new(&level, &settings)?;
        if let Some(at) = self.start {
            drop_start_notice(&level, &mut warnings);
            level.start = Some(Start { at, yaw: level.start.map_or(0.0, |start| start.yaw) });
        }
        let scene = Arc::new(Scene::stage(&mut level, &mut warnings).map_err(files::within(path))?);
        Ok(Staged { level, warnings, settings, batch, scene })
    }

    pub fn job(&self, players: Range<u32>) -> Job {
        Job { players, ..Job::of(0, "players", self.threads) }
    }
}

/// For when the start that a reader chose will not be used.
pub fn drop_start_notice(level: &Level, warnings: &mut Vec<Problem>) {
    let notice = level.start.map(|start| footfall_sim::start_notice(start.at).cause);
    warnings.retain(|warning| Some(&warning.cause) != notice.as_ref());
}
