//! A side level, on the solver's physics.

use footfall_play::{Play, PlayInput};
use footfall_sim::Outcome;
use serde_json::json;

use crate::{hold, level, slab, with};

#[test]
fn a_mover_carries_and_the_camera_follows() {
    let ferry =
        with(slab([0.0, 1.0, 0.0], [2.0, 0.5, 2.0]), json!({"moves": {"by": [12, 3, 0], "period": 6}}));
    let level = level(&[ferry], json!({"player": {"view": "side"}, "start": {"at": [0, 3, 0]}}));
    let state = hold(&mut Play::new(&level).unwrap(), PlayInput::default(), 2.0);
    let ([x, y, _], seconds) = (state.feet, state.hud.seconds);
    assert!((x - 4.0 * seconds).abs() < 1e-3 && (y - 1.5 - seconds).abs() < 1e-3, "{state:?}");
    assert!((state.camera.target[0] - x).abs() < 1.0 && state.camera.eye[2] > 10.0);
}

#[test]
fn a_key_opens_its_door_and_spikes_kill() {
    let door = with(slab([3.0, 0.0, 0.0], [0.2, 3.0, 2.0]), json!({"door": {"key": "key"}}));
    let spikes = with(slab([6.0, 0.0, 0.0], [1.0, 0.1, 2.0]), json!({"deadly": true}));
    let more = json!({"player": {"view": "side"}, "entities": [{"id": "key", "at": [-3, 0, 0]}]});
    let mut play = Play::new(&level(&[door, spikes], more)).unwrap();
    let run = |right| PlayInput { right, ..PlayInput::default() };
    assert!((hold(&mut play, run(1.0), 2.0).feet[0] - 2.6).abs() < 1e-3);
    hold(&mut play, run(-1.0), 1.5);
    let end = hold(&mut play, run(1.0), 4.0);
    assert!(end.hud.outcome == Some(Outcome::Died) && (end.feet[0] - 5.2).abs() < 0.08, "{end:?}");
}
