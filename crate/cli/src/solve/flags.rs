//! The flags that every solver shares.

use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use footfall_analysis::exhibit::Actor;
use footfall_level::Problem;
use footfall_search::{Plan, SearchMethod, track};
use indicatif::ProgressBar;

use crate::files::Output;
use crate::threads;
use crate::values::written_as;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// astar finds the best solution; rrt and mcts find many
    #[arg(long, value_name = "astar|rrt|mcts")]
    search: Option<SearchMethod>,
    /// How many searches to run [default: 1 for astar, otherwise 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Plan::MOST_PATHS)))]
    paths: Option<u32>,
    /// The same seed gives the same solutions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The steps of the game that one search may try
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u64).range(1..))]
    budget: Option<u64>,
}

impl SearchFlags {
    pub fn wants_many(&self) -> bool {
        self.paths.is_some_and(|paths| paths > 1)
    }

    /// The plan and how many searches to run, given the command's own defaults.
    pub fn plan(&self, method: SearchMethod, budget: impl FnOnce(SearchMethod) -> u64) -> (Plan, u32) {
        let method = self.search.unwrap_or(method);
        let plan = Plan { method, seed: self.seed, budget: self.budget.unwrap_or_else(|| budget(method)) };
        (plan, self.paths.unwrap_or(if method == SearchMethod::Astar { 1 } else { 1000 }))
    }
}

/// Counts searches on the terminal.
pub fn progress(paths: u32) -> ProgressBar {
    threads::progress_bar(paths.into(), "searches")
}

/// For solutions that move through a level.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct TrackFlags {
    /// Write every solution as rows of agent,time,x,y,z
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    pub traces: Option<PathBuf>,
    /// Draw where the solutions spend their time
    #[arg(long, value_name = "F.png", value_parser = written_as(&["png"]))]
    pub heatmap: Option<PathBuf>,
}

/// A trace file of solutions. Each has its search's number as its `agent`.
pub struct TraceFile(Output);

impl TraceFile {
    pub fn new(mut file: Output) -> Result<Self, Problem> {
        file.write(|out| writeln!(out, "agent,time,x,y,z"))?;
        Ok(Self(file))
    }

    pub fn add(&mut self, number: u32, solution: &Actor) -> Result<(), Problem> {
        // Fine enough that rounding never makes a short row look too fast.
        let short = |value: f64| (value * 1e9).round() / 1e9 + 0.0;
        self.0.write(|out| {
            track::rows(solution).try_for_each(|(seconds, feet)| {
                let [x, y, z] = feet.map(short);
                writeln!(out, "{number},{},{x},{y},{z}", short(seconds))
            })
        })
    }
}
