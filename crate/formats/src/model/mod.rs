//! The objects of a 3D model as a level's meshes, entities and start, told by their names.

mod geometry;
mod things;

use std::collections::BTreeSet;

use footfall_level::{Entity, Host, LayerRole, Level, Mesh, Point, Problem, UpAxis};
use footfall_world::solid::Bounds;
use glam::DVec3;

pub(crate) use geometry::{tidy, vertices, weld, yaw_of};

use crate::import::{Class, Import, guess_role, mesh_as};

const GODOT_SUFFIXES: [&str; 4] = ["-col", "-convcol", "-colonly", "-convcolonly"];

pub(crate) struct Object {
    pub name: String,
    /// Its number, which is lower than this one's.
    pub parent: Option<usize>,
    pub at: Point,
    pub yaw: f64,
    /// None for an empty.
    pub meshes: Vec<Mesh>,
    /// Whether its name may say what it is. That of a light or a bone does not.
    pub is_named: bool,
    /// The file says that it only holds other objects.
    pub is_folder: bool,
    /// What the file says that it is, apart from its name.
    pub class: Option<String>,
    /// The keys that it has as an entity.
    pub entity: Option<Box<Entity>>,
    /// Its place in a list of the level that it was exported from.
    pub order: u64,
}

impl Object {
    pub fn new(name: &str, mut meshes: Vec<Mesh>) -> Self {
        let name = GODOT_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
        meshes.iter_mut().for_each(|mesh| name.clone_into(&mut mesh.name));
        let name = name.to_owned();
        Self {
            name,
            parent: None,
            at: [0.0; 3],
            yaw: 0.0,
            meshes,
            is_named: true,
            is_folder: false,
            class: None,
            entity: None,
            order: u64::MAX,
        }
    }
}

/// `Wall.003` and `Wall 2` as `Wall`: what the copies of a thing share.
fn family(name: &str) -> &str {
    match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._-()".contains(letter)) {
        "" if name.is_empty() => "unnamed",
        "" => name,
        family => family,
    }
}

/// Adds the objects to a level that has no meshes or entities yet.
pub(crate) fn furnish(
    level: &mut Level,
    mut objects: Vec<Object>,
    import: &mut Import,
) -> Result<(), Problem> {
    let things = things::among(level, &objects, import);
    let mut order: Vec<usize> = (0..objects.len()).collect();
    order.sort_by_key(|&number| objects[number].order);
    for number in order {
        let (object, (thing, is_figure)) = (&mut objects[number], &things[number]);
        let mut host = None;
        for mut mesh in std::mem::take(&mut object.meshes) {
            if *is_figure {
                (mesh.blocks_walk, mesh.blocks_sight) = (false, false);
            }
            if thing.is_some() && mesh.id.is_empty() {
                mesh.id = import.id(&mesh.name);
            }
            let guess = role(family(&object.name)).filter(|_| object.is_named).unwrap_or(LayerRole::Solid);
            let role = import.layer(family(&object.name), mesh.triangles().len(), guess);
            let mesh = mesh_as(role, mesh);
            host = host.or_else(|| mesh.as_ref().map(|mesh| Host::Mesh(mesh.id.clone())));
            level.meshes.extend(mesh);
        }
        if let Some(thing) = thing {
            let mut entity = object
                .entity
                .take()
                .map(|entity| *entity)
                .unwrap_or_else(|| Entity { name: object.name.clone(), ..Entity::new("", "", object.at) });
            if let Some(Bounds { min, max }) = thing.body {
                let up = up_axis(import);
                let mut foot = min.midpoint(max);
                foot[up] = if thing.class == Class::Start && !is_figure { max[up] } else { min[up] };
                (entity.at, entity.size, entity.on) =
                    (tidy(foot), tidy((max - min).max(DVec3::splat(0.01))), host);
            }
            import.place(level, thing.class, entity, object.yaw)?;
            if let (Some(own), Some(entity)) = (&thing.own_type, level.entities.last_mut()) {
                own.clone_into(&mut entity.kind);
            }
        }
    }
    drop_broken_references(level);
    Ok(())
}

/// Only a name of one word is trusted: a `wall_door` is a wall.
fn role(family: &str) -> Option<LayerRole> {
    let is_one_word =
        family.chars().skip(1).all(char::is_lowercase) || family.chars().all(char::is_uppercase);
    // A mesh cannot be swum in.
    let role =
        guess_role(family).map(|role| if role == LayerRole::Water { LayerRole::SeeThrough } else { role });
    role.filter(|role| {
        is_one_word && matches!(role, LayerRole::Door | LayerRole::SeeThrough | LayerRole::SightOnly)
    })
}

/// What a thing refers to may have been deleted in another program, or left out.
pub(crate) fn drop_broken_references(level: &mut Level) {
    let entities: BTreeSet<String> =
        level.entities.iter().map(|entity| entity.id.clone()).filter(|id| !id.is_empty()).collect();
    let types: BTreeSet<String> = level.type_names().map(str::to_owned).collect();
    let blocks = level.blocks.iter().map(|block| Host::Block(block.id.clone()));
    let hosts: BTreeSet<Host> =
        blocks.chain(level.meshes.iter().map(|mesh| Host::Mesh(mesh.id.clone()))).collect();
    for door in level.blocks.iter_mut().filter_map(|block| block.door.as_mut()) {
        door.key.take_if(|key| !entities.contains(key));
    }
    for entity in &mut level.entities {
        entity.requires.retain(|id| entities.contains(id));
        entity.also.retain(|kind| types.contains(kind));
        entity.on.take_if(|host| !hosts.contains(host));
    }
}

fn up_axis(import: &Import) -> usize {
    if import.up() == UpAxis::Z { 2 } else { 1 }
}
