//! A study's plots. Each persona keeps one colour, and personas share their scales.

use footfall_analysis::chart::{Anchor, Chart, Ink, color, shortened, text_width, ticks};

use crate::figures::{MEASURES, Measure};
use crate::tables::shown;
use crate::{PersonaFigures, StudyGround, StudyReport};

/// Pixels: of one small plot, and from one to the next.
const SIZE: [f64; 2] = [126.0, 84.0];
const PITCH: f64 = 170.0;
const ROW: f64 = 20.0;
/// More runs than this are thinned out evenly.
const MOST_DOTS: usize = 300;

pub struct Plot {
    pub title: String,
    pub chart: Chart,
}

type Figure = (&'static str, usize, &'static str, fn(&PersonaFigures) -> Option<f64>);

/// Each has a label, its decimals, its unit and its value.
const FIGURES: [Figure; 6] = [
    ("Success", 1, "%", |own| Some(100.0 * own.success)),
    ("Time to finish", 1, " s", |own| own.mean_finish_seconds),
    ("Time in combat", 1, " s", |own| own.mean_combat_seconds),
    ("Kills", 1, "", |own| own.mean_kills),
    ("Accuracy", 1, "%", |own| own.accuracy.map(|share| 100.0 * share)),
    ("Interactions", 1, "", |own| own.mean_interactions),
];

impl StudyReport {
    pub fn plots(&self) -> Vec<Plot> {
        let plot = |title: &str, chart| Plot { title: title.to_owned(), chart };
        let mut plots = vec![plot("The personas side by side", self.bars())];
        if self.plan.ground == StudyGround::Chains {
            plots.insert(0, plot("The share of chains that finish each dungeon", self.depths()));
        }
        for (persona, figures) in self.personas.iter().enumerate() {
            let mut chart = Chart::default();
            for (place, measure) in MEASURES.iter().enumerate() {
                chart.place([PITCH * place as f64, 0.0], &self.scatter(persona, measure));
            }
            plots.push(plot(
                &format!("{}: each run against its action intensity", shortened(&figures.profile, 40)),
                chart,
            ));
        }
        plots
    }

    fn legend(&self, chart: &mut Chart) {
        let names =
            self.personas.iter().enumerate().map(|(persona, own)| (own.profile.as_str(), color(persona)));
        chart.legend(names, PITCH * FIGURES.len() as f64);
    }

    fn bars(&self) -> Chart {
        let mut chart = Chart::default();
        for (place, (label, decimals, unit, value)) in FIGURES.into_iter().enumerate() {
            let left = PITCH * place as f64;
            let most =
                if unit == "%" { 100.0 } else { self.personas.iter().filter_map(value).fold(1e-9, f64::max) };
            chart.text([left, 8.0], Anchor::Start, Ink::Text, label);
            for (persona, own) in self.personas.iter().enumerate() {
                let (top, text) = (20.0 + ROW * persona as f64, shown(value(own), decimals, unit));
                let width = 100.0 * value(own).unwrap_or(0.0) / most;
                chart.bar(
                    [left, top],
                    [width, ROW - 6.0],
                    color(persona),
                    &format!("{}: {text}", own.profile),
                );
                chart.text([left + width + 5.0, top + 7.0], Anchor::Start, Ink::Quiet, &text);
            }
        }
        self.legend(&mut chart);
        chart
    }

    fn depths(&self) -> Chart {
        const HEIGHT: f64 = 100.0;
        let pitch = (960.0 / f64::from(self.plan.depth)).clamp(24.0, 120.0);
        let (left, floor, width) = (40.0, HEIGHT + 8.0, 0.75 * pitch / self.personas.len() as f64);
        let mut chart = Chart::default();
        for share in [0.0, 50.0, 100.0] {
            let y = floor - HEIGHT * share / 100.0;
            chart.line([left, y], [left + pitch * f64::from(self.plan.depth), y], Ink::Rule);
            chart.text([left - 6.0, y], Anchor::End, Ink::Quiet, &format!("{share}%"));
        }
        for depth in 1..=self.plan.depth as usize {
            let x = left + pitch * (depth as f64 - 0.875);
            chart.text([x + 0.375 * pitch, floor + 12.0], Anchor::Middle, Ink::Quiet, &depth.to_string());
            for (persona, own) in self.personas.iter().enumerate() {
                let chains: u32 = own.depths[depth..].iter().sum();
                let height = HEIGHT * f64::from(chains) / f64::from(self.trials.max(1));
                let tip = format!("{}: {chains} of {} finish dungeon {depth}", own.profile, self.trials);
                chart.bar(
                    [x + width * persona as f64, floor - height],
                    [width, height],
                    color(persona),
                    &tip,
                );
            }
        }
        self.legend(&mut chart);
        chart
    }

    fn scatter(&self, persona: usize, measure: &Measure) -> Chart {
        let all = measure.points(&self.runs);
        let most = [0, 1].map(|axis| {
            let ticks = ticks(all.iter().fold(0.0, |most, point| point[axis].max(most)), 5);
            ticks[ticks.len() - 1]
        });
        let top_label = format!("{}{}", most[1], measure.unit);
        let (left, top) = (text_width(&top_label).max(24.0) + 4.0, 24.0);
        let (right, floor) = (left + SIZE[0] - (left - 32.0).max(0.0), top + SIZE[1]);
        let mut chart = Chart::default();
        let r = shown(self.personas[persona].correlations[measure.key], 2, "");
        chart.text([0.0, 8.0], Anchor::Start, Ink::Text, &format!("{}, r = {r}", measure.label));
        chart.line([left, top], [left, floor], Ink::Rule);
        chart.line([left, floor], [right, floor], Ink::Rule);
        chart.text([left - 5.0, top + 2.0], Anchor::End, Ink::Quiet, &top_label);
        chart.text([left - 5.0, floor + 5.0], Anchor::End, Ink::Quiet, "0");
        chart.text([right, floor + 11.0], Anchor::End, Ink::Quiet, &format!("intensity {}", most[0]));
        let points = measure.points(self.runs_of(persona));
        for [x, y] in points.iter().step_by(points.len().div_ceil(MOST_DOTS).max(1)) {
            chart.dot(
                [left + (right - left) * x / most[0], floor - SIZE[1] * y / most[1]],
                2.0,
                color(persona),
                0.45,
            );
        }
        chart
    }
}
