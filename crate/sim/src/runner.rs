//! Runs players through a scene, one after another.

use std::sync::Arc;

use footfall_level::Power;
use glam::Vec3;
use rand::RngExt;

use crate::brain::MotiveBrain;
use crate::legs::Legs;
use crate::memory::Memory;
use crate::mental_map::MentalMap;
use crate::navigate::{Navigator, Route};
use crate::senses::{Mind, Senses};
use crate::tree::TreeBrain;
use crate::{Batch, Brain, Faculties, Fight, Kit, Outcome, Persona, Rng, RuleState, Scene, Terrain, Walk};

/// Enemies draw on a stream of their own, so that a brain's draws do not decide their aim.
const FIGHT_STREAM: u64 = u64::MAX;

/// One thread's simulator. It keeps its caches and buffers from player to player, and no result depends on them.
pub struct Runner {
    scene: Arc<Scene>,
    pub(crate) senses: Senses,
    pub(crate) mind: Mind,
    pub(crate) route: Route,
    pub(crate) brain: MotiveBrain,
    pub(crate) follower: TreeBrain,
    /// A player who starts over nothing has none.
    pub(crate) legs: Option<Legs>,
    pub(crate) walk: Walk,
    pub(crate) fight: Fight,
    carried: Option<Kit>,
}

