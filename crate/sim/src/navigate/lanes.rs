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

/// Where one place's lanes lie. They lie together, since a thought reads many of them.
struct Row {
    first: u32,
    /// For each bearing, counted from `first`; and then where the last ends.
    starts: [u16; BEARINGS + 1],
}

pub(super) struct Lanes {
    /// For each bearing, `(x, z)` with length 1.
    ways: [Vec2; BEARINGS],
    /// For each place, which of `rows` is its own.
    numbers: Vec<u32>,
    rows: Vec<Row>,
    stretches: Vec<Stretch>,
}

impl Lanes {
    pub fn new(places: usize) -> Self {
        let ways = std::array::from_fn(|bearing| {
            libm::sincosf(std::f32::consts::TAU * bearing as f32 / BEARINGS as f32).into()
        });
        Self { ways, numbers: vec![NOT_FOUND; places], rows: Vec::new(), stretches: Vec::new() }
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
    #[inline(always)]
    pub fn lane(&mut self, world: &World, from: PlaceId, bearing: Bearing) -> &[Stretch] {
        let ((starts, stretches), bearing) = (self.row(world, from), bearing.0 as usize);
        &stretches[starts[bearing] as usize..starts[bearing + 1] as usize]
    }

    /// Reads a little of each cache line of a place's lanes. The processor then waits for all of them at once, and
    /// not for each in turn.
    pub fn fetch(&mut self, world: &World, from: PlaceId) {
        let (starts, stretches) = self.row(world, from);
        let own = &stretches[..starts[BEARINGS] as usize];
        std::hint::black_box(
            own.iter().step_by(16).fold(starts[BEARINGS / 2].into(), |bits: u32, stretch| bits ^ stretch.0),
        );
    }

    /// The last cell before a lane leaves a place.
    pub fn last_cell_in(
        &mut self,
        world: &World,
        from: PlaceId,
        bearing: Bearing,
        place: PlaceId,
    ) -> Option<CellId> {
        let lane = self.lane(world, from, bearing);
        let last = lane.iter().position(|stretch| stretch.place() == place)?;
        let steps = lane[..=last].iter().map(|stretch| stretch.steps()).sum();
        world.grid.trace(world.places[from].cell, self.line(world, bearing).shortened(steps), |_| true)
    }

    /// Where each of a place's lanes starts, among the stretches from its first on.
    #[inline(always)]
    fn row(&mut self, world: &World, from: PlaceId) -> (&[u16; BEARINGS + 1], &[Stretch]) {
        if self.numbers[from.index()] == NOT_FOUND {
            self.find(world, from);
        }
        let Row { first, starts } = &self.rows[self.numbers[from.index()] as usize];
        (starts, &self.stretches[*first as usize..])
    }

    fn line(&self, world: &World, bearing: Bearing) -> Line {
        // A little past the range of sight, so that on open ground the lane meets the unknown.
        let cells = (Self::range(world) + 2.0 * world.body.tile()) / world.grid.cell_size();
        Line::between_middles((self.way(bearing) * cells).as_ivec2())
    }

    #[inline(never)]
    fn find(&mut self, world: &World, from: PlaceId) {
        if self.stretches.len() > MOST_STRETCHES {
            self.numbers.fill(NOT_FOUND);
            self.rows.clear();
            self.stretches.clear();
        }
        let mut row = Row { first: self.stretches.len() as u32, starts: [0; BEARINGS + 1] };
        // Each place, and the steps taken when the lane leaves it.
        let mut lane = [(from, 0); 256];
        for bearing in 0..BEARINGS {
            let (mut last, mut before, mut steps) = (0_u8, from, 0);
            lane[0] = (from, 0);
            world.grid.trace(world.places[from].cell, self.line(world, Bearing(bearing as u8)), |place| {
                (last, before, steps) = (last + u8::from(place != before), place, steps + 1);
                lane[last as usize] = (place, steps);
                last < u8::MAX
            });
            let mut entered = 0;
            // A line takes at most 63 steps through the largest tile.
            let stretch = |&(place, left): &(PlaceId, u32)| {
                Stretch(place.0 << 6 | (left - std::mem::replace(&mut entered, left)))
            };
            self.stretches.extend(lane[..=last as usize].iter().map(stretch));
            row.starts[bearing + 1] = row.starts[bearing] + u16::from(last) + 1;
        }
        self.numbers[from.index()] = self.rows.len() as u32;
        self.rows.push(row);
    }
}
