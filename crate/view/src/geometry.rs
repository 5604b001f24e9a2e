//! The level's triangles in chunks, so that an edit rebuilds only the chunks that it changes.

use std::collections::HashMap;
use std::rc::Rc;

use bytemuck::cast_slice;
use footfall_level::{Block, Level, Mesh, Motion};
use footfall_world::solid::{Bounds, uncut};
use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use crate::Color;
use crate::cuts::Cuts;
use crate::rules::{Finish, KeyColors};
use crate::surface::{Chunk, Paint};

/// About one part in this many ends a chunk. The part's own fingerprint decides, so that adding or removing a
/// part does not shift the chunks after it.
const PARTS_PER_CHUNK: u64 = 64;
/// Chance alone would make a few chunks very long.
const MOST_PARTS: usize = 128;
/// Metres. The origin is a multiple of this, so that it stays put while a level is edited.
const ORIGIN_STEP: f64 = 1024.0;
const HIGHEST_RANK: usize = 12;
const SAMPLES: usize = 20_000;

/// Blocks and meshes, ready to draw.
#[derive(Default)]
pub struct Geometry {
    origin: DVec3,
    chunks: Vec<(u64, Rc<Chunk>)>,
    cuts: Cuts,
}

enum Source<'a> {
    /// Its place in the list.
    Block(usize),
    Mesh(&'a Mesh),
}

struct Part<'a> {
    source: Source<'a>,
    paint: Paint,
    motion: Option<Motion>,
    /// Of everything that decides how it looks.
    fingerprint: u64,
}

impl Geometry {
    /// Follows a valid level, and returns how many blocks and meshes had to be built again.
    pub fn update(&mut self, level: &Level) -> usize {
        let origin = (some_point(level) / ORIGIN_STEP).round() * ORIGIN_STEP;
        let old: HashMap<u64, Rc<Chunk>> = self.chunks.drain(..).filter(|_| origin == self.origin).collect();
        self.origin = origin;

        let mut built = 0;
        let parts = parts(level, &mut self.cuts);
        let runs = parts.split_inclusive(|part| part.fingerprint.is_multiple_of(PARTS_PER_CHUNK));
        let runs = runs.flat_map(|run| run.chunk_by(|a, b| a.motion == b.motion));
        for run in runs.flat_map(|run| run.chunks(MOST_PARTS)) {
            let fingerprint = run.iter().fold(0, |seed, part| hash(&part.fingerprint.to_le_bytes(), seed));
            let chunk = old.get(&fingerprint).cloned().unwrap_or_else(|| {
                built += run.len();
                Rc::new(build(run, &level.blocks, &self.cuts, origin))
            });
            self.chunks.push((fingerprint, chunk));
        }
        built
    }

    pub fn bounds(&self) -> Bounds {
        self.chunks.iter().fold(Bounds::EMPTY, |bounds, (_, chunk)| bounds.union(chunk.bounds))
    }

    /// Some thousands of vertices, taken evenly.
    pub(crate) fn sample(&self) -> impl Iterator<Item = DVec3> {
        let surfaces = || self.chunks().flat_map(|chunk| [&chunk.opaque, &chunk.translucent]);
        let stride = surfaces().map(|surface| surface.positions.len()).sum::<usize>() / SAMPLES + 1;
        let vertices = surfaces().flat_map(move |surface| surface.positions.iter().step_by(stride));
        vertices.map(|&vertex| self.origin + Vec3::from(vertex).as_dvec3())
    }

    /// Vertices are measured from here, which keeps `f32` exact enough far from the level's zero.
    pub(crate) fn origin(&self) -> DVec3 {
        self.origin
    }

    pub(crate) fn chunks(&self) -> impl ExactSizeIterator<Item = &Rc<Chunk>> {
        self.chunks.iter().map(|(_, chunk)| chunk)
    }
}

fn some_point(level: &Level) -> DVec3 {
    let in_mesh = || level.meshes.iter().find_map(|mesh| Some(mesh.triangles().next()?[0]));
    level.blocks.first().map(|block| block.at).or_else(in_mesh).unwrap_or_default().into()
}

