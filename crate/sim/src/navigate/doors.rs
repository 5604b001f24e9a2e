//! What a player has learnt of doors and obstacles, and how it gets past them.

use std::collections::BTreeMap;

use footfall_world::{Access, PlaceId};
use glam::Vec3;

use super::{Destination, Fear, Lead, Navigator};
use crate::mental_map::Familiarity;
use crate::{MODEL, Memory, Role, RuleState, Scene, TICK};

/// How much a player wants an entity for what it unlocks, whatever its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// It opens a door that the player has tried, or a goal waits for it.
    Wanted,
    /// It opens a door that stands between the player and where it meant to go.
    Pressing,
}

/// What a player takes a blocker to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockerKind {
    /// A door that has not been tried, or whose key the player has.
    Door,
    /// A door that was tried, and needs this entity.
    Locked(usize),
    /// It has to be broken.
    Obstacle,
}

/// A door that is shut, or an obstacle that stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownBlocker {
    /// Its number among the [`Fixtures`](footfall_world::Fixtures).
    pub blocker: usize,
    /// Its middle.
    pub at: Vec3,
    pub kind: BlockerKind,
}

/// A locked door that a player has tried. It is never forgotten.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tried {
    /// The place that the player was kept out of.
    place: PlaceId,
    /// With the key in hand, no way back to it was found.
    is_lost: bool,
}

#[derive(Default)]
pub(crate) struct Doors {
    /// By blocker.
    pub tried: BTreeMap<usize, Tried>,
    needs: BTreeMap<usize, Need>,
    /// The locked door that it last tried, and when.
    pub rattled: Option<(usize, u32)>,
    /// The obstacle that it last struck, and when.
    pub struck: Option<(usize, u32)>,
}

impl Doors {
    /// A player knows from the start what its goals wait for, as it knows how many goals there are.
    pub fn reset(&mut self, scene: &Scene) {
        *self = Self::default();
        if scene.rules.has_keys() {
            let goals = (0..scene.props.len()).filter(|&entity| scene.props[entity].role != Role::Optional);
            let awaited = goals.flat_map(|goal| scene.rules.requires(goal).iter().copied());
            self.want(scene, awaited.chain(scene.rules.switches()), Need::Wanted);
        }
    }

    pub fn need(&self, entity: usize) -> Option<Need> {
        self.needs.get(&entity).copied()
    }

    fn want(&mut self, scene: &Scene, keys: impl IntoIterator<Item = usize>, need: Need) {
        for entity in scene.rules.with_requirements(keys) {
            self.needs.entry(entity).and_modify(|known| *known = need.max(*known)).or_insert(need);
        }
    }
}

/// What a player thinks that it can use: all but the doors that it found locked and has no key for.
pub(super) struct Belief<'a> {
    pub state: &'a RuleState,
    pub doors: &'a Doors,
}

impl Access for Belief<'_> {
    fn passes(&self, blocker: usize) -> bool {
        !self.doors.tried.contains_key(&blocker) || self.state.passes(blocker)
    }

    fn is_working(&self, teleporter: usize) -> bool {
        self.state.is_working(teleporter)
    }
}

