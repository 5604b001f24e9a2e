//! A scout's findings as one HTML file. It has no script and fetches nothing.

mod plans;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use footfall_analysis::markup::{Escaped, put};
use footfall_formats::plan::Plan;
use footfall_formats::results::Showing;
use footfall_level::{Prices, Problem};

use self::plans::Plans;
use crate::cost::heat::CostMap;
use crate::{DROP_FRAMES, Debrief, FrameDrop, ScoutFindings, ScoutMode, Site};

/// The worst drops get a picture and a replay.
const MOST_PICTURED: usize = 60;

/// `recorded` holds frame times from the game.
pub fn write(
    site: &Site,
    debrief: &Debrief,
    estimated: &CostMap,
    recorded: Option<&CostMap>,
) -> Result<String, Problem> {
    let findings = &debrief.findings;
    let plan = Plan::new(Showing::bare(&site.level, &site.scene))?;
    let plans = Plans(plan.backdrops());
    let name = if findings.name.is_empty() { "Untitled level" } else { &findings.name };
    let style = concat!(include_str!("style.css"), "</style>");
    let mut page = footfall_formats::report::opening(name, "Scout's report").replacen("</style>", style, 1);
    let out = &mut page;
    plans.define(out);
    headline(findings, out);

    put!(out, r#"<section class="plan"><h2>Where the scout went</h2>"#);
    plans.walk(debrief, out);
    put!(out, "</section><section><h2>Drops, worst first</h2>");
    if findings.drops.is_empty() {
        put!(out, "<p>The scout met none.</p>");
    }
    for (index, drop) in findings.drops.iter().enumerate() {
        put!(out, r#"<article class="drop whole">"#);
        describe(index + 1, drop, findings.mode, out);
        if let Some(picture) = (index < MOST_PICTURED).then(|| debrief.picture(site, index)).flatten() {
            put!(
                out,
                r#"<div><figure><img alt="The scout's view" src="data:image/png;base64,{}"><figcaption>The scout's view</figcaption></figure><figure>{}<figcaption>Replay of the seconds before</figcaption></figure></div>"#,
                BASE64_STANDARD.encode(picture),
                plans.replay(debrief, drop).unwrap_or_default()
            );
        }
        put!(out, "</article>");
    }
    put!(out, "</section>");
    table("Fixed", findings.fixed.iter(), out);
    table("Not reached", findings.not_reached.iter(), out);
    table("The route for the next retest", debrief.memory.in_order(), out);

    for (title, map) in [("Estimated frame cost", Some(estimated)), ("Recorded frame times", recorded)] {
        let Some(map) = map else { continue };
        put!(
            out,
            r#"<section class="plan"><h2>{title}</h2><p class="quiet">Each arrow is the worst direction there.</p>"#
        );
        plans.costs(map, out);
        put!(out, "</section>");
    }
    let Prices { base_ms, thousand_triangles_ms, object_ms } = findings.prices;
    put!(
        out,
        "<footer>Made by Footfall {}. A frame is priced at {base_ms} ms, plus {thousand_triangles_ms} ms for each thousand \
         triangles and {object_ms} ms for each object in view, plus the entities' own costs.</footer>\n</main>\n</body>\n</html>",
        env!("CARGO_PKG_VERSION")
    );
    Ok(page)
}

fn headline(findings: &ScoutFindings, out: &mut String) {
    put!(
        out,
        r#"<p class="caption">These frame times are estimates from what is in view, not measurements of your game. A drop is {DROP_FRAMES} frames in a row over the budget.</p>"#
    );
    let worst = findings.drops.first().map_or("–".to_owned(), |drop| format!("{:.1} ms", drop.ms));
    let mut figures = vec![
        ("Drops", findings.drops.len().to_string()),
        ("Worst frame", worst),
        ("Budget", format!("{} ms", findings.budget_ms)),
    ];
    figures.extend((findings.mode == ScoutMode::Retest).then(|| ("Fixed", findings.fixed.len().to_string())));
    put!(out, r#"<dl class="headline">"#);
    figures.iter().for_each(|(name, value)| put!(out, "<div><dt>{name}</dt><dd>{value}</dd></div>"));
    put!(out, "</dl>");
    put!(
        out,
        r#"<p style="margin-top:12px">{} It ran in {} mode, with seed {}.</p>"#,
        findings.story,
        findings.mode.name(),
        findings.seed
    );
}

fn place(drop: &FrameDrop) -> String {
    let [x, y, z] = drop.at;
    format!("{x}, {y}, {z}")
}

fn describe(number: usize, drop: &FrameDrop, mode: ScoutMode, out: &mut String) {
    let FrameDrop { ms, yaw, triangles, objects, found_seconds, .. } = drop;
    let status = format!(r#" <span class="severity warning">{}</span>"#, drop.status.label());
    let status = if mode == ScoutMode::Retest { &*status } else { "" };
    put!(
        out,
        r#"<h3>{number}. {} <span class="severity error">{ms:.1} ms</span>{status}</h3>"#,
        Escaped(&drop.title)
    );
    let entity = drop.entity.as_ref().map(|id| format!(" Its id in the level is {id}.")).unwrap_or_default();
    let with = if drop.with.is_empty() {
        String::new()
    } else {
        format!(" Also in the frame: {}.", drop.with.join(", "))
    };
    put!(
        out,
        "<p>At {}, facing {yaw:.0}°, with {triangles} triangles and {objects} objects in view. First met after {found_seconds} s.{}</p>",
        place(drop),
        Escaped(&(entity + &with))
    );
}

fn table<'a>(title: &str, drops: impl Iterator<Item = &'a FrameDrop>, out: &mut String) {
    let row = |drop: &FrameDrop| {
        format!(
            r#"<tr><td>{}</td><td>{}</td><td class="number">{:.1} ms</td></tr>"#,
            Escaped(&drop.title),
            place(drop),
            drop.ms
        )
    };
    let rows: String = drops.map(row).collect();
    if !rows.is_empty() {
        put!(
            out,
            r#"<section><h2>{title}</h2><table><thead><tr><th>Drop</th><th>Place</th><th class="number">Last frame time</th></tr></thead><tbody>{rows}</tbody></table></section>"#
        );
    }
}
