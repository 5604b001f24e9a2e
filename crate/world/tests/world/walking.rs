//! Where a player can and cannot walk.

use footfall_level::{Block, Level, Shape, View};
use footfall_world::{NoFloor, World};
use glam::Vec3;

use crate::support::*;

const SOUTH: [f64; 3] = [0.0, 0.0, -4.0];
const NORTH: [f64; 3] = [0.0, 0.0, 4.0];

/// In how many of `rounds` placements there is a way between the points.
fn passes(blocks: &[Block], points: [[f64; 3]; 2], rounds: usize) -> usize {
    let mut rng = rng(7);
    let mut has_way = || {
        let (world, [from, to]) = scattered(&mut rng, blocks, points);
        distance(&world, from, to).is_some()
    };
    (0..rounds).filter(|_| has_way()).count()
}

#[test]
fn a_metre_doorway_always_passes_and_a_gap_of_55_centimetres_never() {
    for thickness in [0.001, 0.1, 0.5, 4.0] {
        let gap = |width| {
            [ground(10.0), Block::new([0.0; 3], [12.0, 3.0, thickness]), cut([0.0; 3], [width, 2.0, 5.0])]
        };
        assert_eq!(passes(&gap(1.0), [SOUTH, NORTH], 80), 80, "{thickness}");
        assert_eq!(passes(&gap(0.55), [SOUTH, NORTH], 80), 0, "{thickness}");
    }
}

#[test]
fn the_thinnest_and_lowest_walls_block_and_a_kerb_does_not() {
    let wall = |height, thickness| [ground(10.0), Block::new([0.0; 3], [12.0, height, thickness])];
    for thickness in [0.001, 0.3, 1.0] {
        assert_eq!(passes(&wall(0.5, thickness), [SOUTH, NORTH], 30), 0);
        assert_eq!(passes(&wall(0.45, thickness), [SOUTH, NORTH], 30), 30);
    }
    let mut slim = level(wall(3.0, 0.001));
    slim.player.radius = 0.05;
    assert_eq!(distance(&World::bake(&slim).unwrap(), SOUTH, NORTH), None);
}

#[test]
fn a_beam_blocks_below_head_height() {
    let beam = |height| [ground(10.0), Block::new([0.0, height, 0.0], [12.0, 0.02, 0.02])];
    assert_eq!((passes(&beam(1.75), [SOUTH, NORTH], 10), passes(&beam(1.8), [SOUTH, NORTH], 10)), (0, 10));
}

#[test]
fn ramps_and_stairs_lead_up_unless_they_are_too_steep() {
    let climbs = |shape, run: f64, open, steps| {
        let way_up = Block { open, steps, ..shaped(shape, [0.0, 0.0, 2.0 - run / 2.0], [1.0, 3.0, run]) };
        passes(
            &[ground(16.0), way_up, Block::new([0.0, 0.0, 4.0], [4.0, 3.0, 4.0])],
            [[0.0, 0.0, -6.0], [0.0, 3.0, 4.0]],
            30,
        )
    };
    assert_eq!(climbs(Shape::Ramp, 3.0, false, None), 30);
    assert_eq!(climbs(Shape::Ramp, 2.5, false, None), 0);
    for open in [false, true] {
        assert_eq!(climbs(Shape::Stairs, 5.0, open, None), 30);
        assert_eq!(climbs(Shape::Stairs, 2.5, open, None), 30);
        assert_eq!(climbs(Shape::Stairs, 3.0, open, Some(7)), 30);
        assert_eq!(climbs(Shape::Stairs, 5.0, open, Some(6)), 0);
    }
}

#[test]
fn open_stairs_can_be_walked_under_and_join_the_floor_only_at_their_foot() {
    let stairs = Block { open: true, ..shaped(Shape::Stairs, [0.0; 3], [2.0, 4.0, 8.0]) };
    let world = bake([ground(20.0), stairs]);
    assert!(distance(&world, [-3.0, 0.0, 3.0], [3.0, 0.0, 3.0]).unwrap() < 6.1);
    assert!(distance(&world, [0.0, 0.0, 3.0], [0.0, 3.6, 3.0]).unwrap() > 13.0);
}

#[test]
fn a_bridge_is_a_floor_above_a_floor() {
    let world = bake([ground(20.0), Block::new([0.0, 2.8, 0.0], [20.0, 0.2, 1.0])]);
    assert!((distance(&world, SOUTH, NORTH).unwrap() - 8.0).abs() < 0.01);
    assert!((distance(&world, [-8.0, 3.0, 0.0], [8.0, 3.0, 0.0]).unwrap() - 16.0).abs() < 0.01);
    assert_eq!(distance(&world, [0.0, 3.0, 0.0], [0.0, 0.0, 0.0]), None);
}

#[test]
fn a_drop_is_one_way_and_no_deeper_than_the_player_allows() {
    let ledge = |height| [ground(14.0), Block::new([0.0, 0.0, 4.0], [4.0, height, 4.0])];
    for height in [0.5, 1.2, 2.0] {
        assert_eq!(passes(&ledge(height), [[0.0, height, 4.0], SOUTH], 20), 20);
        assert_eq!(passes(&ledge(height), [SOUTH, [0.0, height, 4.0]], 20), 0);
    }
    assert_eq!(passes(&ledge(2.1), [[0.0, 2.1, 4.0], SOUTH], 20), 0);
}

