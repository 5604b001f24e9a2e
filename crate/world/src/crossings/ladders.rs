//! Climbing between the floors that a ladder passes.

use footfall_level::Sort;
use glam::{Vec3, Vec3Swizzles};

use super::finder::{Finder, TOES};
use super::{Course, Means};
use crate::{Body, CellId, Hull, World};

/// Metres beyond a body's radius that a cell may lie from a ladder.
const REACH: f32 = 0.75;
/// Metres that a player goes between a cell and the line that it climbs.
const LONGEST_STRIDE: f32 = 2.0;
/// Lines up a ladder that are tried. Each is a bit of a mask.
const MOST_LINES: usize = 64;
const MOST_STOPS: usize = 32;

pub(super) fn find(finder: &mut Finder<'_>, ladder: &Hull) {
    let world = finder.world;
    let lines = lines(world, ladder);
    let stop = |cell: CellId| {
        let at = world.grid.middle(cell);
        let serves = |line: &Vec3| {
            line.xz().distance(at.xz()) <= LONGEST_STRIDE
                && world.is_safe(&[at, line.with_y(at.y)], world.knee())
        };
        let mask = lines
            .iter()
            .zip(0..)
            .filter(|(line, _)| serves(line))
            .fold(0_u64, |mask, (_, bit)| mask | 1 << bit);
        (mask != 0).then_some((cell, mask))
    };
    let stops = finder.thinned(beside(finder, ladder).into_iter().filter_map(stop), MOST_STOPS);
    let (speed, grid) = (world.player.speed as f32, &world.grid);
    for (&(first, from_mask), &(last, to_mask)) in
        stops.iter().flat_map(|from| stops.iter().map(move |to| (from, to)))
    {
        let (from, to) = (grid.middle(first), grid.middle(last));
        if (to.y - from.y).abs() <= world.body.step {
            continue;
        }
        let shared = lines.iter().zip(0..).filter(|(_, bit)| (from_mask & to_mask) >> bit & 1 == 1);
        let mut climbs = shared.map(|(line, _)| [line.with_y(from.y), line.with_y(to.y)]);
        if let Some([on, off]) = climbs.find(|ends| world.is_safe(ends, TOES)) {
            let course = Course::new(from).go(on, speed).go(off, Body::climbing(speed)).go(to, speed);
            finder.add(Means::Climb, [first, last], course, None);
        }
    }
}

/// The spots, seen from above, from which a climber has the ladder in reach; the nearest to its middle first.
fn lines(world: &World, ladder: &Hull) -> Vec<Vec3> {
    let (body, mut middle) = (&world.body, ladder.centre());
    let across = if body.planar { 0 } else { 12 };
    middle.z = if body.planar { body.cell / 2.0 } else { middle.z };
    let offsets =
        (-across..=across).flat_map(|z| (-12..=12).map(move |x| Vec3::new(x as f32, 0.0, z as f32)));
    let holds = |&line: &Vec3| {
        let sweep =
            crate::bake::Sweep::of(body, line.with_y(ladder.min.y - body.step), line.with_y(ladder.max.y));
        ladder.meets(&sweep, body.radius + body.cell)
    };
    let mut lines: Vec<Vec3> =
        offsets.map(|offset| middle + offset * (0.6 * body.radius)).filter(holds).collect();
    lines.order_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
    lines.truncate(MOST_LINES);
    lines
}

/// For each place beside a ladder, its cell nearest to the ladder's middle; the nearest first.
fn beside(finder: &Finder<'_>, ladder: &Hull) -> Vec<CellId> {
    let (grid, body, middle) = (&finder.world.grid, &finder.world.body, ladder.centre());
    let (column, most) = (grid.column_at(middle), (2.0 * LONGEST_STRIDE / body.cell) as i32);
    let square = (-most..=most).flat_map(|z| (-most..=most).map(move |x| column + glam::IVec2::new(x, z)));
    let is_near = |&cell: &CellId| {
        let at = grid.middle(cell);
        (ladder.min.y - body.height..=ladder.max.y + body.step).contains(&at.y)
            && at.xz().distance(at.clamp(ladder.min, ladder.max).xz()) <= body.radius + REACH
    };
    let mut cells: Vec<CellId> = square.flat_map(|column| grid.floors(column)).filter(is_near).collect();
    let away = |cell: &CellId| grid.middle(*cell).xz().distance_squared(middle.xz());
    cells.order_by(|a, b| away(a).total_cmp(&away(b)));
    let mut met = std::collections::BTreeSet::new();
    cells.retain(|&cell| met.insert(grid.place(cell)));
    cells
}
