//! One enemy or nest: how it notices the player, moves and attacks.

use footfall_level::FighterKind;
use footfall_world::Surface;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::arena::{Build, Bulk, Thing};
use super::terrain::STRIDE;
use super::{COMBAT, Terrain, thousandths};
use crate::{TICK, ticks};

/// Ticks that a foe with no way on stands before it tries again.
const BALK: u32 = 5;
/// Ticks that it keeps to one side while it circles.
const CIRCLING: u32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Foe {
    /// Its own entity, or the nest that made it.
    pub entity: usize,
    pub is_spawned: bool,
    /// A nest has none.
    pub build: Option<Build>,
    pub bulk: Bulk,
    /// Its foot now, and a tick ago.
    pub at: Vec3,
    pub was: Vec3,
    pub facing: Vec2,
    /// Thousandths. At 0 it is gone.
    pub health: u32,
    pub full_health: u32,
    /// Where it last knew the player to be, and the tick on which it will give up.
    pub quarry: Option<(Vec3, u32)>,
    pub sees_player: bool,
    pub next_attack: u32,
    pub attacked_at: Option<u32>,
    /// The tick until which it runs, or as a dodger steps aside.
    pub evades_until: u32,
    /// Something stood in the way of its last attack.
    pub is_blocked: bool,
    /// 1 or −1: the side that it passes things on.
    pub side: f32,
    /// The end of the stride that it is taking.
    stride: Option<Vec3>,
    balks_until: u32,
    /// Its post, and each corner of the way from there.
    pub trail: Vec<Vec3>,
    /// Ticks by which chases have held up its patrol.
    delay: u32,
    /// For a nest: ticks toward the next enemy, and how many of its own are alive.
    pub hatching: u32,
    pub brood: u32,
    /// Where and on which tick the player last saw it.
    pub glimpse: Option<(Vec3, u32)>,
    pub is_in_view: bool,
}

impl Foe {
    pub fn new(entity: usize, thing: &Thing) -> Self {
        let (at, facing) = thing.pose(0);
        Self {
            entity,
            is_spawned: false,
            build: thing.build,
            bulk: thing.bulk,
            at,
            was: at,
            facing,
            health: thing.full_health(),
            full_health: thing.full_health(),
            quarry: None,
            sees_player: false,
            next_attack: 0,
            attacked_at: None,
            evades_until: 0,
            is_blocked: false,
            side: if entity.is_multiple_of(2) { 1.0 } else { -1.0 },
            stride: None,
            balks_until: 0,
            trail: Vec::new(),
            delay: 0,
            hatching: 0,
            brood: 0,
            glimpse: None,
            is_in_view: false,
        }
    }

    /// One of a nest's own, which comes out at `at` and walks to `post`.
    pub fn hatched(entity: usize, nest: &Thing, at: Vec3, post: Vec3) -> Self {
        let health = nest.brood.map_or(1, |build| thousandths(build.stats.health));
        Self {
            is_spawned: true,
            build: nest.brood,
            bulk: Bulk { half: Vec3::splat(0.5), is_built_in: false },
            at,
            was: at,
            health,
            full_health: health,
            trail: vec![post],
            ..Self::new(entity, nest)
        }
    }

    pub fn chest(&self, other: Vec3) -> Vec3 {
        self.bulk.chest(self.at, other)
    }

    /// It knows that the player's feet are at `feet`.
    pub fn rouse(&mut self, feet: Vec3, tick: u32) {
        if self.quarry.is_none() {
            self.next_attack = self.next_attack.max(tick + ticks(COMBAT.reaction));
        }
        self.quarry = self.build.map(|_| (feet, tick + ticks(COMBAT.gives_up_after)));
    }

    /// Looks for the player. Half of those who do not see it look on each tick: `turn` counts ticks from any number.
    pub fn look(&mut self, terrain: &Terrain<'_>, feet: Vec3, tick: u32, turn: u32) {
        let Some(build) = self.build.filter(|_| self.sees_player || turn.is_multiple_of(2)) else { return };
        let centre = feet + Vec3::Y * (terrain.body.height / 2.0);
        let (eye, is_alert) = (self.chest(centre), self.quarry.is_some());
        let (offset, range) = (centre - eye, build.sight * if is_alert { COMBAT.alert_sight } else { 1.0 });
        self.sees_player = offset.length_squared() <= range * range
            && (is_alert || self.facing.dot(offset.xz()) >= build.cos * offset.xz().length())
            && terrain.is_clear(eye, centre, Surface::STOPS_SIGHT);
        if self.sees_player {
            self.rouse(feet, tick);
        }
        self.quarry.take_if(|(_, until)| tick >= *until);
    }

