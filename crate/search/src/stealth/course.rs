//! The ways on from a cell that are no step of the grid: drops, jumps, climbs, swims, rides and teleporters.

use footfall_world::{CellId, Crossing, Direction, Means, Timetable, World};
use glam::DVec3;

use super::motion::Interval;

/// A straight part of a way, which begins so many seconds into it. A teleporter's takes no time.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: DVec3,
    pub to: DVec3,
    pub during: Interval,
}

pub(super) struct Course {
    pub legs: Vec<Leg>,
    pub end: CellId,
    /// When it can begin, if a moving block decides that.
    pub timetable: Option<Timetable>,
}

impl Course {
    fn new(world: &World, from: CellId, points: impl IntoIterator<Item = (f64, DVec3)>, end: CellId) -> Self {
        let mut last = (0.0, middle(world, from));
        let leg = |(seconds, to)| {
            let (begins, from) = std::mem::replace(&mut last, (seconds, to));
            Leg { from, to, during: [begins, seconds] }
        };
        Self { legs: points.into_iter().map(leg).collect(), end, timetable: None }
    }

    pub fn seconds(&self) -> f64 {
        self.legs.last().map_or(0.0, |leg| leg.during[1])
    }

    /// One that ends on a teleporter goes on to where that leads. `None` if it leads to no floor.
    fn sent_on(mut self, world: &World) -> Option<Self> {
        if is_teleporter(world, self.end) {
            let arrival =
                world.crossings[world.crossings.teleport_from(world.grid.place(self.end))?].cells[1];
            let [from, to] = [self.end, arrival].map(|cell| middle(world, cell));
            self.legs.push(Leg { from, to, during: [self.seconds(); 2] });
            self.end = arrival;
        }
        Some(self)
    }
}

fn middle(world: &World, cell: CellId) -> DVec3 {
    world.grid.middle(cell).as_dvec3()
}

pub(super) fn is_teleporter(world: &World, cell: CellId) -> bool {
    world.places.gates.at(world.grid.place(cell)).is_some_and(|gate| gate.teleporter.is_some())
}

pub(super) fn leaving(world: &World, from: CellId) -> impl Iterator<Item = Course> {
    let (here, speed) = (middle(world, from), world.player.speed);
    let steps = Direction::ALL.map(|way| world.grid.step(from, way));
    let onto_teleporters =
        steps.into_iter().flatten().filter(|&to| is_teleporter(world, to)).map(move |to| {
            Course::new(world, from, [(here.distance(middle(world, to)) / speed, middle(world, to))], to)
        });
    // Out over the edge and then down, no faster than a walk or a fall.
    let landings = steps.contains(&None).then(|| world.grid.landings(from));
    let drops = landings.into_iter().flatten().map(move |to| {
        let landing = middle(world, to);
        let (over, depth) = (landing.with_y(here.y), here.y - landing.y);
        let (out, down) = (here.distance(over) / speed, (2.0 * depth / world.player.gravity).sqrt());
        Course::new(world, from, [(out, over), (out + down.max(depth / speed), landing)], to)
    });
    let crossings = world.crossings.leaving(world.grid.place(from)).map(|(_, crossing)| crossing);
    let crossings =
        crossings.filter(move |own| own.cells[0] == from && !matches!(own.means, Means::Teleport(_)));
    let crossings = crossings.map(move |Crossing { course, cells, timetable, .. }| {
        let points = course.times().iter().zip(course.corners()).skip(1);
        let points = points.map(|(&seconds, corner)| (seconds.into(), corner.as_dvec3()));
        Course { timetable: *timetable, ..Course::new(world, from, points, cells[1]) }
    });
    onto_teleporters.chain(drops).chain(crossings).filter_map(|course| course.sent_on(world))
}
