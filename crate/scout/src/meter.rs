//! Counts frames, and says when and why they dropped.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::CostTrigger;
use footfall_sim::TICKS_PER_SECOND;
use footfall_world::World;
use glam::{IVec3, Vec3};

use crate::cost::{Charge, Estimator, Load, Moment, Stance, distance, total_ms};

/// Frames in a row over the budget that make a drop.
pub const DROP_FRAMES: u32 = 20;
/// Seconds that an action's cost lasts if it does not say.
const USUAL_SECONDS: f64 = 2.0;
/// Metres. Slow views in squares of this side that touch are one drop.
const PATCH: f32 = 4.0;

/// An entity, or with `None` the scenery.
pub(crate) type Cause = Option<usize>;

/// One slow frame.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub tick: u32,
    pub stance: Stance,
    pub moment: Moment,
    pub load: Load,
    pub charges: Vec<Charge>,
    /// Without the other entities' costs, unless it is no drop without them.
    pub ms: f64,
    /// The lowest shows its cause best: with few others beside it, and then from near, or at its slowest.
    rank: (usize, f64),
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub cause: Cause,
    /// When its twentieth frame first came.
    pub tick: u32,
    pub sample: Sample,
    /// Where the scenery was too much.
    patches: BTreeSet<[i32; 3]>,
}

impl Found {
    pub fn touches(&self, feet: Vec3) -> bool {
        let around = (0..27).map(|n| IVec3::new(n % 3, n / 3 % 3, n / 9) - 1);
        around.map(|offset| patch(feet) + offset).any(|key| self.patches.contains(&key.to_array()))
    }
}

fn patch(feet: Vec3) -> IVec3 {
    (feet / PATCH).floor().as_ivec3()
}

/// Slow frames in a row, for one cause.
struct Run {
    frames: f64,
    best: Sample,
}

/// What one tick's frames show.
pub(crate) struct View<'a> {
    pub estimator: &'a Estimator,
    pub world: &'a World,
    pub tick: u32,
    pub stance: Stance,
    pub moment: &'a Moment,
}

#[derive(Default)]
pub(crate) struct Meter {
    budget: f64,
    /// The part of a frame that earlier ticks left over.
    due: f64,
    /// The costs of actions, each with the frames that it has left.
    lingering: Vec<(Charge, f64)>,
    last: Option<(Stance, Moment, Load)>,
    runs: BTreeMap<Cause, Run>,
    /// Slow frames in a row whatever their causes, and the longest run among them.
    slow: f64,
    longest: Option<(Cause, Run)>,
    pub found: Vec<Found>,
    /// The entities whose costs were put to the test: by an action, or in a frame within the budget.
    pub met: BTreeSet<usize>,
}

impl Meter {
    pub fn new(budget: f64) -> Self {
        Self { budget, ..Self::default() }
    }

    fn frames_in(&self, seconds: f64) -> f64 {
        seconds * 1000.0 / self.budget.max(1e-6)
    }

    /// An action's cost begins, or begins again.
    pub fn begin(&mut self, charge: Charge) {
        let frames = (self.frames_in(charge.cost.seconds.unwrap_or(USUAL_SECONDS)) + 1e-9).floor();
        self.lingering.retain(|(own, _)| own.entity != charge.entity);
        self.lingering.extend((frames > 0.0).then_some((charge, frames)));
        self.met.insert(charge.entity);
    }

    /// Draws a tick's frames. Gives the last one's time if that is over the budget.
    pub fn tick(&mut self, view: &View) -> Option<f64> {
        self.due += self.frames_in(1.0 / f64::from(TICKS_PER_SECOND));
        let standing = view.estimator.charges(view.world, view.stance, view.moment);
        loop {
            let frames = self.lingering.iter().fold(self.due.floor(), |least, &(_, left)| least.min(left));
            let charges = standing.iter().copied().chain(self.lingering.iter().map(|&(charge, _)| charge));
            let slow = self.draw(view, charges.collect(), frames);
            self.due -= frames;
            self.lingering.retain_mut(|(_, left)| {
                *left -= frames;
                *left > 0.0
            });
            if self.due < 1.0 {
                self.met.extend(standing.iter().filter(|_| slow.is_none()).map(|charge| charge.entity));
                return slow;
            }
        }
    }

