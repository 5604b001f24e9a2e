//! The body's limits, with the bake as the independent answer.

use footfall_sim::Outcome;
use footfall_world::World;
use glam::DVec3;

use crate::*;

fn bake_connects(level: &Level, to: Point) -> bool {
    let world = World::bake(level).unwrap();
    let [from, to] =
        [level.start.unwrap().at, to].map(|at| world.snap(world.geometry.from_level(at)).unwrap());
    world.path(from, to).is_some()
}

#[test]
fn a_doorway_passes_at_any_angle_and_a_narrow_gap_never() {
    for yaw in (0..360).step_by(13).map(f64::from) {
        let ahead = DVec3::new(libm::sin(yaw.to_radians()), 0.0, libm::cos(yaw.to_radians()));
        for (width, passes) in [(1.0, true), (0.55, false)] {
            let wall = with(slab([0.0; 3], [70.0, 3.0, 0.25]), json!({"yaw": yaw}));
            let door = with(slab([0.0; 3], [width, 2.1, 1.0]), json!({"yaw": yaw, "cut": true}));
            let mut level = level(&[wall, door], json!({"start": {"at": (ahead * -3.0).to_array()}}));
            assert_eq!(bake_connects(&level, (ahead * 3.0).to_array()), passes);
            // A poor aim brushes the jamb.
            for aside in [0.0, 6.0, -6.0] {
                level.start.as_mut().unwrap().yaw = yaw + aside;
                let depth = DVec3::from(walk_ahead(&level, 2.0).feet).dot(ahead);
                assert!(if passes { depth > 2.0 } else { depth < 0.0 }, "{width} at {yaw}{aside:+}: {depth}");
            }
        }
    }
}

#[test]
fn steps_ramps_and_lintels_stop_where_the_bake_does() {
    let step = |height: f64| (vec![slab([0.0, 0.0, 10.0], [40.0, height, 20.0])], height);
    let ramp = |degrees: f64| {
        let height = 3.0 * libm::tan(degrees.to_radians());
        let ramp = with(slab([0.0, 0.0, 1.5], [40.0, height, 3.0]), json!({"shape": "ramp"}));
        (vec![ramp, slab([0.0, 0.0, 11.5], [40.0, height, 17.0])], height)
    };
    let lintel = |height: f64| (vec![slab([0.0, height, 0.0], [40.0, 1.0, 1.0])], 0.0);
    let passed = [step(0.44), step(0.45), ramp(44.0), lintel(1.8)].map(|case| (case, true));
    let stopped = [step(0.5), ramp(50.0), lintel(1.7)].map(|case| (case, false));
    for ((blocks, height), passes) in passed.into_iter().chain(stopped) {
        let level = level(&blocks, json!({}));
        assert_eq!(bake_connects(&level, [0.0, height, 6.0]), passes, "{blocks:?}");
        let [_, y, z] = walk_ahead(&level, 3.0).feet;
        assert!(if passes { z > 7.0 && (y - height).abs() < 0.01 } else { z < 0.5 }, "{blocks:?}: {y} {z}");
    }
}

#[test]
fn stairs_go_up_and_down_at_walking_speed() {
    for (open, run) in [(false, 4.5), (true, 4.5), (false, 3.0), (true, 3.0)] {
        let stairs =
            with(slab([0.0, 0.0, run / 2.0], [2.0, 3.0, run]), json!({"shape": "stairs", "open": open}));
        let level = level(&[stairs, slab([0.0, 0.0, run + 5.0], [2.0, 3.0, 10.0])], json!({}));
        assert!(bake_connects(&level, [0.0, 3.0, 7.0]));
        let mut play = Play::new(&level).unwrap();
        let [_, y, z] = hold(&mut play, forward(), 3.0).feet;
        assert!((y - 3.0).abs() < 0.01 && z > 7.2, "{open} {run}: {y} {z}");
        let end = hold(&mut play, PlayInput { forward: -1.0, ..forward() }, 3.0);
        assert!(end.feet[1].abs() < 0.01 && end.feet[2] < -2.7 && end.hud.deep_falls == 0, "{end:?}");
    }
}

#[test]
fn a_thin_wall_holds_at_any_speed() {
    for yaw in (-60..=60).step_by(5) {
        let more = json!({"player": {"speed": 100}, "start": {"at": [0, 0, -3], "yaw": yaw}});
        let mut play = Play::new(&level(&[slab([0.0; 3], [400.0, 3.0, 0.01])], more)).unwrap();
        (0..2).for_each(|_| _ = play.advance(forward(), 0.25));
        assert!(play.walk().positions.iter().all(|at| at[2] < -250), "{yaw}: {:?}", play.walk().positions);
    }
}