impl Navigator<'_> {
    /// The shut doors and standing obstacles beside floor that the player knows.
    pub fn blockers(&self) -> impl Iterator<Item = KnownBlocker> {
        let doorsteps = self.scene.doorsteps.iter().enumerate();
        let known = doorsteps.filter(|(_, places)| places.iter().any(|&place| self.knows(place)));
        known.filter_map(|(blocker, _)| self.shut(blocker))
    }

    /// The first shut door or standing obstacle on the rest of the route.
    pub fn blocker_ahead(&self) -> Option<KnownBlocker> {
        let world = &self.scene.world;
        let places = self.route.ahead().iter().map(|waypoint| world.grid.place(waypoint.cell));
        places.flat_map(|place| world.blockers_at(place)).find_map(|&blocker| self.shut(blocker))
    }

    /// Sets off for a blocker. To walk on opens it, finds it locked, or breaks it by hand.
    pub fn plan_to_blocker(&mut self, blocker: usize) -> bool {
        self.plan(Destination::Blocker(blocker), None::<std::iter::Empty<Fear>>)
    }

    /// The obstacle that the player stood at and struck on this tick or the last.
    pub fn breaking(&self, tick: u32) -> Option<KnownBlocker> {
        self.route
            .doors
            .struck
            .filter(|&(_, when)| when + 1 >= tick)
            .and_then(|(blocker, _)| self.shut(blocker))
    }

    /// Whether the player wants an entity as a key. It is asked only of those not yet visited.
    #[inline]
    pub fn need(&self, entity: usize) -> Option<Need> {
        self.route.doors.need(entity)
    }

    /// Whether a key that it wants, and that is there to be had, is not in its memory.
    pub fn misses_a_key(&self, memory: &Memory) -> bool {
        let is_out_there = |key: usize| self.rules.has_appeared(key) && !self.rules.keys().contains(&key);
        self.route.doors.needs.keys().any(|&key| is_out_there(key) && memory.get(key).is_none())
    }

    /// How many keys it has. When this grows, what had no way may have one.
    #[inline]
    pub fn key_count(&self) -> usize {
        self.rules.keys().len()
    }

    /// The doors that it found locked, now has the keys for, and has not opened yet.
    pub fn doors_to_open(&self) -> impl Iterator<Item = Lead> {
        let world = &self.scene.world;
        let waiting = self.route.doors.tried.iter().filter(|&(&blocker, tried)| {
            !tried.is_lost
                && !self.rules.is_open(blocker)
                && world.admits(tried.place, &self.belief())
                && self.rules.passes(blocker)
        });
        waiting.map(|(_, &Tried { place, .. })| Lead {
            place,
            at: world.places[place].at,
            worth: MODEL.unknown_worth,
            is_door: true,
            lane: None,
            until: Familiarity::Walked,
        })
    }

    pub(super) fn belief(&self) -> Belief<'_> {
        Belief { state: self.rules, doors: &self.route.doors }
    }

    /// Tries the blockers that stand before a place. Returns whether all are open now. A locked door ends the route,
    /// and an obstacle takes a blow.
    pub(super) fn get_past(&mut self, blockers: &[usize], place: PlaceId, tick: u32) -> bool {
        let mut shut = blockers.to_vec();
        shut.retain(|&blocker| !self.rules.touch(blocker));
        if let Some(&obstacle) =
            shut.first().filter(|_| shut.iter().all(|&own| self.rules.health(own).is_some()))
        {
            self.rules.damage(obstacle, MODEL.blows * TICK);
            self.route.doors.struck = Some((obstacle, tick));
        }
        for &door in &shut {
            let Some(key) = self.scene.rules.only_key(door) else { continue };
            self.route.doors.tried.entry(door).or_insert(Tried { place, is_lost: false });
            self.route.doors.want(self.scene, [key], Need::Wanted);
            self.route.doors.rattled = Some((door, tick));
            self.legs.stop();
            self.route.clear();
        }
        shut.is_empty()
    }

    /// After a search that found no way over known floor: the locked doors that it came up against are in the way.
    pub(super) fn blame_doors(&mut self, destination: Destination, has_failed: bool) {
        let (scene, super::Route { doors, search, .. }) = (self.scene, &mut *self.route);
        let mut keys = Vec::new();
        for (&blocker, tried) in &mut doors.tried {
            tried.is_lost |=
                has_failed && destination == Destination::Cell(scene.world.places[tried.place].cell);
            if scene.doorsteps[blocker].iter().any(|&place| search.is_settled(place)) {
                keys.extend(scene.rules.only_key(blocker));
            }
        }
        doors.want(scene, keys, Need::Pressing);
    }

    fn shut(&self, blocker: usize) -> Option<KnownBlocker> {
        let kind = match self.scene.rules.only_key(blocker) {
            Some(key) if !self.belief().passes(blocker) => BlockerKind::Locked(key),
            None if !self.rules.passes(blocker) => BlockerKind::Obstacle,
            _ => BlockerKind::Door,
        };
        let at = self.scene.world.geometry.fixtures.blockers[blocker].hull.centre();
        (!self.rules.is_open(blocker)).then_some(KnownBlocker { blocker, at, kind })
    }
}
