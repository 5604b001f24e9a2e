//! What stands in a dungeon's rooms: the exit, enemies, nests and items.

use std::collections::BTreeSet;

use footfall_level::{Chest, Entity, FINAL_GOAL, Fighter, FighterKind, Gift, Nest, Power, title};

use crate::layout::Layout;
use crate::tiles::{Rect, Tile, foot};
use crate::{Dice, Difficulty, next_id};

/// Each kind of enemy, and the difficulty from which it appears.
const KINDS: [(FighterKind, f64); 5] = [
    (FighterKind::Grunt, 0.0),
    (FighterKind::Dodger, 1.0),
    (FighterKind::Shy, 2.0),
    (FighterKind::Brute, 3.0),
    (FighterKind::Turret, 5.0),
];

const ITEM: [f64; 3] = [0.5; 3];

struct Stock {
    /// For each room but the first, its free tiles, the next to be taken last.
    spots: Vec<Vec<Tile>>,
    /// Rooms take turns, so that nothing bunches up.
    turn: usize,
    entities: Vec<Entity>,
}

pub(crate) fn entities(layout: &Layout, difficulty: Difficulty, seed: u64) -> Vec<Entity> {
    let mut dice = Dice::new(seed, 1);
    let exit = layout.rooms[layout.exit].floor.middle();
    let mut stock = Stock { spots: spots(layout, exit, &mut dice), turn: 0, entities: Vec::new() };
    stock.entities.push(Entity { name: "Ladder".to_owned(), ..Entity::new("exit", FINAL_GOAL, foot(exit)) });

    let gem = Gift { gems: 1, ..Gift::default() };
    let gifts = [
        ("health", "self_preservation", 2, Gift { health: 20.0, ..Gift::default() }),
        ("ammo", "self_preservation", difficulty.count(2.0, 0.5), Gift { ammo: 20, ..Gift::default() }),
        ("gem", "collectible", 7, gem),
    ];
    for (stem, kind, count, gift) in gifts {
        (0..count).for_each(|_| stock.add(stem, kind, ITEM, giving(gift)));
    }
    // Out of the way, so that they cost time.
    let corners = layout.rooms.iter().filter(|room| room.depth > 0).flat_map(|room| room.floor.corners());
    for corner in corners.filter(|corner| !layout.crates.contains(corner)) {
        stock.put(corner, "gem", "collectible", ITEM, giving(gem));
    }
    let chest = Chest { price: 5, power: Power::ALL[dice.index(Power::ALL.len())] };
    stock.add("chest", "optional_goal", [0.8, 0.6, 0.8], |item| item.chest = Some(chest));

    let kinds: Vec<_> = KINDS.iter().filter(|(_, from)| difficulty.number() >= *from).collect();
    for number in 0..difficulty.count(1.0, 1.0) {
        let &(kind, _) = kinds[number % kinds.len()];
        stock.add(kind.name(), "enemy", [0.7, 1.6, 0.7], |enemy| enemy.fighter = Some(Fighter::of(kind)));
    }
    let nest = Nest { every: 25.0, most: 1, health: 20.0, ..Nest::default() };
    for _ in 0..difficulty.count(0.5, 0.3) {
        stock.add("nest", "enemy", [1.0, 0.8, 1.0], |entity| entity.spawns = Some(nest));
    }
    stock.entities
}

/// An item is taken by walking through it.
fn giving(gift: Gift) -> impl FnOnce(&mut Entity) {
    move |item| (item.gives, item.visit_radius) = (Some(gift), 0.5)
}

/// Every other tile that is clear of furniture, corners, doorways and the exit.
fn spots(layout: &Layout, exit: Tile, dice: &mut Dice) -> Vec<Vec<Tile>> {
    let kept_clear = layout.corridors.iter().chain([&exit]).flat_map(|&tile| Rect::of(tile).grown(1).tiles());
    let furniture = layout.rooms.iter().flat_map(|room| &room.pillars).chain(&layout.crates).copied();
    let corners = layout.rooms.iter().flat_map(|room| room.floor.corners());
    let taken: BTreeSet<Tile> = kept_clear.chain(furniture).chain(corners).collect();
    let is_free = |tile: &Tile| (tile[0] + tile[1]) % 2 == 0 && !taken.contains(tile);
    let rooms = dice.shuffled(layout.rooms.iter().filter(|room| room.depth > 0));
    rooms.into_iter().map(|room| dice.shuffled(room.floor.tiles().filter(is_free))).collect()
}

impl Stock {
    /// In the next room that has space. A full dungeon takes no more.
    fn add(&mut self, stem: &str, kind: &str, size: [f64; 3], finish: impl FnOnce(&mut Entity)) {
        let rooms = self.spots.len();
        let spot = (0..rooms).find_map(|_| {
            self.turn += 1;
            self.spots[self.turn % rooms].pop()
        });
        if let Some(tile) = spot {
            self.put(tile, stem, kind, size, finish);
        }
    }

    fn put(&mut self, tile: Tile, stem: &str, kind: &str, size: [f64; 3], finish: impl FnOnce(&mut Entity)) {
        let id = next_id(stem, self.entities.iter().map(|entity| &entity.id));
        let mut entity =
            Entity { name: title(&id.replace('-', " ")), size, ..Entity::new(id, kind, foot(tile)) };
        finish(&mut entity);
        self.entities.push(entity);
    }
}
