//! `footfall merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::crowd::{HeatKind, HeatLayer};
use footfall_analysis::findings::{Evidence, Survey};
use footfall_formats::report::Remarks;
use footfall_formats::results::Showing;
use footfall_formats::saved_comparison::SavedComparison;
use footfall_formats::saved_run::SavedRun;
use footfall_level::{Level, Problem};

use crate::differences;
use crate::files::{self, Output};
use crate::flags::RunFlags;
use crate::import_flags::ImportFlags;
use crate::outputs::OutputFlags;
use crate::outputs::players::heat_kind;
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by `footfall run --shard I/N --save F`, or by `compare`
    #[arg(required = true, value_name = "F")]
    shards: Vec<PathBuf>,
    /// Save the merged results
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
    /// The level that was run, for any output but --table
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// What the heat shows: time spent, damage taken, or deaths
    #[arg(long, value_name = "KIND", default_value = "time", ignore_case = true, value_parser = heat_kind(&["time", "damage", "deaths"]))]
    heat: HeatKind,
    #[command(flatten)]
    outputs: OutputFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    // Every shard is read before the file to save is opened, so that a refusal leaves it as it was.
    let first = files::read(&arguments.shards[0])?;
    if SavedComparison::is_in(&first) {
        if arguments.outputs != OutputFlags::default() {
            return Err(Problem::new(
                "",
                "these are shards of a comparison, which can only be printed or saved",
            ));
        }
        let results = merged(&first, &arguments.shards, SavedComparison::read, SavedComparison::merge)?;
        Output::wanted(&arguments.save, &mut arguments.shards.clone())?
            .map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
        differences::print(&results, Vec::from_iter(shortfall(results.missing())), report);
    } else {
        let results = merged(&first, &arguments.shards, SavedRun::read, SavedRun::merge)?;
        finish(arguments, &results, report)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn finish(arguments: &Arguments, results: &SavedRun, report: Report) -> Result<(), Problem> {
    if arguments.level.is_none() && arguments.outputs.needs_level() {
        return Err(Problem::new(
            "--level",
            "shards do not hold the level, so name it for any output but --table",
        ));
    }
    let mut summary = results.summary();
    summary.warnings.extend(shortfall(results.missing()));
    let staged = arguments
        .level
        .iter()
        .map(|path| RunFlags::default().stage(path, &ImportFlags::default()))
        .next()
        .transpose()?;
    if staged.as_ref().is_some_and(|staged| !results.is_of(&staged.level)) {
        let cause = "the shards were run on another level, or with flags that change this one";
        summary.warnings.push(Problem::new("--level", cause));
    }

    let mut taken: Vec<PathBuf> = arguments.shards.iter().chain(&arguments.level).cloned().collect();
    let none = Level::default();
    let outputs = arguments.outputs.open(
        staged.as_ref().map_or(&none, |staged| &staged.level),
        &mut summary.warnings,
        &mut taken,
    )?;
    Output::wanted(&arguments.save, &mut taken)?
        .map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
    let surveyed = staged.as_ref().filter(|_| arguments.outputs.needs_findings());
    let findings = surveyed
        .map(|staged| Survey::new(&staged.level, &staged.scene).findings(&Evidence::default()))
        .unwrap_or_default();
    let heat = HeatLayer::of_tally(arguments.heat, results.tally());
    let showing = staged.as_ref().map(|staged| Showing {
        heat: heat.as_ref(),
        findings: &findings,
        ..Showing::bare(&staged.level, &staged.scene)
    });
    let remarks = Remarks {
        findings: "Only what the level shows by itself is listed, since shards keep no walks.",
        mean_metres: None,
    };
    outputs.finish(&summary, showing, remarks, report)
}

/// `first` is what the first of `paths` holds.
fn merged<Saved>(
    first: &[u8],
    paths: &[PathBuf],
    read: fn(&[u8]) -> Result<Saved, Problem>,
    merge: fn(&mut Saved, &Saved) -> Result<(), Problem>,
) -> Result<Saved, Problem> {
    let mut results = read(first).map_err(files::within(&paths[0]))?;
    for path in &paths[1..] {
        let bytes = files::read(path)?;
        if SavedComparison::is_in(&bytes) && !SavedComparison::is_in(first) {
            let cause = "this is a shard of a comparison, and the files before it are of a run";
            return Err(files::within(path)(Problem::new("", cause)));
        }
        read(&bytes).and_then(|shard| merge(&mut results, &shard)).map_err(files::within(path))?;
    }
    Ok(results)
}

fn shortfall(missing: u32) -> Option<Problem> {
    let cause = format!("a shard is missing: {missing} of the run's players are in none of these files");
    (missing > 0).then(|| Problem::new("", cause))
}
