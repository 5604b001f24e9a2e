//! The curves of one start, true to scale in time.

use footfall_analysis::chart::{Anchor, Chart, Ink, shortened, text_width, ticks};

use super::atlas::LONGEST_NAME;
use super::{CurveAtlas, ResponseCurve};

/// Pixels.
const WIDTH: f64 = 720.0;
const ROW: f64 = 38.0;
const BAR: f64 = 12.0;

impl CurveAtlas {
    /// A bar for each curve, in the colour of the affect that prevails, with a tick where a move begins.
    pub fn timeline(&self, curves: &[ResponseCurve]) -> Chart {
        let curves: Vec<_> = curves.iter().filter(|curve| curve.steps != Some(0)).collect();
        let names: Vec<_> = curves.iter().map(|curve| shortened(&curve.goal, LONGEST_NAME)).collect();
        let left = names.iter().fold(0.0, |most, name| text_width(name).max(most)) * 1.2 + 12.0;
        let ticks = ticks(curves.iter().filter_map(|curve| curve.seconds).fold(0.0, f64::max), 8);
        let pixels_a_second = WIDTH / ticks[ticks.len() - 1];
        let x = |step: u64| left + step as f64 / self.options.rate * pixels_a_second;

        let mut chart = Chart::default();
        let bottom = ROW * curves.len() as f64 + 4.0;
        chart.line([left, bottom], [left + WIDTH, bottom], Ink::Rule);
        for seconds in ticks {
            let x = left + seconds * pixels_a_second;
            chart.line([x, bottom], [x, bottom + 4.0], Ink::Rule);
            chart.text([x, bottom + 13.0], Anchor::Middle, Ink::Quiet, &format!("{seconds} s"));
        }
        for (row, (curve, name)) in curves.iter().zip(&names).enumerate() {
            let top = ROW * row as f64 + 18.0;
            let middle = top + BAR / 2.0;
            chart.text([left - 10.0, middle], Anchor::End, Ink::Strong, name);
            let (mut since, mut affect) = (0, curve.from.as_str());
            for (step, next) in curve.changes() {
                let tip = format!("{affect}, from update {since} to {step}");
                chart.bar([x(since), top], [x(step) - x(since), BAR], self.color(affect), &tip);
                (since, affect) = (step, next);
            }
            for (step, held) in curve.timed_moves() {
                chart.line([x(step), top - 15.0], [x(step), top + BAR], Ink::Text);
                // The last move's name may run on past the end of its bar.
                let end =
                    if step + held.updates == since { left + WIDTH + 90.0 } else { x(step + held.updates) };
                let letters = ((end - x(step) - 4.0) / text_width("n")) as usize;
                if letters >= 5 {
                    chart.text(
                        [x(step) + 4.0, top - 9.0],
                        Anchor::Start,
                        Ink::Quiet,
                        &shortened(&held.name(), letters),
                    );
                }
            }
            if curve.found {
                chart.dot([x(since) + BAR / 2.0, middle], BAR / 2.0, self.color(affect), 1.0);
            }
            let ink = if curve.sluggish || !curve.found { Ink::Danger } else { Ink::Text };
            chart.text(
                [x(since) + if curve.found { BAR + 6.0 } else { 0.0 }, middle],
                Anchor::Start,
                ink,
                &curve.response(),
            );
        }
        chart.legend(self.affects.iter().map(|affect| (affect.as_str(), self.color(affect))), WIDTH);
        chart
    }
}
