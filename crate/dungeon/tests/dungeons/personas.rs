use std::sync::Arc;

use footfall_dungeon::{Difficulty, generate};
use footfall_level::{Level, PERSONAS, RunOptions};
use footfall_sim::{Batch, Outcome, Runner, Scene, Walk};

fn walks(level: &Level, runner: &mut Runner, profile: &str, seed: u64, count: u32) -> Vec<Walk> {
    let options = RunOptions { profile: Some(profile.into()), seed: Some(seed), ..RunOptions::default() };
    let batch = Batch::new(level, &level.settings(&options).unwrap()).unwrap();
    (0..count).map(|agent| runner.walk(&batch, agent).clone()).collect()
}

fn runner(level: &Level) -> Runner {
    Runner::new(Arc::new(Scene::new(level).unwrap()))
}

#[test]
fn success_and_time_come_in_the_paper_s_orders() {
    let mut all = [const { Vec::new() }; 3];
    for seed in 1..=20 {
        let level = generate(seed, Difficulty::NORMAL);
        let mut runner = runner(&level);
        for (own, (persona, _)) in all.iter_mut().zip(PERSONAS) {
            own.extend(walks(&level, &mut runner, persona, seed, 5));
        }
    }
    let [action, speedrun, collector] = all.map(|walks| {
        let times: Vec<f64> =
            walks.iter().filter(|walk| walk.outcome == Outcome::Finished).map(Walk::seconds).collect();
        (times.len(), times.iter().sum::<f64>() / times.len() as f64)
    });
    let figures = [action, speedrun, collector];
    assert!(action.0 > speedrun.0 && speedrun.0 > collector.0, "{figures:?}");
    assert!(speedrun.1 < action.1 && action.1 < collector.1, "{figures:?}");
}

#[test]
fn the_personas_pass_the_tutorial_and_never_shoot_at_the_walled_in_nest() {
    let level =
        footfall_level::parse(include_str!("../../../../levels/tutorial.footfall.json")).unwrap().level;
    let number = |id: &str| level.entities.iter().position(|entity| entity.id == id).unwrap() as u32;
    let mut runner = runner(&level);
    let [action, speedrun, collector] =
        PERSONAS.map(|(persona, _)| walks(&level, &mut runner, persona, 1, 20));
    let visiting = |walks: &[Walk], id: &str| {
        walks.iter().filter(|walk| walk.visited.iter().any(|visit| visit.entity == number(id))).count()
    };
    for walks in [&action, &speedrun, &collector] {
        assert_eq!((visiting(walks, "exit"), visiting(walks, "nest")), (20, 0));
        assert!(walks.iter().all(|walk| walk.fight.counts(0, u32::MAX).shots < 25));
    }
    assert!(visiting(&action, "grunt") > visiting(&speedrun, "grunt"));
    assert!(visiting(&collector, "chest") > visiting(&speedrun, "chest"));
    assert!(visiting(&collector, "health") > visiting(&action, "health"));
}
