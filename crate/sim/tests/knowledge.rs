//! Players know only what they saw.

mod support;

use footfall_level::{Block, Level, View};
use footfall_sim::Outcome;
use support::*;

const T_FORK: [&str; 7] =
    ["###########", "#.........#", "#.###.###.#", "#.###.###.#", "#X###.###.#", "#####S#####", "###########"];

const TWO_DOORS: [&str; 9] = [
    "###########",
    "#X...#....#",
    "#....#....#",
    "###.###.###",
    "###.###.###",
    "##.......##",
    "##.......##",
    "##...S...##",
    "###########",
];

/// The share of players who first go far toward the exit's side.
fn share_choosing_the_exit(rows: &[&str], tile: f64, placement: Placement) -> f64 {
    let mut level = drawn(rows, tile);
    level.start.as_mut().unwrap().yaw = 180.0;
    // A mental map cannot tell apart ways that are narrower than its tiles.
    level.player.map_tile = tile.min(2.0);
    let walks = run(&placement.level(level), "typical", 400, 200.0);
    assert!(ended(&walks, Outcome::Finished) > 0.99);
    share(&walks, |walk| {
        let mut committed = metres(walk)
            .map(|at| placement.undo(at))
            .filter(|at| at[2] < 4.0 * tile && (at[0] - 5.5 * tile).abs() > 1.5 * tile);
        committed.next().unwrap()[0] < 5.5 * tile
    })
}

#[test]
fn players_split_evenly_at_a_fork_however_it_lies_on_the_grid() {
    let mut shares = Vec::new();
    for rows in [&T_FORK[..], &TWO_DOORS] {
        for tile in [1.0, 2.0, 3.0, 4.0] {
            for (yaw, shift) in [
                (0.0, [0.0, 0.0]),
                (0.0, [1.0, 1.0]),
                (90.0, [0.5, 0.3]),
                (180.0, [1.3, 0.7]),
                (30.0, [0.0, 0.0]),
            ] {
                shares.push((share_choosing_the_exit(rows, tile, Placement { yaw, shift }) * 100.0).round());
            }
        }
    }
    println!("per cent who chose the exit's side: {shares:?}");
    assert!(shares.iter().all(|share| (38.0..=62.0).contains(share)), "{shares:?}");
}

#[test]
fn a_hidden_exit_changes_nothing_until_it_is_seen() {
    let mirrored: Vec<String> = T_FORK.iter().map(|row| row.chars().rev().collect()).collect();
    let (left, right) =
        (run(&drawn(&T_FORK, 3.0), "typical", 50, 100.0), run(&drawn(&mirrored, 3.0), "typical", 50, 100.0));
    for (left, right) in left.iter().zip(&right) {
        let unaware = left.seen[0].tick.min(right.seen[0].tick) as usize;
        assert!(unaware > 30);
        assert_eq!(left.positions[..=unaware], right.positions[..=unaware]);
    }
}

/// A room of very thin walls that is smaller than the entity in it.
fn sealed_in(blocks_sight: bool) -> Level {
    let mut level = field(16.0, 16.0, [2.0, 2.0], 45.0);
    level.blocks.push(Block { blocks_sight, ..Block::new([8.1, 0.0, 8.3], [0.82, 0.92, 0.82]) });
    level.blocks.push(Block { cut: true, ..Block::new([8.1, 0.01, 8.3], [0.8, 0.9, 0.8]) });
    add(&mut level, "collectible", [8.1, 0.0, 8.3]);
    add(&mut level, "poi", [8.0, -1.5, 4.0]);
    level.blocks.push(Block::new([3.0, 0.0, 12.0], [3.0, 3.0, 3.0]));
    add(&mut level, "poi", [3.0, 0.0, 12.0]);
    level
}

