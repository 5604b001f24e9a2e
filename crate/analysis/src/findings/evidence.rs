//! What players did that findings rest on. It grows with the level, and not with their number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footfall_sim::{Outcome, Scene, TICKS_PER_SECOND, Walk};
use footfall_world::{PlaceId, World};
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Witness;

/// Metres between the points of a walk that are looked at.
const PACE: f32 = 0.75;
/// A player has turned back when this many paces after a point it is where it was as many before.
const TURN_PACES: usize = 4;
/// Metres within which it counts as being there again.
const RETURNED: f32 = 1.5;
/// Ticks. Turning back this soon before or after a visit is the end of an errand, and so near a shot or a wound it is part of a fight.
const ERRAND: u32 = 3 * TICKS_PER_SECOND;

/// How many players something happened to, and the first of them by number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cases {
    pub count: u32,
    /// The player, and the tick.
    first: Option<(u32, u32)>,
}

impl Cases {
    /// `tick` may be slow, since it is asked only of a player who becomes the first.
    pub fn add(&mut self, agent: u32, tick: impl FnOnce() -> u32) {
        self.count += 1;
        if self.first.is_none_or(|(first, _)| agent < first) {
            self.first = Some((agent, tick()));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.first = self.first.into_iter().chain(other.first).min();
    }

    pub fn witness(&self) -> Option<Witness> {
        self.first.map(|(agent, tick)| witness(agent, tick))
    }
}

pub(super) fn witness(agent: u32, tick: u32) -> Witness {
    Witness { agent, seconds: f64::from(tick) / f64::from(TICKS_PER_SECOND) }
}

/// The players who did not visit an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Misses {
    /// At the moment that they came nearest.
    pub unseen: Cases,
    /// At the moment that they first saw it.
    pub passed_by: Cases,
}

/// Turns back in a place or those next to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turns {
    pub players: u32,
    pub turns: u64,
    /// Of those, the ones in the place itself.
    pub here: u64,
    /// The player who turned most often: how often, its number, and the tick at which it first did.
    pub most: (u32, Reverse<u32>, u32),
    /// The place's middle, in millimetres.
    pub at: [i32; 3],
}

impl Turns {
    fn merge(&mut self, other: &Self) {
        self.players += other.players;
        self.turns += other.turns;
        self.here += other.here;
        (self.most, self.at) = (self.most.max(other.most), other.at);
    }
}

/// Integer sums over any set of players, which merge in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// In the order of [`Outcome::ALL`], at the end of the walk.
    pub(super) endings: [Cases; 5],
    pub(super) entities: Vec<Misses>,
    /// The rest are by place. Players who were stuck there, at the moment that they fell.
    pub(super) stuck: BTreeMap<u32, Cases>,
    /// Players who passed.
    pub(super) passed: BTreeMap<u32, u32>,
    pub(super) turns: BTreeMap<u32, Turns>,
    pub(super) spikes: super::spikes::Spikes,
}

impl Evidence {
    pub fn agents(&self) -> u32 {
        self.endings.iter().map(|cases| cases.count).sum()
    }

    // Kept out of its caller's loop, which a browser would never get to optimise.
    #[inline(never)]
    pub fn add(&mut self, scene: &Scene, walk: &Walk) {
        self.endings[walk.outcome as usize].add(walk.agent, || walk.ticks());
        let world = scene.world();
        let paces = paces(world, walk);
        self.add_misses(scene, walk, &paces);
        self.add_turns(world, walk, &paces);
        self.spikes.add(walk);

        let mut passed: Vec<PlaceId> = paces.iter().filter_map(|&(_, at)| place_at(world, at)).collect();
        passed.sort_unstable();
        passed.dedup();
        passed.iter().for_each(|place| *self.passed.entry(place.0).or_default() += 1);

        if walk.outcome == Outcome::Stuck
            && let Some(&end) = walk.positions.last()
            && let Some(place) = place_at(world, in_world(world, end))
        {
            let ledge = end[1] + (world.body.step * 1000.0) as i32;
            let fell = || {
                walk.positions.iter().rposition(|at| at[1] > ledge).map_or(walk.ticks(), |tick| tick as u32)
            };
            self.stuck.entry(place.0).or_default().add(walk.agent, fell);
        }
    }

