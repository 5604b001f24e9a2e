//! The walks that are kept, as paths and as moving players.

use std::rc::Rc;

use glam::{DVec3, IVec3};

use crate::{Look, Overlay};

/// Metres that a drawn path may stray from the walk.
const STRAY: f64 = 0.04;
/// Seconds between one player setting out and the next.
const STAGGER: f64 = 0.9;
const FEWEST_PLAYERS: usize = 5;
/// Seconds that a player stands where its walk ended, before it leaves or sets out again.
const PAUSE: f64 = 1.0;

/// Where one player was, at even times.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Seconds from one point to the next.
    pub interval: f64,
    pub millimetres: Vec<[i32; 3]>,
}

impl Trail {
    pub(crate) fn point(&self, index: usize) -> DVec3 {
        IVec3::from(self.millimetres[index.min(self.millimetres.len() - 1)]).as_dvec3() / 1000.0
    }

    /// Seconds from its first point to the end of the pause after its last.
    fn round(&self) -> f64 {
        (self.millimetres.len() - 1) as f64 * self.interval + PAUSE
    }

    fn at(&self, seconds: f64) -> DVec3 {
        let step = seconds / self.interval;
        self.point(step as usize).lerp(self.point(step as usize + 1), step.fract())
    }

    /// The first and last point of each straight stretch, none of more than `longest` steps.
    pub(crate) fn stretches(&self, longest: usize) -> impl Iterator<Item = [usize; 2]> {
        let mut from = 0;
        (1..self.millimetres.len()).filter_map(move |to| {
            let (start, next) = (self.point(from), self.point(to + 1));
            let strays = |index: usize| {
                let offset = self.point(index) - start;
                let way = (next - start).normalize_or_zero();
                offset.distance(way * offset.dot(way).clamp(0.0, next.distance(start))) > STRAY
            };
            let ends =
                to + 1 == self.millimetres.len() || to - from == longest || (from + 1..=to).any(strays);
            ends.then(|| [std::mem::replace(&mut from, to), to])
        })
    }
}

/// Trails, each with its player's number.
#[derive(Clone, Default)]
pub struct Replay {
    trails: Vec<(u32, Trail)>,
    /// Seconds into the run at which the trails begin.
    begins: f64,
    pub paths: Rc<Overlay>,
    /// The lines of `paths` that are one player's, with its number.
    pub traced: Vec<(u32, [DVec3; 2])>,
}

impl Replay {
    pub fn new(trails: impl IntoIterator<Item = (u32, Trail)>, begins: f64) -> Self {
        let trails = trails.into_iter().filter(|(_, trail)| !trail.millimetres.is_empty()).collect();
        Self { trails, begins, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.trails.is_empty()
    }

    /// The number and the feet of each player that is drawn. Unless they are together, a few walk their trails again
    /// and again, out of step.
    pub fn standing(&self, look: Look) -> impl Iterator<Item = (u32, DVec3)> {
        let walked = |(_, trail): &(u32, Trail)| trail.millimetres.len() as f64 * trail.interval;
        let usual = self.trails.iter().map(walked).sum::<f64>() / self.trails.len().max(1) as f64;
        // Short walks mean a small level, which a crowd would hide.
        let count = if look.together { usize::MAX } else { ((usual / STAGGER) as usize).max(FEWEST_PLAYERS) };
        self.trails.iter().take(count).zip(0_u32..).filter_map(move |((agent, trail), place)| {
            let looped = || (look.seconds + f64::from(place) * STAGGER).rem_euclid(trail.round());
            let seconds = if look.together { look.seconds - self.begins } else { looped() };
            (0.0..=trail.round()).contains(&seconds).then(|| (*agent, trail.at(seconds)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn there_and_back() -> Trail {
        Trail {
            interval: 0.5,
            millimetres: [0, 1_000, 2_000, 3_000, 2_000, 1_000].map(|x| [x, 0, 0]).to_vec(),
        }
    }

    #[test]
    fn a_player_walks_waits_and_sets_out_again() {
        let replay = Replay::new([(0, there_and_back())], 0.0);
        let x_at = |seconds| replay.standing(Look { seconds, ..Look::default() }).next().unwrap().1.x;
        assert_eq!([0.25, 1.5, 3.0, 3.75].map(x_at), [0.5, 3.0, 1.0, 0.5]);
    }

    #[test]
    fn together_everyone_keeps_the_runs_own_time_and_then_leaves() {
        let replay = Replay::new((0..40).map(|agent| (agent, there_and_back())), 10.0);
        let xs_at = |seconds| {
            replay
                .standing(Look { seconds, together: true, ..Look::default() })
                .map(|(_, feet)| feet.x)
                .collect::<Vec<_>>()
        };
        assert_eq!([9.0, 10.25, 13.0, 14.0].map(xs_at), [vec![], vec![0.5; 40], vec![1.0; 40], vec![]]);
    }

    #[test]
    fn a_path_keeps_only_its_turns() {
        let stretches = |longest| there_and_back().stretches(longest).collect::<Vec<_>>();
        assert_eq!(stretches(usize::MAX), [[0, 3], [3, 5]]);
        assert_eq!(stretches(2), [[0, 2], [2, 3], [3, 5]]);
    }
}
