//! A heatmap coarse enough for a link. It is shown until the run has been made again.

use std::collections::BTreeMap;

use footfall_analysis::{HEAT_TILE, HeatScale, HeatTile};
use footfall_level::Sort;

use crate::packing::{Coded, Model, Topic, hash, require};

/// Steps along the colour ramp.
const SHADES: i32 = 10;
/// Metres to which heights are rounded, and between floors that are kept apart.
const HEIGHT_STEP: f32 = 0.25;
const FLOOR_GAP: f32 = 1.5;
const MOST_PATCHES: usize = 2_000;
/// Along a side of the grid.
const MOST_COLUMNS: i32 = 256;
/// Metres from the origin, well past any level.
const FARTHEST: f32 = 4e6;

/// A square of one floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// It covers `x * side` up to `(x + 1) * side`.
    pub x: i32,
    pub z: i32,
    /// Metres.
    pub y: f32,
    /// Its place on the colour ramp, up to 1.
    pub share: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Floor {
    height: i32,
    shade: i32,
}

/// Where players spent their time, on each floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CoarseHeat {
    /// Half metres along a patch's side.
    side: u32,
    /// By row and column, each from the lowest up.
    columns: BTreeMap<[i32; 2], Vec<Floor>>,
}

impl CoarseHeat {
    /// Ever coarser versions of a heatmap, from the finest that is worth a link's room.
    pub(crate) fn versions(tiles: &[HeatTile]) -> impl Iterator<Item = Self> {
        let sides = (0..12).flat_map(|doublings| [2 << doublings, 3 << doublings]);
        sides.map(|side| Self::new(tiles, side)).filter(|heat| {
            heat.patches().count() <= MOST_PATCHES
                && heat.extent().iter().all(|&[_, count]| count <= MOST_COLUMNS)
        })
    }

    fn new(tiles: &[HeatTile], side: u32) -> Self {
        let scale = HeatScale::new(tiles.iter().map(|tile| tile.ticks));
        let mut gathered: BTreeMap<_, Vec<&HeatTile>> = BTreeMap::new();
        for tile in tiles {
            let column =
                [tile.z, tile.x].map(|at| ((at as f32 * HEAT_TILE * 2.0) as i32).div_euclid(side as i32));
            gathered.entry(column).or_default().push(tile);
        }
        let floor = |tiles: &[&HeatTile]| {
            let ticks = tiles.iter().map(|tile| tile.ticks).sum::<u64>().div_ceil(tiles.len() as u64);
            Floor {
                height: (tiles[tiles.len() / 2].y / HEIGHT_STEP).round() as i32,
                shade: ((scale.heat(ticks) * SHADES as f32).round() as i32).max(1),
            }
        };
        let columns = gathered.into_iter().map(|(column, mut tiles)| {
            tiles.order_by(|a, b| a.y.total_cmp(&b.y));
            (column, tiles.chunk_by(|lower, upper| upper.y - lower.y < FLOOR_GAP).map(floor).collect())
        });
        Self { side, columns: columns.collect() }
    }

    /// Metres along a patch's side.
    pub fn side(&self) -> f32 {
        self.side as f32 / 2.0
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.columns.iter().flat_map(|(&[z, x], floors)| {
            floors.iter().map(move |floor| Patch {
                x,
                z,
                y: floor.height as f32 * HEIGHT_STEP,
                share: floor.shade as f32 / SHADES as f32,
            })
        })
    }

    /// The first row and how many there are, and the same for columns.
    fn extent(&self) -> [[i32; 2]; 2] {
        [0, 1].map(|axis| {
            let places = || self.columns.keys().map(|column| column[axis]);
            places().min().zip(places().max()).map_or([0, 0], |(first, last)| [first, last - first + 1])
        })
    }

    /// Packs this, or unpacks another if this is blank. Each column is predicted from those west and north of it.
    pub(crate) fn code(&self, model: &mut Model) -> Coded<Self> {
        let mut coded = Self { side: model.whole(Topic::Floors, &[0], self.side)?, ..Self::default() };
        require(coded.side > 0)?;
        let mut span = |[first, count]: [i32; 2]| {
            let first = model.near(Topic::Floors, &[0], 0, first)?;
            let count = model.near(Topic::Floors, &[0], 0, count)?;
            require((0..=MOST_COLUMNS).contains(&count) && (first as f32 * coded.side()).abs() < FARTHEST)?;
            Ok(first..first + count)
        };
        let [rows, columns] = self.extent();
        let (rows, columns) = (span(rows)?, span(columns)?);

        let (mut last, mut patches) = (Floor::default(), 0);
        for (z, x) in rows.flat_map(|z| columns.clone().map(move |x| (z, x))) {
            let given = self.columns.get(&[z, x]).map_or(&[][..], Vec::as_slice);
            let around = [[z, x - 1], [z - 1, x], [z - 1, x - 1], [z - 1, x + 1]]
                .map(|column| coded.columns.get(&column).map_or(&[][..], Vec::as_slice));
            let counts = around.map(|floors| floors.len() as u32);
            let count = model.whole(
                Topic::Floors,
                &[hash(counts), hash([counts[0], counts[1]])],
                given.len() as u32,
            )?;
            patches += u64::from(count);
            require(patches <= MOST_PATCHES as u64)?;

            let mut floors = Vec::new();
            for storey in 0..count as usize {
                let around = around.map(|floors| floors.get(storey).copied());
                last = code_floor(model, around, last, given.get(storey).copied().unwrap_or_default())?;
                floors.push(last);
            }
            coded.columns.extend((count > 0).then_some(([z, x], floors)));
        }
        Ok(coded)
    }
}

/// `around` is the floors to the west, north, north-west and north-east.
fn code_floor(model: &mut Model, around: [Option<Floor>; 4], last: Floor, given: Floor) -> Coded<Floor> {
    let west = around[0].or(around[1]).unwrap_or(last);
    let north = around[1].unwrap_or(west);
    let [corner, ahead] = [around[2], around[3]].map(|floor| floor.unwrap_or(north).shade);
    let slope = hash([1, north.height.wrapping_sub(west.height) as u32]);
    let height = model.near(Topic::Floors, &[slope, 1], west.height, given.height)?;

    let guess = ((3 * (west.shade + north.shade) - 2 * corner + 2) / 4).clamp(1, SHADES);
    let [west, north, corner, ahead] =
        [west.shade, north.shade, corner, ahead].map(|shade| (shade - guess) as u32);
    let contexts = [guess as u32, hash([west, north]), hash([north, ahead]), hash([west, corner])];
    let shade = model.near(Topic::Shade, &contexts, guess, given.shade)?;
    require((1..=SHADES).contains(&shade))?;
    Ok(Floor { height, shade })
}
