//! The places along each straight walk from each place, found on first use and shared by all of a thread's players.

use footfall_world::{CellId, Line, PlaceId, World};
use glam::Vec2;

use crate::MODEL;

const BEARINGS: usize = 72;
/// Past this many stretches the cache starts again, which costs time but changes no result.
const MOST_STRETCHES: usize = 8 << 20;
const NOT_FOUND: u32 = u32::MAX;

/// One of the directions all round, 5° apart, that lanes run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing(u8);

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

/// A lane's way through one place: the place's number, then six bits that count the steps taken in it.
///
/// Lanes are the largest thing that a thought reads, so they are packed to stay in the processor's cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch(u32);

impl Stretch {
    #[inline]
    pub fn place(self) -> PlaceId {
        PlaceId(self.0 >> 6)
    }

    #[inline]
    pub fn steps(self) -> u32 {
        self.0 & 63
    }
}

pub(super) struct Lanes {
    /// For each bearing, `(x, z)` with length 1.
    ways: [Vec2; BEARINGS],
    /// For each place, its row of `spans`.
    rows: Vec<u32>,
    /// For each bearing, where its lane starts in `stretches`, then eight bits for its length.
    spans: Vec<[u32; BEARINGS]>,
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
        let span = known.filter(|&span| span != NOT_FOUND).unwrap_or_else(|| self.find(world, from, bearing));
        &self.stretches[(span >> 8) as usize..][..(span & 255) as usize]
    }

    /// The cells of a lane, after the first.
    pub fn cells(&self, world: &World, from: PlaceId, bearing: Bearing) -> impl Iterator<Item = CellId> {
        // A little past the range of sight, so that on open ground the lane meets the unknown.
        let cells = (Self::range(world) + 2.0 * world.body.tile()) / world.grid.cell_size();
        Line::between_middles((self.way(bearing) * cells).as_ivec2()).scan(
            world.places[from].cell,
            |cell, step| {
                *cell = world.grid.step(*cell, step)?;
                Some(*cell)
            },
        )
    }

    #[inline(never)]
    fn find(&mut self, world: &World, from: PlaceId, bearing: Bearing) -> u32 {
        if self.stretches.len() + self.spans.len() * BEARINGS > MOST_STRETCHES {
            self.rows.fill(NOT_FOUND);
            self.spans.clear();
            self.stretches.clear();
        }
        if self.rows[from.index()] == NOT_FOUND {
            self.rows[from.index()] = self.spans.len() as u32;
            self.spans.push([NOT_FOUND; BEARINGS]);
        }

        let mut stretches = std::mem::take(&mut self.stretches);
        let (start, mut stretch) = (stretches.len(), Stretch(from.0 << 6));
        for place in self.cells(world, from, bearing).map(|cell| world.grid.place(cell)) {
            if place != stretch.place() {
                stretches.push(std::mem::replace(&mut stretch, Stretch(place.0 << 6)));
            }
            // A line takes at most 63 steps through the largest tile.
            stretch.0 += 1;
        }
        stretches.push(stretch);
        let span = (start as u32) << 8 | (stretches.len() - start).min(255) as u32;
        self.stretches = stretches;
        self.spans[self.rows[from.index()] as usize][bearing.0 as usize] = span;
        span
    }
}
