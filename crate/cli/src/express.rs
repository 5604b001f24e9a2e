//! `footfall express`.

use std::collections::BTreeMap;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footfall_formats::puppitor::{self, Kind, RuleFile};
use footfall_level::{Choices, Moods, Problem};
use footfall_search::SearchMethod;
use footfall_search::expression::{CurveAtlas, CurveCost, CurveOptions, Mood, MoodStart, Temper, USUAL_REST};

use crate::files::{self, Output};
use crate::report::{self, Report, as_flag, columns};
use crate::threads::Job;
use crate::values::written_as;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A Puppitor rule file, or a level or link in which an NPC has moods
    rules: PathBuf,
    /// The id of the NPC, where the level has several with moods
    #[arg(long, value_name = "ID")]
    npc: Option<String>,
    /// An affect vector to start from; may be repeated [default: a start for each affect]
    #[arg(long, value_name = "F")]
    start: Vec<PathBuf>,
    /// Start with every affect at its equilibrium
    #[arg(long)]
    at_rest: bool,
    /// The paper's first cost, its second, or the number of updates [default: goal]
    #[arg(long, value_name = "goal|difference|time")]
    cost: Option<CurveCost>,
    /// The updates in one step of the search
    #[arg(long, value_name = "N", default_value_t = CurveOptions::default().multiplier)]
    multiplier: u32,
    /// The action that leads each affect to its equilibrium [default: resting]
    #[arg(long, value_name = "ACTION")]
    rest: Option<String>,
    /// How to search [default: astar]
    #[arg(long, value_name = "astar|rrt|mcts")]
    search: Option<SearchMethod>,
    /// For rrt and mcts
    #[arg(long, value_name = "N", default_value_t = CurveOptions::default().seed)]
    seed: u64,
    /// The steps that one search may try
    #[arg(long, value_name = "STEPS", default_value_t = CurveOptions::default().budget)]
    budget: u64,
    /// Updates a second
    #[arg(long, value_name = "N", default_value_t = CurveOptions::default().rate)]
    rate: f64,
    /// A slower response is flagged
    #[arg(long, value_name = "SECONDS", default_value_t = CurveOptions::default().sluggish)]
    sluggish: f64,
    /// Exit with 1 if any affect is sluggish or has no curve
    #[arg(long)]
    strict: bool,
    /// Draw the table, the Sankey diagrams and the timelines
    #[arg(long, value_name = "F.svg", value_parser = written_as(&["svg"]))]
    svg: Option<PathBuf>,
    /// Threads to use; the results are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let mut warnings = Vec::new();
    let temper = arguments.temper(&mut warnings)?;
    let starts = arguments.starts(&temper, &mut warnings)?;
    let Arguments { multiplier, seed, budget, rate, sluggish, .. } = *arguments;
    let (search, cost) =
        (arguments.search.unwrap_or(SearchMethod::Astar), arguments.cost.unwrap_or_default());
    let options = CurveOptions { search, cost, multiplier, seed, budget, rate, sluggish };
    let mut atlas = CurveAtlas::new(&temper, starts, options).map_err(as_flag)?;
    let mut taken = [std::slice::from_ref(&arguments.rules), &arguments.start].concat();
    let svg = Output::wanted(&arguments.svg, &mut taken)?;

    let job = Job::of(atlas.size() as u32, "curves", arguments.threads);
    let found: BTreeMap<_, _> = job.run(
        |indices| Ok(indices.map(|index| (index, atlas.find(&temper, index as usize))).collect()),
        |all: &mut BTreeMap<_, _>, more| all.extend(more.clone()),
    )?;
    atlas.curves = found.into_values().collect();
    let interrupted = job.interruption(atlas.curves.len() as u32, &mut warnings);
    svg.map_or(Ok(()), |mut file| file.write(|out| out.write_all(atlas.to_svg().as_bytes())))?;
    report::warn(&warnings);
    report.print(&atlas, describe);

    let sought = || atlas.curves.iter().filter(|curve| curve.steps != Some(0));
    let is_flagged = sought().any(|curve| !curve.found || curve.sluggish);
    let is_no = is_flagged && (arguments.strict || sought().all(|curve| !curve.found));
    Ok(interrupted.unwrap_or(ExitCode::from(u8::from(is_no))))
}