#[test]
fn seams_in_floors_and_walls_do_not_snag() {
    let mut blocks = Vec::new();
    for z in (-4..16).map(f64::from) {
        blocks.extend([slab([0.0, 0.0, z], [4.0, 0.25, 1.0]), slab([1.0, 0.0, z], [0.5, 3.0, 1.0])]);
        blocks.push(with(slab([1.0, 1.0, z], [1.0, 0.4, 0.4]), json!({"cut": true})));
    }
    for yaw in [0.0, 10.0, 30.0, 45.0, 60.0_f64] {
        let state = walk_ahead(&level(&blocks, json!({"start": {"at": [0.4, 0.25, -3], "yaw": yaw}})), 4.0);
        let ([x, y, z], expected) = (state.feet, 14.0 * libm::cos(yaw.to_radians()));
        assert!(z + 3.0 > 0.95 * expected && x < 0.47 && (y - 0.25).abs() < 0.001, "{yaw}: {x} {y} {z}");
    }
}

#[test]
fn foliage_and_doors_let_through_glass_stops_and_lava_kills() {
    let meet = |more| walk_ahead(&level(&[with(slab([0.0; 3], [40.0, 3.0, 0.2]), more)], json!({})), 2.0);
    assert!(meet(json!({"blocks_walk": false})).feet[2] > 3.0);
    assert!(meet(json!({"door": {}})).feet[2] > 3.0);
    assert!(meet(json!({"blocks_sight": false})).feet[2] < 0.0);
    for blocks_walk in [true, false] {
        assert_eq!(
            meet(json!({"deadly": true, "blocks_walk": blocks_walk})).hud.outcome,
            Some(Outcome::Died)
        );
    }
}

#[test]
fn a_deep_fall_is_reported_and_leaving_the_level_kills() {
    for (height, falls) in [(2.0, 0), (3.0, 1)] {
        let level = level(&[slab([0.0; 3], [2.0, height, 2.0])], json!({"start": {"at": [0, 9, 0]}}));
        let mut play = Play::new(&level).unwrap();
        assert!((hold(&mut play, PlayInput::default(), 2.0).feet[1] - height).abs() < 0.01);
        let hud = hold(&mut play, forward(), 2.0).hud;
        assert_eq!((hud.deep_falls, hud.deep_fall.is_some(), hud.outcome), (falls, falls > 0, None));
        assert_eq!(hold(&mut play, forward(), 8.0).hud.outcome, Some(Outcome::Died));
    }
}

#[test]
fn jumps_reach_their_height_and_a_side_level_keeps_to_its_plane() {
    for (air_jumps, ledge, climbs) in [(0, 0.95, true), (0, 1.1, false), (1, 1.8, true), (1, 2.1, false)] {
        let player = json!({"view": "side", "jump_height": 1, "air_jumps": air_jumps});
        let blocks = [slab([6.0, 0.0, 0.0], [10.0, ledge, 4.0])];
        let mut play = Play::new(&level(&blocks, json!({"player": player}))).unwrap();
        let right = PlayInput { right: 1.0, ..forward() };
        hold(&mut play, right, 0.5);
        for _ in 0..2 {
            hold(&mut play, PlayInput { jump: true, ..right }, 0.25);
            hold(&mut play, right, 0.05);
        }
        let [x, y, _] = hold(&mut play, right, 1.0).feet;
        assert_eq!((x > 1.5, (y - ledge).abs() < 0.02), (climbs, climbs), "{ledge}: {x} {y}");
        assert!(play.walk().positions.iter().all(|at| at[2] == 0));
    }
}

#[test]
fn a_start_moves_clear_of_a_wall_on_its_own_side_or_is_refused() {
    for z in [-0.3, -0.15, -0.1] {
        let level = level(&[slab([0.0; 3], [40.0, 3.0, 0.2])], json!({"start": {"at": [0, 0, z]}}));
        assert!((walk_ahead(&level, 1.0).feet[2] + 0.4).abs() < 0.02, "{z}");
    }
    let buried = Play::new(&level(&[slab([0.0, -5.0, 0.0], [20.0; 3])], json!({})));
    assert!(buried.err().unwrap().to_string().contains("no room"));
}
