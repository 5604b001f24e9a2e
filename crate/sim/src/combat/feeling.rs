//! What a simulated player knows of its fight.

use footfall_level::FighterKind;
use glam::{Vec3, Vec3Swizzles};

use super::arena::Bulk;
use super::foe::Foe;
use super::{Arena, COMBAT, Fight, Kit, Loot, Nature, Terrain, from_thousandths};
use crate::{Faculties, MODEL, Memory, ticks};

/// The share of enemies' attacks, and of its own shots, that a player expects to hit.
const EXPECTED_HITS: [f32; 2] = [0.4, 0.55];

/// An enemy or a nest. Once one that a nest made is dead, the next may have its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FoeId(pub(super) usize);

/// An enemy or a nest that is in view, or was lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoeSighting {
    pub id: FoeId,
    /// Nothing for one that a nest made.
    pub entity: Option<usize>,
    /// Nothing for a nest.
    pub kind: Option<FighterKind>,
    /// Its foot, where it was last seen.
    pub at: Vec3,
    pub in_view: bool,
    /// It is in view, and after the player.
    pub is_alert: bool,
    pub health: f64,
}

/// Something known that takes health.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Danger {
    pub at: Vec3,
    /// Metres within which it hurts, or notices the player.
    pub radius: f32,
    /// The health that fighting it, or walking through it, is expected to cost.
    pub threat: f32,
    /// Nothing for a hazard.
    pub foe: Option<FoeId>,
}

/// Something that a player may see.
#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub entity: Option<usize>,
    pub foot: Vec3,
    pub bulk: Bulk,
    /// It has just attacked, so it is noticed on every side.
    pub is_heard: bool,
}

impl Fight {
    /// Notes which foes and gems the player sees. What is out of view is tried on every other tick.
    pub(crate) fn look(&mut self, terrain: &Terrain<'_>, memory: &Memory, sees: impl Fn(Figure) -> bool) {
        let (tick, feet) = (self.tick, self.feet);
        let is_turn = |index: usize| (tick + index as u32).is_multiple_of(2) || tick == 0;
        for (index, foe) in self.foes.iter_mut().enumerate().filter(|(_, foe)| foe.health > 0) {
            let is_heard = foe.attacked_at.is_some_and(|at| tick <= at + ticks(COMBAT.lull));
            let entity = (!foe.is_spawned).then_some(foe.entity);
            foe.is_in_view = (foe.is_in_view || is_turn(index))
                && terrain.has_appeared(foe.entity)
                && sees(Figure { entity, foot: foe.at, bulk: foe.bulk, is_heard });
            if foe.is_in_view {
                foe.glimpse = Some((foe.at, tick));
            } else {
                let is_there = |at: Vec3| at.distance(feet) < MODEL.aware_within[0];
                foe.glimpse.take_if(|&mut (at, seen)| tick - seen > memory.lifetime() || is_there(at));
            }
        }
        for loot in self.loot.iter_mut().filter(|loot| !loot.is_seen && is_turn(loot.id as usize)) {
            let bulk = Bulk { half: Vec3::splat(0.25), is_built_in: false };
            loot.is_seen = sees(Figure { entity: None, foot: loot.at, bulk, is_heard: false });
        }
    }

    /// Notes the hazards that are in view. They are never forgotten.
    pub(crate) fn heed_hazards(&mut self, arena: &Arena, memory: &Memory) {
        for &entity in &arena.hazards {
            if let Some(item) = memory.get(entity).filter(|item| item.in_view || item.impression.always_known)
            {
                self.learn_hazard(entity, item.impression.at);
            }
        }
    }

    /// For an enemy or nest of the level's own: whether the player sees it, and whether it knows where it is.
    pub(crate) fn tracks(&self, arena: &Arena, entity: usize) -> Option<(bool, bool)> {
        arena.things[entity].foe.map(|foe| (self.foes[foe].is_in_view, self.foes[foe].glimpse.is_some()))
    }

    pub(crate) fn figure(&self, arena: &Arena, entity: usize) -> Figure {
        let (foot, bulk) = (self.foot(arena, entity), arena.things[entity].bulk);
        Figure { entity: Some(entity), foot, bulk, is_heard: false }
    }

