//! Where a patrolling entity is at each moment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Point;
use crate::fields::{is_default, one};

/// A loop from the first point, facing the way that it walks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a patrol, as in {\"points\": [[0, 0, 0], [5, 0, 0]], \"speed\": 1}")]
pub struct Patrol {
    pub points: Vec<Point>,
    /// Metres a second, above 0.
    #[serde(default = "one")]
    pub speed: f64,
    /// Seconds spent at each point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait: f64,
}

/// Where something stands, and the way it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Point,
    /// Degrees. Nothing for a patrol that never leaves its spot.
    pub yaw: Option<f64>,
}

impl Patrol {
    /// Seconds for one round.
    pub fn period(&self) -> f64 {
        self.legs().map(|(from, to)| distance(from, to) / self.speed + self.wait).sum()
    }

    /// It sets off from the first point at once. It waits at each point that it reaches, still facing the way it
    /// came, and then turns on the spot. Nothing if it has no points.
    pub fn pose(&self, seconds: f64) -> Option<Pose> {
        let period = self.period();
        let mut left = if period > 0.0 { seconds.rem_euclid(period) } else { 0.0 };
        let mut pose = Pose { at: *self.points.first()?, yaw: self.legs().filter_map(heading).last() };
        for (from, to) in self.legs() {
            let walking = distance(from, to) / self.speed;
            let share = if left < walking { left / walking } else { 1.0 };
            pose.at = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            pose.yaw = heading((from, to)).or(pose.yaw);
            left -= walking + self.wait;
            if left < 0.0 {
                break;
            }
        }
        Some(pose)
    }

    /// From each point to the next, and from the last to the first.
    pub fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }
}

fn distance(from: Point, to: Point) -> f64 {
    from.iter().zip(to).map(|(from, to)| (to - from) * (to - from)).sum::<f64>().sqrt()
}

fn heading((from, to): (Point, Point)) -> Option<f64> {
    let (x, z) = (to[0] - from[0], to[2] - from[2]);
    (x != 0.0 || z != 0.0).then(|| libm::atan2(x, z).to_degrees())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Motion;

    #[test]
    fn a_patrol_walks_waits_and_turns_by_arithmetic() {
        let patrol = Patrol { points: vec![[0.0; 3], [8.0, 0.0, 0.0]], speed: 2.0, wait: 1.0 };
        assert_eq!(patrol.period(), 10.0);
        for (seconds, x, yaw) in [(0.0, 0.0, 90.0), (4.5, 8.0, 90.0), (6.0, 6.0, -90.0), (19.5, 0.0, -90.0)] {
            assert_eq!(patrol.pose(seconds), Some(Pose { at: [x, 0.0, 0.0], yaw: Some(yaw) }));
        }
        let post = Patrol { points: vec![[1.0; 3]], speed: 1.0, wait: 0.0 };
        assert_eq!(post.pose(3.0), Some(Pose { at: [1.0; 3], yaw: None }));
    }

    #[test]
    fn a_block_goes_there_and_back_in_its_period() {
        let motion = Motion { by: [0.0, 4.0, 0.0], period: 8.0 };
        assert_eq!(
            [0.0, 1.0, 4.0, 6.0, 9.0].map(|seconds| motion.offset(seconds)[1]),
            [0.0, 1.0, 4.0, 2.0, 1.0]
        );
    }
}
