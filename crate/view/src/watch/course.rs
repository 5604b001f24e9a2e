//! Where a watched player goes.

use footfall_sim::TICKS_PER_SECOND;
use glam::{DVec3, IVec3};

/// Millimetres by which one step may differ from the last, through rounding, on a straight stretch.
const ROUNDING: i32 = 2;
/// The most corners that are drawn. A longer path loses its beginning.
const MOST_CORNERS: usize = 3_000;

/// A walk's corners, each with its second.
#[derive(Clone, Debug, Default)]
pub struct Course(Vec<(f64, DVec3)>);

impl Course {
    /// From the feet at each tick, in millimetres.
    pub fn new(positions: &[[i32; 3]]) -> Self {
        let at = |tick: usize| IVec3::from(positions[tick]);
        let bends = |tick: usize| {
            (at(tick + 1) - at(tick) - (at(tick) - at(tick - 1))).abs().max_element() > ROUNDING
        };
        let corners =
            (0..positions.len()).filter(|&tick| tick == 0 || tick + 1 == positions.len() || bends(tick));
        Self(
            corners
                .map(|tick| (tick as f64 / f64::from(TICKS_PER_SECOND), at(tick).as_dvec3() / 1000.0))
                .collect(),
        )
    }

    pub(super) fn at(&self, seconds: f64) -> DVec3 {
        match self.0.split_at(self.passed(seconds)) {
            ([.., (left, from)], [(reached, to), ..]) => from.lerp(*to, (seconds - left) / (reached - left)),
            ([.., (_, end)], []) | ([], [(_, end), ..]) => *end,
            ([], []) => DVec3::ZERO,
        }
    }

    pub(super) fn until(&self, seconds: f64) -> Vec<DVec3> {
        let passed = self.passed(seconds);
        let corners = self.0[passed.saturating_sub(MOST_CORNERS)..passed].iter().map(|&(_, at)| at);
        corners.chain([self.at(seconds)]).collect()
    }

    fn passed(&self, seconds: f64) -> usize {
        self.0.partition_point(|&(reached, _)| reached <= seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_course_keeps_its_turns_and_its_stops() {
        let course = Course::new(&[0, 350, 701, 1_050, 1_050, 1_050, 700].map(|x| [x, 0, 0]));
        let xs: Vec<_> = course.until(f64::INFINITY).iter().map(|at| at.x).collect();
        assert_eq!(xs, [0.0, 1.05, 1.05, 0.7, 0.7]);
        assert_eq!(
            [0.1, 0.4, 0.55, 9.0].map(|seconds| (course.at(seconds).x * 1e3).round()),
            [350., 1050., 875., 700.]
        );
    }
}
