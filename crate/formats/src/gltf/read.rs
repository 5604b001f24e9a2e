//! A glTF or a GLB as a level.

use std::collections::BTreeSet;

use footfall_level::{Level, Mesh, Problem, UpAxis};
use glam::DVec3;

use super::blocks::Blocks;
use super::buffers::Buffers;
use super::document::Document;
use super::scene::{self, Placed};
use super::{container, markup, shapes};
use crate::import::{Import, Input};
use crate::model::{self, Object};

pub(crate) fn is_one(input: &Input) -> bool {
    let has = |key: &str| input.text().contains(key);
    container::is_one(input.bytes)
        || (input.is_json()
            && has("\"asset\"")
            && !has("\"footfall\"")
            && !has("\"tiledversion\"")
            && (has("\"nodes\"") || has("\"scenes\"")))
        || (input.has_extension("gltf") && input.is_json() && !has("\"footfall\""))
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    import.units(1.0, Some(UpAxis::Y));
    let (document, binary) = if container::is_one(input.bytes) {
        let (json, binary) = container::unwrap(input.bytes)?;
        (Document::parse(&crate::text::decode(json))?, binary)
    } else {
        (Document::parse(input.text())?, &[][..])
    };
    let nodes = scene::flatten(&document, import)?;
    let meshes = shapes::of_nodes(&nodes, &Buffers::new(&document, binary, import)?, import)?;
    import.leave_out("textures", document.images.len());
    import.leave_out("animations", document.animations.len());

    let joints: BTreeSet<usize> = document.skins.iter().flat_map(|skin| &skin.joints).copied().collect();
    let (mut head, mut blocks, mut objects) = (None, Blocks::default(), Vec::new());
    for (placed, meshes) in nodes.iter().zip(meshes) {
        let Placed { index, node, .. } = *placed;
        import.leave_out("cameras", usize::from(node.camera.is_some()));
        import.leave_out("lights", usize::from(node.extensions.light.is_some()));
        let is_prop = node.camera.is_some() || node.extensions.light.is_some() || joints.contains(&index);
        let mut object = object(placed, meshes);
        object.is_named = !is_prop && (node.mesh.is_none() || !object.meshes.is_empty());
        let read = markup::read(placed, &mut object, &mut head)
            .map(|block| blocks.extend(block, placed, objects.len()));
        if let Err(problem) = read {
            let cause = format!("{}, so its markup is left out", problem.cause);
            import.warn(Problem { cause, ..problem }.within(&format!("nodes[{index}].extras")));
        }
        objects.push(object);
    }

    let is_own = head.is_some();
    let mut level = head.unwrap_or_default();
    level.blocks = blocks.restore(&mut objects, import)?;
    model::furnish(&mut level, objects, import)?;
    if !is_own
        && level.blocks.is_empty()
        && nodes.iter().all(|placed| placed.node.mesh.is_none())
        && level.entities.is_empty()
    {
        return Err(Problem::new("", "the scene has no meshes, so nothing to walk on"));
    }
    Ok(level)
}

fn object(placed: &Placed, meshes: Vec<Mesh>) -> Object {
    let name = meshes.first().map_or(&placed.node.name, |mesh| &mesh.name).clone();
    let ahead = placed.to_world.transform_vector3(DVec3::Z);
    Object {
        parent: placed.parent,
        at: model::tidy(placed.to_world.translation),
        yaw: model::yaw_of(ahead),
        ..Object::new(&name, meshes)
    }
}
