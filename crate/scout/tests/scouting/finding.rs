//! What scouts find, on small levels.

use footfall_scout::ScoutMode::{Play, Test};
use footfall_scout::{DropAction, ScoutEnding};
use serde_json::{Value, json};

use crate::support::{add_blocks, culprits, found, rooms, send, site};

fn costly(id: &str, kind: &str, when: &str, [x, y, z]: [f64; 3]) -> Value {
    json!({"id": id, "type": kind, "at": [x, y, z], "cost": {"ms": 30, "when": when, "radius": 1}})
}

fn exit(x: f64) -> Value {
    json!({"id": "exit", "type": "final_goal", "at": [x, 0, 5]})
}

#[test]
fn a_test_finds_each_kind_of_cost_on_each_type_and_goes_on_past_the_exit() {
    let kinds =
        ["final_goal", "mandatory_goal", "collectible", "enemy", "environment_hazard", "poi", "npc", "none"];
    for (when, action) in [
        ("near", DropAction::Near),
        ("visible", DropAction::Visible),
        ("interact", DropAction::Interact),
        ("shoot", DropAction::Shoot),
    ] {
        let corner = |index: usize| [(index / 2 * 10 + 9) as f64, 0.0, [1.0, 9.0][index % 2]];
        let entities: Vec<_> =
            kinds.iter().enumerate().map(|(index, kind)| costly(kind, kind, when, corner(index))).collect();
        let findings = send(&site(&rooms(4, json!(entities))), Test, 1).findings;
        let mut all = kinds;
        all.sort_unstable();
        assert_eq!((culprits(&findings.drops), findings.ending), (all.to_vec(), ScoutEnding::Done), "{when}");
        for drop in findings.drops {
            let distance = glam::DVec3::from(drop.at).distance(drop.culprit.as_ref().unwrap().at.into());
            assert!(drop.action == action && distance <= if when == "near" { 1.01 } else { 5.0 }, "{drop:?}");
            let frame = 2.0 + 0.05e-3 * f64::from(drop.triangles) + 0.01 * f64::from(drop.objects) + 30.0;
            assert!((drop.ms - frame).abs() < 0.011, "{drop:?}");
        }
    }
}

#[test]
fn a_player_follows_the_knowledge_table() {
    let entities = json!([
        costly("shot", "enemy", "shoot", [7.0, 0.0, 3.0]),
        costly("used", "collectible", "interact", [14.0, 0.0, 4.0]),
        costly("spared", "collectible", "shoot", [15.0, 0.0, 6.0]),
        costly("watched", "poi", "interact", [17.0, 0.0, 4.0]),
        costly("shunned", "environment_hazard", "interact", [8.0, 0.0, 8.0]),
        exit(28.0),
    ]);
    let mut level = rooms(3, entities);
    assert_eq!(found(&level, Play), "shot used");
    assert_eq!(send(&site(&level), Play, 1).findings.ending, ScoutEnding::Finished);
    level["scout"] = json!({"knowledge": {"collectible": {"action": "shoot"}, "enemy": {"ignore": true}, "environment_hazard": {"ignore": false}}});
    assert_eq!(found(&level, Play), "shunned spared");
}

#[test]
fn a_drop_is_twenty_frames_over_the_budget() {
    let drops = |budget: f64, ms: f64, seconds: f64| {
        let mut level = rooms(
            1,
            json!([{"id": "x", "at": [6, 0, 5], "cost": {"ms": ms, "when": "shoot", "seconds": seconds}}]),
        );
        level["budget_ms"] = json!(budget);
        found(&level, Test).len()
    };
    assert_eq!([drops(16.7, 30.0, 0.334), drops(16.7, 30.0, 0.333), drops(16.7, 14.0, 2.0)], [1, 0, 0]);
    assert_eq!([drops(200.0, 300.0, 4.0), drops(200.0, 300.0, 3.9), drops(5.0, 4.0, 0.1)], [1, 0, 1]);
}

#[test]
fn costs_that_drop_only_together_are_one_drop() {
    let zone = |id: &str, ms: u32| json!({"id": id, "at": [6, 0, 5], "cost": {"ms": ms, "radius": 2}});
    let drops = send(&site(&rooms(1, json!([zone("a", 9), zone("b", 10)]))), Test, 1).findings.drops;
    assert_eq!((culprits(&drops), &drops[0].with[..]), (vec!["b"], &["a".to_owned()][..]));
}

#[test]
fn scenery_alone_can_drop() {
    let mut level = rooms(3, json!([]));
    assert_eq!(found(&level, Test), "");
    let posts: Vec<_> = (0..40).map(|n| json!({"at": [27.0 + f64::from(n % 5) * 0.5, 2.2, 0.6 + f64::from(n / 5) * 0.3], "size": [0.1, 0.5, 0.1]})).collect();
    add_blocks(&mut level, json!(posts));
    level["scout"] = json!({"prices": {"object_ms": 0.5}});
    let drops = send(&site(&level), Test, 1).findings.drops;
    assert!(drops.len() == 1 && drops[0].action == DropAction::Look && drops[0].objects > 29, "{drops:?}");
}

