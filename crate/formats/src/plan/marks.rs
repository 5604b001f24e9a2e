//! Entities, the start, findings and names.

use footfall_level::{Entity, Level, title};
use glam::{DVec2, DVec3};

use super::sheet::{Sheet, tenths};
use super::{INK, QUIET};
use crate::markup::{Escaped, put};
use crate::results::Showing;

/// Pixels.
const RADIUS: f64 = 8.0;
const FONT: f64 = 11.5;
const LONGEST_NAME: usize = 32;
/// Entities that a plan has room to name.
const FEW: usize = 30;

/// Each built-in type's colour, as in the page, and a sign that tells it apart without the colour.
const SIGNS: [(&str, &str, &str); 10] = [
    ("optional_goal", "#0f8577", "M0-4.5L1.2-1.4H4.4L1.8.6L2.8 3.8L0 1.9L-2.8 3.8L-1.8.6L-4.4-1.4H-1.2Z"),
    ("mandatory_goal", "#16813d", "M-.6 0A1.9 1.9 0 1 1-.6-.1H4.4V2.2M2.3 0V1.6"),
    ("final_goal", "#16813d", "M-2.6 4.3V-4H3.6L2-1.8L3.6.4H-2.6"),
    ("collectible", "#0b7fab", "M0-4.2L3.6 0L0 4.2L-3.6 0Z"),
    ("self_preservation", "#c23a82", "M0-3.8V3.8M-3.8 0H3.8"),
    ("enemy", "#c42b2b", "M-3-3L3 3M3-3L-3 3"),
    ("environment_hazard", "#b85c00", "M0-4L4 3H-4Z"),
    ("poi", "#6d4bd1", "M-4.6 0Q0-5 4.6 0Q0 5-4.6 0M0 0V.1"),
    ("npc", "#3f4f73", "M1.7-2.2A1.7 1.7 0 1 1 1.7-2.3M-3.2 3.8Q0-1.6 3.2 3.8"),
    ("none", "#6b7280", "M0 0V.1"),
];
const OWN_SIGN: (&str, &str) = ("#7a5c3a", "M-2.8-2.8H2.8V2.8H-2.8Z");
/// It points down the paper, as a yaw of 0 does.
const START_SIGN: (&str, &str) = ("#1d63d8", "M0-4V4M-3.2.8L0 4L3.2.8");

fn disc((color, sign): (&str, &str), at: DVec2, turn: f64, out: &mut String) {
    let ([x, y], color) = (tenths(at), Escaped(color));
    put!(
        out,
        r##"<g transform="translate({x} {y}) rotate({turn})" stroke="#fff" stroke-width="1.3"><circle r="{RADIUS}" fill="{color}"/><path fill="none" d="{sign}"/></g>"##
    );
}

pub(super) fn entity(level: &Level, kind: &str, at: DVec2, out: &mut String) {
    let (color, sign) =
        SIGNS.iter().find(|(name, ..)| *name == kind).map_or(OWN_SIGN, |&(_, color, sign)| (color, sign));
    let own = level.types.get(kind).and_then(|definition| definition.color.as_deref());
    disc((own.unwrap_or(color), sign), at, 0.0, out);
}

pub(super) fn start(at: DVec2, yaw: f64, out: &mut String) {
    disc(START_SIGN, at, 0.0 - yaw, out);
}

pub(super) fn finding(number: usize, at: DVec2, out: &mut String) {
    let [x, y] = tenths(at);
    put!(
        out,
        r##"<g transform="translate({x} {y})"><rect x="-9" y="-9" width="18" height="18" rx="4" fill="#fff" stroke="{INK}" stroke-width="1.5"/><text y="4" font-size="11" font-weight="700" text-anchor="middle">{number}</text></g>"##
    );
}

/// Pixels, roughly.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter < '\u{2e80}' { 0.56 * FONT } else { FONT }).sum()
}

pub(super) fn shortened(name: &str) -> String {
    let start: String = name.chars().take(LONGEST_NAME).collect();
    if start.len() < name.len() { start + "…" } else { start }
}

