//! The leaves that walk: to a thing, and to the edge of the map.

use footfall_level::Quarry;
use glam::Vec3Swizzles;
use rand::RngExt;

use super::NodeLight::{self, Failure, Running, Success};
use super::finds::{self, Find, Thing};
use super::leaves::Turn;
use crate::{Destination, Lead, MODEL, Need, Role, ticks};

/// Ticks between plans toward something that has moved.
const REPLAN_EVERY: u32 = 4;
/// Metres from an enemy at which a player has come to it.
const BESIDE: f32 = 2.0;
/// Seconds spent seeking a way to what it can do without.
const PATIENCE: f32 = MODEL.patience[0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Thing(Quarry, Thing),
    Lead(Lead),
}

/// What the player is after. It outlasts an interruption, so that the player comes back to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub aim: Aim,
    /// Where the route leads. Nothing once the player has left it.
    pub route: Option<Destination>,
    /// Ticks spent without knowing a way there.
    ticks_lost: u32,
}

impl Turn<'_, '_> {
    /// The nearest that passes a test, and has not been given up.
    pub fn nearest(&self, quarry: Quarry, passes: impl Fn(&Find) -> bool) -> Option<(Find, f32)> {
        let (feet, map_size) = (self.own.navigator.feet(), self.own.navigator.map_size());
        let mut best: Option<(Find, f32)> = None;
        finds::each(quarry, self.own, |find| {
            let metres = find.at.distance(feet);
            // What cannot be walked to may still be shot.
            let is_shootable = || find.mark.is_some() && find.is_in_sight(self.own);
            if best.is_none_or(|(_, least)| metres < least)
                && passes(&find)
                && (!self.habits.shelf.holds(find.thing, map_size)
                    || (quarry == Quarry::Enemy && is_shootable()))
            {
                best = Some((find, metres));
            }
        });
        best
    }

    pub fn in_sight(&self, quarry: Quarry) -> Option<(Find, f32)> {
        self.nearest(quarry, |find| find.is_in_sight(self.own))
    }

    /// The thing of this kind that the player is on its way to.
    pub fn sought(&self, quarry: Quarry) -> Option<Thing> {
        match self.habits.errand?.aim {
            Aim::Thing(own, thing) if own == quarry => Some(thing),
            _ => None,
        }
    }

    pub fn go_to(&mut self, quarry: Quarry, age: u32) -> NodeLight {
        let kept = self.sought(quarry).filter(|_| age > 0);
        let choose = |turn: &Self| match kept {
            Some(thing) => turn.nearest(quarry, |find| find.thing == thing),
            None => turn.in_sight(quarry).or_else(|| turn.nearest(quarry, |_| true)),
        };
        // Each one without a way is shelved, so this ends.
        while let Some((find, _)) = choose(self) {
            match self.approach(quarry, find) {
                Failure if kept.is_none() && find.mark.is_none() => {}
                answer => return answer,
            }
        }
        if kept.is_some() {
            self.end_errand();
        }
        kept.is_some().into()
    }

    pub fn approach(&mut self, quarry: Quarry, find: Find) -> NodeLight {
        let entity = if let Thing::Entity(entity) = find.thing { Some(entity) } else { None };
        let mut errand = self.errand_to(Aim::Thing(quarry, find.thing));
        self.own.memory.set_target(entity);
        if let Some(mark) = find.mark.filter(|_| find.is_in_sight(self.own)) {
            if quarry == Quarry::Enemy && find.at.distance(self.own.navigator.feet()) <= BESIDE {
                self.end_errand();
                return Success;
            }
            // A goal or a key that fights is visited by destroying it.
            if quarry != Quarry::Enemy && self.own.shoot(mark).is_engaged() {
                self.habits.errand = Some(errand);
                return self.stand();
            }
        }
        let navigator = &self.own.navigator;
        let (has_arrived, is_guessing) =
            (errand.route.is_some() && navigator.has_arrived(), navigator.is_guessing());
        errand.ticks_lost += u32::from(has_arrived || is_guessing);
        if let Some(entity) = entity.filter(|_| has_arrived && !is_guessing) {
            self.own.memory.correct(entity);
        }
        let is_needed = quarry == Quarry::Key
            || entity
                .and_then(|entity| self.own.memory.get(entity))
                .is_some_and(|item| item.impression.role != Role::Optional);
        let is_due = errand.route.is_none() || has_arrived || self.own.tick.is_multiple_of(REPLAN_EVERY);
        let destination = if is_due { self.destination(find) } else { errand.route };
        if (is_needed || errand.ticks_lost <= ticks(PATIENCE))
            && destination.is_some_and(|to| self.travel(errand, to))
            && !(quarry == Quarry::Exit && self.is_locked_out())
        {
            return Running;
        }
        self.habits.shelf.put(find.thing, self.own.navigator.map_size());
        self.end_errand();
        Failure
    }

