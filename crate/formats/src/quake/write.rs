//! A level as a map in the Standard format.

use std::collections::BTreeMap;
use std::fmt::Write;

use footfall_level::{Block, Entity, Level, Mesh, Problem, Volume, limits};
use footfall_world::solid::{Solid, solids, uncut};
use glam::DVec3;

use super::write_brush::{Brush, units};
use super::{markup, space};
use crate::export::{self, Exported};

/// The most triangles that are written as a brush each. Quake's own limits are lower still.
const MOST_SLABS: usize = 20_000;
/// What TrenchBroom gives a face without a texture.
const NO_TEXTURE: &str = "__TB_empty";

type Keys = Vec<(String, String)>;

pub(crate) fn write(level: &Level) -> Result<Exported, Problem> {
    let doors = level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.clone());
    let locks = doors.enumerate().map(|(number, key)| (key, format!("lock{number}"))).collect();
    let mut map = Map { locks, ..Map::default() };
    for (block, solid) in level.blocks.iter().zip(solids(&level.blocks)?) {
        map.block(block, &solid);
    }
    level.meshes.iter().for_each(|mesh| map.mesh(mesh));
    if let Some(start) = level.start {
        let keys = keys([("angle", space::angle(start.yaw).to_string())]);
        map.point("info_player_start", start.at.into(), keys);
    }
    level.entities.iter().for_each(|entity| map.entity(entity));

    let mut world_keys = keys([("message", plain(&level.name))]);
    world_keys.extend(markup::keys(&export::head(level)));
    let mut text = "// Game: Quake\n// Format: Standard\n".to_owned();
    write_entity(&mut text, "worldspawn", &world_keys, &map.world);

    let count = |count: usize| limits::grouped(count as u64);
    let is_more_than_shape = |block: &Block| block.cut || !block.name.is_empty() || !block.group.is_empty();
    Ok(Exported::whole(text + &map.entities)
        .without(
            level.blocks.iter().any(is_more_than_shape),
            "the names, groups and cuts of blocks: each is written as convex brushes",
        )
        .without(
            map.slivers > 0,
            format!("pieces under 3 mm thick, which no brush can be: {}", count(map.slivers)),
        )
        .without(map.slabs > 0, "meshes that are not convex: each of their triangles is a thin brush instead")
        .without(
            map.large_meshes > 0,
            format!(
                "meshes that would take more than {} brushes together: {}",
                count(MOST_SLABS),
                count(map.large_meshes)
            ),
        )
        .without(
            level.blocks.iter().any(|block| matches!(block.volume, Some(Volume::Ladder | Volume::Zone)))
                || level.entities.iter().any(|own| own.has_combat() || own.patrol.is_some() || !own.requires.is_empty()),
            "ladders, zones, patrols, requirements and fighting: Footfall reads them back, but Quake does not follow them",
        )
        .without(!level.notes.is_empty(), "the notes")
        .without(level.sketch.is_some(), "the sketch")
        .without(level.lesson.is_some(), "the lesson"))
}

#[derive(Default)]
struct Map {
    /// The brushes of `worldspawn`.
    world: String,
    entities: String,
    /// The name that each key calls its doors by.
    locks: BTreeMap<String, String>,
    /// How many stops and destinations have been named.
    places: usize,
    slivers: usize,
    slabs: usize,
    large_meshes: usize,
}

impl Map {
    fn block(&mut self, block: &Block, solid: &Solid) {
        let brushes = self.brushes(solid.pieces.iter().map(Brush::of_piece), &texture(block));
        let mut more = Keys::new();
        if let Some(lock) = block.door.as_ref().and_then(|door| self.locks.get(door.key.as_ref()?)) {
            more = keys([("targetname", lock.clone()), ("wait", "-1".to_owned())]);
        }
        if let Some(motion) =
            block.moves.filter(|_| markup::class_of_block(block) == Some("func_train") && !brushes.is_empty())
        {
            // A train's stops are those of its lowest corner.
            let corner = solid.bounds().min.with_z(solid.bounds().max.z);
            let [there, back] = [self.name_place(), self.name_place()];
            let by = DVec3::from(motion.by);
            for (at, own, next) in [(corner, &back, &there), (corner + by, &there, &back)] {
                self.point("path_corner", at, keys([("targetname", own.clone()), ("target", next.clone())]));
            }
            let speed = 2.0 * by.length() / motion.period * space::UNITS_PER_METRE;
            more = keys([("target", back), ("speed", format!("{speed:.2}"))]);
        }
        self.place(block, &brushes, more);
    }

    fn name_place(&mut self) -> String {
        self.places += 1;
        format!("place{}", self.places)
    }

