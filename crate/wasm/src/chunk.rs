//! What a worker sends back for a few players.

use footfall_analysis::Tally;
use serde::{Deserialize, Serialize};

/// The first players of a run, whose trails are kept for the replay.
pub const KEPT_PLAYERS: u32 = 80;
/// A trail has a point at every this many ticks.
pub const TRAIL_STRIDE: usize = 2;
/// Ten minutes. The replay of a longer walk stops there.
pub const TRAIL_POINTS: usize = 3_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Chunk {
    pub tally: Tally,
    /// A player's number, and where it was in millimetres.
    pub trails: Vec<(u32, Vec<[i32; 3]>)>,
}
