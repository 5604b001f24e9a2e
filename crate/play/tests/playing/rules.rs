//! A person under the level's rules.

use footfall_sim::Outcome;

use crate::*;

fn block(at: Point, size: Point, rule: Value) -> Value {
    with(slab(at, size), rule)
}

fn back() -> PlayInput {
    PlayInput { forward: -1.0, ..forward() }
}

fn wait(play: &mut Play, seconds: f64) -> PlayState {
    hold(play, PlayInput::default(), seconds)
}

#[test]
fn a_locked_door_names_its_key_and_opens_with_it_and_the_exit_appears() {
    let door = block([0.0; 3], [40.0, 3.0, 0.2], json!({"door": {"key": "key"}}));
    let entities = json!([
        {"id": "key", "name": "Brass", "type": "collectible", "at": [0, 0, -6]},
        {"id": "exit", "type": "final_goal", "at": [0, 0, 3], "requires": ["key"]},
    ]);
    let mut play = Play::new(&level(&[door], json!({"entities": entities}))).unwrap();
    let state = hold(&mut play, forward(), 2.0);
    assert!((state.feet[2] + 0.4).abs() < 0.02 && !play.shows(1), "{state:?}");
    assert_eq!(state.hud.advice.as_deref(), Some("Locked: it needs Brass"));
    let hud = hold(&mut play, back(), 1.5).hud;
    assert_eq!((hud.keys, hud.just_appeared, hud.advice), (vec!["Brass".into()], Some("exit".into()), None));
    assert_eq!(hold(&mut play, forward(), 3.0).hud.outcome, Some(Outcome::Finished));
    assert_eq!(play.opened_blocks().collect::<Vec<_>>(), [1]);
}

#[test]
fn an_obstacle_gives_way_to_pushing_and_not_to_standing() {
    let obstacle = block([0.0; 3], [40.0, 3.0, 0.2], json!({"breakable": {"health": 30}}));
    let mut play = Play::new(&level(&[obstacle], json!({}))).unwrap();
    hold(&mut play, forward(), 0.9);
    assert!(wait(&mut play, 10.0).feet[2] < 0.0 && play.opened_blocks().count() == 0);
    assert!(hold(&mut play, forward(), 30.0 / f64::from(footfall_sim::MODEL.blows) + 1.0).feet[2] > 1.0);
}

#[test]
fn a_pair_of_teleporters_sends_a_person_once_and_turns_them() {
    let entities = json!([
        {"type": "poi", "at": [0, 0, 0], "teleport": {"to": [10, 0, 10], "yaw": 90}},
        {"type": "poi", "at": [10, 0, 10], "teleport": {"to": [0, 0, 0]}},
    ]);
    let state = walk_ahead(&level(&[], json!({"entities": entities})), 2.0);
    assert!(state.feet[0] > 14.0 && (state.feet[2] - 10.0).abs() < 0.01, "{state:?}");
    assert!((state.hud.distance - 7.0).abs() < 0.1, "{state:?}");
}

#[test]
fn moving_blocks_carry_and_shove() {
    for by in [[0.0, 6.0, 0.0], [6.0, 3.0, 0.0]] {
        let lift = block([0.0, 0.0, -3.0], [2.0, 0.2, 2.0], json!({"moves": {"by": by, "period": 4}}));
        let mut play = Play::new(&level(&[lift], json!({"start": {"at": [0, 0.2, -3]}}))).unwrap();
        for share in [0.5, 1.0, 0.5, 0.0] {
            let [x, y, _] = wait(&mut play, 1.0).feet;
            assert!((x - by[0] * share).abs() < 0.15 && (y - 0.2 - by[1] * share).abs() < 0.15, "{x} {y}");
        }
    }
    let ram = block([-2.0, 0.0, -3.0], [1.0, 2.0, 4.0], json!({"moves": {"by": [5, 0, 0], "period": 6}}));
    let x = wait(&mut Play::new(&level(std::slice::from_ref(&ram), json!({}))).unwrap(), 4.0).feet[0];
    assert!((x - 3.8).abs() < 0.1, "{x}");
    let blade = level(&[with(ram, json!({"deadly": true}))], json!({}));
    assert_eq!(wait(&mut Play::new(&blade).unwrap(), 2.0).hud.outcome, Some(Outcome::Died));
}

