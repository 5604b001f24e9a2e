//! `footfall run`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::findings::Survey;
use footfall_formats::report::Remarks;
use footfall_formats::results::Showing;
use footfall_formats::saved_run::SavedRun;
use footfall_level::Problem;

use crate::files::Output;
use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::outputs::OutputFlags;
use crate::outputs::players::{Needs, PlayerFlags};
use crate::report::Report;
use crate::values::Shard;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
    /// Run only part I of N, to be saved and merged
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Save the results, for `footfall merge`
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let mut staged = arguments.flags.stage(&arguments.level, &arguments.import)?;

    // Opened before the run, so that a bad name does not cost a long one.
    let mut taken: Vec<PathBuf> =
        arguments.import.tuning.paths().chain([&arguments.level]).cloned().collect();
    let outputs = arguments.outputs.open(&staged.level, &mut staged.warnings, &mut taken)?;
    let save_file = Output::wanted(&arguments.save, &mut taken)?;

    let agents = staged.settings.agents;
    let job = arguments.flags.job(arguments.shard.map_or(0..agents, |shard| shard.players(agents)));
    let needs =
        Needs { evidence: arguments.outputs.needs_findings(), distance: arguments.outputs.has_walks() };
    let (gathered, heat) = arguments.players.run(&job, &staged, needs, &mut taken)?;

    let Staged { level, warnings, settings, scene, .. } = staged;
    let remarks = Remarks { mean_metres: gathered.mean_metres(), ..Remarks::default() };
    let done = job.players.start..job.players.start + gathered.tally.agents();
    let results = SavedRun::new(&level, settings, scene.facts().clone(), done, gathered.tally);
    save_file.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
    let mut summary = results.summary();
    summary.warnings.splice(0..0, warnings);
    let interrupted = job.interruption(summary.agents, &mut summary.warnings);

    let findings =
        if needs.evidence { Survey::new(&level, &scene).findings(&gathered.evidence) } else { Vec::new() };
    let paths: Vec<_> = gathered.paths.into_values().collect();
    let showing =
        Showing { heat: Some(&heat), paths: &paths, findings: &findings, ..Showing::bare(&level, &scene) };
    outputs.finish(&summary, Some(showing), remarks, report)?;
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}
