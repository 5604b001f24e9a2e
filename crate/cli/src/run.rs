//! `footfall run`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footfall_formats::saved_run::SavedRun;
use footfall_formats::{heatmap_png, traces};
use footfall_level::{Level, Loaded, Point, Problem, RunOptions, Start};
use footfall_sim::{Batch, Scene};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{self, Output};
use crate::import_flags::ImportFlags;
use crate::report::Report;
use crate::threads::Job;
use crate::values::{self, Shard};

/// The shell's status for a command that Ctrl+C ended.
const INTERRUPTED: u8 = 130;

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    level: PathBuf,
    /// Players to simulate [default: the level's, or 1000]
    #[arg(long, value_name = "N")]
    agents: Option<u32>,
    /// The same seed gives the same run [default: the level's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Seconds that each player is given [default: the level's, or 300]
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// typical, explorer, completionist, aggressor, novice, speedrunner, random, or one of the level's own
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Begin here instead of at the level's start
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    start: Option<Point>,
    /// Threads to use; the results are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Run only part I of N, to be saved and merged
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Write every player's positions
    #[arg(long, value_name = "F.csv")]
    traces: Option<PathBuf>,
    /// Draw where players spent their time
    #[arg(long, value_name = "F.png")]
    heatmap: Option<PathBuf>,
    /// Save the results, for `footfall merge`
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Loaded { mut level, mut warnings } = files::load(&arguments.level, &arguments.import)?;
    let Arguments { agents, seed, time, .. } = *arguments;
    let as_flag = |problem: Problem| Problem::new(format!("--{}", problem.place), problem.cause);
    let settings = level
        .settings(&RunOptions { agents, seed, time, profile: arguments.profile.clone() })
        .map_err(as_flag)?;
    let batch = Batch::new(&level, &settings)?;
    let scene =
        Arc::new(stage(&mut level, arguments, &mut warnings).map_err(files::within(&arguments.level))?);

    // Opened before the run, so that a bad name does not cost a long one.
    let mut taken = vec![arguments.level.clone()];
    let mut create =
        |path: &Option<PathBuf>| path.as_deref().map(|path| Output::create(path, &mut taken)).transpose();
    let (mut trace_file, heatmap_file, save_file) =
        (create(&arguments.traces)?, create(&arguments.heatmap)?, create(&arguments.save)?);
    trace_file.as_mut().map_or(Ok(()), |file| file.write(|out| out.write_all(traces::HEADER.as_bytes())))?;

    let players = arguments.shard.map_or(0..settings.agents, |shard| shard.players(settings.agents));
    let threads =
        arguments.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let progress = ProgressBar::new(players.len() as u64);
    progress.set_style(
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} players, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    stop_on_interrupt();
    let tally =
        Job { scene: &scene, batch: &batch, players: players.clone(), stop: &STOP, progress: &progress }
            .run(threads, trace_file);
    progress.finish_and_clear();
    let tally = tally?;

    let done = players.start..players.start + tally.agents();
    let results = SavedRun::new(&level, settings, scene.facts().clone(), done.clone(), tally);
    heatmap_file.map_or(Ok(()), |mut file| {
        file.write(|out| heatmap_png::write(&scene, results.tally().heat(), out))
    })?;
    save_file.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
    let mut summary = results.summary();
    summary.warnings.splice(0..0, warnings);
    if done != players {
        summary.warnings.push(Problem::new(
            "",
            format!("stopped early: these results are of {} of {} players", done.len(), players.len()),
        ));
    }
    report.summary(&summary);
    Ok(if done == players { ExitCode::SUCCESS } else { ExitCode::from(INTERRUPTED) })
}

/// Bakes the level, and settles where players begin.
fn stage(level: &mut Level, arguments: &Arguments, warnings: &mut Vec<Problem>) -> Result<Scene, Problem> {
    if let Some(at) = arguments.start {
        drop_start_notice(level, warnings);
        level.start = Some(Start { at, yaw: level.start.map_or(0.0, |start| start.yaw) });
    }
    Scene::stage(level, warnings)
}

/// For when the start that a reader chose will not be used.
pub fn drop_start_notice(level: &Level, warnings: &mut Vec<Problem>) {
    let notice = level.start.map(|start| footfall_sim::start_notice(start.at).cause);
    warnings.retain(|warning| Some(&warning.cause) != notice.as_ref());
}

/// The first Ctrl+C ends the run with the players so far. A second ends the program.
fn stop_on_interrupt() {
    let on_interrupt = || {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    };
    // Without a handler, Ctrl+C still ends the program.
    ctrlc::set_handler(on_interrupt).ok();
}
