//! Each fast path against a slow, exact answer.

use std::collections::BTreeSet;

use footfall_level::Block;
use footfall_world::{Direction, Gaze, Panorama, PlaceId, SECTORS, Surface, World, sector_of};
use glam::{Vec2, Vec3};
use parry3d::math::{Pose, Vector};
use parry3d::query::{Ray, RayCast, intersection_test};
use parry3d::shape::{Cylinder, Triangle};
use rand::RngExt;

use crate::support::*;

const MIDDLE: Vec2 = Vec2::splat(0.5);

fn vector(point: Vec3) -> Vector {
    point.to_array().into()
}

fn parry_triangles(world: &World) -> Vec<Triangle> {
    world
        .geometry
        .triangles
        .iter()
        .map(|triangle| triangle.corners.map(vector))
        .map(|[a, b, c]| Triangle::new(a, b, c))
        .collect()
}

#[test]
fn rays_agree_with_parry() {
    let mut rng = rng(1);
    let world = World::bake(&jumble(&mut rng)).unwrap();
    let triangles = parry_triangles(&world);
    let (mut blocked, mut grazing) = (0, 0);
    for _ in 0..3000 {
        let [from, to] = [(); 2].map(|()| {
            Vec3::new(
                rng.random_range(-14.0..14.0),
                rng.random_range(0.1..4.0),
                rng.random_range(-14.0..14.0),
            )
        });
        let ray = Ray::new(vector(from), vector(to - from));
        let exact =
            triangles.iter().filter_map(|triangle| triangle.cast_local_ray(&ray, 1.0, true)).reduce(f32::min);
        let ours = world.rays.first_hit(from, to, Surface::ANY).map(|(share, _)| share);
        assert!(
            ours.unwrap_or(2.0) <= exact.unwrap_or(2.0) + 1e-4,
            "a ray slipped through from {from} to {to}"
        );
        blocked += u32::from(exact.is_some());
        grazing += u32::from(ours.unwrap_or(2.0) < exact.unwrap_or(2.0) - 1e-4);
    }
    // Ours overlap by a millimetre, so they also stop the rare ray that grazes an edge.
    assert!((1000..2500).contains(&blocked) && grazing < 10, "{blocked} {grazing}");
}

#[test]
fn no_ray_slips_between_blocks_that_touch_at_a_corner() {
    let blocks = [([0.5, 0.0, -0.5], 3.0), ([-0.5, 0.0, 0.5], 2.7)]
        .map(|(at, height)| footfall_level::Block::new(at, [1.0, height, 1.0]));
    let world = bake(blocks);
    for step in 1..200 {
        let (near, far) = (0.13 * step as f32, 0.31 * step as f32);
        assert!(!world.rays.is_clear(
            Vec3::new(-near, 1.6, -near),
            Vec3::new(far, 0.5, far),
            Surface::STOPS_SIGHT
        ));
    }
}

#[test]
fn a_body_on_any_cell_touches_nothing_above_its_steps() {
    let mut rng = rng(2);
    let world = World::bake(&jumble(&mut rng)).unwrap();
    let triangles = parry_triangles(&world);
    // On stairs a body stands as high as the next step, and clears one more.
    let body = Cylinder::new(0.21, 0.295);
    for cell in world
        .grid
        .cells()
        .filter(|&cell| Direction::ALL.iter().any(|&way| world.grid.step(cell, way).is_none()))
    {
        let feet = world.grid.middle(cell);
        let pose = Pose::from_translation(vector(feet + Vec3::Y * 1.58));
        let near = world
            .geometry
            .triangles
            .iter()
            .zip(&triangles)
            .filter(|(ours, _)| feet.clamp(ours.min(), ours.max()).with_y(feet.y).distance(feet) < 0.4);
        for (_, triangle) in near {
            assert!(
                !intersection_test(&pose, &body, &Pose::IDENTITY, triangle).unwrap().intersecting,
                "at {feet}"
            );
        }
    }
}