    /// Plain solids are part of the world. The rest are entities, which remember what their block does.
    fn place(&mut self, block: &Block, brushes: &str, more: Keys) {
        let Some(class) = markup::class_of_block(block) else { return self.world += brushes };
        // A door at −1 degrees opens upward.
        let mut keys = Keys::from_iter(block.door.iter().flat_map(|_| keys([("angle", "-1".to_owned())])));
        keys.extend(more);
        keys.extend(markup::keys(&Block { outline: Vec::new(), ..block.clone() }));
        if !brushes.is_empty() {
            write_entity(&mut self.entities, class, &keys, brushes);
        }
    }

    fn mesh(&mut self, mesh: &Mesh) {
        let like = Block {
            blocks_walk: mesh.blocks_walk,
            blocks_sight: mesh.blocks_sight,
            color: mesh.color.clone(),
            ..Block::new([0.0; 3], [1.0; 3])
        };
        let brushes = if let Some(brush) = Brush::of_mesh(mesh) {
            self.brushes([Some(brush)], &texture(&like))
        } else if self.slabs + mesh.triangles().len() <= MOST_SLABS {
            self.slabs += mesh.triangles().len();
            let slabs = mesh.triangles().map(|corners| Brush::of_triangle(corners.map(DVec3::from)));
            self.brushes(slabs, &texture(&like))
        } else {
            return self.large_meshes += 1;
        };
        self.place(&like, &brushes, Keys::new());
    }

    fn entity(&mut self, entity: &Entity) {
        let class = markup::class_of(entity);
        let mut keys =
            keys([("netname", plain(if entity.name.is_empty() { &entity.id } else { &entity.name }))]);
        keys.extend(markup::keys(&Entity { on: None, ..entity.clone() }));
        if let Some(teleport) = entity.teleport {
            let name = self.name_place();
            let angle = space::angle(teleport.yaw.unwrap_or(0.0)).to_string();
            let end = self::keys([("targetname", name.clone()), ("angle", angle)]);
            self.point("info_teleport_destination", teleport.to.into(), end);
            keys.push(("target".to_owned(), name));
        } else if let Some(lock) = self.locks.get(&entity.id) {
            keys.push(("target".to_owned(), lock.clone()));
        }
        if !class.starts_with("trigger_") {
            return self.point(class, entity.at.into(), keys);
        }
        if class == "trigger_changelevel" {
            keys.push(("map".to_owned(), "start".to_owned()));
        }
        let volume = uncut(&Block::new(entity.at, entity.size.map(|side| side.max(0.01))));
        let brushes = self.brushes(volume.pieces.iter().map(Brush::of_piece), "trigger");
        write_entity(&mut self.entities, class, &keys, &brushes);
    }

    fn point(&mut self, class: &str, foot: DVec3, mut keys: Keys) {
        let origin = space::from_level(foot) + space::origin_above_foot(class);
        keys.insert(0, ("origin".to_owned(), units(origin)));
        write_entity(&mut self.entities, class, &keys, "");
    }

    fn brushes(&mut self, brushes: impl IntoIterator<Item = Option<Brush>>, texture: &str) -> String {
        let mut text = String::new();
        for brush in brushes {
            brush.map_or_else(|| self.slivers += 1, |brush| brush.write(texture, &mut text));
        }
        text
    }
}

fn texture(block: &Block) -> String {
    match block {
        Block { deadly: true, .. } => "*lava1".to_owned(),
        Block { volume: Some(Volume::Water), .. } => "*water0".to_owned(),
        Block { volume: Some(_), .. } => "skip".to_owned(),
        Block { blocks_walk: true, blocks_sight: false, door: None, moves: None, .. } => "clip".to_owned(),
        Block { color: Some(color), .. } => color.replace('#', markup::COLOR_TEXTURE),
        _ => NO_TEXTURE.to_owned(),
    }
}

fn keys<const COUNT: usize>(pairs: [(&str, String); COUNT]) -> Keys {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A user's text as a value, which can hold no quote, backslash or line break.
fn plain(text: &str) -> String {
    let safe = |letter: char| match letter {
        '"' => '\'',
        _ if letter == '\\' || letter.is_control() => ' ',
        _ => letter,
    };
    text.chars().take(100).map(safe).collect()
}

fn write_entity(text: &mut String, class: &str, keys: &Keys, brushes: &str) {
    writeln!(text, "{{\n\"classname\" \"{class}\"").ok();
    for (key, value) in keys {
        writeln!(text, "\"{key}\" \"{value}\"").ok();
    }
    writeln!(text, "{brushes}}}").ok();
}