impl Runner {
    #[inline(never)]
    pub fn new(scene: Arc<Scene>) -> Self {
        let places = scene.world.places.len();
        Self {
            senses: Senses::new(&scene),
            mind: Mind {
                map: MentalMap::new(places),
                memory: Memory::default(),
                rng: Rng::new(0, 0),
                rules: RuleState::new(Arc::clone(&scene.rules)),
            },
            route: Route::new(places),
            brain: MotiveBrain::new(&scene.world.player),
            follower: TreeBrain::default(),
            legs: None,
            walk: Walk::default(),
            fight: Fight::new(&scene.arena, None, Rng::new(0, 0)),
            carried: None,
            scene,
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// From now on players set out with this, or with `None` with what the level gives. [`Walk::fight`] says what
    /// each had at the end.
    pub fn carry(&mut self, kit: Option<Kit>) {
        self.carried = kit;
    }

    /// From now on players take no damage, shoot true and never run out of ammunition.
    pub fn play_as_tester(&mut self) {
        self.fight.is_tester = true;
    }

    /// The present player's own.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// The places that the last player saw: bit `b` of word `w` is place `64 * w + b`. Words come in the order that
    /// they were first seen.
    pub fn floor_seen(&self) -> Vec<(u32, u64)> {
        self.mind.map.seen_words()
    }

    /// Simulates the batch's player with this number, counted from 0.
    #[inline(never)]
    pub fn walk(&mut self, batch: &Batch, agent: u32) -> &Walk {
        let (persona, rng) = batch.cast(agent);
        self.follower.follow(batch.tree(&persona));
        self.begin(agent, persona, rng);
        self.walk.outcome = self.advance(batch.ticks).unwrap_or(Outcome::TimedOut);
        &self.walk
    }

    /// Lends the senses, memory and legs to another brain.
    pub fn with_brain<'a>(&'a mut self, brain: &'a mut dyn Brain) -> Guided<'a> {
        Guided { runner: self, brain }
    }

    /// Stands a player at the start, before its first tick.
    pub(crate) fn begin(&mut self, agent: u32, persona: Persona, rng: Rng) {
        self.begin_with(None, agent, persona, rng);
    }

    fn begin_with(&mut self, guest: Option<&mut dyn Brain>, agent: u32, persona: Persona, rng: Rng) {
        let Self { scene, senses, mind, route, brain, follower, legs, walk, fight, carried } = self;
        let brain = match guest.map(|guest| guest as _).or(follower.in_use()) {
            Some(other) => {
                // A watcher must not find the last player's thoughts in it.
                brain.reset(persona, &mut rng.clone());
                other
            }
            None => brain,
        };
        let is_tester = fight.is_tester;
        *fight = Fight::new(&scene.arena, *carried, Rng::new(rng.clone().random(), FIGHT_STREAM));
        fight.is_tester = is_tester;
        walk.fight.clone_from(fight.log());
        (walk.agent, walk.persona, mind.rng) = (agent, persona, rng);
        walk.positions.clear();
        walk.yaws.clear();
        walk.seen.clear();
        walk.visited.clear();
        *legs = scene.arrival.cell.map(|cell| Legs::new(cell, scene.arrival.at, scene.arrival.yaw));
        legs.iter_mut().for_each(|legs| legs.haste = fight.kit().factor(Power::Speed));
        senses.reset(scene, mind, walk);
        brain.reset(persona, &mut mind.rng);
        route.reset(scene);
    }

    /// Simulates on to the end of `last_tick`, unless the run ends sooner.
    pub(crate) fn advance(&mut self, last_tick: u32) -> Option<Outcome> {
        self.advance_with(None, last_tick)
    }

    fn advance_with(&mut self, guest: Option<&mut dyn Brain>, last_tick: u32) -> Option<Outcome> {
        let ending = self.run_ticks(guest, last_tick);
        self.walk.fight.catch_up(self.fight.log());
        ending
    }

    // Kept out of its caller's loop, which a browser would never get to optimise.
    #[inline(never)]
    fn run_ticks(&mut self, guest: Option<&mut dyn Brain>, last_tick: u32) -> Option<Outcome> {
        let Self { scene, senses, mind, route, brain, follower, legs, walk, fight, .. } = self;
        let brain = guest.map(|guest| guest as _).or(follower.in_use()).unwrap_or(brain);
        let arrival = scene.arrival;
        let origin = (scene.world.geometry.origin * 1000.0).round().as_ivec3();
        let record = |walk: &mut Walk, feet: Vec3, yaw: f32| {
            let millimetres = feet * 1000.0;
            walk.positions.push(
                ((millimetres + Vec3::splat(0.5).copysign(millimetres)).as_ivec3() + origin).to_array(),
            );
            walk.yaws.push(yaw);
        };
        let Some(legs) = legs else {
            record(walk, arrival.at, arrival.yaw);
            return Some(Outcome::Died);
        };

        for tick in walk.positions.len() as u32..=last_tick {
            record(walk, legs.feet(), legs.yaw());
            if !fight.step(&scene.arena, &Terrain::of(scene, &mind.rules), legs.feet(), tick) {
                return Some(Outcome::Died);
            }
            while let Some((obstacle, damage)) = fight.blows.pop() {
                mind.rules.damage(obstacle, damage);
            }
            let opened = mind.rules.opened();
            if let Some(outcome) = senses.perceive(scene, legs, mind, fight, walk) {
                return Some(outcome);
            }
            if scene.arena.has_combat() {
                legs.haste = fight.kit().factor(Power::Speed);
            }
            let navigator =
                Navigator::new(scene, &mind.map, legs, route, &mut mind.rules, &mut senses.vantages);
            let (memory, rng, experience) = (&mut mind.memory, &mut mind.rng, walk.persona.experience);
            if !brain.act(&mut Faculties { navigator, memory, rng, tick, fight, experience }) {
                return Some(if is_trapped(scene, legs, &mind.rules, walk) {
                    Outcome::Stuck
                } else {
                    Outcome::GaveUp
                });
            }
            if scene.arena.has_combat() {
                (opened..mind.rules.opened()).for_each(|_| fight.note_interaction(None));
            }
        }
        None
    }
}

/// A [`Runner`] that another brain steers. It holds no state, so one walk may go on under a new one.
pub struct Guided<'a> {
    runner: &'a mut Runner,
    brain: &'a mut dyn Brain,
}

impl<'a> Guided<'a> {
    /// As [`Runner::walk`].
    pub fn walk(mut self, batch: &Batch, agent: u32) -> &'a Walk {
        self.begin(batch, agent);
        self.runner.walk.outcome = self.advance(batch.ticks).unwrap_or(Outcome::TimedOut);
        &self.runner.walk
    }

    /// Stands the batch's player at the start, before its first tick.
    pub fn begin(&mut self, batch: &Batch, agent: u32) {
        let (persona, rng) = batch.cast(agent);
        self.runner.begin_with(Some(self.brain), agent, persona, rng);
    }

    /// Simulates on to the end of `last_tick`, unless the run ends sooner.
    pub fn advance(&mut self, last_tick: u32) -> Option<Outcome> {
        self.runner.advance_with(Some(self.brain), last_tick)
    }

    pub fn so_far(&self) -> &Walk {
        &self.runner.walk
    }
}

/// Whether a way with no way back has cut the player off.
fn is_trapped(scene: &Scene, legs: &Legs, rules: &RuleState, walk: &Walk) -> bool {
    let is_visited = |entity: usize| walk.visited.iter().any(|visit| visit.entity as usize == entity);
    legs.has_dropped() && scene.is_trap(scene.world.grid.place(legs.cell()), rules.keys(), is_visited)
}
