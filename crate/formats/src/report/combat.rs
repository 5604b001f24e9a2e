//! The report's part on fights: figures, health over time, and what hurt players where.

use footfall_analysis::{CombatSummary, HealthSample};
use footfall_level::limits::grouped;

use crate::markup::{Escaped, put};

/// The plot's area, in the units of its picture.
const WIDTH: f64 = 380.0;
const HEIGHT: f64 = 170.0;
const MOST_ROWS: usize = 6;

pub(super) fn write(combat: &CombatSummary, agents: u32, out: &mut String) {
    put!(out, r#"<div class="pair"><section><h2>Combat, for the average player</h2><table>"#);
    for (name, value) in combat.figures() {
        put!(out, r#"<tr><th scope="row">{name}</th><td class="number">{value}</td></tr>"#);
    }
    put!(out, "</table></section><section><h2>Health over time</h2><figure>");
    plot(combat, agents, out);
    put!(out, "</figure></section>");
    let sources =
        combat.sources.iter().map(|one| (Escaped(one.label()).to_string(), one.mean_damage, one.deaths));
    table(["What hurts", "Entity"], sources, out);
    let place = |[x, y, z]: [f64; 3]| format!("{x:.1}, {y:.1}, {z:.1}");
    let spots = combat.spots.iter().map(|spot| (place(spot.at), spot.mean_damage, spot.deaths));
    table(["Where players die and take damage", "Around"], spots, out);
    put!(out, "</div>");
}

fn table(
    [title, what]: [&str; 2],
    rows: impl ExactSizeIterator<Item = (String, f64, u32)>,
    out: &mut String,
) {
    if rows.len() == 0 {
        return;
    }
    put!(
        out,
        r#"<section><h2>{title}</h2><table><thead><tr><th>{what}</th><th class="number">Damage a player</th><th class="number">Deaths</th></tr></thead>"#
    );
    for (name, damage, deaths) in rows.take(MOST_ROWS) {
        put!(
            out,
            r#"<tr><th scope="row">{name}</th><td class="number">{damage:.1}</td><td class="number">{}</td></tr>"#,
            grouped(deaths.into())
        );
    }
    put!(out, "</table></section>");
}

fn plot(combat: &CombatSummary, agents: u32, out: &mut String) {
    let last = combat.health.last().map_or(1, |sample| sample.seconds.max(1));
    let line = |share: &dyn Fn(&HealthSample) -> Option<f64>| {
        let point = |sample: &HealthSample| {
            let x = WIDTH * f64::from(sample.seconds) / f64::from(last);
            Some(format!("{x:.1},{:.1} ", HEIGHT * (1.0 - share(sample)?)))
        };
        combat.health.iter().filter_map(point).collect::<String>()
    };
    let of_all = |count: u32| Some(f64::from(count) / f64::from(agents.max(1)));
    put!(
        out,
        r##"<svg viewBox="-40 -8 440 236" role="img" aria-label="Health over time" font-size="12" fill="#5a6272"><path d="M0 0H{WIDTH}M0 {}H{WIDTH}M0 {HEIGHT}H{WIDTH}" stroke="#dde0e6"/><g text-anchor="end"><text x="-6" y="4">100%</text><text x="-6" y="{HEIGHT}">0</text><text x="{WIDTH}" y="186">{last} s</text></g><text y="186">0</text>"##,
        HEIGHT / 2.0
    );
    let lines = [
        (
            0,
            "Health of those playing",
            "#009e73",
            line(&|sample| Some(sample.mean_health? / combat.full_health)),
        ),
        (175, "Still playing", "#8a93a5", line(&|sample| of_all(sample.playing))),
        (290, "Dead", "#d55e00", line(&|sample| of_all(sample.dead))),
    ];
    for (x, name, color, points) in lines {
        put!(
            out,
            r#"<g fill="none" stroke="{color}" stroke-width="2"><polyline points="{points}"/><path d="M{x} 210h14"/></g><text x="{}" y="214">{name}</text>"#,
            x + 19
        );
    }
    put!(out, "</svg>");
}
