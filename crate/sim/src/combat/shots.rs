//! Shots in flight. They take time to arrive, so they can miss and be dodged.

use footfall_level::{FighterKind, Power};
use footfall_world::Surface;
use glam::{Vec3, Vec3Swizzles};
use rand::RngExt;

use super::arena::{Build, Bulk};
use super::{Arena, COMBAT, DeedKind, Fight, Loot, Terrain, thousandths};
use crate::{TICK, ticks};

/// Metres.
const SHOT_RADIUS: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shooter {
    /// With the harmless entity that it aimed at.
    Player(Option<usize>),
    /// With its entity.
    Foe(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub at: Vec3,
    pub way: Vec3,
    /// Metres a tick.
    pub pace: f32,
    /// Metres to the first wall, or to the end of its range.
    pub left: f32,
    pub shooter: Shooter,
    damage: f32,
}

impl Shot {
    /// Metres to where it enters a box, within `metres`. A low box counts as `least_height` tall.
    fn enters(&self, foot: Vec3, half: Vec3, least_height: f32, metres: f32) -> Option<f32> {
        let half = half.with_y(half.y.max(least_height / 2.0));
        let (centre, half) = (foot + Vec3::Y * half.y - self.at, half + SHOT_RADIUS);
        let run = Vec3::select(self.way.abs().cmplt(Vec3::splat(1e-9)), Vec3::splat(1e-9), self.way);
        let (low, high) = ((centre - half) / run, (centre + half) / run);
        let enters = low.min(high).max_element().max(0.0);
        (enters <= low.max(high).min_element().min(metres)).then_some(enters)
    }

    /// As [`Self::enters`], but not the part of a box that pokes through a wall.
    fn strikes(&self, terrain: &Terrain<'_>, foot: Vec3, bulk: Bulk, metres: f32) -> Option<f32> {
        self.enters(foot, bulk.half, terrain.body.height, metres).filter(|&enters| {
            let impact = self.at + self.way * enters;
            bulk.is_built_in || terrain.is_clear(impact, bulk.chest(foot, impact), Surface::STOPS_WALK)
        })
    }
}

impl Fight {
    /// Whether the player has a shot, and has reloaded.
    pub fn can_fire(&self) -> bool {
        self.tick >= self.next_shot && self.kit().ammo > 0
    }

    /// Fires the player's gun from a point of the world, exactly along `way`. Says whether it could.
    pub fn fire(&mut self, terrain: &Terrain<'_>, from: Vec3, way: Vec3) -> bool {
        self.fire_at(terrain, from, way, None)
    }

    pub(super) fn fire_at(
        &mut self,
        terrain: &Terrain<'_>,
        from: Vec3,
        way: Vec3,
        mark: Option<usize>,
    ) -> bool {
        let Some(way) = way.try_normalize().filter(|_| self.can_fire()) else { return false };
        self.log.end.ammo -= u32::from(!self.is_tester);
        self.next_shot = self.tick + ticks(COMBAT.reload * self.kit().factor(Power::Reload)).max(1);
        self.note(DeedKind::Shot, mark, 0);
        let shot = Shot {
            at: from,
            way,
            pace: COMBAT.shot_speed * TICK,
            left: terrain.flight(from, way, COMBAT.shot_range),
            shooter: Shooter::Player(mark),
            damage: COMBAT.damage,
        };
        for foe in self.foes.iter_mut().filter(|foe| foe.sees_player && self.tick > foe.evades_until + 3) {
            let is_dodger = foe.build.is_some_and(|build| build.kind == FighterKind::Dodger);
            if is_dodger && shot.enters(foe.at, foe.bulk.half, terrain.body.height, shot.left).is_some() {
                foe.side = if self.rng.random() { 1.0 } else { -1.0 };
                foe.evade(self.tick, COMBAT.sidestep);
            }
        }
        self.shots.push(shot);
        true
    }

    /// `way`, turned by up to so many degrees. Small turns are the likeliest.
    pub(super) fn stray(&mut self, terrain: &Terrain<'_>, way: Vec3, degrees: f32) -> Vec3 {
        let way = way.normalize_or(Vec3::X);
        let aside = if terrain.body.planar { Vec3::Z } else { Vec3::Y }.cross(way).normalize_or(Vec3::X);
        let share = self.rng.random::<f32>() - self.rng.random::<f32>();
        (way + aside * libm::tanf((share * degrees).to_radians())).normalize()
    }

    /// An enemy shoots somewhere between where the player is and where it is heading, or strikes.
    pub(super) fn attack(&mut self, terrain: &Terrain<'_>, foe: usize, build: &Build, centre: Vec3) {
        let (entity, muzzle) = (self.foes[foe].entity, self.foes[foe].chest(centre));
        self.foes[foe].attacked_at = Some(self.tick);
        if build.kind == FighterKind::Brute {
            return self.hurt(DeedKind::Struck, entity, build.stats.damage);
        }
        let pace = COMBAT.enemy_shot_speed * TICK;
        let lead = self.motion.with_y(0.0).clamp_length_max(pace) * (muzzle.distance(centre) / pace);
        let aim = centre + lead * self.rng.random::<f32>();
        let way = self.stray(terrain, aim - muzzle, COMBAT.enemy_spread);
        let left = terrain.flight(muzzle, way, COMBAT.shot_range.max(build.reach));
        let (shooter, damage) = (Shooter::Foe(entity), build.stats.damage as f32);
        self.shots.push(Shot { at: muzzle, way, pace, left, shooter, damage });
    }

    pub(super) fn fly(&mut self, arena: &Arena, terrain: &Terrain<'_>) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let metres = shot.pace.min(shot.left);
            let has_struck = match shot.shooter {
                Shooter::Player(mark) => self.strike_entity(arena, terrain, shot, mark, metres),
                Shooter::Foe(entity) => self.strike_player(terrain, shot, entity, metres),
            };
            if has_struck {
                return false;
            }
            if shot.left <= shot.pace {
                let struck = terrain.breakable_on(shot.at, shot.at + shot.way * (metres + SHOT_RADIUS));
                self.blows.extend(struck.map(|breakable| (breakable, shot.damage)));
                if struck.is_some() && matches!(shot.shooter, Shooter::Player(_)) {
                    self.note(DeedKind::Hit, None, 0);
                }
                return false;
            }
            (shot.at, shot.left) = (shot.at + shot.way * metres, shot.left - metres);
            true
        });
        self.shots = shots;
    }

    fn strike_player(&mut self, terrain: &Terrain<'_>, shot: &Shot, entity: usize, metres: f32) -> bool {
        let (radius, height) = (terrain.body.radius, terrain.body.height);
        let bulk = Bulk { half: Vec3::new(radius, height / 2.0, radius), is_built_in: false };
        let strikes = shot.strikes(terrain, self.feet, bulk, metres).is_some();
        if strikes {
            self.hurt(DeedKind::Struck, entity, shot.damage.into());
        }
        strikes
    }

    fn strike_entity(
        &mut self,
        arena: &Arena,
        terrain: &Terrain<'_>,
        shot: &Shot,
        mark: Option<usize>,
        metres: f32,
    ) -> bool {
        let in_line = self.standing(terrain).filter_map(|(index, foe)| {
            let is_near = foe.at.xz().distance(shot.at.xz()) <= metres + foe.bulk.half.length() + SHOT_RADIUS;
            Some((is_near.then(|| shot.strikes(terrain, foe.at, foe.bulk, metres))??, index))
        });
        if let Some((_, foe)) = in_line.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.wound(foe, shot.damage);
            return true;
        }
        let struck = mark.filter(|&entity| {
            let thing = &arena.things[entity];
            thing.foe.is_none()
                && shot.strikes(terrain, self.foot(arena, entity), thing.bulk, metres).is_some()
        });
        struck.inspect(|&entity| self.note(DeedKind::Hit, Some(entity), 0)).is_some()
    }

    fn wound(&mut self, index: usize, damage: f32) {
        let (foe, tick) = (&mut self.foes[index], self.tick);
        foe.health = foe.health.saturating_sub(thousandths(damage.into()));
        foe.rouse(self.feet, tick);
        if foe.build.is_some_and(|build| build.kind == FighterKind::Shy) {
            foe.evade(tick, COMBAT.flight);
        }
        let (entity, is_dead, is_spawned, at) = (foe.entity, foe.health == 0, foe.is_spawned, foe.at);
        let gems = foe.build.map_or(0, |build| build.stats.gems);
        self.note(DeedKind::Hit, Some(entity), 0);
        self.engage();
        if !is_dead {
            return;
        }
        self.note(DeedKind::Kill, Some(entity), 0);
        let foe = &mut self.foes[index];
        (foe.glimpse, foe.is_in_view, foe.sees_player) = (None, false, false);
        if let Some(nest) = self.foes.iter_mut().find(|foe| is_spawned && foe.entity == entity) {
            nest.brood -= 1;
        }
        if gems > 0 {
            self.loot.push(Loot { id: self.drops, at, gems, is_seen: false });
            self.drops += 1;
        }
    }
}
