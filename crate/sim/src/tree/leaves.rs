//! What each leaf does with the player's faculties.

use footfall_level::{NodeType, Quarry};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::NodeLight::{self, Failure, Running, Success};
use super::engine::{Leaves, Node};
use super::errand::Errand;
use super::finds::{Find, Thing};
use crate::brain::Shelf;
use crate::{Faculties, MODEL, TICK, Trigger, ticks};

/// A player that walks, and stays within this many seconds' walk of one spot, is getting nowhere.
const NOWHERE: f32 = 0.3;

/// What the leaves keep from tick to tick.
#[derive(Default)]
pub(super) struct Habits {
    pub errand: Option<Errand>,
    pub shelf: Shelf<Thing>,
    /// How many hazards it knew of when it last walked.
    pub hazards: usize,
    /// The leaf that last acted.
    pub doing: Option<(NodeType, Option<Quarry>)>,
    /// How many enemies were after it, and how much health and how many keys it had, a tick ago.
    alarms: usize,
    health: f64,
    keys: usize,
    /// Where it has been trying to walk from, and for how many ticks.
    spot: Vec3,
    ticks_there: u32,
    wandering: Vec2,
}

/// One tick of the leaves. Only a leaf that answers `Running` moves the player, so at most one does.
pub(super) struct Turn<'a, 'own> {
    pub habits: &'a mut Habits,
    pub own: &'a mut Faculties<'own>,
    is_startled: bool,
    has_walked: bool,
}

impl<'a, 'own> Turn<'a, 'own> {
    pub fn begin(habits: &'a mut Habits, own: &'a mut Faculties<'own>) -> Self {
        let (alarms, health) = (own.foes().filter(|foe| foe.is_alert).count(), own.kit().health);
        let is_startled = alarms > habits.alarms || health < habits.health;
        (habits.alarms, habits.health) = (alarms, health);
        if std::mem::replace(&mut habits.keys, own.navigator.key_count()) < habits.keys {
            habits.shelf.clear();
        }
        Self { habits, own, is_startled, has_walked: false }
    }

    pub fn end(mut self, answer: NodeLight) {
        // It does not break its stride between one leaf and the next.
        if answer == Success && self.habits.errand.is_some_and(|errand| errand.route.is_some()) {
            self.walk();
        }
        let (navigator, habits) = (&self.own.navigator, self.habits);
        habits.ticks_there += 1;
        if !self.has_walked
            || navigator.breaking(self.own.tick).is_some()
            || navigator.feet().distance(habits.spot) > NOWHERE * navigator.speed()
        {
            (habits.spot, habits.ticks_there) = (navigator.feet(), 0);
        }
    }

    pub fn walk(&mut self) {
        if !std::mem::replace(&mut self.has_walked, true) {
            self.own.navigator.walk(self.own.tick);
        }
    }

    /// Leaves the route.
    pub fn stand(&mut self) -> NodeLight {
        self.own.navigator.halt();
        self.habits.errand.iter_mut().for_each(|errand| errand.route = None);
        Running
    }

    /// One shot. An enemy that is only markup is fought by visiting it.
    fn shoot(&mut self, quarry: Quarry, age: u32) -> NodeLight {
        match self.in_sight(quarry) {
            Some((Find { mark: Some(mark), .. }, _)) => match self.own.shoot(mark) {
                Trigger::NoAmmo | Trigger::NoLine => Failure,
                trigger => {
                    self.stand();
                    if trigger == Trigger::Fired { Success } else { Running }
                }
            },
            _ if age > 0 && self.is_after_markup(quarry) => self.go_to(quarry, age),
            Some((find, _)) => self.approach(quarry, find),
            None => Failure,
        }
    }

    fn is_after_markup(&self, quarry: Quarry) -> bool {
        let arena = &self.own.navigator.scene().arena;
        matches!(self.sought(quarry), Some(Thing::Entity(entity)) if !arena.nature(entity).is_foe())
    }

    /// Steps along the first open one of `ways`, which are given the way to the nearest enemy in sight.
    fn evade<const N: usize>(&mut self, fires: bool, ways: impl Fn(Vec2) -> [Vec2; N]) -> NodeLight {
        let harms = |find: &Find| (find.mark.is_some() || !fires) && find.is_in_sight(self.own);
        let Some((enemy, _)) = self.nearest(Quarry::Enemy, harms) else { return Failure };
        let toward = (enemy.at - self.own.navigator.feet()).xz();
        if !ways(toward).into_iter().any(|way| self.own.step(way)) {
            return Failure;
        }
        if let Some(mark) = enemy.mark.filter(|_| fires) {
            self.own.shoot(mark);
        }
        self.stand()
    }

    fn wander(&mut self, age: u32) -> NodeLight {
        self.stand();
        self.habits.errand = None;
        if age == 0 || !self.own.step(self.habits.wandering) {
            self.habits.wandering =
                libm::sincosf(std::f32::consts::TAU * self.own.rng.random::<f32>()).into();
        }
        let Vec2 { x, y } = self.habits.wandering;
        self.own.face(self.own.navigator.feet() + Vec3::new(x, 0.0, y));
        Running
    }
}

impl Leaves for Turn<'_, '_> {
    fn tick(&mut self, leaf: &Node, age: u32) -> NodeLight {
        let (quarry, amount) = (leaf.target.unwrap_or(Quarry::Exit), leaf.amount);
        let is_within = |found: Option<(Find, f32)>| found.is_some_and(|(_, metres)| metres <= amount);
        let answer = match leaf.kind {
            NodeType::Knows => return is_within(self.nearest(quarry, |_| true)).into(),
            NodeType::Sees => {
                let feet = self.own.navigator.feet();
                let passes = |find: &Find| find.at.distance(feet) <= amount && find.is_in_sight(self.own);
                return self.nearest(quarry, passes).is_some().into();
            }
            NodeType::HealthBelow => return (self.own.health_share() < amount / 100.0).into(),
            NodeType::AmmoBelow => return ((self.own.kit().ammo as f32) < amount).into(),
            NodeType::Stuck => return (self.habits.ticks_there >= ticks(amount)).into(),
            NodeType::GoTo => self.go_to(quarry, age),
            NodeType::Shoot => self.shoot(quarry, age),
            NodeType::LookAround if age >= ticks(360.0 / MODEL.turn_speed) => Success,
            NodeType::LookAround => {
                self.own.navigator.turn(MODEL.turn_speed * TICK);
                self.stand()
            }
            // The rest last for so many seconds.
            _ if age >= ticks(amount) => Success,
            NodeType::Explore => self.explore(),
            NodeType::StrafeLeft => self.evade(true, |toward| [-toward.perp()]),
            NodeType::StrafeRight => self.evade(true, |toward| [toward.perp()]),
            NodeType::Flee => {
                self.evade(false, |to| [-to, to.perp() - to, -to.perp() - to, to.perp(), -to.perp()])
            }
            NodeType::Wander => self.wander(age),
            _ => self.stand(),
        };
        if answer == Running || (answer == Success && leaf.kind == NodeType::Shoot) {
            self.habits.doing = Some((leaf.kind, leaf.target));
        }
        answer
    }

    fn draw(&mut self) -> f64 {
        self.own.rng.random()
    }

    fn is_startled(&self) -> bool {
        self.is_startled
    }
}
