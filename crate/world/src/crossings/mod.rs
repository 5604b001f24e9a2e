//! The ways between places that are neither a walk nor a drop.
//!
//! Each is found once, with the exact course that the feet take and the body's room along it. A player then only
//! has to follow that course.

mod course;
mod dashes;
mod deck;
mod finder;
mod gaps;
mod jump;
mod ladders;
mod ledges;
mod rides;

use footfall_level::Sort;
use glam::Vec3;

use crate::{CellId, PlaceId, World};
pub use course::Course;
use finder::Finder;

/// How a crossing is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Jump,
    /// Up or down a ladder.
    Climb,
    /// Up, down or out of water.
    Swim,
    /// A fall into water, from any height.
    Dive,
    /// On a moving block, boarding the one with this number.
    Ride(usize),
    /// Through the way of a moving block, while it is elsewhere.
    Dash,
    /// By the teleporter with this number.
    Teleport(usize),
}

impl Means {
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Climb => "climb",
            Self::Swim => "swim",
            Self::Dive => "dive",
            Self::Ride(_) => "ride",
            Self::Dash => "dash",
            Self::Teleport(_) => "teleport",
        }
    }
}

/// When a crossing that depends on moving blocks can begin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timetable {
    /// Seconds. It may lie before 0 or past the period.
    pub first: f64,
    pub period: f64,
}

impl Timetable {
    /// Seconds from `now` to the next departure.
    pub fn wait(self, now: f64) -> f64 {
        (self.first - now).rem_euclid(self.period)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    pub means: Means,
    /// Where it begins and ends.
    pub cells: [CellId; 2],
    pub places: [PlaceId; 2],
    /// From the middle of one cell to the middle of the other.
    pub course: Course,
    pub timetable: Option<Timetable>,
    /// Those that the body meets on the way.
    pub blockers: Vec<usize>,
    /// Metres of walking between its cells and the middles of their places.
    pub approach: f32,
}

impl Crossing {
    fn new(world: &World, means: Means, cells: [CellId; 2], course: Course) -> Self {
        let places = cells.map(|cell| world.grid.place(cell));
        let walk = |end: usize| world.places[places[end]].at.distance(world.grid.middle(cells[end]));
        let is_teleport = matches!(means, Means::Teleport(_));
        let blockers = if is_teleport { Vec::new() } else { world.blockers_along(course.corners()) };
        Self { means, cells, places, course, timetable: None, blockers, approach: walk(0) + walk(1) }
    }

    /// The line that a path shows for it. A jump is its chord.
    pub fn outline(&self) -> Vec<Vec3> {
        match self.means {
            Means::Jump | Means::Dive => vec![self.course.corners()[0], self.course.end()],
            _ => self.course.corners().to_vec(),
        }
    }

    /// Metres along its outline. A teleporter covers none.
    pub fn length(&self) -> f32 {
        let corners = self.course.corners();
        match self.means {
            Means::Teleport(_) => 0.0,
            Means::Jump | Means::Dive => corners[0].distance(self.course.end()),
            _ => corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum(),
        }
    }

    /// Seconds that it takes, with the mean wait.
    pub fn seconds(&self) -> f32 {
        self.course.seconds() + self.timetable.map_or(0.0, |timetable| timetable.period as f32 / 2.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crossings {
    /// In the order of the places that they leave.
    all: Vec<Crossing>,
    /// For each place, where its own begin; and then the end. It is empty in a level without any.
    starts: Vec<u32>,
}

impl Crossings {
    #[inline(never)]
    pub(crate) fn find(world: &World) -> Self {
        let (mut all, fixtures) = (teleports(world), &world.geometry.fixtures);
        let (jumps, swims) = (world.jump_reach() > 0.0, !fixtures.waters.is_empty());
        if jumps || swims || !fixtures.ladders.is_empty() || !fixtures.movers.is_empty() {
            // Between two places the first that is found is kept, so the surest come first.
            let rims = finder::rims(world);
            let mut finder = Finder::new(world, &rims);
            fixtures.ladders.iter().for_each(|ladder| ladders::find(&mut finder, ladder));
            if jumps || swims {
                ledges::find(&mut finder);
            }
            if jumps {
                gaps::find(&mut finder);
            }
            fixtures.movers.iter().for_each(|mover| dashes::find(&mut finder, mover));
            rides::find(&mut finder);
            all.append(&mut finder.found);
        }
        all.order_by_key(|crossing| crossing.places[0]);
        let places = if all.is_empty() { 0 } else { world.places.len() as u32 + 1 };
        let start = |place: u32| all.partition_point(|crossing| crossing.places[0].0 < place) as u32;
        Self { starts: (0..places).map(start).collect(), all }
    }

    /// Those that leave a place, each with its number.
    #[inline]
    pub fn leaving(&self, place: PlaceId) -> impl Iterator<Item = (usize, &Crossing)> {
        let range = self.starts.get(place.index()..place.index() + 2).map_or(0..0, |ends| ends[0]..ends[1]);
        range.map(|index| (index as usize, &self.all[index as usize]))
    }

    /// The number of the one that a teleporter's place is left by.
    pub fn teleport_from(&self, place: PlaceId) -> Option<usize> {
        self.leaving(place).find(|(_, way)| matches!(way.means, Means::Teleport(_))).map(|found| found.0)
    }
}

impl std::ops::Deref for Crossings {
    type Target = [Crossing];

    fn deref(&self) -> &[Crossing] {
        &self.all
    }
}

/// Seconds after which two motions are both back where they were, if that takes few rounds of the longer.
fn common_period(first: f64, second: f64) -> Option<f64> {
    const MOST_ROUNDS: u32 = 12;
    let (short, long) = (first.min(second), first.max(second));
    let mut periods = (1..=MOST_ROUNDS).map(|rounds| long * f64::from(rounds));
    periods.find(|period| (period / short - (period / short).round()).abs() < 1e-6)
}

fn teleports(world: &World) -> Vec<Crossing> {
    let teleporters = &world.geometry.fixtures.teleporters;
    let arrivals: Vec<_> = teleporters.iter().map(|teleporter| world.arrival(teleporter)).collect();
    let from = |place: PlaceId| {
        let teleporter = world.places.gates.at(place)?.teleporter?;
        let cells = [world.places[place].cell, arrivals[teleporter]?];
        let course = Course::new(world.places[place].at).then(world.grid.middle(cells[1]), 0.0);
        Some(Crossing::new(world, Means::Teleport(teleporter), cells, course))
    };
    if teleporters.is_empty() { Vec::new() } else { world.places.ids().filter_map(from).collect() }
}
