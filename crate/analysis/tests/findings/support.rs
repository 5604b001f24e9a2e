//! Small levels, and their findings.

use std::sync::Arc;

use footfall_analysis::findings::{Evidence, Finding, FindingKind, Survey};
use footfall_level::{Block, Entity, Level, Point, RunOptions, Start};
use footfall_sim::{Batch, Runner, Scene, Walk};

pub fn walks(level: &Level, agents: u32, seed: u64) -> (Arc<Scene>, Vec<Walk>) {
    level.validate().unwrap();
    let options = RunOptions { seed: Some(seed), ..RunOptions::default() };
    let batch = Batch::new(level, &level.settings(&options).unwrap()).unwrap();
    let scene = Arc::new(Scene::new(level).unwrap());
    let mut runner = Runner::new(scene.clone());
    (scene, (0..agents).map(|agent| runner.walk(&batch, agent).clone()).collect())
}

pub fn check(level: &Level, agents: u32) -> Vec<Finding> {
    let (scene, walks) = walks(level, agents, 1);
    let mut evidence = Evidence::default();
    walks.iter().for_each(|walk| evidence.add(&scene, walk));
    Survey::new(level, &scene).findings(&evidence)
}

/// The worst finding of a kind on `faulty`, once `mended` has shown none.
#[track_caller]
pub fn twins(kind: FindingKind, agents: u32, faulty: &Level, mended: &Level) -> Finding {
    let after = check(mended, agents);
    assert!(after.iter().all(|finding| finding.kind != kind), "the mended level has {after:#?}");
    let before = check(faulty, agents);
    let found = before.iter().find(|finding| finding.kind == kind);
    found.unwrap_or_else(|| panic!("no {kind:?} among {before:#?}")).clone()
}

/// A slab from `x[0]` to `x[1]` and from `z[0]` to `z[1]`, from `y[0]` up to `y[1]`.
pub fn slab(x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Block {
    Block::new([(x[0] + x[1]) / 2.0, y[0], (z[0] + z[1]) / 2.0], [x[1] - x[0], y[1] - y[0], z[1] - z[0]])
}

/// It starts at 2,0,2. Each entity's id is its type and its place in the list.
pub fn level(blocks: Vec<Block>, entities: &[(&str, Point)]) -> Level {
    let entities = entities
        .iter()
        .enumerate()
        .map(|(index, &(kind, at))| Entity::new(format!("{kind}{index}"), kind, at));
    Level {
        start: Some(Start { at: [2.0, 0.0, 2.0], yaw: 90.0 }),
        blocks,
        entities: entities.collect(),
        ..Level::default()
    }
}

/// From a drawing in tiles of 2 m: `#` wall, `=` glass, `S` start, `X` exit, `K` mandatory goal, `c` collectible.
pub fn drawn(rows: &[&str]) -> Level {
    let mut level = level(
        vec![slab([0.0, 2.0 * rows[0].len() as f64], [-0.5, 0.0], [0.0, 2.0 * rows.len() as f64])],
        &[],
    );
    for (row, z) in rows.iter().zip((1..).step_by(2)) {
        for (letter, x) in row.chars().zip((1..).step_by(2)) {
            let at = [f64::from(x), 0.0, f64::from(z)];
            let mut place = |kind| level.entities.push(Entity::new(letter, kind, at));
            match letter {
                'X' => place("final_goal"),
                'K' => place("mandatory_goal"),
                'a'..='z' => place("collectible"),
                'S' => level.start = Some(Start { at, yaw: 90.0 }),
                '#' | '=' => level
                    .blocks
                    .push(Block { blocks_sight: letter == '#', ..Block::new(at, [2.0, 3.0, 2.0]) }),
                _ => {}
            }
        }
    }
    level
}
