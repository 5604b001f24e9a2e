//! What `footfall compare` prints.

use std::fmt::Write as _;

use footfall_analysis::Summary;
use footfall_analysis::compare::{Comparison, Difference, Unit};
use footfall_formats::saved_comparison::SavedComparison;
use footfall_level::limits::grouped;
use footfall_level::{Problem, Settings};
use footfall_sim::EntityFacts;
use serde::Serialize;

use crate::report::{self, Report, heading, printable};

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    comparison: Comparison,
    /// What `run` prints for each.
    before: Summary,
    after: Summary,
    warnings: Vec<Problem>,
}

pub fn print(results: &SavedComparison, warnings: Vec<Problem>, report: Report) {
    report::warn(&warnings);
    let [before, after] = results.summaries();
    report.print(&Answer { comparison: results.comparison(), before, after, warnings }, describe);
}

fn describe(Answer { comparison, before, after, .. }: &Answer) -> String {
    let Summary { agents, seed, time, .. } = *before;
    let is_renamed = before.name != after.name && !before.name.is_empty() && !after.name.is_empty();
    let name = if is_renamed { format!("{}, then {}", before.name, after.name) } else { before.name.clone() };
    let mut text = heading(&name, &Settings { agents, seed, time, profile: before.profile.clone() });
    let is_shown = |figure: &&Difference| match figure.entity {
        Some(_) => figure.changed,
        None => {
            figure.figure == "finished"
                || [figure.before, figure.after].iter().flatten().any(|&value| value > 0.0)
        }
    };
    let titles = ["", "before", "after", "change", "interval", ""].map(str::to_owned);
    let rows: Vec<_> =
        [titles].into_iter().chain(comparison.differences.iter().filter(is_shown).map(row)).collect();
    let [labels, intervals] =
        [0, 4].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(50));
    for [label, before, after, change, interval, verdict] in rows {
        let line = format!(
            "  {label:labels$}{before:>10}{after:>10}{change:>14}   {interval:intervals$}   {verdict}"
        );
        writeln!(text, "{}", line.trim_end()).ok();
    }
    text.push('\n');

    let steady =
        comparison.differences.iter().filter(|figure| figure.entity.is_some() && !figure.changed).count();
    let [busier, quieter] =
        [comparison.floor.busier, comparison.floor.quieter].map(|area| grouped(area.into()));
    let named = |verb: &str, entities: &[EntityFacts]| {
        let names =
            entities.iter().map(|entity| if entity.name.is_empty() { &*entity.id } else { &entity.name });
        (!entities.is_empty()).then(|| format!("{verb}: {}.", names.collect::<Vec<_>>().join(", ")))
    };
    let remarks = [
        (steady > 0).then(|| format!("Within noise: {steady} of the entities' figures.")),
        (comparison.floor.most > 0.0)
            .then(|| format!("More players cross {busier} m² of floor, and fewer cross {quieter} m².")),
        named("Added", &comparison.added),
        named("Removed", &comparison.removed),
        (!comparison.changed).then(|| "No change beyond noise.".to_owned()),
    ];
    for remark in remarks.iter().flatten().chain(&comparison.caveats) {
        writeln!(text, "{}", printable(remark)).ok();
    }
    text + &format!("The intervals hold together with {}% confidence.", 100.0 * comparison.confidence)
}

fn row(figure: &Difference) -> [String; 6] {
    let (scale, unit, step) = match figure.unit {
        Unit::Share => (100.0, "%", "points"),
        Unit::Seconds => (1.0, "s", "s"),
        Unit::Metres => (1.0, "m", "m"),
    };
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let [before, after] = [figure.before, figure.after]
        .map(|value| or_dash(value.map(|value| format!("{:.1} {unit}", scale * value))));
    let signed = |value: f64| format!("{:+.1}", (10.0 * scale * value).round() / 10.0 + 0.0);
    let verdict = match (figure.changed, figure.interval) {
        (true, _) => "changed",
        (_, None) => "too few to tell",
        _ => "within noise",
    };
    [
        printable(&figure.label),
        before,
        after,
        or_dash(figure.difference.map(|change| format!("{} {step}", signed(change)))),
        or_dash(figure.interval.map(|ends| ends.map(signed).join(" to "))),
        verdict.to_owned(),
    ]
}
