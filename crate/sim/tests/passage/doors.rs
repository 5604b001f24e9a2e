use footfall_level::{Block, Breakable, Entity, Level, Point, Teleport, View};
use footfall_sim::{Outcome, Walk};
use footfall_world::World;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::support::{Placement, ended, metres, saw, visited};
use crate::{door, is_finished, level, path_length, play, reachable, slab};

/// Two rooms, 12 m square, with a door in a cut through the wall at x = 12. The key is entity 1.
fn rooms(key: Point, thickness: f64) -> Level {
    let blocks = vec![
        slab([0.0, -0.5, 0.0], [24.0, 0.0, 12.0]),
        slab([11.9, 0.0, 0.0], [12.1, 3.0, 12.0]),
        Block { cut: true, ..slab([11.0, 0.0, 5.4], [13.0, 2.5, 6.6]) },
        slab([0.0, 0.0, 9.0], [6.0, 3.0, 9.3]),
        door(Some("key"), Block::new([12.0, 0.0, 6.0], [thickness, 2.5, 1.2])),
    ];
    let mut level = level(blocks, [2.0, 0.0, 6.0], [22.0, 0.0, 6.0]);
    level.entities.push(Entity::new("key", "none", key));
    level
}

const HIDDEN: Point = [1.0, 0.0, 11.0];

fn tick_of(walk: &Walk, entity: u32) -> Option<u32> {
    walk.visited.iter().find(|visit| visit.entity == entity).map(|visit| visit.tick)
}

#[test]
fn nine_in_ten_fetch_a_key_of_any_type_and_none_passes_without() {
    for kind in ["none", "collectible", "enemy", "mandatory_goal"] {
        let mut level = rooms(HIDDEN, 0.2);
        level.entities[1].kind = kind.to_owned();
        let walks = play(&level, 100);
        assert!(ended(&walks, Outcome::Finished) >= 0.9, "{kind}: {}", ended(&walks, Outcome::Finished));
    }
    // It is within the visit radius of a player who stands at the door.
    let behind = rooms([12.6, 0.0, 6.0], 0.05);
    let walks = play(&behind, 50);
    assert_eq!(reachable(&behind), [false, false]);
    assert_eq!([ended(&walks, Outcome::GaveUp), saw(&walks, 0), saw(&walks, 1)], [1.0, 0.0, 0.0]);
}

#[test]
fn a_door_holds_at_any_angle_offset_and_thickness_whatever_the_player_knows() {
    let mut rng = Pcg32::seed_from_u64(6);
    for round in 0..24 {
        let placement = Placement { yaw: rng.random_range(0.0..360.0), shift: [rng.random(), rng.random()] };
        let thickness = [0.001, 0.2, 1.5][round % 3];
        for (key, is_open) in [(HIDDEN, true), ([20.0, 0.0, 2.0], false)] {
            let mut level = placement.level(rooms(key, thickness));
            (level.player.has_map, level.player.see_over_walls) = (round % 4 == 1, round % 4 == 2);
            level.player.view = if round % 8 < 4 { View::FirstPerson } else { View::TopDown };
            level.player.map_tile = [2.0, 1.0, 8.0, 4.0, 2.0][round % 5];
            level.entities[0].always_known = round % 2 == 0;
            assert_eq!(is_finished(&level), is_open, "round {round}");
        }
    }
}

#[test]
fn a_player_learns_of_a_lock_by_meeting_it_and_comes_back() {
    let mut level = rooms(HIDDEN, 0.2);
    (level.player.has_map, level.entities[0].always_known) = (true, true);
    for walk in play(&level, 20) {
        let fetched = tick_of(&walk, 1).unwrap() as usize;
        let tries = metres(&walk).take(fetched).map(|at| at[0] > 11.3).collect::<Vec<_>>();
        assert_eq!(tries.windows(2).filter(|pair| !pair[0] && pair[1]).count(), 1, "player {}", walk.agent);
        assert!(walk.outcome == Outcome::Finished && walk.ticks() as usize - fetched < 200);
    }
}

#[test]
fn a_door_hides_until_it_is_opened() {
    let mut level = rooms(HIDDEN, 0.2);
    level.blocks[4] = door(None, level.blocks[4].clone());
    for walk in play(&level, 30) {
        let seen = walk.seen.iter().find(|seen| seen.entity == 0).unwrap().tick as usize;
        assert!(metres(&walk).take(seen + 1).any(|at| at[0] > 11.1));
    }
    level.blocks[4] = Block { blocks_sight: false, ..door(Some("exit"), level.blocks[4].clone()) };
    let walks = play(&level, 10);
    assert_eq!([saw(&walks, 0), visited(&walks, 0)], [1.0, 0.0], "glass shows what it keeps");
}

#[test]
fn two_doors_in_one_tile_keep_their_own_keys() {
    let corridor = |second: Point| {
        let doors = [("a", 8.3), ("b", 9.7)]
            .map(|(key, x)| door(Some(key), Block::new([x, 0.0, 1.0], [0.05, 3.0, 2.0])));
        let mut level = level(
            [&[slab([0.0, -0.5, 0.0], [14.0, 0.0, 2.0])], &doors[..]].concat(),
            [4.0, 0.0, 1.0],
            [13.0, 0.0, 1.0],
        );
        level.entities.extend([Entity::new("a", "none", [0.5, 0.0, 1.0]), Entity::new("b", "none", second)]);
        level
    };
    assert!(is_finished(&corridor([9.0, 0.0, 1.0])));
    assert!(!is_finished(&corridor([10.3, 0.0, 1.0])));
}

