//! The scale bar, and the key to what a plan shows.

use footfall_analysis::crowd::{HeatKey, HeatKind};
use footfall_level::title;
use glam::DVec2;

use super::layers::{PEOPLE, SIMULATED, Stuff, heat_fill};
use super::sheet::Sheet;
use super::{INK, Panel, QUIET, WIDTH, marks};
use crate::markup::{Escaped, put};
use crate::results::Showing;

/// Pixels.
const ROW: f64 = 26.0;
const LONGEST_BAR: f64 = 180.0;
const RAMP: u8 = 220;

pub(super) fn scale_bar(sheet: &Sheet, [x, y]: [f64; 2], out: &mut String) {
    let lengths = [1000.0, 500.0, 200.0, 100.0, 50.0, 20.0, 10.0, 5.0, 2.0];
    let metres =
        lengths.into_iter().find(|metres| metres * sheet.pixels_per_metre <= LONGEST_BAR).unwrap_or(1.0);
    let length = metres * sheet.pixels_per_metre;
    let axes = if sheet.is_side() { "x →  y ↑" } else { "x →  z ↓" };
    put!(
        out,
        r##"<g class="scale" transform="translate({:.0} {y})" font-size="11.5"><rect width="{length:.1}" height="5" fill="#fff" stroke="{INK}"/><rect width="{:.1}" height="5"/><text x="{:.0}" y="7">{metres} m</text><text x="{:.0}" y="7" fill="{QUIET}" xml:space="preserve">{axes}</text></g>"##,
        x + 14.0,
        length / 2.0,
        length + 8.0,
        length + 70.0
    );
}

/// Sets items side by side, in rows.
struct Rows {
    content: String,
    next: DVec2,
}

impl Rows {
    fn add(&mut self, name: &str, sign: impl FnOnce(DVec2, &mut String)) {
        let name = marks::shortened(name);
        let width = marks::text_width(&name) + 44.0;
        if self.next.x + width > WIDTH {
            self.next = DVec2::new(0.0, self.next.y + ROW);
        }
        sign(self.next + DVec2::X * 10.0, &mut self.content);
        let DVec2 { x, y } = self.next + DVec2::new(25.0, 4.0);
        put!(&mut self.content, r#"<text x="{x:.0}" y="{y:.0}" font-size="12">{}</text>"#, Escaped(&name));
        self.next.x += width.round();
    }

    fn swatch(&mut self, [name, fill, stroke]: [&str; 3], height: f64) {
        self.add(name, |DVec2 { x, y }, out| {
            put!(
                out,
                r#"<rect x="{}" y="{}" width="18" height="{height}" fill="{fill}" stroke="{stroke}"/>"#,
                x - 9.0,
                y - height / 2.0
            );
        });
    }
}

pub(super) fn panel(showing: &Showing) -> Panel {
    let level = showing.level;
    let mut rows = Rows { content: String::new(), next: DVec2::new(0.0, 12.0) };
    rows.add("Start", |at, out| marks::start(at, 90.0, out));
    for kind in level.type_names().filter(|kind| level.entities.iter().any(|entity| entity.kind == *kind)) {
        rows.add(&title(kind), |at, out| marks::entity(level, kind, at, out));
    }
    let blocks = level.blocks.iter().filter(|block| !block.cut).map(Stuff::of);
    let meshes = level.meshes.iter().map(|mesh| Stuff::stopping(mesh.blocks_walk, mesh.blocks_sight));
    let stuffs: std::collections::BTreeSet<Stuff> = blocks.chain(meshes).collect();
    stuffs.into_iter().rev().for_each(|stuff| rows.swatch(stuff.look(), 7.0));
    super::rules::lines(level).for_each(|(name, color, _)| rows.swatch([name, color, color], 0.5));
    let people = showing.people.map_or(0, |people| people.shown().count());
    for (count, whose, color) in [(showing.paths.len(), "simulated", SIMULATED), (people, "recorded", PEOPLE)]
    {
        if count > 0 {
            rows.swatch(
                [&format!("{count} {whose} {}", if count == 1 { "walk" } else { "walks" }), color, color],
                1.0,
            );
        }
    }
    if !showing.findings.is_empty() {
        rows.add("Finding", |at, out| marks::finding(1, at, out));
    }
    let mut panel = Panel { height: rows.next.y + ROW / 2.0, content: rows.content };
    if let Some(heat) = showing.heat {
        ramp(heat.key, panel.height + 8.0, &mut panel.content);
        panel.height += 42.0;
    }
    panel
}

fn ramp(HeatKey { kind, tile, middle, top, is_capped }: HeatKey, y: f64, out: &mut String) {
    let value = |value: f64| match kind {
        HeatKind::Time if value < 0.1 => format!("{value:.3} s"),
        HeatKind::Time => format!("{value:.2} s"),
        HeatKind::Passed | HeatKind::Seen => format!("{:.0}%", 100.0 * value),
        HeatKind::Damage => format!("{value:.2}"),
        HeatKind::Ended | HeatKind::Deaths => format!("{}", (value * 10.0).round() / 10.0),
    };
    let meaning = match kind {
        HeatKind::Time => "Time that the average player spent on",
        HeatKind::Passed => "Share of players who passed",
        HeatKind::Seen => "Share of players who saw",
        HeatKind::Ended => "Runs that ended on",
        HeatKind::Damage => "Health that the average player lost on",
        HeatKind::Deaths => "Players who died on",
    };
    put!(
        out,
        r#"<g transform="translate(1 {y})" font-size="11.5"><g shape-rendering="crispEdges" opacity="0.85">"#
    );
    for x in (0..RAMP).step_by(5) {
        put!(
            out,
            r#"<rect x="{x}" width="5" height="10" fill="{}"/>"#,
            heat_fill(f32::from(x) / f32::from(RAMP - 5))
        );
    }
    put!(
        out,
        r#"</g><text y="24">0</text><text x="{}" y="24" text-anchor="middle">{}</text><text x="{RAMP}" y="24" text-anchor="end">{}{}</text><text x="{}" y="9" font-size="12">{meaning} each {tile} m tile</text></g>"#,
        RAMP / 2,
        value(middle),
        value(top),
        if is_capped { "+" } else { "" },
        RAMP + 12
    );
}
