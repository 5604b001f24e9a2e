//! The spots that a player can reach from the start, and the straight walks between them.

use footfall_level::{Problem, limits};
use footfall_world::{CellId, Direction, World};
use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::course::{self, Course, Leg};

/// The middle of a cell of the walk grid, by number. The start itself comes last.
pub(super) type Spot = u32;

const NOWHERE: Spot = Spot::MAX;
/// More would not fit in a browser's memory.
const MOST_SPOTS: usize = 2_000_000;
/// Metres that the ground may lie off a walk that skips cells.
const UNEVEN: f32 = 0.11;

/// Bearings from +x round to +z and on, each as cells along x and z. The worst detour among them is under 3 %.
#[rustfmt::skip]
pub(super) const BEARINGS: [[i8; 2]; 16] = [
    [1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1],
    [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1],
];

/// From one spot to another.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: Spot,
    pub to: Spot,
    /// The number of its course. Without one it is a straight walk.
    course: Option<u32>,
}

impl Way {
    pub fn walk(from: Spot, to: Spot) -> Self {
        Self { from, to, course: None }
    }

    pub fn is_walk(self) -> bool {
        self.course.is_none()
    }
}

pub(super) struct Floor {
    /// Where the feet are.
    feet: Vec<Vec3>,
    walks: Vec<[Spot; 16]>,
    /// The ways that are no step of the grid, in the order of the spots that they leave.
    pub one_ways: Vec<Way>,
    courses: Vec<Course>,
    /// Metres a second.
    pub speed: f64,
}

impl Floor {
    pub fn new(world: &World, start: Vec3, first: CellId) -> Result<Self, Problem> {
        let World { grid, player, .. } = world;
        let (one_ways, courses) = Default::default();
        let mut floor = Self { feet: Vec::new(), walks: Vec::new(), one_ways, courses, speed: player.speed };
        let (mut cells, mut spots) = (vec![first], FxHashMap::from_iter([(first, 0)]));
        while let Some(&cell) = cells.get(floor.feet.len()) {
            if cells.len() > MOST_SPOTS {
                let area = limits::grouped((MOST_SPOTS as f32 * grid.cell_size() * grid.cell_size()) as u64);
                let cause = format!("stealth is solved on up to {area} m² of floor, and more can be reached");
                return Err(Problem::new("", cause));
            }
            let mut number = |cell: CellId| {
                *spots.entry(cell).or_insert_with(|| {
                    cells.push(cell);
                    cells.len() as Spot - 1
                })
            };
            let (from, mut walks) = (floor.feet.len() as Spot, [NOWHERE; 16]);
            let sides = [Direction::PlusX, Direction::PlusZ, Direction::MinusX, Direction::MinusZ];
            for (quarter, way) in sides.into_iter().enumerate() {
                let next = grid.step(cell, way).filter(|&next| !course::is_teleporter(world, next));
                walks[4 * quarter] = next.map_or(NOWHERE, &mut number);
            }
            for course in course::leaving(world, cell) {
                floor.one_ways.push(Way {
                    from,
                    to: number(course.end),
                    course: Some(floor.courses.len() as u32),
                });
                floor.courses.push(course);
            }
            floor.feet.push(grid.middle(cell));
            floor.walks.push(walks);
        }
        floor.add_between(2);
        floor.add_between(1);
        floor.add_start(start);
        Ok(floor)
    }

    /// Adds each bearing that lies `apart` from two known ones, where those lead to one spot in either order. The
    /// grid has measured the body along all four sides of that shape, so it also fits across.
    fn add_between(&mut self, apart: usize) {
        for (from, bearing) in
            self.spots().flat_map(|spot| (apart..16).step_by(2 * apart).map(move |way| (spot, way)))
        {
            let (left, right) = (bearing - apart, (bearing + apart) % 16);
            let by = |first, second| {
                self.walk(from, first).and_then(|side| Some((side, self.walk(side, second)?)))
            };
            if let (Some((one, to)), Some((other, same))) = (by(left, right), by(right, left)) {
                let y = |spot: Spot| self.feet[spot as usize].y;
                let is_even = apart > 1 || (y(one) + y(other) - y(from) - y(to)).abs() <= 2.0 * UNEVEN;
                if to == same && is_even {
                    self.walks[from as usize][bearing] = to;
                }
            }
        }
    }

    fn add_start(&mut self, start: Vec3) {
        let from = self.feet.len() as Spot;
        let around: Option<Vec<Spot>> = (0..16).step_by(2).map(|bearing| self.walk(0, bearing)).collect();
        let ends = [0].into_iter().chain(around.unwrap_or_default());
        self.one_ways.extend(ends.map(|to| Way::walk(from, to)));
        self.feet.push(start);
        self.walks.push([NOWHERE; 16]);
    }

    pub fn start(&self) -> Spot {
        self.feet.len() as Spot - 1
    }

    pub fn spots(&self) -> std::ops::Range<Spot> {
        0..self.feet.len() as Spot
    }

    #[inline]
    pub fn feet(&self, spot: Spot) -> DVec3 {
        self.feet[spot as usize].as_dvec3()
    }

    #[inline]
    pub fn walk(&self, from: Spot, bearing: usize) -> Option<Spot> {
        Some(self.walks[from as usize][bearing]).filter(|&to| to != NOWHERE)
    }

    /// Every way on from a spot.
    pub fn ways(&self, from: Spot) -> impl Iterator<Item = Way> {
        let walks = (0..16).filter_map(move |bearing| Some(Way::walk(from, self.walk(from, bearing)?)));
        let first = self.one_ways.partition_point(|way| way.from < from);
        walks.chain(self.one_ways[first..].iter().copied().take_while(move |way| way.from == from))
    }

    #[inline]
    pub fn seconds(&self, way: Way) -> f64 {
        match way.course {
            Some(course) => self.courses[course as usize].seconds(),
            None => self.feet(way.from).distance(self.feet(way.to)) / self.speed,
        }
    }

    /// Where the feet go.
    #[inline]
    pub fn legs(&self, way: Way) -> impl Iterator<Item = Leg> {
        let walk =
            || Leg { from: self.feet(way.from), to: self.feet(way.to), during: [0.0, self.seconds(way)] };
        let course = way.course.map_or(&[][..], |course| &self.courses[course as usize].legs);
        way.is_walk().then(walk).into_iter().chain(course.iter().copied())
    }

    /// Seconds from `now` until a way can be set off on.
    #[inline]
    pub fn wait(&self, way: Way, now: f64) -> f64 {
        let timetable = way.course.and_then(|course| self.courses[course as usize].timetable);
        timetable.map_or(0.0, |timetable| timetable.wait(now))
    }
}
