//! The scoring of the PathOS thesis, for a level that asks for it.

use footfall_world::larger;

use super::score::Candidate;
use super::terms::Terms;
use super::{Faculties, Target};
use crate::scene::Role;

/// What any liked entity gets.
const LIKED: f32 = 0.5;

/// Leaves each candidate only the terms that the thesis has. Those of keys and fights stay, for it has neither.
#[inline(never)]
pub(super) fn rescore(candidates: &mut [Candidate], own: &Faculties<'_>) {
    let mut others = 0.0;
    // Exits come after the other entities.
    for Candidate { target, terms, .. } in candidates {
        let Terms { appeal, curiosity, on_the_way, commitment, fight, risk, healing, supplies, goal, .. } =
            *terms;
        *terms = Terms {
            appeal,
            curiosity,
            on_the_way,
            commitment,
            fight,
            risk,
            healing,
            supplies,
            ..Terms::default()
        };
        match *target {
            Target::Entity(entity) => {
                let Some(impression) = own.memory.get(entity).map(|item| item.impression) else { continue };
                terms.interest = if impression.liking > 0.0 { LIKED } else { 0.0 };
                if impression.role == Role::Final {
                    (terms.goal, terms.left_behind) = (goal, -others);
                } else {
                    terms.goal = if impression.is_key { goal } else { 0.0 };
                    others += larger(terms.sum(), 0.0);
                }
            }
            Target::Lead(lead) if lead.is_door => terms.goal = goal,
            Target::Lead(_) | Target::Stray(..) => {}
        }
    }
}
