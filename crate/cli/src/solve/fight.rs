//! `footfall solve fight`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::findings::percent;
use footfall_level::{Choices, Problem};
use footfall_search::SearchMethod;
use footfall_search::attrition::{Assessment, BattleReport, BattleSides, Combatant, usual_budget};

use super::flags::{self, SearchFlags};
use crate::files::{self, Output};
use crate::report::{Report, as_flag, columns};
use crate::values::written_as;

/// Blows between two looks at the progress.
const SLICE: u64 = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Health and attack of each of those who strike first, as in 30:10,25:8 [default: the level's player]
    #[arg(
        long,
        value_name = "H:A,...",
        value_delimiter = ',',
        allow_hyphen_values = true,
        required_unless_present = "level"
    )]
    party: Vec<Combatant>,
    /// The same for the other side, as in 25:5,20:5
    #[arg(
        long,
        value_name = "H:A,...",
        value_delimiter = ',',
        allow_hyphen_values = true,
        required_unless_present = "level"
    )]
    enemies: Vec<Combatant>,
    /// Take the enemies from a level file or a link
    #[arg(long, value_name = "LEVEL", conflicts_with = "enemies")]
    level: Option<PathBuf>,
    /// Only the level's enemies with these ids
    #[arg(
        long,
        value_name = "ID,...",
        value_delimiter = ',',
        requires = "level",
        conflicts_with = "enemies"
    )]
    select: Vec<String>,
    /// Draw the explored states and the spread of outcomes
    #[arg(long, value_name = "F.svg", value_parser = written_as(&["svg"]))]
    svg: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let mut sides = BattleSides { party: arguments.party.clone(), enemies: arguments.enemies.clone() };
    if let Some(path) = &arguments.level {
        let level = files::open(path, &Choices::default())?.level;
        let own = BattleSides::of_level(&level, &arguments.select).map_err(files::within(path))?;
        sides = if sides.party.is_empty() { own } else { BattleSides { party: sides.party, ..own } };
    }
    let (plan, paths) = arguments.search.plan(SearchMethod::Astar, usual_budget);
    let mut assessment = Assessment::new(sides, plan, paths).map_err(as_flag)?;
    let svg = Output::wanted(&arguments.svg, &mut Vec::from_iter(arguments.level.clone()))?;

    let progress = flags::progress(paths);
    while !assessment.advance(SLICE) {
        progress.set_position(assessment.ended().into());
    }
    progress.finish_and_clear();
    let answer = assessment.finish();
    svg.map_or(Ok(()), |mut file| file.write(|out| out.write_all(answer.to_svg().as_bytes())))?;
    report.print(&answer, describe);
    Ok(ExitCode::from(u8::from(answer.best_rounds.is_none())))
}

fn describe(answer: &BattleReport) -> String {
    let mut text = match answer.best_rounds {
        Some(rounds) if answer.is_fewest => format!("Fewest rounds to win: {rounds}\n"),
        Some(rounds) => format!("Fewest rounds found: {rounds}. A quicker win may exist\n"),
        None => format!("{}\n", answer.verdict.words()),
    };
    text += &format!("{} of {} searches by {} won\n\n", answer.found, answer.paths, answer.search);

    let BattleSides { party, enemies } = &answer.sides;
    let blows = |targets: &[Option<u8>], side: &[Combatant]| {
        targets
            .iter()
            .map(|target| target.map_or("–", |at| &side[usize::from(at)].name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let health = |side: &[f64]| side.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    let rounds = (1..).zip(&answer.line).map(|(number, round): (u32, _)| {
        let [hit, hit_back] = [blows(&round.party_targets, enemies), blows(&round.enemy_targets, party)];
        vec![number.to_string(), hit, hit_back, health(&round.party), health(&round.enemies)]
    });
    if !answer.line.is_empty() {
        let heading = ["round", "party hits", "enemies hit", "party", "enemies"].map(str::to_owned).to_vec();
        text += &(columns([heading].into_iter().chain(rounds)) + "\n");
    }

    let spreads = answer.spreads.iter().map(|spread| {
        let wins = spread.mean_rounds.zip(spread.mean_health_left);
        let wins = wins.map(|(rounds, left)| {
            format!("in {rounds:.1} rounds, with {} of the party's health", percent(left))
        });
        let share = percent(f64::from(spread.wins) / f64::from(spread.samples));
        vec![spread.style.clone(), format!("{share} won"), wins.unwrap_or_default()]
    });
    format!("{text}{}\n{}", answer.difficulty.words(), columns(spreads))
}
