//! A layout as blocks that are easy to edit: one for each room's floor, and one for each stretch of wall.

use std::collections::BTreeSet;

use footfall_level::{Block, Breakable, Door, Shape, title};

use crate::layout::Layout;
use crate::next_id;
use crate::tiles::{Rect, Tile, cover, foot};

/// The stem of the ids of rooms' floors.
pub(crate) const ROOM: &str = "room";
/// Metres. Above the player's eye, and low enough to look over in the editor.
const WALL: f64 = 2.0;
/// Metres: a floor's thickness.
const FLOOR: f64 = 0.5;
const ROOM_COLORS: [&str; 3] = ["#d9d2c3", "#cfd3d6", "#d6cdc6"];

pub(crate) fn blocks(layout: &Layout) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut add = |stem: &str, color: &str, block: Block| {
        let id = next_id(stem, blocks.iter().map(|block| &block.id));
        let name = if block.name.is_empty() { title(stem) } else { block.name.clone() };
        blocks.push(Block { id, name, color: Some(color.to_owned()), ..block });
    };
    for (number, room) in layout.rooms.iter().enumerate() {
        let (name, color) = match number {
            _ if number == layout.start => ("Entrance", "#b9d3b4"),
            _ if number == layout.exit => ("Last room", "#e6d3a0"),
            _ => ("Room", ROOM_COLORS[number % ROOM_COLORS.len()]),
        };
        add(ROOM, color, Block { name: name.to_owned(), ..slab(room.floor, FLOOR) });
    }
    for corridor in cover(layout.corridors.clone()) {
        add("corridor", "#bdb6aa", slab(corridor, FLOOR));
    }
    let rooms = layout.rooms.iter().flat_map(|room| room.floor.tiles());
    let floor: BTreeSet<Tile> = rooms.chain(layout.corridors.iter().copied()).collect();
    let around = floor.iter().flat_map(|&tile| Rect::of(tile).grown(1).tiles());
    for wall in cover(around.filter(|tile| !floor.contains(tile)).collect()) {
        add("wall", "#8a8f9c", slab(wall, FLOOR + WALL));
    }
    for &pillar in layout.rooms.iter().flat_map(|room| &room.pillars) {
        add(
            "pillar",
            "#a3a7b1",
            Block { shape: Shape::Cylinder, ..Block::new(foot(pillar), [0.8, WALL, 0.8]) },
        );
    }
    for &(tile, axis) in &layout.doors {
        let size = if axis == 0 { [0.25, WALL, 1.0] } else { [1.0, WALL, 0.25] };
        add("door", "#9a6238", Block { door: Some(Door::default()), ..Block::new(foot(tile), size) });
    }
    for &tile in &layout.crates {
        let breakable = Some(Breakable { health: 20.0 });
        add("crate", "#c79a55", Block { breakable, ..Block::new(foot(tile), [0.9; 3]) });
    }
    blocks
}

/// A block on these tiles, from the underside of the floor up.
fn slab(rect: Rect, height: f64) -> Block {
    let ([width, depth], [x, z]) = (rect.size().map(f64::from), rect.first.map(f64::from));
    Block::new([x + width / 2.0, -FLOOR, z + depth / 2.0], [width, height, depth])
}