    /// Draws frames that are all alike.
    fn draw(&mut self, view: &View, charges: Vec<Charge>, frames: f64) -> Option<f64> {
        let (prices, extra) = (&view.estimator.prices, total_ms(&charges));
        // Most levels could be drawn whole within the budget, and then nothing need be counted.
        let load = (view.estimator.whole_load().ms(prices) + extra > self.budget).then(|| self.load(view));
        let Some(load) = load.filter(|load| load.ms(prices) + extra > self.budget) else {
            if frames > 0.0 {
                self.recover();
            }
            return None;
        };
        let ms = load.ms(prices) + extra;
        let causes = self.blame(load.ms(prices), prices.base_ms, &charges);
        self.end_runs(&causes);
        self.slow += frames;
        for cause in causes {
            let own = charges.iter().find(|charge| Some(charge.entity) == cause);
            let alone = load.ms(prices) + own.map_or(0.0, |charge| charge.cost.ms);
            let ms = if alone > self.budget { alone } else { ms };
            let rank = rank(view, own, charges.len(), ms);
            let sample = || {
                let View { tick, stance, moment, .. } = *view;
                Sample { tick, stance, moment: moment.clone(), load, charges: charges.clone(), ms, rank }
            };
            let run = self.runs.entry(cause).or_insert_with(|| Run { frames: 0.0, best: sample() });
            run.frames += frames;
            if rank < run.best.rank {
                run.best = sample();
            }
            if run.frames >= DROP_FRAMES.into() {
                report(&mut self.found, cause, view.tick, view.stance.feet, &run.best);
            }
        }
        Some(ms)
    }

    fn load(&mut self, view: &View) -> Load {
        let known =
            self.last.as_ref().filter(|(stance, moment, _)| *stance == view.stance && moment == view.moment);
        known.map(|&(.., load)| load).unwrap_or_else(|| {
            let load = view.estimator.load(view.world, view.stance, view.moment);
            self.last = Some((view.stance, view.moment.clone(), load));
            load
        })
    }

    /// Everything that is too much by itself. If nothing is, an action, or else the largest cost.
    fn blame(&self, scenery_ms: f64, base_ms: f64, charges: &[Charge]) -> Vec<Cause> {
        let is_scenery = scenery_ms > self.budget;
        let floor = if is_scenery { base_ms } else { scenery_ms };
        let alone =
            charges.iter().filter(|charge| charge.cost.ms > 0.0 && floor + charge.cost.ms > self.budget);
        let mut causes: Vec<Cause> = alone.map(|charge| Some(charge.entity)).collect();
        causes.extend(is_scenery.then_some(None));
        if causes.is_empty() {
            let weight = |charge: &Charge| (is_action(charge), charge.cost.ms);
            let largest =
                charges.iter().reduce(|best, next| if weight(next) > weight(best) { next } else { best });
            causes.extend(largest.map(|charge| Some(charge.entity)));
        }
        causes
    }

    fn end_runs(&mut self, going_on: &[Cause]) {
        for (cause, run) in std::mem::take(&mut self.runs) {
            if going_on.contains(&cause) {
                self.runs.insert(cause, run);
            } else if self.longest.as_ref().is_none_or(|(_, longest)| run.frames > longest.frames) {
                self.longest = Some((cause, run));
            }
        }
    }

    /// Ends the slow frames. If they made a drop that no one cause lasted through, the longest is blamed.
    pub fn recover(&mut self) {
        self.end_runs(&[]);
        let is_drop = std::mem::take(&mut self.slow) >= DROP_FRAMES.into();
        if let Some((cause, Run { best, .. })) = self.longest.take().filter(|_| is_drop) {
            report(&mut self.found, cause, best.tick, best.stance.feet, &best);
        }
    }
}

fn is_action(charge: &Charge) -> bool {
    matches!(charge.cost.when, CostTrigger::Interact | CostTrigger::Shoot)
}

fn rank(view: &View, own: Option<&Charge>, charges: usize, ms: f64) -> (usize, f64) {
    match own {
        None => (0, -ms),
        // The first frame is the one that shows the action.
        Some(charge) if is_action(charge) => (0, view.tick.into()),
        Some(charge) => {
            let foot = view.moment.entities[charge.entity].unwrap_or(view.stance.feet);
            // Right on top of an entity, nothing of it can be seen.
            let best = if charge.cost.when == CostTrigger::Visible { 3.0 } else { 1.5 };
            (charges, (distance(view.world, view.stance.feet, foot) - best).abs().into())
        }
    }
}

/// Adds a drop, or joins it to those that it is the same as.
fn report(found: &mut Vec<Found>, cause: Cause, tick: u32, feet: Vec3, sample: &Sample) {
    let is_same = |own: &Found| own.cause == cause && (cause.is_some() || own.touches(feet));
    let first = found.iter().position(is_same).unwrap_or_else(|| {
        found.push(Found { cause, tick, sample: sample.clone(), patches: BTreeSet::new() });
        found.len() - 1
    });
    let joined: Vec<Found> = found.extract_if(first + 1.., |own| is_same(own)).collect();
    let drop = &mut found[first];
    for other in joined.iter().map(|other| &other.sample).chain([sample]) {
        if other.rank < drop.sample.rank {
            drop.sample = other.clone();
        }
    }
    drop.patches.extend(joined.into_iter().flat_map(|other| other.patches));
    drop.patches.extend(cause.is_none().then(|| patch(feet).to_array()));
}
