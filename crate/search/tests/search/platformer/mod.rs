//! The platformer. Every solution goes past the referee.

mod referee;

use std::sync::Arc;

use footfall_analysis::exhibit::Actor;
use footfall_level::{Level, parse};
use footfall_search::platformer::{Course, JumpReport, Platformer, Survey, Ways};
use footfall_search::{Plan, SearchMethod, Verdict};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// A box between two x and two y.
fn slab([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Value {
    json!({"at": [left.midpoint(right), bottom, 0], "size": [right - left, top - bottom, 2]})
}

fn with(mut value: Value, more: Value) -> Value {
    value.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    value
}

/// From x = 1 on the ground to an exit. A jump is 2 m high, at 5 m/s.
fn level(player: Value, blocks: Vec<Value>, [x, y]: [f64; 2]) -> Level {
    let player = with(json!({"view": "side", "speed": 5, "jump_height": 2}), player);
    let exit = json!({"id": "exit", "type": "final_goal", "at": [x, y, 0]});
    let level = json!({"footfall": 1, "player": player, "start": {"at": [1, 0, 0]}, "blocks": blocks, "entities": [exit]});
    parse(&level.to_string()).unwrap().level
}

fn search(level: &Level, method: SearchMethod, paths: u32, budget: u64) -> (JumpReport, Vec<Actor>) {
    let (course, plan) = (Arc::new(Course::new(level).unwrap()), Plan { method, seed: 1, budget });
    let charted = Survey::new(course.clone(), plan).finish();
    let game = Platformer::new(course.clone(), charted.resolution, method);
    let numbers = 0..if charted.verdict == Verdict::NoneExists { 0 } else { paths };
    let mut ways = Ways::new(course, charted, paths);
    let actors: Vec<Actor> =
        numbers.filter_map(|number| ways.add(number, game.search(plan, number))).collect();
    (ways.report(), actors)
}

fn solve(level: &Level, method: SearchMethod, paths: u32) -> (JumpReport, Vec<Actor>) {
    let (report, actors) = search(level, method, paths, Platformer::budget(method));
    for actor in &actors {
        referee::check(level, actor);
        assert!(referee::visits(level, actor, "exit"));
    }
    (report, actors)
}

fn can(level: &Level) -> bool {
    let (report, _) = solve(level, SearchMethod::Astar, 1);
    assert_ne!(report.verdict, Verdict::NoneFound);
    report.found == 1
}

fn gap(player: Value, width: f64, rise: f64) -> Level {
    let far = 4.0 + width;
    level(
        player,
        vec![slab([0.0, 4.0], [-1.0, 0.0]), slab([far, far + 5.0], [-1.0, rise])],
        [far + 4.0, rise],
    )
}

#[test]
fn gaps_take_the_jumps_that_arithmetic_says() {
    for (speed, height, gravity) in [(5.0, 2.0, 20.0), (3.5, 1.2, 9.8), (8.0, 1.5, 45.0)] {
        let jump = speed * 2.0 * f64::sqrt(2.0 * height / gravity);
        for air_jumps in [0, 1] {
            let player =
                || json!({"speed": speed, "jump_height": height, "gravity": gravity, "air_jumps": air_jumps});
            let widest = jump * f64::from(air_jumps + 1) + 0.6;
            let level = gap(player(), widest - if air_jumps == 0 { 0.02 } else { 0.15 }, 0.0);
            let (_, actors) = solve(&level, SearchMethod::Astar, 1);
            assert_eq!(referee::check(&level, &actors[0]), air_jumps + 1);
            assert!(!can(&gap(player(), widest + 0.02, 0.0)), "{speed} {air_jumps}");
        }
    }
}

#[test]
fn a_jump_reaches_its_height_and_no_more() {
    for (air_jumps, highest) in [(0, 2.0), (1, 4.0)] {
        let ledge = |height| can(&gap(json!({"air_jumps": air_jumps}), 0.0, height));
        assert!(ledge(highest) && !ledge(highest + 0.02));
    }
    let step = |height| can(&gap(json!({"jump_height": 0, "air_jumps": 2}), 0.0, height));
    assert!(step(0.45) && !step(0.47));
    // Up 1 m, the flight is the way up and a fall of the other metre.
    let widest = 5.0 * (0.2f64.sqrt() + 0.1f64.sqrt()) + 0.6;
    assert!(can(&gap(json!({}), widest - 0.02, 1.0)) && !can(&gap(json!({}), widest + 0.02, 1.0)));
}

#[test]
fn the_fastest_way_on_the_flat_is_a_plain_run() {
    let (report, _) =
        solve(&level(json!({}), vec![slab([0.0, 30.0], [-1.0, 0.0])], [27.0, 0.0]), SearchMethod::Astar, 1);
    assert!((report.best_seconds.unwrap() - 5.0).abs() < 0.03 && report.best_jumps == Some(0), "{report:?}");
}

#[test]
fn ceilings_slopes_cuts_and_spikes_decide() {
    let past = |player: Value, mut blocks: Vec<Value>| {
        blocks.insert(0, slab([0.0, 20.0], [-1.0, 0.0]));
        level(player, blocks, [19.0, 0.0])
    };
    let walker = || json!({"jump_height": 0});
    assert!(can(&past(walker(), vec![slab([5.0, 6.0], [1.8, 9.0])])));
    assert!(!can(&past(json!({}), vec![slab([5.0, 5.01], [1.78, 9.0])])));
    let flight = |shape: &str, height: f64| json!({"shape": shape, "at": [7, 0, 0], "size": [2, height, 4], "yaw": 90});
    assert!(
        can(&past(walker(), vec![flight("ramp", 4.0)])) && !can(&past(walker(), vec![flight("ramp", 4.2)]))
    );
    assert!(can(&past(walker(), vec![flight("stairs", 6.0)])));
    assert!(!can(&past(json!({"air_jumps": 1}), vec![flight("ramp", 8.0)])));

    let spikes = |width: f64| with(slab([5.0, 5.0 + width], [-0.5, 0.0]), json!({"deadly": true}));
    let widest = 10.0 * 0.2f64.sqrt() - 0.6;
    assert!(
        can(&past(json!({}), vec![spikes(widest - 0.15)]))
            && !can(&past(json!({}), vec![spikes(widest + 0.02)]))
    );
    assert!(!can(&past(json!({}), vec![spikes(3.0), slab([0.0, 20.0], [2.1, 3.0])])));

    let is_open = |blocks| search(&past(walker(), blocks), SearchMethod::Astar, 1, 1 << 20).0.found == 1;
    let hole = |z: f64| json!({"at": [5.5, 0, z], "size": [2, 2, 0.8], "cut": true});
    assert!(is_open(vec![slab([5.0, 6.0], [0.0, 9.0]), hole(0.0)]));
    assert!(!is_open(vec![slab([5.0, 6.0], [0.0, 9.0]), hole(0.5)]));
    let pillar = |z: f64| json!({"shape": "cylinder", "at": [5, 0, z], "size": [2, 3, 2]});
    assert!(is_open(vec![pillar(1.1)]) && !is_open(vec![pillar(0.9)]));
    let ladder = with(slab([4.0, 5.0], [0.0, 9.0]), json!({"volume": "ladder"}));
    assert!(is_open(vec![ladder, slab([5.0, 6.0], [0.0, 9.0])]));
}

#[test]
fn an_open_mesh_is_a_floor() {
    let mut level = gap(json!({"jump_height": 0}), 6.0, 2.0);
    let positions = vec![4.0, 0.0, -1.0, 4.0, 0.0, 1.0, 10.0, 2.0, 1.0, 10.0, 2.0, -1.0];
    level.meshes.push(footfall_level::Mesh::new(String::new(), positions, vec![0, 1, 2, 0, 2, 3]));
    let (report, actors) = search(&level, SearchMethod::Astar, 1, 1 << 20);
    assert_eq!((report.found, report.platforms), (1, 1));
    assert!(
        actors[0].track.iter().all(|(_, [x, y, _])| (y - ((x - 3.7) / 3.0).clamp(0.0, 2.0)).abs() < 1e-6)
    );
}

#[test]
fn movers_carry_lift_and_crush() {
    let moving =
        |block, by: [f64; 3], period: f64| with(block, json!({"moves": {"by": by, "period": period}}));
    let across = |player: Value, rise: f64, mover: Value| {
        let blocks = vec![slab([0.0, 4.0], [-1.0, 0.0]), slab([20.0, 25.0], [-1.0, rise]), mover];
        level(player, blocks, [24.0, rise])
    };
    // The ferry is away at first, so a player who cannot jump has to wait for it.
    let ferry = across(
        json!({"jump_height": 0}),
        0.0,
        moving(slab([18.0, 20.0], [-0.5, 0.0]), [-14.0, 0.0, 0.0], 8.0),
    );
    for method in SearchMethod::ALL {
        let (report, _) = solve(&ferry, method, 2);
        assert!(report.found == 2 && report.best_seconds.unwrap() > 8.0, "{method}: {report:?}");
    }
    let lift = |by: f64| across(json!({}), 8.0, moving(slab([4.0, 20.0], [-0.5, 0.0]), [0.0, by, 0.0], 4.0));
    assert!(can(&lift(6.2)) && !can(&lift(5.9)));

    let press = |period: f64| {
        let press = moving(slab([4.0, 20.0], [0.0, 30.0]), [0.0, 3.6, 0.0], period);
        level(json!({"jump_height": 0}), vec![slab([0.0, 25.0], [-1.0, 0.0]), press], [24.0, 0.0])
    };
    // It is high enough for half of its period, and the run takes 3.32 s.
    assert!(can(&press(7.2)) && !can(&press(6.4)));

    let bridge = |depth: f64| {
        let bridge =
            json!({"at": [12, -0.5, -4], "size": [16, 0.5, depth], "moves": {"by": [0, 0, 4], "period": 16}});
        search(&across(json!({"jump_height": 0}), 0.0, bridge), SearchMethod::Astar, 1, 1 << 22).0.found
    };
    // It is in the plane for as many seconds as twice its depth.
    assert_eq!([bridge(2.0), bridge(1.0)], [1, 0]);
}

#[test]
fn keys_goals_and_teleporters_are_followed() {
    let door = with(slab([10.0, 10.1], [0.0, 9.0]), json!({"door": {"key": "exit"}}));
    let locked = |key: [f64; 3], kind: &str| {
        let mut level = level(json!({}), vec![slab([-9.0, 20.0], [-1.0, 0.0]), door.clone()], [10.6, 0.0]);
        level.entities.push(footfall_level::Entity::new("key", kind, key));
        level.blocks[1].door.as_mut().unwrap().key = Some("key".to_owned());
        level
    };
    for method in SearchMethod::ALL {
        let level = locked([-8.0, 3.0, 0.0], "collectible");
        let (_, actors) = solve(&level, method, 2);
        assert!(actors.len() == 2 && actors.iter().all(|actor| referee::visits(&level, actor, "key")));
    }
    let (report, _) = solve(&locked([18.0, 0.0, 0.0], "collectible"), SearchMethod::Rrt, 5);
    assert_eq!((report.verdict, report.unreachable.len()), (Verdict::NoneExists, 1));

    let mut high = locked([-8.0, 6.0, 0.0], "mandatory_goal");
    high.blocks.pop();
    assert!(!can(&high));
    high.entities[1].at[1] = 4.0;
    assert!(solve(&high, SearchMethod::Astar, 1).0.best_seconds.unwrap() > 4.5);

    let mut far = gap(json!({}), 30.0, 0.0);
    let pad = json!({"id": "pad", "at": [3, 0, 0], "teleport": {"to": [35, 1, 0]}});
    far.entities.push(serde_json::from_value(pad).unwrap());
    assert_eq!(search(&far, SearchMethod::Astar, 1, 1 << 20).0.found, 1);
}

#[test]
fn a_small_budget_is_not_a_proof() {
    for method in SearchMethod::ALL {
        let (report, _) = search(&gap(json!({}), 3.0, 0.0), method, 3, 5);
        assert_eq!((report.verdict, report.is_solvable), (Verdict::NoneFound, true));
    }
}

#[test]
fn the_sample_is_solved_in_many_ways_and_has_two_platforms_out_of_reach() {
    let level = parse(include_str!("../../../../../levels/cliffs.footfall.json")).unwrap().level;
    let (report, actors) = solve(&level, SearchMethod::Rrt, 5);
    let names: Vec<&str> = report.unreachable.iter().map(|platform| platform.name.as_str()).collect();
    assert_eq!((report.found, report.is_survey_complete), (5, true));
    assert_eq!(names, ["Secret ledge", "Gate tower"]);
    assert!(actors.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(actors.iter().all(|actor| referee::visits(&level, actor, "key")));
}

#[test]
fn solutions_of_random_levels_hold() {
    let (mut random, mut found) = (rand_pcg::Pcg32::seed_from_u64(7), 0);
    for round in 0..24 {
        let mut blocks = vec![slab([0.0, 3.0], [-1.0, 0.0]), slab([14.0, 17.0], [-1.0, 0.0])];
        for _ in 0..6 {
            let [x, y, width, height] =
                [4.0..12.0, -2.0..2.5, 0.1..3.0, 0.1..2.0].map(|range| random.random_range(range));
            let block = slab([x, x + width], [y, y + height]);
            let yaw = [90, 270][random.random_range(0..2)];
            blocks.push(match random.random_range(0..9) {
                0 => with(block, json!({"deadly": true})),
                1 => with(block, json!({"moves": {"by": [y, width, 0], "period": 2}})),
                2 | 3 => with(block, json!({"shape": "ramp", "size": [2, height, width], "yaw": yaw})),
                4 => with(block, json!({"shape": "stairs", "size": [2, height, width], "yaw": yaw})),
                _ => block,
            });
        }
        let level = level(json!({"air_jumps": u32::from(round % 4 == 0), "speed": 3.5}), blocks, [16.0, 0.0]);
        found += solve(&level, SearchMethod::ALL[round % 3], 2).0.found;
    }
    assert!(found >= 24, "{found}");
}
