//! The report's plans and replays, as SVG. Each storey is drawn once, and used by all of them.

use std::collections::BTreeMap;

use footfall_analysis::markup::put;
use footfall_analysis::{heat_color, path_corners};
use footfall_formats::plan::Backdrop;
use footfall_level::Point;
use footfall_sim::TICKS_PER_SECOND;

use crate::cost::heat::CostMap;
use crate::exhibits::arrow;
use crate::{Debrief, FrameDrop};

const RED: &str = "#c42b2b";
const BLUE: &str = "#1464dc";
/// Ticks of a replay before and after its drop.
const REPLAY: [usize; 2] = [50, 10];
/// Metres across a replay.
const REPLAY_WIDTH: f64 = 32.0;

pub(super) struct Plans<'a>(pub Vec<Backdrop<'a>>);

fn line(storey: &Backdrop, points: impl IntoIterator<Item = Point>) -> String {
    let pixels = points.into_iter().map(|point| storey.at(point)).map(|[x, y]| format!("{x} {y}"));
    format!("M{}", pixels.collect::<Vec<_>>().join("L"))
}

fn stroke(data: &str, color: &str, width: f64, out: &mut String) {
    put!(out, r#"<path d="{data}" fill="none" stroke="{color}" stroke-width="{width:.1}"/>"#);
}

fn css(heat: f32) -> String {
    let [red, green, blue] = heat_color(heat);
    format!("rgb({red},{green},{blue})")
}

impl Plans<'_> {
    pub fn define(&self, out: &mut String) {
        put!(out, r#"<svg class="shapes" aria-hidden="true"><defs>"#);
        for (number, Backdrop { floors, walls, .. }) in self.0.iter().enumerate() {
            put!(out, r#"<g id="floors-{number}">{floors}</g><g id="walls-{number}">{walls}</g>"#);
        }
        put!(out, "</defs></svg>");
    }

    /// `layers` go under the walls and over them.
    fn picture(storey: usize, [x, y, width, height]: [f64; 4], label: &str, layers: [String; 2]) -> String {
        let [under, over] = layers;
        format!(
            r##"<svg viewBox="{x:.1} {y:.1} {width:.1} {height:.1}" role="img" aria-label="{label}" stroke-linejoin="round" stroke-linecap="round"><use href="#floors-{storey}"/>{under}<use href="#walls-{storey}"/>{over}</svg>"##
        )
    }

    fn each_storey(&self, label: &str, out: &mut String, layers: impl Fn(&Backdrop) -> [String; 2]) {
        for (number, storey) in self.0.iter().enumerate() {
            let [width, height] = storey.size();
            let title = if self.0.len() > 1 { format!("<h3>{}</h3>", storey.title()) } else { String::new() };
            let picture = Self::picture(number, [0.0, 0.0, width, height], label, layers(storey));
            put!(out, "<figure>{title}{picture}</figure>");
        }
    }

    pub fn walk(&self, debrief: &Debrief, out: &mut String) {
        self.each_storey("The scout's walk and its drops", out, |storey| {
            let (mut under, mut over) = (String::new(), String::new());
            let stretches = debrief.stretches(0..debrief.track.len());
            let here = stretches.flat_map(|own| own.split(|&point| !storey.holds(point))).filter(|own| own.len() > 1);
            let data: String = here.map(|own| line(storey, path_corners(own, 0.1).into_iter().map(Point::from))).collect();
            stroke(&data, "#1464dc70", 1.0, &mut under);
            for (drop, number) in debrief.findings.drops.iter().zip(1..).filter(|(drop, _)| storey.holds(drop.at)) {
                let [x, y] = storey.at(drop.at);
                put!(
                    &mut over,
                    r##"<g transform="translate({x} {y})"><rect x="-10" y="-10" width="20" height="20" rx="4" fill="{RED}" stroke="#fff"/><text y="4" font-size="11" font-weight="700" fill="#fff" text-anchor="middle">{number}</text></g>"##
                );
            }
            [under, over]
        });
    }

    pub fn costs(&self, map: &CostMap, out: &mut String) {
        self.each_storey("The worst frame at each place", out, |storey| {
            let (mut tiles, mut arrows) = (BTreeMap::<String, String>::new(), [String::new(), String::new()]);
            let side = map.tile * storey.pixels_per_metre();
            for (frame, heat) in map.heats().filter(|(frame, _)| storey.holds(frame.at)) {
                let [x, _, z] = frame.at.map(|metres| (metres / map.tile).floor() * map.tile);
                let [x, y] = storey.at([x, frame.at[1] + map.tile, z]);
                *tiles.entry(css((heat * 40.0).round() / 40.0)).or_default() +=
                    &format!("M{x} {y}h{side:.1}v{side:.1}h-{side:.1}z");
                arrows[usize::from(frame.ms > map.budget_ms)] +=
                    &line(storey, arrow(frame.at, frame.yaw, 0.5 * map.tile));
            }
            let mut under = String::new();
            for (color, data) in tiles {
                put!(&mut under, r#"<path d="{data}" fill="{color}" shape-rendering="crispEdges"/>"#);
            }
            arrows
                .iter()
                .zip(["#23283699", "#fff"])
                .for_each(|(data, color)| stroke(data, color, 1.0, &mut under));
            [under, String::new()]
        });
        for band in map.bands() {
            let [from, to] = band.heats.map(|heat| css(heat as f32));
            let ([least, most], side) = (band.ms, if band.is_over { "Over" } else { "Within" });
            put!(
                out,
                r#"<p class="key">{side} the budget: {least:.1} ms<i style="background:linear-gradient(to right,{from},{to})"></i>{most:.1} ms</p>"#
            );
        }
    }

    /// The last seconds before a drop, over and over. SVG moves by itself, so the page needs no script.
    pub fn replay(&self, debrief: &Debrief, drop: &FrameDrop) -> Option<String> {
        let (number, storey) = self.0.iter().enumerate().find(|(_, storey)| storey.holds(drop.at))?;
        let tick = (drop.seconds * f64::from(TICKS_PER_SECOND)).round() as usize;
        let before = debrief.stretches(tick.saturating_sub(REPLAY[0])..tick + 1).last()?;
        let after = debrief.stretches(tick..tick + REPLAY[1]).next()?;
        let track = || before.iter().chain(&after[1..]).copied();
        let ([x, y], metre) = (storey.at(drop.at), storey.pixels_per_metre());

        let mut over = String::new();
        stroke(&line(storey, track()), BLUE, 0.12 * metre, &mut over);
        put!(
            &mut over,
            r#"<circle cx="{x}" cy="{y}" r="{:.1}" fill="{RED}" fill-opacity="0.25"/>"#,
            1.5 * metre
        );
        stroke(&line(storey, arrow(drop.at, drop.yaw, 2.6)), RED, 0.16 * metre, &mut over);
        let values: Vec<String> =
            track().map(|point| storey.at(point)).map(|[x, y]| format!("{x},{y}")).collect();
        put!(
            &mut over,
            r##"<circle class="walker" r="{:.1}" fill="{BLUE}" stroke="#fff"><animateMotion dur="{}s" calcMode="linear" repeatCount="indefinite" values="{}"/></circle>"##,
            0.5 * metre,
            values.len() as f64 / f64::from(TICKS_PER_SECOND),
            values.join(";")
        );
        let (width, height) = (REPLAY_WIDTH * metre, REPLAY_WIDTH * metre * 9.0 / 16.0);
        let frame = [x - width / 2.0, y - height / 2.0, width, height];
        Some(Self::picture(number, frame, "Replay of the scout's way to the drop", [String::new(), over]))
    }
}
