//! Players who follow a behaviour tree, and a brain from outside the crate.

#[path = "../../examples/nearest_first.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod nearest_first;

use std::sync::Arc;

use footfall_level::{
    Block, Breakable, Door, Fighter, FighterKind, Gift, Harm, Level, PERSONAS, Profile, RunOptions, View,
};
use footfall_sim::watch::{Changes, NodeLight, Watcher};
use footfall_sim::{Batch, Outcome, Scene, Walk};

use crate::support::*;

/// Gives the level the profile `own`, which follows this tree.
fn follow(level: &mut Level, root: &str) {
    level.trees = footfall_level::parse(&format!(r#"{{"footfall": 1, "trees": {{"own": {root}}}}}"#))
        .unwrap()
        .level
        .trees;
    level.profiles.insert("own".into(), Profile { tree: Some("own".into()), ..Profile::default() });
}

fn hall() -> Level {
    let mut level = field(40.0, 12.0, [2.0, 6.0], 90.0);
    level.player.view = View::TopDown;
    add(&mut level, "final_goal", [38.0, 0.0, 6.0]);
    level
}

fn last(walk: &Walk) -> [f64; 3] {
    metres(walk).last().unwrap()
}

#[test]
fn the_example_brain_visits_much_and_finishes() {
    let walk = nearest_first::walk_the_arena().unwrap();
    assert_eq!(walk.outcome, Outcome::Finished);
    assert!(walk.visited.len() > 5, "{:?}", walk.visited);
}

#[test]
fn the_personas_finish_a_maze_without_combat_and_take_its_goal_first() {
    let rows = ["#########", "#S#...#K#", "#.#.#.#.#", "#...#...#", "###.#####", "#X......#", "#########"];
    for (persona, _) in PERSONAS {
        let walks = run(&drawn(&rows, 2.0), persona, 10, 200.0);
        assert_eq!((ended(&walks, Outcome::Finished), visited(&walks, 0)), (1.0, 1.0), "{persona}");
    }
}

#[test]
fn weights_show_on_markup_alone() {
    let mut level = hall();
    let coin = add(&mut level, "collectible", [20.0, 0.0, 1.0]);
    let enemy = add(&mut level, "enemy", [20.0, 0.0, 11.0]);
    let [action, speedrun, collector] = PERSONAS.map(|(persona, _)| run(&level, persona, 100, 100.0));
    assert!(visited(&collector, coin) > visited(&action, coin) + 0.2);
    assert_eq!(visited(&speedrun, coin), 0.0);
    assert!(visited(&action, enemy) > visited(&speedrun, enemy) + 0.2);
}

#[test]
fn the_personas_fetch_a_key_break_a_barricade_and_give_up_where_the_key_is_locked_in() {
    let mut level =
        drawn(&["#########", "#S..#...#", "#.......#", "#.#.#...#", "#.#.#..X#", "#########"], 2.0);
    let key = add(&mut level, "none", [3.0, 0.0, 9.0]);
    let door = Some(Door { key: Some(level.entities[key as usize].id.clone()) });
    level.blocks.push(Block { door, ..Block::new([9.0, 0.0, 5.0], [0.3, 3.0, 2.0]) });
    level.blocks.push(Block {
        breakable: Some(Breakable::default()),
        ..Block::new([3.0, 0.0, 7.0], [2.0, 3.0, 0.5])
    });
    for (persona, _) in PERSONAS {
        assert_eq!(ended(&run(&level, persona, 10, 200.0), Outcome::Finished), 1.0, "{persona}");
    }
    level.entities[key as usize].at = [13.0, 0.0, 3.0];
    assert_eq!(ended(&run(&level, "speedrun", 10, 200.0), Outcome::GaveUp), 1.0);
}

#[test]
fn health_is_fetched_only_by_the_hurt() {
    let mut level = hall();
    let pack = add(&mut level, "self_preservation", [20.0, 0.0, 1.0]);
    level.entities[pack as usize].gives = Some(Gift { health: 50.0, ..Gift::default() });
    let fetch = |target| format!(r#"{{"type": "go_to", "target": "{target}"}}"#);
    follow(
        &mut level,
        &format!(r#"{{"type": "priority", "children": [{}, {}]}}"#, fetch("health"), fetch("exit")),
    );
    let straight = &run(&level, "own", 1, 60.0)[0];
    assert!(straight.outcome == Outcome::Finished && straight.seconds() < 10.5);

    let fire = add(&mut level, "environment_hazard", [2.0, 0.0, 6.0]);
    level.entities[fire as usize].hurts = Some(Harm::default());
    let walks = run(&level, "own", 3, 60.0);
    assert_eq!((visited(&walks, pack), ended(&walks, Outcome::Finished)), (1.0, 1.0));
}

#[test]
fn strafing_goes_to_the_side_that_it_says_and_fleeing_goes_away() {
    let mut level = field(20.0, 20.0, [10.0, 10.0], 0.0);
    let turret = add(&mut level, "enemy", [10.0, 0.0, 18.0]);
    level.entities[turret as usize].fighter = Some(Fighter::of(FighterKind::Turret));
    // Facing +z with y up, left is +x.
    for (leaf, [dx, dz], shoots) in
        [("strafe_left", [1.0, 0.0], true), ("strafe_right", [-1.0, 0.0], true), ("flee", [0.0, -1.0], false)]
    {
        follow(&mut level, &format!(r#"{{"type": "{leaf}", "value": 9}}"#));
        let walk = &run(&level, "own", 1, 1.0)[0];
        let [x, _, z] = last(walk);
        assert!((x - 10.0) * dx + (z - 10.0) * dz > 2.5, "{leaf}: {x}, {z}");
        assert_eq!(walk.fight.counts(0, 10).shots > 0, shoots, "{leaf}");
    }
}

#[test]
fn a_tree_that_can_do_nothing_gives_up_and_one_that_loops_times_out() {
    let mut level = hall();
    let trees = [
        (r#"{"type": "priority"}"#, Outcome::GaveUp),
        (r#"{"type": "until_fail", "children": [{"type": "sequence"}]}"#, Outcome::TimedOut),
        (r#"{"type": "cooldown", "value": 8, "children": [{"type": "look_around"}]}"#, Outcome::TimedOut),
    ];
    for (root, outcome) in trees {
        follow(&mut level, root);
        let walk = &run(&level, "own", 1, 20.0)[0];
        assert_eq!((walk.outcome, last(walk)), (outcome, [2.0, 0.0, 6.0]), "{root}");
    }
}

#[test]
fn a_watcher_sees_the_batch_s_walk_and_the_lights_of_its_tree() {
    let mut level = hall();
    level.mixes.insert("both".into(), [("speedrun".into(), 1.0), ("explorer".into(), 1.0)].into());
    let options = RunOptions { profile: Some("both".into()), time: Some(60.0), ..RunOptions::default() };
    let batch = Batch::new(&level, &level.settings(&options).unwrap()).unwrap();
    let mut watcher = Watcher::new(level.clone(), Arc::new(Scene::new(&level).unwrap()), batch.clone());
    let tree = level.tree("default").unwrap();
    let mut followers = 0;
    for walk in run(&level, "both", 8, 60.0) {
        watcher.turn_to(batch.clone(), walk.agent, Changes::default()).unwrap();
        let story = watcher.story();
        assert_eq!(watcher.walk().digest(), walk.digest());
        watcher.seek(5);
        let snapshot = watcher.snapshot();
        assert_eq!([snapshot.tree.is_some(), snapshot.decision.is_none()], [story.profile == "speedrun"; 2]);
        let Some(glance) = snapshot.tree else { continue };
        let lit = |light| {
            tree.nodes()
                .into_iter()
                .zip(&glance.lights)
                .filter(move |(_, own)| **own == light)
                .map(|(node, _)| &*node.name)
        };
        assert_eq!(lit(NodeLight::Running).collect::<Vec<_>>(), ["Root", "Persona", "Exit", "Leave", ""]);
        assert!(lit(NodeLight::Failure).any(|name| name == "Utility"));
        assert_eq!(snapshot.thought.detail, "Persona › Exit › Leave");
        followers += 1;
    }
    assert!((1..8).contains(&followers));
}
