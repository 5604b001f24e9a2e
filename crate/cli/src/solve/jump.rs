//! `footfall solve jump`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use footfall_formats::side_png;
use footfall_level::{Loaded, Player, Problem};
use footfall_search::platformer::{Course, Finish, JumpReport, Move, Platformer, Survey, Ways};
use footfall_search::{Plan, SearchMethod, Verdict};
use serde::Serialize;

use super::flags::{SearchFlags, TraceFile, TrackFlags};
use crate::files::{self, Output};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable, show_point};
use crate::threads::{Job, Players};

/// The most platforms that the text lists.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A side level, a link to one, or a map that Footfall imports
    level: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    jump: JumpFlags,
    #[command(flatten)]
    outputs: TrackFlags,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The jump, in place of the level's own")]
struct JumpFlags {
    /// The height of a jump's apex
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    jump_height: Option<f64>,
    /// Jumps that can be made in the air
    #[arg(long, value_name = "N")]
    air_jumps: Option<u32>,
    /// Metres a second squared
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    gravity: Option<f64>,
    /// Metres a second, on the ground and in the air
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    speed: Option<f64>,
}

#[derive(Serialize)]
struct Answer {
    search: SearchMethod,
    seed: u64,
    #[serde(flatten)]
    found: JumpReport,
    player: Player,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Arguments { level: path, search, jump, outputs, import } = arguments;
    let Loaded { mut level, warnings } = files::load(path, import)?;
    let own = level.player;
    level.player = Player {
        jump_height: jump.jump_height.unwrap_or(own.jump_height),
        air_jumps: jump.air_jumps.unwrap_or(own.air_jumps),
        gravity: jump.gravity.unwrap_or(own.gravity),
        speed: jump.speed.unwrap_or(own.speed),
        ..own
    };
    // The level was valid as it came, so the fault is a flag's.
    level.validate().map_err(|Problem { place, cause }| {
        report::as_flag(Problem::new(place.trim_start_matches("player.").replace('_', "-"), cause))
    })?;
    let course = Arc::new(Course::new(&level).map_err(files::within(path))?);
    report::warn(&warnings);
    let taken = &mut vec![path.clone()];
    let mut traces = Output::wanted(&outputs.traces, taken)?.map(TraceFile::new).transpose()?;
    let heatmap = Output::wanted(&outputs.heatmap, taken)?;

    let usual = if search.wants_many() { SearchMethod::Rrt } else { SearchMethod::Astar };
    let (plan, paths) = search.plan(usual, Platformer::budget);
    let charted = Survey::new(course.clone(), plan).finish();
    let game = Platformer::new(course.clone(), charted.resolution, plan.method);
    let ends = match (charted.verdict, plan.method) {
        (Verdict::NoneExists, _) => Vec::new(),
        (_, SearchMethod::Astar) => (0..paths).zip(std::iter::repeat(game.search(plan, 0))).collect(),
        _ => search_all(&game, plan, paths)?,
    };
    let mut ways = Ways::new(course.clone(), charted, paths);
    for (number, ended) in ends {
        if let Some((actor, traces)) = ways.add(number, ended).zip(traces.as_mut()) {
            traces.add(number, &actor)?;
        }
    }
    if let Some(mut file) = heatmap {
        let fastest = Vec::from_iter(ways.ranked().first().map(|way| way.number));
        let outlines: Vec<_> = course.stage.outlines().collect();
        file.write(|out| side_png::write(&outlines, &ways.exhibit(&fastest), out))?;
    }
    let answer = Answer { search: plan.method, seed: plan.seed, found: ways.report(), player: level.player };
    report.print(&answer, describe);
    Ok(if answer.found.found > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

type Ended = (u32, Result<Vec<Move>, Verdict>);

/// In the order of their numbers.
fn search_all(game: &Platformer, plan: Plan, paths: u32) -> Result<Vec<Ended>, Problem> {
    let job = Job::of(paths, "searches", None);
    let work = |numbers: Players<'_>| Ok(numbers.map(|number| (number, game.search(plan, number))).collect());
    let mut ends = job.run(work, |all: &mut Vec<Ended>, more| all.extend_from_slice(more))?;
    ends.sort_by_key(|(number, _)| *number);
    Ok(ends)
}

fn describe(Answer { search, found, player, .. }: &Answer) -> String {
    let mut text = match (found.best_seconds, found.median_seconds) {
        (Some(best), _) if found.paths == 1 => format!("{search} found a way of {best:.2} s"),
        (Some(best), Some(median)) => format!(
            "{search} found a way in {} of {} searches: {best:.2} s at best, {median:.2} s in the middle",
            found.found, found.paths
        ),
        _ if found.is_solvable => "No solution was found within the budget, but one exists".to_owned(),
        _ => found.verdict.words().to_owned(),
    };
    text += match found.finish {
        Finish::Exit => "\n",
        Finish::MandatoryGoals => "\nThe level has no final goal, so a way ends at its last mandatory goal\n",
        Finish::RightEnd => "\nThe level has no goal, so a way ends at its right end\n",
    };
    let ([gap, widest], [ledge, highest]) = (found.gap, found.ledge);
    if player.jump_height == 0.0 {
        text += "The player cannot jump; set jump_height, or give --jump-height\n";
    } else if player.air_jumps == 0 {
        writeln!(text, "A jump clears a gap of {gap:.2} m or a ledge of {ledge:.2} m").ok();
    } else {
        writeln!(
            text,
            "A jump clears a gap of {gap:.2} m or a ledge of {ledge:.2} m; with those in the air, {widest:.2} m or {highest:.2} m"
        )
        .ok();
    }
    writeln!(text, "Resolution: {} s and {} m\n", found.resolution_seconds, found.resolution_metres).ok();

    let (count, all) = (found.unreachable.len(), found.platforms);
    match (count, found.is_survey_complete) {
        (0, _) => text += "Every platform can be reached",
        (_, true) => text += &format!("Out of reach: {count} of {all} platforms"),
        (_, false) => text += &format!("Not reached within the budget: {count} of {all} platforms"),
    }
    for platform in found.unreachable.iter().take(MOST_LISTED) {
        write!(
            text,
            "\n  {} to {}  {}",
            show_point(platform.from),
            show_point(platform.to),
            printable(&platform.name)
        )
        .ok();
    }
    if count > MOST_LISTED {
        write!(text, "\n  and {} more, which --json lists", count - MOST_LISTED).ok();
    }
    text
}
