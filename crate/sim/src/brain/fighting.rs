//! How a motive player goes after what moves, and how it fights.

use footfall_level::{FighterKind, Motive};
use glam::Vec3Swizzles;
use rand::RngExt;

use super::stakes::{self, Stray};
use super::{MotiveBrain, Pursuit, Target};
use crate::scene::Role;
use crate::{COMBAT, Destination, Faculties, Fear, MODEL, Mark, Trigger, mix, ticks};

/// Ticks between plans toward something that moves.
const REPLAN_EVERY: u32 = 4;
/// Seconds that a player keeps to one step in a fight, at least and at most.
const STEP_SECONDS: [f32; 2] = [0.4, 1.0];
/// Metres within which a player backs away from a brute.
const TOO_CLOSE: f32 = 4.0;

#[derive(Default)]
pub(super) struct Footwork {
    /// On its last tick it stood and shot.
    pub is_shooting: bool,
    /// 1 to the left, −1 to the right or 0, and until which tick.
    side: f32,
    until: u32,
    /// How many enemies were after it and how much health it had, when it last took stock.
    alarms: usize,
    health: f64,
    /// How many hazards it knew of when it last planned.
    hazards: usize,
}

impl MotiveBrain {
    pub fn is_shooting(&self) -> bool {
        self.footwork.is_shooting
    }

    /// Danger ends a look around. A new attacker or a wound makes the player think again, and a new hazard plan again.
    pub(super) fn heed_danger(&mut self, own: &mut Faculties<'_>) {
        let (alarms, health) = (own.foes().filter(|foe| foe.is_alert).count(), own.kit().health);
        let is_news = alarms > self.footwork.alarms || health < self.footwork.health;
        (self.footwork.alarms, self.footwork.health) = (alarms, health);
        if is_news || own.is_in_combat() {
            self.glances.put_off(own.tick);
        }
        if is_news {
            (self.next_thought, self.absorbed_until, self.changes) =
                (self.next_thought.min(own.tick + 1), 0, 0);
        }
        let hazards = own.hazards().count();
        if std::mem::replace(&mut self.footwork.hazards, hazards) < hazards
            && let Some(Pursuit { target, is_careful, ticks_guessing, .. }) = self.pursuit
        {
            self.set_off(own, target, is_careful, ticks_guessing);
        }
    }

    /// Keeps after a target that moves or fights, or ends the pursuit. Returns false for any other target.
    pub(super) fn keep_after_live(&mut self, own: &mut Faculties<'_>) -> bool {
        let Some(pursuit) = &mut self.pursuit else { return false };
        let (is_there, is_optional, is_followed) = match pursuit.target {
            Target::Stray(stray, _) => (stray.at(own).is_some(), true, matches!(stray, Stray::Foe(_))),
            Target::Entity(entity) if own.navigator.scene().arena.nature(entity).is_live() => {
                let (item, nature) = (own.memory.get(entity), own.navigator.scene().arena.nature(entity));
                // What is too quick to catch comes round again.
                let is_slow = nature.pace.is_none_or(|pace| pace < 0.9 * own.navigator.speed());
                let is_optional = item.is_some_and(|item| item.impression.role == Role::Optional)
                    && own.navigator.need(entity).is_none();
                (item.is_some() && own.can_visit(entity), is_optional, is_slow || nature.is_foe())
            }
            _ => return false,
        };
        let (has_arrived, is_guessing) = (own.navigator.has_arrived(), own.navigator.is_guessing());
        pursuit.ticks_guessing += u32::from(!self.footwork.is_shooting && (has_arrived || is_guessing));
        let Pursuit { target, is_careful, ticks_guessing, destination } = *pursuit;
        let patience = ticks(mix(MODEL.patience, self.persona.motive(Motive::Completion)));
        if !is_there || (is_optional && ticks_guessing > patience) {
            if is_there {
                self.give_up(own, target);
            }
            self.changes = 0;
            self.drop_target(own);
        } else if !self.footwork.is_shooting && (has_arrived || own.tick.is_multiple_of(REPLAN_EVERY)) {
            let is_stale = is_guessing && (has_arrived || own.navigator.should_replan());
            let is_due = own.tick.is_multiple_of(REPLAN_EVERY);
            let mut has_moved = || has_arrived || self.destination(own, target) != Some(destination);
            if is_stale || (is_followed && is_due && has_moved()) {
                self.set_off(own, target, is_careful, ticks_guessing);
            }
        }
        true
    }

