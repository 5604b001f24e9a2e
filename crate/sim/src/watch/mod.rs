//! Looking inside one player.
//!
//! A [`Watcher`] runs the same ticks as [`Runner::walk`], and reads the mind between them. Nothing is recorded:
//! an earlier moment is reached by walking again from the start.

mod decision;
mod doors;
mod floor_plan;
mod recall;
mod sight;
mod thought;
mod traits;

use std::sync::Arc;

use footfall_level::{Level, Point, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::decision::{Decision, Prospect, Source};
pub use self::doors::{DoorStanding, TriedDoor};
pub use self::floor_plan::{FloorPlan, Patch};
pub use self::recall::{Known, Standing};
pub use self::sight::Sight;
use self::thought::Intent;
pub use self::thought::Thought;
pub use self::traits::{Changes, Traits};
pub use crate::brain::{TERMS, Term};
pub use crate::mental_map::Familiarity;
pub use crate::tree::{NodeLight, TreeGlance};
use crate::{
    Batch, FightPicture, FightStatus, Outcome, Runner, Scene, TICKS_PER_SECOND, Terrain, Walk, ticks,
};

/// A player's state on one tick: where it stood, what it knew from there, and what it made of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    pub tick: u32,
    pub feet: Point,
    /// Degrees.
    pub yaw: f32,
    /// Every entity that it has seen or been told of, in the level's order.
    pub known: Vec<Known>,
    pub doors: Vec<TriedDoor>,
    /// Its latest thought, on this tick or before.
    pub decision: Option<Decision>,
    /// The behaviour tree that it follows, in place of decisions.
    pub tree: Option<TreeGlance>,
    /// The corners of the way that it means to take.
    pub route: Vec<Point>,
    pub thought: Thought,
    /// Its health and what it carries, on a level with combat.
    pub status: Option<FightStatus>,
    /// On its last tick.
    pub ending: Option<Outcome>,
}

/// A player's whole walk, in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Story {
    pub profile: String,
    /// The behaviour tree that it follows, in place of its motives.
    pub tree: Option<String>,
    pub traits: Traits,
    pub outcome: Outcome,
    pub seconds: f64,
    pub metres: f64,
    /// How many entities it saw.
    pub seen: u32,
    /// Each visit's second, and the entity's name.
    pub visits: Vec<(f64, String)>,
    /// The seconds at which it chose a new target.
    pub choices: Vec<f64>,
}

/// Steps one player to any tick.
pub struct Watcher {
    level: Level,
    /// The level's own. The runner has another while sight is changed.
    scene: Arc<Scene>,
    runner: Runner,
    batch: Batch,
    agent: u32,
    changes: Changes,
    intent: Option<Intent>,
    ending: Option<Outcome>,
}

impl Watcher {
    /// Begins with the batch's first player. `scene` must have been made from `level`.
    pub fn new(level: Level, scene: Arc<Scene>, batch: Batch) -> Self {
        let (runner, changes) = (Runner::new(Arc::clone(&scene)), Changes::default());
        let mut watcher = Self { level, scene, runner, batch, agent: 0, changes, intent: None, ending: None };
        watcher.rewind();
        watcher
    }

