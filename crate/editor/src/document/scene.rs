//! The level's geometry, kept up to date edit by edit: cut solids, and an index of where they are.

use std::collections::{BTreeSet, HashMap};

use footfall_level::{Block, Mesh, Problem, limits};
use footfall_world::solid::{Bounds, Solid, uncut};
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject, SelectionFunction};

use crate::Ray;
use crate::frame::Frame;

/// Triangles of a mesh that share one box.
const CHUNK: usize = 64;
/// When more than one block in this many changes, a new index is quicker than mending the old.
const BULK: usize = 10;

type Leaf = GeomWithData<Rectangle<[f64; 3]>, String>;

pub(crate) struct Shaped {
    /// Less its cuts. For a cut, the hole.
    pub solid: Solid,
    /// Of the uncut block.
    pub bounds: Bounds,
    /// The more of before and after cutting.
    triangles: usize,
}

pub(crate) struct MeshBoxes {
    pub bounds: Bounds,
    chunks: Vec<Bounds>,
}

#[derive(Default)]
pub(crate) struct Scene {
    pub blocks: HashMap<String, Shaped>,
    pub meshes: HashMap<String, MeshBoxes>,
    pub cuts: BTreeSet<String>,
    /// Ids whose solid or look may differ from when these were last taken.
    pub changed_blocks: BTreeSet<String>,
    pub changed_meshes: BTreeSet<String>,
    /// The blocks as they were loaded in bulk, and those put in since. A tree from a bulk load may be of uneven
    /// depth, and rstar can then panic on an insertion.
    trees: [RTree<Leaf>; 2],
    touched: BTreeSet<String>,
    /// Blocks whose solid must be built again.
    stale: BTreeSet<String>,
    triangles: usize,
}

impl Scene {
    /// Takes note that a block was added, changed or removed. [`Scene::refresh`] acts on it.
    pub fn touch(&mut self, id: &str) {
        self.touched.insert(id.to_owned());
    }

    /// Brings the index up to date, and marks the solids that the touched blocks spoil.
    fn reindex(&mut self, blocks: &[Block], places: &HashMap<String, usize>) {
        let mut touched = std::mem::take(&mut self.touched);
        let in_bulk = touched.len() * BULK > blocks.len();
        let mut holes = Vec::new();
        for id in &touched {
            if let Some(old) = self.blocks.remove(id) {
                self.triangles -= old.triangles;
                holes.extend(self.cuts.remove(id).then_some(old.bounds));
                if !in_bulk {
                    let old = leaf(id, old.bounds);
                    self.trees.iter_mut().find_map(|tree| tree.remove(&old));
                }
            }
            if let Some(block) = places.get(id).map(|&place| &blocks[place]) {
                let bounds = Frame::of_block(block).bounds();
                self.blocks.insert(id.clone(), Shaped { solid: Solid::default(), bounds, triangles: 0 });
                if block.cut {
                    self.cuts.insert(id.clone());
                    holes.push(bounds);
                }
                if !in_bulk {
                    self.trees[1].insert(leaf(id, bounds));
                }
            }
        }
        if in_bulk {
            let leaves = blocks.iter().map(|block| leaf(&block.id, self.blocks[&block.id].bounds));
            self.trees = [RTree::bulk_load(leaves.collect()), RTree::new()];
        }
        self.stale.append(&mut touched);
        holes.into_iter().for_each(|hole| self.spoil(hole));
    }

    pub fn set_mesh(&mut self, id: &str, mesh: Option<&Mesh>) {
        self.changed_meshes.insert(id.to_owned());
        self.meshes.remove(id);
        if let Some(mesh) = mesh {
            let around = |corners: &[u32]| Bounds::around(corners.iter().map(|&corner| vertex(mesh, corner)));
            let chunks: Vec<Bounds> = mesh.indices.chunks(3 * CHUNK).map(around).collect();
            let bounds =
                chunks.iter().copied().reduce(Bounds::union).unwrap_or(Bounds::around([DVec3::ZERO]));
            self.meshes.insert(id.to_owned(), MeshBoxes { bounds, chunks });
        }
    }

