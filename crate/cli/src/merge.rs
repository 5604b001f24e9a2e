//! `footfall merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_formats::saved_comparison::SavedComparison;
use footfall_formats::saved_run::SavedRun;
use footfall_level::Problem;

use crate::differences;
use crate::files::{self, Output};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by `footfall run --shard I/N --save F`, or by `compare`
    #[arg(required = true, value_name = "F")]
    shards: Vec<PathBuf>,
    /// Save the merged results
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    // Every shard is read before the file to save is opened, so that a refusal leaves it as it was.
    let save = || Output::wanted(&arguments.save, &mut arguments.shards.clone());
    let first = files::read(&arguments.shards[0])?;
    if SavedComparison::is_in(&first) {
        let results = merged(&first, &arguments.shards, SavedComparison::read, SavedComparison::merge)?;
        save()?.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
        differences::print(&results, Vec::from_iter(shortfall(results.missing())), report);
    } else {
        let results = merged(&first, &arguments.shards, SavedRun::read, SavedRun::merge)?;
        save()?.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
        let mut summary = results.summary();
        summary.warnings.extend(shortfall(results.missing()));
        report.summary(&summary);
    }
    Ok(ExitCode::SUCCESS)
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
        read(&files::read(path)?)
            .and_then(|shard| merge(&mut results, &shard))
            .map_err(files::within(path))?;
    }
    Ok(results)
}

fn shortfall(missing: u32) -> Option<Problem> {
    let cause = format!("a shard is missing: {missing} of the run's players are in none of these files");
    (missing > 0).then(|| Problem::new("", cause))
}
