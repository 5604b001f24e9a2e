//! What every search for crossings shares: the rims of the floors, the room for a body, and the list so far.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::{Course, Crossing, Means, Timetable};
use crate::bake::{SOLE, Sweep, distance_to};
use crate::body::TOLERANCE;
use crate::{CellId, Direction, PlaceId, Surface, World};

/// Metres of rise within which a slanting leg is tested in one piece.
const SLICE: f32 = 0.15;
const MOST_SLICES: f32 = 64.0;
/// Metres above the feet that must clear everything in flight.
pub(super) const TOES: f32 = 0.02;

/// A cell where the floor ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rim {
    pub cell: CellId,
    pub at: Vec3,
    /// For each [`Direction`], whether no step leads that way.
    ends: [bool; 4],
}

impl Rim {
    pub fn ends(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&way| self.ends[way as usize])
    }

    /// Whether the floor ends more or less toward an offset `(x, z)`.
    pub fn faces(self, offset: Vec2) -> bool {
        self.ends().any(|way| way.offset().as_vec2().dot(offset) > 0.3 * offset.length())
    }
}

pub(super) struct Finder<'a> {
    pub world: &'a World,
    /// By place.
    pub rims: &'a [Vec<Rim>],
    pub found: Vec<Crossing>,
    /// The ends of each, and the blockers that it meets. One that a door may shut leaves room for another.
    joined: BTreeSet<([PlaceId; 2], Vec<usize>)>,
}

impl<'a> Finder<'a> {
    pub fn new(world: &'a World, rims: &'a [Vec<Rim>]) -> Self {
        Self { world, rims, found: Vec::new(), joined: BTreeSet::new() }
    }

    /// Whether nothing leads straight from one cell's place to the other's yet.
    pub fn wants(&self, cells: [CellId; 2]) -> bool {
        let [from, to] = cells.map(|cell| self.world.grid.place(cell));
        from != to
            && self.world.places.links(from).iter().all(|link| link.to != to)
            && !self.joined.contains(&([from, to], Vec::new()))
    }

    pub fn add(&mut self, means: Means, cells: [CellId; 2], course: Course, timetable: Option<Timetable>) {
        if self.wants(cells) {
            let crossing = Crossing { timetable, ..Crossing::new(self.world, means, cells, course) };
            if self.joined.insert((crossing.places, crossing.blockers.clone())) {
                self.found.push(crossing);
            }
        }
    }

    /// The places that so many links lead to on foot, with no gate between, in order.
    pub fn around(&self, place: PlaceId, links: usize) -> Vec<PlaceId> {
        let (places, mut near) = (&self.world.places, vec![place]);
        for _ in 0..links {
            let open = near.iter().filter(|&&own| own == place || places.gates.at(own).is_none());
            let walks = open.flat_map(|&own| places.links(own)).filter(|link| !link.is_drop);
            near.extend(walks.map(|link| link.to).collect::<Vec<_>>());
            near.sort_unstable();
            near.dedup();
        }
        near
    }

    /// Keeps the first of those that lie a short walk from one another, and at most `most` in all.
    pub fn thinned<T>(&self, all: impl Iterator<Item = (CellId, T)>, most: usize) -> Vec<(CellId, T)> {
        let mut covered = BTreeSet::new();
        let is_new = |(cell, _): &(CellId, T)| {
            let place = self.world.grid.place(*cell);
            let is_new = !covered.contains(&place);
            if is_new && self.world.places.gates.at(place).is_none() {
                covered.extend(self.around(place, 2));
            }
            is_new
        };
        all.filter(is_new).take(most).collect()
    }

    /// The places whose middles lie within so many metres of a box, seen from above.
    pub fn places_near(&self, min: Vec3, max: Vec3, reach: f32) -> impl Iterator<Item = PlaceId> + use<'a> {
        let (world, half) = (self.world, (max - min).with_y(0.0).max_element() / 2.0);
        let sites = world.grid.sites_around((min + max) / 2.0, half + reach);
        sites.flat_map(|site| site.places()).map(PlaceId).filter(move |&place| {
            let at = world.places[place].at;
            (at - at.clamp(min, max)).with_y(0.0).length_squared() <= reach * reach
        })
    }
}

pub(super) fn rims(world: &World) -> Vec<Vec<Rim>> {
    let (grid, mut rims) = (&world.grid, vec![Vec::new(); world.places.len()]);
    let sides = if world.body.planar { 2 } else { 4 };
    for cell in grid.rims() {
        let ends = Direction::ALL.map(|way| (way as usize) < sides && grid.step(cell, way).is_none());
        if ends.contains(&true) {
            rims[grid.place(cell).index()].push(Rim { cell, at: grid.middle(cell), ends });
        }
    }
    rims
}

impl World {
    /// Whether a body that follows a line meets nothing fixed, and keeps out of the way of all that moves.
    pub(super) fn is_safe(&self, corners: &[Vec3], sole: f32) -> bool {
        let movers = &self.geometry.fixtures.movers;
        let is_hit = |sweep: Sweep| {
            let (min, max) = Sweep { bottom: sweep.feet - SOLE, ..sweep }.bounds(self.body.radius);
            movers
                .within(min, max)
                .any(|(_, mover)| mover.swept.meets(&mover.exposed(sweep), self.body.radius))
        };
        self.fits(corners, sole) && (movers.is_empty() || !self.sweeps(corners).any(is_hit))
    }

    /// Whether a body that follows a line meets nothing fixed. Its width passes over what is lower than a step, and
    /// its middle only over what is lower than `sole` metres.
    pub(super) fn fits(&self, corners: &[Vec3], sole: f32) -> bool {
        let (stops, sole) = (Surface::STOPS_WALK.with(Surface::DEADLY, true), Vec3::Y * sole);
        let width = self.body.radius - TOLERANCE;
        let is_clear = |sweep: Sweep| {
            let (min, max) = Sweep { bottom: sweep.feet - SOLE, ..sweep }.bounds(width);
            self.rays.within(min, max).into_iter().map(|index| &self.geometry.triangles[index]).all(
                |triangle| {
                    let bottom = if triangle.surface.has(Surface::DEADLY) { min.y } else { sweep.bottom };
                    let meets = triangle.surface.has(stops)
                        && triangle.max().y > bottom
                        && triangle.min().y < sweep.top;
                    !meets || distance_to(triangle.corners, &sweep, bottom) >= width
                },
            )
        };
        corners.windows(2).all(|leg| self.rays.is_clear(leg[0] + sole, leg[1] + sole, stops))
            && self.sweeps(corners).all(is_clear)
    }

    /// Metres above the feet that the middle of a body on foot must clear.
    pub(super) fn knee(&self) -> f32 {
        self.body.step + TOES
    }

    fn sweeps(&self, corners: &[Vec3]) -> impl Iterator<Item = Sweep> {
        corners.windows(2).flat_map(move |leg| {
            let rise = (leg[1].y - leg[0].y).abs().min((leg[1] - leg[0]).with_y(0.0).length() * MOST_SLICES);
            let slices = (rise / SLICE).ceil().clamp(1.0, MOST_SLICES);
            let at = move |slice: u32| leg[0].lerp(leg[1], slice as f32 / slices);
            (0..slices as u32).map(move |slice| Sweep::of(&self.body, at(slice), at(slice + 1)))
        })
    }
}
