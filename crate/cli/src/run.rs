//! `footfall run`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_formats::saved_run::SavedRun;
use footfall_formats::{heatmap_png, traces};
use footfall_level::Problem;

use crate::files::Output;
use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::report::Report;
use crate::values::Shard;

#[derive(clap::Args)]
pub struct Arguments {
    level: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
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
    let staged = arguments.flags.stage(&arguments.level, &arguments.import)?;

    // Opened before the run, so that a bad name does not cost a long one.
    let mut taken = vec![arguments.level.clone()];
    let mut create = |path| Output::wanted(path, &mut taken);
    let (mut trace_file, heatmap_file, save_file) =
        (create(&arguments.traces)?, create(&arguments.heatmap)?, create(&arguments.save)?);
    trace_file.as_mut().map_or(Ok(()), |file| file.write(|out| out.write_all(traces::HEADER.as_bytes())))?;

    let agents = staged.settings.agents;
    let job = arguments.flags.job(arguments.shard.map_or(0..agents, |shard| shard.players(agents)));
    let tally = job.tally(&staged, trace_file)?;

    let Staged { level, warnings, settings, scene, .. } = staged;
    let done = job.players.start..job.players.start + tally.agents();
    let results = SavedRun::new(&level, settings, scene.facts().clone(), done, tally);
    heatmap_file.map_or(Ok(()), |mut file| {
        file.write(|out| heatmap_png::write(&scene, results.tally().heat(), out))
    })?;
    save_file.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
    let mut summary = results.summary();
    summary.warnings.splice(0..0, warnings);
    let interrupted = job.interruption(summary.agents, &mut summary.warnings);
    report.summary(&summary);
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}
