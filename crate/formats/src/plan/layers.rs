//! The layers of one storey: its floors and walls, the heat between them, and paths.

use std::collections::BTreeMap;
use std::fmt::Write;

use footfall_analysis::crowd::HeatLayer;
use footfall_analysis::{heat_color, path_corners};
use footfall_level::{Block, Volume};
use glam::{DVec2, DVec3};

use super::INK;
use super::sheet::{Sheet, tenths};
use crate::markup::put;
use crate::results::{STRAY, Showing};

pub(super) const SIMULATED: &str = "#1464dc";
pub(super) const PEOPLE: &str = "#008c54";
const EDGE: &str = "#9aa1ae";
/// Metres. Floors closer in height than this are drawn as one.
const FLOOR_STEP: f64 = 0.25;
const HEAT_STEPS: f32 = 24.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stuff {
    Zone,
    Water,
    Ladder,
    Deadly,
    Foliage,
    Glass,
    Breakable,
    LockedDoor,
    Door,
    Wall,
}

impl Stuff {
    pub fn of(block: &Block) -> Self {
        match block {
            Block { door: Some(door), .. } if door.key.is_some() => Self::LockedDoor,
            Block { door: Some(_), .. } => Self::Door,
            Block { deadly: true, .. } => Self::Deadly,
            Block { volume: Some(Volume::Zone), .. } => Self::Zone,
            Block { volume: Some(Volume::Water), .. } => Self::Water,
            Block { volume: Some(Volume::Ladder), .. } => Self::Ladder,
            Block { breakable: Some(_), .. } => Self::Breakable,
            _ => Self::stopping(block.blocks_walk, block.blocks_sight),
        }
    }

    pub fn stopping(walk: bool, sight: bool) -> Self {
        match (walk, sight) {
            (true, true) => Self::Wall,
            (true, false) => Self::Glass,
            (false, _) => Self::Foliage,
        }
    }

    /// Its name in the key, its fill and its outline.
    pub fn look(self) -> [&'static str; 3] {
        match self {
            Self::Zone => ["Zone", "rgba(132,96,226,0.12)", "#7050ce"],
            Self::Water => ["Water", "rgba(48,132,214,0.3)", "#3084d6"],
            Self::Ladder => ["Ladder", "#f2dc96", "#a87a10"],
            Self::Breakable => ["Breakable", "#ded2c0", "#6f5c40"],
            Self::LockedDoor => ["Locked door", "#dea820", "#6b4c00"],
            Self::Deadly => ["Deadly", "#f3b9b4", "#b92525"],
            Self::Foliage => ["Walked through", "#cfe5c3", "#6b9a5b"],
            Self::Glass => ["Seen through", "#cfe8f7", "#4f93bd"],
            Self::Door => ["Door", "#ecd2a8", "#94662b"],
            Self::Wall => ["Wall", INK, INK],
        }
    }
}

/// The path data of what is built.
#[derive(Default)]
pub(super) struct Fabric {
    /// By steps of height above the storey's floor.
    floors: BTreeMap<i32, String>,
    /// What is filled, and what is only a line.
    cuts: BTreeMap<Stuff, [String; 2]>,
    /// Those that come up from below and those that begin here, each as its fill and its lines.
    pub flights: [[String; 2]; 2],
    /// Names, and where they go.
    pub rooms: Vec<(String, DVec2)>,
}

