//! The sample level, which has one of everything.

use std::sync::Arc;

use footfall_level::{Level, RunOptions};
use footfall_sim::watch::{DoorStanding, Watcher};
use footfall_sim::{Batch, Outcome, Runner, Scene, millimetres_walked};

use crate::reachable;
use crate::support::{ended, run};

fn gatehouse() -> Level {
    footfall_level::parse(include_str!("../../../../levels/gatehouse.footfall.json")).unwrap().level
}

fn batch(level: &Level) -> Batch {
    Batch::new(level, &level.settings(&RunOptions::default()).unwrap()).unwrap()
}

#[test]
fn nine_in_ten_finish_and_none_once_the_key_is_behind_its_door() {
    let mut level = gatehouse();
    assert!(reachable(&level).iter().all(|&is_reachable| is_reachable));
    let walks = run(&level, "typical", 300, 300.0);
    assert!(ended(&walks, Outcome::Finished) >= 0.9, "{}", ended(&walks, Outcome::Finished));
    level.entities[0].at = [-4.0, 0.0, -4.0];
    assert_eq!(ended(&run(&level, "typical", 100, 300.0), Outcome::Finished), 0.0);
}

#[test]
fn a_walk_does_not_depend_on_who_opened_doors_before() {
    let level = gatehouse();
    let (scene, batch) = (Arc::new(Scene::new(&level).unwrap()), batch(&level));
    let mut seasoned = Runner::new(scene.clone());
    for agent in 0..20 {
        assert_eq!(seasoned.walk(&batch, agent), Runner::new(scene.clone()).walk(&batch, agent));
    }
}

#[test]
fn a_watched_player_tells_of_the_locked_door() {
    let level = gatehouse();
    let (scene, batch) = (Arc::new(Scene::new(&level).unwrap()), batch(&level));
    let mut watcher = Watcher::new(level, scene, batch.clone());
    let tells = (0..30).any(|agent| {
        watcher.turn_to(batch.clone(), agent, Default::default()).unwrap();
        let (mut standings, mut thoughts) = (Vec::new(), String::new());
        for tick in 0..(10.0 * watcher.story().seconds) as u32 {
            watcher.seek(tick);
            let snapshot = watcher.snapshot();
            standings.extend(snapshot.doors.iter().map(|door| door.standing));
            thoughts.extend([snapshot.thought.headline, snapshot.thought.detail]);
        }
        standings.dedup();
        let words = ["It needs Gate key.", "back to the locked door", "ladder", "waiting for my ride"];
        standings == [DoorStanding::Locked, DoorStanding::Unlockable, DoorStanding::Opened]
            && words.iter().all(|words| thoughts.contains(words))
    });
    assert!(tells);
}

#[test]
fn a_teleporter_adds_nothing_to_the_distance_walked() {
    assert_eq!(millimetres_walked(&[0, 350, 700, 90_000, 90_350].map(|x| [x, 0, 0])), 1050.0);
    assert_eq!(millimetres_walked(&[0, 0, 5000, 10_000, 10_000].map(|x| [x, 0, 0])), 10_000.0);
}
