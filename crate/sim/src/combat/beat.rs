//! A patrol as a timetable, which is quick to look a moment up in.

use footfall_level::{Entity, Patrol, Sort};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::TICKS_PER_SECOND;
use crate::scene::Prop;

/// The most points of one route from which its entity is tried for a visit, and of all routes together.
const MOST_SAMPLES: [usize; 2] = [100, 10_000];

#[derive(Clone, Copy, Debug)]
struct Leg {
    /// Seconds into the round, and how many it walks for.
    begins: f64,
    walking: f64,
    from: Vec3,
    to: Vec3,
    facing: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Beat {
    legs: Vec<Leg>,
    period: f64,
}

impl Beat {
    /// `place` turns the level's coordinates into the world's. `facing` holds if it never leaves its spot.
    pub fn new(patrol: &Patrol, facing: Vec2, place: impl Fn([f64; 3]) -> Vec3) -> Self {
        let heading = |(from, to)| (place(to) - place(from)).xz().try_normalize();
        let mut facing = patrol.legs().filter_map(heading).last().unwrap_or(facing);
        let mut period = 0.0;
        let legs = patrol.legs().map(|(from, to)| {
            let walking = glam::DVec3::from(from).distance(to.into()) / patrol.speed;
            facing = heading((from, to)).unwrap_or(facing);
            let leg = Leg { begins: period, walking, from: place(from), to: place(to), facing };
            period += walking + patrol.wait;
            leg
        });
        Self { legs: legs.collect(), period }
    }

    /// Its foot and the way it faces, as [`Patrol::pose`] has them.
    pub fn pose(&self, tick: u32) -> (Vec3, Vec2) {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let within =
            if self.period > 0.0 { seconds - (seconds / self.period).floor() * self.period } else { 0.0 };
        let leg = &self.legs[self.legs.partition_point(|leg| leg.begins <= within).max(1) - 1];
        let walked = within - leg.begins;
        let share = if walked < leg.walking { walked / leg.walking } else { 1.0 };
        (leg.from.lerp(leg.to, share as f32), leg.facing)
    }
}

/// The entity where it is when a run begins.
pub fn at_outset(entity: &Entity) -> Entity {
    let first = entity.patrol.as_ref().and_then(|patrol| patrol.points.first());
    Entity { at: first.copied().unwrap_or(entity.at), ..entity.clone() }
}

/// Each entity's prop. One that patrols can be approached anywhere along its route.
#[inline(never)]
pub(crate) fn props_along_routes(entities: &[Entity], make: impl Fn(&Entity) -> Prop) -> Vec<Prop> {
    let patrols = entities.iter().filter(|entity| entity.patrol.is_some()).count();
    let most = MOST_SAMPLES[0].min(MOST_SAMPLES[1] / patrols.max(1));
    let along_route = |entity: &Entity| {
        let Some(patrol) = &entity.patrol else { return make(entity) };
        let mut passing = Entity { patrol: None, ..at_outset(entity) };
        let mut prop = make(&passing);
        let unhurried = Patrol { wait: 0.0, speed: 1.0, ..patrol.clone() };
        let metres = unhurried.period();
        let steps = (metres.ceil() as usize).min(most);
        let between = (1..steps).filter_map(|step| unhurried.pose(metres * step as f64 / steps as f64));
        for at in patrol.points.iter().skip(1).take(most).copied().chain(between.map(|pose| pose.at)) {
            passing.at = at;
            let there = make(&passing);
            prop.anchor = prop.anchor.or(there.anchor);
            prop.approaches.extend(there.approaches);
        }
        prop.approaches.order_by_key(|&(place, _)| place);
        prop.approaches.dedup_by_key(|&mut (place, _)| place);
        prop
    };
    entities.iter().map(along_route).collect()
}
