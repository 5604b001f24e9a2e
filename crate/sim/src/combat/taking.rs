//! Visits, pick-ups, chests and dropped gems.

use footfall_level::Gift;
use footfall_world::Surface;
use glam::{Vec3, Vec3Swizzles};

use super::{Arena, COMBAT, DeedKind, Fight, Terrain, from_thousandths, thousandths};
use crate::Touch;

/// Gems that an enemy dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loot {
    /// No other drop of this walk has it.
    pub id: u32,
    pub at: Vec3,
    pub gems: u32,
    pub(super) is_seen: bool,
}

impl Fight {
    /// Whether a player at `feet` visits an entity now: by destroying it, or else by touching it where it is, if
    /// [`Self::can_take`] allows. `touch` is of the entity [at the outset](super::at_outset).
    pub fn visits(
        &self,
        arena: &Arena,
        terrain: &Terrain<'_>,
        entity: usize,
        touch: &Touch,
        feet: Vec3,
    ) -> bool {
        if arena.things[entity].foe.is_some() {
            return self.is_destroyed(arena, entity);
        }
        self.can_take(arena, entity) && self.touches(arena, terrain, entity, touch, feet)
    }

    /// Whether a player at `feet` is near enough to touch an entity, where that is now.
    pub fn touches(
        &self,
        arena: &Arena,
        terrain: &Terrain<'_>,
        entity: usize,
        touch: &Touch,
        feet: Vec3,
    ) -> bool {
        terrain.touches(touch, self.foot(arena, entity) - arena.things[entity].foot, feet)
    }

    /// False for a chest that the player cannot pay for, and for healing that it does not need.
    #[inline]
    pub fn can_take(&self, arena: &Arena, entity: usize) -> bool {
        if !arena.has_combat {
            return true;
        }
        let (thing, kit) = (&arena.things[entity], self.kit());
        let only_heals = |gift: Gift| gift.health > 0.0 && gift.ammo == 0 && gift.gems == 0;
        match thing.nature.chest {
            Some(chest) => kit.gems >= chest.price,
            None if thing.is_needed || !thing.nature.gives.is_some_and(only_heals) => true,
            None => thousandths(kit.health) < thousandths(self.log.full_health),
        }
    }

    /// The player has visited an entity, and takes what it gives or sells.
    pub fn take(&mut self, arena: &Arena, entity: usize) {
        let nature = arena.nature(entity);
        if (nature.gives.is_none() && nature.chest.is_none()) || !self.can_take(arena, entity) {
            return;
        }
        self.taken.push(entity);
        self.note(DeedKind::Interacted, Some(entity), 0);
        let (gift, kit) = (nature.gives.unwrap_or_default(), &mut self.log.end);
        if let Some(chest) = nature.chest {
            kit.gems -= chest.price;
            kit.powers[chest.power as usize] = kit.powers[chest.power as usize].saturating_add(1);
        }
        (kit.ammo, kit.gems) = (kit.ammo.saturating_add(gift.ammo), kit.gems.saturating_add(gift.gems));
        let health = thousandths(kit.health);
        let gained = thousandths(gift.health).min(thousandths(self.log.full_health).saturating_sub(health));
        if gained > 0 {
            kit.health = from_thousandths(health + gained);
            self.note(DeedKind::Healed, Some(entity), gained);
        }
        if gift.ammo > 0 {
            self.note(DeedKind::Resupplied, Some(entity), gift.ammo);
        }
    }

    /// Counts something that the player used, such as a door that it opened.
    pub fn note_interaction(&mut self, entity: Option<usize>) {
        self.note(DeedKind::Interacted, entity, 0);
    }

    pub(super) fn pick_up_loot(&mut self, terrain: &Terrain<'_>) {
        let (feet, body) = (self.feet, terrain.body);
        let waist = Vec3::Y * (body.height / 2.0);
        let is_at_hand = |loot: &Loot| {
            loot.at.xz().distance(feet.xz()) <= COMBAT.loot_within.max(body.radius + 2.0 * body.cell)
                && (loot.at.y - feet.y).abs() <= body.height
                && terrain.is_clear(feet + waist, loot.at + waist, Surface::STOPS_WALK)
        };
        while let Some(found) = self.loot.iter().position(is_at_hand) {
            self.log.end.gems = self.log.end.gems.saturating_add(self.loot.remove(found).gems);
            self.note_interaction(None);
        }
    }
}
