use footfall_level::{Block, Door, FighterKind, Gift, Harm, Level, Profile};
use footfall_sim::watch::{TERMS, Watcher};
use footfall_sim::{Kit, Outcome, Scene, Walk};

use crate::support::{ended, run, share, visited};
use crate::{enemy, outpost, put, ready, wall_at, yard};

fn walks_with(level: &Level, health: f64) -> Vec<Walk> {
    let (mut runner, batch) = ready(level, 60.0);
    runner.carry(Some(Kit { health, ..Kit::new(&level.player) }));
    (0..100).map(|agent| runner.walk(&batch, agent).clone()).collect()
}

fn fought(walks: &[Walk]) -> f64 {
    share(walks, |walk| walk.counts().shots > 0)
}

fn guarded_yard() -> Level {
    let mut level = yard();
    enemy(&mut level, FighterKind::Grunt, [24.0, 18.0]);
    put(&mut level, "final_goal", [2.0, 2.0]);
    level
}

#[test]
fn the_aggressive_fight_and_the_cautious_avoid() {
    let mut level = guarded_yard();
    let [low, high] = [[0.0, 0.1], [0.9, 1.0]];
    let profile =
        |bold, caution| Profile { aggression: bold, adrenaline: bold, caution, ..Profile::default() };
    level
        .profiles
        .extend([("bold".to_owned(), profile(high, low)), ("timid".to_owned(), profile(low, high))]);
    let [bold, timid] = ["bold", "timid"].map(|name| run(&level, name, 600, 60.0));
    assert!(visited(&bold, 0) > 0.9 && fought(&timid) < 0.2, "{} {}", visited(&bold, 0), fought(&timid));
}

#[test]
fn the_wounded_fight_less() {
    let [whole, wounded] = [100.0, 15.0].map(|health| fought(&walks_with(&guarded_yard(), health)));
    assert!(whole > 0.6 && wounded < whole - 0.3, "{whole} {wounded}");
}

#[test]
fn only_the_wounded_seek_healing() {
    let mut level = yard();
    put(&mut level, "none", [25.0, 18.0]).gives = Some(Gift { health: 50.0, ..Gift::default() });
    put(&mut level, "final_goal", [2.0, 2.0]);
    let [whole, wounded] = [100.0, 30.0].map(|health| visited(&walks_with(&level, health), 0));
    assert!(whole == 0.0 && wounded > 0.9, "{whole} {wounded}");
}

#[test]
fn players_walk_round_a_hazard_of_any_size() {
    for radius in [1.5, 6.0] {
        let mut level = yard();
        put(&mut level, "none", [20.0, 22.0]).hurts = Some(Harm { damage: 20.0, radius });
        put(&mut level, "final_goal", [20.0, 34.0]);
        let walks = walks_with(&level, 100.0);
        let hurt = share(&walks, |walk| walk.counts().damage > 0.0);
        assert!(hurt < 0.1 && ended(&walks, Outcome::Finished) > 0.9, "{radius} m: {hurt}");
    }
}

#[test]
fn an_enemy_that_is_a_goal_is_hunted_down() {
    for kind in FighterKind::ALL {
        let mut level = guarded_yard();
        (level.entities[0].kind, level.entities[0].fighter.as_mut().unwrap().kind) =
            ("mandatory_goal".into(), kind);
        let walks = run(&level, "typical", 30, 300.0);
        assert!(visited(&walks, 0) > 0.85, "{kind:?}: {}", visited(&walks, 0));
    }
}

#[test]
fn the_sample_is_a_fair_fight_and_why_shows_each_new_term() {
    let level = outpost();
    let walks = run(&level, "typical", 100, 300.0);
    let [finished, died] = [Outcome::Finished, Outcome::Died].map(|outcome| ended(&walks, outcome));
    assert!(finished > 0.55 && died > 0.05 && finished + died > 0.95, "{finished} {died}");
    assert!(share(&walks, |walk| walk.fight.end.powers[2] > 0) > 0.1);

    let (runner, batch) = ready(&level, 300.0);
    let mut watcher = Watcher::new(level, runner.scene().clone(), batch.clone());
    let mut unused: Vec<_> = ["fight", "risk", "healing", "supplies"].into();
    for (agent, tick) in (0..6).flat_map(|agent| (0..100).map(move |step| (agent, 6 * step))) {
        if tick == 0 {
            watcher.turn_to(batch.clone(), agent, Default::default()).unwrap();
        }
        watcher.seek(tick);
        for candidate in watcher.snapshot().decision.iter().flat_map(|decision| &decision.candidates) {
            assert!((candidate.terms.iter().sum::<f32>() - candidate.score).abs() < 1e-4);
            let used = || TERMS.iter().zip(&candidate.terms).filter(|(_, value)| **value != 0.0);
            unused.retain(|name| used().all(|(term, _)| term.name != *name));
        }
    }
    assert_eq!(unused, [""; 0]);
}

#[test]
fn a_goal_that_can_only_be_shot_from_afar_is_reachable_and_is_shot() {
    let mut level = yard();
    level.blocks.push(Block::new([20.0, 0.0, 30.0], [1.0, 5.0, 1.0]));
    let sniper = enemy(&mut level, FighterKind::Turret, [20.0, 30.0]);
    (sniper.kind, sniper.at[1]) = ("mandatory_goal".into(), 5.0);
    put(&mut level, "final_goal", [2.0, 2.0]);
    assert!(Scene::new(&level).unwrap().facts().entities[0].reachable);
    let finished = ended(&run(&level, "typical", 30, 300.0), Outcome::Finished);
    assert!(finished > 0.8, "{finished}");
}

#[test]
fn players_kill_the_guard_who_holds_the_key_and_opening_the_door_is_an_interaction() {
    let mut level = yard();
    enemy(&mut level, FighterKind::Grunt, [4.0, 4.0]).fighter.as_mut().unwrap().gems = Some(0);
    level.blocks.push(Block { door: Some(Door { key: Some("e0".to_owned()) }), ..wall_at(20.0) });
    put(&mut level, "final_goal", [20.0, 30.0]);
    let walks = run(&level, "typical", 30, 300.0);
    assert!(ended(&walks, Outcome::Finished) > 0.85, "{}", ended(&walks, Outcome::Finished));
    for walk in walks.iter().filter(|walk| walk.outcome == Outcome::Finished) {
        assert_eq!((walk.counts().kills, walk.counts().interactions), (1, 1));
    }
}
