//! What a study reports.

use footfall_analysis::exhibit::Actor;
use footfall_level::{Block, Level, Volume};
use footfall_search::stealth::Study;
use footfall_search::{Plan, SearchMethod, Verdict};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{referee, study, yard};

fn gallery() -> Level {
    footfall_level::parse(include_str!("../../../../../levels/gallery.footfall.json")).unwrap().level
}

#[test]
fn only_the_first_of_the_papers_alcoves_is_needed() {
    let path =
        std::env::var("FOOTFALL_CORPUS").map(|corpus| format!("{corpus}/../levels/alcoves.footfall.json"));
    let Some(text) = path.ok().and_then(|path| std::fs::read_to_string(path).ok()) else {
        return eprintln!("skipped: FOOTFALL_CORPUS does not lead to the alcove level");
    };
    let mut level = footfall_level::parse(&text).unwrap().level;
    for [x, z, width] in [[6.0, -1.5, 3.0], [8.5, 5.5, 3.0], [14.75, -1.5, 2.5]] {
        level.blocks.push(Block { volume: Some(Volume::Zone), ..Block::new([x, 0.0, z], [width, 3.0, 3.0]) });
    }
    let study = study(&level, SearchMethod::Rrt, 40);
    let report = study.report();
    assert_eq!(report.found, 40);
    assert!((21.0..23.0).contains(&report.fastest.as_ref().unwrap().seconds), "{:?}", report.fastest);
    assert_eq!(
        report.zones.iter().map(|zone| zone.needed).collect::<Vec<_>>(),
        [true, false, false].map(Some)
    );
    assert_eq!(report.zones[0].share, 1.0);
}

#[test]
fn the_samples_patrol_makes_each_alcove_needed() {
    for method in SearchMethod::ALL {
        let study = study(&gallery(), method, 4);
        let report = study.report();
        assert_eq!((report.found, report.zones.len()), (4, 3), "{method}");
        assert!(report.zones.iter().all(|zone| zone.share == 1.0 && zone.closed == Verdict::NoneExists));
    }
}

#[test]
fn the_referee_catches_each_kind_of_fault() {
    let walk = |seconds: f64| Actor { track: vec![(0.0, [1.0, 0.0, 4.0]), (seconds, [18.0, 0.0, 4.0])] };
    let fault = |level, seconds| referee::check(&level, &walk(seconds)).err().unwrap_or_default();
    let camera = json!([{"at": [10, 0, 1], "vision": {"angle": 1, "range": 4}}]);
    assert_eq!(fault(yard(json!([]), json!([])), 9.0), "");
    assert!(fault(yard(json!([]), json!([])), 8.0).starts_with("too fast"));
    assert!(fault(yard(json!([]), camera), 9.0).starts_with("seen"));
    assert!(
        fault(yard(json!([{"at": [10, 0, 4.75], "size": [1, 2, 1]}]), json!([])), 9.0).starts_with("inside")
    );
}

#[test]
fn solutions_hold_among_random_walls_and_guards() {
    let (mut random, mut found) = (rand_pcg::Pcg32::seed_from_u64(5), 0);
    for round in 0..18 {
        let mut draw = |low: f64, high: f64| random.random_range(low..high);
        let wall = |_| {
            json!({"at": [draw(4.0, 16.0), 0, draw(0.0, 8.0)], "yaw": draw(0.0, 180.0),
                "size": [draw(0.05, 1.0), draw(0.8, 3.0), draw(0.2, 3.0)], "blocks_walk": draw(0.0, 1.0) < 0.7})
        };
        let walls = (0..9).map(wall).collect();
        let guard = |_| {
            let points = [0; 3].map(|_| [draw(7.0, 16.0), 0.0, draw(0.0, 8.0)]);
            json!({"at": points[0], "vision": {"angle": draw(5.0, 300.0), "range": draw(3.0, 6.0)},
                "patrol": {"points": points, "speed": draw(0.5, 4.0), "wait": draw(-1.0, 2.0).max(0.0)}})
        };
        found +=
            study(&yard(walls, (0..3).map(guard).collect()), SearchMethod::ALL[round % 3], 4).report().found;
    }
    assert!(found >= 48, "{found}");
}

#[test]
fn a_place_is_watched_for_as_long_as_arithmetic_says() {
    // A round is 2 × (8 s + 2 s). A point on the route, 1 m from its end, is ahead and in range for 3 s, then for 1 s.
    let guard = json!([{"at": [6, 0, 4], "vision": {"angle": 90, "range": 3},
        "patrol": {"points": [[6.125, 0, 4.125], [14.125, 0, 4.125]], "wait": 2}}]);
    let study = study(&yard(json!([]), guard), SearchMethod::Astar, 1);
    let share = |x: f64| f64::from(study.watched().find(|(at, _)| *at == [x, 0.0, 4.125]).unwrap().1);
    for (x, seconds) in [(13.125, 4.0), (10.125, 6.0), (16.125, 3.0), (18.125, 0.0)] {
        assert!((share(x) - seconds / 20.0).abs() < 0.006, "{} at {x}", share(x));
    }
}

#[test]
fn risk_is_the_time_spent_near_a_cone_and_any_solution_can_be_had_again() {
    let camera = |z: f64| json!([{"at": [10, 0, z], "vision": {"angle": 360, "range": 2}}]);
    let risk = |blocks, z| study(&yard(blocks, camera(z)), SearchMethod::Astar, 1).report().solutions[0].risk;
    assert_eq!(risk(json!([]), -2.0), 0.0);
    assert_eq!(risk(json!([{"at": [10, 0, 2], "size": [20, 3, 0.2]}]), 1.0), 0.0);
    // The integral of 1 − (√(9 + x²) − 2) / 3 from −4 to 4 is 3.37 m, at 2 m/s.
    assert!((risk(json!([]), 1.0) - 1.69).abs() < 0.15);

    let study = study(&yard(json!([]), camera(1.0)), SearchMethod::Rrt, 20);
    let report = study.report();
    let safest = report.safest.as_ref().unwrap();
    assert!(safest.risk < 1.5 && report.solutions.iter().all(|way| way.risk >= safest.risk));
    for way in &report.solutions {
        assert!((study.track(way.number).unwrap().track.last().unwrap().0 - way.seconds).abs() < 0.001);
    }
}

#[test]
fn a_small_budget_finds_nothing_and_proves_nothing() {
    for method in SearchMethod::ALL {
        let mut study = Study::new(&gallery(), Plan { method, seed: 1, budget: 20 }, 2, None).unwrap();
        while !study.advance(100_000, &mut |_, _| ()) {}
        assert_eq!((study.report().found, study.report().verdict), (0, Verdict::NoneFound));
    }
}
