//! The surfaces that could be stood on in each column, before the body's width is considered.

use footfall_level::Sort;
use glam::IVec2;

use super::{Window, raster};
use crate::body::TOLERANCE;
use crate::{Body, Surface, Triangle, larger};

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub y: f32,
    /// Rise over run.
    pub gradient: f32,
}

impl Floor {
    /// Whether a player can step between this floor and one in the next column.
    #[inline]
    pub fn joins(self, other: Self, body: &Body) -> bool {
        let rise = (self.y - other.y).abs() - TOLERANCE;
        rise <= body.step || rise <= larger(self.gradient, other.gradient) * body.cell
    }
}

/// Columns from a body's middle to the edge of its feet.
pub(super) fn foot_columns(body: &Body) -> i32 {
    ((body.radius / body.cell).round() as i32).max(1)
}

/// Where a triangle crosses a column.
#[derive(Clone, Copy)]
struct Crossing {
    y: f32,
    /// Negative where it is no floor.
    gradient: f32,
    /// Going down: 1 into a solid, −1 out of one, 0 through a sheet.
    winding: i32,
    /// It is where a swimmer's feet are.
    floats: bool,
    /// The column's crossing that was found before this one.
    earlier: u32,
}

/// Each column's floors, lowest first.
pub(super) struct Floors {
    window: Window,
    starts: Vec<u32>,
    floors: Vec<Floor>,
}

impl Floors {
    #[inline(never)]
    pub fn new(window: &Window, triangles: &[Triangle], body: &Body) -> Self {
        let columns = (window.side() * window.side()) as usize;
        let mut latest = vec![END; columns];
        let mut crossings: Vec<Crossing> = Vec::with_capacity(3 * columns);
        let lowest = triangles
            .iter()
            .filter(|triangle| triangle.is_floor(body))
            .fold(f32::INFINITY, |lowest, floor| lowest.min(floor.min().y));
        for triangle in triangles.iter().filter(|triangle| triangle.surface.has(Surface::STOPS_WALK)) {
            let gradient = triangle.gradient().filter(|_| triangle.is_floor(body)).unwrap_or(-1.0);
            let up = triangle.area_vector().y;
            let winding =
                if triangle.surface.has(Surface::CLOSED) && up != 0.0 { up.signum() as i32 } else { 0 };
            let floats = triangle.surface.has(Surface::FLOATS);
            // Only what lies above a floor decides whether that floor is inside a solid.
            if gradient >= 0.0 || (winding != 0 && triangle.max().y > lowest + body.height / 2.0) {
                raster::each_column(triangle, window, |column, y| {
                    crossings.push(Crossing { y, gradient, winding, floats, earlier: latest[column] });
                    latest[column] = crossings.len() as u32 - 1;
                });
            }
        }

        let mut found = Self::empty(window);
        let mut column = Vec::new();
        for mut next in latest {
            column.clear();
            while next != END {
                column.push(crossings[next as usize]);
                next = crossings[next as usize].earlier;
            }
            match column[..] {
                [only] if only.gradient >= 0.0 => {
                    found.floors.push(Floor { y: only.y, gradient: only.gradient })
                }
                _ => found.add_column(&mut column, body),
            }
            found.starts.push(found.floors.len() as u32);
        }
        found.with_cracks_bridged(body)
    }

    fn empty(window: &Window) -> Self {
        let columns = (window.side() * window.side()) as usize;
        let mut starts = Vec::with_capacity(columns + 1);
        starts.push(0);
        Self { window: *window, starts, floors: Vec::with_capacity(columns) }
    }

    /// Keeps the floors that are outside every solid and have no other floor just above.
    fn add_column(&mut self, crossings: &mut [Crossing], body: &Body) {
        crossings.order_by(|a, b| b.y.total_cmp(&a.y).then(b.gradient.total_cmp(&a.gradient)));
        let first = self.floors.len();
        let (mut ceiling, mut passed, mut depth) = (f32::INFINITY, 0, 0);
        for crossing in crossings.iter().filter(|crossing| crossing.gradient >= 0.0 && !crossing.floats) {
            while crossings[passed].y > crossing.y + body.height / 2.0 {
                depth += crossings[passed].winding;
                passed += 1;
            }
            if depth <= 0 && ceiling - crossing.y >= body.height - TOLERANCE {
                self.floors.push(Floor { y: crossing.y, gradient: crossing.gradient });
            }
            ceiling = crossing.y;
        }
        self.floors[first..].reverse();
        for surface in crossings.iter().filter(|crossing| crossing.floats) {
            self.add_surface(first, surface.y, crossings, body);
        }
    }

