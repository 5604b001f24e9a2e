//! `footfall solve`.

#[expect(dead_code, reason = "no game is listed yet")]
mod flags;

use std::process::ExitCode;

use footfall_level::Problem;

use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {}

pub fn run(arguments: &Arguments, _report: Report) -> Result<ExitCode, Problem> {
    match arguments.game {}
}
