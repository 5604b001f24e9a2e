//! Planning a route on the mental map.

use footfall_world::{CellId, Link, PlaceId};
use glam::Vec3;

use super::Navigator;
use crate::MODEL;
use crate::legs::Waypoint;

/// Above 1, the search settles for a nearly shortest route, as people do, and looks at far fewer places.
const HASTE: f32 = 1.15;
/// Metres of walking that a metre of height is expected to take where the way is not known.
const CLIMB: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Cell(CellId),
    /// Anywhere that this entity can be visited from.
    Entity(usize),
}

/// A remembered hazard to keep away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fear {
    pub at: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// Metres within which it hurts. At 0 it has no edge, and the fear of it fades with distance.
    pub radius: f32,
}

impl Fear {
    #[inline]
    fn felt_at(&self, at: Vec3) -> f32 {
        let apart = self.at.distance_squared(at);
        let edge = self.radius + 1.0;
        self.strength * if self.radius > 0.0 { f32::from(apart < edge * edge) } else { MODEL.nearness(apart) }
    }
}

impl Navigator<'_> {
    /// Sets off on the best way over known floor, or else toward the most promising edge of the known map.
    /// A careful player gives its `fears`. Returns false if there is no way at all.
    pub fn plan(&mut self, destination: Destination, fears: Option<impl Iterator<Item = Fear>>) -> bool {
        let unknown_cost = MODEL.unknown_cost[usize::from(fears.is_some())];
        self.legs.stop();
        self.route.clear();
        self.route.fears.clear();
        self.route.fears.extend(fears.into_iter().flatten());

        let (aim, likely_cell) = match destination {
            Destination::Cell(cell) => (self.scene.world.grid.middle(cell), Some(cell)),
            Destination::Entity(entity) => (self.scene.props[entity].foot(), self.scene.props[entity].anchor),
        };
        if let Some(cell) = likely_cell.filter(|&cell| self.can_cut_to(cell)) {
            let waypoint = Waypoint { cell, by_drop: false };
            self.route.waypoints.push(waypoint);
            self.legs.head_for(&self.scene.world, waypoint);
            return true;
        }
        let Some((end, last_cell)) = self.search_toward(destination, aim, unknown_cost) else { return false };
        self.route.leaves_map_at = last_cell.is_none().then_some(end);
        self.trace_back(end, last_cell);
        true
    }

    /// A* to the destination's place and cell, or to an unknown place from which a straight line is the best hope.
    fn search_toward(
        &mut self,
        destination: Destination,
        aim: Vec3,
        unknown_cost: f32,
    ) -> Option<(PlaceId, Option<CellId>)> {
        let (scene, start) = (self.scene, self.place());
        let places = &scene.world.places;
        let cell_in = |place: PlaceId| match destination {
            Destination::Cell(cell) => (scene.world.grid.place(cell) == place).then_some(cell),
            Destination::Entity(entity) => scene.props[entity].approach_in(place),
        };
        self.route.search.begin(start);
        loop {
            let (place, cost) = self.route.search.settle()?;
            if cell_in(place).is_some() || !self.knows(place) {
                return Some((place, cell_in(place)));
            }
            for link in places.links(place) {
                let (is_known, to) = (self.knows(link.to), places[link.to].at);
                let remaining = || {
                    if is_known {
                        HASTE * to.distance(aim)
                    } else {
                        unknown_cost * ((aim - to) * Vec3::new(1.0, CLIMB, 1.0)).length()
                    }
                };
                let cost = cost + effort(link) + link.length * dread(&self.route.fears, to);
                self.route.search.offer(link.to, place, cost, remaining);
            }
        }
    }

    fn trace_back(&mut self, end: PlaceId, last_cell: Option<CellId>) {
        let places = &self.scene.world.places;
        let walk_to = |cell| Waypoint { cell, by_drop: false };
        let waypoints = &mut self.route.waypoints;
        waypoints.extend(last_cell.map(walk_to));
        let mut place = end;
        waypoints.push(walk_to(places[place].cell));
        while let Some(parent) = self.route.search.parent(place) {
            let link = places.links(parent).iter().find(|link| link.to == place);
            if let Some(&Link { via: Some([last, first]), is_drop, .. }) = link {
                waypoints.extend([Waypoint { cell: first, by_drop: is_drop }, walk_to(last)]);
            }
            waypoints.push(walk_to(places[parent].cell));
            place = parent;
        }
        waypoints.reverse();
    }
}

/// Metres that a link feels like. Players think twice about a drop.
#[inline]
pub(super) fn effort(link: &Link) -> f32 {
    link.length + if link.is_drop { MODEL.drop_cost } else { 0.0 }
}

/// What the hazards add to the cost of each metre at a point.
#[inline]
fn dread(fears: &[Fear], at: Vec3) -> f32 {
    let felt: f32 = fears.iter().map(|fear| fear.felt_at(at)).sum();
    MODEL.hazard_penalty * felt.clamp(0.0, 1.0)
}
