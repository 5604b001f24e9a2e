//! Scores simulated players against people's walks, and fits a population to them.

mod detours;
mod fit;
mod footprint;
mod scores;

use std::collections::BTreeMap;
use std::sync::Arc;

use footfall_level::{Level, Problem, Profile, Settings};
use footfall_sim::{Batch, Runner, Scene};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

pub use fit::FITTED_MIX;
use footprint::Footprint;
pub use scores::Likeness;
use scores::Yardstick;

use crate::compare::change_color;
use crate::exhibit::{Exhibit, Fill};
use crate::{People, metres_walked};

/// More players than this add little to a score.
const MOST_PLAYERS: u32 = 1_000;
/// Each kind is tried with this share of the run's players, but with no fewer than `FEWEST_TRIED`.
const TRIED_SHARE: u32 = 5;
const FEWEST_TRIED: u32 = 20;
/// With fewer walks, half of them say nothing.
const FEWEST_TO_SPLIT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FitScores {
    pub before: Likeness,
    pub after: Likeness,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Calibrated {
    pub walks: usize,
    /// The profile or mix that was scored before.
    pub profile: String,
    pub before: Likeness,
    /// Of fresh players, not those that the fit was made with. The same as `before` if no mix did better.
    pub after: Likeness,
    /// A second fit, to every other walk, scored on the rest.
    pub held_out: Option<FitScores>,
    /// That second fit did worse on the rest than no fit, so the mix may hold only for these walks.
    pub is_overfitted: bool,
    /// Every other walk against the rest: about as well as any model could do.
    pub people: Option<Likeness>,
    /// Each profile's share. Empty if no mix did better.
    pub mix: BTreeMap<String, f64>,
    /// The profiles of the mix that the level lacks.
    pub profiles: BTreeMap<String, Profile>,
}

impl Calibrated {
    /// Makes the fitted mix the one that the level runs.
    pub fn apply(&self, level: &mut Level) {
        if !self.mix.is_empty() {
            level.adopt_mix(FITTED_MIX, self.mix.clone(), self.profiles.clone());
        }
    }
}

/// Some players to simulate, and where they have gone so far.
struct Trial {
    batch: Batch,
    players: u32,
    footprint: Footprint,
}

/// A fit under way. Its trials are the level's own population, each kind, and last the fitted mix.
pub struct Calibration {
    level: Level,
    settings: Settings,
    runner: Runner,
    yardstick: Yardstick,
    /// All of them, every other one, and the rest.
    people: [Footprint; 3],
    kinds: BTreeMap<String, Profile>,
    trials: Vec<Trial>,
    mix: BTreeMap<String, f64>,
    /// The trial at hand, and its next player.
    next: (usize, u32),
}

impl Calibration {
    /// The walks must have been settled on the level.
    pub fn new(
        level: &Level,
        scene: Arc<Scene>,
        settings: &Settings,
        people: &People,
    ) -> Result<Self, Problem> {
        let mut groups = [(); 3].map(|()| Footprint::new(scene.world()));
        for (number, walk) in people.shown().enumerate() {
            for group in [0, 1 + number % 2] {
                groups[group].add(scene.world(), walk.at_ticks(), walk.distance());
            }
        }
        let yardstick = Yardstick::new(level, &scene);
        if yardstick.reachable.iter().all(|place| groups[0].entered[place.index()] == 0.0) {
            let cause = "none is on floor that players can reach; check their units and axes, and that they are of this level";
            return Err(Problem::new("the walks", cause));
        }
        let settings = Settings { agents: settings.agents.min(MOST_PLAYERS), ..settings.clone() };
        let mut calibration = Self {
            level: level.without_lists(),
            runner: Runner::new(scene),
            yardstick,
            people: groups,
            kinds: fit::kinds(level),
            trials: Vec::new(),
            mix: BTreeMap::new(),
            next: (0, 0),
            settings,
        };
        calibration.add_trial(Batch::new(level, &calibration.settings)?, calibration.settings.agents);
        for name in calibration.kinds.clone().into_keys() {
            // Another seed, so that the fit is not scored on the players that it was made with.
            let batch = calibration.batch_of([(name, 1.0)].into(), calibration.settings.seed ^ 1)?;
            calibration.add_trial(batch, calibration.tried());
        }
        Ok(calibration)
    }

    /// How many times [`Self::step`] must be called.
    pub fn steps(&self) -> u32 {
        2 * self.settings.agents + self.kinds.len() as u32 * self.tried()
    }

    /// Simulates one more player. Gives the result after the last.
    pub fn step(&mut self) -> Result<Option<Calibrated>, Problem> {
        let (number, agent) = self.next;
        let Some(trial) = self.trials.get_mut(number) else { return Ok(Some(self.result())) };
        let scene = Arc::clone(self.runner.scene());
        let positions = &self.runner.walk(&trial.batch, agent).positions;
        let metres = positions.iter().map(|at| DVec3::from(at.map(f64::from)) / 1000.0);
        trial.footprint.add(scene.world(), metres, metres_walked(positions));
        self.next = if agent + 1 < trial.players { (number, agent + 1) } else { (number + 1, 0) };
        if self.next == (1 + self.kinds.len(), 0) {
            let shares = fit::best_shares(&self.yardstick, &self.people[0], &self.tried_kinds());
            self.mix = self.kinds.keys().cloned().zip(shares).filter(|(_, share)| *share > 0.0).collect();
            self.add_trial(self.batch_of(self.mix.clone(), self.settings.seed)?, self.settings.agents);
        }
        Ok((self.next.0 == self.trials.len()).then(|| self.result()))
    }

    /// Each place by how many more players than people entered it, with the level's population or the fitted one.
    pub fn difference(&self, is_fitted: bool) -> Exhibit {
        /// Metres above the floor, which clears most ramps.
        const LIFT: f64 = 0.06;
        let trial = &self.trials[if is_fitted { self.trials.len() - 1 } else { 0 }];
        let (world, groups) = (self.runner.scene().world(), [&self.people[0], &trial.footprint]);
        let walkers = groups.map(Footprint::walkers);
        let fill = |&place: &footfall_world::PlaceId| {
            let [theirs, ours] =
                [0, 1].map(|group| groups[group].entered[place.index()] / walkers[group].max(1.0));
            let [red, green, blue] = change_color((ours - theirs) as f32);
            let [x, y, z] = world.geometry.to_level(world.places[place].at);
            let half = f64::from(world.places[place].area).sqrt() / 2.0;
            let corners = [(-half, -half), (-half, half), (half, half), (half, -half)];
            Fill {
                corners: corners.map(|(across, along)| [x + across, y + LIFT, z + along]).into(),
                color: [red, green, blue, ((ours - theirs).abs() * 800.0).min(235.0) as u8],
            }
        };
        let fills = self.yardstick.reachable.iter().map(fill).filter(|fill| fill.color[3] > 0).collect();
        Exhibit { fills, ..Exhibit::default() }
    }

    fn tried(&self) -> u32 {
        (self.settings.agents / TRIED_SHARE).max(FEWEST_TRIED)
    }

    fn tried_kinds(&self) -> Vec<Footprint> {
        self.trials[1..=self.kinds.len()].iter().map(|trial| trial.footprint.clone()).collect()
    }

    fn batch_of(&self, mix: BTreeMap<String, f64>, seed: u64) -> Result<Batch, Problem> {
        let mut level = self.level.clone();
        level.adopt_mix(FITTED_MIX, mix, self.kinds.clone());
        Batch::new(&level, &Settings { profile: FITTED_MIX.to_owned(), seed, ..self.settings })
    }

    fn add_trial(&mut self, batch: Batch, players: u32) {
        self.trials.push(Trial { batch, players, footprint: Footprint::new(self.runner.scene().world()) });
    }

    fn result(&self) -> Calibrated {
        let [all, half, rest] = &self.people;
        let (own, fitted) = (&self.trials[0].footprint, &self.trials[self.trials.len() - 1].footprint);
        let (before, after) = (self.yardstick.score(all, own), self.yardstick.score(all, fitted));
        let is_better = after.merit() > before.merit();
        let walks = all.walkers() as usize;
        let held_out = || {
            let kinds = self.tried_kinds();
            let fitted = Footprint::blend(&kinds, &fit::best_shares(&self.yardstick, half, &kinds));
            FitScores { before: self.yardstick.score(rest, own), after: self.yardstick.score(rest, &fitted) }
        };
        let held_out = (walks >= FEWEST_TO_SPLIT).then(held_out);
        let mix = if is_better { self.mix.clone() } else { BTreeMap::new() };
        let mut profiles = self.kinds.clone();
        profiles.retain(|name, _| mix.contains_key(name) && self.level.profile(name).is_none());
        Calibrated {
            walks,
            profile: self.settings.profile.clone(),
            before,
            after: if is_better { after } else { before },
            held_out,
            is_overfitted: is_better && held_out.is_some_and(|rest| rest.after.merit() < rest.before.merit()),
            people: (walks >= FEWEST_TO_SPLIT).then(|| self.yardstick.score(rest, half)),
            mix,
            profiles,
        }
    }
}
