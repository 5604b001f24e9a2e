//! `footfall merge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footfall_formats::saved_run::SavedRun;
use footfall_level::Problem;

use crate::files::{self, Output};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files written by `footfall run --shard I/N --save F`
    #[arg(required = true, value_name = "F")]
    shards: Vec<PathBuf>,
    /// Save the merged results
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let read = |path: &Path| SavedRun::read(&files::read(path)?).map_err(files::within(path));
    let mut results = read(&arguments.shards[0])?;
    for path in &arguments.shards[1..] {
        results.merge(&read(path)?).map_err(files::within(path))?;
    }
    if let Some(path) = &arguments.save {
        Output::create(path, &mut arguments.shards.clone())?.write(|out| results.write(out))?;
    }
    let mut summary = results.summary();
    if results.missing() > 0 {
        summary.warnings.push(Problem::new(
            "",
            format!(
                "a shard is missing: {} of the run's players are in none of these files",
                results.missing()
            ),
        ));
    }
    report.summary(&summary);
    Ok(ExitCode::SUCCESS)
}
