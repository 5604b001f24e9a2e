//! A run as one HTML file. It has no script and fetches nothing.

mod combat;
mod sections;

use footfall_analysis::Summary;
use footfall_level::Problem;

use crate::markup::{Escaped, put};
use crate::plan::Plan;
use crate::results::Showing;

/// What a summary and a picture do not say.
#[derive(Clone, Copy, Default)]
pub struct Remarks<'a> {
    /// What the findings rest on, where that is not these players.
    pub findings: &'a str,
    /// That a simulated player walked.
    pub mean_metres: Option<f64>,
}

/// A page as far as its heading, inside `main`. `kind` says what it reports.
pub fn opening(name: &str, kind: &str) -> String {
    let name = Escaped(name);
    format!(
        r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{name}: {}</title>
<style>
{}</style>
</head>
<body>
<main>
<p class="kicker">{kind}</p>
<h1>{name}</h1>
"#,
        kind.to_lowercase(),
        include_str!("style.css")
    )
}

pub fn write(showing: Showing, summary: &Summary, remarks: Remarks) -> Result<String, Problem> {
    let name = if summary.name.is_empty() { "Untitled level" } else { &summary.name };
    let people =
        showing.people.map(|people| people.figures(showing.level)).filter(|figures| figures.shown > 0);
    let mut page = opening(name, "Simulated playtest");
    let out = &mut page;
    if !showing.caption.is_empty() {
        put!(out, r#"<p class="caption">{}</p>"#, Escaped(showing.caption));
    }
    sections::headline(summary, showing.findings, out);
    put!(out, r#"<div class="pair">"#);
    sections::outcomes(summary, out);
    sections::settings(summary, out);
    put!(out, "</div>");
    sections::findings(showing.findings, remarks.findings, out);
    summary.combat.iter().for_each(|fights| combat::write(fights, summary.agents, out));
    put!(out, r#"<section class="plan"><h2>Plan</h2>"#);
    Plan::new(showing)?.to_figures().iter().for_each(|figure| put!(out, "<figure>{figure}</figure>"));
    put!(out, "</section>");
    people.iter().for_each(|people| sections::people(people, summary, remarks.mean_metres, out));
    sections::entities(summary, people.as_ref(), out);
    put!(
        out,
        "<footer>Made by Footfall {}. A range in brackets is a 95% confidence interval: it allows for chance in who was \
         drawn, not for the ways in which simulated players differ from people.</footer>\n</main>\n</body>\n</html>",
        env!("CARGO_PKG_VERSION")
    );
    Ok(page)
}