#[test]
fn it_learns_of_a_cost_only_by_meeting_it() {
    let sealed = |cost: Value| {
        let mut level = rooms(2, json!([{"id": "x", "at": [17, 0, 5], "always_known": true, "cost": cost}]));
        add_blocks(&mut level, json!([{"at": [10, 0, 5], "size": [0.4, 3, 2]}]));
        send(&site(&level), Test, 1)
    };
    let plain = sealed(Value::Null);
    for when in ["near", "visible", "interact", "shoot"] {
        let debrief = sealed(json!({"ms": 99, "when": when}));
        assert!(debrief.findings.drops.is_empty() && debrief.track == plain.track, "{when}");
    }
}

#[test]
fn it_fetches_keys_climbs_stairs_and_looks_again_for_what_appears() {
    let mut late = costly("late", "collectible", "shoot", [1.0, 0.0, 1.0]);
    late["requires"] = json!(["upstairs"]);
    let key = json!({"id": "key", "type": "environment_hazard", "at": [19, 0, 9]});
    let mut level =
        rooms(3, json!([key, late, costly("upstairs", "none", "interact", [29.0, 2.5, 9.0]), exit(4.0)]));
    add_blocks(
        &mut level,
        json!([
            {"at": [10, 0, 5], "size": [0.2, 3, 1.5], "door": {}},
            {"at": [20, 0, 5], "size": [0.2, 3, 1.5], "door": {"key": "key"}},
            {"shape": "stairs", "at": [28.5, 0, 4], "size": [2, 2.5, 5]},
            {"at": [26, 2.3, 8.15], "size": [7.6, 0.2, 3.3]},
        ]),
    );
    assert_eq!(found(&level, Test), "late upstairs");
}

#[test]
fn neither_pits_nor_enemies_stop_a_test() {
    let mut guard = costly("guard", "enemy", "interact", [0.0, 0.0, 4.0]);
    guard["fighter"] = json!({"kind": "brute", "damage": 1000});
    let mut walker = costly("walker", "npc", "shoot", [-3.0, 0.0, -3.0]);
    walker["patrol"] = json!({"points": [[-3, 0, -3], [3, 0, -3]], "speed": 5});
    let mut west = costly("west", "none", "near", [-13.0, -1.5, 4.0]);
    west["salience"] = json!(0);
    let level = json!({"footfall": 1, "start": {"at": [0, 0, 0]},
        "blocks": [{"at": [0, -2, 0], "size": [10, 2, 10]}, {"at": [-9.5, -2, 0], "size": [9, 0.5, 10]}, {"at": [9.5, -2, 0], "size": [9, 0.5, 10]},
            {"at": [0, -2, 20], "size": [3, 2, 3]}],
        "entities": [guard, walker, west, costly("east", "poi", "interact", [13.0, -1.5, 4.0]), costly("island", "poi", "shoot", [0.0, 0.0, 20.0])]});
    assert_eq!(found(&level, Test), "east guard island walker west");
}

#[test]
fn a_sound_is_heard_through_walls() {
    let bell = |sound: u32| json!({"id": "bell", "salience": 0, "sound": sound, "at": [11, 0, 9], "cost": {"ms": 30, "when": "interact"}});
    assert_eq!([0, 12].map(|sound| found(&rooms(2, json!([bell(sound), exit(7.0)])), Play)), ["", "bell"]);
}

#[test]
fn other_players_hear_too() {
    let visits = |sound: u32| {
        let bell = json!({"type": "poi", "size": [0.01, 0.01, 0.01], "sound": sound, "at": [11, 0, 9]});
        let site = site(&rooms(2, json!([bell])));
        let options = footfall_level::RunOptions {
            time: Some(15.0),
            profile: Some("explorer".to_owned()),
            ..Default::default()
        };
        let batch = footfall_sim::Batch::new(&site.level, &site.level.settings(&options).unwrap()).unwrap();
        let mut runner = footfall_sim::Runner::new(site.scene);
        (0..40).map(|agent| runner.walk(&batch, agent).visited.len()).sum::<usize>()
    };
    let [deaf, hearing] = [0, 30].map(visits);
    assert!(deaf < 5 && hearing > 30, "{deaf} and {hearing}");
}

#[test]
fn the_report_keeps_text_as_text_and_has_a_picture_and_a_replay_for_each_drop() {
    let mut entity = costly("x", "poi", "shoot", [8.0, 0.0, 8.0]);
    entity["name"] = json!("<script>");
    let site = site(&rooms(1, json!([entity])));
    let debrief = send(&site, Test, 1);
    let map = footfall_scout::cost::heat::CostMap::estimated(&site.estimator, &site.level, &site.scene);
    let page = footfall_scout::report::write(&site, &debrief, &map, None).unwrap();
    assert!(page.contains("Shooting &lt;script&gt;") && !page.contains("<script"));
    assert_eq!(["data:image/png", "<animateMotion"].map(|part| page.matches(part).count()), [1, 1]);

    let mut reader =
        png::Decoder::new(std::io::Cursor::new(debrief.picture(&site, 0).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    let column =
        (0..info.height as usize).map(|row| &pixels[row * info.line_size + info.line_size / 2..][..3]);
    assert!(
        column.filter(|pixel| pixel[0] / 2 > pixel[1]).count() > 20,
        "the entity is red, and straight ahead"
    );
}