#[test]
fn a_trapdoor_bars_a_drop() {
    let hatch = door(Some("key"), slab([6.0, -0.1, 0.0], [12.0, 0.0, 4.0]));
    let blocks =
        vec![slab([0.0, -2.5, 0.0], [6.0, 0.0, 4.0]), slab([6.0, -2.5, 0.0], [12.0, -2.0, 4.0]), hatch];
    let mut level = level(blocks, [3.0, 0.0, 2.0], [11.0, -2.0, 2.0]);
    level.entities.push(Entity::new("key", "none", [0.5, 0.0, 0.5]));
    assert!(is_finished(&level));
    level.entities[1].at = [9.0, -2.0, 2.0];
    assert!(!is_finished(&level) && path_length(&level).is_none());
}

#[test]
fn a_path_goes_by_way_of_the_key_that_it_needs() {
    let mut level = rooms([2.0, 0.0, 1.0], 0.2);
    // To within 1 m of the key, to the door, and on.
    let exact = 4.2 + (9.4_f64 * 9.4 + 4.2 * 4.2).sqrt() + 10.0;
    assert!((path_length(&level).unwrap() / exact - 1.0).abs() < 0.05, "{:?}", path_length(&level));
    level.blocks[4] = door(None, level.blocks[4].clone());
    assert!((path_length(&level).unwrap() - 20.0).abs() < 0.3);
}

#[test]
fn an_entity_is_not_there_until_what_it_requires_is_visited() {
    let mut level = rooms(HIDDEN, 0.2);
    level.entities[0] =
        Entity { requires: vec!["lever".to_owned()], ..Entity::new("exit", "final_goal", [3.0, 0.0, 6.0]) };
    level.entities.push(Entity::new("lever", "none", [22.0, 0.0, 2.0]));
    for always_known in [false, true] {
        level.entities[0].always_known = always_known;
        let walks = play(&level, 40);
        assert!(ended(&walks, Outcome::Finished) >= 0.9);
        for walk in &walks {
            let seen = walk.seen.iter().find(|seen| seen.entity == 0);
            assert!(seen.is_none_or(|seen| tick_of(walk, 2).is_some_and(|pulled| pulled <= seen.tick)));
        }
    }
    level.entities[1].requires = vec!["lever".to_owned()];
    assert_eq!(reachable(&level), [false; 3]);
    assert!(play(&level, 10).iter().all(|walk| walk.seen.is_empty()));
}

#[test]
fn an_obstacle_takes_its_time_to_break() {
    let seconds = |health: f64| {
        let mut level = rooms(HIDDEN, 1.0);
        (level.blocks[4].door, level.blocks[4].breakable) = (None, Some(Breakable { health }));
        (level.player.has_map, level.entities[0].always_known) = (true, true);
        let walks = play(&level, 10);
        assert_eq!(ended(&walks, Outcome::Finished), 1.0);
        walks.iter().map(Walk::seconds).fold(f64::INFINITY, f64::min)
    };
    let (weak, strong) = (seconds(10.0), seconds(110.0));
    assert!(weak > 19.0 / 3.5 && (2.0..14.0).contains(&(strong - weak)), "{weak} and {strong}");
}

#[test]
fn teleporters_send_whoever_touches_them_and_not_straight_back() {
    let islands = [0.0, 100.0].map(|x| slab([x, -0.5, 0.0], [x + 12.0, 0.0, 6.0]));
    let mut level = level(islands.into(), [1.0, 0.0, 3.0], [110.0, 0.0, 3.0]);
    assert!(!is_finished(&level));
    let pad = |id: &str, from: f64, to: f64| Entity {
        teleport: Some(Teleport { to: [to, 0.0, 3.0], yaw: Some(90.0) }),
        ..Entity::new(id, "none", [from, 0.0, 3.0])
    };
    level.entities.extend([pad("there", 9.0, 102.0), pad("back", 102.0, 9.0)]);
    assert!(is_finished(&level));
    assert!((13.5..16.5).contains(&path_length(&level).unwrap()), "{:?}", path_length(&level));
    for walk in play(&level, 20) {
        let is_on = metres(&walk)
            .map(|[x, _, z]| (x - 9.0).abs() < 0.65 && (z - 3.0).abs() < 0.65)
            .collect::<Vec<_>>();
        assert!(is_on.windows(2).all(|pair| pair != [true; 2]), "player {} lingers", walk.agent);
    }
    level.entities[1].requires = vec!["switch".to_owned()];
    level.entities.push(Entity::new("switch", "none", [1.0, 0.0, 5.5]));
    assert!(is_finished(&level));
    level.entities[3].at[0] = 105.0;
    assert!(!is_finished(&level));
}

#[test]
fn a_bake_after_an_edit_follows_the_doors() {
    let before = World::bake(&rooms(HIDDEN, 0.2)).unwrap();
    let mut edits = [rooms(HIDDEN, 1.5), rooms(HIDDEN, 0.2), rooms(HIDDEN, 0.2)];
    edits[1].blocks.pop();
    edits[2].blocks.insert(0, door(None, Block::new([20.0, 0.0, 2.0], [1.0; 3])));
    for level in &edits {
        assert!(
            World::bake_after(level, Some(&before)).unwrap().places == World::bake(level).unwrap().places
        );
    }
}
