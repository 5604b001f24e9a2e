use footfall_level::{Block, Level, Motion, Point, View};

use crate::support::{Placement, metres};
use crate::{is_finished, level, path_length, play, slab};

fn moving(by: Point, period: f64, block: Block) -> Block {
    Block { moves: Some(Motion { by, period }), ..block }
}

/// Two platforms, the second from `x` on and `y` high, and what moves between them.
fn between(x: f64, y: f64, movers: &[Block]) -> Level {
    let ends = [slab([-6.0, -3.0, -1.5], [0.0, 0.0, 1.5]), slab([x, -3.0, -1.5], [x + 6.0, y, 1.5])];
    level([&ends, movers].concat(), [-5.0, 0.0, 0.0], [x + 5.0, y, 0.0])
}

fn deck(x: f64) -> Block {
    slab([x, -0.3, -1.0], [x + 2.0, 0.0, 1.0])
}

#[test]
fn a_lift_is_waited_for_and_ridden_as_far_as_it_goes() {
    for (yaw, view) in [(0.0, View::FirstPerson), (25.0, View::FirstPerson), (0.0, View::Side)] {
        for (rise, period, expected) in
            [(6.0, 8.0, true), (5.7, 3.0, true), (9.0, 20.0, true), (5.0, 8.0, false)]
        {
            let mut level = between(2.0, 6.0, &[moving([0.0, rise, 0.0], period, deck(0.0))]);
            level.player.view = view;
            assert_eq!(
                is_finished(&Placement { yaw, shift: [0.1, 0.0] }.level(level)),
                expected,
                "{rise} m at {yaw}°"
            );
        }
    }
    let lift = moving([0.0, 6.0, 0.0], 8.0, deck(0.0));
    let mut level = between(2.0, 6.0, std::slice::from_ref(&lift));
    assert!((17.0..19.0).contains(&path_length(&level).unwrap()));
    for walk in play(&level, 10) {
        let aboard: Vec<_> = metres(&walk).zip(0..).filter(|(at, _)| (0.1..1.9).contains(&at[0])).collect();
        let height = |tick: u32| lift.moves.unwrap().offset(f64::from(tick) / 10.0)[1];
        assert!(aboard.len() > 30 && aboard.iter().all(|&(at, tick)| (at[1] - height(tick)).abs() < 0.01));
    }
    level.blocks.push(slab([0.0, 7.0, -1.5], [2.0, 7.5, 1.5]));
    assert!(!is_finished(&level), "a ceiling would crush the rider");
}

#[test]
fn a_lift_may_rest_on_the_floor_or_in_it_and_hold_the_start() {
    for (base, start) in [(0.0, -5.0), (-0.3, -5.0), (-0.3, -1.0)] {
        let lift = moving([0.0, 3.7 - base, 0.0], 10.0, slab([-2.0, base, -1.0], [0.0, base + 0.3, 1.0]));
        let mut level = between(0.0, 4.0, &[lift]);
        level.start.as_mut().unwrap().at[0] = start;
        assert!(is_finished(&level));
        std::mem::swap(&mut level.start.as_mut().unwrap().at, &mut level.entities[0].at);
        level.entities[0].at[0] = -5.0;
        assert!(is_finished(&level), "down");
    }
}

#[test]
fn a_ferry_must_come_within_a_stride_or_a_jump() {
    for (gap, jump_height, expected) in
        [(0.0, 0.0, true), (0.3, 0.0, true), (1.5, 0.0, false), (1.5, 1.0, true), (3.0, 1.0, false)]
    {
        let mut level = between(12.0 + 2.0 * gap, 0.0, &[moving([10.0, 0.0, 0.0], 10.0, deck(gap))]);
        level.player.jump_height = jump_height;
        assert_eq!(is_finished(&level), expected, "a gap of {gap} m");
    }
}

#[test]
fn riders_change_between_ferries_that_meet() {
    let ferries = |second: Block| between(20.0, 0.0, &[moving([8.0, 0.0, 0.0], 8.0, deck(0.0)), second]);
    assert!(is_finished(&ferries(moving([-8.0, 0.0, 0.0], 8.0, deck(18.0)))));
    assert!(is_finished(&ferries(moving([8.0, 0.0, 0.0], 12.0, deck(10.0)))), "they meet every 24 s");
    assert!(!is_finished(&ferries(moving([8.0, 0.0, 0.0], 8.0, deck(10.0)))), "they keep 8 m apart");
}

#[test]
fn a_sliding_wall_or_a_crusher_is_passed_while_it_is_away() {
    let wall = slab([1.0, 0.0, -1.5], [1.5, 3.0, 1.5]);
    for deadly in [false, true] {
        for (by, expected) in [
            ([0.0, 0.0, 4.0], true),
            ([0.0, 4.0, 0.0], true),
            ([0.0, 1.0, 0.0], false),
            ([2.0, 0.0, 0.0], false),
        ] {
            let level = between(0.0, 0.0, &[moving(by, 6.0, Block { deadly, ..wall.clone() })]);
            assert_eq!(is_finished(&level), expected, "moving by {by:?}");
        }
    }
}