    /// It knows no way there but through a locked door, and knows where that door's key is.
    fn is_locked_out(&self) -> bool {
        let navigator = &self.own.navigator;
        let presses = |find: &Find| match find.thing {
            Thing::Entity(key) => {
                navigator.need(key) == Some(Need::Pressing) && self.own.memory.target() != Some(key)
            }
            _ => false,
        };
        navigator.is_guessing() && self.nearest(Quarry::Key, presses).is_some()
    }

    fn destination(&self, find: Find) -> Option<Destination> {
        match find.thing {
            Thing::Entity(entity) => Some(self.own.destination(entity)),
            Thing::Blocker(blocker) => Some(Destination::Blocker(blocker)),
            _ => self.own.navigator.cell_near(find.at).map(Destination::Cell),
        }
    }

    pub fn explore(&mut self) -> NodeLight {
        self.own.memory.set_target(None);
        if let Some(errand @ Errand { aim: Aim::Lead(lead), route, .. }) = self.habits.errand
            && !self.own.navigator.is_used_up(&lead)
            && let destination = route.unwrap_or_else(|| Destination::Cell(self.own.navigator.spot(&lead)))
            && self.travel(errand, destination)
        {
            return Running;
        }
        let mut edges = Vec::new();
        self.own.navigator.find_edges(&mut edges);
        if edges.is_empty() {
            // What was given up comes first. After that, a goal that is still unseen must be tucked away somewhere.
            let is_missing =
                self.own.memory.misses_a_goal() || self.own.navigator.misses_a_key(self.own.memory);
            if self.habits.shelf.reconsider(self.own.navigator.map_size()) || !is_missing {
                return Failure;
            }
            self.own.navigator.find_unwalked(&mut edges);
        }
        // Near ones come first, and it would rather not turn back.
        let (feet, facing) = (self.own.navigator.feet(), self.own.navigator.facing());
        let appeals = edges.iter().enumerate().map(|(rank, &lead)| {
            let ahead = (lead.at - feet).xz().normalize_or_zero().dot(facing);
            (0.5 * ahead - 0.25 * rank as f32 + self.own.rng.random::<f32>(), lead)
        });
        let Some((_, lead)) = appeals.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Failure };
        let (errand, spot) = (self.errand_to(Aim::Lead(lead)), self.own.navigator.spot(&lead));
        if self.travel(errand, Destination::Cell(spot)) { Running } else { Failure }
    }

    fn errand_to(&self, aim: Aim) -> Errand {
        self.habits.errand.filter(|errand| errand.aim == aim).unwrap_or(Errand {
            aim,
            route: None,
            ticks_lost: 0,
        })
    }

    /// Walks for a tick, planning first if the route no longer serves. Returns false if there is no way.
    fn travel(&mut self, errand: Errand, to: Destination) -> bool {
        let hazards = self.own.hazards().count();
        let is_alarmed = std::mem::replace(&mut self.habits.hazards, hazards) < hazards;
        let navigator = &self.own.navigator;
        let is_stale = navigator.has_arrived()
            || (self.own.tick.is_multiple_of(REPLAN_EVERY) && navigator.should_replan());
        if errand.route != Some(to) || is_stale || is_alarmed {
            let fears = (hazards > 0).then(|| self.own.hazard_fears().into_iter());
            if !self.own.navigator.plan(to, fears) {
                self.habits.errand = None;
                return false;
            }
        }
        self.habits.errand = Some(Errand { route: Some(to), ..errand });
        self.walk();
        true
    }

    fn end_errand(&mut self) {
        self.habits.errand = None;
        self.own.memory.set_target(None);
    }
}
