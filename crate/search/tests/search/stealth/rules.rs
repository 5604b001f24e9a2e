//! Each rule of the level, on a yard that takes 8.5 s when it is empty.

use footfall_level::Level;
use footfall_search::SearchMethod;
use serde_json::{Value, json};

use super::{assert_takes, fastest, study, yard};

/// It faces +z, across the whole yard.
fn camera(angle: f64, range: f64) -> Value {
    json!({"id": "camera", "at": [10, 0, -1], "vision": {"angle": angle, "range": range}})
}

fn reason(level: &Level) -> String {
    assert_eq!(fastest(level), None);
    study(level, SearchMethod::Astar, 1).report().reason.clone().unwrap_or_default()
}

/// A wall across the yard at `x`, with a door in it.
fn gate(x: f64, door: Value) -> [Value; 3] {
    [
        json!({"at": [x, 0, 4], "size": [0.3, 3, 8]}),
        json!({"at": [x, 0, 4], "size": [1, 2.5, 1.5], "cut": true}),
        json!({"at": [x, 0, 4], "size": [0.1, 2.5, 1.5], "door": door}),
    ]
}

#[test]
fn a_beam_that_is_thinner_than_the_grid_still_bars_the_way() {
    assert_takes(&yard(json!([]), json!([])), 8.5..8.65);
    assert_eq!(fastest(&yard(json!([]), json!([camera(0.1, 20.0)]))), None);
    assert_takes(&yard(json!([]), json!([camera(0.1, 8.5)])), 9.0..9.6);
    let screen = |gap: f64| {
        json!([-5.0, 5.0].map(|x| json!({"at": [10.0 + x, 0, -0.5], "size": [10.0 - gap, 3, 0.2]})))
    };
    assert_eq!(fastest(&yard(screen(0.006), json!([camera(90.0, 20.0)]))), None);
    assert_takes(&yard(screen(0.0), json!([camera(90.0, 20.0)])), 8.5..8.65);
}

#[test]
fn foliage_hides_and_glass_and_low_walls_do_not() {
    let hedge = |more: Value| {
        let mut hedge = json!({"at": [10, 0, 4], "size": [12, 2.5, 0.6]});
        hedge.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        yard(json!([hedge]), json!([camera(60.0, 20.0)]))
    };
    assert_takes(&hedge(json!({"blocks_walk": false})), 8.5..8.65);
    assert_eq!(fastest(&hedge(json!({"blocks_sight": false}))), None);
    assert_eq!(fastest(&hedge(json!({"size": [12, 0.8, 0.6]}))), None);
}

#[test]
fn a_camera_faces_its_yaw() {
    let mut level = yard(json!([]), json!([camera(60.0, 20.0)]));
    assert_eq!(fastest(&level), None);
    level.entities[1].yaw = 180.0;
    assert_takes(&level, 8.5..8.65);
}

#[test]
fn a_player_waits_for_a_guard_to_turn_away() {
    // It looks across the yard for 20 s, and then away for 20 s.
    let guard = json!([{"at": [10, 0, -1], "vision": {"angle": 2, "range": 20},
        "patrol": {"points": [[10, 0, -2], [10, 0, -1]], "wait": 19}}]);
    assert_takes(&yard(json!([]), guard), 24.0..24.3);
}

#[test]
fn keys_and_mandatory_goals_are_fetched_in_an_order_that_works() {
    let key = json!({"id": "key", "at": [1, 0, 7.5]});
    assert_takes(&yard(json!(gate(10.0, json!({"key": "key"}))), json!([key])), 9.7..10.2);
    let behind = json!([{"id": "key", "at": [10.5, 0, 4]}]);
    assert!(reason(&yard(json!(gate(10.0, json!({"key": "key"}))), behind)).contains("locked"));

    let errands = json!([
        {"id": "far", "type": "mandatory_goal", "at": [15, 0, 4]},
        {"id": "near", "type": "mandatory_goal", "at": [5, 0, 4], "requires": ["far"]},
    ]);
    assert_takes(&yard(json!([]), errands), 16.5..17.0);
}

#[test]
fn a_door_hides_until_it_is_opened() {
    let camera = json!([{"at": [14, 0, 4], "vision": {"angle": 360, "range": 7}}]);
    let mut level = yard(json!(gate(10.0, json!({}))), camera);
    level.start.as_mut().unwrap().at = [9.0, 0.0, 4.0];
    assert_eq!(fastest(&level), None);
    level.entities[0].at = [1.0, 0.0, 4.0];
    assert_takes(&level, 3.5..3.7);
    level.blocks.pop();
    assert!(reason(&level).contains("sees the start"));
}

#[test]
fn a_ramp_and_a_drop_lead_over_a_watched_storey() {
    let bridge = json!([
        {"shape": "ramp", "at": [4, 0, 4], "size": [2, 2, 4], "yaw": 90},
        {"at": [11, 1.9, 4], "size": [10, 0.1, 8]},
    ]);
    let mut level = yard(bridge, json!([{"at": [11, 0, 4], "vision": {"angle": 360, "range": 4.5}}]));
    assert_takes(&level, 9.5..10.2);
    level.player.drop = 1.0;
    assert_eq!(fastest(&level), None);
}

#[test]
fn a_moving_block_is_waited_for() {
    // It rises 0.3 m a second, so there is headroom from 6 s on.
    let shutter = json!([{"at": [4, 0, 4], "size": [1, 3, 8], "moves": {"by": [0, 3, 0], "period": 20}}]);
    assert_takes(&yard(shutter, json!([])), 13.3..13.7);
}

#[test]
fn ladders_lifts_jumps_and_teleporters_are_taken() {
    let raised = |way_up: Value| {
        let mut level = yard(json!([{"at": [15, 0, 4], "size": [10, 3, 8]}, way_up]), json!([]));
        level.entities[0].at[1] = 3.0;
        level
    };
    assert_takes(&raised(json!({"at": [9.75, 0, 4], "size": [0.5, 3, 1], "volume": "ladder"})), 10.5..12.5);
    let lift = json!({"at": [9, -0.2, 4], "size": [2, 0.2, 2], "moves": {"by": [0, 3, 0], "period": 10}});
    assert_takes(&raised(lift), 18.5..21.0);

    let mut hurdle = yard(json!([{"at": [10, 0, 4], "size": [2, 0.8, 8]}]), json!([]));
    hurdle.player.jump_height = 1.2;
    assert_takes(&hurdle, 8.5..10.5);
    let pad = json!({"at": [4, 0, 4], "teleport": {"to": [15, 0, 4]}});
    assert_takes(&yard(json!([]), json!([camera(30.0, 20.0), pad])), 2.5..3.0);
}

#[test]
fn plain_impossibilities_are_named() {
    assert!(reason(&yard(json!([{"at": [10, 0, 4], "size": [1, 3, 8]}]), json!([]))).contains("No walk"));
    let camera = json!([{"at": [19, 0, 4], "vision": {"angle": 360, "range": 3}}]);
    assert!(reason(&yard(json!([]), camera)).contains("\"exit\" is watched"));
    let mut hurried = yard(json!([]), json!([]));
    hurried.run.time = Some(5.0);
    assert!(reason(&hurried).contains("a player has 5 s"));
}
