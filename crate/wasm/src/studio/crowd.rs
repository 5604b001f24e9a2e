//! Asks the crowd, and puts its answers in the picture.

use std::rc::Rc;

use footfall_analysis::crowd::{Crowd, CrowdMarks, HeatKind, HeatLayer, LayerTile, PathStyle, Record};
use footfall_analysis::{HEAT_TILE, Summary, heat_color};
use footfall_boundary::{from_json, to_js};
use footfall_sim::TICKS_PER_SECOND;
use footfall_view::{CrowdPen, Heat, HeatSample, PROFILE_COLORS, Replay, TIME_COLORS, Trail, time_color};
use wasm_bindgen::prelude::*;

use super::Studio;

/// Players in the first screen's loop, at most.
const LOOPED_PLAYERS: usize = 80;
/// Points in all the trails of a replay, at most. Trails get coarser to stay within it.
const TRAIL_POINTS: usize = 2_500_000;
/// Ticks of records that are read between two looks at the clock.
const SLICE_TICKS: u32 = 200_000;
/// Flows that fewer players took, as a share of the busiest one's, are left out.
const THINNEST_FLOW: f64 = 0.08;

#[wasm_bindgen]
impl Studio {
    /// Takes a `Query` as JSON, and says whether counting starts afresh.
    #[wasm_bindgen(js_name = askCrowd)]
    pub fn ask_crowd(&mut self, query: &str) -> Result<bool, JsError> {
        Ok(self.results.crowd.ask(from_json(query)?))
    }

    /// What to tell a worker with the next players that it gets.
    #[wasm_bindgen(js_name = crowdOrder)]
    pub fn crowd_order(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.results.crowd.order())?)
    }

    /// Counts a few of the records that wait, and says whether any are left.
    #[wasm_bindgen(js_name = readRecords)]
    pub fn read_records(&mut self) -> bool {
        self.results.crowd.read_records(SLICE_TICKS)
    }

    /// The players for `Simulator.recount`.
    #[wasm_bindgen(js_name = toRecount, unchecked_return_type = "{ start: number; end: number }[]")]
    pub fn to_recount(&self) -> Result<JsValue, JsError> {
        to_js(&self.results.crowd.to_recount())
    }

    #[wasm_bindgen(js_name = addRecount)]
    pub fn add_recount(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.results.crowd.add_recount(postcard::from_bytes(bytes)?);
        Ok(())
    }

    /// Draws what has been counted so far. `marks` is a `CrowdMarks` as JSON.
    #[wasm_bindgen(js_name = showCrowd, unchecked_return_type = "[CrowdReport, HeatKey] | undefined")]
    pub fn show_crowd(&mut self, marks: &str) -> Result<JsValue, JsError> {
        self.follow_edits();
        let (marks, crowd): (CrowdMarks, _) = (from_json(marks)?, &self.results.crowd);
        let Some((facts, settings)) = &self.results.run else { return Ok(JsValue::UNDEFINED) };
        let (report, layer) = (crowd.report(facts, settings), crowd.heat(marks.storey));
        if report.players == 0 {
            return Ok(JsValue::UNDEFINED);
        }
        let bounds = self.picture.bounds();
        let shows = |height| crowd.layout().storeys.shows(marks.storey, height);
        let pen = || CrowdPen::new(bounds.min.distance(bounds.max), &shows);

        self.picture.heat = Rc::new(paint(&layer));
        self.picture.replay = replay(crowd, marks.together);
        let mut paths = pen();
        match marks.paths {
            Some(PathStyle::Flows) => draw_flows(crowd, &mut paths),
            Some(style) => {
                for record in crowd.records().take(marks.path_count as usize) {
                    let color = |seconds: f64| match style {
                        PathStyle::Profile => PROFILE_COLORS[record.persona.segment % PROFILE_COLORS.len()],
                        _ => time_color(seconds / (report.longest - begins(crowd)).max(1.0)),
                    };
                    let lines = paths.path(&trail(crowd, record, 2), color);
                    self.picture.replay.traced.extend(lines.into_iter().map(|line| (record.agent, line)));
                }
            }
            None => {}
        }
        self.picture.replay.paths = Rc::new(paths.overlay);
        let mut circles = pen();
        if marks.circles {
            draw_circles(crowd, &report.summary, &mut circles);
        }
        self.picture.circles = Rc::new(circles.overlay);
        to_js(&(report, layer.key))
    }

    /// The heat that the query asks for, as a `HeatLayer` in JSON. Storeys count from 0.
    #[wasm_bindgen(js_name = crowdHeat)]
    pub fn crowd_heat(&self, storey: Option<usize>) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.results.crowd.heat(storey))?)
    }

    /// The players whom the filter admits and who have a record, by number.
    #[wasm_bindgen(js_name = listPlayers, unchecked_return_type = "ListedPlayer[]")]
    pub fn list_players(&self) -> Result<JsValue, JsError> {
        to_js(&self.results.crowd.list().collect::<Vec<_>>())
    }

    /// `together` replays everyone by the run's own time.
    #[wasm_bindgen(js_name = setCrowdLook)]
    pub fn set_crowd_look(&mut self, heat_opacity: f32, together: bool) {
        (self.picture.look.heat_opacity, self.picture.look.together) = (heat_opacity, together);
    }
}

