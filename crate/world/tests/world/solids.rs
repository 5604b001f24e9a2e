//! Shapes and cuts, against arithmetic.

use footfall_level::{Block, Shape};
use footfall_world::solid::{Solid, solids, uncut};
use footfall_world::{Geometry, World};
use glam::DVec3;
use rand::RngExt;

use crate::support::*;

/// By the divergence theorem, so it is right only if the faces are closed and face outward.
fn volume(solid: &Solid) -> f64 {
    solid.faces().flat_map(|face| face.triangles()).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn holds(solid: &Solid, point: DVec3) -> bool {
    solid.pieces.iter().any(|piece| piece.faces.iter().all(|face| face.height_of(point) < 0.0))
}

#[test]
fn each_shape_has_its_volume() {
    let block = |shape| Block { yaw: 33.0, ..shaped(shape, [5.0, 1.0, -3.0], [2.0, 3.0, 4.0]) };
    let l_shape = vec![[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    let cases = [
        (block(Shape::Box), 24.0),
        (block(Shape::Ramp), 12.0),
        (block(Shape::Stairs), 24.0 * 16.0 / 30.0),
        (Block { open: true, ..block(Shape::Stairs) }, 0.8),
        (block(Shape::Cylinder), 3.0 * 2.0 * 12.0 * libm::sin(15_f64.to_radians())),
        (Block { outline: l_shape.clone(), ..block(Shape::Prism) }, 15.0),
        (Block { outline: l_shape.into_iter().rev().collect(), ..block(Shape::Prism) }, 15.0),
    ];
    for (block, expected) in cases {
        assert!((volume(&uncut(&block)) - expected).abs() < 1e-9, "{block:?}");
    }
}

#[test]
fn a_ramp_rises_toward_plus_z_and_yaw_90_turns_that_to_plus_x() {
    let ramp = shaped(Shape::Ramp, [0.0; 3], [2.0, 2.0, 4.0]);
    assert!(
        holds(&uncut(&ramp), DVec3::new(0.0, 1.8, 1.9)) && !holds(&uncut(&ramp), DVec3::new(0.0, 0.2, -1.9))
    );
    assert!(holds(&uncut(&Block { yaw: 90.0, ..ramp }), DVec3::new(1.9, 1.8, 0.0)));
}

#[test]
fn a_cut_takes_its_own_space_from_earlier_blocks_only() {
    let mut rng = rng(1);
    for _ in 0..40 {
        let blocks: Vec<Block> =
            (0..6).map(|_| Block { cut: rng.random(), ..random_block(&mut rng, 1.5) }).collect();
        let (whole, after): (Vec<_>, _) = (blocks.iter().map(uncut).collect(), solids(&blocks).unwrap());
        for _ in 0..200 {
            let point = DVec3::new(
                rng.random_range(-3.0..3.0),
                rng.random_range(0.0..4.0),
                rng.random_range(-3.0..3.0),
            );
            for index in 0..blocks.len() {
                let is_cut_away =
                    (index..blocks.len()).any(|later| blocks[later].cut && holds(&whole[later], point));
                assert_eq!(holds(&after[index], point), holds(&whole[index], point) && !is_cut_away);
            }
        }
    }
}

#[test]
fn a_doorway_leaves_the_rest_of_the_wall_closed() {
    let wall =
        &solids(&[Block::new([3.0, 0.0, 7.0], [10.0, 3.0, 0.5]), cut([3.0, 0.0, 7.0], [1.0, 2.0, 1.0])])
            .unwrap()[0];
    assert!((volume(wall) - 14.0).abs() < 1e-9);
}

#[test]
fn a_level_past_a_limit_is_refused() {
    let wide = level([ground(10.0), Block::new([2500.0, 0.0, 0.0], [1.0; 3])]);
    assert!(Geometry::new(&wide).unwrap_err().cause.contains("2 km"));
    let stairs = Block { steps: Some(10_000), ..shaped(Shape::Stairs, [0.0; 3], [1.0, 3.0, 5.0]) };
    assert!(World::bake(&level(vec![stairs; 20])).unwrap_err().cause.contains("2,000,000"));
}
