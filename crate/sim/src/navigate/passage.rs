//! The parts of a route that are more than a walk: doors, jumps, ladders, lifts and teleporters.

use footfall_world::{Means, PlaceId, Way};

use super::doors::Belief;
use super::{Navigator, Route};
use crate::legs::{Gait, Waypoint};
use crate::{MODEL, RuleState, Scene, TICKS_PER_SECOND};

impl Navigator<'_> {
    /// Spends the tick on a crossing, if one is under way or comes next. Returns whether it did.
    #[inline(never)]
    pub(super) fn cross(&mut self, tick: u32) -> bool {
        let world = &self.scene.world;
        let now = f64::from(tick + 1) / f64::from(TICKS_PER_SECOND);
        if self.legs.is_crossing() {
            self.legs.follow_course(world, now);
            return true;
        }
        if let Some(crossing) = self.teleporter_underfoot() {
            self.teleport(crossing);
            return true;
        }
        let Some(&next) = self.route.ahead().first().filter(|_| self.legs.is_standing()) else {
            return false;
        };
        let (course, wait, mut blockers) = match next.gait {
            Gait::Walk => return false,
            Gait::Drop => (None, 0.0, world.blockers_in_fall([self.legs.cell(), next.cell])),
            Gait::Cross(index) => {
                let crossing = &world.crossings[index as usize];
                let wait = crossing.timetable.map_or(0.0, |timetable| timetable.wait(now));
                (Some((&crossing.course, crossing.means)), wait, crossing.blockers.clone())
            }
            Gait::Reach(entity) => (
                self.scene.props[entity as usize].reach_from(next.cell).map(|own| (own, Means::Jump)),
                0.0,
                Vec::new(),
            ),
        };
        let place = world.grid.place(next.cell);
        blockers.extend(world.blockers_at(place));
        if self.get_past(&blockers, place, tick) {
            match course {
                Some((course, means)) => {
                    self.legs.take_course(course.clone(), means, now + wait, next.cell);
                    self.route.next += 1;
                }
                None => {
                    self.legs.head_for(world, next);
                    return false;
                }
            }
        }
        true
    }

    /// Opens the doors on the next `metres` of the stride. If something stays shut, walks up to it and returns true.
    #[inline(never)]
    pub(super) fn is_held_up(&mut self, metres: f32, tick: u32) -> bool {
        let world = &self.scene.world;
        loop {
            let is_shut =
                |place| world.blockers_at(place).iter().any(|&blocker| !self.rules.is_open(blocker));
            let Some((free, place)) = self.legs.first_ahead(world, metres, is_shut) else { return false };
            let blockers = world.blockers_at(place);
            if !blockers.iter().all(|&blocker| self.rules.touch(blocker)) {
                self.legs.advance(world, free);
                self.get_past(blockers, place, tick);
                return true;
            }
        }
    }

    /// The crossing that a working teleporter is about to make the player take.
    #[inline]
    pub(super) fn teleporter_underfoot(&self) -> Option<usize> {
        let world = &self.scene.world;
        let place = Some(&world.places.gates).filter(|gates| !gates.is_empty()).map(|_| self.place())?;
        world.sends(place, &*self.rules).filter(|_| !self.legs.is_dropping())?;
        world.crossings.teleport_from(place)
    }

    fn teleport(&mut self, crossing: usize) {
        let world = &self.scene.world;
        let (means, arrival) = (world.crossings[crossing].means, world.crossings[crossing].cells[1]);
        let Means::Teleport(teleporter) = means else { return };
        self.legs.appear_at(world, arrival, world.geometry.fixtures.teleporters[teleporter].yaw);
        let is_this = |next: &Waypoint| matches!(next.gait, Gait::Cross(index) if world.crossings[index as usize].means == means);
        match self.route.ahead().iter().position(is_this) {
            Some(skipped) => self.route.next += skipped + 1,
            None => self.route.clear(),
        }
    }
}

/// Offers a search each way on from a place that the player believes in. `weigh` is given the way's end, its
/// length and its effort, and does the offering.
#[inline]
pub(super) fn each_way(
    scene: &Scene,
    state: &RuleState,
    route: &mut Route,
    from: PlaceId,
    mut weigh: impl FnMut(&mut Route, PlaceId, f32, f32),
) {
    let world = &scene.world;
    if scene.is_plain {
        for hop in world.places.hops(from) {
            weigh(
                route,
                hop.to,
                hop.length(),
                hop.length() + if hop.is_drop() { MODEL.drop_cost } else { 0.0 },
            );
        }
        return;
    }
    for way in world.all_ways(from) {
        if world.allows(from, way, &Belief { state, doors: &route.doors }) {
            weigh(route, way.to(), way.length(), effort(scene, state, from, way));
        }
    }
}

/// Metres that a way feels like. Players think twice about a drop, and count the time that they stand still.
fn effort(scene: &Scene, state: &RuleState, from: PlaceId, way: Way<'_>) -> f32 {
    let (world, speed) = (&scene.world, scene.world.player.speed as f32);
    let met = world.blockers_at(way.to()).iter().filter(|blocker| !world.blockers_at(from).contains(blocker));
    let breaking: f32 = met.filter_map(|&blocker| state.health(blocker)).sum::<f32>() / MODEL.blows;
    breaking * speed
        + match way {
            Way::Link(link) => link.length + if link.is_drop { MODEL.drop_cost } else { 0.0 },
            Way::Crossing(_, crossing) => {
                let daring =
                    if crossing.means == Means::Dive { MODEL.drop_cost } else { MODEL.crossing_cost };
                crossing.approach + crossing.seconds() * speed + daring
            }
        }
}
