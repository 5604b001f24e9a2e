//! Long straight walks, with which the random searches cover ground quickly.

use glam::{DVec2, Vec3Swizzles};
use rand::RngExt;

use super::floor::{BEARINGS, Spot, Way};
use super::game::{Sneak, Stealth};
use crate::Random;

/// The most steps of the grid in one walk.
const MOST_STEPS: u32 = 6;
/// Metres by which a step's rise may differ from the first's, for the walk to count as straight.
const BUMP: f64 = 0.002;
/// The share of each second that must bring the goal nearer, for a walk toward it to go on.
const GAIN: f64 = 0.8;

impl Stealth {
    /// On the bearing nearest to the target's that is not blocked.
    pub fn stride_toward(&self, from: &Sneak, target: Spot) -> Option<Way> {
        let floor = &self.stage.floor;
        let aim = |spot: Spot| (floor.feet(target) - floor.feet(spot)).xz();
        let wanted = aim(from.spot);
        let along = |bearing: usize| DVec2::from(BEARINGS[bearing].map(f64::from)).normalize().dot(wanted);
        let open = (0..16).filter(|&bearing| floor.walk(from.spot, bearing).is_some());
        let (_, bearing) =
            open.map(|bearing| (along(bearing), bearing)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        self.stride(from, bearing, |way| aim(way.to).length_squared() < aim(way.from).length_squared())
    }

    /// Along one of the best ways to what comes next.
    pub fn stride_onward(&self, from: &Sneak, random: &mut Random) -> Option<Way> {
        let (floor, directions) = (&self.stage.floor, self.guide.directions(&self.stage, from.done));
        let gain =
            |way: Way| (directions.seconds(way.from) - directions.seconds(way.to)) / floor.seconds(way);
        let ways = floor.ways(from.spot).map(|way| (gain(way).max(-1.0) + 0.1 * random.random::<f64>(), way));
        let (_, way) = ways.max_by(|a, b| a.0.total_cmp(&b.0))?;
        match (0..16).find(|&bearing| way.is_walk() && floor.walk(from.spot, bearing) == Some(way.to)) {
            Some(bearing) => self.stride(from, bearing, |next| gain(next) > GAIN),
            None => Some(way),
        }
    }

    /// One step on a bearing, and more while each is `worthwhile`. It stops where there is something to visit.
    fn stride(&self, from: &Sneak, bearing: usize, worthwhile: impl Fn(Way) -> bool) -> Option<Way> {
        let (floor, errands) = (&self.stage.floor, &self.stage.errands);
        let rise = |from: Spot, to: Spot| floor.feet(to).y - floor.feet(from).y;
        let mut end = floor.walk(from.spot, bearing)?;
        let first_rise = rise(from.spot, end);
        for _ in 1..MOST_STEPS {
            let is_fit = |&next: &Spot| {
                (rise(end, next) - first_rise).abs() < BUMP && worthwhile(Way::walk(end, next))
            };
            match floor.walk(end, bearing).filter(is_fit) {
                Some(next) if errands.in_reach(end) & !from.done == 0 => end = next,
                _ => break,
            }
        }
        Some(Way::walk(from.spot, end))
    }
}
