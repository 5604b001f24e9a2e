//! Crossing the way of a moving block on foot, while it is elsewhere.

use glam::{IVec2, Vec3};

use super::finder::{Finder, Rim};
use super::{Course, Means, Timetable, common_period};
use crate::bake::Sweep;
use crate::{CellId, Mover, World};

/// Metres.
const LONGEST: f32 = 24.0;
/// The moments of a round at which setting off is tried.
const DEPARTURES: u32 = 48;
const WAYS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(super) fn find(finder: &mut Finder<'_>, mover: &Mover) {
    let (world, rims) = (finder.world, finder.rims);
    for place in finder.places_near(mover.swept.min, mover.swept.max, 2.0 * world.body.tile()) {
        let mut near = None;
        for (&rim, way) in rims[place.index()].iter().flat_map(|rim| WAYS.map(|way| (rim, IVec2::from(way))))
        {
            let Some((to, course)) = across(world, mover, rim, way) else { continue };
            let near = near.get_or_insert_with(|| finder.around(place, 3));
            let is_detour =
                near.binary_search(&world.grid.place(to)).is_err() && finder.wants([rim.cell, to]);
            if is_detour
                && world.fits(course.corners(), world.knee())
                && let Some(timetable) = timetable(world, &course)
            {
                finder.add(Means::Dash, [rim.cell, to], course, Some(timetable));
            }
        }
    }
}

/// The straight walk from a rim through where a block passes, to the first cell beyond.
fn across(world: &World, mover: &Mover, rim: Rim, way: IVec2) -> Option<(CellId, Course)> {
    let (grid, speed) = (&world.grid, world.player.speed as f32);
    let pace = Vec3::new(way.x as f32, 0.0, way.y as f32) * grid.cell_size();
    if (world.body.planar && way.y != 0)
        || !rim.faces(way.as_vec2())
        || !mover.ever_hits(&world.body, rim.at + pace)
    {
        return None;
    }
    let mut course = Course::new(rim.at);
    for count in 1..=(LONGEST / pace.length()) as i32 {
        let ground = world.footing(course.end() + pace).ok()?;
        let mut floors = grid.floors(grid.column(rim.cell) + way * count);
        if let Some(cell) = floors.find(|&cell| (grid.height(cell) - ground.y).abs() <= world.body.step) {
            return Some((cell, course.go(grid.middle(cell), speed)));
        }
        course = course.go(ground, speed);
    }
    None
}

/// When a course can be set off on so that no moving block meets the body.
fn timetable(world: &World, course: &Course) -> Option<Timetable> {
    let (body, (start, end)) = (&world.body, (course.corners()[0], course.end()));
    let (min, max) = Sweep::of(body, start, end).bounds(body.touch());
    let movers: Vec<&Mover> =
        world.geometry.fixtures.movers.within(min - body.height, max).map(|found| found.1).collect();
    let period = movers.iter().try_fold(movers.first()?.motion.period, |period, mover| {
        common_period(period, mover.motion.period)
    })?;
    let is_clear = |&first: &f64| movers.iter().all(|mover| mover.misses(body, course, first, body.touch()));
    let mut departures = (0..DEPARTURES).map(|count| period * f64::from(count) / f64::from(DEPARTURES));
    departures.find(is_clear).map(|first| Timetable { first, period })
}
