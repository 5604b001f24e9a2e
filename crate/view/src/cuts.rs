//! Which cuts hole which blocks, remembered from one edit to the next.

use bytemuck::cast_slice;
use footfall_level::{Block, Shape};
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

#[derive(Default)]
pub(crate) struct Cuts {
    /// Of every cut's shape and place in the list.
    fingerprint: u64,
    tree: RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>,
    /// By a block's place in the list: the fingerprint of its shape alone, and with its holes.
    known: Vec<Option<(u64, u64)>>,
}

impl Cuts {
    pub fn follow(&mut self, blocks: &[Block]) {
        let cuts = || blocks.iter().enumerate().filter(|(_, block)| block.cut);
        let fingerprint = cuts().fold(0, |seed, (index, cut)| hash_shape(cut, seed ^ index as u64));
        if fingerprint != self.fingerprint {
            let leaves =
                cuts().map(|(index, cut)| GeomWithData::new(Rectangle::from_aabb(reach(cut)), index));
            *self = Self { fingerprint, tree: RTree::bulk_load(leaves.collect()), known: Vec::new() };
        }
        self.known.resize(blocks.len(), None);
    }

    /// The cuts that may hole a block, in their order.
    pub fn of<'a>(&self, blocks: &'a [Block], index: usize) -> impl Iterator<Item = &'a Block> {
        let near = self.tree.locate_in_envelope_intersecting(&reach(&blocks[index]));
        let mut later: Vec<usize> = near.map(|cut| cut.data).filter(|&cut| cut > index).collect();
        later.sort_unstable();
        later.into_iter().map(|cut| &blocks[cut])
    }

    /// Of a block's shape with its holes.
    pub fn fingerprint(&mut self, blocks: &[Block], index: usize) -> u64 {
        let own = hash_shape(&blocks[index], 0);
        if let Some((_, holed)) = self.known[index].filter(|(shape, _)| *shape == own) {
            return holed;
        }
        let holed = self.of(blocks, index).fold(own, |seed, cut| hash_shape(cut, seed));
        self.known[index] = Some((own, holed));
        holed
    }
}

fn hash_shape(block: &Block, seed: u64) -> u64 {
    let form =
        [f64::from(block.shape as u8 * 2 + u8::from(block.open)), block.step_count().into(), block.yaw];
    hash(cast_slice(&block.outline), hash(cast_slice(&[block.at, block.size, form]), seed))
}

/// A box that holds the block, found without building it.
fn reach(block: &Block) -> AABB<[f64; 3]> {
    let mut half = DVec3::from(block.size).with_y(0.0) / 2.0;
    if block.shape == Shape::Prism {
        half = block.outline.iter().fold(DVec3::ZERO, |half, &[x, z]| half.max(DVec3::new(x, 0.0, z).abs()));
    }
    if block.yaw != 0.0 {
        half = DVec3::splat(half.length()).with_y(0.0);
    }
    let at = DVec3::from(block.at);
    AABB::from_corners((at - half).to_array(), (at + half.with_y(block.size[1])).to_array())
}