fn text_of(path: &Path) -> Result<String, Problem> {
    puppitor::text(&files::read(path)?).map_err(files::within(path))
}

impl Arguments {
    fn temper(&self, warnings: &mut Vec<Problem>) -> Result<Temper, Problem> {
        let within = files::within(&self.rules);
        let moods = self.moods()?;
        let RuleFile { rules, warnings: found } = puppitor::read(&moods.rules).map_err(&within)?;
        warnings.extend(found.into_iter().map(&within));
        let temper = match &self.rest {
            Some(rest) => Temper::new(rules, rest).map_err(as_flag)?,
            None => Temper::new(rules, &moods.rest).map_err(&within)?,
        };
        if temper.rest().is_none() {
            let cause =
                format!("there is no action \"{USUAL_REST}\", so none leads to rest; name one with --rest");
            warnings.push(within(Problem::new("", cause)));
        }
        Ok(temper)
    }

    /// The rule file, or the one that an NPC of the level carries.
    fn moods(&self) -> Result<Moods, Problem> {
        let text = text_of(&self.rules);
        let may_be_level =
            self.npc.is_some() || !text.as_deref().is_ok_and(|text| matches!(Kind::of(text), Ok(Some(_))));
        let level = match may_be_level.then(|| files::open(&self.rules, &Choices::default())) {
            Some(Ok(imported)) if imported.survey.is_none() => imported.level,
            Some(Err(problem))
                if self.npc.is_some() || files::name(&self.rules).ends_with(".footfall.json") =>
            {
                return Err(problem);
            }
            _ => return Ok(Moods { rules: text?, rest: String::new() }),
        };
        let mut carriers: Vec<_> =
            level.entities.into_iter().filter_map(|npc| Some((npc.id, npc.moods?))).collect();
        let ids = carriers.iter().map(|(id, _)| id.as_str()).collect::<Vec<_>>().join(", ");
        carriers.retain(|(id, _)| self.npc.as_ref().is_none_or(|wanted| wanted == id));
        match carriers.pop() {
            Some((_, moods)) if carriers.is_empty() => Ok(moods),
            _ if ids.is_empty() => {
                Err(files::within(&self.rules)(Problem::new("", "no entity of this level has moods")))
            }
            _ => Err(Problem::new("--npc", format!("name one of those with moods: {ids}"))),
        }
    }

    fn starts(&self, temper: &Temper, warnings: &mut Vec<Problem>) -> Result<Vec<MoodStart>, Problem> {
        let mut starts = Vec::from_iter(
            self.at_rest.then(|| MoodStart { name: "rest".to_owned(), mood: temper.at_rest() }),
        );
        for path in &self.start {
            let mut found = Vec::new();
            let values = puppitor::read_start(&text_of(path)?, &temper.rules, &mut found)
                .map_err(files::within(path))?;
            warnings.extend(found.into_iter().map(files::within(path)));
            starts.push(MoodStart::new(temper, Mood::new(values)));
        }
        Ok(if starts.is_empty() { MoodStart::each(temper) } else { starts })
    }
}

fn describe(atlas: &CurveAtlas) -> String {
    let mut text =
        format!("Response times at {} updates a second, by {}\n", atlas.options.rate, atlas.options.search);
    for (start, curves) in atlas.rows() {
        let rows = curves.iter().filter(|curve| curve.steps != Some(0)).map(|curve| {
            let mut moves: Vec<_> =
                curve.moves.iter().take(3).map(|held| format!("{} ×{}", held.name(), held.updates)).collect();
            moves.extend((curve.moves.len() > 3).then(|| format!("{} more", curve.moves.len() - 3)));
            vec![format!("to {}", curve.goal), curve.response(), moves.join("; ")]
        });
        text += &format!("\nFrom {}\n{}", report::printable(&start.name), columns(rows));
    }
    text
}
