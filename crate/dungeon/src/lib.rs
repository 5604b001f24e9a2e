//! Generates seeded dungeons as Footfall levels.
//!
//! The seed alone gives the rooms and corridors. The difficulty says what stands in them.
//!
//! ```
//! let level = footfall_dungeon::generate(7, "hard".parse()?);
//! assert!(level.entities.iter().any(|entity| entity.fighter.is_some()));
//! # Ok::<(), String>(())
//! ```

mod difficulty;
mod layout;
mod masonry;
mod stock;
mod tiles;

use footfall_level::{Level, Player, RunOptions, Start, View};
use rand::RngExt;
use schemars::JsonSchema;
use serde::Serialize;

pub use difficulty::Difficulty;
use layout::Layout;
pub use tiles::SIDE;

/// Seconds that the paper gives a player for one dungeon.
pub const TIME_LIMIT: f64 = 200.0;

/// A valid level of [`SIDE`] × [`SIDE`] tiles of 1 m, whose exit can be reached.
pub fn generate(seed: u64, difficulty: Difficulty) -> Level {
    let layout = Layout::draw(&mut Dice::new(seed, 0));
    let start = layout.rooms[layout.start].floor.middle();
    let [x, z] = start.map(|tile| f64::from(SIDE / 2 - tile));
    Level {
        name: format!("Dungeon {seed}, {difficulty}"),
        player: Player {
            view: View::TopDown,
            speed: 2.0,
            sight: 12.0,
            map_tile: 1.0,
            health: Some(200.0),
            ammo: Some(60),
            ..Player::default()
        },
        start: Some(Start {
            at: tiles::foot(start),
            yaw: if x.abs() > z.abs() { 90.0 * x.signum() } else { 90.0 - 90.0 * z.signum() },
        }),
        run: RunOptions {
            time: Some(TIME_LIMIT),
            profile: Some("action".to_owned()),
            ..RunOptions::default()
        },
        blocks: masonry::blocks(&layout),
        entities: stock::entities(&layout, difficulty, seed),
        ..Level::default()
    }
}

/// What a dungeon holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DungeonCensus {
    pub rooms: usize,
    pub doors: usize,
    pub obstacles: usize,
    pub enemies: usize,
    pub nests: usize,
    /// Health, ammunition, gems and chests.
    pub items: usize,
}

impl DungeonCensus {
    pub fn of(dungeon: &Level) -> Self {
        let (blocks, entities) = (|| dungeon.blocks.iter(), || dungeon.entities.iter());
        Self {
            rooms: blocks().filter(|block| block.id.starts_with(masonry::ROOM)).count(),
            doors: blocks().filter(|block| block.door.is_some()).count(),
            obstacles: blocks().filter(|block| block.breakable.is_some()).count(),
            enemies: entities().filter(|entity| entity.fighter.is_some()).count(),
            nests: entities().filter(|entity| entity.spawns.is_some()).count(),
            items: entities().filter(|entity| entity.gives.is_some() || entity.chest.is_some()).count(),
        }
    }
}

/// Draws of fixed width, so that a seed means the same on every platform.
struct Dice(rand_pcg::Pcg32);

impl Dice {
    fn new(seed: u64, stream: u64) -> Self {
        // Neighbouring seeds would otherwise begin alike.
        let scrambled: u64 =
            <rand_pcg::Pcg32 as rand::SeedableRng>::seed_from_u64(seed ^ stream << 56).random();
        Self(rand_pcg::Pcg32::new(scrambled, stream))
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    fn index(&mut self, count: usize) -> usize {
        self.between(0, count as i32 - 1) as usize
    }

    fn per_cent(&mut self, chance: i32) -> bool {
        self.between(1, 100) <= chance
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
        items
    }
}

/// `stem`, `stem-2`, `stem-3`…, by how many of the ids so far have that stem.
fn next_id<'a>(stem: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let has_stem = |id: &&String| id.trim_end_matches(|end: char| end == '-' || end.is_ascii_digit()) == stem;
    match taken.filter(has_stem).count() {
        0 => stem.to_owned(),
        before => format!("{stem}-{}", before + 1),
    }
}
