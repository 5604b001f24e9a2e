//! Runs players through a scene, one after another.

use std::sync::Arc;

use glam::Vec3;

use crate::brain::{Brain, Faculties};
use crate::legs::Legs;
use crate::memory::Memory;
use crate::mental_map::MentalMap;
use crate::navigate::{Navigator, Route};
use crate::scene::Role;
use crate::senses::{Mind, Senses};
use crate::{Batch, Outcome, Rng, Scene, Walk};

/// One thread's simulator. It keeps its caches and buffers from player to player, and no result depends on them.
pub struct Runner {
    scene: Arc<Scene>,
    senses: Senses,
    mind: Mind,
    route: Route,
    brain: Brain,
    walk: Walk,
}

impl Runner {
    pub fn new(scene: Arc<Scene>) -> Self {
        let places = scene.world.places.len();
        Self {
            senses: Senses::new(&scene),
            mind: Mind { map: MentalMap::new(places), memory: Memory::default(), rng: Rng::new(0, 0) },
            route: Route::new(places),
            brain: Brain::new(&scene.world.player),
            walk: Walk::default(),
            scene,
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// Simulates the batch's player with this number, counted from 0.
    // Kept out of its caller's loop, which a browser would never get to optimise.
    #[inline(never)]
    pub fn walk(&mut self, batch: &Batch, agent: u32) -> &Walk {
        let walk = &mut self.walk;
        (walk.persona, self.mind.rng) = batch.cast(agent);
        walk.agent = agent;
        walk.positions.clear();
        walk.yaws.clear();
        walk.seen.clear();
        walk.visited.clear();
        self.walk.outcome = self.simulate(batch.ticks);
        &self.walk
    }

    fn simulate(&mut self, most_ticks: u32) -> Outcome {
        let Self { scene, senses, mind, route, brain, walk } = self;
        let arrival = scene.arrival;
        let origin = (scene.world.geometry.origin * 1000.0).round().as_ivec3();
        let record = |walk: &mut Walk, feet: Vec3, yaw: f32| {
            let millimetres = feet * 1000.0;
            walk.positions.push(
                ((millimetres + Vec3::splat(0.5).copysign(millimetres)).as_ivec3() + origin).to_array(),
            );
            walk.yaws.push(yaw);
        };
        let Some(cell) = arrival.cell else {
            record(walk, arrival.at, arrival.yaw);
            return Outcome::Died;
        };

        let mut legs = Legs::new(cell, arrival.at, arrival.yaw);
        senses.reset(scene, mind, walk);
        brain.reset(walk.persona, &mut mind.rng);
        route.clear();
        for tick in 0..=most_ticks {
            record(walk, legs.feet(), legs.yaw());
            if let Some(outcome) = senses.perceive(scene, &legs, mind, walk) {
                return outcome;
            }
            let navigator = Navigator::new(scene, &mind.map, &mut legs, route);
            if !brain.act(&mut Faculties { navigator, memory: &mut mind.memory, rng: &mut mind.rng, tick }) {
                return if is_trapped(scene, &legs, walk) { Outcome::Stuck } else { Outcome::GaveUp };
            }
        }
        Outcome::TimedOut
    }
}

/// Whether a one-way drop has cut the player off: from a goal that it needs, or where there is none, from most of the level.
fn is_trapped(scene: &Scene, legs: &Legs, walk: &Walk) -> bool {
    if !legs.has_dropped() {
        return false;
    }
    let places = &scene.world.places;
    let from_here = places.reachable_from(scene.world.grid.place(legs.cell()));
    let goals = |role: Role| {
        scene
            .props
            .iter()
            .enumerate()
            .filter(move |(_, prop)| prop.role == role && prop.is_within(&scene.reachable))
    };
    let is_visited = |entity: usize| walk.visited.iter().any(|visit| visit.entity as usize == entity);
    if goals(Role::Mandatory).any(|(entity, prop)| !is_visited(entity) && !prop.is_within(&from_here)) {
        return true;
    }
    if goals(Role::Final).next().is_some() {
        return !goals(Role::Final).any(|(_, prop)| prop.is_within(&from_here));
    }
    let area = |marked: &[bool]| {
        places.ids().filter(|place| marked[place.index()]).map(|place| places[place].area).sum::<f32>()
    };
    area(&from_here) < area(&scene.reachable) / 2.0
}
