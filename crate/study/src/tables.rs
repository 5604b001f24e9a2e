//! A study in words, the same on the command line, in the page and in a report.

use footfall_analysis::findings::percent;
use footfall_level::limits::grouped;
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::MEASURES;
use crate::{PersonaFigures, StudyGround, StudyReport};

pub const INTENSITY: &str = "Action intensity counts a run's shots, hits taken and interactions. \
                             The paper behind the personas gives no formula for it.";
/// More levels than this are left to the CSV file.
const MOST_LEVELS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StudyTable {
    pub title: String,
    /// Each is a label, and then a cell for each persona.
    pub rows: Vec<Vec<String>>,
}

pub(crate) fn shown(value: Option<f64>, decimals: usize, unit: &str) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.decimals$}{unit}"))
}

impl StudyReport {
    /// What was run.
    pub fn heading(&self) -> String {
        let (plan, trials) = (&self.plan, grouped(self.trials.into()));
        let plural = if self.trials == 1 { "" } else { "s" };
        let what = match plan.ground {
            StudyGround::Dungeons => format!("{trials} dungeon{plural} of difficulty {}", plan.difficulty),
            StudyGround::Chains => {
                format!(
                    "{trials} chain{plural} of up to {} dungeons from difficulty {}",
                    plan.depth, plan.difficulty
                )
            }
            StudyGround::Levels => match self.levels()[..] {
                [only] => format!("{trials} run{plural} of {}", only[0].level),
                ref levels => format!("{trials} run{plural} over {} levels", levels.len()),
            },
        };
        let time = plan.time.or((plan.ground != StudyGround::Levels).then_some(footfall_dungeon::TIME_LIMIT));
        let limit = time.map(|seconds| format!(", up to {seconds} s a level")).unwrap_or_default();
        format!("{what} for each persona{limit}, seed {}", plan.seed)
    }

    /// The runs of each of the user's levels.
    fn levels(&self) -> Vec<&[crate::StudyRun]> {
        self.runs.chunk_by(|a, b| a.trial / self.plan.count == b.trial / self.plan.count).collect()
    }

    pub fn tables(&self) -> Vec<StudyTable> {
        let row = |label: &str, cell: &dyn Fn(&PersonaFigures) -> String| -> Vec<String> {
            [label.to_owned()].into_iter().chain(self.personas.iter().map(cell)).collect()
        };
        let hundredths = |share: Option<f64>| shown(share.map(|share| 100.0 * share), 1, "%");
        let ending = |own: &PersonaFigures, names: &[&str]| {
            let count: u32 = names.iter().map(|name| own.outcomes[name]).sum();
            hundredths(Some(f64::from(count) / f64::from(own.runs.max(1))))
        };
        let mut rows = vec![
            row("Success", &|own| hundredths(Some(own.success))),
            row("Died", &|own| ending(own, &["died"])),
            row("Out of time, or gave up", &|own| ending(own, &["timed_out", "gave_up", "stuck"])),
            row("Time to finish", &|own| shown(own.mean_finish_seconds, 1, " s")),
            row("Time in level", &|own| shown(own.mean_seconds, 1, " s")),
            row("Time in combat", &|own| shown(own.mean_combat_seconds, 1, " s")),
            row("Kills", &|own| shown(own.mean_kills, 1, "")),
            row("Accuracy", &|own| hundredths(own.accuracy)),
            row("Interactions", &|own| shown(own.mean_interactions, 1, "")),
            row("Action intensity", &|own| shown(own.mean_intensity, 1, "")),
        ];
        if self.plan.ground == StudyGround::Chains {
            let most = |own: &PersonaFigures| {
                own.depths.iter().rposition(|&chains| chains > 0).unwrap_or(0).to_string()
            };
            rows.splice(
                0..0,
                [
                    row("Dungeons finished in a chain", &|own| shown(own.mean_depth, 1, "")),
                    row("The most", &most),
                ],
            );
        }
        let correlations = MEASURES
            .iter()
            .map(|measure| row(measure.label, &|own| shown(own.correlations[measure.key], 2, "")));
        let mut tables = vec![
            StudyTable { title: "On average".to_owned(), rows },
            StudyTable {
                title: "Correlation with action intensity".to_owned(),
                rows: correlations.collect(),
            },
        ];
        tables.extend(self.success_by_level());
        tables
    }

    fn success_by_level(&self) -> Option<StudyTable> {
        let levels = self.levels();
        let row = |runs: &&[crate::StudyRun]| {
            let shares = (0..self.personas.len()).map(|persona| {
                let own = || runs.iter().filter(|run| run.persona == persona);
                percent(own().filter(|run| run.is_success()).count() as f64 / own().count() as f64)
            });
            [runs[0].level.clone()].into_iter().chain(shares).collect()
        };
        (2..=MOST_LEVELS).contains(&levels.len()).then(|| StudyTable {
            title: "Success in each level".to_owned(),
            rows: levels.iter().map(row).collect(),
        })
    }
}
