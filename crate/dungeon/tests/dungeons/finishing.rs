//! Every dungeon can be finished, judged from its level file alone.

use std::collections::{BTreeMap, BTreeSet};

use footfall_dungeon::{Difficulty, generate};
use footfall_level::{Block, FINAL_GOAL, Level, Point};
use footfall_sim::Scene;

/// Health that the player's shot takes.
const SHOT: f64 = 10.0;

type Square = (i32, i32);

fn square(at: Point) -> Square {
    (at[0].floor() as i32, at[2].floor() as i32)
}

/// The squares of 1 m that any part of a block is on.
fn squares(block: &Block) -> impl Iterator<Item = Square> {
    let span = |axis: usize| {
        let (middle, half) = (block.at[axis], block.size[axis] / 2.0);
        (middle - half).floor() as i32..(middle + half).ceil() as i32
    };
    let columns = span(0);
    span(2).flat_map(move |z| columns.clone().map(move |x| (x, z)))
}

/// The squares that a player gets to, and the shots that it takes to break every obstacle on them.
/// It stays on squares that are wholly floored and wholly clear, so its body always fits.
fn flood(level: &Level) -> (BTreeSet<Square>, u32) {
    let mut open: BTreeMap<Square, u32> = BTreeMap::new();
    let is_floor = |block: &&Block| block.at[1] + block.size[1] == 0.0;
    open.extend(level.blocks.iter().filter(is_floor).flat_map(squares).map(|square| (square, 0)));
    for block in level.blocks.iter().filter(|block| !is_floor(block)) {
        for square in squares(block) {
            match (&block.door, &block.breakable, open.get_mut(&square)) {
                (Some(door), ..) if door.key.is_none() => {}
                (_, Some(breakable), Some(shots)) => *shots += (breakable.health / SHOT).ceil() as u32,
                _ => drop(open.remove(&square)),
            }
        }
    }
    let (mut reached, mut shots) = (BTreeSet::new(), 0);
    let mut waiting = vec![square(level.start.unwrap().at)];
    while let Some((x, z)) = waiting.pop() {
        if let Some(cost) = open.remove(&(x, z)) {
            reached.insert((x, z));
            shots += cost;
            waiting.extend([(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]);
        }
    }
    (reached, shots)
}

fn can_be_finished(level: &Level) -> bool {
    let (reached, shots) = flood(level);
    let mut exits = level.entities.iter().filter(|entity| entity.is(FINAL_GOAL));
    shots <= level.player.starting_ammo() && exits.any(|exit| reached.contains(&square(exit.at)))
}

fn dungeon(seed: u64) -> Level {
    generate(seed, Difficulty::new((seed % 21) as f64))
}

#[test]
fn a_thousand_dungeons_can_all_be_finished() {
    for seed in 1..=1000 {
        let level = dungeon(seed);
        level.validate().unwrap();
        assert!(can_be_finished(&level), "seed {seed}");
        let (reached, _) = flood(&level);
        assert!(level.entities.iter().all(|entity| reached.contains(&square(entity.at))), "seed {seed}");
    }
}

#[test]
fn the_baked_scene_agrees_also_when_the_doors_are_walled_up() {
    for seed in (1..=1000).step_by(100) {
        let mut level = dungeon(seed);
        let scene = Scene::new(&level).unwrap();
        assert!(scene.facts().entities.iter().all(|entity| entity.reachable), "seed {seed}");

        level.blocks.iter_mut().for_each(|block| block.door = None);
        assert!(!can_be_finished(&level), "seed {seed}");
        assert!(!Scene::new(&level).unwrap().facts().entities[0].reachable, "seed {seed}");
    }
}
