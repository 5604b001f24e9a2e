//! A decision in the view: a line to each candidate, and there a column of its terms.

use footfall_editor::{Camera, ICON_PIXELS};
use footfall_level::Sort;
use footfall_sim::watch::{Decision, Prospect, Source};
use glam::DVec3;

use super::{HALO, LIFT, faded};
use crate::{Color, Overlay};

/// After Paul Tol's schemes, which colour-blind people can tell apart.
const TERM_COLORS: [[u8; 3]; 17] = [
    [170, 68, 153],
    [238, 102, 119],
    [51, 187, 238],
    [221, 170, 51],
    [34, 136, 51],
    [136, 34, 85],
    [153, 153, 153],
    [238, 119, 51],
    [68, 85, 204],
    [204, 51, 17],
    [102, 51, 51],
    [68, 170, 153],
    [153, 153, 51],
    [0, 68, 136],
    [187, 153, 221],
    [119, 170, 102],
    [102, 34, 170],
];
const INK: Color = [30, 34, 48, 255];
/// Pixels for a score of 1, unless that would make a column taller than the most.
const UNIT_PIXELS: f32 = 34.0;
const MOST_PIXELS: f32 = 76.0;

/// By its place among the terms.
pub fn term_color(term: usize) -> [u8; 3] {
    TERM_COLORS[term % TERM_COLORS.len()]
}

pub(super) fn draw(overlay: &mut Overlay, decision: &Decision, camera: &Camera) {
    let from = DVec3::from(decision.from) + LIFT;
    let height = |candidate: &Prospect| candidate.terms.iter().map(|term| term.abs()).sum::<f32>();
    let unit = UNIT_PIXELS.min(MOST_PIXELS / decision.candidates.iter().map(height).fold(0.0, f32::max));
    // The better lie on top, and the chosen on top of all.
    let mut candidates: Vec<_> = decision.candidates.iter().rev().collect();
    candidates.order_by_key(|candidate| candidate.is_chosen);
    for candidate in &candidates {
        let (opacity, width) = if candidate.chance > 0.0 { (150, 1.25) } else { (50, 1.0) };
        overlay.line(from, DVec3::from(candidate.at) + LIFT, faded(INK, opacity), width);
    }
    for candidate in candidates {
        draw_column(overlay, candidate, unit, camera);
    }
}

/// What adds is stacked upward from a base line, and what takes away downward.
fn draw_column(overlay: &mut Overlay, candidate: &Prospect, unit: f32, camera: &Camera) {
    let foot = DVec3::from(candidate.at) + LIFT;
    let pixel = camera.metres_per_pixel(foot);
    let aside = if candidate.source == Source::Entity { -0.9 * ICON_PIXELS } else { 0.0 };
    let at = |across: f64, score: f32| {
        foot + (camera.right() * (aside + across) + camera.up() * f64::from(score * unit)) * pixel
    };
    let width = if candidate.is_chosen {
        11.0
    } else if candidate.chance > 0.0 {
        7.0
    } else {
        5.0
    };
    let [below, above] =
        [f32::min, f32::max].map(|part| candidate.terms.iter().map(|&term| part(term, 0.0)).sum::<f32>());
    let (rim, thickness) = if candidate.is_chosen { (INK, 2.0) } else { (HALO, 1.0) };
    overlay.line(
        at(0.0, below - thickness / unit),
        at(0.0, above + thickness / unit),
        rim,
        width + 2.0 * thickness,
    );
    let mut reached = [0.0; 2];
    for (term, &value) in candidate.terms.iter().enumerate().filter(|(_, value)| **value != 0.0) {
        let ([red, green, blue], end) = (term_color(term), &mut reached[usize::from(value > 0.0)]);
        overlay.line(at(0.0, *end), at(0.0, *end + value), [red, green, blue, 255], width);
        *end += value;
    }
    let arm = f64::from(width) / 2.0 + 2.0;
    overlay.line(at(-arm, 0.0), at(arm, 0.0), INK, 1.5);
}
