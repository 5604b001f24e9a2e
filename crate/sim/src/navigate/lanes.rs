//! The places along each straight walk from each place, found on first use and shared by all of a thread's players.

use footfall_world::{CellId, Line, PlaceId, World};
use glam::Vec2;

use crate::MODEL;

const BEARINGS: usize = 72;
/// Past this many stretches the cache starts again, which costs time but changes no result.
const MOST_STRETCHES: usize = 4 << 20;
const NOT_FOUND: u32 = u32::MAX;

/// One of the directions all round, 5° apart, that lanes run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bearing(u8);

impl Bearing {
    /// `yaw` is in degrees, from −360 up.
    #[inline]
    pub fn nearest(yaw: f32) -> Self {
        Self((((yaw + 360.0) * (BEARINGS as f32 / 360.0) + 0.5) as usize % BEARINGS) as u8)
    }

    #[inline]
    pub fn turned(self, by: Self) -> Self {
        Self((self.0 + by.0) % BEARINGS as u8)
    }
}

/// A lane's way through one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub place: PlaceId,
    pub last_cell: CellId,
    /// Metres from the lane's beginning.
    pub ends_at: f32,
}

pub(super) struct Lanes {
    /// For each bearing, `(x, z)` with length 1.
    ways: [Vec2; BEARINGS],
    /// For each place, its row of `spans`.
    rows: Vec<u32>,
    /// For each bearing, its part of `stretches`.
    spans: Vec<[[u32; 2]; BEARINGS]>,
    stretches: Vec<Stretch>,
}

impl Lanes {
    pub fn new(places: usize) -> Self {
        let ways = std::array::from_fn(|bearing| {
            libm::sincosf(std::f32::consts::TAU * bearing as f32 / BEARINGS as f32).into()
        });
        Self { ways, rows: vec![NOT_FOUND; places], spans: Vec::new(), stretches: Vec::new() }
    }

    /// Metres: how far a direction is followed.
    pub fn range(world: &World) -> f32 {
        (world.player.sight as f32).min(MODEL.longest_direction)
    }

    #[inline]
    pub fn way(&self, bearing: Bearing) -> Vec2 {
        self.ways[bearing.0 as usize]
    }

    /// From the middle of a place to the first wall or edge.
    #[inline]
    pub fn lane(&mut self, world: &World, from: PlaceId, bearing: Bearing) -> &[Stretch] {
        let known = self.spans.get(self.rows[from.index()] as usize).map(|spans| spans[bearing.0 as usize]);
        let [start, end] =
            known.filter(|span| span[0] != NOT_FOUND).unwrap_or_else(|| self.find(world, from, bearing));
        &self.stretches[start as usize..end as usize]
    }

    #[inline(never)]
    fn find(&mut self, world: &World, from: PlaceId, bearing: Bearing) -> [u32; 2] {
        if self.stretches.len() + self.spans.len() * BEARINGS > MOST_STRETCHES {
            self.rows.fill(NOT_FOUND);
            self.spans.clear();
            self.stretches.clear();
        }
        if self.rows[from.index()] == NOT_FOUND {
            self.rows[from.index()] = self.spans.len() as u32;
            self.spans.push([[NOT_FOUND; 2]; BEARINGS]);
        }

        let (grid, way, start) = (&world.grid, self.way(bearing), self.stretches.len());
        let metres_a_step = grid.cell_size() / way.abs().element_sum();
        // A little past the range of sight, so that on open ground the lane meets the unknown.
        let cells = (Self::range(world) + 2.0 * world.body.tile()) / grid.cell_size();
        let mut stretch = Stretch { place: from, last_cell: world.places[from].cell, ends_at: 0.0 };
        for step in Line::between_middles((way * cells).as_ivec2()) {
            let Some(cell) = grid.step(stretch.last_cell, step) else { break };
            let place = grid.place(cell);
            if place != stretch.place {
                self.stretches.push(stretch);
            }
            stretch = Stretch { place, last_cell: cell, ends_at: stretch.ends_at + metres_a_step };
        }
        self.stretches.push(stretch);
        let span = [start as u32, self.stretches.len() as u32];
        self.spans[self.rows[from.index()] as usize][bearing.0 as usize] = span;
        span
    }
}