    /// Whether it attacks on this tick, and so must reload.
    pub fn attacks(&mut self, terrain: &Terrain<'_>, centre: Vec3, tick: u32) -> Option<Build> {
        let build = self.build.filter(|_| self.sees_player && tick >= self.next_attack)?;
        let (muzzle, is_running) =
            (self.chest(centre), build.kind == FighterKind::Shy && tick < self.evades_until);
        if is_running || muzzle.distance(centre) > build.reach + self.girth(terrain) {
            return None;
        }
        self.is_blocked = !terrain.is_clear(muzzle, centre, Surface::STOPS_WALK);
        self.next_attack = tick + if self.is_blocked { BALK } else { ticks(build.stats.reload as f32) };
        (!self.is_blocked).then_some(build)
    }

    /// Metres by which it and the player together are wider than usual.
    fn girth(&self, terrain: &Terrain<'_>) -> f32 {
        (self.bulk.half.xz().min_element() + terrain.body.radius - 0.8).max(0.0)
    }

    /// Chases, goes back or patrols for one tick.
    pub fn walk(&mut self, terrain: &Terrain<'_>, thing: &Thing, tick: u32, turn: u32) {
        self.was = self.at;
        if self.quarry.is_none() && self.trail.is_empty() && self.stride.is_none() {
            if !self.is_spawned {
                (self.at, self.facing) = thing.pose(tick - self.delay);
            }
            return;
        }
        self.delay += 1;
        let Some(build) = self.build else { return };
        let is_dodging = build.kind == FighterKind::Dodger && tick < self.evades_until;
        let mut metres = build.stats.speed as f32 * TICK * if is_dodging { 1.5 } else { 1.0 };
        while metres > 0.0 && tick >= self.balks_until {
            let Some(end) = self.stride.or_else(|| self.next_stride(terrain, &build, tick, turn)) else {
                break;
            };
            let length = self.at.distance(end);
            self.at = self.at.move_towards(end, metres);
            self.stride = (length > metres).then_some(end);
            metres -= length.max(0.05);
        }
        let ahead = self.quarry.map_or(self.at - self.was, |(quarry, _)| quarry - self.at);
        self.facing = ahead.xz().normalize_or(self.facing);
    }

    /// Turns its next stride aside at once.
    pub fn evade(&mut self, tick: u32, seconds: f32) {
        (self.evades_until, self.stride) = (tick + ticks(seconds), None);
    }

    fn next_stride(&mut self, terrain: &Terrain<'_>, build: &Build, tick: u32, turn: u32) -> Option<Vec3> {
        let Some((quarry, _)) = self.quarry else {
            let corner = *self.trail.last()?;
            if self.at.xz().distance(corner.xz()) <= STRIDE && terrain.is_open(self.at, corner) {
                return self.trail.pop();
            }
            return self.steer(terrain, (corner - self.at).xz().normalize_or_zero(), tick);
        };
        let (toward, distance) = (quarry - self.at).xz().normalize_and_length();
        let keeps = build.stats.keeps as f32 + self.girth(terrain);
        let way = match build.kind {
            FighterKind::Shy if tick < self.evades_until => -toward,
            FighterKind::Dodger if tick < self.evades_until => toward.perp() * self.side,
            _ if !self.sees_player || self.is_blocked => (distance > STRIDE).then_some(toward)?,
            _ if distance > keeps => toward,
            FighterKind::Shy if distance < 0.7 * keeps => -toward,
            FighterKind::Brute => return None,
            _ => toward.perp() * [None, Some(1.0), None, Some(-1.0)][(turn / CIRCLING % 4) as usize]?,
        };
        let end = self.steer(terrain, way, tick)?;
        if self.trail.last().is_none_or(|&corner| !terrain.is_open(corner, end)) {
            self.trail.push(self.at);
        }
        Some(end)
    }

    /// The stride nearest to `way` that can be taken.
    fn steer(&mut self, terrain: &Terrain<'_>, way: Vec2, tick: u32) -> Option<Vec3> {
        let aside = way.perp() * self.side;
        let ways = [way, way + aside, way - aside, aside, -aside];
        let found =
            ways.iter().enumerate().find_map(|(nth, &way)| Some((nth, terrain.stride(self.at, way)?)));
        match found {
            None => self.balks_until = tick + BALK,
            Some((2 | 4, _)) => self.side = -self.side,
            Some(_) => {}
        }
        found.map(|(_, end)| end)
    }
}
