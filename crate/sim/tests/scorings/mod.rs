//! Exploring from above, and the thesis's scoring.

use std::sync::Arc;

use footfall_level::{Level, RunOptions, Scoring, View};
use footfall_sim::watch::{Changes, TERMS, Watcher};
use footfall_sim::{Batch, Outcome, Scene};

use crate::support::*;

const MAZE: [&str; 9] = [
    "###########",
    "#S..#.....#",
    "###.#.###.#",
    "#...#...#.#",
    "#.#####.#.#",
    "#.......#.#",
    "#.#######.#",
    "#...c#X...#",
    "###########",
];

fn from_above(rows: &[&str]) -> Level {
    let mut level = drawn(rows, 2.0);
    level.player.view = View::TopDown;
    level
}

#[test]
fn from_above_everyone_finds_the_exit_with_a_map_or_without_wherever_the_level_lies() {
    for (has_map, yaw) in [(false, 0.0), (true, 0.0), (false, 31.0), (true, 31.0)] {
        let mut level = Placement { yaw, shift: [yaw / 50.0; 2] }.level(from_above(&MAZE));
        level.player.has_map = has_map;
        assert_eq!(ended(&run(&level, "typical", 40, 300.0), Outcome::Finished), 1.0, "{has_map} {yaw}");
    }
}

#[test]
fn from_above_a_level_with_nothing_left_to_see_is_given_up() {
    let mut level = from_above(&MAZE);
    level.entities.clear();
    level.player.has_map = true;
    assert_eq!(ended(&run(&level, "typical", 20, 300.0), Outcome::GaveUp), 1.0);
}

#[test]
fn from_above_the_timid_first_try_the_side_without_an_enemy() {
    let level = from_above(&["###########", "#...e.S...#", "#.#######.#", "#.#######.#", "###########"]);
    let walks = run(&level, "novice", 100, 3.0);
    assert!(share(&walks, |walk| metres(walk).last().is_some_and(|[x, ..]| x > 13.0)) > 0.9);
}

/// The share of players with a map who set foot in a drawing's tile.
fn enter(rows: &[&str], [column, row]: [f64; 2]) -> f64 {
    let mut level = from_above(rows);
    level.player.has_map = true;
    let is_in = |[x, _, z]: [f64; 3]| (x / 2.0).floor() == column && (z / 2.0).floor() == row;
    share(&run(&level, "typical", 100, 120.0), |walk| metres(walk).any(is_in))
}

#[test]
fn with_a_map_nobody_enters_a_niche_that_shows_only_the_tops_of_walls() {
    let rows = ["#########", "####.####", "#S......#", "#######.#", "#######.#", "#X......#", "#########"];
    assert_eq!(enter(&rows, [4.0, 1.0]), 0.0);
}

#[test]
fn with_a_map_some_turn_back_at_the_first_view_and_some_run_on_to_the_wall() {
    let rows = [
        "###########",
        "#S#########",
        "#.........#",
        "#.##.######",
        "#.#########",
        "#.#########",
        "#.#########",
        "#.#########",
        "#........X#",
        "###########",
    ];
    let (look, run_on) = (enter(&rows, [3.0, 2.0]), enter(&rows, [9.0, 2.0]));
    assert!(0.2 * look < run_on && run_on < 0.8 * look, "{run_on} of {look}");
}

/// Each term's name and value, for every candidate of the first players' thoughts.
fn weighed_terms(level: &Level) -> Vec<(&'static str, f32)> {
    let batch = Batch::new(level, &level.settings(&RunOptions::default()).unwrap()).unwrap();
    let mut watcher = Watcher::new(level.clone(), Arc::new(Scene::new(level).unwrap()), batch.clone());
    let mut weighed = Vec::new();
    for agent in 0..4 {
        watcher.turn_to(batch.clone(), agent, Changes::default()).unwrap();
        for tick in (0..400).step_by(5) {
            watcher.seek(tick);
            for candidate in watcher.snapshot().decision.into_iter().flat_map(|decision| decision.candidates)
            {
                weighed.extend(TERMS.iter().map(|term| term.name).zip(candidate.terms));
            }
        }
    }
    weighed
}

#[test]
fn from_above_each_fitted_term_shows_among_the_reasons() {
    let mut level = from_above(&MAZE.map(|row| row.replace('c', "e")).each_ref().map(String::as_str));
    level.player.has_map = true;
    let weighed = weighed_terms(&level);
    for term in ["distance", "straight_on", "running_on", "wariness"] {
        assert!(weighed.iter().any(|&(name, value)| name == term && value != 0.0), "{term}");
    }
}

#[test]
fn the_thesis_scores_with_its_own_terms_alone() {
    let mut level = drawn(&MAZE, 2.0);
    level.player.scoring = Scoring::Thesis;
    assert!(ended(&run(&level, "typical", 40, 300.0), Outcome::Finished) > 0.8);

    let weighed = weighed_terms(&level);
    assert!(weighed.contains(&("interest", 0.5)));
    for (name, value) in weighed {
        match name {
            "interest" => assert!(value == 0.0 || value == 0.5),
            "hunch" | "turning" => assert_eq!(value, 0.0),
            _ => {}
        }
    }
}
