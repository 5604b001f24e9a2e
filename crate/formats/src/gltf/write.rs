//! A level as a GLB: a node for each block, mesh and entity, and for the start.

use std::collections::BTreeMap;

use footfall_level::{Level, Point, Problem};
use footfall_world::solid::{Face, solids};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::markup;
use super::pack::Pack;
use crate::export::{ExportOptions, Exported, Names};

pub(crate) fn write(level: &Level, options: &ExportOptions) -> Result<Exported, Problem> {
    let mut writer = Writer { level, options, pack: Pack::default(), names: Names::default() };
    // Named first, since an engine's scripts look for these by name.
    let mut children = Vec::from_iter(writer.start());
    children.extend(writer.entities());
    children.extend(writer.blocks()?);
    children.extend(writer.meshes());

    let name = writer.names.unique(&[&level.name, "Level"]);
    let mut root = json!({ "name": name, "extras": markup::of_level(level) });
    if !children.is_empty() {
        root["children"] = children.into();
    }
    let root = writer.pack.node(&root);
    Ok(Exported::whole(writer.pack.finish(&name, root))
        .without(level.sketch.is_some(), "the sketch")
        .without(level.lesson.is_some(), "the lesson"))
}

/// Each method returns the nodes that belong under the root.
struct Writer<'a> {
    level: &'a Level,
    options: &'a ExportOptions,
    pack: Pack,
    names: Names,
}

impl Writer<'_> {
    fn start(&mut self) -> Option<usize> {
        let start = self.level.start?;
        Some(self.pack.node(&node(&self.names.unique(&["Start"]), start.at, start.yaw, markup::of_start())))
    }

    /// Each type has a node of its name, which still tells the type where a program drops the extras.
    fn entities(&mut self) -> Vec<usize> {
        let mut by_type: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (order, entity) in self.level.entities.iter().enumerate() {
            let name = self.names.of_entity(entity);
            let node = node(&name, entity.at, 0.0, markup::of_entity(entity, order));
            by_type.entry(&entity.kind).or_default().push(self.pack.node(&node));
        }
        by_type.into_iter().filter_map(|(kind, children)| self.folder(kind, &children)).collect()
    }

    /// A block's mesh is measured from its base, so that it turns and scales about that.
    fn blocks(&mut self) -> Result<Vec<usize>, Problem> {
        let (mut shown, mut cuts) = (Vec::new(), Vec::new());
        for (order, (block, solid)) in self.level.blocks.iter().zip(solids(&self.level.blocks)?).enumerate() {
            let name = self.names.of_block(block);
            let mut node = node(&name, block.at, block.yaw, markup::of_block(block, order));
            if solid.pieces.is_empty() {
                cuts.push(self.pack.node(&node));
                continue;
            }
            let back = turn(block.yaw).inverse();
            let triangles = solid.faces().flat_map(Face::triangles);
            let local =
                triangles.map(|corners| corners.map(|corner| back * (corner - DVec3::from(block.at))));
            node["mesh"] = self.pack.mesh(&name, block.rgba(), local).into();
            node["name"] = self.with_suffix(name, block.stops_walk() && block.door.is_none()).into();
            shown.push(self.pack.node(&node));
        }
        Ok([self.folder("Blocks", &shown), self.folder("Cuts", &cuts)].into_iter().flatten().collect())
    }

    fn meshes(&mut self) -> Option<usize> {
        let mut children = Vec::new();
        for (order, mesh) in self.level.meshes.iter().enumerate().filter(|(_, mesh)| !mesh.indices.is_empty())
        {
            let name = self.names.of_mesh(mesh);
            let triangles = mesh.triangles().map(|corners| corners.map(DVec3::from));
            let number = self.pack.mesh(&name, mesh.rgba(), triangles);
            let name = self.with_suffix(name, mesh.blocks_walk);
            let node = json!({ "name": name, "mesh": number, "extras": markup::of_mesh(mesh, order) });
            children.push(self.pack.node(&node));
        }
        self.folder("Meshes", &children)
    }

    fn folder(&mut self, name: &str, children: &[usize]) -> Option<usize> {
        let folder = || {
            self.pack.node(&json!({ "name": self.names.unique(&[name]), "children": children, "extras": markup::of_folder() }))
        };
        (!children.is_empty()).then(folder)
    }

    fn with_suffix(&self, name: String, stops_players: bool) -> String {
        if self.options.godot_collision && stops_players { name + "-col" } else { name }
    }
}

fn node(name: &str, at: Point, yaw: f64, extras: Value) -> Value {
    let mut node = json!({ "name": name, "translation": at, "extras": extras });
    if yaw != 0.0 {
        node["rotation"] = json!(turn(yaw).to_array());
    }
    node
}

fn turn(yaw: f64) -> DQuat {
    let (sin, cos) = libm::sincos(yaw.rem_euclid(360.0).to_radians() / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos)
}
