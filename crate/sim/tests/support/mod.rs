//! Small levels, and runs through them.
#![allow(dead_code, reason = "each test file uses its own few")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use footfall_level::{Block, Entity, Level, RunOptions, Start};
use footfall_sim::{Batch, Outcome, Runner, Scene, Walk};
use rand::SeedableRng;
use rand_pcg::Pcg32;

pub fn run(level: &Level, profile: &str, agents: u32, time: f64) -> Vec<Walk> {
    level.validate().unwrap();
    let options = RunOptions { time: Some(time), profile: Some(profile.to_owned()), ..RunOptions::default() };
    let batch = Batch::new(level, &level.settings(&options).unwrap()).unwrap();
    let mut runner = Runner::new(Arc::new(Scene::new(level).unwrap()));
    (0..agents).map(|agent| runner.walk(&batch, agent).clone()).collect()
}

/// Checks `usual` random levels, or as many as `FOOTFALL_LEVELS` says, and then names the seeds of all that failed.
/// `check` returns whether the level [`is_grazed`], which must be rare.
pub fn for_random_levels(usual: u64, mut check: impl FnMut(&mut Pcg32) -> bool) {
    let count = std::env::var("FOOTFALL_LEVELS").map_or(usual, |count| count.parse().unwrap());
    let mut grazed = 0;
    let fails = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| grazed += u64::from(check(&mut Pcg32::seed_from_u64(seed)))))
            .is_err()
    };
    assert_eq!(Vec::from_iter((0..count).filter(fails)), [0; 0], "the seeds that failed");
    println!("in {grazed} of {count} levels someone touched what is held out of reach");
    assert!(grazed <= count.div_ceil(30));
}

/// Whether someone touched an entity that the scene holds out of reach: in passing, between the spots that it tries.
pub fn is_grazed(scene: &Scene, walks: &[Walk]) -> bool {
    walks
        .iter()
        .flat_map(|walk| &walk.visited)
        .any(|visit| !scene.facts().entities[visit.entity as usize].reachable)
}

pub fn share(walks: &[Walk], counts: impl Fn(&Walk) -> bool) -> f64 {
    walks.iter().filter(|walk| counts(walk)).count() as f64 / walks.len() as f64
}

pub fn ended(walks: &[Walk], outcome: Outcome) -> f64 {
    share(walks, |walk| walk.outcome == outcome)
}

pub fn saw(walks: &[Walk], entity: u32) -> f64 {
    share(walks, |walk| walk.seen.iter().any(|met| met.entity == entity))
}

pub fn visited(walks: &[Walk], entity: u32) -> f64 {
    share(walks, |walk| walk.visited.iter().any(|met| met.entity == entity))
}

pub fn metres(walk: &Walk) -> impl Iterator<Item = [f64; 3]> {
    walk.positions.iter().map(|at| at.map(|millimetres| f64::from(millimetres) / 1000.0))
}

/// A floor from the origin, with a start on it.
pub fn field(width: f64, depth: f64, start: [f64; 2], yaw: f64) -> Level {
    let floor = Block::new([width / 2.0, -0.5, depth / 2.0], [width, 0.5, depth]);
    Level {
        start: Some(Start { at: [start[0], 0.0, start[1]], yaw }),
        blocks: vec![floor],
        ..Level::default()
    }
}

pub fn add(level: &mut Level, kind: &str, at: [f64; 3]) -> u32 {
    level.entities.push(Entity::new(format!("e{}", level.entities.len()), kind, at));
    level.entities.len() as u32 - 1
}

/// A level from a drawing: `#` wall, `S` start, `X` exit, `K` mandatory goal, `c` collectible, `e` enemy, `p` point of interest.
pub fn drawn<Row: AsRef<str>>(rows: &[Row], tile: f64) -> Level {
    let mut level = field(rows[0].as_ref().len() as f64 * tile, rows.len() as f64 * tile, [0.0; 2], 0.0);
    for (z, row) in rows.iter().enumerate() {
        for (x, letter) in row.as_ref().chars().enumerate() {
            let at = [(x as f64 + 0.5) * tile, 0.0, (z as f64 + 0.5) * tile];
            let kinds = [
                ('X', "final_goal"),
                ('K', "mandatory_goal"),
                ('c', "collectible"),
                ('e', "enemy"),
                ('p', "poi"),
            ];
            match (letter, kinds.iter().find(|(own, _)| *own == letter)) {
                ('#', _) => level.blocks.push(Block::new(at, [tile, 3.0, tile])),
                ('S', _) => level.start = Some(Start { at, yaw: 0.0 }),
                (_, Some((_, kind))) => drop(add(&mut level, kind, at)),
                _ => {}
            }
        }
    }
    level
}

/// A turn about the origin and then a shift, which puts a level anywhere on the grid.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub yaw: f64,
    pub shift: [f64; 2],
}

impl Placement {
    pub fn point(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let (sin, cos) = libm::sincos(self.yaw.to_radians());
        [x * cos + z * sin + self.shift[0], y, z * cos - x * sin + self.shift[1]]
    }

    pub fn undo(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        Self { yaw: -self.yaw, shift: [0.0; 2] }.point([x - self.shift[0], y, z - self.shift[1]])
    }

    pub fn level(self, mut level: Level) -> Level {
        for block in &mut level.blocks {
            (block.at, block.yaw) = (self.point(block.at), block.yaw + self.yaw);
        }
        level.entities.iter_mut().for_each(|entity| entity.at = self.point(entity.at));
        level.start = level.start.map(|start| Start { at: self.point(start.at), yaw: start.yaw + self.yaw });
        level
    }
}