#[test]
fn an_outlook_holds_the_places_that_a_ray_reaches() {
    let mut level = jumble(&mut rng(3));
    // From inside a thicket, only the backs of its faces are there to hide anything.
    level.blocks.push(Block { blocks_walk: false, ..Block::new([6.0, 0.0, 6.0], [9.0, 2.5, 9.0]) });
    let world = World::bake(&level).unwrap();
    for (from, wants_corners) in world.places.ids().step_by(5).zip([false, true].into_iter().cycle()) {
        let (feet, gaze) = (world.places[from].at, Gaze { range: 20.0, close: 6.0, wants_corners });
        let outlook = Panorama::new(&world, from, gaze, &[]).outlook;
        let mut cached = BTreeSet::new();
        for (sector, glimpse) in (0..SECTORS).flat_map(|sector| {
            outlook.sectors(sector..sector + 1).iter().map(move |glimpse| (sector, glimpse))
        }) {
            let bits = (0..16).filter(|bit| glimpse.seen >> bit & 1 == 1);
            cached.extend(
                bits.map(|bit| (PlaceId(glimpse.first + bit), sector, glimpse.close >> bit & 1 == 1)),
            );
        }
        let shows = |at: Vec3| world.rays.is_clear(world.eye(feet), at + Vec3::Y * 0.5, Surface::STOPS_SIGHT);
        let is_seen = |place: PlaceId| {
            world.places[place].at.distance_squared(feet) <= 400.0 && shows(world.places[place].at)
        };
        let exact = world.places.ids().filter(|&place| is_seen(place)).map(|place| {
            let offset = world.places[place].at - feet;
            let is_amid = || world.places.links(place).iter().filter(|link| is_seen(link.to)).count() >= 8;
            let is_whole = || !wants_corners || is_amid() || world.corners(place).into_iter().all(shows);
            (place, sector_of(Vec2::new(offset.x, offset.z)), offset.length_squared() <= 36.0 && is_whole())
        });
        // Triangles overlap by a millimetre, so the two may differ over a line that grazes an edge.
        let grazes = |at: Vec3| {
            let ends = [world.eye(feet), at + Vec3::Y * 0.5];
            let nudges = Vec3::AXES.into_iter().flat_map(|axis| [0.003 * axis, -0.003 * axis]);
            let shows =
                nudges.map(|by| world.rays.is_clear(ends[0] + by, ends[1] + by, Surface::STOPS_SIGHT));
            BTreeSet::from_iter(shows).len() > 1
        };
        for &(place, ..) in cached.symmetric_difference(&exact.collect()) {
            assert!(
                grazes(world.places[place].at) || world.corners(place).into_iter().any(grazes),
                "{place:?}"
            );
        }
    }
}

#[test]
fn the_corners_of_a_whole_tile_lie_within_two_cells_of_its_own() {
    let world = bake([ground(20.0)]);
    let place = world.grid.place(world.snap(Vec3::ONE.with_y(0.0)).unwrap());
    for (corner, own) in
        world.corners(place).into_iter().zip([[2.0, 2.0], [2.0, 0.0], [0.0, 2.0], [0.0, 0.0]])
    {
        let off = Vec2::new(corner.x, corner.z) - Vec2::from(own);
        assert!(off.abs().max_element() < 2.0 * world.grid.cell_size(), "{corner} for {own:?}");
    }
}

#[test]
fn sectors_follow_the_yaw() {
    for step in 0..720 {
        let yaw = 0.5 * step as f32 + 0.1;
        assert_eq!(sector_of(libm::sincosf(yaw.to_radians()).into()), (yaw / 11.25) as usize);
    }
}

#[test]
fn places_join_exactly_the_cells_that_steps_and_drops_join() {
    for seed in 0..6 {
        let world = World::bake(&jumble(&mut rng(seed))).unwrap();
        let (grid, places) = (&world.grid, &world.places);
        for cell in grid.cells() {
            let middle = places[grid.place(cell)].cell;
            assert!(grid.is_straight(cell, MIDDLE, middle) && grid.is_straight(middle, MIDDLE, cell));
        }
        for start in places.ids().step_by(97) {
            let onward = |&cell: &_| {
                Direction::ALL
                    .into_iter()
                    .filter_map(move |way| grid.step(cell, way))
                    .chain(grid.landings(cell))
            };
            let by_cells: BTreeSet<_> =
                pathfinding::directed::bfs::bfs_reach(places[start].cell, onward).collect();
            let by_places = places.reachable_from(start);
            assert_eq!(by_cells, grid.cells().filter(|&cell| by_places[grid.place(cell).index()]).collect());
        }
    }
}

#[test]
fn a_bake_that_keeps_untouched_chunks_equals_a_fresh_one() {
    let mut rng = rng(4);
    let mut level = jumble(&mut rng);
    let mut world = World::bake(&level).unwrap();
    for _ in 0..25 {
        let index = rng.random_range(1..level.blocks.len() as u32) as usize;
        level.blocks[index] = random_block(&mut rng, 18.0);
        world = World::bake_after(&level, Some(&world)).unwrap();
        let fresh = World::bake(&level).unwrap();
        assert!(world.grid == fresh.grid && world.places == fresh.places);
    }
}