    pub(super) fn destination(&self, own: &mut Faculties<'_>, target: Target) -> Option<Destination> {
        match target {
            Target::Lead(lead) => Some(Destination::Cell(own.navigator.spot(&lead))),
            Target::Entity(entity) => Some(own.destination(entity)),
            Target::Stray(stray, _) => own.navigator.cell_near(stray.at(own)?).map(Destination::Cell),
        }
    }

    /// What a route keeps away from: hazards, and for a careful player the enemies too.
    pub(super) fn dreads(&self, own: &Faculties<'_>, target: Target, is_careful: bool) -> Vec<Fear> {
        if !own.has_combat() {
            return Vec::new();
        }
        let (fear, sought) = (stakes::fear(&self.persona, own), target.foe(own).map(|foe| foe.id));
        let foes = own.dangers().filter(|danger| is_careful && danger.foe.is_some() && danger.foe != sought);
        let mut fears = own.hazard_fears();
        fears.extend(foes.map(|foe| Fear {
            at: foe.at,
            strength: (fear * foe.threat).min(1.0),
            radius: 0.0,
        }));
        fears
    }

    /// Stands and shoots for one tick, if the target is an enemy within reach.
    pub(super) fn trade_shots(&mut self, own: &mut Faculties<'_>) -> bool {
        let was_shooting = std::mem::take(&mut self.footwork.is_shooting);
        let Some(pursuit) = &mut self.pursuit else { return false };
        let Some(foe) = pursuit.target.foe(own).filter(|foe| foe.in_view) else {
            // It has come to where it can shoot from, perhaps with its back to the enemy.
            if let Target::Entity(entity) = pursuit.target
                && own.navigator.has_arrived()
                && own.nature(entity).is_some_and(|nature| nature.is_foe())
                && let Some(item) = own.memory.get(entity)
            {
                own.face(item.at());
            }
            return false;
        };
        let offset = (foe.at - own.navigator.feet()).xz();
        let can_close = !own.navigator.is_guessing() && (was_shooting || !own.navigator.has_arrived());
        let leeway = if was_shooting { 1.25 } else { 1.0 };
        if can_close && offset.length() > leeway * COMBAT.fights_within {
            let Pursuit { target, is_careful, ticks_guessing, .. } = *pursuit;
            if was_shooting {
                self.set_off(own, target, is_careful, ticks_guessing);
            }
            return false;
        }
        let trigger = own.shoot(Mark::Foe(foe.id));
        if !trigger.is_engaged() {
            self.footwork.side = -self.footwork.side;
            return false;
        }
        if trigger == Trigger::Fired {
            pursuit.ticks_guessing = 0;
        }
        let footwork = &mut self.footwork;
        footwork.is_shooting = true;
        if own.tick >= footwork.until {
            let strafes = own.rng.random::<f32>() < mix(COMBAT.strafing, self.persona.experience);
            footwork.side = [0.0, if own.rng.random() { 1.0 } else { -1.0 }][usize::from(strafes)];
            footwork.until = own.tick + ticks(mix(STEP_SECONDS, own.rng.random()));
        }
        let backs_away =
            foe.kind == Some(FighterKind::Brute) && offset.length() < TOO_CLOSE && own.step(-offset);
        if !backs_away && own.is_in_combat() && !own.strafe(footwork.side) {
            footwork.side = -footwork.side;
        }
        true
    }
}
