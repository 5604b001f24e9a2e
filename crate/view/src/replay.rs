//! The walks that are kept, as paths and as moving players.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec3, IVec3};

use crate::{Color, Overlay};

/// More paths than this would hide the floor.
const PATHS: u32 = 20;
const PATH: Color = [20, 100, 220, 130];
/// Metres above the floor, which clears the noses of stairs.
const PATH_LIFT: f64 = 0.2;
/// Metres that a drawn path may stray from the walk.
const STRAY: f64 = 0.04;
/// Seconds between one player setting out and the next.
const STAGGER: f64 = 0.9;
const FEWEST_PLAYERS: usize = 5;
/// Seconds that a player stands where its walk ended, before it sets out again.
const PAUSE: f64 = 1.0;

/// Where one player was, at even times.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Seconds from one point to the next.
    pub interval: f64,
    pub millimetres: Vec<[i32; 3]>,
}

impl Trail {
    fn point(&self, index: usize) -> DVec3 {
        IVec3::from(self.millimetres[index.min(self.millimetres.len() - 1)]).as_dvec3() / 1000.0
    }

    fn looped(&self, seconds: f64) -> DVec3 {
        let round = (self.millimetres.len() - 1) as f64 * self.interval + PAUSE;
        let step = seconds.rem_euclid(round) / self.interval;
        self.point(step as usize).lerp(self.point(step as usize + 1), step.fract())
    }

    /// One line for each straight stretch.
    fn trace(&self, paths: &mut Overlay, color: Color, width: f32) {
        let lift = DVec3::Y * PATH_LIFT;
        let mut from = 0;
        for to in 1..self.millimetres.len() {
            let (start, next) = (self.point(from), self.point(to + 1));
            let strays = |index: usize| {
                let offset = self.point(index) - start;
                let way = (next - start).normalize_or_zero();
                offset.distance(way * offset.dot(way).clamp(0.0, next.distance(start))) > STRAY
            };
            if to + 1 == self.millimetres.len() || (from + 1..=to).any(strays) {
                paths.line(start + lift, self.point(to) + lift, color, width);
                from = to;
            }
        }
    }
}

/// Trails by their player's number.
#[derive(Clone, Default)]
pub struct Replay {
    trails: BTreeMap<u32, Trail>,
    pub(crate) paths: Rc<Overlay>,
}

impl Replay {
    pub fn add(&mut self, agent: u32, trail: Trail) {
        if trail.millimetres.is_empty() {
            return;
        }
        if agent < PATHS {
            // While a renderer holds the old paths this copies them, which is how it sees the change.
            trail.trace(Rc::make_mut(&mut self.paths), PATH, 1.25);
        }
        self.trails.insert(agent, trail);
    }

    pub fn is_empty(&self) -> bool {
        self.trails.is_empty()
    }

    /// Where the players stand. Each walks its trail again and again, out of step with the others.
    pub(crate) fn players(&self, seconds: f64) -> impl Iterator<Item = DVec3> {
        let walked = |trail: &Trail| trail.millimetres.len() as f64 * trail.interval;
        let usual = self.trails.values().map(walked).sum::<f64>() / self.trails.len().max(1) as f64;
        // Short walks mean a small level, which a crowd would hide.
        let count = ((usual / STAGGER) as usize).max(FEWEST_PLAYERS);
        self.trails
            .iter()
            .take(count)
            .map(move |(&agent, trail)| trail.looped(seconds + f64::from(agent) * STAGGER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn there_and_back() -> Replay {
        let mut replay = Replay::default();
        let millimetres = [0, 1_000, 2_000, 3_000, 2_000, 1_000].map(|x| [x, 0, 0]).to_vec();
        replay.add(0, Trail { interval: 0.5, millimetres });
        replay
    }

    #[test]
    fn a_player_walks_waits_and_sets_out_again() {
        let x_at = |seconds| there_and_back().players(seconds).next().unwrap().x;
        assert_eq!([0.25, 1.5, 3.0, 3.75].map(x_at), [0.5, 3.0, 1.0, 0.5]);
    }

    #[test]
    fn a_path_keeps_only_its_turns() {
        let ends: Vec<_> =
            there_and_back().paths.lines.iter().map(|line| line.ends.map(|end| end.x)).collect();
        assert_eq!(ends, [[0.0, 3.0], [3.0, 1.0]]);
    }
}
