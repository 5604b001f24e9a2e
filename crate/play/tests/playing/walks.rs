//! Whole walks: goals, the record, the controls and the camera.

use footfall_level::{FINAL_GOAL, MANDATORY_GOAL};
use footfall_sim::Outcome;
use footfall_world::World;
use glam::{DVec3, Vec3Swizzles};

use crate::*;

/// Returns whether it got there.
fn steer(play: &mut Play, to: Point) -> bool {
    (0..3000).any(|_| {
        let state = play.state();
        let way = (DVec3::from(to) - DVec3::from(state.feet)).xz();
        let ahead = (DVec3::from(state.camera.target) - DVec3::from(state.camera.eye)).xz().normalize();
        let stick = way.normalize_or_zero() * (way.length() * 4.0).min(1.0);
        let input =
            PlayInput { forward: stick.dot(ahead) as f32, right: ahead.perp_dot(stick) as f32, ..forward() };
        play.advance(input, FRAME).hud.outcome.is_some() || way.length() < 0.05
    })
}

#[test]
fn following_the_baked_routes_finishes_every_level() {
    let mut finished = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let level = parse(&std::fs::read_to_string(&path).unwrap()).unwrap().level;
        // A route over the grid does not say when to jump or fetch a key. The tests of those rules do.
        let has_lock =
            level.blocks.iter().any(|block| block.door.as_ref().is_some_and(|door| door.key.is_some()));
        if level.player.view == footfall_level::View::Side || has_lock {
            continue;
        }
        let of_kind = |kind| level.entities.iter().filter(move |entity| entity.is(kind));
        let Some(exit) = of_kind(FINAL_GOAL).next() else { continue };
        let (world, mut play) = (World::bake(&level).unwrap(), Play::new(&level).unwrap());
        let cell = |at| world.snap(world.geometry.from_level(at)).unwrap();
        for goal in of_kind(MANDATORY_GOAL).chain([exit]) {
            for corner in world.path(cell(play.state().feet), cell(goal.at)).unwrap().corners {
                let to = world.geometry.to_level(corner);
                assert!(steer(&mut play, to), "{path:?}: stuck at {:?} short of {to:?}", play.state().feet);
            }
        }
        assert_eq!(play.walk().outcome, Outcome::Finished, "{path:?}");
        finished += 1;
    }
    assert!(finished >= 3);
}

#[test]
fn the_exit_waits_for_mandatory_goals_and_the_walk_is_recorded() {
    let entities = json!([
        {"type": "final_goal", "at": [0, 0, 0.5]},
        {"type": "mandatory_goal", "name": "Key", "at": [0, 0, 4]},
        {"type": "poi", "at": [0.7, 0, 2]},
    ]);
    let glass = with(slab([0.5, 0.0, 2.0], [0.1, 3.0, 4.0]), json!({"blocks_sight": false}));
    let mut play = Play::new(&level(&[glass], json!({"entities": entities}))).unwrap();
    let hud = hold(&mut play, forward(), 1.0).hud;
    assert_eq!((hud.exit_is_shut, hud.mandatory_left, hud.outcome), (true, 1, None));
    let hud = hold(&mut play, forward(), 1.0).hud;
    assert_eq!((hud.just_visited.as_deref(), hud.mandatory_left), (Some("Key"), 0));
    let hud = hold(&mut play, PlayInput { forward: -1.0, ..forward() }, 3.0).hud;
    assert_eq!(hud.outcome, Some(Outcome::Finished));
    assert!((hud.distance - 9.5).abs() < 0.1 && (hud.seconds - 9.5 / 3.5).abs() < 0.05, "{hud:?}");
    let walk = play.walk();
    assert_eq!(walk.visited.iter().map(|visit| visit.entity).collect::<Vec<_>>(), [1, 0]);
    assert_eq!((walk.ticks(), walk.visited[1].tick, walk.positions[10]), (28, 28, [0, 0, 500]));
}

#[test]
fn keys_alone_turn_and_neither_frame_rate_nor_bad_numbers_matter() {
    let [slow, fast] = [8, 128].map(|rate| {
        let mut play = Play::new(&level(&[], json!({}))).unwrap();
        play.advance(PlayInput { forward: f32::NAN, look_up: f32::INFINITY, ..forward() }, f64::NAN);
        for (input, seconds) in [(PlayInput { turn: 1.0, ..PlayInput::default() }, 0.75), (forward(), 2.0)] {
            (0..(seconds * f64::from(rate)) as u32)
                .for_each(|_| _ = play.advance(input, f64::from(rate).recip()));
        }
        play.walk().positions.clone()
    });
    assert_eq!(slow, fast);
    // To the right of +z is -x.
    assert_eq!(slow.last(), Some(&[-6825, 0, -3000]));
}

#[test]
fn a_top_down_level_is_played_from_above_even_under_a_roof() {
    let roof = slab([0.0, 3.0, 0.0], [20.0, 0.2, 20.0]);
    let mut play = Play::new(&level(&[roof], json!({"player": {"view": "top_down"}}))).unwrap();
    let state = play.advance(PlayInput { tilt: 1.0, ..PlayInput::default() }, FRAME);
    assert!(
        state.camera.eye[1] - state.feet[1] > 12.0 && state.slice.is_some_and(|slice| slice < 3.0),
        "{state:?}"
    );
    play.switch_view();
    assert!(play.state().camera.eye[1] < 2.0);
}

#[test]
fn the_camera_behind_stays_inside_a_small_room() {
    let room = [slab([0.0; 3], [4.2, 2.6, 4.2]), with(slab([0.0; 3], [4.0, 2.5, 4.0]), json!({"cut": true}))];
    let mut play = Play::new(&level(&room, json!({"start": {"at": [0, 0, 0]}}))).unwrap();
    assert!(!play.state().shows_body);
    play.switch_view();
    assert!(play.state().shows_body);
    for frame in 0..1200 {
        let tilt = if frame % 240 < 120 { 0.7 } else { -0.7 };
        let camera = play.advance(PlayInput { turn: 0.4, tilt, ..forward() }, FRAME).camera;
        let ([x, y, z], near) = (camera.eye, f64::from(camera.near));
        assert!(x.abs().max(z.abs()) < 2.0 - near && (near..2.5 - near).contains(&y), "{camera:?}");
    }
}
