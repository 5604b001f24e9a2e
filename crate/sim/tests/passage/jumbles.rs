//! Random heaps of every rule at once.

use footfall_level::{Block, Breakable, Entity, Level, Motion, Teleport, View, Volume};
use footfall_sim::{Outcome, Scene};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::support::{ended, for_random_levels, is_grazed, run};
use crate::{door, honesty, level, slab};

fn jumble(rng: &mut Pcg32) -> Level {
    let is_side = rng.random_bool(0.15);
    let spot = |rng: &mut Pcg32, y: f64| {
        [rng.random_range(2.0..22.0), y, if is_side { 0.0 } else { rng.random_range(-10.0..10.0) }]
    };
    let mut level = level(vec![slab([0.0, -0.5, -12.0], [24.0, 0.0, 12.0])], [0.6, 9.0, 0.0], spot(rng, 0.0));
    level.player.view = if is_side { View::Side } else { View::FirstPerson };
    (level.player.jump_height, level.player.has_map) =
        ([0.0, 1.2][rng.random_range(0..2_u32) as usize], rng.random_bool(0.2));
    for _ in 0..if is_side { 6 } else { 36 } {
        let size = [rng.random_range(0.1..3.0), rng.random_range(0.6..3.5), rng.random_range(0.5..9.0)];
        let yaw = if rng.random_bool(0.5) { 0.0 } else { rng.random_range(0.0..360.0) };
        let block = Block { yaw, ..Block::new(spot(rng, 0.0), size) };
        let by = [[0.0, 3.0, 0.0], [4.0, 0.0, 0.0]][rng.random_range(0..2_u32) as usize];
        level.blocks.push(match rng.random_range(0..16_u32) {
            0..3 => door(Some(&format!("e{}", rng.random_range(0..6_u32))), block),
            3 => door(None, block),
            4 => Block { breakable: Some(Breakable::default()), ..block },
            5 => Block { moves: Some(Motion { by, period: 6.0 }), ..block },
            6 => Block { volume: Some(Volume::Ladder), ..block },
            7 => Block { volume: Some(Volume::Water), ..block },
            _ => block,
        });
    }
    for (index, kind) in
        ["none", "collectible", "poi", "mandatory_goal", "none", "none"].into_iter().enumerate()
    {
        let y = [0.0, 0.0, 2.5][rng.random_range(0..3_u32) as usize];
        let requires =
            rng.random_bool(0.2).then(|| format!("e{}", rng.random_range(0..6_u32))).into_iter().collect();
        let teleport = (index == 5).then_some(Teleport { to: [0.6, 0.0, 0.0], yaw: None });
        level.entities.push(Entity {
            requires,
            teleport,
            ..Entity::new(format!("e{index}"), kind, spot(rng, y))
        });
    }
    level
}

#[test]
fn walks_are_honest_and_most_who_can_finish_do() {
    let mut walks = Vec::new();
    for_random_levels(12, |rng| {
        let level = jumble(rng);
        let Ok(scene) = Scene::new(&level) else { return false };
        let (played, entities) = (run(&level, "typical", 4, 300.0), &scene.facts().entities);
        played.iter().for_each(|walk| honesty::check(&level, walk));
        if entities[0].reachable && entities[4].reachable && scene.has_order() {
            walks.extend(played.clone());
        }
        is_grazed(&scene, &played)
    });
    println!("of {} who could finish: {:?}", walks.len(), Outcome::ALL.map(|end| (end, ended(&walks, end))));
    assert!(ended(&walks, Outcome::Finished) >= 0.9);
}
