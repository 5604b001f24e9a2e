//! The difference heatmap: how the share of players who cross each tile has changed.

use std::collections::BTreeMap;

use footfall_sim::Walk;
use serde::{Deserialize, Serialize};

use crate::stats::{PairedCounts, normal_quantile};

/// Metres: the side of a tile. Smaller ones are each crossed by too few to tell a change from noise.
pub const CHANGE_TILE: f64 = 1.0;
const TILE_MM: i32 = 1000;
/// Millimetres by which bands of height start below whole metres, where most floors are.
const BAND_DIP_MM: i32 = 375;
/// Bits for each coordinate of a tile, which hold the limit of 1,000 km to each side.
const BITS: u32 = 21;
const MIDDLE: i32 = 1 << (BITS - 1);

/// From blue for fewer to orange for more, which colour-blind eyes tell apart. The larger the change, the darker.
const FEWER: [[f32; 3]; 2] = [[150.0, 200.0, 240.0], [18.0, 72.0, 160.0]];
const MORE: [[f32; 3]; 2] = [[253.0, 196.0, 120.0], [190.0, 72.0, 4.0]];

/// The sRGB colour for a change from −1 (the most fewer) to 1 (the most more).
pub fn change_color(change: f32) -> [u8; 3] {
    let [least, most] = if change < 0.0 { FEWER } else { MORE };
    let depth = change.abs().min(1.0);
    [0, 1, 2].map(|channel| (least[channel] + (most[channel] - least[channel]) * depth).round() as u8)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChangedTile {
    /// It covers `x * CHANGE_TILE` up to `(x + 1) * CHANGE_TILE`, in the level's coordinates.
    pub x: i32,
    pub z: i32,
    /// Metres: the highest that anyone stood in it.
    pub y: f32,
    /// The share of players who cross it after, less the share before.
    pub change: f64,
}

/// For each tile that one walk of some pair crossed and the other did not: those pairs, and its top in millimetres.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tiles(BTreeMap<u64, (PairedCounts, i32)>);

impl Tiles {
    pub fn add(&mut self, walks: [&Walk; 2]) {
        let sides = walks.map(crossed);
        for (side, own) in sides.iter().enumerate() {
            let is_alone = |key: &u64| sides[1 - side].binary_search_by_key(key, |tile| tile.0).is_err();
            for &(key, top) in own.iter().filter(|(key, _)| is_alone(key)) {
                self.entry(key, top).add(side == 0, side == 1);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&key, (counts, top))| self.entry(key, *top).merge(counts));
    }

    fn entry(&mut self, key: u64, top: i32) -> &mut PairedCounts {
        let tile = self.0.entry(key).or_insert((PairedCounts::default(), top));
        tile.1 = tile.1.max(top);
        &mut tile.0
    }

    /// `risk` is the chance of any false alarm among all the tiles.
    pub fn changed(&self, pairs: u32, risk: f64) -> Vec<ChangedTile> {
        let z = normal_quantile(risk / self.0.len().max(1) as f64);
        let changed =
            self.0.iter().filter(|(_, (counts, _))| counts.differs(z)).map(|(key, (counts, top))| {
                let [x, z] = [0, BITS].map(|shift| (key >> shift & ((1 << BITS) - 1)) as i32 - MIDDLE);
                let [before, after] = counts.shares(pairs);
                ChangedTile { x, z, y: *top as f32 / 1000.0, change: after - before }
            });
        changed.collect()
    }
}

/// The tiles of a walk, each once and in order, with the highest that it stood there.
fn crossed(walk: &Walk) -> Vec<(u64, i32)> {
    let key = |[x, y, z]: [i32; 3]| {
        let parts = [y.saturating_add(BAND_DIP_MM), z, x].map(|mm| (mm.div_euclid(TILE_MM) + MIDDLE) as u64);
        parts.into_iter().fold(0, |key, part| key << BITS | part & ((1 << BITS) - 1))
    };
    let mut tiles: Vec<(u64, i32)> = walk.positions.iter().map(|&at| (key(at), at[1])).collect();
    tiles.dedup();
    tiles.sort_unstable_by_key(|&(key, y)| (key, std::cmp::Reverse(y)));
    tiles.dedup_by_key(|tile| tile.0);
    tiles
}
