//! Marks that sum up a crowd: paths with arrows, flows, and circles on entities.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use crate::{Color, Overlay, Trail};

/// From early to late. It darkens all the way, in hues that the heat does not have.
pub const TIME_COLORS: [[u8; 3]; 3] = [[60, 205, 235], [20, 105, 215], [12, 22, 84]];
/// Okabe and Ito's colours, which colour-blind people can tell apart. They repeat after the last.
pub const PROFILE_COLORS: [[u8; 3]; 7] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [30, 30, 30],
    [86, 180, 233],
    [230, 159, 0],
];
/// Metres above the floor, which clears the noses of stairs.
const PATH_LIFT: DVec3 = DVec3::new(0.0, 0.2, 0.0);
/// Under each path, so that it stands out from any heat.
const CASING: Color = [255, 255, 255, 150];
const PATH_OPACITY: u8 = 235;
const PATH_WIDTH: f32 = 1.5;
/// Seconds of a path that have one colour, at most.
const LONGEST_STRETCH: f64 = 3.0;
/// Arrows' lengths between one arrow and the next.
const ARROW_GAP: f64 = 14.0;
const FLOW: [u8; 3] = [16, 40, 110];
/// CSS pixels, for a flow that every player takes.
const WIDEST_FLOW: f32 = 11.0;
const DISC: Color = [0, 114, 178, 150];
const RIM: Color = [0, 62, 104, 220];
const CIRCLE_SIDES: u32 = 32;

/// The colour of a moment, from 0 (early) to 1 (late).
pub fn time_color(share: f64) -> [u8; 3] {
    let position = 2.0 * share.clamp(0.0, 1.0);
    let stop = (position as usize).min(1);
    let [from, to] = [stop, stop + 1].map(|stop| DVec3::from(TIME_COLORS[stop].map(f64::from)));
    from.lerp(to, position - stop as f64).to_array().map(|channel| channel.round() as u8)
}

/// Draws at a size that can be read with the whole level in view.
pub struct CrowdPen<'a> {
    pub overlay: Overlay,
    /// Metres: an arrow's length.
    arrow: f64,
    /// Whether marks at a height are wanted.
    shows: &'a dyn Fn(f64) -> bool,
}

impl<'a> CrowdPen<'a> {
    /// `across` is the level's diagonal in metres.
    pub fn new(across: f64, shows: &'a dyn Fn(f64) -> bool) -> Self {
        Self { overlay: Overlay::default(), arrow: (across / 90.0).clamp(0.35, 3.0), shows }
    }

    /// `color` gets the seconds along the trail. Gives the lines that were drawn.
    pub fn path(&mut self, trail: &Trail, color: impl Fn(f64) -> [u8; 3]) -> Vec<[DVec3; 2]> {
        let (mut lines, mut since_arrow) = (Vec::new(), 0.0);
        for [first, last] in trail.stretches((LONGEST_STRETCH / trail.interval).ceil() as usize) {
            let [from, to] = [first, last].map(|index| trail.point(index));
            if from == to || !(self.shows)(from.y) {
                continue;
            }
            let [red, green, blue] = color((first + last) as f64 / 2.0 * trail.interval);
            let (ends, color) = ([from + PATH_LIFT, to + PATH_LIFT], [red, green, blue, PATH_OPACITY]);
            self.overlay.line(ends[0], ends[1], CASING, 2.0 * PATH_WIDTH);
            self.overlay.line(ends[0], ends[1], color, PATH_WIDTH);
            lines.push(ends);
            since_arrow += from.distance(to);
            if since_arrow > ARROW_GAP * self.arrow && from.distance(to) > self.arrow {
                self.arrowhead(ends, 1.4 * self.arrow, color);
                since_arrow = 0.0;
            }
        }
        lines
    }

    /// A way that a `share` of the players took.
    pub fn flow(&mut self, [from, to]: [DVec3; 2], share: f64) {
        if !(self.shows)(from.y) {
            return;
        }
        let ([red, green, blue], ends) = (FLOW, [from + PATH_LIFT, to + PATH_LIFT]);
        let color = [red, green, blue, (110.0 + 145.0 * share.sqrt()) as u8];
        let width = (WIDEST_FLOW * share as f32).max(1.0);
        self.overlay.line(ends[0], ends[1], CASING, width + 2.0);
        self.overlay.line(ends[0], ends[1], color, width);
        let length = self.arrow * (0.6 + 1.6 * share);
        if from.distance(to) > 1.5 * length {
            self.arrowhead(ends, length, color);
        }
    }

    /// A disc whose area is a `share` of its ring's.
    pub fn circle(&mut self, foot: DVec3, share: f64) {
        if !(self.shows)(foot.y) {
            return;
        }
        let (centre, radius) = (foot + PATH_LIFT, 2.8 * self.arrow);
        let spoke = |side| {
            DQuat::from_rotation_y(TAU * f64::from(side) / f64::from(CIRCLE_SIDES)) * DVec3::X * radius
        };
        for [from, to] in (0..CIRCLE_SIDES).map(|side| [spoke(side), spoke(side + 1)]) {
            self.overlay.line(centre + from, centre + to, CASING, 3.25);
            self.overlay.line(centre + from, centre + to, RIM, 1.25);
            self.overlay.triangle([centre, centre + from * share.sqrt(), centre + to * share.sqrt()], DISC);
        }
    }

    fn arrowhead(&mut self, [from, to]: [DVec3; 2], length: f64, color: Color) {
        let (middle, half) = (from.midpoint(to), (to - from).normalize_or_zero() * length / 2.0);
        let side = half.cross(DVec3::Y) * 0.8;
        self.overlay.triangle([middle + half, middle - half + side, middle - half - side], color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_point_the_way_and_the_colour_follows_the_time() {
        let trail = Trail { interval: 1.0, millimetres: (0..=30).map(|x| [-1000 * x, 0, 0]).collect() };
        let mut pen = CrowdPen::new(30.0, &|_| true);
        pen.path(&trail, |seconds| time_color(seconds / 30.0));
        let Overlay { mut lines, triangles } = pen.overlay;
        lines.retain(|line| line.color != CASING);
        assert_eq!((lines.len(), triangles.len()), (10, 5));
        assert!(triangles.iter().all(|([tip, left, right], _)| tip.x < left.x && left.x == right.x));
        assert!(lines.is_sorted_by(|early, late| early.color[1] > late.color[1]));
    }

    #[test]
    fn a_discs_area_is_its_share() {
        let area = |share| {
            let mut pen = CrowdPen::new(30.0, &|_| true);
            pen.circle(DVec3::ZERO, share);
            pen.overlay.triangles.iter().map(|&([a, b, c], _)| (b - a).cross(c - a).length()).sum::<f64>()
        };
        assert!((area(0.3) / area(1.0) - 0.3).abs() < 1e-9);
    }
}