#[test]
fn what_is_walled_in_buried_or_under_the_floor_is_never_seen_or_visited() {
    for view in [View::FirstPerson, View::ThirdPerson, View::TopDown] {
        let mut level = sealed_in(true);
        level.player.view = view;
        level.entities.iter_mut().for_each(|entity| entity.always_known = view == View::ThirdPerson);
        let walks = run(&level, "completionist", 60, 120.0);
        assert!(walks.iter().all(|walk| walk.seen.is_empty() && walk.visited.is_empty()), "{view:?}");
        assert_eq!(ended(&walks, Outcome::GaveUp), 1.0);
    }
}

#[test]
fn glass_shows_what_it_keeps_out_of_reach() {
    let walks = run(&sealed_in(false), "completionist", 60, 120.0);
    assert_eq!((saw(&walks, 0), visited(&walks, 0), ended(&walks, Outcome::GaveUp)), (1.0, 0.0, 1.0));
}

#[test]
fn foliage_hides_an_item_until_players_walk_through_it() {
    let mut level = field(6.0, 30.0, [3.0, 2.0], 0.0);
    level.blocks.push(Block { blocks_walk: false, ..Block::new([3.0, 0.0, 15.0], [6.0, 3.0, 0.5]) });
    add(&mut level, "final_goal", [3.0, 0.0, 25.0]);
    for walk in run(&level, "typical", 50, 100.0) {
        assert!(walk.positions[walk.seen[0].tick as usize][2] >= 15_250);
        assert_eq!(walk.outcome, Outcome::Finished);
    }
}

#[test]
fn an_item_is_noticed_only_ahead_within_range_and_large_enough() {
    let mut level = field(20.0, 200.0, [10.0, 100.0], 0.0);
    let spots = [
        ([10.0, 130.0], 1.0),
        ([10.0, 142.0], 1.0),
        ([10.0, 142.0], 3.0),
        ([10.0, 160.0], 9.0),
        ([10.0, 90.0], 1.0),
        ([19.0, 103.0], 1.0),
    ];
    for ([x, z], size) in spots {
        let entity = add(&mut level, "poi", [x, 0.0, z]);
        level.entities[entity as usize].size = [size; 3];
    }
    let at_once = |level: &Level| {
        run(level, "typical", 1, 0.1)[0]
            .seen
            .iter()
            .filter(|met| met.tick == 0)
            .map(|met| met.entity)
            .collect::<Vec<_>>()
    };
    assert_eq!(at_once(&level), [0, 2], "a 1 m item covers 1.5° at 38 m");
    level.player.view = View::TopDown;
    assert_eq!(at_once(&level), [0, 1, 2, 4, 5]);
}

#[test]
fn seeing_over_walls_shows_the_next_room_but_not_the_cellar() {
    let mut level = drawn(&["#######", "#S.#.X#", "#######"], 2.0);
    add(&mut level, "poi", [5.0, -4.0, 3.0]);
    (level.player.view, level.player.see_over_walls) = (View::TopDown, true);
    let walks = run(&level, "typical", 20, 30.0);
    assert_eq!((saw(&walks, 0), visited(&walks, 0), saw(&walks, 1)), (1.0, 0.0, 0.0));
}

/// The exit is just behind the end of a long dead end, and the way to it sets off in the other direction.
const DECEPTIVE: [&str; 7] = [
    "##############",
    "#............#",
    "#.##########.#",
    "#.##########.#",
    "#...S......#X#",
    "##############",
    "##############",
];

#[test]
fn a_quest_marker_leads_into_the_dead_end_unless_players_have_the_map() {
    let mut level = drawn(&DECEPTIVE, 4.0);
    level.entities[0].always_known = true;
    level.player.sight = 8.0;
    let went_astray = |level: &Level| {
        let walks = run(level, "speedrunner", 40, 200.0);
        assert_eq!(ended(&walks, Outcome::Finished), 1.0);
        share(&walks, |walk| metres(walk).any(|[x, _, z]| (30.0..44.0).contains(&x) && z > 16.0))
    };
    assert_eq!(went_astray(&level), 1.0);
    level.player.has_map = true;
    assert_eq!(went_astray(&level), 0.0);
}
