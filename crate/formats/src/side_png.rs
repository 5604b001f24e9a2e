//! A side level and what a solver found in it, as a PNG. +x is to the right and +y is up.

use std::io::Write;

use footfall_analysis::exhibit::Exhibit;
use footfall_analysis::heat_color;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Pixels along the longer side, at most.
const LONGEST: f64 = 3200.0;
const MOST_PIXELS_PER_METRE: f64 = 48.0;
/// Metres.
const MARGIN: f64 = 1.0;
const AIR: [u8; 3] = [250, 250, 248];
const SOLID: [u8; 3] = [128, 135, 147];
const DEADLY: [u8; 3] = [214, 32, 32];

struct Canvas {
    /// The level's point at the top left.
    corner: DVec2,
    pixels_per_metre: f64,
    width: usize,
    colors: Vec<[u8; 3]>,
}

impl Canvas {
    fn pixel(&self, point: DVec2) -> DVec2 {
        (point - self.corner) * DVec2::new(1.0, -1.0) * self.pixels_per_metre
    }

    /// Paints every pixel that a convex shape covers, and at least one across.
    fn fill(&mut self, corners: &[DVec2], color: [u8; 3]) {
        let corners: Vec<DVec2> = corners.iter().map(|&corner| self.pixel(corner)).collect();
        let span = |values: &mut dyn Iterator<Item = f64>| {
            values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                (low.min(value), high.max(value))
            })
        };
        let whole = |(low, high): (f64, f64), most: usize| {
            let first = (low.round() as usize).min(most);
            first..(high.round() as usize).max(first + 1).min(most)
        };
        let (top, bottom) = span(&mut corners.iter().map(|corner| corner.y));
        for row in whole((top, bottom), self.colors.len() / self.width) {
            let y = (row as f64 + 0.5).clamp(top, bottom);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut crossings = edges
                .filter(|(a, b)| (a.y.min(b.y)..=a.y.max(b.y)).contains(&y))
                .map(|(a, b)| if a.y == b.y { a.x } else { a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y) });
            self.colors[row * self.width..][whole(span(&mut crossings), self.width)].fill(color);
        }
    }

    /// `width` is in pixels.
    fn line(&mut self, from: DVec2, to: DVec2, width: f64, color: [u8; 3]) {
        let aside = (to - from).normalize_or_zero().perp() * width / 2.0 / self.pixels_per_metre;
        self.fill(&[from - aside, to - aside, to + aside, from + aside], color);
    }
}

/// `outlines` are the level's convex shapes, each with whether it is deadly. The exhibit's tiles stand upright.
pub fn write(outlines: &[(Vec<DVec2>, bool)], exhibit: &Exhibit, out: impl Write) -> std::io::Result<()> {
    let tiles = exhibit.shading.iter().flat_map(|shading| {
        shading.tiles.iter().map(|&(x, _, y, share)| {
            let corner = DVec2::new(f64::from(x) * shading.tile, y.into());
            ([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|way| corner + way * shading.tile), share)
        })
    });
    let points =
        outlines.iter().flat_map(|(corners, _)| corners.clone()).chain(tiles.clone().flat_map(|tile| tile.0));
    let (min, max) = points
        .map(|point| (point, point))
        .reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
        .unwrap_or_default();
    let size = max - min + 2.0 * MARGIN;
    let pixels_per_metre = (LONGEST / size.max_element()).min(MOST_PIXELS_PER_METRE);
    let [width, height] = (size * pixels_per_metre).ceil().as_usizevec2().to_array();
    let corner = DVec2::new(min.x - MARGIN, max.y + MARGIN);
    let mut canvas = Canvas { corner, pixels_per_metre, width, colors: vec![AIR; width * height] };

    tiles.for_each(|(corners, share)| canvas.fill(&corners, heat_color(share)));
    for (corners, is_deadly) in outlines.iter().filter(|(corners, _)| !corners.is_empty()) {
        canvas.fill(corners, if *is_deadly { DEADLY } else { SOLID });
    }
    for stroke in &exhibit.strokes {
        let [red, green, blue, _] = stroke.color;
        for pair in stroke.points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|point| DVec3::from(point).xy());
            canvas.line(from, to, stroke.width.into(), [red, green, blue]);
        }
    }
    crate::heatmap_png::encode(&canvas.colors, width, out)
}
