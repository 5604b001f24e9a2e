//! Up and down at a ledge: jumping onto it, falling from it into water, and swimming up to it.

use glam::Vec3;

use super::finder::{Finder, Rim, TOES};
use super::{Course, Means};
use crate::bake::drop_columns;
use crate::{Body, CellId, Direction, Surface, World};

pub(super) fn find(finder: &mut Finder<'_>) {
    for &rim in finder.rims.iter().flatten() {
        rim.ends().for_each(|way| from_ledge(finder, rim, way));
    }
    if !finder.world.geometry.fixtures.waters.is_empty() {
        finder.world.places.ids().for_each(|place| to_surface(finder, finder.world.places[place].cell));
    }
}

/// Joins a rim to the first floor below it that a body can get down to.
fn from_ledge(finder: &mut Finder<'_>, Rim { cell, at, .. }: Rim, way: Direction) {
    let world = finder.world;
    let (grid, body, speed) = (&world.grid, &world.body, world.player.speed as f32);
    for count in 1..=drop_columns(body) {
        let floors = grid.floors(grid.column(cell) + way.offset() * count);
        let Some(below) = floors.filter(|&floor| grid.height(floor) <= at.y + body.step).last() else {
            continue;
        };
        let foot = grid.middle(below);
        let (over, depth) = (foot.with_y(at.y), at.y - foot.y);
        let is_afloat = world.geometry.fixtures.is_afloat(body, foot);
        let can_jump = depth <= world.jump_reach() + crate::body::TOLERANCE;
        let [down, up] = [[cell, below], [below, cell]];
        if depth <= body.step || !(finder.wants(down) || finder.wants(up)) {
            return;
        }
        if !is_afloat && !can_jump {
            continue;
        }
        let chest = Vec3::Y * (body.height / 2.0).max(world.knee());
        if !world.rays.is_clear(at + chest, over + chest, Surface::STOPS_WALK) {
            return;
        }
        if !world.is_safe(&[at, over], world.knee()) || !world.is_safe(&[over, foot], TOES) {
            continue;
        }
        let (out, swimming) = (Course::new(at).go(over, speed), Body::climbing(speed));
        if is_afloat && is_flooded(world, foot, at.y) {
            finder.add(Means::Swim, down, out.go(foot, swimming), None);
        } else {
            let means = if is_afloat { Means::Dive } else { Means::Jump };
            finder.add(means, down, out.fall(foot.y, world.player.gravity as f32), None);
        }
        if is_afloat && is_flooded(world, foot, at.y - body.bank() - TOES) {
            finder.add(Means::Swim, up, Course::new(foot).go(over, swimming).go(at, speed), None);
        } else if let Some(course) = finder.wants(up).then(|| finder.jump(up)).flatten() {
            finder.add(Means::Jump, up, course, None);
        }
        return;
    }
}

/// Joins a floor under water to the one above it, which is the surface or a floor that is flooded too.
fn to_surface(finder: &mut Finder<'_>, cell: CellId) {
    let (world, grid) = (finder.world, &finder.world.grid);
    let Some(above) = grid.floors(grid.column(cell)).find(|&floor| grid.height(floor) > grid.height(cell))
    else {
        return;
    };
    let (bottom, top) = (grid.middle(cell), grid.middle(above));
    if is_flooded(world, bottom, top.y) && world.is_safe(&[bottom, top], TOES) {
        let speed = Body::climbing(world.player.speed as f32);
        finder.add(Means::Swim, [cell, above], Course::new(bottom).go(top, speed), None);
        finder.add(Means::Swim, [above, cell], Course::new(top).go(bottom, speed), None);
    }
}

/// Whether there is water all the way from a floor up to a height.
fn is_flooded(world: &World, floor: Vec3, top: f32) -> bool {
    let paces = ((top - floor.y) / world.body.draught()).ceil().max(1.0);
    let at = |pace: u32| floor.lerp(floor.with_y(top.max(floor.y + TOES)), pace as f32 / paces);
    (1..=paces as u32).all(|pace| world.geometry.fixtures.is_wet(at(pace)))
}

impl Finder<'_> {
    /// A jump between the middles of two cells. Nobody jumps while swimming.
    pub(super) fn jump(&self, cells: [CellId; 2]) -> Option<Course> {
        let (world, [from, to]) = (self.world, cells.map(|cell| self.world.grid.middle(cell)));
        let swims = world.geometry.fixtures.is_afloat(&world.body, from);
        (!swims).then(|| world.jump(from, to, |corners, sole| world.is_safe(corners, sole)))?
    }
}
