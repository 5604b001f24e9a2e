//! The curves from every start to every affect.

use footfall_analysis::chart::{self, Anchor, Chart, Ink, shortened, text_width};
use footfall_level::{Problem, between, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CurveCost, Mood, ResponseCurve, Temper};
use crate::SearchMethod;

/// How far above the others an affect begins, in a start that is made for it.
const LEAD: f64 = 0.2;
/// Letters of a name in a chart.
pub(super) const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CurveOptions {
    pub search: SearchMethod,
    pub cost: CurveCost,
    /// The updates in one step of the search, from 1 to 10,000.
    pub multiplier: u32,
    pub seed: u64,
    /// The steps that one search may try.
    pub budget: u64,
    /// Updates a second.
    pub rate: f64,
    /// Seconds beyond which a response is sluggish.
    pub sluggish: f64,
}

impl Default for CurveOptions {
    fn default() -> Self {
        let (search, cost) = (SearchMethod::Astar, CurveCost::Goal);
        Self { search, cost, multiplier: 90, seed: 1, budget: 100_000, rate: 60.0, sluggish: 5.0 }
    }
}

impl CurveOptions {
    pub fn validate(&self) -> Result<(), Problem> {
        between("multiplier", self.multiplier.into(), 1.0..=1e4)?;
        between("budget", self.budget as f64, 1.0..=2e6)?;
        between("rate", self.rate, 0.001..=1e6)?;
        between("sluggish", self.sluggish, 0.0..=limits::SECONDS)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MoodStart {
    pub name: String,
    #[serde(flatten)]
    pub mood: Mood,
}

impl MoodStart {
    /// Named after the affect that prevails.
    pub fn new(temper: &Temper, mood: Mood) -> Self {
        Self { name: temper.rules.affects[mood.prevailing].name.clone(), mood }
    }

    /// One for each affect, in which it leads and the others are at rest.
    pub fn each(temper: &Temper) -> Vec<Self> {
        let rest = temper.at_rest();
        let start = |affect: usize| {
            if rest.highest().eq([affect]) {
                return rest.clone();
            }
            let lead = (rest.top() + LEAD).min(1.0);
            let mut values: Vec<f64> = rest.values.iter().map(|value| value.min(1.0 - LEAD)).collect();
            values[affect] = lead;
            Mood::new(values)
        };
        (0..rest.values.len()).map(|affect| Self::new(temper, start(affect))).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CurveAtlas {
    pub affects: Vec<String>,
    pub starts: Vec<MoodStart>,
    pub options: CurveOptions,
    /// For each start in turn, one for each affect.
    pub curves: Vec<ResponseCurve>,
}

impl CurveAtlas {
    /// It has no curves yet.
    pub fn new(temper: &Temper, starts: Vec<MoodStart>, options: CurveOptions) -> Result<Self, Problem> {
        options.validate()?;
        starts.iter().try_for_each(|start| temper.check(&start.mood, None))?;
        let affects = temper.rules.affects.iter().map(|affect| affect.name.clone()).collect();
        Ok(Self { affects, starts, options, curves: Vec::new() })
    }

    /// How many curves it takes.
    pub fn size(&self) -> usize {
        self.starts.len() * self.affects.len()
    }

    /// Searches for one of them. Each stands alone, so they can be shared among threads.
    pub fn find(&self, temper: &Temper, index: usize) -> ResponseCurve {
        let count = self.affects.len();
        ResponseCurve::find(temper, &self.starts[index / count], index % count, &self.options)
    }

    pub fn rows(&self) -> impl Iterator<Item = (&MoodStart, &[ResponseCurve])> {
        self.starts.iter().zip(self.curves.chunks(self.affects.len().max(1)))
    }

    pub(super) fn color(&self, affect: &str) -> &'static str {
        chart::color(self.affects.iter().position(|own| own == affect).unwrap_or(0))
    }

    /// The table of response times, and then each start's two diagrams.
    pub fn to_svg(&self) -> String {
        let mut sheet = Chart::default();
        sheet.section("Response times, from each start to each affect", &self.table());
        for (start, curves) in self.rows() {
            let name = shortened(&start.name, 2 * LONGEST_NAME);
            sheet.section(&format!("Paths from {name}"), &self.sankey(start, curves));
            sheet.section(&format!("Timeline from {name}"), &self.timeline(curves));
        }
        sheet.to_file("Expressive response curves")
    }

    fn table(&self) -> Chart {
        let mut chart = Chart::default();
        let height = |row: usize| 32.0 + 20.0 * row as f64;
        for (row, start) in self.starts.iter().enumerate() {
            chart.text(
                [0.0, height(row)],
                Anchor::Start,
                Ink::Text,
                &shortened(&start.name, 2 * LONGEST_NAME),
            );
        }
        for (goal, name) in self.affects.iter().enumerate() {
            let name = shortened(name, LONGEST_NAME);
            let column = || self.rows().filter_map(|(_, curves)| curves.get(goal));
            let widest =
                column().fold(text_width(&name), |most, curve| text_width(&curve.response()).max(most));
            let x = chart.size[0] + widest + 20.0;
            chart.text([x, 8.0], Anchor::End, Ink::Quiet, &name);
            for (row, curve) in column().enumerate().filter(|(_, curve)| curve.steps != Some(0)) {
                let ink = if curve.sluggish || !curve.found { Ink::Danger } else { Ink::Text };
                chart.text([x, height(row)], Anchor::End, ink, &curve.response());
            }
        }
        chart.line([0.0, 19.5], [chart.size[0], 19.5], Ink::Rule);
        chart
    }
}
