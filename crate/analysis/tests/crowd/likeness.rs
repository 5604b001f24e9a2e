//! Scores against arithmetic, and fits to populations that are known.

use std::sync::Arc;

use footfall_analysis::likeness::{Calibrated, Calibration};
use footfall_analysis::{People, PersonWalk};
use footfall_level::{Level, Problem, RunOptions};
use serde_json::json;

use crate::support::Study;

/// A corridor along x, with a side passage at each of three places.
fn comb() -> Level {
    let floor =
        |x: f64, z: f64, width: f64, depth: f64| json!({"at": [x, -0.5, z], "size": [width, 0.5, depth]});
    let level = json!({
        "footfall": 1, "run": {"agents": 100, "time": 90}, "start": {"at": [1, 0, 1], "yaw": 90},
        "blocks": [floor(20.0, 1.0, 40.0, 2.0), floor(9.0, 7.0, 2.0, 10.0), floor(19.0, 7.0, 2.0, 10.0), floor(29.0, 7.0, 2.0, 10.0)],
        "entities": [
            {"type": "collectible", "at": [9, 0, 11]}, {"type": "enemy", "at": [19, 0, 11]},
            {"type": "poi", "at": [29, 0, 11]}, {"type": "final_goal", "at": [39, 0, 1]}
        ]
    });
    footfall_level::parse(&level.to_string()).unwrap().level
}

fn walks_of(profile: &str, seed: u64) -> Vec<PersonWalk> {
    let mut level = comb();
    level.run = RunOptions { profile: Some(profile.into()), seed: Some(seed), ..level.run };
    let walks = Study::new(level.clone()).walks();
    walks
        .iter()
        .map(|walk| PersonWalk::from_walk(&format!("{profile} {}", walk.agent), walk, &level))
        .collect()
}

fn calibrate(level: &Level, walks: Vec<PersonWalk>) -> Result<Calibrated, Problem> {
    let (study, mut people) = (Study::new(level.clone()), People::default());
    people.add(walks)?;
    let mut calibration =
        Calibration::new(level, Arc::clone(study.runner.scene()), &study.settings, &people)?;
    for _ in 1..calibration.steps() {
        assert_eq!(calibration.step()?, None);
    }
    Ok(calibration.step()?.unwrap())
}

#[test]
fn players_are_wholly_like_their_own_walks_and_no_mix_does_better() {
    let fit = calibrate(&comb(), walks_of("typical", 1)).unwrap();
    for score in [fit.before.all, fit.before.detours, fit.before.length] {
        assert!((score.unwrap() - 1.0).abs() < 1e-3, "{fit:?}");
    }
    assert_eq!((fit.after, fit.mix.len()), (fit.before, 0));
}

#[test]
fn a_fit_finds_who_walked_and_holds_on_walks_left_out() {
    let mut level = comb();
    let fit = calibrate(&level, walks_of("aggressor", 77)).unwrap();
    let fierce = ["aggressor", "mostly_aggression", "mostly_adrenaline"];
    assert!(fierce.iter().filter_map(|&name| fit.mix.get(name)).sum::<f64>() >= 0.7, "{fit:?}");
    let held_out = fit.held_out.unwrap();
    assert!(
        held_out.after.detours > Some(0.9) && held_out.after.detours > held_out.before.detours,
        "{fit:?}"
    );

    fit.apply(&mut level);
    let saved = footfall_level::parse(&level.to_text()).unwrap().level;
    assert_eq!(calibrate(&saved, walks_of("aggressor", 77)).unwrap().before, fit.after);
}

#[test]
fn a_fit_to_some_people_that_misjudges_the_rest_is_flagged() {
    let (fierce, usual) = (walks_of("aggressor", 77), walks_of("typical", 1));
    assert!(!calibrate(&comb(), fierce.clone()).unwrap().is_overfitted);
    let by_turns = fierce.into_iter().zip(usual).flat_map(<[_; 2]>::from);
    let fit = calibrate(&comb(), by_turns.collect()).unwrap();
    assert!(fit.is_overfitted, "{fit:?}");
}

#[test]
fn the_shortest_route_has_no_detours_to_predict_and_its_length_is_the_median() {
    let straight = |name: &str, x: f64| PersonWalk {
        name: name.into(),
        seconds: vec![0.0, 10.0],
        positions: vec![[1.0, 0.0, 1.0], [x, 0.0, 1.0]],
        ..PersonWalk::default()
    };
    let mut level = comb();
    level.entities.drain(..3);
    level.run.profile = Some("speedrunner".into());
    let fit = calibrate(&level, vec![straight("a", 11.0), straight("b", 28.0)]).unwrap();
    // A speedrunner stops 1 m short of the exit, after 37 m. The people's median is 18.5 m.
    assert!((fit.before.length.unwrap() - 2.0).abs() < 0.05, "{fit:?}");
    assert_eq!((fit.before.detours, fit.held_out), (None, None));

    let elsewhere = PersonWalk { positions: vec![[500.0; 3]; 2], ..straight("c", 0.0) };
    assert!(calibrate(&level, vec![elsewhere]).unwrap_err().cause.contains("units and axes"));
}
