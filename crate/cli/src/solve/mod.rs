//! `footfall solve`.

mod fight;
mod flags;
mod jump;
mod stealth;

use std::process::ExitCode;

use footfall_level::Problem;

use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Find the fewest rounds in which a party wins a fight, and how hard it is
    Fight(fight::Arguments),
    /// Find ways through a side level, and the platforms that cannot be reached
    Jump(jump::Arguments),
    /// Find ways to the goal that no guard or camera sees
    Stealth(stealth::Arguments),
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    match &arguments.game {
        Game::Fight(arguments) => fight::run(arguments, report),
        Game::Jump(arguments) => jump::run(arguments, report),
        Game::Stealth(arguments) => stealth::run(arguments, report),
    }
}
