//! Brushes as a level's blocks and meshes.

use footfall_level::{Block, Door, LayerRole, Mesh, Motion, Problem, limits};
use footfall_world::solid::{Convex, Face};
use glam::DVec3;

use super::parse::{MapEntity, leave_out_brush};
use super::{brush, kinds};
use crate::import::{Import, block_as};

/// The shape and the texture of each good brush of an entity.
pub(super) fn pieces<'a>(entity: &MapEntity<'a>, scale: f64, import: &mut Import) -> Vec<(Convex, &'a str)> {
    let piece = |own: &super::parse::MapBrush<'a>| match brush::piece(own, scale) {
        Ok(piece) => Some((piece, own.texture)),
        Err(why) => {
            leave_out_brush(import, Problem::on_line(own.line, format!("this brush is left out: {why}")));
            None
        }
    };
    entity.brushes.iter().filter_map(piece).collect()
}

/// What the brushes of one entity have in common.
pub(super) struct Shared<'a> {
    /// The block that it was exported from.
    pub own: Option<Block>,
    pub travel: Option<(DVec3, Motion)>,
    pub group: &'a str,
    pub key: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Solids {
    pub blocks: Vec<Block>,
    pub meshes: Vec<Mesh>,
    triangles: usize,
}

impl Solids {
    pub fn is_empty(&self) -> bool {
        self.triangles == 0
    }

    pub fn add(
        &mut self,
        entity: &MapEntity,
        pieces: Vec<(Convex, &str)>,
        shared: &Shared,
        import: &mut Import,
    ) -> Result<(), Problem> {
        for (piece, texture) in pieces {
            self.triangles += piece.faces.iter().flat_map(Face::triangles).count();
            if self.triangles > limits::TRIANGLES {
                return Err(Problem::new("", limits::too_many("triangles", limits::TRIANGLES)));
            }
            let (layer, role, usual) = kinds::of_brush(&entity.class, texture);
            // Quake has no class for these, so their markup alone says what they are.
            let is_marked =
                shared.own.as_ref().is_some_and(|own| own.volume.is_some() || own.breakable.is_some());
            let (layer, role) = if is_marked { ("marked blocks", LayerRole::Solid) } else { (layer, role) };
            let like = shared.own.clone().unwrap_or_else(|| Block {
                name: if layer == "worldspawn" { String::new() } else { layer.to_owned() },
                group: shared.group.to_owned(),
                moves: shared.travel.map(|(_, motion)| motion),
                ..usual
            });
            let Some(mut like) = block_as(import.layer(layer, 1, role), like) else { continue };
            if let (Some(door), Some(key)) = (&mut like.door, shared.key) {
                *door = Door { key: Some(key.to_owned()) };
            }
            self.shape(&piece, like, shared.travel.map_or(DVec3::ZERO, |(shift, _)| shift))?;
        }
        Ok(())
    }

    /// Adds something of the shape of `piece` that is otherwise `like` a block.
    fn shape(&mut self, piece: &Convex, like: Block, shift: DVec3) -> Result<(), Problem> {
        // No mesh can have a rule.
        let must_be_block = like.door.is_some()
            || like.moves.is_some()
            || like.deadly
            || like.volume.is_some()
            || like.breakable.is_some();
        let exact =
            brush::as_block(piece).filter(|_| must_be_block || self.blocks.len() < limits::BLOCKS * 9 / 10);
        let around =
            || Some(brush::prism_around(piece)).filter(|prism| must_be_block && prism.validate().is_ok());
        if let Some(Block { shape, at, size, yaw, outline, .. }) = exact.or_else(around) {
            let at = (DVec3::from(at) + shift).to_array();
            self.blocks.push(Block {
                shape,
                at,
                size,
                yaw,
                outline,
                steps: None,
                open: false,
                cut: false,
                ..like
            });
        } else {
            let mesh = brush::as_mesh(piece).map_err(|cause| Problem::new("", cause))?;
            let (blocks_walk, blocks_sight) = (like.stops_walk() && like.door.is_none(), like.stops_sight());
            let Block { name, color, group, hidden, .. } = like;
            self.meshes.push(Mesh { name, color, group, hidden, blocks_walk, blocks_sight, ..mesh });
        }
        Ok(())
    }
}
