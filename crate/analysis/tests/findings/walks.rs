//! Findings that rest on what players did. Each is checked against the walks themselves.

use footfall_analysis::findings::{Evidence, FindingKind as Kind};
use footfall_level::Level;
use footfall_sim::{Encounter, Outcome};

use crate::support::{check, drawn, slab, twins, walks};

const AGENTS: u32 = 150;

fn has(encounters: &[Encounter], level: &Level, id: &str) -> bool {
    encounters.iter().any(|met| level.entities[met.entity as usize].id == id)
}

/// The exit lies straight ahead, and a back room behind two corners.
fn back_room(first_row: &str, last_row: &str) -> Level {
    drawn(&[first_row, ".######", ".......", "######.", ".......", ".......", last_row])
}

#[test]
fn a_thing_behind_corners_is_rarely_seen() {
    let hidden = back_room(".S...X.", "c......");
    let finding = twins(Kind::RarelySeen, AGENTS, &hidden, &back_room(".S.c.X.", "......."));
    let (_, walks) = walks(&hidden, AGENTS, 1);
    assert_eq!(
        finding.share.unwrap().count as usize,
        walks.iter().filter(|walk| has(&walk.seen, &hidden, "c")).count()
    );
    assert!(!has(&walks[finding.player.unwrap().agent as usize].seen, &hidden, "c"));
    assert_eq!(check(&hidden, 3), [], "three players prove nothing");
}

#[test]
fn a_thing_behind_glass_is_seen_but_rarely_visited() {
    let with_pane = |pane: &str| {
        let long = |row: &str, fill: &str, end: &str| format!("{row}{}{end}", fill.repeat(30));
        let mut level = drawn(&[&long("S....X", ".", "."), &long(pane, "#", "."), &long("#.c...", ".", ".")]);
        level.run.time = Some(25.0);
        level
    };
    let behind_glass = with_pane("#====#");
    let finding = twins(Kind::RarelyVisited, AGENTS, &behind_glass, &with_pane("#....#"));
    let player = finding.player.unwrap();
    let walk = &walks(&behind_glass, AGENTS, 1).1[player.agent as usize];
    assert!(walk.seen.contains(&Encounter { entity: 1, tick: (player.seconds * 10.0).round() as u32 }));
    assert!(!has(&walk.visited, &behind_glass, "c"));
}

#[test]
fn a_room_with_no_reason_to_go_there_is_unused() {
    let finding =
        twins(Kind::UnusedFloor, AGENTS, &back_room(".S...X.", "......."), &back_room(".S.....", "X..K..."));
    assert!(finding.at[2] > 4.0 && finding.share.unwrap().high < 0.05, "{finding:#?}");
}

#[test]
fn a_roof_is_not_unused_floor() {
    let mut level = drawn(&["S..X", "....", "...."]);
    level.blocks.push(slab([0.0, 30.0], [3.0, 3.5], [0.0, 30.0]));
    assert_eq!(check(&level, AGENTS), []);
}

#[test]
fn players_turn_back_in_a_dead_end() {
    let fork = |second_row: &str| drawn(&["S........", second_row, ".######..", ".########", "........X"]);
    let through = drawn(&["S........", ".#######.", ".######..", ".#######.", "........X"]);
    let faulty = fork(".#######.");
    let finding = twins(Kind::TurnBack, AGENTS, &faulty, &through);
    assert!(finding.at[0] > 12.0 && finding.at[2] < 6.0, "{finding:#?}");
    let player = finding.player.unwrap();
    let [x, _, z] = walks(&faulty, AGENTS, 1).1[player.agent as usize].positions
        [(player.seconds * 10.0).round() as usize];
    assert!(
        (f64::from(x) / 1000.0 - finding.at[0]).abs() < 4.0
            && (f64::from(z) / 1000.0 - finding.at[2]).abs() < 4.0
    );
}

#[test]
fn few_finish_when_a_goal_is_too_far_for_the_time() {
    let timed = |time| {
        let mut level = back_room(".S...X.", "K......");
        level.run.time = Some(time);
        level
    };
    let finding = twins(Kind::FewFinish, 40, &timed(12.0), &timed(300.0));
    assert_eq!(finding.entity.as_deref(), Some("K"));
    assert_eq!(
        walks(&timed(12.0), 40, 1).1[finding.player.unwrap().agent as usize].outcome,
        Outcome::TimedOut
    );
}

#[test]
fn evidence_is_the_same_in_any_order_and_in_any_parts() {
    let (scene, walks) = walks(&back_room(".S...X.", "c..K..."), 30, 1);
    let mut whole = Evidence::default();
    walks.iter().for_each(|walk| whole.add(&scene, walk));
    let mut merged = Evidence::default();
    for part in walks.chunks(7).rev() {
        let mut evidence = Evidence::default();
        part.iter().rev().for_each(|walk| evidence.add(&scene, walk));
        merged.merge(&evidence);
    }
    assert_eq!(merged, whole);
}
