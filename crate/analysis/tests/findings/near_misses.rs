//! Steps, gaps and slopes just beyond the player, measured against the sizes that they were built with.

use footfall_analysis::findings::FindingKind as Kind;
use footfall_level::{Block, Level, Shape};

use crate::support::{check, level, slab, twins};

/// The same level turned about the origin, which puts it at an angle to the walk grid.
fn turned(mut level: Level, degrees: f64) -> Level {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let turn = |at: &mut [f64; 3]| *at = [at[0] * cos + at[2] * sin, at[1], at[2] * cos - at[0] * sin];
    for block in &mut level.blocks {
        turn(&mut block.at);
        block.yaw += degrees;
    }
    level.entities.iter_mut().for_each(|entity| turn(&mut entity.at));
    level.start.iter_mut().for_each(|start| turn(&mut start.at));
    level
}

/// `build` takes the obstacle's size. It must be found at every angle, around x = 8.
#[track_caller]
fn measures(kind: Kind, build: impl Fn(f64) -> Level, [faulty, mended]: [f64; 2], by: f64) {
    for degrees in [0.0, 17.0, 45.0, 118.0] {
        let finding = twins(kind, 0, &turned(build(faulty), degrees), &turned(build(mended), degrees));
        assert!((finding.by.unwrap() - by).abs() < 0.011, "at {degrees}°: {finding:#?}");
        assert_eq!(finding.entity.as_deref(), Some("final_goal0"));
        assert!(degrees != 0.0 || (7.5..10.5).contains(&finding.at[0]), "{finding:#?}");
    }
}

fn ground() -> Block {
    slab([0.0, 16.0], [-0.5, 0.0], [0.0, 6.0])
}

fn stage(height: f64) -> Level {
    level(
        vec![ground(), slab([8.0, 16.0], [0.0, height], [0.0, 6.0])],
        &[("final_goal", [14.0, height, 3.0])],
    )
}

fn doorway(width: f64, height: f64) -> Level {
    let opening = Block { cut: true, ..Block::new([8.0, 0.0, 3.1], [1.0, height, width]) };
    level(
        vec![ground(), slab([7.85, 8.15], [0.0, 3.0], [0.0, 6.0]), opening],
        &[("final_goal", [14.0, 0.0, 3.0])],
    )
}

#[test]
fn a_step_just_too_high() {
    measures(Kind::HighStep, stage, [0.6, 0.45], 0.15);
    assert!(
        check(&stage(1.5), 0).iter().all(|finding| finding.kind == Kind::Unreachable),
        "a ledge is meant"
    );
}

#[test]
fn a_flight_of_steps_each_just_too_high() {
    let flight = |steps: f64| {
        let mut level = stage(2.0);
        level.blocks[1] = slab([10.0, 16.0], [0.0, 2.0], [0.0, 6.0]);
        let stairs = Block::new([8.75, 0.0, 3.0], [2.0, 2.0, 2.5]);
        level.blocks.push(Block { shape: Shape::Stairs, steps: Some(steps as u32), yaw: 90.0, ..stairs });
        level
    };
    measures(Kind::HighStep, flight, [4.0, 8.0], 0.05);
}

#[test]
fn a_gap_just_too_narrow() {
    measures(Kind::NarrowGap, |width| doorway(width, 2.5), [0.5, 1.0], 0.1);
    assert!(
        check(&doorway(0.2, 2.5), 0).iter().all(|finding| finding.kind == Kind::Unreachable),
        "a slit is meant"
    );
}

#[test]
fn a_passage_just_too_low() {
    measures(Kind::LowCeiling, |height| doorway(1.5, height), [1.6, 1.8], 0.2);
}

#[test]
fn a_gap_in_the_floor_just_too_wide() {
    let split = |gap: f64| {
        let halves =
            vec![slab([0.0, 8.0], [-0.5, 0.0], [0.0, 6.0]), slab([8.0 + gap, 16.0], [-0.5, 0.0], [0.0, 6.0])];
        level(halves, &[("final_goal", [14.0, 0.0, 3.0])])
    };
    measures(Kind::FloorGap, split, [0.6, 0.1], 0.35);
}

#[test]
fn a_slope_just_too_steep() {
    let ramped = |degrees: f64| {
        let (mut level, run) = (stage(2.0), 2.0 / libm::tan(degrees.to_radians()));
        level.blocks[1] = slab([10.0, 16.0], [0.0, 2.0], [0.0, 6.0]);
        level.blocks.push(Block {
            shape: Shape::Ramp,
            yaw: 90.0,
            ..Block::new([10.0 - run / 2.0, 0.0, 3.0], [3.0, 2.0, run])
        });
        level
    };
    measures(Kind::SteepSlope, ramped, [52.0, 35.0], 7.0);
}

#[test]
fn a_step_may_be_the_way_out_of_a_trap() {
    let pit = |depth: f64| {
        let floors =
            vec![slab([0.0, 8.0], [-2.0, 0.0], [0.0, 6.0]), slab([8.0, 12.0], [-2.0, -depth], [0.0, 6.0])];
        level(floors, &[("final_goal", [4.0, 0.0, 4.0])])
    };
    assert_eq!(twins(Kind::HighStep, 0, &pit(0.7), &pit(0.4)).by, Some(0.25));
}

#[test]
fn scenery_is_left_alone_and_an_empty_stage_is_not() {
    let yard = |extra: Vec<Block>| {
        level(
            [vec![slab([0.0, 30.0], [-0.5, 0.0], [0.0, 20.0])], extra].concat(),
            &[("final_goal", [4.0, 0.0, 18.0])],
        )
    };
    let scenery = vec![
        slab([6.0, 8.5], [0.0, 0.6], [2.0, 4.5]),
        slab([10.0, 11.5], [0.0, 0.6], [0.0, 18.0]),
        slab([14.0, 20.0], [0.0, 3.0], [2.0, 12.0]),
        slab([23.0, 23.3], [0.0, 0.6], [0.0, 20.0]),
    ];
    assert_eq!(check(&yard(scenery), 0), [], "a crate, a low wall, a roof and a fence");
    let stage = |height| yard(vec![slab([10.0, 18.0], [0.0, height], [2.0, 10.0])]);
    assert_eq!(twins(Kind::HighStep, 0, &stage(0.55), &stage(0.3)).entity, None);
}