    /// Turns to another player, or to the same one changed. On an error nothing changes.
    pub fn turn_to(&mut self, batch: Batch, agent: u32, changes: Changes) -> Result<(), Problem> {
        changes.check()?;
        if changes.player(&self.level) != self.scene().world.player {
            self.runner = Runner::new(changes.scene(&self.level, &self.scene)?);
        }
        (self.batch, self.agent, self.changes) = (batch, agent, changes);
        self.rewind();
        Ok(())
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// As this player sees it.
    pub fn scene(&self) -> &Scene {
        self.runner.scene()
    }

    /// What it has done up to the present tick.
    pub fn walk(&self) -> &Walk {
        &self.runner.walk
    }

    /// Walks from the start to the end, and stays there.
    pub fn story(&mut self) -> Story {
        let seconds = |tick: u32| f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let (mut choices, mut doing) = (Vec::new(), None);
        self.rewind();
        let outcome = loop {
            let tick = self.walk().ticks();
            choices.extend(self.intent.as_ref().filter(|intent| intent.since == tick).map(|_| seconds(tick)));
            let now =
                self.runner.follower.thought(|entity| name_of(self.scene(), entity)).map(|own| own.headline);
            choices.extend((now != doing).then(|| seconds(tick)));
            doing = now;
            match self.ending {
                Some(outcome) => break outcome,
                None => self.step(),
            }
        };
        let walk = self.walk();
        let name = |entity: u32| name_of(self.scene(), entity as usize).to_owned();
        Story {
            profile: self.batch.population[walk.persona.segment].name.clone(),
            tree: self.runner.follower.tree_name().map(str::to_owned),
            traits: Traits::of(&self.runner),
            outcome,
            seconds: walk.seconds(),
            metres: crate::millimetres_walked(&walk.positions) / 1000.0,
            seen: walk.seen.len() as u32,
            visits: walk.visited.iter().map(|visit| (seconds(visit.tick), name(visit.entity))).collect(),
            choices,
        }
    }

    /// Goes to a tick, or to the last if the run ends sooner.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.walk().ticks() {
            self.rewind();
        }
        while self.walk().ticks() < tick && self.ending.is_none() {
            self.step();
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let Runner { walk, route, brain, follower, .. } = &self.runner;
        let world = &self.scene().world;
        let ahead = route
            .ahead()
            .iter()
            .filter(|_| (brain.target().is_some() || follower.is_walking()) && self.ending.is_none());
        Snapshot {
            tick: walk.ticks(),
            feet: feet_at(walk, walk.ticks()).into(),
            yaw: walk.yaws[walk.ticks() as usize],
            known: recall::known(&self.runner),
            doors: doors::tried(&self.runner, &self.level),
            decision: Decision::of(&self.runner),
            tree: follower.glance(),
            route: ahead.map(|corner| world.geometry.to_level(world.grid.middle(corner.cell))).collect(),
            thought: Thought::of(&self.runner, self.intent.as_ref(), self.ending),
            status: self.runner.fight.status(),
            ending: self.ending,
        }
    }

    /// How well it knows each place of the [`FloorPlan`].
    pub fn map(&self) -> Vec<Familiarity> {
        self.scene().world.places.ids().map(|place| self.runner.mind.map.familiarity(place)).collect()
    }

    /// What it sees when `share` of the way from the present tick to the next.
    pub fn sight(&self, share: f32) -> Sight {
        let (walk, world, rules) = (self.walk(), &self.scene().world, &self.runner.mind.rules);
        let feet = world.geometry.from_level(feet_at(walk, walk.ticks()).into());
        let yaw = walk.yaws[walk.ticks() as usize];
        // The legs have already moved on.
        match self.runner.legs.as_ref().filter(|_| self.ending.is_none()) {
            Some(next) => {
                Sight::new(world, rules, feet.lerp(next.feet(), share), yaw + share * turn(yaw, next.yaw()))
            }
            None => Sight::new(world, rules, feet, yaw),
        }
    }

    /// Its own enemies, shots and drops, when `share` of the way from the present tick to the next.
    pub fn fight(&self, share: f32) -> FightPicture {
        let share = if self.ending.is_some() { 0.0 } else { share };
        self.runner.fight.picture(
            &self.scene().arena,
            &Terrain::of(self.scene(), &self.runner.mind.rules),
            share,
        )
    }

    /// Goes to tick 0.
    fn rewind(&mut self) {
        let (mut persona, rng) = self.batch.cast(self.agent);
        for (&motive, &value) in &self.changes.motives {
            persona.motives[motive as usize] = value;
        }
        self.runner.follower.follow(self.batch.tree(&persona));
        self.runner.begin(self.agent, persona, rng);
        let memory = &mut self.runner.mind.memory;
        memory.set_limits(
            self.changes.capacity.map_or(memory.capacity(), |capacity| capacity as usize),
            self.changes.forget_seconds.map_or(memory.lifetime(), ticks),
        );
        self.intent = None;
        self.step();
    }

    fn step(&mut self) {
        let tick = self.walk().positions.len() as u32;
        self.ending = self.runner.advance(tick).or((tick >= self.batch.ticks).then_some(Outcome::TimedOut));
        self.runner.walk.outcome = self.ending.unwrap_or_default();
        if self.runner.brain.target() != self.intent.as_ref().map(|intent| intent.target) {
            self.intent = Intent::of(&self.runner);
        }
    }
}

fn feet_at(walk: &Walk, tick: u32) -> glam::DVec3 {
    glam::IVec3::from(walk.positions[tick as usize]).as_dvec3() / 1000.0
}

/// Degrees from one yaw to another, the short way. Above 0 is to the player's left.
fn turn(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

fn name_of(scene: &Scene, entity: usize) -> &str {
    let facts = &scene.facts().entities[entity];
    if facts.name.is_empty() { &facts.id } else { &facts.name }
}
