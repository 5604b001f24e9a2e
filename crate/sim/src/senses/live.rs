//! Seeing and visiting what moves or fights, where it is on this tick.

use glam::{Vec3, Vec3Swizzles};

use super::{Acquaintance, Cone, Meeting};
use crate::combat::Figure;
use crate::legs::Legs;
use crate::scene::Role;
use crate::{Outcome, Scene, Terrain};

impl Meeting<'_> {
    #[inline(never)]
    pub(super) fn look_at_live(&mut self, cone: &Cone, legs: &Legs) {
        let (scene, tick) = (self.scene, self.walk.ticks());
        let seconds = self.walk.seconds();
        let (arena, terrain) = (&scene.arena, Terrain::of(scene, &self.mind.rules));
        self.fight.look(&terrain, &self.mind.memory, |figure| {
            is_seen(scene, &terrain, cone, legs, (figure, seconds))
        });
        for &entity in &arena.live {
            let terrain = Terrain::of(scene, &self.mind.rules);
            if self.acquaintance[entity] == Acquaintance::Visited || !terrain.has_appeared(entity) {
                continue;
            }
            let (figure, prop) = (self.fight.figure(arena, entity), &scene.props[entity]);
            let (is_in_view, is_tracked) = self
                .fight
                .tracks(arena, entity)
                .unwrap_or_else(|| (is_seen(scene, &terrain, cone, legs, (figure, seconds)), true));
            if is_in_view {
                self.notice(entity);
                self.mind.memory.behold(entity, tick);
            }
            if is_in_view || prop.always_known {
                self.mind.memory.relocate(entity, figure.foot);
            } else if !is_tracked {
                // An enemy that is not where it was last seen will have gone back to its post.
                self.mind.memory.relocate(entity, prop.foot());
            }
        }
        self.fight.heed_hazards(arena, &self.mind.memory);
    }

    #[inline(never)]
    pub(super) fn visit_live(&mut self, feet: Vec3) -> Option<Outcome> {
        let scene = self.scene;
        for &entity in &scene.arena.live {
            let (prop, terrain) = (&scene.props[entity], Terrain::of(scene, &self.mind.rules));
            if self.acquaintance[entity] == Acquaintance::Visited
                || !terrain.has_appeared(entity)
                || !self.fight.visits(&scene.arena, &terrain, entity, prop.touch(), feet)
            {
                continue;
            }
            // An exit that is destroyed opens as soon as no goal is left.
            if prop.role == Role::Final && scene.arena.nature(entity).is_foe() {
                if self.mind.memory.mandatory_left > 0 {
                    self.mind.memory.forget(entity);
                    continue;
                }
                self.mind.memory.set_target(Some(entity));
            }
            if let Some(outcome) = self.arrive(entity) {
                return Some(outcome);
            }
        }
        None
    }
}

fn is_seen(
    scene: &Scene,
    terrain: &Terrain<'_>,
    cone: &Cone,
    legs: &Legs,
    (figure, seconds): (Figure, f64),
) -> bool {
    let (world, feet, Figure { foot, bulk, .. }) = (&scene.world, legs.feet(), figure);
    let (offset, half_width) = (foot - feet, bulk.half.xz().max_element());
    let head = feet + Vec3::Y * world.player.eye as f32;
    let apart = ((head - foot - Vec3::Y * bulk.half.y).abs() - bulk.half).max(Vec3::ZERO).length_squared();
    let range = match figure.entity {
        Some(entity) if !figure.is_heard => scene.props[entity].noticed_within,
        _ => world.player.sight as f32,
    };
    if apart > range * range || !(figure.is_heard || cone.holds(legs.facing(), offset.xz(), half_width)) {
        return false;
    }
    let eye = world.eye(feet);
    let chest = bulk.chest(foot, eye);
    let shows = |point: Vec3| {
        world.occluders(feet.y, point).is_none_or(|stops| terrain.is_clear(eye, point, stops))
            && !world.is_eclipsed(eye, point, seconds)
    };
    // A large one may show only its top or a side, but no part of it shows through a wall.
    let aside = Vec3::Y.cross(offset).normalize_or_zero() * (0.9 * half_width);
    let outer = [foot + Vec3::Y * (1.9 * bulk.half.y), chest + aside, chest - aside];
    let is_own = |point: Vec3| terrain.is_clear(chest, point, footfall_world::Surface::STOPS_SIGHT);
    shows(chest)
        || (bulk.half.max_element() > 0.5 && outer.into_iter().any(|point| shows(point) && is_own(point)))
}
