//! The report's figures and tables.

use footfall_analysis::findings::{Finding, Severity, percent};
use footfall_analysis::stats::Share;
use footfall_analysis::{Outcomes, PeopleFigures, Summary};
use footfall_level::limits::grouped;
use footfall_level::title;

use crate::markup::{Escaped, put};

const NONE: &str = "–";

fn seconds(seconds: Option<f64>) -> String {
    seconds.map_or(NONE.to_owned(), |seconds| format!("{seconds:.1} s"))
}

/// With its interval, which is rounded outward.
fn share(count: u32, of: u32) -> String {
    let share = Share::new(count, of);
    let (low, high) = ((100.0 * share.low).floor(), (100.0 * share.high).ceil());
    if of == 0 {
        NONE.to_owned()
    } else {
        format!("{} <small>({low}–{high}%)</small>", percent(share.value()))
    }
}

/// A table's cell: a bar, and the share in figures.
fn bar(count: u32, of: u32, class: &str) -> String {
    let width = 100.0 * Share::new(count, of).value();
    format!(
        r#"<td class="share"><span class="bar"><i class="{class}" style="width:{width:.1}%"></i></span>{}</td>"#,
        share(count, of)
    )
}

pub(super) fn headline(summary: &Summary, findings: &[Finding], out: &mut String) {
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    let figures = [
        ("Players", grouped(summary.agents.into())),
        ("Finished", share(summary.outcomes.finished, summary.agents)),
        ("Mean time to finish", seconds(summary.mean_finish_seconds)),
        (
            "Errors and warnings",
            format!("{} <small>and</small> {}", count(Severity::Error), count(Severity::Warning)),
        ),
    ];
    put!(out, r#"<dl class="headline">"#);
    figures.iter().for_each(|(name, value)| put!(out, "<div><dt>{name}</dt><dd>{value}</dd></div>"));
    put!(out, "</dl>");
}

pub(super) fn outcomes(summary: &Summary, out: &mut String) {
    let Outcomes { finished, timed_out, gave_up, died, stuck } = summary.outcomes;
    put!(out, "<section><h2>Outcomes</h2><table>");
    for (name, count) in [
        ("finished", finished),
        ("timed_out", timed_out),
        ("gave_up", gave_up),
        ("stuck", stuck),
        ("died", died),
    ] {
        let (label, players) = (title(name), grouped(count.into()));
        put!(
            out,
            r#"<tr><th scope="row">{label}</th><td class="number">{players}</td>{}</tr>"#,
            bar(count, summary.agents, name)
        );
    }
    put!(out, "</table></section>");
}

pub(super) fn settings(summary: &Summary, out: &mut String) {
    let rows = [
        ("Profile", Escaped(&summary.profile).to_string()),
        ("Time each", format!("{} s", summary.time)),
        ("Seed", summary.seed.to_string()),
        ("Start", summary.start.map(|metres| metres.to_string()).join(", ")),
        ("Digest", format!("<code>{}</code>", Escaped(&summary.digest))),
    ];
    put!(out, "<section><h2>Settings</h2><table>");
    rows.iter()
        .for_each(|(name, value)| put!(out, r#"<tr><th scope="row">{name}</th><td>{value}</td></tr>"#));
    put!(out, "</table>");
    summary
        .warnings
        .iter()
        .for_each(|warning| put!(out, r#"<p class="quiet">{}</p>"#, Escaped(&warning.to_string())));
    put!(out, "</section>");
}

pub(super) fn findings(findings: &[Finding], about: &str, out: &mut String) {
    put!(out, "<section><h2>Findings</h2>");
    let verdict = if findings.is_empty() { "Nothing was found wrong. " } else { "" };
    put!(out, r#"<p class="quiet">{verdict}{}</p><ol class="findings">"#, Escaped(about));
    for finding in findings {
        let [title, message, advice] =
            [&finding.title, &finding.message, &finding.advice].map(|text| Escaped(text));
        let (severity, [x, y, z]) = (finding.severity.name(), finding.at);
        put!(
            out,
            r#"<li><h3>{title} <span class="severity {severity}">{severity}</span></h3><p>{message}</p><p class="quiet">{advice} At {x:.1}, {y:.1}, {z:.1}.</p></li>"#
        );
    }
    put!(out, "</ol></section>");
}

pub(super) fn people(people: &PeopleFigures, summary: &Summary, mean_metres: Option<f64>, out: &mut String) {
    let tenths = |value: Option<f64>| {
        value.map_or(NONE.to_owned(), |value| ((value * 10.0).round() / 10.0).to_string())
    };
    let rows = people.beside(summary, mean_metres).map(|(name, values)| (name, values.map(tenths)));
    put!(
        out,
        r#"<section class="whole"><h2>People beside simulated players</h2><table><thead><tr><th>Figure</th><th>People</th><th>Simulated</th></tr></thead>"#
    );
    rows.iter().for_each(|(name, [theirs, ours])| {
        put!(out, r#"<tr><th scope="row">{name}</th><td>{theirs}</td><td>{ours}</td></tr>"#)
    });
    put!(out, "</table></section>");
}

pub(super) fn entities(summary: &Summary, people: Option<&PeopleFigures>, out: &mut String) {
    if summary.entities.is_empty() {
        return;
    }
    put!(
        out,
        r#"<section><h2>Entities</h2><table><thead><tr><th>Entity</th><th>Seen</th><th>Visited</th>{}<th class="number">First seen</th></tr></thead>"#,
        if people.is_some() { "<th>Visited by people</th>" } else { "" }
    );
    for (place, entity) in summary.entities.iter().enumerate() {
        let name = Escaped(if entity.name.is_empty() { &entity.id } else { &entity.name });
        let kind = title(&entity.kind) + if entity.reachable { "" } else { ", out of reach" };
        let [seen, visited] =
            [entity.seen, entity.visited].map(|count| bar(count, summary.agents, "simulated"));
        let theirs =
            people.and_then(|people| Some(bar(people.entities.get(place)?.visited, people.shown, "people")));
        put!(
            out,
            r#"<tr><th scope="row">{name} <small>{}</small></th>{seen}{visited}{}<td class="number">{}</td></tr>"#,
            Escaped(&kind),
            theirs.unwrap_or_default(),
            seconds(entity.mean_sight_seconds)
        );
    }
    put!(out, "</table></section>");
}
