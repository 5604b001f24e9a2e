//! Snapping to the grid and to other blocks.

use footfall_world::solid::Bounds;
use glam::DVec3;

use crate::Editor;
use crate::document::Selection;
use crate::frame::{Frame, grown};
use crate::thing::Listed;

/// Pixels within which another block's side attracts.
const MAGNET: f64 = 7.0;
/// Metres within which a wall attracts the edge of a room or another wall.
const WALL_MAGNET: f64 = 0.6;
/// Metres: the step while snapping is off.
const FINEST: f64 = 0.01;

/// Snapping, as it holds for one position of the pointer.
pub(crate) struct Snap<'a> {
    editor: &'a Editor,
    on: bool,
    /// Being dragged, so they do not attract.
    own: Option<&'a Selection>,
}

impl Editor {
    /// Holding Ctrl reverses the setting.
    pub(crate) fn snap(&self) -> Snap<'_> {
        Snap { editor: self, on: self.snapping != self.modifiers.ctrl, own: None }
    }
}

impl<'a> Snap<'a> {
    pub fn ignoring(self, own: &'a Selection) -> Self {
        Self { own: Some(own), ..self }
    }

    pub fn step(&self) -> f64 {
        if self.on { self.editor.grid } else { FINEST }
    }

    pub fn length(&self, metres: f64) -> f64 {
        (metres / self.step()).round() * self.step()
    }

    pub fn angle(&self, degrees: f64) -> f64 {
        let step = if self.on { 15.0 } else { 1.0 };
        (degrees / step).round() * step
    }

    /// To the grid, keeping the height. From the side, to the grid in the plane of play.
    pub fn to_grid(&self, point: DVec3) -> DVec3 {
        if self.editor.is_side() {
            return DVec3::new(self.length(point.x), self.length(point.y), 0.0);
        }
        DVec3::new(self.length(point.x), point.y, self.length(point.z))
    }

    /// Along each of two directions, to a near block's side or else to the grid.
    pub fn point(&self, point: DVec3, directions: [DVec3; 2]) -> DVec3 {
        directions.into_iter().fold(point, |point, direction| {
            let raw = point.dot(direction);
            let pull = self.attraction(Bounds::around([point]), direction, &[raw], self.length(raw) - raw);
            point + direction * pull
        })
    }

    /// To the middle of a near wall, so that rooms share it, or else to the grid.
    pub fn wall_point(&self, point: DVec3) -> DVec3 {
        let reach = (MAGNET * self.editor.camera.metres_per_pixel(point)).clamp(WALL_MAGNET, 2.0);
        let around = grown(Bounds::around([point]), DVec3::new(reach, 0.3, reach));
        let walls: Vec<Frame> = self.neighbours(around).filter(|frame| frame.is_wall()).collect();
        [DVec3::X, DVec3::Z].into_iter().fold(self.to_grid(point), |snapped, axis| {
            let middles = walls.iter().filter(|wall| wall.across().dot(axis).abs() == 1.0);
            let pull = least(middles.map(|wall| (wall.at - point).dot(axis)));
            pull.map_or(snapped, |pull| snapped + axis * ((point - snapped).dot(axis) + pull))
        })
    }

    /// How far to move `frame` along a direction: until its sides meet a near block's, or by whole steps.
    pub fn shift(&self, frame: Frame, direction: DVec3, raw: f64) -> f64 {
        let moved = Frame { at: frame.at + direction * raw, ..frame };
        let (low, high) = moved.span(direction);
        raw + self.attraction(moved.bounds(), direction, &[low, high], self.length(raw) - raw)
    }

    /// The same, for the one side of `frame` that faces `direction`.
    pub fn pull(&self, frame: Frame, direction: DVec3, raw: f64) -> f64 {
        let moved = Frame { at: frame.at + direction * raw, ..frame };
        raw + self.attraction(moved.bounds(), direction, &[moved.span(direction).1], self.length(raw) - raw)
    }

    /// The least shift that lays one of `edges` on the side of a block near `bounds`, or else `to_grid`.
    fn attraction(&self, bounds: Bounds, direction: DVec3, edges: &[f64], to_grid: f64) -> f64 {
        let pixel = self.editor.camera.metres_per_pixel(bounds.min.midpoint(bounds.max));
        let reach = (MAGNET * pixel).min(self.step() / 2.0);
        let square = self
            .neighbours(grown(bounds, DVec3::splat(reach)))
            .filter(|frame| frame.pulled(direction, 0.0).is_some());
        let sides = square.flat_map(|frame| <[f64; 2]>::from(frame.span(direction)));
        let pulls = sides.flat_map(|side| edges.iter().map(move |edge| side - edge));
        least(pulls).filter(|pull| pull.abs() <= reach).unwrap_or(to_grid)
    }

    fn neighbours(&self, bounds: Bounds) -> impl Iterator<Item = Frame> {
        let near = self.on.then(|| self.editor.document.solids_near(bounds)).into_iter().flatten();
        near.filter(|block| self.own.is_none_or(|own| !own.contains(&block.thing()))).map(Frame::of_block)
    }
}

fn least(values: impl Iterator<Item = f64>) -> Option<f64> {
    values.min_by(|a, b| a.abs().total_cmp(&b.abs()))
}
