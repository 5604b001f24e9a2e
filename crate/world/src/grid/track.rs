//! A cell in two bytes, which answer for most cells. Walks read little else, so they stay in the processor's cache.

use crate::Direction;
use crate::grid::{BLOCKED, COLUMNS, Layer};

/// From the lowest bit: for each [`Direction`], whether a step leads to the layer with the same number; two flags;
/// and the cell's place within its chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Track(u16);

/// Some step changes layer, or the chunk has more places than a track can number.
const IRREGULAR: u16 = 1 << 4;
const AT_USUAL_HEIGHT: u16 = 1 << 5;
const PLACE_SHIFT: u32 = 6;

impl Track {
    /// The directions, as bits, in which a step keeps to its layer's number. An irregular cell has none.
    #[inline]
    pub fn ways(self) -> i32 {
        i32::from(self.0 & 15)
    }

    /// Only the cell itself can answer.
    #[inline]
    pub fn is_irregular(self) -> bool {
        self.0 & IRREGULAR != 0
    }

    #[inline]
    pub fn place(self) -> u32 {
        u32::from(self.0 >> PLACE_SHIFT)
    }
}

/// The tracks of one layer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tracks {
    usual_height: f32,
    pub cells: [Track; COLUMNS],
}

impl Tracks {
    /// `places` counts those of the whole chunk.
    pub fn new(cells: &Layer, layer: usize, places: usize) -> Self {
        // Boyer and Moore's vote finds a height that most cells have, if there is one.
        let vote = |(height, lead): (f32, u32), y: f32| match lead {
            0 => (y, 1),
            _ => (height, if y == height { lead + 1 } else { lead - 1 }),
        };
        let (usual_height, _) =
            cells.iter().filter(|cell| cell.is_floor()).map(|cell| cell.y).fold((0.0, 0), vote);
        let places_fit = places <= 1 << (u16::BITS - PLACE_SHIFT);
        let track = |index: usize| {
            let cell = &cells[index];
            let keeps = cell.next.map(|next| usize::from(next) == layer);
            let is_regular =
                places_fit && cell.next.iter().zip(keeps).all(|(&next, keeps)| keeps || next == BLOCKED);
            let ways = Direction::ALL.map(|way| u16::from(keeps[way as usize]) << way as u16).iter().sum();
            let height = if cell.y == usual_height { AT_USUAL_HEIGHT } else { 0 };
            Track((cell.place << PLACE_SHIFT) as u16 | height | if is_regular { ways } else { IRREGULAR })
        };
        Self { usual_height, cells: std::array::from_fn(track) }
    }

    #[inline]
    pub fn height(&self, index: usize) -> Option<f32> {
        (self.cells[index].0 & AT_USUAL_HEIGHT != 0).then_some(self.usual_height)
    }
}
