//! For a brain that means to go over all the floor, and to deal with entities more than once.

use footfall_level::Gather;
use footfall_world::{CellId, Direction, PlaceId, Surface};
use glam::Vec3;

use super::passage::each_way;
use super::{Destination, Navigator};
use crate::{Faculties, Familiarity};

/// Metres between corners that are told apart, and from any floor to the nearest spot.
const CORNERS_APART: f32 = 1.25;
const SPOT_WITHIN: f32 = 1.5;

/// Somewhere to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub cell: CellId,
    pub at: Vec3,
    pub is_corner: bool,
}

/// The places that a player knows a way to.
pub struct KnownReach(Vec<bool>);

impl Navigator<'_> {
    pub fn cell(&self) -> CellId {
        self.legs.cell()
    }

    pub fn familiarity(&self, place: PlaceId) -> Familiarity {
        self.map.familiarity(place)
    }

    /// The place that the player is in, and those that it could step to.
    pub fn places_at_hand(&self) -> impl Iterator<Item = PlaceId> {
        let links = self.scene.world.places.links(self.place()).iter();
        links.filter(|link| !link.is_drop).map(|link| link.to).chain([self.place()])
    }

    pub fn middle(&self, place: PlaceId) -> Spot {
        let place = self.scene.world.places[place];
        Spot { cell: place.cell, at: place.at, is_corner: false }
    }

    /// The corners of a seen place, and enough other spots that all of it is near one.
    pub fn spots(&self, place: PlaceId) -> Vec<Spot> {
        let (grid, middle) = (&self.scene.world.grid, self.middle(place));
        let (mut cells, mut done) = (vec![middle.cell], 0);
        let mut found: std::collections::BTreeSet<_> = cells.iter().copied().gather();
        while let Some(&cell) = cells.get(done) {
            let beside = Direction::ALL.into_iter().filter_map(|way| grid.step(cell, way));
            cells.extend(beside.filter(|&next| grid.place(next) == place && found.insert(next)));
            done += 1;
        }
        let is_corner = |&cell: &CellId| {
            let [east, west, south, north] = Direction::ALL.map(|way| grid.step(cell, way).is_none());
            (east || west) && (south || north)
        };
        let corners = cells.iter().rev().copied().filter(is_corner).map(|cell| (cell, true, CORNERS_APART));
        let mut spots: Vec<Spot> = Vec::new();
        for (cell, is_corner, apart) in corners.chain(cells.iter().map(|&cell| (cell, false, SPOT_WITHIN))) {
            let at = grid.middle(cell);
            if spots.iter().all(|spot| spot.at.distance(at) > apart) {
                spots.push(Spot { cell, at, is_corner });
            }
        }
        spots
    }

    /// Begins a search outward from the player, which lasts until the next search or plan.
    pub fn begin_nearest(&mut self) {
        self.route.search.begin(self.place());
    }

    /// The next place that a known way leads to, with the metres that the way feels like.
    pub fn next_nearest(&mut self) -> Option<(PlaceId, f32)> {
        let (place, cost) = self.route.search.settle()?;
        if self.knows(place) {
            each_way(self.scene, self.rules, self.route, place, |route, to, _, effort| {
                route.search.offer(to, place, cost + effort, || 0.0);
            });
        }
        Some((place, cost))
    }

    pub fn known_reach(&mut self) -> KnownReach {
        let mut reach = vec![false; self.scene.world.places.len()];
        self.begin_nearest();
        while let Some((place, _)) = self.next_nearest() {
            reach[place.index()] = true;
        }
        KnownReach(reach)
    }

    pub fn is_within(&self, destination: Destination, KnownReach(reach): &KnownReach) -> bool {
        match destination {
            Destination::Cell(cell) => reach[self.scene.world.grid.place(cell).index()],
            Destination::Entity(entity) => self.scene.props[entity].is_within(reach),
            Destination::Blocker(blocker) => {
                self.scene.doorsteps[blocker].iter().any(|place| reach[place.index()])
            }
        }
    }

    /// A route also ends where a door turns out to be locked.
    pub fn is_at(&self, destination: Destination) -> bool {
        match destination {
            Destination::Cell(cell) => self.legs.cell() == cell,
            Destination::Entity(entity) => self.scene.props[entity].approach_in(self.place()).is_some(),
            Destination::Blocker(blocker) => self.scene.doorsteps[blocker].contains(&self.place()),
        }
    }

    /// The nearest that a player can stand to an entity that it has noticed.
    pub fn nearest_cell(&self, entity: usize) -> Option<CellId> {
        self.scene.props[entity].anchor
    }
}

impl Faculties<'_> {
    /// Where an entity is that the player has noticed before, if it could see it by turning to it.
    pub fn glimpse(&self, entity: usize) -> Option<Vec3> {
        let (scene, terrain, feet) = (self.navigator.scene, self.navigator.terrain(), self.navigator.feet());
        let (world, prop) = (&scene.world, &scene.props[entity]);
        if !terrain.has_appeared(entity) || self.is_destroyed(entity) {
            return None;
        }
        let (figure, eye) = (self.fight.figure(&scene.arena, entity), world.eye(feet));
        let shift = figure.foot - prop.foot();
        let range = world.player.sight as f32;
        let is_clear = |point: Vec3| {
            world.occluders(feet.y, point).is_none_or(|stops: Surface| terrain.is_clear(eye, point, stops))
        };
        let shows = || {
            if shift == Vec3::ZERO {
                prop.sight_points.iter().any(|&point| is_clear(point))
            } else {
                is_clear(figure.bulk.chest(figure.foot, eye))
            }
        };
        (prop.distance_squared(eye - shift) <= range * range && shows()).then_some(figure.foot)
    }

    /// Whether the player has destroyed an enemy or a nest.
    pub fn is_destroyed(&self, entity: usize) -> bool {
        self.fight.is_destroyed(&self.navigator.scene.arena, entity)
    }
}