#[test]
fn a_ladder_is_climbed_to_its_ledge_and_down_again() {
    let ladder = block([0.0, 0.0, -0.2], [0.8, 5.0, 0.4], json!({"volume": "ladder"}));
    let mut play = Play::new(&level(&[slab([0.0, 0.0, 5.0], [10.0, 5.0, 10.0]), ladder], json!({}))).unwrap();
    let halfway = hold(&mut play, forward(), 1.8).feet[1];
    assert!(
        (2.0..3.0).contains(&halfway) && (wait(&mut play, 1.0).feet[1] - halfway).abs() < 0.05,
        "{halfway}"
    );
    let top = hold(&mut play, forward(), 2.0).feet;
    assert!((top[1] - 5.0).abs() < 0.01 && top[2] > 1.0, "{top:?}");
    let state = hold(&mut play, back(), 5.0);
    assert!(state.feet[1].abs() < 0.01 && state.feet[2] < -1.0 && state.hud.deep_falls == 0, "{state:?}");
}

#[test]
fn a_swimmer_floats_dives_and_climbs_out_onto_only_a_low_bank() {
    for (bank, gets_out) in [(4.5, true), (5.0, false)] {
        let water = block([0.0, 0.0, -5.0], [10.0, 4.0, 10.0], json!({"volume": "water"}));
        let blocks = [water, slab([0.0, 0.0, 10.0], [10.0, bank, 20.0])];
        let mut play = Play::new(&level(&blocks, json!({"start": {"at": [0, 12, -6]}}))).unwrap();
        let state = wait(&mut play, 3.0);
        assert!((state.feet[1] - 3.1).abs() < 0.1 && state.hud.deep_falls == 0, "{state:?}");
        play.advance(PlayInput { look_up: -60.0, ..PlayInput::default() }, 0.0);
        assert!(hold(&mut play, forward(), 1.0).feet[1] < 1.5);
        play.advance(PlayInput { look_up: 60.0, ..PlayInput::default() }, 0.0);
        let feet = hold(&mut play, forward(), 4.0).feet;
        assert_eq!(feet[2] > 1.0, gets_out, "{feet:?}");
    }
}

#[test]
fn an_enemy_is_shot_and_its_gems_buy_from_a_chest() {
    let entities = json!([
        {"type": "collectible", "at": [0, 0, 0], "chest": {"price": 2, "power": "speed"}},
        {"name": "Sentry", "type": "enemy", "at": [0, 0, 4], "fighter": {"kind": "turret", "damage": 0, "gems": 2}},
    ]);
    let mut play = Play::new(&level(&[], json!({"entities": entities}))).unwrap();
    assert_eq!(hold(&mut play, forward(), 0.8).hud.advice.as_deref(), Some("Speed for 2 gems"));
    // Four shots of 10 for a turret's 40, the last at 1.2 s.
    let hud = hold(&mut play, PlayInput { fire: true, ..PlayInput::default() }, 1.55).hud;
    assert_eq!((hud.just_visited.as_deref(), hud.just_destroyed), (Some("Sentry"), true));
    assert_eq!(hold(&mut play, forward(), 1.2).hud.fight.unwrap().kit.gems, 2);
    let kit = hold(&mut play, back(), 1.2).hud.fight.unwrap().kit;
    assert_eq!((kit.ammo, kit.gems, kit.powers), (36, 0, [1, 0, 0]));
    assert_eq!(play.walk().fight.counts(0, u32::MAX).kills, 1);
}

#[test]
fn a_hazard_kills_at_its_rate() {
    let entities =
        json!([{"name": "Fire", "type": "environment_hazard", "at": [0, 0, -3], "hurts": {"damage": 25}}]);
    let mut play = Play::new(&level(&[], json!({"entities": entities, "player": {"health": 50}}))).unwrap();
    let hud = wait(&mut play, 3.0).hud;
    assert_eq!((hud.outcome, hud.killer.as_deref()), (Some(Outcome::Died), Some("Fire")));
    assert!((hud.seconds - 2.0).abs() < 0.01 && play.shows(0), "{}", hud.seconds);
}