/// The boxes that are taken, each as its middle and half its size.
struct Room {
    size: DVec2,
    taken: Vec<(DVec2, DVec2)>,
}

impl Room {
    /// Takes the first of the places that is free and on the paper.
    fn claim(&mut self, half: DVec2, places: impl IntoIterator<Item = DVec2>) -> Option<DVec2> {
        let is_free = |at: &DVec2| {
            let is_inside = at.cmpge(half).all() && (at + half).cmple(self.size).all();
            is_inside && self.taken.iter().all(|(other, reach)| (at - other).abs().cmpge(half + reach).any())
        };
        places.into_iter().find(is_free).inspect(|&at| self.taken.push((at, half)))
    }

    /// A name that fits nowhere is left out.
    fn label(&mut self, name: &str, at: DVec2, gap: f64, style: &str, out: &mut String) {
        let name = shortened(name);
        let half = DVec2::new(text_width(&name), FONT) / 2.0 + 1.0;
        let ways = [
            [0.0, 0.0],
            [0.0, 1.0],
            [0.0, -1.0],
            [1.0, 0.0],
            [-1.0, 0.0],
            [1.0, 1.0],
            [-1.0, 1.0],
            [1.0, -1.0],
            [-1.0, -1.0],
        ];
        if let Some(middle) = self.claim(half, ways.map(|way| at + DVec2::from(way) * (half + gap))) {
            let [x, y] = tenths(middle + DVec2::Y * 0.35 * FONT);
            put!(out, r#"<text x="{x}" y="{y}"{style}>{}</text>"#, Escaped(&name));
        }
    }
}

/// Among many, only a name that says more than the entity's sign does.
fn caption(entity: &Entity, is_among_few: bool) -> &str {
    let stem = entity.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    match &*entity.name {
        "" if is_among_few && !entity.id.starts_with(&entity.kind) => &entity.id,
        _ if !is_among_few && stem == title(&entity.kind) => "",
        name => name,
    }
}

pub(super) fn draw(sheet: &Sheet, showing: &Showing, rooms: &[(String, DVec2)], out: &mut String) {
    let Showing { level, scene, findings, .. } = *showing;
    // From the side, a mark stands on its floor.
    let lift = if sheet.is_side() { DVec2::NEG_Y * RADIUS } else { DVec2::ZERO };
    let place = |at: [f64; 3]| sheet.band.holds(at[1]).then(|| sheet.at(DVec3::from(at)) + lift);
    let mut names = Vec::new();
    if let Some(at) = place(scene.facts().start) {
        start(at, level.start.map_or(0.0, |start| start.yaw), out);
        names.push(("Start", at));
    }
    for (own, at) in level.entities.iter().filter_map(|own| Some((own, place(own.at)?))) {
        entity(level, &own.kind, at, out);
        names.push((caption(own, level.entities.len() <= FEW), at));
    }

    let mut room =
        Room { size: sheet.size, taken: names.iter().map(|&(_, at)| (at, DVec2::splat(RADIUS))).collect() };
    for (number, at) in findings.iter().zip(1..).filter_map(|(own, number)| Some((number, place(own.at)?))) {
        let ways = [[0.0, 0.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|way| at + DVec2::from(way) * 17.5);
        finding(number, room.claim(DVec2::splat(9.0), ways).unwrap_or(at), out);
    }
    put!(
        out,
        r##"<g font-size="{FONT}" text-anchor="middle" stroke="#fff" stroke-width="3" stroke-opacity="0.85" paint-order="stroke">"##
    );
    for (name, at) in names.into_iter().filter(|(name, _)| !name.is_empty()) {
        room.label(name, at, RADIUS + 0.5, "", out);
    }
    let quiet = format!(r#" fill="{QUIET}" font-style="italic""#);
    let notes = level.notes.iter().filter_map(|note| Some((&note.text, place(note.at)?)));
    for (name, at) in rooms.iter().map(|(name, at)| (name, *at)).chain(notes) {
        room.label(name, at, 2.5 * RADIUS, &quiet, out);
    }
    put!(out, "</g>");
}
