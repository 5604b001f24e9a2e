//! Divides each tile of a chunk into places.
//!
//! Every cell of a place has a straight walk to its middle and back, so a route from place to place needs no finer search.

use glam::IVec2;

use crate::grid::{BLOCKED, COLUMNS, Cell, Layer, LocalCell, SIDE, column_index, local_column};
use crate::{Direction, Line};

/// Marks cells while they are being gathered.
const GATHERED: u32 = Cell::NO_PLACE - 1;

type Middles = Vec<(LocalCell, u32)>;
type Exits = Vec<(LocalCell, Direction)>;

/// Sets each cell's place. Returns each place's middle and size, and the steps that lead out of a place.
///
/// Cells with different `marks` lie in different places. Without any, all are alike.
#[inline(never)]
pub(super) fn into_places(layers: &mut [Layer], marks: &[u32], tile_cells: i32) -> (Middles, Exits) {
    let mut tiles = Tiles { cells: layers.as_flattened_mut(), marks, tile_cells };
    let mut places = Vec::new();
    let mut patch = Vec::new();
    for seed in 0..tiles.cells.len() {
        while tiles.cells[seed].is_floor() && tiles.cells[seed].place == Cell::NO_PLACE {
            let is_open = tiles.gather_open_tile(seed, &mut patch);
            if !is_open {
                tiles.gather(seed, &mut patch);
            }
            let middle = middle_of(&patch);
            let mut size = 0;
            for &cell in &patch {
                let belongs = is_open || (tiles.is_straight(cell, middle) && tiles.is_straight(middle, cell));
                tiles.cells[cell].place = if belongs { places.len() as u32 } else { Cell::NO_PLACE };
                size += u32::from(belongs);
            }
            places.push((middle as u32, size));
        }
    }

    let mut exits = Vec::new();
    for (index, cell) in tiles.cells.iter().enumerate().filter(|(_, cell)| cell.is_floor()) {
        for way in Direction::ALL.into_iter().filter(|&way| cell.next[way as usize] != BLOCKED) {
            if tiles.step(index, way).is_none_or(|next| tiles.cells[next].place != cell.place) {
                exits.push((index as u32, way));
            }
        }
    }
    (places, exits)
}

struct Tiles<'a> {
    cells: &'a mut [Cell],
    marks: &'a [u32],
    tile_cells: i32,
}

impl Tiles<'_> {
    /// A step that stays within its tile, and among cells with one mark.
    #[inline]
    fn step(&self, from: usize, way: Direction) -> Option<usize> {
        let layer = self.cells[from].next[way as usize];
        let (column, next) = (local_column(from), local_column(from) + way.offset());
        let same_tile = ((column.x ^ next.x) | (column.y ^ next.y)) & (2 * SIDE - self.tile_cells) == 0;
        let to = layer as usize * COLUMNS + column_index(next);
        (layer != BLOCKED && same_tile && self.marks.get(from) == self.marks.get(to)).then_some(to)
    }

    fn is_straight(&self, from: usize, to: usize) -> bool {
        Line::between_middles(local_column(to) - local_column(from))
            .try_fold(from, |cell, way| self.step(cell, way))
            == Some(to)
    }

    /// The cells without a place that join `seed` within its tile.
    fn gather(&mut self, seed: usize, patch: &mut Vec<usize>) {
        patch.clear();
        patch.push(seed);
        self.cells[seed].place = GATHERED;
        let mut done = 0;
        while let Some(&cell) = patch.get(done) {
            done += 1;
            for way in Direction::ALL {
                if let Some(next) =
                    self.step(cell, way).filter(|&next| self.cells[next].place == Cell::NO_PLACE)
                {
                    self.cells[next].place = GATHERED;
                    patch.push(next);
                }
            }
        }
    }

    /// The whole tile whose corner is `seed`, if every step in it is open and stays on one layer. It needs no lines drawn.
    fn gather_open_tile(&self, seed: usize, patch: &mut Vec<usize>) -> bool {
        let (side, layer) = (self.tile_cells as usize, (seed / COLUMNS) as u8);
        patch.clear();
        if local_column(seed) % self.tile_cells != IVec2::ZERO {
            return false;
        }
        for z in 0..side {
            for x in 0..side {
                let index = seed + z * SIDE as usize + x;
                let Cell { next, place, .. } = self.cells[index];
                let at_border = [x + 1 == side, x == 0, z + 1 == side, z == 0];
                if place != Cell::NO_PLACE
                    || self.marks.get(index) != self.marks.get(seed)
                    || (0..4).any(|way| next[way] != layer && !at_border[way])
                {
                    return false;
                }
                patch.push(index);
            }
        }
        true
    }
}

/// The cell nearest to the patch's centre of mass.
fn middle_of(patch: &[usize]) -> usize {
    let sum: IVec2 = patch.iter().map(|&cell| local_column(cell)).sum();
    let off_centre =
        |cell: usize| (local_column(cell) * patch.len() as i32 - sum).as_i64vec2().length_squared();
    patch.iter().copied().min_by_key(|&cell| (off_centre(cell), cell)).unwrap_or_default()
}
