//! Patrols, enemies, hazards and pick-ups, against arithmetic and exact geometry.

mod enemies;
mod motives;
mod patrols;
#[path = "../support/mod.rs"]
mod support;
mod taking;

use std::sync::Arc;

use footfall_level::{Block, Entity, Fighter, FighterKind, Level, RunOptions};
use footfall_sim::{Batch, Brain, DeedKind, Faculties, Persona, Rng, Runner, Scene, Walk};

struct Script<Act>(Act);

impl<Act: FnMut(&mut Faculties<'_>)> Brain for Script<Act> {
    fn reset(&mut self, _: Persona, _: &mut Rng) {}

    fn act(&mut self, own: &mut Faculties<'_>) -> bool {
        self.0(own);
        true
    }
}

fn ready(level: &Level, seconds: f64) -> (Runner, Batch) {
    level.validate().unwrap();
    let options = RunOptions { time: Some(seconds), ..RunOptions::default() };
    let batch = Batch::new(level, &level.settings(&options).unwrap()).unwrap();
    (Runner::new(Arc::new(Scene::new(level).unwrap())), batch)
}

/// The walk of a player who does `act` on each tick.
fn scripted(level: &Level, seconds: f64, act: impl FnMut(&mut Faculties<'_>)) -> Walk {
    let (mut runner, batch) = ready(level, seconds);
    runner.with_brain(&mut Script(act)).walk(&batch, 0).clone()
}

fn standing(level: &Level, seconds: f64) -> Walk {
    scripted(level, seconds, |_| {})
}

fn ticks_of(walk: &Walk, kind: DeedKind) -> Vec<u32> {
    walk.fight.deeds.iter().filter(|deed| deed.kind == kind).map(|deed| deed.tick).collect()
}

/// A floor 40 m square. The player stands at x = 20, z = 10, and faces +z.
fn yard() -> Level {
    support::field(40.0, 40.0, [20.0, 10.0], 0.0)
}

fn put<'a>(level: &'a mut Level, kind: &str, [x, z]: [f64; 2]) -> &'a mut Entity {
    let entity = support::add(level, kind, [x, 0.0, z]);
    &mut level.entities[entity as usize]
}

fn enemy(level: &mut Level, kind: FighterKind, at: [f64; 2]) -> &mut Entity {
    let entity = put(level, "enemy", at);
    entity.fighter = Some(Fighter::of(kind));
    entity
}

/// Across the whole yard, and thin.
fn wall_at(z: f64) -> Block {
    Block::new([20.0, 0.0, z], [40.0, 3.0, 0.05])
}

fn outpost() -> Level {
    footfall_level::parse(include_str!("../../../../levels/outpost.footfall.json")).unwrap().level
}
