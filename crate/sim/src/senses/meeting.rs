//! Seeing and visiting the entities that stand still.

use footfall_world::{CellId, Line};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::{Acquaintance, Cone, Mind, impression};
use crate::legs::Legs;
use crate::scene::Role;
use crate::vantage::Sighting;
use crate::{Encounter, Fight, MODEL, Outcome, Rng, Scene, TICKS_PER_SECOND, Walk};

/// One tick's dealings between a player and the entities around it.
pub(super) struct Meeting<'a> {
    pub scene: &'a Scene,
    pub acquaintance: &'a mut [Acquaintance],
    pub mind: &'a mut Mind,
    pub fight: &'a mut Fight,
    pub walk: &'a mut Walk,
}

impl Meeting<'_> {
    pub fn look(&mut self, about: &[Sighting], hiders: &mut [Option<usize>], cone: &Cone, legs: &Legs) {
        let (scene, tick, feet) = (self.scene, self.walk.ticks(), legs.feet());
        let (world, has_movers) = (&scene.world, !scene.world.geometry.fixtures.movers.is_empty());
        let head = feet + Vec3::Y * world.player.eye as f32;
        for &Sighting { entity, shows_from_middle } in about {
            let (entity, prop) = (entity as usize, &scene.props[entity as usize]);
            if !cone.holds(legs.facing(), (prop.centre - feet).xz(), prop.half_width())
                || self.acquaintance[entity] == Acquaintance::Visited
                || prop.distance_squared(head) > prop.noticed_within * prop.noticed_within
                || !self.mind.rules.has_appeared(entity)
            {
                continue;
            }
            // The cache may keep a thing in view, but only an exact ray brings it into view.
            let stays = shows_from_middle && self.mind.memory.get(entity).is_some_and(|item| item.in_view);
            let mut shows =
                || prop.shows(world, feet, &mut hiders[entity], |door| self.mind.rules.is_open(door));
            let seconds = || f64::from(tick) / f64::from(TICKS_PER_SECOND);
            if (stays || shows()) && !(has_movers && prop.is_eclipsed(world, world.eye(feet), seconds())) {
                self.notice(entity);
                self.mind.memory.behold(entity, tick);
            }
        }
        let Mind { memory, rng, .. } = self.mind;
        memory.fade(tick, |entity| misplace(scene, entity, rng));
    }

    #[inline]
    pub fn notice(&mut self, entity: usize) {
        if self.acquaintance[entity] == Acquaintance::None {
            self.acquaintance[entity] = Acquaintance::Seen;
            self.walk.seen.push(Encounter { entity: entity as u32, tick: self.walk.ticks() });
        }
        if self.mind.memory.get(entity).is_none() {
            self.mind.memory.learn(impression(self.scene, entity, self.walk));
        }
    }

    pub fn visit(&mut self, at_hand: &[u16], feet: Vec3) -> Option<Outcome> {
        for entity in at_hand.iter().map(|&entity| entity as usize) {
            let prop = &self.scene.props[entity];
            if self.acquaintance[entity] == Acquaintance::Visited
                || !prop.is_visited_from(&self.scene.world, feet, |door| self.mind.rules.is_open(door))
                || !self.mind.rules.has_appeared(entity)
                || !self.fight.can_take(&self.scene.arena, entity)
            {
                continue;
            }
            if let Some(outcome) = self.arrive(entity) {
                return Some(outcome);
            }
        }
        None
    }

    /// The player has come to an entity that it has not visited.
    pub fn arrive(&mut self, entity: usize) -> Option<Outcome> {
        let role = self.scene.props[entity].role;
        self.notice(entity);
        // Passing the exit on the way to something else does not end the run.
        if role == Role::Final && self.mind.memory.target() != Some(entity) {
            return None;
        }
        self.acquaintance[entity] = Acquaintance::Visited;
        self.walk.visited.push(Encounter { entity: entity as u32, tick: self.walk.ticks() });
        self.mind.memory.forget(entity);
        self.fight.take(&self.scene.arena, entity);
        self.mind.memory.mandatory_left -= usize::from(role == Role::Mandatory);
        self.mind.rules.visit(entity).into_iter().for_each(|newcomer| self.herald(newcomer));
        (role == Role::Final).then_some(Outcome::Finished)
    }

    /// An entity has appeared. A player who needs it, and has no compass for it, has to look everywhere again.
    fn herald(&mut self, entity: usize) {
        let prop = &self.scene.props[entity];
        if prop.always_known {
            self.mind.memory.learn(impression(self.scene, entity, self.walk));
        } else if prop.role != Role::Optional || self.scene.rules.is_key(entity) {
            self.mind.map.grow_stale();
        }
    }
}

/// A spot near an entity. It is on the same side of every wall and door: people forget the spot, not the room.
fn misplace(scene: &Scene, entity: usize, rng: &mut Rng) -> Option<(CellId, Vec3)> {
    let (grid, prop) = (&scene.world.grid, &scene.props[entity]);
    let error =
        (Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0).clamp_length_max(1.0) * MODEL.recall_error;
    let anchor = prop.anchor.filter(|_| !scene.arena.nature(entity).is_live())?;
    let mut cell = anchor;
    for way in Line::between_middles((error / grid.cell_size()).as_ivec2()) {
        let is_free = |&next: &CellId| scene.world.places.gates.at(grid.place(next)).is_none();
        let Some(next) = grid.step(cell, way).filter(is_free) else { break };
        cell = next;
    }
    Some((cell, prop.foot() + grid.middle(cell) - grid.middle(anchor)))
}
