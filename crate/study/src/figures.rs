//! A study's runs, summed up for each persona.

use std::collections::BTreeMap;

use footfall_analysis::stats::Share;
use footfall_sim::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{StudyGround, StudyPlan, StudyRun};

/// Something that each run has, to set against its action intensity.
pub(crate) struct Measure {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub of: fn(&StudyRun) -> Option<f64>,
}

pub(crate) const MEASURES: [Measure; 6] = [
    Measure { key: "success", label: "Success", unit: "", of: |run| Some(u8::from(run.is_success()).into()) },
    Measure { key: "seconds", label: "Time in level", unit: " s", of: |run| Some(run.seconds) },
    Measure {
        key: "combat_seconds",
        label: "Time in combat",
        unit: " s",
        of: |run| Some(run.combat_seconds),
    },
    Measure { key: "kills", label: "Kills", unit: "", of: |run| Some(run.kills.into()) },
    Measure { key: "accuracy", label: "Accuracy", unit: "", of: StudyRun::accuracy },
    Measure { key: "interactions", label: "Interactions", unit: "", of: |run| Some(run.interactions.into()) },
];

impl Measure {
    /// Each run's intensity and its value, if it has one.
    pub fn points<'a>(&self, runs: impl IntoIterator<Item = &'a StudyRun>) -> Vec<[f64; 2]> {
        runs.into_iter().filter_map(|run| Some([run.intensity().into(), (self.of)(run)?])).collect()
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// Pearson's r. There is none unless both sides vary.
fn correlation(points: &[[f64; 2]]) -> Option<f64> {
    let varies = |axis: usize| points.iter().any(|point| point[axis] != points[0][axis]);
    let [x, y] = [0, 1].map(|axis| mean(points.iter().map(|point| point[axis])).filter(|_| varies(axis)));
    let centre = [x?, y?];
    let product = |a: usize, b: usize| {
        points.iter().map(|point| (point[a] - centre[a]) * (point[b] - centre[b])).sum::<f64>()
    };
    Some((product(0, 1) / (product(0, 0) * product(1, 1)).sqrt()).clamp(-1.0, 1.0))
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PersonaFigures {
    pub profile: String,
    pub runs: u32,
    /// The share of runs that finished, from 0 to 1.
    pub success: f64,
    /// Its 95 % interval.
    pub success_interval: [f64; 2],
    /// A count for each ending.
    pub outcomes: BTreeMap<&'static str, u32>,
    /// Over the runs that finished. The other means are over all runs.
    pub mean_finish_seconds: Option<f64>,
    pub mean_seconds: Option<f64>,
    pub mean_combat_seconds: Option<f64>,
    pub mean_kills: Option<f64>,
    /// All hits over all shots.
    pub accuracy: Option<f64>,
    pub mean_interactions: Option<f64>,
    pub mean_intensity: Option<f64>,
    /// Of each measure with action intensity; null where one of them never varies.
    pub correlations: BTreeMap<&'static str, Option<f64>>,
    /// For chains: how many ended with 0, 1, 2… dungeons finished. Otherwise empty.
    pub depths: Vec<u32>,
    pub mean_depth: Option<f64>,
}

impl PersonaFigures {
    fn new(plan: &StudyPlan, profile: &str, runs: &[&StudyRun]) -> Self {
        let count = |outcome| runs.iter().filter(|run| run.outcome == outcome).count() as u32;
        let average = |of: fn(&StudyRun) -> f64| mean(runs.iter().map(|run| of(run)));
        let success = Share::new(count(Outcome::Finished), runs.len() as u32);
        let mut depths = Vec::new();
        let cleared = || {
            runs.chunk_by(|a, b| a.trial == b.trial)
                .map(|chain| chain.iter().filter(|run| run.is_success()).count())
        };
        let is_chained = plan.ground == StudyGround::Chains;
        if is_chained {
            depths.resize(plan.depth as usize + 1, 0);
            cleared().for_each(|depth| depths[depth] += 1);
        }
        let (hits, shots) = (average(|run| run.hits.into()), average(|run| run.shots.into()));
        Self {
            profile: profile.to_owned(),
            runs: success.of,
            success: success.value(),
            success_interval: [success.low, success.high],
            outcomes: Outcome::ALL.map(|outcome| (outcome.name(), count(outcome))).into(),
            mean_finish_seconds: mean(runs.iter().filter(|run| run.is_success()).map(|run| run.seconds)),
            mean_seconds: average(|run| run.seconds),
            mean_combat_seconds: average(|run| run.combat_seconds),
            mean_kills: average(|run| run.kills.into()),
            accuracy: hits.zip(shots.filter(|&shots| shots > 0.0)).map(|(hits, shots)| hits / shots),
            mean_interactions: average(|run| run.interactions.into()),
            mean_intensity: average(|run| run.intensity().into()),
            correlations: MEASURES
                .iter()
                .map(|measure| (measure.key, correlation(&measure.points(runs.iter().copied()))))
                .collect(),
            depths,
            mean_depth: mean(cleared().map(|depth| depth as f64)).filter(|_| is_chained),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StudyReport {
    #[serde(flatten)]
    pub plan: StudyPlan,
    /// How many were run, which is all unless the study was stopped.
    pub trials: u32,
    pub personas: Vec<PersonaFigures>,
    #[serde(skip)]
    pub runs: Vec<StudyRun>,
}

impl StudyReport {
    /// The runs may come in any order. They are summed in one, so the figures agree to the last bit.
    pub fn new(plan: StudyPlan, mut runs: Vec<StudyRun>) -> Self {
        runs.sort_by_key(|run| (run.trial, run.persona, run.depth));
        let trials = runs.chunk_by(|a, b| a.trial == b.trial).count() as u32;
        let mut report = Self { plan, trials, personas: Vec::new(), runs };
        let figures = |(persona, name): (usize, &String)| {
            PersonaFigures::new(&report.plan, name, &report.runs_of(persona).collect::<Vec<_>>())
        };
        report.personas = report.plan.profiles.iter().enumerate().map(figures).collect();
        report
    }

    pub(crate) fn runs_of(&self, persona: usize) -> impl Iterator<Item = &StudyRun> {
        self.runs.iter().filter(move |run| run.persona == persona)
    }
}