    pub(crate) fn sighting(&self, id: FoeId) -> Option<FoeSighting> {
        let foe = self.foes.get(id.0)?;
        Some(FoeSighting {
            id,
            entity: (!foe.is_spawned).then_some(foe.entity),
            kind: foe.build.map(|build| build.kind),
            at: foe.glimpse?.0,
            in_view: foe.is_in_view,
            is_alert: foe.is_in_view && foe.quarry.is_some(),
            health: from_thousandths(foe.health),
        })
    }
}

fn foe_danger(index: usize, foe: &Foe) -> Option<Danger> {
    let ((at, _), build) = (foe.glimpse?, foe.build?);
    let shots = (from_thousandths(foe.health) as f32 / COMBAT.damage).ceil() / EXPECTED_HITS[1];
    let attacks = (1.0 + shots * COMBAT.reload) / build.stats.reload as f32;
    let threat = attacks * EXPECTED_HITS[0] * build.stats.damage as f32;
    Some(Danger { at, radius: build.sight, threat, foe: Some(FoeId(index)) })
}

impl Faculties<'_> {
    pub(super) fn arena(&self) -> &Arena {
        &self.navigator.scene().arena
    }

    /// Whether anything in the level fights, hurts, gives or trades.
    pub fn has_combat(&self) -> bool {
        self.fight.log.has_combat
    }

    /// The player's health, ammunition, gems and power-ups.
    pub fn kit(&self) -> &Kit {
        self.fight.kit()
    }

    /// Its health, from 0 to 1.
    pub fn health_share(&self) -> f32 {
        (self.kit().health / self.fight.log.full_health) as f32
    }

    /// Everything that it has done and suffered so far.
    pub fn log(&self) -> &super::FightLog {
        self.fight.log()
    }

    /// An enemy sees it, or one did or was hit a moment ago.
    pub fn is_in_combat(&self) -> bool {
        self.fight.is_in_combat()
    }

    /// What a remembered entity does.
    pub fn nature(&self, entity: usize) -> Option<&Nature> {
        self.memory.get(entity).map(|_| self.arena().nature(entity))
    }

    /// Whether going for an entity could end in a visit. It cannot for an enemy without ammunition, a chest without
    /// enough gems, or healing in full health.
    #[inline]
    pub fn can_visit(&self, entity: usize) -> bool {
        !self.has_combat()
            || if self.arena().nature(entity).is_foe() {
                self.kit().ammo > 0
            } else {
                self.fight.can_take(self.arena(), entity)
            }
    }

    /// The enemies and nests that are in view, or remembered.
    pub fn foes(&self) -> impl Iterator<Item = FoeSighting> {
        (0..self.fight.foes.len()).filter_map(|index| self.foe(FoeId(index)))
    }

    /// Nothing once it is dead, or the player has lost track of it.
    pub fn foe(&self, id: FoeId) -> Option<FoeSighting> {
        self.fight.sighting(id)
    }

    /// The same, for an entity of the level.
    pub fn foe_of(&self, entity: usize) -> Option<FoeSighting> {
        self.foe(FoeId(self.arena().things[entity].foe?))
    }

    /// The dropped gems that it has seen and not yet picked up.
    pub fn loot(&self) -> impl Iterator<Item = Loot> {
        self.fight.loot.iter().filter(|loot| loot.is_seen).copied()
    }

    /// The hazards that it has seen or felt.
    pub fn hazards(&self) -> impl Iterator<Item = Danger> {
        let (arena, speed) = (self.arena(), self.navigator.speed());
        let standing =
            self.fight.known_hazards.iter().filter(|(entity, _)| !self.fight.is_destroyed(arena, *entity));
        standing.filter_map(move |&(entity, at)| {
            let (thing, harm) = (&arena.things[entity], arena.nature(entity).hurts?);
            let radius = harm.radius as f32 + (thing.bulk.half.xz() - 0.5).max(glam::Vec2::ZERO).length();
            let threat = harm.damage as f32 * 2.0 * radius / speed;
            (threat > 0.0).then_some(Danger { at, radius, threat, foe: None })
        })
    }

    /// Those hazards, and the enemies that it remembers.
    pub fn dangers(&self) -> impl Iterator<Item = Danger> {
        let foes = self.fight.foes.iter().enumerate().filter_map(|(index, foe)| foe_danger(index, foe));
        self.hazards().chain(foes)
    }
}
