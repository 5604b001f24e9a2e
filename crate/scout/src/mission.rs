//! One scout's walk through a level, with its frames counted.

use std::collections::BTreeSet;

use footfall_level::{CostTrigger, Point, Problem, RunOptions};
use footfall_sim::{Batch, DeedKind, Familiarity, Outcome, Runner, TICKS_PER_SECOND};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::brain::Scout;
use crate::cost::{Moment, Stance};
use crate::meter::{Meter, View};
use crate::retest::Known;
use crate::{ScoutEnding, ScoutMemory, Site};

/// Seconds that a scout is given, if it is not done sooner.
const USUAL_SECONDS: f64 = 7_200.0;
/// Ticks.
const CHART_EVERY: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScoutMode {
    /// It acts as a player would.
    Play,
    /// It visits every corner, and tries every action on every entity. Nothing hurts it.
    Test,
    /// It goes to the known drops, and then tests.
    Retest,
}

impl ScoutMode {
    pub fn name(self) -> &'static str {
        ["play", "test", "retest"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Orders {
    pub mode: ScoutMode,
    pub seed: u64,
    /// Seconds; two hours if absent.
    pub time: Option<f64>,
    /// A retest ends after the known drops.
    pub known_only: bool,
}

pub struct Mission {
    pub(crate) orders: Orders,
    pub(crate) runner: Runner,
    pub(crate) scout: Scout,
    pub(crate) meter: Meter,
    pub(crate) known: Vec<Known>,
    pub(crate) earlier: Option<ScoutMemory>,
    /// The scout's feet on each tick.
    pub(crate) track: Vec<Point>,
    pub(crate) ending: Option<ScoutEnding>,
    /// When the last known drop was dealt with.
    pub(crate) route_ticks: Option<u32>,
    /// The entities that it visited, in order.
    pub(crate) visited: Vec<usize>,
    /// For each place. The mental map would not do, for it grows stale and is wiped.
    pub(crate) explored: Vec<bool>,
    /// The entities that others wait for.
    awaited: BTreeSet<usize>,
    /// Whether one of those has been visited since it last began to go over the floor.
    has_changed: bool,
    jobs_at_restart: u32,
    last_tick: u32,
    places: u32,
    /// How much of the walk's sightings, and of its deeds, has been read.
    read: [usize; 2],
}

impl Mission {
    /// A retest needs the `memory` of an earlier mission.
    pub fn new(site: &Site, orders: Orders, memory: Option<ScoutMemory>) -> Result<Self, Problem> {
        let Site { level, scene, .. } = site;
        let options = RunOptions {
            agents: Some(1),
            seed: Some(orders.seed),
            time: orders.time.or(Some(USUAL_SECONDS)),
            profile: Some(footfall_level::DEFAULT_PROFILE.to_owned()),
        };
        let settings = level.settings(&options)?;
        let earlier = memory.filter(|_| orders.mode == ScoutMode::Retest);
        if orders.mode == ScoutMode::Retest && earlier.is_none() {
            return Err(Problem::new("", "a retest needs the route of an earlier scout"));
        }
        let (mut runner, mut scout) =
            (Runner::new(scene.clone()), Scout::new(level, orders.mode != ScoutMode::Play));
        if orders.mode != ScoutMode::Play {
            runner.play_as_tester();
        }
        runner.with_brain(&mut scout).begin(&Batch::new(level, &settings)?, 0);
        let required: BTreeSet<&String> = level.entities.iter().flat_map(|entity| &entity.requires).collect();
        let mut mission = Self {
            orders,
            runner,
            scout,
            meter: Meter::new(level.budget()),
            known: Vec::new(),
            earlier: None,
            track: Vec::new(),
            ending: None,
            route_ticks: None,
            visited: Vec::new(),
            explored: vec![false; scene.world().places.len()],
            awaited: (0..level.entities.len())
                .filter(|&own| required.contains(&level.entities[own].id))
                .collect(),
            has_changed: false,
            jobs_at_restart: 0,
            last_tick: (settings.time * f64::from(TICKS_PER_SECOND)).round() as u32,
            places: scene.world().places.ids().filter(|&place| scene.is_reachable(place)).count() as u32,
            read: [0; 2],
        };
        if let Some(memory) = earlier {
            mission.recall(site, memory);
        }
        Ok(mission)
    }

    /// Roughly the share that is done.
    pub fn progress(&self) -> f64 {
        let by_time = self.track.len() as f64 / f64::from(self.last_tick + 1);
        by_time.max(f64::from(self.scout.swept()) / f64::from(self.places.max(1)))
    }

    /// Simulates up to so many ticks. Returns false once the mission is over.
    pub fn advance(&mut self, site: &Site, ticks: u32) -> bool {
        for _ in 0..ticks {
            if self.ending.is_some() {
                break;
            }
            self.ending = self.tick(site);
        }
        self.ending.is_none()
    }

    fn tick(&mut self, site: &Site) -> Option<ScoutEnding> {
        let (tick, world) = (self.track.len() as u32, site.scene.world());
        let outcome = self.runner.with_brain(&mut self.scout).advance(tick);
        let Some((feet, yaw)) = self.runner.stance() else {
            self.track.push(site.scene.facts().start);
            return Some(ScoutEnding::Died);
        };
        self.track.push(world.geometry.to_level(feet));
        self.take_in(site);
        if tick.is_multiple_of(CHART_EVERY) {
            self.chart(site);
        }

        let entities = (0..site.level.entities.len()).map(|entity| self.runner.whereabouts(entity));
        let moment = Moment { open: self.runner.open_blocks(), entities: entities.collect() };
        let count = self.meter.found.len();
        let view =
            View { estimator: &site.estimator, world, tick, stance: Stance { feet, yaw }, moment: &moment };
        let slow_ms = self.meter.tick(&view);
        self.scout.feel(slow_ms);
        for found in self.meter.found.iter().skip(count) {
            let known = self.known.iter().enumerate().filter(|(_, known)| known.is(found, site));
            known.for_each(|(index, _)| self.scout.tick_off(index));
        }
        if self.earlier.is_some() && !self.scout.is_on_errands() {
            self.route_ticks.get_or_insert(tick);
        }
        self.ending_after(outcome).or((tick >= self.last_tick).then_some(ScoutEnding::TimedOut))
    }

    pub(crate) fn chart(&mut self, site: &Site) {
        for (place, is_explored) in site.scene.world().places.ids().zip(&mut self.explored) {
            *is_explored |= self.runner.familiarity(place) >= Familiarity::Explored;
        }
    }

    /// Tells the scout what its senses found, and the meter what the scout did.
    fn take_in(&mut self, site: &Site) {
        let walk = self.runner.so_far();
        for sighting in &walk.seen[self.read[0]..] {
            let entity = sighting.entity as usize;
            self.runner.whereabouts(entity).into_iter().for_each(|foot| self.scout.notice(entity, foot));
        }
        for visit in &walk.visited[self.visited.len()..] {
            self.visited.push(visit.entity as usize);
            self.has_changed |= self.awaited.contains(&(visit.entity as usize));
        }
        let deeds = &self.runner.fight().log().deeds;
        for deed in &deeds[self.read[1]..] {
            let trigger = match deed.kind {
                DeedKind::Hit => CostTrigger::Shoot,
                DeedKind::Interacted => CostTrigger::Interact,
                _ => continue,
            };
            let charge = deed.entity.and_then(|entity| site.estimator.cost_of(entity as usize));
            charge.into_iter().filter(|own| own.cost.when == trigger).for_each(|own| self.meter.begin(own));
        }
        self.read = [walk.seen.len(), deeds.len()];
    }

    /// A tester goes on past the exit, and begins again when it dies or is cut off.
    fn ending_after(&mut self, outcome: Option<Outcome>) -> Option<ScoutEnding> {
        if self.orders.mode == ScoutMode::Play {
            return outcome.map(|outcome| match outcome {
                Outcome::Finished => ScoutEnding::Finished,
                Outcome::Died => ScoutEnding::Died,
                _ => ScoutEnding::GaveUp,
            });
        }
        let is_idle = matches!(outcome, Some(Outcome::GaveUp | Outcome::Stuck));
        let may_find_more =
            is_idle && self.scout.jobs > self.jobs_at_restart && !self.runner.knows_way_to_start();
        let is_fresh = is_idle && !may_find_more && std::mem::take(&mut self.has_changed);
        if is_idle && (self.scout.is_brief || !(may_find_more || is_fresh)) {
            return Some(ScoutEnding::Done);
        }
        if self.scout.wants_restart && self.runner.knows_way_to_start() {
            self.scout.wants_restart = false;
        } else if is_idle || self.scout.wants_restart || outcome == Some(Outcome::Died) {
            self.runner.return_to_start();
            if is_fresh {
                self.runner.forget_floor();
            }
            self.scout.begin_again(is_fresh);
            self.jobs_at_restart = self.scout.jobs;
        }
        None
    }
}
