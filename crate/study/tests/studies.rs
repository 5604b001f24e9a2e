//! Studies, against ordinary runs and arithmetic.

use footfall_level::{Level, RunOptions};
use footfall_sim::{Batch, Outcome, Runner, Scene};
use footfall_study::{Bench, Study, StudyGround, StudyPlan, StudyReport, StudyRun};

fn report(study: &Study, trials: impl Iterator<Item = u32>) -> StudyReport {
    let mut bench = Bench::default();
    StudyReport::new(study.plan.clone(), trials.flat_map(|trial| bench.run(study, trial).unwrap()).collect())
}

fn generated(plan: StudyPlan) -> Study {
    Study::new(plan, Vec::new(), &Level::default()).unwrap()
}

fn yard(exit: u32) -> (String, Level) {
    let text = format!(
        r#"{{"footfall": 1, "start": {{"at": [0, 0, 0]}}, "run": {{"time": 30}},
            "blocks": [{{"at": [0, -1, 0], "size": [12, 1, 12]}}],
            "entities": [{{"type": "final_goal", "at": [0, 0, {exit}]}}]}}"#
    );
    (format!("=<yard {exit}>"), footfall_level::parse(&text).unwrap().level)
}

#[test]
fn each_run_is_the_ordinary_run_of_its_dungeon_in_any_order() {
    let study = generated(StudyPlan { count: 3, seed: 4, ..StudyPlan::usual(StudyGround::Dungeons) });
    let answer = report(&study, 0..3);
    assert_eq!(answer, report(&study, (0..3).rev()));
    assert_eq!(answer.runs.len(), 9);
    for run in &answer.runs[6..] {
        let (seed, difficulty) = run.dungeon.unwrap();
        let level = footfall_dungeon::generate(seed, footfall_dungeon::Difficulty::new(difficulty));
        let profile = Some(study.plan.profiles[run.persona].clone());
        let settings =
            level.settings(&RunOptions { seed: Some(4), profile, ..RunOptions::default() }).unwrap();
        let mut runner = Runner::new(Scene::new(&level).unwrap().into());
        let walk = runner.walk(&Batch::new(&level, &settings).unwrap(), run.agent);
        assert_eq!(
            (walk.outcome, walk.seconds(), walk.counts().shots),
            (run.outcome, run.seconds, run.shots)
        );
    }
}

#[test]
fn a_chain_carries_health_into_harder_dungeons_until_one_is_lost() {
    let answer =
        report(&generated(StudyPlan { count: 3, depth: 4, ..StudyPlan::usual(StudyGround::Chains) }), 0..3);
    let links: Vec<_> = answer.runs.windows(2).filter(|pair| pair[1].depth > 0).collect();
    assert!(links.iter().any(|pair| pair[1].health[0] < 100.0));
    for pair in links {
        assert!(pair[0].is_success() && pair[0].health[1] == pair[1].health[0]);
        assert_eq!(pair[0].dungeon.unwrap().1 + 1.0, pair[1].dungeon.unwrap().1);
    }
    for own in &answer.personas {
        let finished: u32 = (0..).zip(&own.depths).map(|(depth, chains)| depth * chains).sum();
        assert_eq!((own.depths.iter().sum::<u32>(), finished), (3, own.outcomes["finished"]));
    }
}

#[test]
fn own_levels_keep_their_names_as_text() {
    let plan = StudyPlan {
        count: 4,
        profiles: vec!["Typical".to_owned(), "typical".to_owned()],
        ..StudyPlan::usual(StudyGround::Levels)
    };
    let study = Study::new(plan, vec![yard(4), yard(40)], &Level::default()).unwrap();
    let answer = report(&study, 0..study.trials());
    assert_eq!(answer.tables()[2].rows, [["=<yard 4>", "100%"], ["=<yard 40>", "0%"]]);
    assert_eq!((answer.personas[0].accuracy, answer.personas[0].correlations["seconds"]), (None, None));
    assert!(answer.to_csv().lines().nth(1).unwrap().starts_with("typical,0,1,'=<yard 4>,,,0,finished,"));
    assert!(!answer.to_html().contains("<yard") && !answer.to_svg().contains("NaN"));
}

#[test]
fn figures_match_sums_by_hand() {
    let run = |(trial, (shots, hits, kills, seconds))| StudyRun {
        trial,
        persona: 0,
        depth: 0,
        level: String::new(),
        dungeon: None,
        agent: trial,
        outcome: if seconds < 40.0 { Outcome::Finished } else { Outcome::Died },
        seconds,
        combat_seconds: 50.0 - seconds,
        kills,
        shots,
        hits,
        hits_taken: 2,
        interactions: 1,
        health: [100.0; 2],
    };
    let runs =
        (0..).zip([(1, 1, 1, 10.0), (2, 0, 3, 20.0), (3, 3, 2, 30.0), (4, 1, 4, 40.0)]).map(run).collect();
    let own = &StudyReport::new(StudyPlan::usual(StudyGround::Dungeons), runs).personas[0];
    assert_eq!(
        (own.success, own.mean_finish_seconds, own.accuracy, own.mean_intensity),
        (0.75, Some(20.0), Some(0.5), Some(5.5))
    );
    let r = ["seconds", "combat_seconds", "kills", "interactions"].map(|key| own.correlations[key]);
    assert_eq!(r, [Some(1.0), Some(-1.0), Some(0.8), None]);
}

#[test]
fn a_bad_plan_is_refused_before_anything_runs() {
    let usual = || StudyPlan::usual(StudyGround::Chains);
    for (plan, place) in [
        (StudyPlan { count: 0, ..usual() }, "count"),
        (StudyPlan { count: 100_000, ..usual() }, "count"),
        (StudyPlan { profiles: vec!["acton".to_owned()], ..usual() }, "profile"),
        (StudyPlan { time: Some(f64::NAN), ..usual() }, "time"),
        (StudyPlan::usual(StudyGround::Levels), "levels"),
    ] {
        assert_eq!(Study::new(plan, Vec::new(), &Level::default()).err().unwrap().place, place);
    }
}
