//! A solution as a track, and its figures.

use footfall_analysis::exhibit::Actor;
use footfall_level::to_millimetres;
use footfall_sim::Scene;
use glam::DVec3;

use super::StealthWay;
use super::game::Stealth;
use super::motion::Glide;
use crate::Solution;

/// Seconds between the moments at which risk is measured, at most.
const RISK_STEP: f64 = 0.25;
/// Seconds. A shorter wait or walk is only rounding.
const NO_TIME: f64 = 1e-6;

/// A moment, where the feet are then, and the doors that are open on the way there.
type Corner = (f64, DVec3, u32);

impl Stealth {
    fn corners(&self, solution: &Solution<Self>) -> Vec<Corner> {
        let floor = &self.stage.floor;
        let mut corners = vec![(0.0, floor.feet(floor.start()), 0)];
        for (action, states) in solution.actions.iter().zip(solution.states.windows(2)) {
            let (before, after) = (states[0], states[1]);
            let departure = after.time - floor.seconds(action.way);
            if departure > before.time + NO_TIME {
                corners.push((departure, floor.feet(before.spot), before.opened));
            }
            let legs =
                floor.legs(action.way).filter(|leg| leg.from != leg.to || leg.during[1] > leg.during[0]);
            corners.extend(legs.map(|leg| (departure + leg.during[1], leg.to, after.opened)));
        }
        // Legs that take no time meet in one corner, but for rounding.
        corners.dedup_by(|later, sooner| {
            let is_instant = later.0 < sooner.0 + NO_TIME;
            if is_instant {
                later.0 = sooner.0;
            }
            is_instant && later.1.distance(sooner.1) < 1e-4
        });
        corners
    }

    pub fn actor(&self, solution: &Solution<Self>, scene: &Scene) -> Actor {
        let origin = scene.world().geometry.origin;
        let corners = self.corners(solution).into_iter();
        Actor { track: corners.map(|(seconds, feet, _)| (seconds, (feet + origin).to_array())).collect() }
    }

    pub fn measure(&self, solution: &Solution<Self>, number: Option<u32>) -> StealthWay {
        let stage = &self.stage;
        let risk_along = |pair: &[Corner]| {
            let ((begins, from, _), (ends, to, opened)) = (pair[0], pair[1]);
            let centre = Glide::between(from, to, [begins, ends]).shifted(stage.lift);
            let count = ((ends - begins) / RISK_STEP).ceil().max(1.0);
            let step = (ends - begins) / count;
            let moments = (0..count as u32).map(|index| begins + step * (f64::from(index) + 0.5));
            moments
                .map(|seconds| step * stage.danger.threat(centre.at(seconds), opened, seconds))
                .sum::<f64>()
        };
        let enters = |&zone: &u32| {
            solution
                .actions
                .iter()
                .any(|action| stage.crosses(action.way, &stage.zones[zone as usize].region))
        };
        StealthWay {
            number,
            seconds: to_millimetres(solution.cost),
            risk: to_millimetres(self.corners(solution).windows(2).map(risk_along).sum()),
            zones: (0..stage.zones.len() as u32).filter(enters).collect(),
        }
    }
}
