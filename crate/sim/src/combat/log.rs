//! What happened in one player's fight.

use serde::{Deserialize, Serialize};

use super::{Kit, from_thousandths, thousandths};
use crate::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeedKind {
    /// The player fired.
    Shot,
    /// Its shot struck an enemy, a nest, something breakable or the entity that it was aimed at.
    Hit,
    /// It destroyed an enemy or a nest.
    Kill,
    /// An enemy's attack struck it.
    Struck,
    /// A hazard hurt it for one tick.
    Burnt,
    Healed,
    /// It took a pick-up or dropped gems, opened a chest or a door, or used an entity.
    Interacted,
    /// It began to wait at an entity.
    Waited,
    /// Its time in combat began, or ended.
    Engaged,
    Disengaged,
    /// It gained ammunition.
    Resupplied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub tick: u32,
    pub kind: DeedKind,
    /// The entity that it concerns. A nest stands for the enemies that it made.
    pub entity: Option<u32>,
    /// Thousandths of health lost or gained, or shots gained.
    pub amount: u32,
}

impl Deed {
    pub fn is_damage(&self) -> bool {
        matches!(self.kind, DeedKind::Struck | DeedKind::Burnt)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FightLog {
    /// Something in the level fights, hurts, gives or trades.
    pub has_combat: bool,
    pub full_health: f64,
    /// What the player set out with, and what it had last.
    pub start: Kit,
    pub end: Kit,
    /// In order.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FightMoment {
    /// Thousandths.
    pub health: u32,
    pub ammo: u32,
    pub in_combat: bool,
}

/// A walk's deeds, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FightCounts {
    /// Health lost.
    pub damage: f64,
    /// Enemies' attacks that struck. Hazards are not among them.
    pub hits_taken: u32,
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub interactions: u32,
    pub combat_ticks: u32,
}

impl FightCounts {
    /// The share of shots that hit, if there were any.
    pub fn accuracy(&self) -> Option<f64> {
        (self.shots > 0).then(|| f64::from(self.hits) / f64::from(self.shots))
    }

    pub fn combat_seconds(&self) -> f64 {
        f64::from(self.combat_ticks) / f64::from(TICKS_PER_SECOND)
    }
}

impl FightLog {
    /// Of what happened from tick `first` to tick `last`.
    pub fn counts(&self, first: u32, last: u32) -> FightCounts {
        let (mut counts, mut damage, mut engaged_at) = (FightCounts::default(), 0_u64, None);
        for deed in self.deeds.iter().take_while(|deed| deed.tick <= last) {
            match deed.kind {
                DeedKind::Engaged => engaged_at = Some(deed.tick.max(first)),
                DeedKind::Disengaged => {
                    counts.combat_ticks += engaged_at.take().map_or(0, |at| deed.tick.saturating_sub(at));
                }
                _ if deed.tick < first => {}
                DeedKind::Shot => counts.shots += 1,
                DeedKind::Hit => counts.hits += 1,
                DeedKind::Kill => counts.kills += 1,
                DeedKind::Interacted => counts.interactions += 1,
                DeedKind::Struck | DeedKind::Burnt => {
                    counts.hits_taken += u32::from(deed.kind == DeedKind::Struck);
                    damage += u64::from(deed.amount);
                }
                DeedKind::Healed | DeedKind::Resupplied | DeedKind::Waited => {}
            }
        }
        counts.combat_ticks += engaged_at.map_or(0, |at| last.saturating_sub(at));
        FightCounts { damage: from_thousandths(damage), ..counts }
    }

    /// How the player stood after each tick, from the first on. It never ends.
    pub fn moments(&self) -> impl Iterator<Item = FightMoment> {
        let mut now =
            FightMoment { health: thousandths(self.start.health), ammo: self.start.ammo, in_combat: false };
        let mut deeds = self.deeds.iter().peekable();
        (0..).map(move |tick| {
            while let Some(deed) = deeds.next_if(|deed| deed.tick <= tick) {
                match deed.kind {
                    DeedKind::Struck | DeedKind::Burnt => now.health -= deed.amount,
                    DeedKind::Healed => now.health += deed.amount,
                    DeedKind::Shot => now.ammo = now.ammo.saturating_sub(1),
                    DeedKind::Resupplied => now.ammo = now.ammo.saturating_add(deed.amount),
                    DeedKind::Engaged | DeedKind::Disengaged => {
                        now.in_combat = deed.kind == DeedKind::Engaged
                    }
                    _ => {}
                }
            }
            now
        })
    }

    /// Drops the deeds after a tick, and goes back to the health and ammunition of that moment.
    pub fn cut(&mut self, last: u32) {
        let then = self.has_combat.then(|| self.moments().nth(last as usize)).flatten();
        if let Some(FightMoment { health, ammo, .. }) = then {
            self.end = Kit { health: from_thousandths(health), ammo, ..self.end };
        }
        self.deeds.retain(|deed| deed.tick <= last);
    }

    /// The entity that took the last of the player's health.
    pub fn killer(&self) -> Option<u32> {
        self.deeds.iter().rfind(|deed| deed.is_damage()).filter(|_| self.end.health == 0.0)?.entity
    }

    /// Becomes a copy of `later`, which must have begun as this one did.
    pub fn catch_up(&mut self, later: &Self) {
        let mut deeds = std::mem::take(&mut self.deeds);
        deeds.extend_from_slice(&later.deeds[deeds.len()..]);
        *self = Self { deeds, ..*later };
    }

    /// What a digest covers. Nothing, where nothing happened.
    pub(crate) fn words(&self) -> impl Iterator<Item = u32> {
        let Kit { health, ammo, gems, .. } = self.end;
        let end = (!self.deeds.is_empty()).then(|| [thousandths(health), ammo, gems]);
        let words = |deed: &Deed| [deed.tick, deed.kind as u32, deed.entity.unwrap_or(u32::MAX), deed.amount];
        self.deeds.iter().flat_map(words).chain(end.into_iter().flatten())
    }
}
