//! Blocks that come back from an export. One is a block again only if its node still has that block's shape.

use std::collections::BTreeSet;

use footfall_level::{Block, LayerRole, Mesh, Problem, Shape, limits};
use footfall_world::solid::{Bounds, Solid, solids};
use glam::{DVec3, I64Vec3};

use super::scene::Placed;
use crate::import::{Import, block_as};
use crate::model::{self, Object};

/// The number of each object that was a block, and that block.
#[derive(Default)]
pub(super) struct Blocks(Vec<(usize, Block)>);

impl Blocks {
    pub fn extend(&mut self, block: Option<Block>, placed: &Placed, object: usize) {
        self.0.extend(block.map(|block| (object, following(block, placed))));
    }

    /// Takes the meshes of the objects that are still blocks. The others do what their block did.
    pub fn restore(mut self, objects: &mut [Object], import: &mut Import) -> Result<Vec<Block>, Problem> {
        if self.0.len() > limits::BLOCKS {
            return Err(Problem::new("", limits::too_many("blocks", limits::BLOCKS)));
        }
        self.0.sort_by_key(|&(object, _)| objects[object].order);
        let (owners, blocks): (Vec<usize>, Vec<Block>) = self.0.into_iter().unzip();
        let solids = solids(&blocks)?;
        let mut kept = Vec::new();
        for ((block, solid), owner) in blocks.into_iter().zip(solids).zip(owners) {
            let meshes = &mut objects[owner].meshes;
            if is_same(&solid, meshes) {
                meshes.clear();
                let role = import.layer("Blocks", solid.triangle_count(), LayerRole::Solid);
                kept.extend(block_as(role, block));
                continue;
            }
            import.leave_out("blocks whose shape was changed: they are meshes now", 1);
            for mesh in meshes {
                (mesh.color, mesh.group) = (block.color.clone(), block.group.clone());
                (mesh.blocks_walk, mesh.blocks_sight) =
                    (block.stops_walk() && block.door.is_none(), block.stops_sight());
            }
        }
        Ok(kept)
    }
}

/// The block where its node now stands, turned and scaled as that is. What only rounding changed stays exact.
fn following(block: Block, placed: &Placed) -> Block {
    let mut moved = block.clone();
    let at = placed.to_world.translation;
    if !at.abs_diff_eq(block.at.into(), 1e-5 + 1e-7 * at.length()) {
        moved.at = model::tidy(at);
    }
    let yaw = model::yaw_of(placed.to_world.matrix3.z_axis);
    if ((yaw - block.yaw + 180.0).rem_euclid(360.0) - 180.0).abs() > 1e-3 {
        moved.yaw = yaw;
    }
    if let Some(scale) = placed.scale() {
        moved.steps = (block.shape == Shape::Stairs).then(|| block.step_count());
        moved.size = model::tidy(DVec3::from(block.size) * scale);
        moved.outline.iter_mut().for_each(|[x, z]| (*x, *z) = (*x * scale.x, *z * scale.z));
    }
    if moved.validate().is_ok() { moved } else { block }
}

/// They have as many triangles, and each corner of either is near a corner of the other.
fn is_same(solid: &Solid, meshes: &[Mesh]) -> bool {
    if solid.triangle_count() != meshes.iter().map(|mesh| mesh.triangles().len()).sum::<usize>() {
        return false;
    }
    let Bounds { min, max } = solid.bounds();
    // Room for a file that was compressed on the way.
    let near = 1e-3 + 1e-4 * min.distance(max);
    let cell = |corner: DVec3| (corner / near).round().as_i64vec3().to_array();
    let ours: BTreeSet<_> = solid.faces().flat_map(|face| &face.corners).copied().map(cell).collect();
    let theirs: BTreeSet<_> = meshes.iter().flat_map(model::vertices).map(cell).collect();
    let covers = |cells: &BTreeSet<[i64; 3]>, others: &BTreeSet<[i64; 3]>| {
        let around = |middle: I64Vec3| {
            (0..27).map(move |way| middle + I64Vec3::new(way % 3, way / 3 % 3, way / 9) - 1)
        };
        others
            .difference(cells)
            .all(|&other| around(other.into()).any(|beside| cells.contains(&beside.to_array())))
    };
    covers(&ours, &theirs) && covers(&theirs, &ours)
}
