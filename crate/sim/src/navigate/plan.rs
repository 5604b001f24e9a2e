//! Planning a route on the mental map.

use footfall_world::{CellId, PlaceId, Way};
use glam::Vec3;

use super::passage::each_way;
use super::{Navigator, knows, tightness};
use crate::MODEL;
use crate::legs::{Gait, Waypoint};
use crate::scene::Feat;

/// Above 1, the search settles for a nearly shortest route, as people do, and looks at far fewer places.
const HASTE: f32 = 1.15;
/// Metres of walking that a metre of height is expected to take where the way is not known.
const CLIMB: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Cell(CellId),
    /// Anywhere that this entity can be visited from.
    Entity(usize),
    /// Up against this door or obstacle.
    Blocker(usize),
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
            Destination::Blocker(blocker) => {
                (self.scene.world.geometry.fixtures.blockers[blocker].hull.centre(), None)
            }
        };
        if let Some(cell) = likely_cell.filter(|&cell| !self.legs.is_crossing() && self.can_cut_to(cell)) {
            let waypoint = Waypoint::walk(cell);
            self.route.waypoints.push(waypoint);
            self.add_feat(destination, cell);
            self.legs.head_for(&self.scene.world, waypoint);
            return true;
        }
        let found = self.search_toward(destination, aim, unknown_cost);
        if !matches!(found, Some((_, Some(_)))) && !self.route.doors.tried.is_empty() {
            self.blame_doors(destination, found.is_none());
        }
        let Some((end, last_cell)) = found else { return false };
        self.route.leaves_map_at = last_cell.is_none().then_some(end);
        self.trace_back(end, last_cell);
        last_cell.into_iter().for_each(|cell| self.add_feat(destination, cell));
        true
    }

    /// A* to the destination's place and cell, or to an unknown place from which a straight line is the best hope.
    fn search_toward(
        &mut self,
        destination: Destination,
        aim: Vec3,
        unknown_cost: f32,
    ) -> Option<(PlaceId, Option<CellId>)> {
        let (scene, map, start) = (self.scene, self.map, self.place());
        let places = &scene.world.places;
        let cell_in = |place: PlaceId| match destination {
            Destination::Cell(cell) => (scene.world.grid.place(cell) == place).then_some(cell),
            Destination::Entity(entity) => scene.props[entity].approach_in(place),
            Destination::Blocker(blocker) => {
                scene.world.blockers_at(place).contains(&blocker).then_some(places[place].cell)
            }
        };
        self.route.search.begin(start);
        loop {
            let (place, cost) = self.route.search.settle()?;
            if cell_in(place).is_some() || !self.knows(place) {
                return Some((place, cell_in(place)));
            }
            each_way(
                scene,
                self.rules,
                self.route,
                place,
                #[inline(always)]
                |route, next, length, effort| {
                    if !route.search.could_better(next, cost + effort) {
                        return;
                    }
                    let (is_known, to) = (knows(scene, map, next), places[next].at);
                    let remaining = || {
                        if is_known {
                            HASTE * to.distance(aim)
                        } else {
                            unknown_cost * ((aim - to) * Vec3::new(1.0, CLIMB, 1.0)).length()
                        }
                    };
                    let squeeze =
                        if route.shuns_walls { MODEL.wall_cost * tightness(scene, next) } else { 0.0 };
                    let cost = cost + effort + length * (dread(&route.fears, to) + squeeze);
                    route.search.offer(next, place, cost, remaining);
                },
            );
        }
    }

    fn trace_back(&mut self, end: PlaceId, last_cell: Option<CellId>) {
        let (scene, world) = (self.scene, &self.scene.world);
        let mut waypoints = std::mem::take(&mut self.route.waypoints);
        waypoints.extend(last_cell.map(Waypoint::walk));
        let mut place = end;
        waypoints.push(Waypoint::walk(world.places[place].cell));
        while let Some(parent) = self.route.search.parent(place) {
            let is_taken = |way: &Way<'_>| {
                way.to() == place && (scene.is_plain || world.allows(parent, *way, &self.belief()))
            };
            if let Some(way) = world.all_ways(parent).find(is_taken)
                && let Some([last, first]) = way.via()
            {
                let gait = match way {
                    Way::Crossing(index, _) => Gait::Cross(index as u32),
                    Way::Link(link) if link.is_drop => Gait::Drop,
                    Way::Link(_) => Gait::Walk,
                };
                waypoints.extend([Waypoint { cell: first, gait }, Waypoint::walk(last)]);
            }
            waypoints.push(Waypoint::walk(world.places[parent].cell));
            place = parent;
        }
        waypoints.reverse();
        self.route.waypoints = waypoints;
    }

    /// Ends the route with the jump, swim or crossing that it takes to touch an entity from `cell`.
    fn add_feat(&mut self, destination: Destination, cell: CellId) {
        let Destination::Entity(entity) = destination else { return };
        self.route.waypoints.extend(self.scene.props[entity].feat_at(cell).map(|feat| match *feat {
            Feat::Reach(_) => Waypoint { cell, gait: Gait::Reach(entity as u32) },
            Feat::Cross(index) => Waypoint {
                cell: self.scene.world.crossings[index as usize].cells[1],
                gait: Gait::Cross(index),
            },
        }));
    }
}

/// What the hazards add to the cost of each metre at a point.
#[inline]
fn dread(fears: &[Fear], at: Vec3) -> f32 {
    let felt: f32 = fears.iter().map(|fear| fear.felt_at(at)).sum();
    MODEL.hazard_penalty * felt.clamp(0.0, 1.0)
}
