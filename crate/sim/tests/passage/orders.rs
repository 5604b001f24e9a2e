//! `reachable` against a search of every state, on rows of rooms with random doors, drops, keys and requirements.

use std::collections::BTreeSet;

use footfall_level::{Block, Entity, Level, Teleport};
use footfall_sim::Scene;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{door, level, path_length, play, reachable, slab};

const ROOMS: usize = 6;
const KEYS: usize = 4;

/// From a room, to a room, with the key that it takes.
type Passage = (usize, usize, Option<usize>);

/// An entity's room, and the entity that it requires.
type Thing = (usize, Option<usize>);

/// The level, its passages, the start's room, and its entities.
fn maze(rng: &mut Pcg32) -> (Level, Vec<Passage>, usize, Vec<Thing>) {
    let mut draw = |count: usize| rng.random_range(0..count as u32) as usize;
    let (mut blocks, mut passages, mut heights) = (Vec::new(), Vec::new(), vec![0.0]);
    for room in 0..ROOMS {
        let (x, y, rise) = (8.0 * room as f64, heights[room], [0.0, 0.0, 0.0, 1.0, -1.0][draw(5)]);
        let key = Some(1 + draw(2 * KEYS)).filter(|&key| key <= KEYS);
        blocks.push(slab([x, -9.0, 0.0], [x + 8.0, y, 6.0]));
        blocks.extend(
            key.map(|key| door(Some(&format!("k{key}")), Block::new([x + 7.0, y, 3.0], [0.1, 3.0, 6.0]))),
        );
        heights.push(y + rise);
        // Between a door and the ledge is a strip too small to hold anything.
        let both = [(room, room + 1, key, rise <= 0.0), (room + 1, room, key, rise >= 0.0)];
        passages.extend(
            both.into_iter().filter(|way| way.3 && room + 1 < ROOMS).map(|way| (way.0, way.1, way.2)),
        );
    }
    let spot = |room: usize, x: f64, z: f64| [8.0 * room as f64 + x, heights[room], z];
    let (start, mut things) = (draw(ROOMS), vec![(draw(ROOMS), None)]);
    let mut level = level(blocks, spot(start, 2.0, 3.0), spot(things[0].0, 4.0, 3.0));
    for key in 1..=KEYS {
        things.push((draw(ROOMS), Some(1 + draw(4 * KEYS)).filter(|&other| other <= KEYS)));
        let requires = things[key].1.iter().map(|other| format!("k{other}")).collect();
        level.entities.push(Entity {
            requires,
            ..Entity::new(format!("k{key}"), "none", spot(things[key].0, 1.0 + key as f64, 1.0))
        });
    }
    let (from, to) = (draw(ROOMS), draw(ROOMS));
    let teleport = Some(Teleport { to: spot(to, 2.0, 3.0), yaw: None });
    level.entities.push(Entity { teleport, ..Entity::new("pad", "none", spot(from, 3.0, 5.5)) });
    passages.push((from, to, None));
    (level, passages, start, things)
}

#[test]
fn reach_agrees_with_a_search_of_every_state() {
    let (mut rng, mut finishable) = (Pcg32::seed_from_u64(3), 0);
    for round in 0..150 {
        let (level, passages, start, things) = maze(&mut rng);
        let (mut states, mut open) = (BTreeSet::new(), vec![(start, 0_u32)]);
        while let Some((room, held)) = open.pop() {
            let has = |key: Option<usize>| key.is_none_or(|key| held >> key & 1 == 1);
            if states.insert((room, held)) {
                open.extend(
                    passages.iter().filter(|way| way.0 == room && has(way.2)).map(|way| (way.1, held)),
                );
                let here = (0..=KEYS).filter(|&thing| things[thing].0 == room && has(things[thing].1));
                open.extend(here.map(|thing| (room, held | 1 << thing)));
            }
        }
        let expected: Vec<bool> =
            (0..=KEYS).map(|thing| states.iter().any(|(_, held)| held >> thing & 1 == 1)).collect();
        assert_eq!(reachable(&level)[..=KEYS], expected, "round {round}");
        assert_eq!(path_length(&level).is_some(), expected[0], "round {round}");
        assert!(Scene::new(&level).unwrap().has_order(), "one goal in reach is an order");
        play(&level, 3);
        finishable += u32::from(expected[0]);
    }
    assert!((40..120).contains(&finishable), "{finishable}");
}