    /// Adds a floor to swim on to the column that begins at `first`, where the water is too deep to wade.
    fn add_surface(&mut self, first: usize, y: f32, crossings: &[Crossing], body: &Body) {
        let above = crossings.iter().take_while(|crossing| crossing.y > y + body.height / 2.0 - TOLERANCE);
        let taken = y - larger(body.draught(), 2.0 * body.step) - 2.0 * TOLERANCE..y + body.height;
        if above.map(|crossing| crossing.winding).sum::<i32>() <= 0
            && !self.floors[first..].iter().any(|floor| taken.contains(&floor.y))
        {
            let index = first + self.floors[first..].partition_point(|floor| floor.y < y);
            self.floors.insert(index, Floor { y, gradient: 0.0 });
        }
    }

    /// Gives a floor to a column that fell on a crack or a bevel between two floors that join.
    fn with_cracks_bridged(self, body: &Body) -> Self {
        let mut bridges: Vec<(usize, Floor)> = Vec::new();
        for z in 1..self.window.side() - 1 {
            for x in 1..self.window.side() - 1 {
                let (column, first) = (IVec2::new(x, z), bridges.len());
                let own = self.at(column);
                for across in [IVec2::X, IVec2::Y] {
                    for &before in self.at(column - across) {
                        let leaves_room = |other: &Floor| (other.y - before.y).abs() >= body.height;
                        if own.iter().all(leaves_room)
                            && bridges[first..].iter().all(|(_, bridge)| leaves_room(bridge))
                            && let Some(after) = self.joining(column + across, before, body)
                        {
                            bridges.push((
                                self.window.index(column),
                                Floor { y: (before.y + after.y) / 2.0, ..before },
                            ));
                        }
                    }
                }
            }
        }
        if bridges.is_empty() {
            return self;
        }

        let (mut bridged, mut bridges) = (Self::empty(&self.window), bridges.into_iter().peekable());
        for (index, span) in self.starts.windows(2).enumerate() {
            let first = bridged.floors.len();
            bridged.floors.extend(&self.floors[span[0] as usize..span[1] as usize]);
            while let Some((_, bridge)) = bridges.next_if(|(column, _)| *column == index) {
                bridged.floors.push(bridge);
                bridged.floors[first..].order_by(|a, b| a.y.total_cmp(&b.y));
            }
            bridged.starts.push(bridged.floors.len() as u32);
        }
        bridged
    }

    #[inline]
    pub fn at(&self, column: IVec2) -> &[Floor] {
        let index = self.window.index(column);
        &self.floors[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The floor of `column` that can be stepped to from `floor`, which is in the next one.
    #[inline]
    pub fn joining(&self, column: IVec2, floor: Floor, body: &Body) -> Option<Floor> {
        self.at(column).iter().rev().copied().find(|other| other.joins(floor, body))
    }

    pub fn lowest(&self) -> f32 {
        self.floors
            .iter()
            .fold(f32::INFINITY, |lowest, floor| if floor.y < lowest { floor.y } else { lowest })
    }

    /// The highest ground under a body's feet. On stairs, the steps ahead are ground and not obstacles.
    pub fn highest_underfoot(&self, column: IVec2, floor: Floor, body: &Body) -> f32 {
        let reach = foot_columns(body);
        let walk = |from: IVec2, floor: Floor, way: IVec2| {
            (1..=reach).scan(floor, move |floor, count| {
                *floor = self.joining(from + way * count, *floor, body)?;
                Some((from + way * count, *floor))
            })
        };
        let row =
            walk(column, floor, IVec2::X).chain(walk(column, floor, IVec2::NEG_X)).chain([(column, floor)]);
        let square = row.flat_map(|(from, floor)| {
            walk(from, floor, IVec2::Y).chain(walk(from, floor, IVec2::NEG_Y)).chain([(from, floor)])
        });
        square.fold(floor.y, |highest, (_, floor)| larger(highest, floor.y))
    }
}