fn parts<'a>(level: &'a Level, cuts: &mut Cuts) -> Vec<Part<'a>> {
    cuts.follow(&level.blocks);

    // A colour that first appears later ranks higher, so that a patch shows on the floor that it lies in.
    let mut palette: Vec<Color> = Vec::new();
    let mut paint = |color: Color, finish: Finish, stops_sight: bool| {
        let rank = palette.iter().position(|&known| known == color).unwrap_or(palette.len());
        if rank == palette.len() && rank < HIGHEST_RANK {
            palette.push(color);
        }
        let [red, green, blue, alpha] = color;
        let paint = Paint { color, rank: rank as i8, finish };
        (paint, hash(&[red, green, blue, alpha, paint.code() as u8, stops_sight.into()], 0))
    };
    let keys = KeyColors::new(level);

    let mut parts = Vec::with_capacity(level.blocks.len() + level.meshes.len());
    for (index, block) in level.blocks.iter().enumerate().filter(|(_, block)| !block.cut && !block.hidden) {
        let (paint, seed) = paint(keys.of_block(block), Finish::of(block), block.stops_sight());
        let seed = block
            .moves
            .map_or(seed, |Motion { by: [x, y, z], period }| hash(cast_slice(&[x, y, z, period]), seed));
        let fingerprint = cuts.fingerprint(&level.blocks, index) ^ seed;
        parts.push(Part { source: Source::Block(index), paint, motion: block.moves, fingerprint });
    }
    for mesh in level.meshes.iter().filter(|mesh| !mesh.hidden) {
        let (paint, seed) = paint(mesh.rgba(), Finish::Plain, mesh.blocks_sight);
        let fingerprint = hash(cast_slice(&mesh.indices), hash(cast_slice(&mesh.positions), seed));
        parts.push(Part { source: Source::Mesh(mesh), paint, motion: None, fingerprint });
    }
    parts
}

fn build(parts: &[Part<'_>], blocks: &[Block], cuts: &Cuts, origin: DVec3) -> Chunk {
    let mut chunk = Chunk::new(origin);
    for part in parts {
        chunk.motion = part.motion;
        match part.source {
            Source::Block(index) => {
                let block = &blocks[index];
                let mut solid = uncut(block);
                cuts.of(blocks, index).for_each(|cut| solid.subtract(&uncut(cut)));
                chunk.add_block(block, &solid, part.paint);
            }
            Source::Mesh(mesh) => chunk.add_mesh(mesh, part.paint),
        }
    }
    chunk
}

#[cfg(test)]
mod tests {
    use footfall_level::Shape;
    use footfall_world::solid::solids;

    use super::*;

    /// 5,000 blocks: turned walls, each fifth with a doorway.
    fn town() -> Level {
        let block = |index: u32| {
            let place = if index % 5 == 4 { index - 1 } else { index };
            let at = [f64::from(place % 70) * 5.0, 0.0, f64::from(place / 70) * 5.0];
            let size = if place == index { [4.0, 3.0, 0.5] } else { [1.0, 2.0, 1.0] };
            Block { cut: place != index, yaw: f64::from(place % 7) * 15.0, ..Block::new(at, size) }
        };
        Level { blocks: (0..5_000).map(block).collect(), ..Level::default() }
    }

    fn vertices(geometry: &Geometry) -> Vec<[f32; 3]> {
        geometry.chunks().flat_map(|chunk| chunk.opaque.positions.clone()).collect()
    }

    #[test]
    fn an_edit_rebuilds_little_and_draws_what_the_world_bakes() {
        let mut level = town();
        let mut geometry = Geometry::default();
        assert_eq!(geometry.update(&level), 4_000);
        assert_eq!(geometry.update(&level), 0);

        let edits: [fn(&mut Vec<Block>); 4] = [
            |blocks| blocks[2_000].at[0] += 1.0,
            |blocks| blocks[1_004].size[0] = 2.0,
            |blocks| drop(blocks.remove(10)),
            |blocks| blocks[3_000].shape = Shape::Stairs,
        ];
        for edit in edits {
            edit(&mut level.blocks);
            assert!((1..600).contains(&geometry.update(&level)));
            let baked = solids(&level.blocks).unwrap();
            let corners =
                baked.iter().flat_map(|solid| solid.faces()).flat_map(|face| face.triangles()).flatten();
            assert_eq!(
                vertices(&geometry),
                corners.map(|corner| corner.as_vec3().to_array()).collect::<Vec<_>>()
            );
        }
    }

    #[test]
    fn a_far_level_keeps_its_millimetres() {
        let block = Block::new([900_000.0, 0.0, -900_000.0], [0.002, 1.0, 1.0]);
        let mut geometry = Geometry::default();
        geometry.update(&Level { blocks: vec![block], ..Level::default() });
        let drawn = Bounds::around(vertices(&geometry).into_iter().map(|at| Vec3::from(at).as_dvec3()));
        assert!((drawn.max.x - drawn.min.x - 0.002).abs() < 1e-4);
    }
}
