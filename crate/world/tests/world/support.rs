use footfall_level::{Block, Level, Mesh, Point, Shape};
use footfall_world::World;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub fn rng(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// A floor around the origin, with its top at y = 0.
pub fn ground(side: f64) -> Block {
    Block::new([0.0, -0.5, 0.0], [side, 0.5, side])
}

pub fn level(blocks: impl IntoIterator<Item = Block>) -> Level {
    Level { blocks: blocks.into_iter().collect(), ..Level::default() }
}

pub fn bake(blocks: impl IntoIterator<Item = Block>) -> World {
    World::bake(&level(blocks)).unwrap()
}

pub fn shaped(shape: Shape, at: Point, size: Point) -> Block {
    Block { shape, ..Block::new(at, size) }
}

pub fn cut(at: Point, size: Point) -> Block {
    Block { cut: true, ..Block::new(at, size) }
}

pub fn distance(world: &World, from: Point, to: Point) -> Option<f64> {
    let snap = |point| world.snap(world.geometry.from_level(point)).unwrap();
    world.path(snap(from), snap(to)).map(|path| path.length())
}

/// Blocks and two points, turned about the origin and shifted by chance.
pub fn scattered(rng: &mut Pcg32, blocks: &[Block], points: [Point; 2]) -> (World, [Point; 2]) {
    let yaw: f64 = if rng.random_bool(0.4) {
        45.0 * f64::from(rng.random_range(0..8))
    } else {
        rng.random_range(0.0..360.0)
    };
    let (shift, (sin, cos)): ([f64; 2], _) = (rng.random(), libm::sincos(yaw.to_radians()));
    let moved = |[x, y, z]: Point| [x * cos + z * sin + shift[0], y, z * cos - x * sin + shift[1]];
    (
        bake(blocks.iter().map(|block| Block { at: moved(block.at), yaw: block.yaw + yaw, ..block.clone() })),
        points.map(moved),
    )
}

pub fn random_block(rng: &mut Pcg32, spread: f64) -> Block {
    let at = [
        rng.random_range(-spread..spread),
        rng.random_range(-0.5..2.0_f64).max(0.0),
        rng.random_range(-spread..spread),
    ];
    let shapes = [Shape::Box, Shape::Ramp, Shape::Stairs, Shape::Cylinder, Shape::Prism];
    Block {
        shape: shapes[rng.random_range(0..5_u32) as usize],
        yaw: if rng.random() { 0.0 } else { rng.random_range(0.0..360.0) },
        outline: vec![[-2.0, -2.0], [2.0, -2.0], [0.0, 0.0], [2.0, 2.0], [-2.0, 1.0]],
        open: rng.random(),
        cut: rng.random_bool(0.15),
        ..Block::new(
            at,
            [rng.random_range(0.05..5.0), rng.random_range(0.2..3.5), rng.random_range(0.5..6.0)],
        )
    }
}

pub fn jumble(rng: &mut Pcg32) -> Level {
    level([ground(28.0)].into_iter().chain((0..30).map(|_| random_block(rng, 13.0))))
}

/// The same triangles as an imported mesh would have, with no vertex shared.
pub fn as_mesh(blocks: &[Block]) -> Mesh {
    let solids = footfall_world::solid::solids(blocks).unwrap();
    let corners = solids.iter().flat_map(|solid| solid.faces()).flat_map(|face| face.triangles()).flatten();
    let positions: Vec<f64> = corners.flat_map(|corner| corner.to_array()).collect();
    Mesh::new(String::new(), positions.clone(), (0..positions.len() as u32 / 3).collect())
}
