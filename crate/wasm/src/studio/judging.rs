//! The findings, the flight to one of them, and the comparison with a pinned run.

use std::rc::Rc;

use footfall_analysis::compare::{CHANGE_TILE, ChangedTile, Comparison, change_color};
use footfall_analysis::findings::merge_floods;
use footfall_boundary::{from_json, to_js};
use footfall_editor::Camera;
use footfall_level::Point;
use footfall_view::{Heat, HeatSample};
use glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::Studio;
use crate::judging::Testimony;

/// Corners of the ring around a spot.
const RING: u32 = 40;

/// The marked spots, and the camera's way to the first.
#[derive(Default)]
pub(super) struct Spots {
    /// Each with its radius.
    marked: Vec<(Point, f64)>,
    flight: Option<[Camera; 2]>,
}

impl Spots {
    /// For each spot in front of the camera: its place in the list, then in pixels its middle and its ring.
    pub fn on_screen(&self, camera: &Camera) -> Vec<(usize, [f64; 2], Vec<[f64; 2]>)> {
        let pixel = |point: DVec3| camera.project(point).map(|pixel| pixel.to_array());
        let spots = self.marked.iter().enumerate().filter_map(|(index, &(at, radius))| {
            let ring = (0..RING).map(|corner| {
                let way = DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(RING));
                pixel(DVec3::from(at) + DVec3::new(way.x, 0.0, way.y) * radius)
            });
            Some((index, pixel(at.into())?, ring.collect::<Option<_>>().unwrap_or_default()))
        });
        spots.collect()
    }
}

impl Testimony {
    pub(super) fn merge(&mut self, other: Self) {
        self.survey = self.survey.take().or(other.survey);
        self.pinned = self.pinned.take().or(other.pinned);
        self.evidence.merge(&other.evidence);
        self.pairs.merge(&other.pairs);
    }
}

#[wasm_bindgen]
impl Studio {
    /// Worst first, with floods merged, over every player so far. There are none until the first has come.
    #[wasm_bindgen(unchecked_return_type = "Finding[] | null")]
    pub fn findings(&self) -> Result<JsValue, JsError> {
        let Testimony { survey, evidence, .. } = &self.results.testimony;
        to_js(&survey.as_ref().map(|survey| merge_floods(&survey.findings(evidence))))
    }

    /// Takes a list of `[point, radius]` as JSON.
    #[wasm_bindgen(js_name = markSpots)]
    pub fn mark_spots(&mut self, spots: &str) -> Result<(), JsError> {
        self.spots.marked = from_json(spots)?;
        Ok(())
    }

    /// Readies `fly` for a spot, and gives the slice under which it shows.
    #[wasm_bindgen(js_name = planFlight)]
    pub fn plan_flight(&mut self, x: f64, y: f64, z: f64, radius: f64) -> Option<f64> {
        let (camera, slice) = self.editor.view_of(DVec3::new(x, y, z), radius);
        self.spots.flight = Some([*self.editor.camera(), camera]);
        slice
    }

    /// Puts the camera a `share` of the way along its flight.
    pub fn fly(&mut self, share: f64) {
        if let Some([from, to]) = &self.spots.flight {
            self.editor.camera_mut().set_between([from, to], share);
        }
    }

    /// With the pinned run, over every player so far.
    #[wasm_bindgen(unchecked_return_type = "Comparison | null")]
    pub fn comparison(&self) -> Result<JsValue, JsError> {
        let Testimony { pinned, pairs, .. } = &self.results.testimony;
        let runs = pinned.as_ref().zip(self.results.run.as_ref());
        to_js(
            &runs.map(|(before, after)| Comparison::new([&before.0, &after.0], [&before.1, &after.1], pairs)),
        )
    }

    /// Draws the comparison's changed tiles in place of the crowd's heatmap, or stops doing so.
    #[wasm_bindgen(js_name = showChange)]
    pub fn show_change(&mut self, shows: bool) {
        self.picture.heat_instead = shows.then(|| {
            let tiles = self.results.testimony.pairs.changed_tiles();
            let most = tiles.iter().map(|tile| tile.change.abs()).fold(0.0, f64::max);
            // The middle of the ramp is left out, so that rounding never gives a small change the other sign.
            let sample = |&ChangedTile { x, z, y, change }: &ChangedTile| {
                let depth = (change.abs() / most).max(0.04);
                HeatSample { x, z, y, share: (0.5 + depth.copysign(change) / 2.0) as f32 }
            };
            let samples: Vec<_> = tiles.iter().map(sample).collect();
            Rc::new(Heat::new(&samples, CHANGE_TILE, |share| change_color(2.0 * share - 1.0)).crisp())
        });
    }
}

/// Red, green and blue for a change from −1 to 1.
#[wasm_bindgen(js_name = changeColor)]
pub fn change_ramp_color(change: f32) -> Vec<u8> {
    change_color(change).to_vec()
}
