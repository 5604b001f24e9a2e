//! The `footfall` command.

mod calibrate;
mod casting;
mod check;
mod companions;
mod compare;
mod convert;
mod differences;
mod express;
mod files;
mod flags;
mod generate;
mod import_flags;
mod info;
mod link;
mod merge;
mod outputs;
mod path;
mod report;
mod run;
mod scout;
mod solve;
mod study;
mod threads;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use report::Report;

/// Watch simulated players find their way through a game level.
///
/// LEVEL is a level file (.footfall.json), a share link, a glTF, OBJ, Quake, Tiled, LDtk or Moving AI file, a text
/// grid, or a zip. Points are X,Y,Z in metres.
/// The exit status is 0 when all is well, 1 when the answer is no, and 2 for bad input.
#[derive(Parser)]
#[command(name = "footfall", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate players, and say who finished and what they saw and visited
    Run(run::Arguments),
    /// Say what is wrong with a level, worst first
    Check(check::Arguments),
    /// Send the same players through two levels, and say what changed beyond noise
    Compare(compare::Arguments),
    /// Find how quickly a character's moods answer, from a Puppitor rule file
    Express(express::Arguments),
    /// Send personas through many dungeons or levels, and compare how they fare
    Study(study::Arguments),
    /// Score the players against people's walks, and fit a population to them
    Calibrate(calibrate::Arguments),
    /// Send a scout to find where a level would drop frames
    Scout(scout::Arguments),
    /// Join the saved shards of one run or comparison
    Merge(merge::Arguments),
    /// Find the shortest walk between two points
    Path(path::Arguments),
    /// Search for ways to beat a level or a fight
    Solve(solve::Arguments),
    /// Describe a level's size and contents
    Info(info::Arguments),
    /// Write a level in another format, for an engine or an editor
    Convert(convert::Arguments),
    /// Put a level, with its results if you like, into a link
    Link(link::Arguments),
    /// Make a level from a seed
    #[command(subcommand)]
    Generate(generate::Kind),
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let report = Report { json };
    let answer = match command {
        Command::Run(arguments) => run::run(&arguments, report),
        Command::Check(arguments) => check::run(&arguments, report),
        Command::Compare(arguments) => compare::run(&arguments, report),
        Command::Express(arguments) => express::run(&arguments, report),
        Command::Study(arguments) => study::run(&arguments, report),
        Command::Calibrate(arguments) => calibrate::run(&arguments, report),
        Command::Scout(arguments) => scout::run(&arguments, report),
        Command::Merge(arguments) => merge::run(&arguments, report),
        Command::Path(arguments) => path::run(&arguments, report),
        Command::Solve(arguments) => solve::run(&arguments, report),
        Command::Link(arguments) => link::run(&arguments, report),
        Command::Generate(kind) => generate::run(kind, report),
        Command::Info(arguments) => info::run(&arguments, report),
        Command::Convert(arguments) => convert::run(&arguments, report),
    };
    answer.unwrap_or_else(|problem| {
        report::complain("error", &problem);
        ExitCode::from(2)
    })
}
