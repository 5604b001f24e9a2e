//! Stealth. Every solution that a test finds goes before the referee.

mod answers;
mod referee;
mod rules;

use footfall_level::Level;
use footfall_search::stealth::{Study, usual_budget};
use footfall_search::{Plan, SearchMethod};
use serde_json::{Value, json};

fn level(level: &Value) -> Level {
    footfall_level::parse(&level.to_string()).unwrap().level
}

/// A floor from x = 0 to 20 and z = 0 to 8, crossed from (1, 4) to (19, 4) at 2 m/s, with these added.
fn yard(blocks: Value, entities: Value) -> Level {
    let with = |first: Value, rest: Value| [&[first], &rest.as_array().unwrap()[..]].concat();
    level(&json!({
        "footfall": 1, "player": {"speed": 2}, "start": {"at": [1, 0, 4]}, "run": {"time": 90},
        "blocks": with(json!({"at": [10, -1, 4], "size": [20, 1, 8]}), blocks),
        "entities": with(json!({"id": "exit", "type": "final_goal", "at": [19, 0, 4]}), entities),
    }))
}

fn study(level: &Level, method: SearchMethod, paths: u32) -> Study {
    let plan = Plan { method, seed: 1, budget: usual_budget(method) };
    let mut study = Study::new(level, plan, paths, None).unwrap();
    let check =
        |solution: &_| referee::check(level, solution).unwrap_or_else(|fault| panic!("{method}: {fault}"));
    while !study.advance(10_000, &mut |_, solution| check(solution)) {}
    study.track(None).inspect(check);
    study
}

/// The fastest time, once all three searches have agreed on whether there is one.
fn fastest(level: &Level) -> Option<f64> {
    let [astar, rrt, mcts] = SearchMethod::ALL.map(|method| study(level, method, 3).report().clone());
    assert_eq!([rrt.found, mcts.found], [astar.found; 2]);
    assert!(astar.found > 0 || astar.verdict == footfall_search::Verdict::NoneExists);
    astar.best_seconds
}

#[track_caller]
fn assert_takes(level: &Level, seconds: std::ops::Range<f64>) {
    let fastest = fastest(level);
    assert!(fastest.is_some_and(|fastest| seconds.contains(&fastest)), "{fastest:?}");
}
