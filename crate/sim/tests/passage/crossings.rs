use footfall_level::{Block, Entity, Level, View, Volume};
use footfall_sim::Outcome;

use crate::support::{Placement, ended, metres};
use crate::{is_finished, level, path_length, play, reachable, slab};

/// Two platforms `gap` metres apart, the second `rise` metres higher.
fn platforms(gap: f64, rise: f64, jump_height: f64) -> Level {
    let blocks =
        vec![slab([-6.0, -9.0, -2.0], [0.0, 0.0, 2.0]), slab([gap, -9.0, -2.0], [gap + 6.0, rise, 2.0])];
    let mut level = level(blocks, [-5.0, 0.0, 0.0], [gap + 5.0, rise, 0.0]);
    level.player.jump_height = jump_height;
    level
}

fn volume(volume: Volume, block: Block) -> Block {
    Block { volume: Some(volume), ..block }
}

#[test]
fn a_gap_is_jumped_just_when_arithmetic_allows() {
    let cases =
        [(1.0, 0.0, 0, 3.5), (1.5, 1.0, 0, 6.0), (1.0, -1.5, 0, 5.0), (1.2, 0.0, 1, 4.0), (1.0, 1.6, 2, 3.5)];
    for (round, (height, rise, air_jumps, speed)) in cases.into_iter().enumerate() {
        let jumps = f64::from(air_jumps + 1);
        let seconds =
            jumps * ((2.0_f64 * height / 20.0).sqrt() + (2.0 * (height - rise / jumps) / 20.0).sqrt());
        for (view, yaw) in [(View::FirstPerson, 0.0), (View::FirstPerson, 37.0), (View::Side, 0.0)] {
            for (share, expected) in [(0.4, true), (0.96, true), (1.04, false)] {
                let placement = Placement { yaw, shift: [0.07 * round as f64, 0.0] };
                let mut level = placement.level(platforms(share * speed * seconds, rise, height));
                (level.player.view, level.player.air_jumps, level.player.speed) = (view, air_jumps, speed);
                assert_eq!(
                    is_finished(&level),
                    expected,
                    "case {round}, {view:?} at {yaw}°, {share} of the range"
                );
            }
        }
    }
    assert!((path_length(&platforms(2.0, 0.0, 1.0)).unwrap() - 12.0).abs() < 0.6);
    assert!(!is_finished(&platforms(1.0, 0.0, 0.0)) && !is_finished(&platforms(1.0, -2.2, 1.0)));
}

#[test]
fn a_ledge_is_jumped_onto_up_to_the_height_of_the_jumps() {
    for (rise, air_jumps, expected) in
        [(1.0, 0, true), (1.2, 0, true), (1.25, 0, false), (2.35, 1, true), (2.45, 1, false)]
    {
        for view in [View::FirstPerson, View::Side] {
            let mut level = platforms(0.0, rise, 1.2);
            (level.player.air_jumps, level.player.view) = (air_jumps, view);
            assert_eq!(is_finished(&level), expected, "{rise} m in {view:?}");
        }
    }
    let mut floating = platforms(0.0, 0.0, 2.6);
    floating.blocks.push(slab([1.0, 2.2, -2.0], [4.0, 2.5, 2.0]));
    floating.entities[0] = Entity::new("exit", "final_goal", [2.5, 3.5, 0.0]);
    assert!(is_finished(&floating));
}

#[test]
fn a_jump_clears_what_is_low_and_no_wall_or_ceiling() {
    let with = |gap: f64, block: Block| {
        let mut level = platforms(gap, 0.0, 1.0);
        level.blocks.push(block);
        is_finished(&level)
    };
    let fence = |height| slab([0.0, 0.0, -2.0], [0.1, height, 2.0]);
    assert_eq!([0.8, 1.1].map(|height| with(0.0, fence(height))), [true, false]);
    assert_eq!([3.0, 2.0].map(|y| with(2.0, slab([-6.0, y, -2.0], [8.0, 4.0, 2.0]))), [true, false]);
    assert!(!with(1.5, slab([0.7, -5.0, -9.0], [0.71, 5.0, 9.0])));
    let lava = |width| Block { deadly: true, ..slab([0.0, -0.2, -2.0], [width, 0.02, 2.0]) };
    assert_eq!([1.3, 2.3].map(|width| with(0.0, lava(width))), [true, false]);
}

