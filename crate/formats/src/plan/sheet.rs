//! From the level to the paper: which storey is drawn, from where, and how large.

use std::fmt::Write;

use footfall_analysis::crowd::{HeatLayer, LayerTile, Storey, Storeys};
use footfall_sim::Scene;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

/// Pixels around the level, for the marks at its edge.
const BORDER: f64 = 14.0;
const MOST_PIXELS_PER_METRE: f64 = 60.0;
/// Metres above the floor at which a plan cuts a grown person's walls.
const CUT: f64 = 1.2;

/// A side level has one, whatever its heights.
pub(crate) fn storeys(scene: &Scene) -> Storeys {
    let storeys = Storeys::new(scene);
    let only = Storey { floor: scene.facts().start[1], slice: 0.0 };
    if storeys.0.is_empty() || scene.world().body.planar { Storeys(vec![only]) } else { storeys }
}

/// Metres right and down the paper.
pub(crate) fn flat(scene: &Scene, point: DVec3) -> DVec2 {
    if scene.world().body.planar { DVec2::new(point.x, -point.y) } else { point.xz() }
}

/// The top left corner of the level on the paper, and its size, in metres.
pub(crate) fn extent(scene: &Scene) -> (DVec2, DVec2) {
    let bounds = scene.world().geometry.bounds;
    // From the side, players and what they find stand above the highest floor.
    let headroom = DVec3::Y * scene.world().player.height * 1.5;
    let [a, b] = [bounds.min, bounds.max + headroom].map(|corner| flat(scene, corner));
    (a.min(b), (b - a).abs().max(DVec2::splat(0.01)))
}

/// The top left corner of a tile of heat, in metres. From the side it stands on its floor.
pub(crate) fn tile_corner(scene: &Scene, [x, z]: [i32; 2], y: f32, side: f64) -> DVec2 {
    flat(scene, DVec3::new(f64::from(x) * side, f64::from(y) + side, f64::from(z) * side))
}

/// The heights of one storey.
#[derive(Clone, Copy)]
pub(crate) struct Band<'a> {
    pub storeys: &'a Storeys,
    pub storey: usize,
}

impl Band<'_> {
    pub fn floor(self) -> f64 {
        self.storeys.0[self.storey].floor
    }

    pub fn holds(self, height: f64) -> bool {
        self.storeys.at(height) == self.storey
    }

    pub fn title(self) -> String {
        format!("Storey {}, floor at {} m", self.storey + 1, self.floor() + 0.0)
    }
}

pub(super) struct Sheet<'a> {
    scene: &'a Scene,
    pub band: Band<'a>,
    corner: DVec2,
    pub pixels_per_metre: f64,
    /// Pixels.
    pub size: DVec2,
}

impl<'a> Sheet<'a> {
    /// As large as fits in `room` pixels.
    pub fn new(scene: &'a Scene, band: Band<'a>, room: [f64; 2]) -> Self {
        let (corner, metres) = extent(scene);
        let pixels_per_metre =
            ((DVec2::from(room) - 2.0 * BORDER) / metres).min_element().min(MOST_PIXELS_PER_METRE);
        Self { scene, band, corner, pixels_per_metre, size: metres * pixels_per_metre + 2.0 * BORDER }
    }

    pub fn is_side(&self) -> bool {
        self.scene.world().body.planar
    }

    pub fn at(&self, point: DVec3) -> DVec2 {
        (flat(self.scene, point) - self.corner) * self.pixels_per_metre + BORDER
    }

    pub fn tile(&self, heat: &HeatLayer, tile: &LayerTile) -> DVec2 {
        (tile_corner(self.scene, [tile.x, tile.z], tile.y, heat.key.tile) - self.corner)
            * self.pixels_per_metre
            + BORDER
    }

    /// How far a point lies toward the viewer.
    pub fn depth(&self, point: DVec3) -> f64 {
        if self.is_side() { point.z } else { point.y }
    }

    /// The depth at which walls are cut. It is a little off any round number, so that no corner lies on it.
    pub fn cut(&self) -> f64 {
        let above_floor = CUT.min(self.scene.world().player.height * 2.0 / 3.0);
        1e-4 + if self.is_side() { 0.0 } else { self.band.floor() + above_floor }
    }

    /// Whether players can get to a floor of this storey at the height of `point`, within `columns` cells of it.
    pub fn is_walked(&self, point: DVec3, columns: i32) -> bool {
        let world = self.scene.world();
        let local = world.geometry.from_level(point.into());
        let around = (-columns..=columns).flat_map(|z| (-columns..=columns).map(move |x| IVec2::new(x, z)));
        let is_here = |cell| {
            (world.grid.height(cell) - local.y).abs() < 0.3 && self.scene.is_reachable(world.grid.place(cell))
        };
        let middle = world.grid.column_at(local);
        !self.is_side()
            && self.band.holds(point.y)
            && around.flat_map(|offset| world.grid.floors(middle + offset)).any(is_here)
    }

    /// Appends a line through points to a path's data.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, data: &mut String) {
        for (place, point) in points.into_iter().enumerate() {
            let [x, y] = tenths(self.at(point));
            write!(data, "{}{x} {y}", if place == 0 { 'M' } else { 'L' }).ok();
        }
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = DVec3>, data: &mut String) {
        self.line(points, data);
        data.push('Z');
    }
}

pub(super) fn tenths(pixels: DVec2) -> [f64; 2] {
    ((pixels * 10.0).round() / 10.0 + 0.0).to_array()
}

/// Where an edge passes a depth. It is the same point whichever way round the edge is given.
pub(super) fn crossing(sheet: &Sheet, [a, b]: [DVec3; 2], depth: f64) -> Option<DVec3> {
    let [low, high] = if sheet.depth(a) < sheet.depth(b) { [a, b] } else { [b, a] };
    let (from, to) = (sheet.depth(low), sheet.depth(high));
    (from < depth && depth <= to).then(|| low.lerp(high, (depth - from) / (to - from)))
}
