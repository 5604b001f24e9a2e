//! The tree of nodes, flattened.

use footfall_level::Problem;
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::document::{Document, Node, item};
use crate::import::Import;

pub(super) struct Placed<'a> {
    /// Its number in the file.
    pub index: usize,
    pub node: &'a Node,
    /// Its parent's place in the flat list, which is before its own.
    pub parent: Option<usize>,
    pub to_world: DAffine3,
}

/// The nodes of the scene that was chosen, in the file's order.
pub(super) fn flatten<'a>(document: &'a Document, import: &mut Import) -> Result<Vec<Placed<'a>>, Problem> {
    let mut is_placed = vec![false; document.nodes.len()];
    let mut placed: Vec<Placed> = Vec::new();
    let mut waiting: Vec<(usize, Option<usize>)> =
        roots(document, import)?.into_iter().rev().map(|root| (root, None)).collect();
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&document.nodes, "nodes", index)?;
        if std::mem::replace(&mut is_placed[index], true) {
            return Err(Problem::new(format!("nodes[{index}]"), "it has two parents, or lies within itself"));
        }
        let own = node.matrix.as_deref().map_or_else(
            || transform(node.translation, node.rotation, node.scale),
            |columns| DAffine3::from_mat4(DMat4::from_cols_array(columns)),
        );
        waiting.extend(node.children.iter().rev().map(|&child| (child, Some(placed.len()))));
        placed.push(Placed {
            index,
            node,
            parent,
            to_world: parent.map_or(own, |parent| placed[parent].to_world * own),
        });
    }
    Ok(placed)
}

pub(super) fn transform(
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    let rotation = rotation.map(DQuat::from_array).filter(|turn| turn.length() > 0.0);
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::normalize),
        translation.into(),
    )
}

fn roots(document: &Document, import: &mut Import) -> Result<Vec<usize>, Problem> {
    match &document.scenes[..] {
        [] => {
            let children: std::collections::BTreeSet<_> =
                document.nodes.iter().flat_map(|node| &node.children).collect();
            Ok((0..document.nodes.len()).filter(|node| !children.contains(node)).collect())
        }
        [only] => Ok(only.nodes.clone()),
        scenes => {
            let name = |(number, scene): (usize, &super::document::Scene)| {
                if scene.name.is_empty() { format!("Scene {number}") } else { scene.name.clone() }
            };
            let chosen = import.level((1..).zip(scenes).map(name).collect(), document.scene)?;
            Ok(item(scenes, "scenes", chosen)?.nodes.clone())
        }
    }
}

impl Placed<'_> {
    /// How its own axes are stretched, unless only by rounding.
    pub fn scale(&self) -> Option<DVec3> {
        let scale = DVec3::from([0, 1, 2].map(|axis| self.to_world.matrix3.col(axis).length()));
        (!scale.abs_diff_eq(DVec3::ONE, 1e-5)).then_some(scale)
    }
}