    fn add_misses(&mut self, scene: &Scene, walk: &Walk, paces: &[(u32, Vec3)]) {
        let count = scene.facts().entities.len();
        self.entities.resize(count, Misses::default());
        let mut met = vec![(None, false); count];
        walk.seen.iter().for_each(|seen| met[seen.entity as usize].0 = Some(seen.tick));
        walk.visited.iter().for_each(|visit| met[visit.entity as usize].1 = true);
        for (entity, (misses, met)) in self.entities.iter_mut().zip(met).enumerate() {
            match met {
                (_, true) => {}
                (Some(tick), _) => misses.passed_by.add(walk.agent, || tick),
                (None, _) => misses.unseen.add(walk.agent, || {
                    let away = |pace: &&(u32, Vec3)| pace.1.distance_squared(scene.entity_foot(entity));
                    paces.iter().min_by(|a, b| away(a).total_cmp(&away(b))).map_or(0, |pace| pace.0)
                }),
            }
        }
    }

    fn add_turns(&mut self, world: &World, walk: &Walk, paces: &[(u32, Vec3)]) {
        let mut own = BTreeMap::<PlaceId, Turns>::new();
        let mut rested = 0;
        for (index, stretch) in paces.windows(2 * TURN_PACES + 1).enumerate() {
            let (tick, at) = stretch[TURN_PACES];
            if index < rested || stretch[0].1.distance(stretch[2 * TURN_PACES].1) > RETURNED {
                continue;
            }
            rested = index + TURN_PACES + 1;
            let busy = walk
                .visited
                .iter()
                .map(|visit| visit.tick)
                .chain(walk.fight.deeds.iter().map(|deed| deed.tick));
            let is_errand = busy.into_iter().any(|busy| busy.abs_diff(tick) <= ERRAND);
            let Some(place) = place_at(world, at).filter(|_| !is_errand) else { continue };
            // Counted next door too, so that a place knows how many different players turned near it.
            let beside = world.places.links(place).iter().filter(|link| !link.is_drop).map(|link| link.to);
            for near in beside.chain([place]) {
                let turns = own.entry(near).or_insert_with(|| Turns {
                    players: 1,
                    most: (0, Reverse(walk.agent), tick),
                    at: world
                        .geometry
                        .to_level(world.places[near].at)
                        .map(|metres| (metres * 1000.0).round() as i32),
                    ..Turns::default()
                });
                turns.turns += 1;
                turns.here += u64::from(near == place);
                turns.most.0 += 1;
            }
        }
        own.iter().for_each(|(place, turns)| self.turns.entry(place.0).or_default().merge(turns));
    }

    pub fn merge(&mut self, other: &Self) {
        self.endings.iter_mut().zip(&other.endings).for_each(|(own, cases)| own.merge(cases));
        self.entities.resize(self.entities.len().max(other.entities.len()), Misses::default());
        for (own, misses) in self.entities.iter_mut().zip(&other.entities) {
            own.unseen.merge(&misses.unseen);
            own.passed_by.merge(&misses.passed_by);
        }
        self.spikes.merge(&other.spikes);
        other.stuck.iter().for_each(|(&place, cases)| self.stuck.entry(place).or_default().merge(cases));
        other.passed.iter().for_each(|(&place, count)| *self.passed.entry(place).or_default() += count);
        other.turns.iter().for_each(|(&place, turns)| self.turns.entry(place).or_default().merge(turns));
    }
}

fn in_world(world: &World, millimetres: [i32; 3]) -> Vec3 {
    world.geometry.from_level((IVec3::from(millimetres).as_dvec3() / 1000.0).to_array())
}

/// The walk's points a pace apart, each with its tick.
fn paces(world: &World, walk: &Walk) -> Vec<(u32, Vec3)> {
    let mut paces: Vec<(u32, Vec3)> = Vec::new();
    for (tick, &position) in (0..).zip(&walk.positions) {
        let at = in_world(world, position);
        if paces.last().is_none_or(|last| last.1.distance_squared(at) >= PACE * PACE) {
            paces.push((tick, at));
        }
    }
    paces
}

/// The place under a player's feet. There is none in the middle of a fall.
pub(super) fn place_at(world: &World, feet: Vec3) -> Option<PlaceId> {
    let (grid, reach) = (&world.grid, world.body.height / 4.0);
    let cell = grid.floors(grid.column_at(feet)).find(|&cell| (grid.height(cell) - feet.y).abs() <= reach)?;
    Some(grid.place(cell))
}