    /// Builds the solids that edits spoiled. Stops at the limit of triangles, before the memory is taken.
    pub fn refresh(&mut self, blocks: &[Block], places: &HashMap<String, usize>) -> Result<(), Problem> {
        self.reindex(blocks, places);
        for id in &self.stale {
            if let Some(shaped) = self.blocks.get_mut(id) {
                self.triangles -= std::mem::take(&mut shaped.triangles);
            }
        }
        while let Some(id) = self.stale.first().cloned() {
            if let Some(&place) = places.get(&id) {
                let (solid, triangles) = self.build(place, blocks, places).ok_or_else(|| {
                    Problem::new("blocks", limits::too_many("triangles", limits::TRIANGLES))
                })?;
                self.triangles += triangles;
                self.blocks
                    .entry(id)
                    .and_modify(|shaped| (shaped.solid, shaped.triangles) = (solid, triangles));
            }
            self.changed_blocks.extend(self.stale.pop_first());
        }
        Ok(())
    }

    fn build(
        &self,
        place: usize,
        blocks: &[Block],
        places: &HashMap<String, usize>,
    ) -> Option<(Solid, usize)> {
        let (block, room) = (&blocks[place], limits::TRIANGLES - self.triangles);
        let mut solid = uncut(block);
        let whole = solid.triangle_count();
        if !block.cut {
            let cuts = self.near(self.blocks[&block.id].bounds).filter(|id| self.cuts.contains(*id));
            let mut later: Vec<usize> = cuts.map(|id| places[id]).filter(|&cut| cut > place).collect();
            later.sort_unstable();
            for cut in later {
                solid.subtract(&uncut(&blocks[cut]));
                // No piece has fewer than four triangles.
                (solid.pieces.len() * 4 <= room).then_some(())?;
            }
        }
        let triangles = whole.max(solid.triangle_count());
        (triangles <= room).then_some((solid, triangles))
    }

    fn spoil(&mut self, hole: Bounds) {
        let hit: Vec<String> =
            self.near(hole).filter(|id| !self.cuts.contains(*id)).map(str::to_owned).collect();
        self.stale.extend(hit);
    }

    /// The blocks whose bounds meet or touch these.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = &str> {
        let envelope = AABB::from_corners((bounds.min - 1e-6).into(), (bounds.max + 1e-6).into());
        self.trees
            .iter()
            .flat_map(move |tree| tree.locate_in_envelope_intersecting(&envelope))
            .map(|leaf| leaf.data.as_str())
    }

    /// The blocks whose bounds a ray meets.
    pub fn along(&self, ray: Ray) -> impl Iterator<Item = &str> {
        self.trees
            .iter()
            .flat_map(move |tree| tree.locate_with_selection_function(Along(ray)))
            .map(|leaf| leaf.data.as_str())
    }

    /// Around all blocks and meshes.
    pub fn bounds(&self) -> Bounds {
        let trees = self.trees.iter().filter(|tree| tree.size() > 0);
        let blocks = trees.fold(Bounds::EMPTY, |all, tree| all.union(bounds_of(&tree.root().envelope())));
        self.meshes.values().fold(blocks, |all, mesh| all.union(mesh.bounds))
    }
}

impl MeshBoxes {
    /// The triangles that a ray might meet.
    pub fn along(&self, ray: Ray, mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
        let chunks = if ray.through_bounds(self.bounds).is_some() { self.chunks.as_slice() } else { &[] };
        (chunks.iter().zip(mesh.indices.chunks(3 * CHUNK)))
            .filter(move |(bounds, _)| ray.through_bounds(**bounds).is_some())
            .flat_map(|(_, corners)| corners.as_chunks::<3>().0)
            .map(|corners| corners.map(|corner| vertex(mesh, corner)))
    }
}

struct Along(Ray);

impl SelectionFunction<Leaf> for Along {
    fn should_unpack_parent(&self, envelope: &AABB<[f64; 3]>) -> bool {
        *envelope != AABB::new_empty() && self.0.through_bounds(bounds_of(envelope)).is_some()
    }

    fn should_unpack_leaf(&self, leaf: &Leaf) -> bool {
        self.should_unpack_parent(&leaf.envelope())
    }
}

fn leaf(id: &str, bounds: Bounds) -> Leaf {
    GeomWithData::new(Rectangle::from_corners(bounds.min.into(), bounds.max.into()), id.to_owned())
}

fn bounds_of(envelope: &AABB<[f64; 3]>) -> Bounds {
    Bounds { min: envelope.lower().into(), max: envelope.upper().into() }
}

fn vertex(mesh: &Mesh, corner: u32) -> DVec3 {
    DVec3::from_slice(&mesh.positions[corner as usize * 3..])
}
