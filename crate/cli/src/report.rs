//! What the commands print: text for people, or one JSON object.

use std::fmt::Write as _;
use std::io::{Write, stderr, stdout};

use footfall_analysis::{CombatSummary, Outcomes, Summary};
use footfall_level::limits::grouped;
use footfall_level::{Point, Problem, Settings};
use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Report {
    pub json: bool,
}

impl Report {
    /// A reader that has gone away, as `head` does, is no error.
    pub fn print<T: Serialize>(self, answer: &T, describe: impl FnOnce(&T) -> String) {
        let text =
            if self.json { serde_json::to_string(answer).unwrap_or_default() } else { describe(answer) };
        writeln!(stdout(), "{}", text.trim_end()).ok();
    }
}

pub fn complain(severity: &str, problem: &Problem) {
    writeln!(stderr(), "{severity}: {}", printable(&problem.to_string())).ok();
}

pub fn warn(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| complain("warning", warning));
}

/// A user's text must not move the cursor or change the terminal's colours.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// For a problem whose place is the name of a flag.
pub fn as_flag(problem: Problem) -> Problem {
    Problem::new(format!("--{}", problem.place), problem.cause)
}

/// An indented table, with each column as wide as its longest cell.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widest = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<_> = (0..).map_while(widest).map(|width| width.min(60)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("  {:width$}", printable(cell)));
        cells.collect::<Vec<_>>().join(" ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn show_point(point: Point) -> String {
    point.map(|metres| ((metres * 100.0).round() / 100.0 + 0.0).to_string()).join(",")
}

/// Says what was run, and leaves a blank line.
pub fn heading(name: &str, Settings { agents, seed, time, profile, .. }: &Settings) -> String {
    let title = if name.is_empty() { String::new() } else { format!("{}: ", printable(name)) };
    let players = if *agents == 1 { "player" } else { "players" };
    let (agents, profile) = (grouped((*agents).into()), printable(profile));
    format!("{title}{agents} {profile} {players}, up to {time} s each, seed {seed}\n\n")
}

pub fn describe_run(summary: &Summary) -> String {
    let Summary { agents, seed, time, .. } = *summary;
    let share = |count: u32| format!("{:.1} %", 100.0 * f64::from(count) / f64::from(agents.max(1)));
    let mut text = heading(&summary.name, &Settings { agents, seed, time, profile: summary.profile.clone() });

    let Outcomes { finished, timed_out, gave_up, died, stuck } = summary.outcomes;
    let mut pace = summary.mean_finish_seconds.map(|seconds| format!("   in {seconds:.1} s on average"));
    for (name, count) in [
        ("finished", finished),
        ("timed out", timed_out),
        ("gave up", gave_up),
        ("died", died),
        ("stuck", stuck),
    ] {
        writeln!(
            text,
            "  {name:10}{:>9}{:>9}{}",
            grouped(count.into()),
            share(count),
            pace.take().unwrap_or_default()
        )
        .ok();
    }

    text.extend(summary.combat.as_ref().map(describe_combat));

    let heading = ["entity", "type", "seen", "visited", ""].map(str::to_owned);
    let rows = summary.entities.iter().map(|entity| {
        let name = printable(if entity.name.is_empty() { &entity.id } else { &entity.name });
        let note = if entity.reachable { "" } else { "   out of reach" };
        [name, printable(&entity.kind), share(entity.seen), share(entity.visited), note.to_owned()]
    });
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    if rows.len() > 1 {
        let [names, kinds] = [0, 1]
            .map(|column| rows.iter().map(|row| row[column].chars().count().min(40)).max().unwrap_or(0));
        text.push('\n');
        for [name, kind, seen, visited, note] in rows {
            writeln!(text, "  {name:names$}  {kind:kinds$}{seen:>9}{visited:>9}{note}").ok();
        }
    }
    text + &format!("\ndigest {}", summary.digest)
}

fn describe_combat(combat: &CombatSummary) -> String {
    const MOST_ROWS: usize = 5;
    const HEALTH_COLUMNS: usize = 8;
    let mut text = "\n  for the average player\n".to_owned();
    for (name, value) in combat.figures() {
        writeln!(text, "  {:24}{value:>14}", name.to_lowercase()).ok();
    }

    let playing: Vec<_> =
        combat.health.iter().filter_map(|sample| Some((sample, sample.mean_health?))).collect();
    let mut rows = ["at", "health", "playing"].map(|name| format!("\n  {name:8}"));
    for (sample, health) in playing.iter().step_by(playing.len().div_ceil(HEALTH_COLUMNS).max(1)) {
        let cells = [format!("{} s", sample.seconds), format!("{health:.0}"), grouped(sample.playing.into())];
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &format!("{cell:>8}"));
    }
    writeln!(text, "{}", rows.concat()).ok();

    let sources =
        combat.sources.iter().map(|source| (printable(source.label()), source.mean_damage, source.deaths));
    let spots = combat.spots.iter().map(|spot| (show_point(spot.at), spot.mean_damage, spot.deaths));
    for (title, rows) in [("hurt by", Vec::from_iter(sources)), ("hurt around", Vec::from_iter(spots))] {
        if !rows.is_empty() {
            writeln!(text, "\n  {title:24}{:>7}{:>7}", "damage", "deaths").ok();
        }
        for (name, damage, deaths) in rows.into_iter().take(MOST_ROWS) {
            writeln!(text, "  {name:24}{damage:>7.1}{:>7}", grouped(deaths.into())).ok();
        }
    }
    text
}