#[test]
fn what_hangs_in_the_air_is_jumped_for() {
    let with_exit = |gap, at| {
        let mut level = platforms(gap, 0.0, 1.5);
        (level.entities[0].at, level.player.speed) = (at, 7.0);
        is_finished(&level)
    };
    assert_eq!([4.0, 4.5].map(|y| with_exit(0.0, [2.0, y, 0.0])), [true, false]);
    assert!(with_exit(5.0, [2.5, 1.5, 0.0]), "over the middle of a gap");
}

#[test]
fn a_ladder_leads_up_and_down_as_far_as_it_goes() {
    for (yaw, view) in [(0.0, View::FirstPerson), (30.0, View::FirstPerson), (0.0, View::Side)] {
        for (rungs, expected) in
            [(&[(0.0, 6.0)][..], true), (&[(0.0, 3.0), (3.0, 6.5)], true), (&[(0.0, 5.0)], false)]
        {
            let mut level = platforms(0.0, 6.0, 0.0);
            let ladder = |&(low, high)| volume(Volume::Ladder, slab([-0.2, low, -0.5], [0.0, high, 0.5]));
            level.blocks.extend(rungs.iter().map(ladder));
            level.player.view = view;
            let mut level = Placement { yaw, shift: [0.1, 0.0] }.level(level);
            assert_eq!(is_finished(&level), expected, "{rungs:?} at {yaw}°");
            std::mem::swap(&mut level.start.as_mut().unwrap().at, &mut level.entities[0].at);
            assert_eq!(is_finished(&level), expected, "down {rungs:?} at {yaw}°");
        }
    }
    let mut loft = platforms(0.0, 0.0, 0.0);
    loft.blocks.extend([
        slab([-6.0, 3.0, -2.0], [6.0, 3.3, 2.0]),
        volume(Volume::Ladder, slab([0.0, 0.0, -0.4], [0.1, 3.3, 0.4])),
    ]);
    loft.entities[0].at[1] = 3.3;
    assert!(!is_finished(&loft));
    loft.blocks.insert(3, Block { cut: true, ..slab([-0.9, 2.9, -0.5], [0.1, 3.4, 0.5]) });
    assert!(is_finished(&loft), "through a hatch");
}

/// A pool between two banks.
fn pool(surface: f64, bottom: Option<f64>) -> Level {
    let mut level = platforms(10.0, 0.0, 0.0);
    level.blocks.push(volume(Volume::Water, slab([0.0, -8.0, -2.0], [10.0, surface, 2.0])));
    level.blocks.extend(bottom.map(|y| slab([0.0, -9.0, -2.0], [10.0, y, 2.0])));
    level
}

#[test]
fn water_is_swum_across_and_left_by_a_low_bank() {
    for bottom in [None, Some(-1.4), Some(-2.5), Some(-8.0)] {
        assert_eq!([0.0, -0.4].map(|surface| is_finished(&pool(surface, bottom))), [true; 2], "{bottom:?}");
    }
    let steep = pool(-1.5, Some(-8.0));
    assert!(!is_finished(&steep));
    let swimmer = &play(&pool(0.0, None), 1)[0];
    assert!(metres(swimmer).filter(|at| (2.0..8.0).contains(&at[0])).all(|at| at[1] == -0.9));

    let mut sunken = pool(-0.2, Some(-8.0));
    for y in [-8.0, -4.5] {
        sunken.entities.truncate(1);
        sunken.entities.push(Entity::new("pearl", "mandatory_goal", [5.0, y, 0.0]));
        assert_eq!(reachable(&sunken), [true; 2]);
        assert!(ended(&play(&sunken, 10), Outcome::Finished) >= 0.9, "a pearl at {y}");
    }
}

#[test]
fn water_breaks_any_fall_and_floods_a_tunnel() {
    let mut cliff = pool(-0.2, Some(-3.0));
    (cliff.blocks[0].size[1], cliff.start.as_mut().unwrap().at[1]) = (29.0, 20.0);
    assert!(is_finished(&cliff));
    cliff.blocks.remove(2);
    assert!(!reachable(&cliff)[0]);

    for (lintel, expected) in [(-3.0, true), (-4.0, false)] {
        let mut tunnel = pool(-0.2, Some(-5.0));
        tunnel.blocks.push(slab([4.0, lintel, -2.0], [6.0, 5.0, 2.0]));
        assert_eq!(is_finished(&tunnel), expected);
    }
}
