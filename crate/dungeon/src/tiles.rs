//! Tiles, and rectangles of them.

use std::collections::BTreeSet;

use footfall_level::Point;

/// Tiles along each side of a dungeon, walls included.
pub const SIDE: i32 = 30;

/// Column and row: x and z.
pub(crate) type Tile = [i32; 2];

/// The middle of a tile's floor.
pub(crate) fn foot([x, z]: Tile) -> Point {
    [f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5]
}

/// A tile, given by where it lies along an axis and across it.
pub(crate) fn on_axis(axis: usize, along: i32, across: i32) -> Tile {
    if axis == 0 { [along, across] } else { [across, along] }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub first: Tile,
    pub last: Tile,
}

impl Rect {
    /// The smallest that holds both tiles.
    pub fn spanning(a: Tile, b: Tile) -> Self {
        Self { first: [a[0].min(b[0]), a[1].min(b[1])], last: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    pub fn of(tile: Tile) -> Self {
        Self { first: tile, last: tile }
    }

    pub fn size(self) -> Tile {
        [0, 1].map(|axis| self.last[axis] - self.first[axis] + 1)
    }

    pub fn middle(self) -> Tile {
        [0, 1].map(|axis| (self.first[axis] + self.last[axis]) / 2)
    }

    pub fn grown(self, by: i32) -> Self {
        Self { first: self.first.map(|side| side - by), last: self.last.map(|side| side + by) }
    }

    pub fn corners(self) -> [Tile; 4] {
        [self.first, [self.last[0], self.first[1]], [self.first[0], self.last[1]], self.last]
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.first[1]..=self.last[1]).flat_map(move |z| (self.first[0]..=self.last[0]).map(move |x| [x, z]))
    }
}

/// Covers tiles with rectangles: each as long as it can be, then as wide.
pub(crate) fn cover(mut left: BTreeSet<Tile>) -> Vec<Rect> {
    let mut rects = Vec::new();
    while let Some(&first) = left.first() {
        let stretched = |mut rect: Rect, axis: usize| loop {
            let mut beyond = rect;
            (beyond.first[axis], beyond.last[axis]) = (rect.last[axis] + 1, rect.last[axis] + 1);
            if !beyond.tiles().all(|tile| left.contains(&tile)) {
                break rect;
            }
            rect.last[axis] += 1;
        };
        let run = |axis: usize| stretched(Rect::of(first), axis);
        let longer = usize::from(run(1).size()[1] > run(0).size()[0]);
        let rect = stretched(run(longer), 1 - longer);
        for tile in rect.tiles() {
            left.remove(&tile);
        }
        rects.push(rect);
    }
    rects
}