pub(super) fn paint(HeatLayer { key, tiles }: &HeatLayer) -> Heat {
    let samples: Vec<_> =
        tiles.iter().map(|&LayerTile { x, z, y, share, .. }| HeatSample { x, z, y, share }).collect();
    let heat = Heat::new(&samples, key.tile, heat_color);
    let is_trodden = matches!(key.kind, HeatKind::Time | HeatKind::Passed);
    if is_trodden && key.tile == f64::from(HEAT_TILE) { heat } else { heat.crisp() }
}

/// Seconds into the run at which the filter's time range begins.
fn begins(crowd: &Crowd) -> f64 {
    f64::from(crowd.query().filter.ticks()[0]) / f64::from(TICKS_PER_SECOND)
}

/// The part of a walk that is within the filter's time range, with a point every `stride` ticks and at its end.
fn trail(crowd: &Crowd, record: &Record, stride: u32) -> Trail {
    let [first, last] = crowd.query().filter.ticks();
    let last = last.min(record.ticks);
    let is_wanted = |tick: u32| tick >= first && ((tick - first).is_multiple_of(stride) || tick == last);
    let points = (0..=last).zip(record.positions()).filter(|&(tick, _)| is_wanted(tick));
    let interval = f64::from(stride) / f64::from(TICKS_PER_SECOND);
    Trail { interval, millimetres: points.map(|(_, position)| position).collect() }
}

fn replay(crowd: &Crowd, together: bool) -> Replay {
    let records = crowd.records().take(if together { usize::MAX } else { LOOPED_PLAYERS });
    let ticks: usize = records.clone().map(|record| record.ticks as usize).sum();
    let stride = ticks.div_ceil(TRAIL_POINTS).max(2) as u32;
    Replay::new(records.map(|record| (record.agent, trail(crowd, record, stride))), begins(crowd))
}

fn draw_flows(crowd: &Crowd, pen: &mut CrowdPen<'_>) {
    let busiest = crowd.flows().lines().map(|flow| flow.players).max().unwrap_or(1);
    for flow in crowd.flows().lines() {
        let share = f64::from(flow.players) / f64::from(busiest);
        if share >= THINNEST_FLOW {
            pen.flow([flow.from.into(), flow.to.into()], share);
        }
    }
}

fn draw_circles(crowd: &Crowd, summary: &Summary, pen: &mut CrowdPen<'_>) {
    for (&foot, entity) in crowd.layout().feet.iter().zip(&summary.entities) {
        pen.circle(foot.into(), f64::from(entity.visited) / f64::from(summary.agents.max(1)));
    }
}

/// Red, green and blue at a place on the heatmap's ramp, from 0 to 1.
#[wasm_bindgen(js_name = heatColor)]
pub fn ramp_color(share: f32) -> Vec<u8> {
    heat_color(share).to_vec()
}

/// The colours of paths: from early to late, and for each profile in turn.
#[wasm_bindgen(js_name = pathColors, unchecked_return_type = "[time: number[][], profiles: number[][]]")]
pub fn path_colors() -> Result<JsValue, JsError> {
    to_js(&(TIME_COLORS, PROFILE_COLORS))
}
