//! Ramps and stairs, which rise along the drag and reach the ledge that it ends on.

use footfall_level::{Shape, Sort};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use super::draw::{LEVEL, Plan};
use crate::frame::{Frame, HAIR, THIN, grown, nearest_axis, yaw_of};
use crate::pick::Hit;
use crate::{Editor, Ray, Tool};

/// Metres. A smaller difference in height is no ledge.
const LEDGE: f64 = 0.15;
/// Metres: the width that a straight drag gives.
const USUAL_WIDTH: f64 = 1.5;
/// Metres short of a ledge that a drag may end and still reach it.
const REACH: f64 = 0.6;
/// Rise over run. A higher ledge is reached only by ending the drag on its top.
const STEEPEST: f64 = 2.0;
/// Rise over run, where no ledge sets it.
const STAIRS_PITCH: f64 = 0.6;
const RAMP_PITCH: f64 = 0.4;

impl Editor {
    pub(super) fn plan_slope(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let (snap, start) = (self.snap(), self.footing(hit));
        let under = self.cast(self.camera.ray(pixel)).filter(|under| (under.point.y - start.y).abs() > HAIR);
        let end =
            under.as_ref().map(|under| under.point).or_else(|| self.on_plane(pixel, start, DVec3::Y))?;
        let is_level = under.as_ref().is_some_and(|under| !under.is_upright() && !under.sliced);
        // A drag from a ledge down to a floor makes the same flight.
        let descends = is_level && end.y < start.y - LEDGE && hit.thing.is_some();
        let (foot, head) = if descends { (end, start) } else { (start, end) };
        let on_ledge = (is_level && head.y > foot.y + LEDGE).then_some(head.y);
        let (foot, head) = (snap.point(foot, LEVEL), snap.point(head, LEVEL).with_y(foot.y));

        let ahead = nearest_axis(head - foot);
        let aside = (head - foot).reject_from(ahead);
        let (foot, width) =
            if aside.length() < 1.0 { (foot, USUAL_WIDTH) } else { (foot + aside / 2.0, aside.length()) };
        let dragged = (head - foot).dot(ahead).max(snap.step().min(0.5));

        let ledges =
            on_ledge.map_or_else(|| self.ledges_at(foot + ahead * dragged, dragged), |top| vec![top]);
        let reached = ledges.into_iter().find_map(|top| {
            let probe = Ray { origin: foot.with_y(top - 0.02), direction: ahead };
            let run = self.cast(probe).map(|edge| (edge.point - foot).dot(ahead));
            Some((run.filter(|run| (0.25..=dragged + REACH).contains(run))?, top - foot.y))
        });
        let (run, rise) =
            reached.unwrap_or((dragged, on_ledge.map_or(self.walkable_rise(dragged), |top| top - foot.y)));
        let frame =
            Frame { at: foot + ahead * run / 2.0, size: DVec3::new(width, rise, run), yaw: yaw_of(ahead) };
        Some(Plan::single(frame, if self.tool == Tool::Ramp { Shape::Ramp } else { Shape::Stairs }))
    }

    /// The tops of the blocks at the head of a flight that it could reach, lowest first.
    fn ledges_at(&self, head: DVec3, run: f64) -> Vec<f64> {
        let reach = DVec3::new(1.0, 0.0, 1.0) * (REACH + THIN);
        let column = grown(Bounds::around([head, head + DVec3::Y * run * STEEPEST]), reach);
        // A wall's top is no ledge, but a floor that is level with it is.
        let frames = self.document.solids_near(column).map(Frame::of_block).filter(|frame| !frame.is_wall());
        let within = frames.map(Frame::top).filter(|top| (LEDGE..=run * STEEPEST).contains(&(top - head.y)));
        let mut tops: Vec<f64> = within.collect();
        tops.order_by(f64::total_cmp);
        tops
    }

    fn walkable_rise(&self, run: f64) -> f64 {
        let steepest = 0.9 * libm::tan(self.level().player.slope.to_radians());
        let rise = run * if self.tool == Tool::Ramp { RAMP_PITCH.min(steepest) } else { STAIRS_PITCH };
        let rounded = if rise >= 0.25 { (rise * 4.0 + HAIR).floor() / 4.0 } else { rise.max(0.05) };
        rounded.min(self.document.storey())
    }
}
