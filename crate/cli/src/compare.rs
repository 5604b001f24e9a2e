//! `footfall compare`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::Tally;
use footfall_analysis::compare::{Matching, Pairs};
use footfall_formats::saved_comparison::SavedComparison;
use footfall_formats::saved_run::SavedRun;
use footfall_formats::{heatmap_png, traces};
use footfall_level::{Loaded, Problem, RunOptions, Settings};
use footfall_sim::{Batch, Runner, Walk};

use crate::differences;
use crate::files::{self, Output};
use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::report::Report;
use crate::threads::{Job, Players, TraceQueue};
use crate::values::Shard;
use crate::values::written_as;

const SIDES: [&str; 2] = ["before", "after"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The level before. Its run settings and its players serve for both
    a: PathBuf,
    /// The level after
    b: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
    /// Another seed for B, to see what chance alone does [default: the same players as A]
    #[arg(long, value_name = "N")]
    seed_b: Option<u64>,
    /// Compare only part I of N of the players, to be saved and merged
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Write every player's positions on both levels
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    traces: Option<PathBuf>,
    /// Draw the floor that more players cross in orange, and fewer in blue
    #[arg(long, value_name = "F.png", value_parser = written_as(&["png"]))]
    heatmap: Option<PathBuf>,
    /// Save the comparison, for `footfall merge`
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let before = arguments.flags.stage(&arguments.a, &arguments.import)?;
    let after = stage_after(arguments, &before)?;
    let mut taken = vec![arguments.a.clone(), arguments.b.clone()];
    let mut trace_file = Output::wanted(&arguments.traces, &mut taken)?;
    let heatmap_file = Output::wanted(&arguments.heatmap, &mut taken)?;
    let save_file = Output::wanted(&arguments.save, &mut taken)?;
    if let Some(file) = &mut trace_file {
        file.write(|out| {
            writeln!(out, "{},level", traces::header(has_combat([&before, &after])).trim_end())
        })?;
    }

    let agents = before.settings.agents;
    let job = arguments.flags.job(arguments.shard.map_or(0..agents, |shard| shard.players(agents)));
    let ([first, second], pairs) = walk_both(&job, [&before, &after], trace_file)?;
    if let Some(mut file) = heatmap_file {
        file.write(|out| heatmap_png::write_change(&after.scene, &pairs.changed_tiles(), out))?;
    }

    let (mut warnings, done) = (Vec::new(), job.players.start..job.players.start + pairs.count());
    let runs = [(before, first, &arguments.a), (after, second, &arguments.b)].map(|(staged, tally, path)| {
        let facts = staged.scene.facts();
        warnings.extend(
            staged.warnings.into_iter().chain(facts.warnings.iter().cloned().map(files::within(path))),
        );
        SavedRun::new(&staged.level, staged.settings, facts.clone(), done.clone(), tally)
    });
    let interrupted = job.interruption(pairs.count(), &mut warnings);
    let results = SavedComparison::new(runs, pairs);
    save_file.map_or(Ok(()), |mut file| file.write(|out| results.write(out)))?;
    differences::print(&results, warnings, report);
    Ok(interrupted.unwrap_or(ExitCode::SUCCESS))
}

/// Gives B the settings and the players of A, so that only the levels differ.
fn stage_after(arguments: &Arguments, before: &Staged) -> Result<Staged, Problem> {
    let Settings { agents, seed, time, ref profile } = before.settings;
    let seed = Some(arguments.seed_b.unwrap_or(seed));
    let options = RunOptions { agents: Some(agents), seed, time: Some(time), profile: Some(profile.clone()) };
    let settings =
        before.level.settings(&options).map_err(|problem| Problem::new("--seed-b", problem.cause))?;

    let Loaded { level, warnings } = files::load(&arguments.b, &arguments.import)?;
    // B need not know A's profile.
    let profile = arguments.flags.profile.clone().filter(|name| level.population(name).is_ok());
    let flags = RunFlags { profile, ..arguments.flags.clone() };
    let mut own = flags.stage_loaded(Loaded { level, warnings }, &arguments.b)?;
    if own.batch != before.batch || own.settings != before.settings {
        let cause = "its own run settings or players differ, and the first level's are used for both";
        own.warnings.push(files::within(&arguments.b)(Problem::new("", cause)));
    }
    Ok(Staged { batch: Batch::new(&before.level, &settings)?, settings, ..own })
}

fn walk_both(
    job: &Job,
    sides: [&Staged; 2],
    trace_file: Option<Output>,
) -> Result<([Tally; 2], Pairs), Problem> {
    let matching = Matching::new(sides.map(|side| side.scene.facts()));
    let queue = trace_file.map(|file| TraceQueue::new(file, job.players.start));
    let work = |players: Players<'_>| {
        let [mut first, mut second] = sides.map(|side| Runner::new(side.scene.clone()));
        let (mut tallies, mut pairs) = <([Tally; 2], Pairs)>::default();
        for player in players {
            let walks = [first.walk(&sides[0].batch, player), second.walk(&sides[1].batch, player)];
            tallies.iter_mut().zip(walks).for_each(|(tally, walk)| tally.add(walk));
            pairs.add(&matching, walks);
            queue
                .as_ref()
                .map_or(Ok(()), |queue| queue.write(player, &trace_rows(walks, has_combat(sides))))?;
        }
        Ok((tallies, pairs))
    };
    job.run(work, |(tallies, pairs), other| {
        tallies.iter_mut().zip(&other.0).for_each(|(tally, more)| tally.merge(more));
        pairs.merge(&other.1);
    })
}

fn has_combat(sides: [&Staged; 2]) -> bool {
    sides.iter().any(|side| side.scene.arena().has_combat())
}

/// A trace file's rows, with a last column that says which level each is on.
fn trace_rows(walks: [&Walk; 2], has_combat: bool) -> Vec<u8> {
    let mut marked = Vec::new();
    for (walk, side) in walks.into_iter().zip(SIDES) {
        let mut rows = Vec::new();
        traces::write_rows_under(has_combat, walk, &mut rows);
        for row in rows.split(|&byte| byte == b'\n').filter(|row| !row.is_empty()) {
            marked.extend([row, b",", side.as_bytes(), b"\n"].concat());
        }
    }
    marked
}
