//! The heatmap as two textures, which the level's shader reads by position and height.
//!
//! A cell spans the centres of four tiles and holds their values, so that one fetch gives a smooth blend.
//! Cells come in square pages. Only pages with heat are stored, with a layer for each floor above another.

use glam::{DVec3, IVec2};

/// Cells along a page's side. `heat.glsl` has the same number.
const PAGE: i32 = 16;
const PAGE_CELLS: usize = (PAGE * PAGE) as usize;
/// Texels across the atlas, which every WebGL 2 device allows.
pub(crate) const ATLAS_WIDTH: usize = 2048;
/// Metres. Neighbouring tiles closer in height than this lie on one floor.
const SAME_FLOOR: f32 = 0.8;
/// Four values of six bits fit exactly in an `f32`.
const STEPS: f32 = 63.0;

/// One tile of floor.
#[derive(Clone, Copy, Debug)]
pub struct HeatSample {
    /// Counted in tiles from the level's zero.
    pub x: i32,
    pub z: i32,
    /// Metres.
    pub y: f32,
    /// Its place on the colour ramp, from 0 to 1.
    pub share: f32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    heights: f32,
    tiles: u8,
    corners: u32,
}

impl Cell {
    fn height(self) -> f32 {
        self.heights / f32::from(self.tiles.max(1))
    }
}

/// A heatmap, ready to draw.
#[derive(Default)]
pub struct Heat {
    /// Metres along a tile's side.
    pub(crate) tile: f64,
    /// Where the first cell begins.
    pub(crate) corner: DVec3,
    pub(crate) pages_across: usize,
    /// For each page: its first layer in the atlas, and how many it has.
    pub(crate) pages: Vec<[f32; 2]>,
    /// For each cell of each layer: its height, and its packed corners.
    pub(crate) atlas: Vec<[f32; 2]>,
    /// From cold to hot.
    pub(crate) ramp: Vec<[u8; 3]>,
    pub(crate) is_crisp: bool,
    /// The tiles along z = 0, which a side level shows upright.
    pub(crate) in_plane: Vec<HeatSample>,
}

impl Heat {
    /// `tile` is a tile's side in metres, and `color` gives the colour of a share.
    pub fn new(samples: &[HeatSample], tile: f64, color: impl Fn(f32) -> [u8; 3]) -> Self {
        let place = |sample: &HeatSample| IVec2::new(sample.x, sample.z);
        let Some(first) = samples.iter().map(place).reduce(IVec2::min) else { return Self::default() };
        let span = (samples.iter().map(place).fold(first, IVec2::max) - first + 1) / PAGE + 1;

        let mut pages: Vec<Vec<[Cell; PAGE_CELLS]>> = vec![Vec::new(); (span.x * span.y) as usize];
        for sample in samples {
            let value = (sample.share.clamp(0.0, 1.0) * STEPS).round().max(1.0) as u32;
            for corner in 0..4 {
                let at = place(sample) - first + 1 - IVec2::new(corner & 1, corner >> 1);
                let layers = &mut pages[(at.y / PAGE * span.x + at.x / PAGE) as usize];
                let cell = floor_at(layers, (at.y % PAGE * PAGE + at.x % PAGE) as usize, sample.y);
                let held = cell.corners >> (6 * corner) & 63;
                cell.corners += value.saturating_sub(held) << (6 * corner);
                cell.heights += sample.y;
                cell.tiles += 1;
            }
        }

        let mut atlas: Vec<[f32; 2]> = Vec::new();
        let store = |layers: &Vec<[Cell; PAGE_CELLS]>| {
            let entry = [(atlas.len() / PAGE_CELLS) as f32, layers.len() as f32];
            atlas.extend(layers.iter().flatten().map(|cell| [cell.height(), cell.corners as f32]));
            entry
        };
        let pages = pages.iter().map(store).collect();
        atlas.resize(atlas.len().next_multiple_of(ATLAS_WIDTH), [0.0; 2]);
        let corner = (first.as_dvec2() - 0.5) * tile;
        Self {
            tile,
            corner: DVec3::new(corner.x, 0.0, corner.y),
            pages_across: span.x as usize,
            pages,
            atlas,
            ramp: (0..64).map(|step| color(step as f32 / STEPS)).collect(),
            is_crisp: false,
            in_plane: samples.iter().filter(|sample| matches!(sample.z, -1 | 0)).copied().collect(),
        }
    }

    /// With square tiles of one colour each, that neither blend nor fade. A ramp that diverges needs this.
    #[must_use]
    pub fn crisp(self) -> Self {
        Self { is_crisp: true, ..self }
    }
}

/// The cell of the floor at `height`, in the first layer that has it or has room for it.
fn floor_at(layers: &mut Vec<[Cell; PAGE_CELLS]>, index: usize, height: f32) -> &mut Cell {
    let fits =
        |cell: Cell| cell.tiles == 0 || (cell.tiles < u8::MAX && (cell.height() - height).abs() < SAME_FLOOR);
    let layer = layers.iter().position(|layer| fits(layer[index])).unwrap_or_else(|| {
        layers.push([Cell::default(); PAGE_CELLS]);
        layers.len() - 1
    });
    &mut layers[layer][index]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heat(samples: &[(i32, i32, f32, f32)]) -> Heat {
        let samples: Vec<_> = samples.iter().map(|&(x, z, y, share)| HeatSample { x, z, y, share }).collect();
        Heat::new(&samples, 0.5, |_| [0; 3])
    }

    /// The height and value of each floor at a tile's centre, which is the first corner of a cell.
    fn floors(heat: &Heat, x: f64, z: f64) -> Vec<(f32, u32)> {
        let at = ((DVec3::new(x, 0.0, z) - heat.corner) / heat.tile).as_ivec3();
        let [first, count] = heat.pages[(at.z / PAGE) as usize * heat.pages_across + (at.x / PAGE) as usize];
        let cell = |layer| heat.atlas[layer * PAGE_CELLS + (at.z % PAGE * PAGE + at.x % PAGE) as usize];
        let cells = (first as usize..(first + count) as usize).map(cell);
        cells.map(|[height, corners]| (height, corners as u32 & 63)).filter(|floor| floor.1 > 0).collect()
    }

    #[test]
    fn floors_above_floors_keep_their_own_heat() {
        let heat = heat(&[(-3, 14, 0.0, 1.0), (-3, 14, 3.0, 0.5), (-3, 14, 6.0, 0.0), (20, -9, 0.0, 1.0)]);
        assert_eq!(floors(&heat, -1.25, 7.25), [(0.0, 63), (3.0, 32), (6.0, 1)]);
        assert_eq!(floors(&heat, -0.75, 7.25), []);
    }

    #[test]
    fn memory_follows_the_trodden_floor() {
        let heat = heat(&[(10_000, 10_000, 0.0, 1.0), (14_000, 14_000, 0.0, 1.0)]);
        assert_eq!(heat.atlas.len(), ATLAS_WIDTH);
        assert_eq!(floors(&heat, 7_000.25, 7_000.25), [(0.0, 63)]);
    }
}
