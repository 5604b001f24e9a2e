//! Doors, keys, teleporters, jumps, ladders, water and lifts, checked against arithmetic and the level's own boxes.

mod crossings;
mod doors;
mod honesty;
mod jumbles;
mod lifts;
mod orders;
mod sample;
#[path = "../support/mod.rs"]
mod support;

use footfall_level::{Block, Door, Entity, Level, Point, Start};
use footfall_sim::{Outcome, Scene, Walk};

/// A box between two corners.
fn slab(min: Point, max: Point) -> Block {
    let size = [0, 1, 2].map(|axis| max[axis] - min[axis]);
    Block::new([min[0] + size[0] / 2.0, min[1], min[2] + size[2] / 2.0], size)
}

fn door(key: Option<&str>, block: Block) -> Block {
    Block { door: Some(Door { key: key.map(str::to_owned) }), ..block }
}

/// The exit is entity 0.
fn level(blocks: Vec<Block>, start: Point, exit: Point) -> Level {
    let entities = vec![Entity::new("exit", "final_goal", exit)];
    Level { blocks, entities, start: Some(Start { at: start, yaw: 90.0 }), ..Level::default() }
}

fn reachable(level: &Level) -> Vec<bool> {
    level.validate().unwrap();
    Scene::new(level).unwrap().facts().entities.iter().map(|entity| entity.reachable).collect()
}

/// Typical players' walks, each checked against the level's boxes.
#[track_caller]
fn play(level: &Level, agents: u32) -> Vec<Walk> {
    let walks = support::run(level, "typical", agents, 300.0);
    let reachable = reachable(level);
    for walk in &walks {
        honesty::check(level, walk);
        assert!(walk.visited.iter().all(|visit| reachable[visit.entity as usize]));
    }
    walks
}

/// Whether the exit can be reached. If so nine in ten must get there, and if not none.
#[track_caller]
fn is_finished(level: &Level) -> bool {
    let (is_reachable, walks) = (reachable(level)[0], play(level, 10));
    let finished = support::ended(&walks, Outcome::Finished);
    let endings: Vec<_> = walks.iter().map(|walk| (walk.outcome, walk.positions.last())).collect();
    assert!(if is_reachable { finished >= 0.9 } else { finished == 0.0 }, "{endings:?}");
    is_reachable
}

/// Metres from the start to the exit.
fn path_length(level: &Level) -> Option<f64> {
    let scene = Scene::new(level).unwrap();
    let world = scene.world();
    let cell = |at: Point| world.snap(world.geometry.from_level(at)).unwrap();
    Some(scene.journey(cell(level.start?.at), cell(level.entities[0].at))?.path.length())
}
