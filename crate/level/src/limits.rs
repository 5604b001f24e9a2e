//! The most that Footfall takes. Input past these is refused before the memory is taken.

pub const FILE_BYTES: u64 = 200_000_000;
pub const TRIANGLES: usize = 2_000_000;
pub const BLOCKS: usize = 50_000;
pub const ENTITIES: usize = 5_000;
/// Of health, damage, ammunition or gems.
pub const AMOUNT: f64 = 1_000_000.0;
/// Enemies of one nest that are alive at once.
pub const BROOD: u32 = 20;
pub const NOTES: usize = 5_000;
pub const LESSON_STEPS: usize = 100;
/// Of one step.
pub const LESSON_FIGURES: usize = 6;
/// Of each title, text and answer.
pub const LESSON_CHARACTERS: usize = 5_000;
/// The length of a sketch's data URL.
pub const SKETCH_BYTES: usize = 20_000_000;
/// Metres, along each axis.
pub const SIDE: f64 = 2_000.0;
/// Metres from the origin. Traces hold millimetres in 32 bits.
pub const COORDINATE: f64 = 1_000_000.0;
pub const AGENTS: u32 = 1_000_000;
/// Rows in one list of players.
pub const ROSTER_ROWS: usize = 10_000;
pub const TREES: usize = 100;
/// Of one behaviour tree.
pub const TREE_NODES: usize = 500;
/// Levels of one behaviour tree, counting its root. A link holds no deeper one.
pub const TREE_DEPTH: usize = 12;
/// Seconds that one player may be given: a day.
pub const SECONDS: f64 = 86_400.0;
/// Seeds stay exact as JavaScript numbers.
pub const SEED: u64 = (1 << 53) - 1;
/// Of one Puppitor file.
pub const RULE_FILE_BYTES: usize = 1_000_000;
/// Affects, actions or modifiers in one rule file.
pub const MOOD_NAMES: usize = 64;
/// Corners of one outline.
pub const OUTLINE_POINTS: usize = 2_000;
/// Steps of one flight of stairs.
pub const STEPS: u32 = 10_000;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The refusal for more than `limit` of `things`.
pub fn too_many(things: &str, limit: usize) -> String {
    format!("too many {things}: the limit is {}", grouped(limit as u64))
}
