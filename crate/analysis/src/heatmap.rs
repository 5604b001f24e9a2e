//! Where players spent their time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Metres: the side of a tile.
pub const HEAT_TILE: f32 = 0.5;
const TILE_MM: i32 = 500;
/// Millimetres. Floors further apart than this never share a tile.
const BAND_MM: i32 = 1000;
/// Millimetres by which bands start below whole metres, where most floors are.
const BAND_DIP_MM: i32 = 375;
/// Tiles along a side of a patch, the unit of storage.
const PATCH: i32 = 16;
const PATCH_TILES: usize = (PATCH * PATCH) as usize;

/// One tile at one height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatTile {
    /// It covers `x * HEAT_TILE` up to `(x + 1) * HEAT_TILE`, in the level's coordinates.
    pub x: i32,
    pub z: i32,
    /// Metres: the highest that anyone stood in it.
    pub y: f32,
    /// Ticks that players spent in it, all together.
    pub ticks: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Bin {
    ticks: u64,
    /// Millimetres above the bottom of its band.
    top: u16,
}

impl Bin {
    #[inline]
    fn add(&mut self, ticks: u64, top: u16) {
        *self = Self { ticks: self.ticks.saturating_add(ticks), top: self.top.max(top) };
    }
}

/// Time spent on each tile of each storey. Only what was walked on takes memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Stored>", from = "Vec<Stored>")]
pub struct Heatmap {
    /// By band, then row, then column.
    patches: BTreeMap<[i32; 3], Box<[Bin; PATCH_TILES]>>,
}

/// A tile as it is saved or sent: x and z in tiles, y in millimetres, and ticks.
#[derive(Serialize, Deserialize)]
struct Stored(i32, i32, i32, u64);

/// Heights in one band may share a tile.
#[inline]
pub(crate) fn band(y_mm: i32) -> i32 {
    y_mm.saturating_add(BAND_DIP_MM).div_euclid(BAND_MM)
}

/// A position's patch, its tile there, and its height in the band.
#[inline]
fn locate(x: i32, y_mm: i32, z: i32) -> ([i32; 3], usize, u16) {
    let raised = y_mm.saturating_add(BAND_DIP_MM);
    let patch = [band(y_mm), z.div_euclid(PATCH), x.div_euclid(PATCH)];
    (patch, (z.rem_euclid(PATCH) * PATCH + x.rem_euclid(PATCH)) as usize, raised.rem_euclid(BAND_MM) as u16)
}

impl Heatmap {
    /// Adds a tick at each position, given in millimetres.
    pub fn add(&mut self, positions: &[[i32; 3]]) {
        let mut left = positions;
        // A walk stays in one patch for many ticks, so the patch is looked up once for all of them.
        while let Some(&[x, y, z]) = left.first() {
            let (key, _, top) = locate(x.div_euclid(TILE_MM), y, z.div_euclid(TILE_MM));
            let [corner_x, corner_z] = [key[2], key[1]].map(|count| count.wrapping_mul(PATCH * TILE_MM));
            let (patch, bottom) = (self.patch(key), y.wrapping_sub(top.into()));
            while let Some((&[x, y, z], rest)) = left.split_first()
                && let [x, z] =
                    [x.wrapping_sub(corner_x), z.wrapping_sub(corner_z)].map(|mm| mm as u32 / TILE_MM as u32)
                && let top = y.wrapping_sub(bottom) as u32
                && (x | z) < PATCH as u32
                && top < BAND_MM as u32
            {
                patch[(z * PATCH as u32 + x) as usize].add(1, top as u16);
                left = rest;
            }
        }
    }

    /// Adds the thousandths of health that a walk lost from tick `first` on, where it lost them.
    pub(crate) fn add_damage(&mut self, walk: &footfall_sim::Walk, first: u32) {
        let wounds = walk.fight.deeds.iter().filter(|deed| deed.is_damage() && deed.tick >= first);
        self.add_tiles(wounds.map(|wound| {
            let [x, y, z] = walk.positions[wound.tick as usize];
            Stored(x.div_euclid(TILE_MM), y, z.div_euclid(TILE_MM), wound.amount.into())
        }));
    }

    /// Adds one to each tile that the positions touch, however often. Its tiles are `span` of the usual ones wide.
    pub(crate) fn add_once(&mut self, positions: &[[i32; 3]], span: i32) {
        let tile = |&[x, y, z]: &[i32; 3]| {
            ([band(y), z.div_euclid(span * TILE_MM), x.div_euclid(span * TILE_MM)], y)
        };
        let mut tiles: Vec<_> = positions.iter().map(tile).collect();
        tiles.dedup();
        tiles.sort_unstable_by_key(|&(tile, y)| (tile, Reverse(y)));
        tiles.dedup_by_key(|&mut (tile, _)| tile);
        self.add_tiles(tiles.into_iter().map(|([_, z, x], y)| Stored(x, y, z, 1)));
    }

    pub fn merge(&mut self, other: &Self) {
        self.add_tiles(other.stored());
    }

    fn add_tiles(&mut self, tiles: impl Iterator<Item = Stored>) {
        for Stored(x, y, z, ticks) in tiles {
            let (key, tile, top) = locate(x, y, z);
            self.patch(key)[tile].add(ticks, top);
        }
    }

    fn patch(&mut self, key: [i32; 3]) -> &mut [Bin; PATCH_TILES] {
        self.patches.entry(key).or_insert_with(|| Box::new([Bin::default(); PATCH_TILES]))
    }

    fn stored(&self) -> impl Iterator<Item = Stored> {
        self.patches.iter().flat_map(|(&[band, row, column], bins)| {
            bins.iter().zip(0..).filter(|(bin, _)| bin.ticks > 0).map(move |(bin, tile): (_, i32)| {
                let y = i64::from(band) * i64::from(BAND_MM) + i64::from(bin.top) - i64::from(BAND_DIP_MM);
                Stored(column * PATCH + tile % PATCH, y as i32, row * PATCH + tile / PATCH, bin.ticks)
            })
        })
    }

    /// Every tile that was walked on, lowest storey first. Several may share an x and z.
    pub fn tiles(&self) -> impl Iterator<Item = HeatTile> {
        self.stored().map(|Stored(x, y, z, ticks)| HeatTile { x, z, y: y as f32 / 1000.0, ticks })
    }
}

impl From<Heatmap> for Vec<Stored> {
    fn from(heatmap: Heatmap) -> Self {
        heatmap.stored().collect()
    }
}

impl From<Vec<Stored>> for Heatmap {
    fn from(tiles: Vec<Stored>) -> Self {
        let mut heatmap = Self::default();
        heatmap.add_tiles(tiles.into_iter());
        heatmap
    }
}
