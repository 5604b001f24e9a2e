//! Wavefront OBJ, with a named object for each block and mesh.

use std::collections::BTreeMap;
use std::fmt::Write;

use footfall_level::{Level, Point, Problem};
use footfall_world::solid::{Face, solids};

use super::{Exported, Names};

pub(super) fn write(level: &Level) -> Result<Exported, Problem> {
    let mut file = File { text: "# Footfall level. Metres, Y up.\n".to_owned(), vertices: 0 };
    let mut names = Names::default();
    for (block, solid) in level.blocks.iter().zip(solids(&level.blocks)?) {
        if !solid.pieces.is_empty() && block.volume.is_none() {
            let triangles = solid.faces().flat_map(Face::triangles);
            file.object(&names.of_block(block), triangles.map(|corners| corners.map(Point::from)));
        }
    }
    for mesh in level.meshes.iter().filter(|mesh| !mesh.indices.is_empty()) {
        file.object(&names.of_mesh(mesh), mesh.triangles());
    }

    let is_special = |block: &footfall_level::Block| {
        block.door.is_some()
            || block.moves.is_some()
            || block.breakable.is_some()
            || block.deadly
            || !(block.blocks_walk && block.blocks_sight)
    };
    let has_special = level.blocks.iter().any(|block| !block.cut && is_special(block))
        || level.meshes.iter().any(|mesh| !(mesh.blocks_walk && mesh.blocks_sight));
    Ok(Exported::whole(file.text)
        .without(
            level.start.is_some() || !level.entities.is_empty(),
            "the start, the entities and the colours: OBJ holds only shapes, and GLB keeps them all",
        )
        .without(
            level.blocks.iter().any(|block| block.volume.is_some()),
            "water, ladders and zones, which would come out solid",
        )
        .without(
            has_special,
            "what blocks do: doors, glass, foliage and the like are written as plain solids",
        ))
}

struct File {
    text: String,
    vertices: usize,
}

impl File {
    fn object(&mut self, name: &str, triangles: impl Iterator<Item = [Point; 3]>) {
        // Readers take these for a new word, a comment and a continued line.
        let name = name.replace(|letter: char| letter.is_whitespace() || "#\\".contains(letter), "_");
        writeln!(self.text, "o {name}").ok();
        let (mut numbers, mut faces) = (BTreeMap::new(), String::new());
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| {
                let micrometres = corner.map(|metres| (metres * 1e6).round() as i64);
                *numbers.entry(micrometres).or_insert_with(|| {
                    let [x, y, z] = micrometres.map(|count| count as f64 / 1e6);
                    writeln!(self.text, "v {x} {y} {z}").ok();
                    self.vertices += 1;
                    self.vertices
                })
            });
            writeln!(faces, "f {a} {b} {c}").ok();
        }
        self.text += &faces;
    }
}