#[test]
fn a_railing_stops_a_drop() {
    let railed =
        [ground(14.0), Block::new([0.0, 0.0, 4.0], [4.0, 2.5, 4.0]), cut([0.0, 1.5, 4.0], [3.96, 2.0, 3.96])];
    assert_eq!(passes(&railed, [[0.0, 1.5, 4.0], SOUTH], 30), 0);
}

#[test]
fn a_crack_is_stepped_over_and_a_gap_is_not() {
    let apart =
        |gap: f64| [-1.0, 1.0].map(|side| Block::new([0.0, -0.5, side * (3.0 + gap / 2.0)], [6.0, 0.5, 6.0]));
    assert_eq!((passes(&apart(0.1), [SOUTH, NORTH], 30), passes(&apart(0.7), [SOUTH, NORTH], 30)), (30, 0));
}

#[test]
fn glass_and_lava_stop_a_walk_and_foliage_does_not() {
    let wall = Block::new([0.0; 3], [12.0, 3.0, 0.2]);
    let lava = Block { deadly: true, ..Block::new([0.0, -0.1, 0.0], [12.0, 0.1, 0.1]) };
    let walks = |block| distance(&bake([ground(10.0), block]), SOUTH, NORTH).is_some();
    assert!(!walks(Block { blocks_sight: false, ..wall.clone() }) && !walks(lava));
    assert!(walks(Block { blocks_walk: false, ..wall }));
}

#[test]
fn nothing_is_walkable_inside_a_solid_block_or_mesh() {
    let blocks = [
        ground(20.0),
        Block::new([0.0, -0.2, 0.0], [10.0, 6.0, 10.0]),
        Block::new([0.0, 1.0, 0.0], [6.0, 1.0, 6.0]),
    ];
    let meshes = Level { meshes: vec![as_mesh(&blocks)], ..Level::default() };
    for world in [bake(blocks), World::bake(&meshes).unwrap()] {
        assert_eq!(world.snap(Vec3::ZERO), Err(NoFloor::InsideSolid));
        // Half a metre in from each edge, a quarter out from the block's sides, and the block's top.
        assert_eq!(world.places.area(), 19.5 * 19.5 - 10.5 * 10.5 + 9.5 * 9.5);
    }
}

#[test]
fn a_room_modelled_from_inside_is_walkable() {
    let mut room = as_mesh(&[Block::new([0.0; 3], [10.0, 3.0, 10.0])]);
    room.indices.reverse();
    let world = World::bake(&Level { meshes: vec![room], ..Level::default() }).unwrap();
    assert_eq!(distance(&world, SOUTH, NORTH), Some(8.0));
}

#[test]
fn a_point_that_touches_a_wall_snaps_clear_on_its_own_side() {
    let world = bake([ground(10.0), Block::new([0.0, 0.0, 0.1], [12.0, 3.0, 0.02])]);
    let snapped = |z| world.grid.middle(world.snap(Vec3::new(1.0, 0.0, z)).unwrap());
    assert!((-0.5..=-0.21).contains(&snapped(0.08).z) && (0.41..0.7).contains(&snapped(0.12).z));
    assert_eq!(world.grid.height(world.snap(Vec3::new(2.0, -0.4, 2.0)).unwrap()), 0.0);
    assert_eq!(world.snap(Vec3::new(20.0, 0.0, 0.0)), Err(NoFloor::Void));
}

#[test]
fn a_bake_that_yields_nothing_says_why() {
    let why = |level: Level| World::bake(&level).unwrap().require_floor().unwrap_err().cause;
    let mut upside_down = as_mesh(&[ground(10.0)]);
    upside_down.indices.truncate(6);
    let mut side = level([Block::new([0.0, 0.0, 30.0], [10.0, 1.0, 4.0])]);
    side.player.view = View::Side;
    assert!(why(level([])).contains("no implied ground"));
    assert!(why(level([ground(0.3)])).contains("no floor has room"));
    assert!(why(level([Block { blocks_walk: false, ..ground(10.0) }])).contains("blocks_walk"));
    assert!(why(level([shaped(Shape::Ramp, [0.0; 3], [5.0, 9.0, 5.0])])).contains("steeper"));
    assert!(why(Level { meshes: vec![upside_down], ..Level::default() }).contains("no face points upward"));
    assert!(why(side).contains("z = 0"));
}

#[test]
fn islands_two_kilometres_apart_cost_only_their_own_floor() {
    let world = bake([-995.0, 995.0].map(|corner| Block::new([corner, 0.0, corner], [10.0, 1.0, 10.0])));
    assert_eq!(world.places.area(), 2.0 * 9.5 * 9.5);
    assert!(world.places.len() <= 72);
}

#[test]
fn wide_open_ground_is_all_floor() {
    let world = bake([ground(200.0), Block::new([30.0, 0.0, -50.0], [2.0, 3.0, 2.0])]);
    assert_eq!(world.places.area(), 199.5 * 199.5 - 2.5 * 2.5 + 1.5 * 1.5);
    assert_eq!(distance(&world, [-90.0, 0.0, 20.0], [90.0, 0.0, 20.0]), Some(180.0));
}

#[test]
fn a_short_path_on_a_slope_runs_between_the_very_points_asked_for() {
    let world = bake([ground(10.0), shaped(Shape::Ramp, [0.0; 3], [4.0, 2.0, 4.0])]);
    let (from, to) = (Vec3::new(0.1, 1.1, 0.2), Vec3::new(0.1, 1.15, 0.3));
    let path = world.path(world.snap(from).unwrap(), world.snap(to).unwrap()).unwrap();
    assert!((path.between(&world, from, to).length() - f64::from(from.distance(to))).abs() < 1e-4);
}
