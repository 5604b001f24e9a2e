//! From a file's units and axes to metres, with Y up.

use footfall_level::{Level, Point, UpAxis};

/// An entity of this size is a marker, and has no size in the file.
const MARKER: Point = [1.0; 3];

pub(super) fn apply(level: &mut Level, scale: f64, up: UpAxis) {
    if scale == 1.0 && up == UpAxis::Y {
        return;
    }
    // Micrometres, so that 0.01 × 556 is written as 5.56.
    let length = |value: f64| (value * scale * 1e6).round() / 1e6 + 0.0;
    let point = |[x, y, z]: Point| if up == UpAxis::Z { [x, z, -y] } else { [x, y, z] }.map(length);
    let size = |sides: Point| point(sides).map(|side| side.abs().max(1e-6));

    for mesh in &mut level.meshes {
        mesh.positions.as_chunks_mut::<3>().0.iter_mut().for_each(|vertex| *vertex = point(*vertex));
    }
    for block in &mut level.blocks {
        (block.at, block.size) = (point(block.at), size(block.size));
        block.outline.iter_mut().for_each(|corner| *corner = corner.map(length));
        block.moves.iter_mut().for_each(|motion| motion.by = point(motion.by));
    }
    for entity in &mut level.entities {
        entity.at = point(entity.at);
        if entity.size != MARKER {
            entity.size = size(entity.size);
        }
        entity.teleport.iter_mut().for_each(|teleport| teleport.to = point(teleport.to));
        entity.patrol.iter_mut().flat_map(|patrol| &mut patrol.points).for_each(|at| *at = point(*at));
    }
    level.notes.iter_mut().for_each(|note| note.at = point(note.at));
    level.start.iter_mut().for_each(|start| start.at = point(start.at));
}
