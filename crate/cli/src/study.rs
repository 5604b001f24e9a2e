//! `footfall study`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_dungeon::Difficulty;
use footfall_level::{Level, Problem};
use footfall_study::{Bench, INTENSITY, Study, StudyGround, StudyPlan, StudyReport, StudyRun};

use crate::files::{self, Output};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, as_flag, columns};
use crate::threads::{Job, Players};
use crate::values::written_as;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// Level files, links, or any files that Footfall imports [default: generated dungeons]
    levels: Vec<PathBuf>,
    /// For each persona: dungeons, chains, or players in each level [default: 300 dungeons, otherwise 100]
    #[arg(long, value_name = "N", visible_alias = "seeds")]
    count: Option<u32>,
    /// The personas [default: action,speedrun,collector]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    profile: Vec<String>,
    /// Take profiles and behaviour trees from this level
    #[arg(long, value_name = "LEVEL")]
    cast: Option<PathBuf>,
    /// Of the dungeons, or of the first in a chain [default: normal, or for a chain easy]
    #[arg(long, conflicts_with = "levels")]
    difficulty: Option<Difficulty>,
    /// Go on to a harder dungeon after each one, with health carried over
    #[arg(long, conflicts_with = "levels")]
    chain: bool,
    /// The most dungeons in a chain [default: 10]
    #[arg(long, value_name = "N", requires = "chain")]
    depth: Option<u32>,
    /// The same seed gives the same dungeons and players
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Seconds for each level [default: the level's, which in a dungeon is 200]
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// Threads to use; the results are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write a row for each run
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    csv: Option<PathBuf>,
    /// Write the tables and plots as one page
    #[arg(long, value_name = "F.html", value_parser = written_as(&["html"]))]
    report: Option<PathBuf>,
    /// Draw the plots
    #[arg(long, value_name = "F.svg", value_parser = written_as(&["svg"]))]
    svg: Option<PathBuf>,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let study = arguments.study()?;
    let mut taken: Vec<_> = arguments
        .levels
        .iter()
        .chain(&arguments.cast)
        .chain(arguments.import.tuning.paths())
        .cloned()
        .collect();
    let mut outputs = Vec::new();
    let writers = [StudyReport::to_csv, StudyReport::to_html, StudyReport::to_svg];
    for (path, writer) in [&arguments.csv, &arguments.report, &arguments.svg].into_iter().zip(writers) {
        outputs.extend(Output::wanted(path, &mut taken)?.map(|file| (file, writer)));
    }

    let job = Job::of(study.trials(), "trials", arguments.threads);
    let work = |trials: Players<'_>| {
        let mut bench = Bench::default();
        trials.map(|trial| bench.run(&study, trial)).collect::<Result<Vec<_>, _>>().map(|runs| runs.concat())
    };
    let runs = job.run(work, |all: &mut Vec<StudyRun>, more| all.extend_from_slice(more))?;
    let answer = StudyReport::new(study.plan, runs);
    let mut warnings = Vec::new();
    let interrupted = job.interruption(answer.trials, &mut warnings);
    for (mut file, writer) in outputs {
        file.write(|out| out.write_all(writer(&answer).as_bytes()))?;
    }
    report::warn(&warnings);
    report.print(&answer, describe);
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}

impl Arguments {
    fn study(&self) -> Result<Study, Problem> {
        let load = |path: &PathBuf| {
            let loaded = files::load(path, &self.import)?;
            report::warn(&loaded.warnings);
            Ok((files::name(path), loaded.level))
        };
        let levels = self.levels.iter().map(load).collect::<Result<Vec<_>, Problem>>()?;
        let cast = match &self.cast {
            Some(path) => load(path)?.1,
            None => {
                self.import
                    .tuning
                    .apply(footfall_level::Loaded { level: Level::default(), warnings: Vec::new() })?
                    .level
            }
        };
        let usual = StudyPlan::usual(match self.chain {
            true => StudyGround::Chains,
            false if levels.is_empty() => StudyGround::Dungeons,
            false => StudyGround::Levels,
        });
        let plan = StudyPlan {
            ground: usual.ground,
            count: self.count.unwrap_or(usual.count),
            difficulty: self.difficulty.map_or(usual.difficulty, Difficulty::number),
            depth: self.depth.unwrap_or(usual.depth),
            profiles: if self.profile.is_empty() { usual.profiles } else { self.profile.clone() },
            seed: self.seed,
            time: self.time,
        };
        let is_flag = |problem: &Problem| !problem.place.contains(": ");
        Study::new(plan, levels, &cast)
            .map_err(|problem| if is_flag(&problem) { as_flag(problem) } else { problem })
    }
}

fn describe(answer: &StudyReport) -> String {
    let rows = answer.tables().into_iter().flat_map(|table| {
        let heading = [table.title].into_iter().chain(answer.plan.profiles.clone()).collect();
        [Vec::new(), heading].into_iter().chain(table.rows)
    });
    format!("{}\n{}\n{INTENSITY}", report::printable(&answer.heading()), columns(rows))
}
