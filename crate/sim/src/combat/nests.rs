//! Nests that make enemies, and hazards that hurt.

use footfall_world::Surface;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::foe::Foe;
use super::{Arena, DeedKind, Fight, Terrain};
use crate::{TICKS_PER_SECOND, ticks};

/// Ways out of a nest that are tried, and strides that a new enemy takes from it.
const EXITS: u32 = 8;
const STRIDES_OUT: usize = 4;

impl Fight {
    /// If this foe is a nest with room for another enemy, it comes a tick nearer to making one.
    pub(super) fn hatch(&mut self, arena: &Arena, terrain: &Terrain<'_>, index: usize) {
        let nest = &mut self.foes[index];
        let thing = &arena.things[nest.entity];
        let Some(spawns) = thing.nature.spawns.filter(|spawns| !nest.is_spawned && nest.brood < spawns.most)
        else {
            return;
        };
        nest.hatching += u32::from(self.tick > 0);
        if nest.hatching < ticks(spawns.every as f32) {
            return;
        }
        (nest.hatching, nest.brood) = (0, nest.brood + 1);
        let first: f32 = self.rng.random();
        let way_out = |exit: u32| {
            let way = Vec2::from(libm::sincosf(std::f32::consts::TAU * (first + exit as f32 / EXITS as f32)));
            let door = nest.chest(nest.at + Vec3::new(way.x, 0.0, way.y) * 2.0 * nest.bulk.half.length());
            let door = door.with_y(nest.at.y);
            let strides = std::iter::successors(terrain.stride(door, way), |&at| terrain.stride(at, way));
            Some((door, strides.take(STRIDES_OUT).last()?))
        };
        let (door, post) = (0..EXITS).find_map(way_out).unwrap_or((nest.at, nest.at));
        let mut foe = Foe::hatched(nest.entity, thing, door, post);
        // What cannot walk is put down beside its nest.
        if foe.build.is_some_and(|build| build.stats.speed == 0.0) {
            (foe.at, foe.was, foe.trail) = (post, post, Vec::new());
        }
        match self.foes.iter_mut().find(|foe| foe.is_spawned && foe.health == 0) {
            Some(fallen) => *fallen = foe,
            None => self.foes.push(foe),
        }
    }

    pub(super) fn burn(&mut self, arena: &Arena, terrain: &Terrain<'_>) {
        let half_height = terrain.body.height / 2.0;
        let centre = self.feet + Vec3::Y * half_height;
        for &entity in &arena.hazards {
            let (thing, foot) = (&arena.things[entity], self.foot(arena, entity));
            let (Some(harm), half) = (thing.nature.hurts, thing.bulk.half) else { continue };
            let offset = (centre - foot - Vec3::Y * half.y).abs();
            let across = (offset.xz() - (half.xz() - 0.5).max(Vec2::ZERO)).max(Vec2::ZERO);
            let apart = across.extend((offset.y - half.y - half_height).max(0.0)).length();
            if self.tick > 0
                && apart <= harm.radius as f32
                && terrain.has_appeared(entity)
                && !self.is_destroyed(arena, entity)
                && terrain.is_clear(thing.bulk.chest(foot, centre), centre, Surface::STOPS_WALK)
            {
                self.learn_hazard(entity, foot);
                self.hurt(DeedKind::Burnt, entity, harm.damage / f64::from(TICKS_PER_SECOND));
            }
        }
    }

    pub(super) fn learn_hazard(&mut self, entity: usize, foot: Vec3) {
        match self.known_hazards.binary_search_by_key(&entity, |&(known, _)| known) {
            Ok(slot) => self.known_hazards[slot].1 = foot,
            Err(slot) => self.known_hazards.insert(slot, (entity, foot)),
        }
    }
}
