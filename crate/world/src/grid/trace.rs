//! Straight walks over the grid.

use glam::{IVec2, Vec2};

use super::{COLUMNS, CellId, Grid, SIDE, local_column};
use crate::{Line, PlaceId};

impl Grid {
    /// Takes a line's steps for as long as they are open and `may_enter` the place of each cell.
    /// Returns the last cell, if it got that far.
    #[inline(always)]
    pub fn trace(
        &self,
        from: CellId,
        mut line: Line,
        mut may_enter: impl FnMut(PlaceId) -> bool,
    ) -> Option<CellId> {
        // A row has a spare bit, which a step over the chunk's side sets.
        const ROW: i32 = 2 * SIDE;
        const INSIDE: i32 = (SIDE - 1) * (ROW + 1);
        let index = |at: i32| ((at >> 1) & (SIDE * (SIDE - 1)) | at & (SIDE - 1)) as usize;
        let ways = line.directions();
        let [along_x, along_z] = ways.map(|way| way.offset().dot(IVec2::new(1, ROW)));
        let [x_bit, z_bit] = ways.map(|way| 1 << way as i32);
        let mut cell = from;
        loop {
            let slab = &self.slabs[cell.slab()];
            let (tracks, first_place) = (&slab.tracks.cells, slab.first_place);
            let (mut at, mut here) =
                (local_column(cell.index()).dot(IVec2::new(1, ROW)), tracks[cell.index()]);
            // Within a slab the next cell is known before this one is read, so the reads overlap.
            let way_out = loop {
                let Some(is_z) = line.next_axis() else { break None };
                let next = at + along_x + ((along_z - along_x) & is_z);
                if here.ways() & (x_bit + ((z_bit - x_bit) & is_z)) == 0 || next & !INSIDE != 0 {
                    break Some(ways[(is_z & 1) as usize]);
                }
                (at, here) = (next, tracks[index(next)]);
                may_enter(PlaceId(first_place + here.place())).then_some(())?;
            };
            cell = CellId((cell.slab() * COLUMNS + index(at)) as u32);
            let Some(way) = way_out else { return Some(cell) };
            cell = self.step(cell, way).filter(|&next| may_enter(self.place(next)))?;
        }
    }

    /// Whether a straight walk from `within` one cell (0 to 1 on each axis) ends in the middle of another.
    pub fn is_straight(&self, from: CellId, within: Vec2, to: CellId) -> bool {
        self.trace(from, Line::new(within, self.column(to) - self.column(from)), |_| true) == Some(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::BLOCKED;
    use crate::{Direction, World};

    fn storeyed() -> Grid {
        World::bake(
            &footfall_level::parse(include_str!("../../../../levels/abbey.footfall.json")).unwrap().level,
        )
        .unwrap()
        .grid
    }

    #[test]
    fn tracks_answer_as_the_cells_do() {
        let (grid, mut changes_of_layer) = (storeyed(), 0);
        for cell in grid.cells() {
            let (slab, own) = (&grid.slabs[cell.slab()], grid.get(cell));
            assert_eq!((grid.height(cell), grid.place(cell).0), (own.y, slab.first_place + own.place));
            for way in Direction::ALL {
                let layer = own.next[way as usize];
                let next = grid.floors(grid.column(cell) + way.offset()).nth(layer.into());
                assert_eq!(grid.step(cell, way), next.filter(|_| layer != BLOCKED));
                changes_of_layer +=
                    u32::from(layer != BLOCKED && slab.first_slab + u32::from(layer) != cell.slab() as u32);
            }
        }
        assert!(changes_of_layer > 0);
    }

    #[test]
    fn a_trace_takes_the_same_steps_as_one_at_a_time() {
        let grid = storeyed();
        for (from, number) in grid.cells().step_by(7).zip(0..) {
            let mut line =
                Line::new(Vec2::new(0.3, 0.8), IVec2::new(number * 37 % 101 - 50, number * 53 % 97 - 48));
            let (mut traced, mut stepped) = (Vec::new(), Vec::new());
            let end = grid.trace(from, line, |place| {
                traced.push(place);
                true
            });
            let expected = line.try_fold(from, |cell, way| {
                grid.step(cell, way).inspect(|&next| stepped.push(grid.place(next)))
            });
            assert_eq!((end, traced), (expected, stepped));
        }
    }
}
