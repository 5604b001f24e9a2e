//! What a fight adds to a thought: enemies and gems to go for, risk, and the need for healing and supplies.

use footfall_level::{Motive, Sort};
use footfall_world::larger;
use glam::{Vec3, Vec3Swizzles};

use super::Target;
use super::score::{Candidate, fading};
use super::shelf::Shelf;
use super::terms::Terms;
use crate::{COMBAT, Danger, Faculties, FoeId, FoeSighting, MODEL, Persona, mix};

/// The most that a way is expected to cost, as a share of the health left.
const WORST_RISK: f32 = 1.5;

/// Something to go for that is no entity of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stray {
    /// An enemy that a nest made.
    Foe(FoeId),
    /// Dropped gems.
    Loot(u32),
}

impl Stray {
    /// Nothing once it is gone, lost, or cannot be had.
    pub fn at(self, own: &Faculties<'_>) -> Option<Vec3> {
        match self {
            Self::Foe(id) => own.foe(id).filter(|_| own.kit().ammo > 0).map(|foe| foe.at),
            Self::Loot(id) => own.loot().find(|loot| loot.id == id).map(|loot| loot.at),
        }
    }
}

impl Target {
    pub(super) fn foe(self, own: &Faculties<'_>) -> Option<FoeSighting> {
        match self {
            Self::Entity(entity) => own.foe_of(entity),
            Self::Stray(Stray::Foe(id), _) => own.foe(id),
            _ => None,
        }
    }

    /// Whether it is the same thing, wherever that has moved to.
    pub(crate) fn is(self, other: Option<Self>) -> bool {
        match (self, other) {
            (Self::Stray(own, _), Some(Self::Stray(other, _))) => own == other,
            _ => Some(self) == other,
        }
    }
}

fn blend(persona: &Persona, motives: [Motive; 2]) -> f32 {
    (persona.motive(motives[0]) + persona.motive(motives[1])) / 2.0
}

/// Score lost for each point of health that a way is expected to cost.
pub(super) fn fear(persona: &Persona, own: &Faculties<'_>) -> f32 {
    mix(COMBAT.fear, persona.motive(Motive::Caution)) / own.kit().health as f32
}

/// The terms that a target has for what it would do for the player.
fn needs(persona: &Persona, target: Target, at: Vec3, own: &Faculties<'_>) -> Terms {
    let nearness = fading(at.distance(own.navigator.feet()));
    let treasure = mix(COMBAT.treasure, blend(persona, [Motive::Achievement, Motive::Completion]));
    let mut terms = Terms::default();
    if let Some(foe) = target.foe(own) {
        let scores = if foe.is_alert { COMBAT.defence } else { COMBAT.attack.map(|score| score * nearness) };
        terms.fight = mix(scores, blend(persona, [Motive::Aggression, Motive::Adrenaline]));
    }
    match target {
        Target::Stray(Stray::Loot(_), _) => terms.supplies = treasure * nearness,
        Target::Entity(entity) => {
            let nature = own.nature(entity).copied().unwrap_or_default();
            let gift = nature.gives.unwrap_or_default();
            if gift.health > 0.0 {
                terms.healing = COMBAT.healing * (1.0 - own.health_share()) * nearness;
            }
            if gift.ammo > 0 {
                let lack = larger(1.0 - own.kit().ammo as f32 / COMBAT.enough_ammo, 0.0);
                terms.supplies = COMBAT.ammunition * lack * nearness;
            }
            if gift.gems > 0 || nature.chest.is_some() {
                terms.supplies += treasure * nearness;
            }
        }
        _ => {}
    }
    terms
}

/// Whether an entity that the player does not like is a candidate all the same.
pub(super) fn is_pressing(persona: &Persona, entity: usize, at: Vec3, own: &Faculties<'_>) -> bool {
    let terms = || needs(persona, Target::Entity(entity), at, own);
    own.has_combat()
        && (own.foe_of(entity).is_some_and(|foe| foe.is_alert) || terms().healing + terms().supplies > 0.0)
}

/// Adds the enemies that nests have made, and dropped gems.
#[inline(never)]
pub(super) fn add_strays(
    list: &mut Vec<Candidate>,
    (persona, current): (&Persona, Option<Target>),
    shelf: &Shelf<Stray>,
    own: &Faculties<'_>,
) {
    let liking = larger(persona.liking(&own.navigator.scene().arena.enemy_weights), 0.0);
    let is_current = |foe: &FoeSighting| Target::Stray(Stray::Foe(foe.id), foe.at).is(current);
    let foes =
        own.foes().filter(|foe| foe.entity.is_none() && (foe.is_alert || liking > 0.0 || is_current(foe)));
    let loot = own.loot().map(|loot| (Stray::Loot(loot.id), 0.0));
    for (stray, liking) in foes.map(|foe| (Stray::Foe(foe.id), liking)).chain(loot) {
        let Some(at) = stray.at(own).filter(|_| !shelf.holds(stray, own.navigator.map_size())) else {
            continue;
        };
        let (target, offset) = (Target::Stray(stray, at), at - own.navigator.feet());
        let terms = Terms {
            interest: MODEL.interest * liking * fading(offset.length()),
            commitment: if target.is(current) { MODEL.commitment } else { 0.0 },
            ..Terms::default()
        };
        list.push(Candidate { target, way: offset.xz().normalize_or_zero(), terms });
    }
}

/// Gives every candidate its terms of the fight.
#[inline(never)]
pub(super) fn weigh(list: &mut [Candidate], persona: &Persona, own: &Faculties<'_>) {
    let (feet, mut dangers) = (own.navigator.feet(), Vec::from_iter(own.dangers()));
    // Among thousands, weighing each way against every one would take too long.
    if dangers.len() > MODEL.most_on_the_way {
        let apart = |danger: &Danger| danger.at.distance(feet) - danger.radius;
        dangers.order_by(|a, b| apart(a).total_cmp(&apart(b)));
        dangers.truncate(MODEL.most_on_the_way);
    }
    for Candidate { target, terms, .. } in list {
        let at = match *target {
            Target::Lead(lead) => lead.at,
            Target::Stray(_, at) => at,
            Target::Entity(entity) => own.memory.get(entity).map_or(feet, |item| item.at()),
        };
        let Terms { fight, healing, supplies, .. } = needs(persona, *target, at, own);
        let is_fight = target.foe(own).is_some();
        let cost = |danger: &Danger| {
            // Whoever stands and fights is shot at from every side.
            let is_faced = is_fight && danger.foe.and_then(|id| own.foe(id)).is_some_and(|foe| foe.is_alert);
            danger.threat * if is_faced { 1.0 } else { exposure(danger, feet, at) }
        };
        let cost = dangers.iter().map(cost).sum::<f32>().min(WORST_RISK * own.kit().health as f32);
        *terms = Terms { fight, healing, supplies, risk: 0.0 - fear(persona, own) * cost, ..*terms };
    }
}

/// From 0 to 1: how much of a danger the straight way to a point meets. Going away from it meets none.
fn exposure(danger: &Danger, from: Vec3, to: Vec3) -> f32 {
    let along = (danger.at - from).dot(to - from);
    if along <= 0.0 {
        return 0.0;
    }
    let nearest = from.lerp(to, (along / from.distance_squared(to)).min(1.0)).distance(danger.at);
    match danger.foe {
        Some(_) => (1.25 - nearest / larger(danger.radius, 1.0)).clamp(0.0, 1.0),
        None => (1.0 + danger.radius - nearest).clamp(0.0, 1.0),
    }
}
