//! What a brain can do besides walking: shoot, strafe, use things and wait.

use footfall_world::Surface;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{COMBAT, DeedKind, FoeId};
use crate::{Destination, Faculties, Fear, TICK, mix};

/// Degrees off straight ahead within which a player can shoot.
const AIMED_WITHIN: f32 = 10.0;
/// Metres that a strafing player keeps from the edge of a hazard.
const HAZARD_MARGIN: f32 = 0.6;

/// Something to shoot at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Foe(FoeId),
    /// Any entity. A hit on a harmless one does nothing, but is in the log.
    Entity(usize),
    /// A point of the world, such as one on or in a breakable block.
    Point(Vec3),
}

/// What came of trying to shoot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Fired,
    /// It is still turning to the mark.
    Aiming,
    Reloading,
    /// The mark is gone, out of view or out of range, or a wall is in the way.
    NoLine,
    NoAmmo,
}

impl Trigger {
    /// It has fired, or soon will if it keeps trying.
    pub fn is_engaged(self) -> bool {
        matches!(self, Self::Fired | Self::Aiming | Self::Reloading)
    }
}

impl Faculties<'_> {
    fn muzzle(&self) -> Vec3 {
        let world = self.navigator.scene().world();
        self.navigator.feet() + Vec3::Y * (world.player.eye as f32).min(0.9 * world.body.height)
    }

    /// The point to aim at, if a shot can get there.
    fn line_to(&self, mark: Mark) -> Option<Vec3> {
        let (arena, terrain, muzzle) = (self.arena(), self.terrain(), self.muzzle());
        let point = match mark {
            Mark::Foe(id) => self.fight.foes.get(id.0).filter(|foe| foe.is_in_view)?.chest(muzzle),
            Mark::Entity(entity) => {
                let is_there = terrain.has_appeared(entity) && !self.fight.is_destroyed(arena, entity);
                is_there.then(|| arena.things[entity].bulk.chest(self.fight.foot(arena, entity), muzzle))?
            }
            Mark::Point(point) => point,
        };
        let is_open = || match mark {
            Mark::Point(_) => terrain.is_open_to_fire(muzzle, point),
            _ => terrain.is_clear(muzzle, point, Surface::STOPS_WALK),
        };
        (muzzle.distance(point) <= COMBAT.shot_range && is_open()).then_some(point)
    }

    /// Whether a true shot from here would reach the mark.
    pub fn can_hit(&self, mark: Mark) -> bool {
        self.line_to(mark).is_some()
    }

    /// Turns toward a point for one tick. Says whether the player then faces it.
    pub fn face(&mut self, point: Vec3) -> bool {
        let (way, facing) = ((point - self.navigator.feet()).xz(), self.navigator.facing());
        let off = libm::atan2f(way.perp_dot(facing), way.dot(facing)).to_degrees();
        let sees_all_round = self.navigator.scene().world().player.view.sees_all_round();
        let most = if sees_all_round { 180.0 } else { COMBAT.aim_speed * TICK };
        self.navigator.turn(off.clamp(-most, most));
        off.abs() - most <= AIMED_WITHIN
    }

    /// Turns to a mark for one tick, and fires if it can. The shot strays, and takes time to arrive: a
    /// [`DeedKind::Hit`] in the [log](Self::log) says that it struck. The legs are free, so it may strafe as well.
    pub fn shoot(&mut self, mark: Mark) -> Trigger {
        if self.kit().ammo == 0 {
            return Trigger::NoAmmo;
        }
        let Some(point) = self.line_to(mark) else { return Trigger::NoLine };
        if !self.face(point) {
            return Trigger::Aiming;
        }
        if !self.fight.can_fire() {
            return Trigger::Reloading;
        }
        let unsteadiness = if self.fight.motion == Vec3::ZERO { 1.0 } else { COMBAT.spread_moving };
        let spread =
            if self.fight.is_tester { 0.0 } else { mix(COMBAT.spread, self.experience) * unsteadiness };
        let (muzzle, terrain) = (self.muzzle(), self.navigator.terrain());
        let way = self.fight.stray(&terrain, point - muzzle, spread);
        let entity = if let Mark::Entity(entity) = mark { Some(entity) } else { None };
        self.fight.fire_at(&terrain, muzzle, way, entity);
        Trigger::Fired
    }

    /// Whether any of the player's shots is still on its way.
    pub fn has_shots_flying(&self) -> bool {
        self.fight.shots.iter().any(|shot| matches!(shot.shooter, super::shots::Shooter::Player(_)))
    }

    /// Steps sideways for one tick: to its left for a `side` of 1, and to its right for −1. See [`Self::step`].
    pub fn strafe(&mut self, side: f32) -> bool {
        self.step(-self.navigator.facing().perp() * side)
    }

    /// Moves for one tick along `way`, as `(x, z)`, without turning. That ends the route. Returns false, and stays,
    /// at a wall, an edge or a hazard that it knows of.
    pub fn step(&mut self, way: Vec2) -> bool {
        let Some(way) = way.try_normalize() else { return false };
        let feet = self.navigator.feet();
        let next = feet + Vec3::new(way.x, 0.0, way.y) * (self.navigator.speed() * TICK);
        let nears = |at: Vec3, radius: f32| next.distance(at) < feet.distance(at).min(radius + HAZARD_MARGIN);
        !self.hazards().any(|hazard| nears(hazard.at, hazard.radius)) && self.navigator.sidestep(way)
    }

    /// Whether an entity, where it is now, is near enough to touch.
    pub fn is_at(&self, entity: usize) -> bool {
        let (touch, terrain) = (self.navigator.scene().props[entity].touch(), self.terrain());
        terrain.has_appeared(entity)
            && !self.fight.is_destroyed(self.arena(), entity)
            && self.fight.touches(self.arena(), &terrain, entity, touch, self.navigator.feet())
    }

    /// Uses an entity, visited or not, if the player [is at](Self::is_at) it. Says whether it did.
    pub fn interact(&mut self, entity: usize) -> bool {
        let is_at = self.is_at(entity);
        if is_at {
            self.fight.note_interaction(Some(entity));
        }
        is_at
    }

    /// Stands still for one tick, if the player [is at](Self::is_at) an entity. Says whether it did.
    pub fn wait_at(&mut self, entity: usize) -> bool {
        let is_at = self.is_at(entity);
        if is_at {
            self.navigator.halt();
            if self.fight.waiting.replace((entity, self.tick + 1)) != Some((entity, self.tick)) {
                self.fight.note(DeedKind::Waited, Some(entity), 0);
            }
        }
        is_at
    }

    /// Where to plan to for an entity: where the player thinks it is. For one that moves, that is where it was
    /// last seen.
    pub fn destination(&self, entity: usize) -> Destination {
        let (item, prop) = (self.memory.get(entity), &self.navigator.scene().props[entity]);
        let nature = self.arena().nature(entity);
        let spot = if nature.is_live() {
            let seen_at =
                item.map(|item| item.impression.at).filter(|&at| nature.pace.is_some() || at != prop.foot());
            let grid = &self.navigator.scene().world().grid;
            let serves = |&cell: &_| nature.is_foe() || prop.approach_in(grid.place(cell)).is_some();
            seen_at.and_then(|at| self.navigator.cell_near(at)).filter(serves)
        } else {
            item.and_then(|item| item.misplaced).map(|(cell, _)| cell)
        };
        spot.map_or(Destination::Entity(entity), Destination::Cell)
    }

    /// The known hazards, as [`Navigator::plan`](crate::Navigator::plan) takes them to route round.
    pub fn hazard_fears(&self) -> Vec<Fear> {
        self.hazards().map(|hazard| Fear { at: hazard.at, strength: 1.0, radius: hazard.radius }).collect()
    }

    fn terrain(&self) -> super::Terrain<'_> {
        self.navigator.terrain()
    }
}
