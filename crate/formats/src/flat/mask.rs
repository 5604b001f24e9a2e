//! A set of cells, and the few rectangles that cover it.

use footfall_level::{Problem, limits};

/// Column and row.
pub(crate) type Cell = [i32; 2];

/// A count of cells that is charged before their memory is taken.
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    /// For the tiles of all of a map's layers.
    pub fn for_tiles() -> Self {
        Self { limit: 16_000_000, spent: 0 }
    }

    /// For the boxes around them, which may be nearly empty.
    pub(super) fn for_scanning() -> Self {
        Self { limit: 100_000_000, spent: 0 }
    }

    pub fn charge(&mut self, width: u64, height: u64) -> Result<usize, Problem> {
        let cells = width.saturating_mul(height);
        self.spent = self.spent.saturating_add(cells);
        if self.spent > self.limit {
            return Err(Problem::new("", limits::too_many("tiles", self.limit as usize)));
        }
        Ok(cells as usize)
    }
}

pub(super) struct Mask {
    corner: Cell,
    width: usize,
    cells: Vec<bool>,
}

impl Mask {
    pub fn new(cells: &[Cell], budget: &mut Budget) -> Result<Self, Problem> {
        let extreme = |pick: fn(i32, i32) -> i32| {
            cells.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
        };
        let (corner, last) = (extreme(i32::min), extreme(i32::max));
        let offset = |cell: Cell| [0, 1].map(|axis| u64::from(cell[axis].abs_diff(corner[axis])));
        let [width, height] = offset(last).map(|side| side + 1);
        let mut mask =
            Self { corner, width: width as usize, cells: vec![false; budget.charge(width, height)?] };
        for [x, y] in cells.iter().copied().map(offset) {
            mask.cells[(y * width + x) as usize] = true;
        }
        Ok(mask)
    }

    /// Each as its first cell and its size: as wide as it can be, then as deep.
    pub fn rectangles(self) -> impl Iterator<Item = (Cell, Cell)> {
        let Self { corner, width: stride, cells: mut left } = self;
        let mut index = 0;
        std::iter::from_fn(move || {
            index += left[index..].iter().position(|&is_set| is_set)?;
            let (x, y) = (index % stride, index / stride);
            let width = left[index..(y + 1) * stride].iter().take_while(|&&is_set| is_set).count();
            let rows = left[index..].chunks_mut(stride).map(|row| &mut row[..width]);
            let depth = rows.take_while(|row| !row.contains(&false)).map(|row| row.fill(false)).count();
            Some(([corner[0] + x as i32, corner[1] + y as i32], [width as i32, depth as i32]))
        })
    }
}