fn path(out: &mut String, data: &str, attributes: std::fmt::Arguments<'_>) {
    if !data.is_empty() {
        put!(out, r#"<path {attributes} d="{data}"/>"#);
    }
}

impl Fabric {
    pub fn floor(&mut self, height: f64) -> &mut String {
        self.floors.entry((height / FLOOR_STEP).round() as i32).or_default()
    }

    pub fn solid(&mut self, stuff: Stuff) -> &mut String {
        &mut self.cuts.entry(stuff).or_default()[0]
    }

    pub fn outline(&mut self, stuff: Stuff) -> &mut String {
        &mut self.cuts.entry(stuff).or_default()[1]
    }

    pub fn draw_floors(&self, out: &mut String) {
        let [[from_below, their_lines], [from_here, _]] = &self.flights;
        path(out, from_below, format_args!(r##"fill="#fff""##));
        flight_lines(their_lines, out);
        for (&step, data) in &self.floors {
            // The further a floor is from the storey's own, the darker.
            let shade = 245 - 5 * step.unsigned_abs().min(7);
            // Under the fill, the stroke shows only around the whole.
            let paint = format!(r#"fill="rgb({shade},{},{})""#, shade - 1, shade - 5);
            path(
                out,
                data,
                format_args!(
                    r#"class="floor" {paint} stroke="{EDGE}" stroke-width="1.4" paint-order="stroke""#
                ),
            );
        }
        path(out, from_here, format_args!(r##"fill="#fff""##));
    }

    pub fn draw_walls(&self, out: &mut String) {
        flight_lines(&self.flights[1][1], out);
        for (stuff, [solid, outline]) in &self.cuts {
            let [name, fill, stroke] = stuff.look();
            let class = name.to_lowercase().replace(' ', "-");
            path(
                out,
                solid,
                format_args!(
                    r#"class="{class}" fill="{fill}" stroke="{stroke}" stroke-width="1" paint-order="stroke""#
                ),
            );
            path(
                out,
                outline,
                format_args!(r#"class="{class}" fill="none" stroke="{stroke}" stroke-width="2""#),
            );
        }
    }
}

fn flight_lines(data: &str, out: &mut String) {
    path(out, data, format_args!(r##"class="stairs" fill="none" stroke="#5a6272" stroke-width="0.8""##));
}

pub(super) fn heat_fill(share: f32) -> String {
    let [red, green, blue] = heat_color(share);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn heat(sheet: &Sheet, heat: &HeatLayer, out: &mut String) {
    let mut steps: BTreeMap<u8, String> = BTreeMap::new();
    // A little more than a tile, so that no crack shows between two.
    let side = (heat.key.tile * sheet.pixels_per_metre * 10.0).ceil() / 10.0 + 0.2;
    for tile in heat.tiles.iter().filter(|tile| sheet.band.holds(tile.y.into())) {
        let [x, y] = tenths(sheet.tile(heat, tile));
        write!(
            steps.entry((tile.share * HEAT_STEPS).round() as u8).or_default(),
            "M{x} {y}h{side:.1}v{side:.1}h-{side:.1}z"
        )
        .ok();
    }
    put!(out, r#"<g class="heat" opacity="0.85" shape-rendering="crispEdges">"#);
    for (step, data) in steps {
        path(out, &data, format_args!(r#"fill="{}""#, heat_fill(f32::from(step) / HEAT_STEPS)));
    }
    put!(out, "</g>");
}

pub(super) fn paths(sheet: &Sheet, showing: &Showing, out: &mut String) {
    let people = showing.people.iter().flat_map(|people| people.shown());
    let people: Vec<Vec<DVec3>> = people.map(|walk| path_corners(&walk.positions, STRAY)).collect();
    for (class, color, paths) in [("simulated", SIMULATED, showing.paths), ("people", PEOPLE, &people[..])] {
        let (width, opacity) =
            if paths.len() > 5 { (1.2, (8.0 / paths.len() as f64).clamp(0.2, 0.6)) } else { (2.0, 0.9) };
        put!(
            out,
            r#"<g class="{class}" fill="none" stroke="{color}" stroke-width="{width}" stroke-opacity="{opacity:.2}">"#
        );
        for corners in paths {
            let mut data = String::new();
            let is_here = |a: &DVec3, b: &DVec3| sheet.band.holds(a.y) || sheet.band.holds(b.y);
            corners
                .chunk_by(is_here)
                .filter(|stretch| stretch.len() > 1)
                .for_each(|stretch| sheet.line(stretch.iter().copied(), &mut data));
            path(out, &data, format_args!(""));
        }
        put!(out, "</g>");
    }
}
