//! How good a candidate looks, term by term, and the draw among them.

use footfall_level::{Motive, Sort};
use footfall_world::larger;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Target;
use super::terms::Terms;
use crate::memory::Recollection;
use crate::scene::Role;
use crate::{MODEL, Persona, mix};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub target: Target,
    /// Toward it, as `(x, z)` with length 1.
    pub way: Vec2,
    pub terms: Terms,
}

impl Candidate {
    /// Somewhere to explore, other than the current target or a door to go back to.
    pub fn is_new_direction(&self) -> bool {
        matches!(self.target, Target::Lead(lead) if !lead.is_door) && self.terms.commitment == 0.0
    }
}

/// A remembered entity as it bears on the player from where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pull {
    entity: usize,
    /// As `(x, z)`, with length 1.
    pub way: Vec2,
    pub appeal: f32,
    /// Metres, as they feel.
    distance: f32,
}

impl Pull {
    pub fn new(item: &Recollection, feet: Vec3) -> Self {
        let offset = item.at() - feet;
        // What is large or bright seems nearer for as long as it is in view.
        let distance =
            offset.length() / if item.in_view { larger(item.impression.prominence, 0.01) } else { 1.0 };
        let nearness = MODEL.nearness(distance * distance);
        Self {
            entity: item.impression.entity,
            way: offset.xz().normalize_or_zero(),
            appeal: item.impression.liking * nearness,
            distance,
        }
    }
}

/// Keeps the pulls that count as lying on the way. Among thousands, weighing each against every other would take too long.
pub(super) fn keep_strongest(pulls: &mut Vec<Pull>) {
    if pulls.len() > MODEL.most_on_the_way {
        pulls.order_by(|a, b| b.appeal.abs().total_cmp(&a.appeal.abs()).then(a.entity.cmp(&b.entity)));
        pulls.truncate(MODEL.most_on_the_way);
    }
}

/// Equation 4 of the PathOS thesis: each entity's appeal times the cosine of its angle from the way, never below 0.
#[inline]
pub(super) fn on_the_way<'a>(pulls: impl IntoIterator<Item = &'a Pull>, way: Vec2) -> f32 {
    pulls.into_iter().map(|pull| pull.appeal * larger(pull.way.dot(way), 0.0)).sum()
}

/// From 1 nearby, through a half at [`Model::interest_halves_at`](crate::Model::interest_halves_at), toward 0.
pub(super) fn fading(distance: f32) -> f32 {
    MODEL.interest_halves_at / (MODEL.interest_halves_at + distance)
}

/// The terms that an entity has whatever else is on offer.
pub(super) fn entity_terms(persona: &Persona, item: &Recollection, own: &Pull, pulls: &[Pull]) -> Terms {
    let goal = match item.impression.role {
        Role::Optional => [0.0; 2],
        Role::Mandatory => MODEL.mandatory_goal,
        Role::Final => MODEL.final_goal,
    };
    Terms {
        appeal: own.appeal,
        interest: MODEL.interest * larger(item.impression.liking, 0.0) * fading(own.distance),
        on_the_way: on_the_way(pulls.iter().filter(|pull| pull.entity != own.entity), own.way),
        goal: mix(goal, persona.motive(Motive::Efficiency)),
        ..Terms::default()
    }
}

/// The draw among candidates. It keeps its figures until the next, so whoever watches reads the ones that were used.
#[derive(Default)]
pub(crate) struct Draw {
    /// For each candidate.
    pub scores: Vec<f32>,
    weights: Vec<f32>,
    /// The directions are many and alike, so this scales them to weigh together as much as the best of them.
    direction_scale: f32,
    total: f32,
    pub drawn: Option<usize>,
}

impl Draw {
    /// `share` is random, from 0 to 1. Weights fall from 1 at the best score to 0 at the window's edge.
    pub fn make(&mut self, candidates: &[Candidate], share: f32) -> Option<Target> {
        self.drawn = None;
        self.scores.clear();
        self.scores.extend(candidates.iter().map(|candidate| candidate.terms.sum()));
        let best = self.scores.iter().copied().reduce(larger)?;
        self.weights.clear();
        self.weights
            .extend(self.scores.iter().map(|score| larger(1.0 - (best - score) / MODEL.draw_window, 0.0)));
        let (mut others, mut directions, mut best_direction) = (0.0, 0.0, 0.0);
        for (candidate, &weight) in candidates.iter().zip(&self.weights) {
            if candidate.is_new_direction() {
                (directions, best_direction) = (directions + weight, larger(best_direction, weight));
            } else {
                others += weight;
            }
        }
        (self.direction_scale, self.total) = (best_direction / directions, others + best_direction);
        let mut left = share * self.total;
        for (index, &weight) in self.weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            self.drawn = Some(index);
            left -= self.scaled(&candidates[index], weight);
            if left < 0.0 {
                break;
            }
        }
        self.drawn.map(|index| candidates[index].target)
    }

    /// From 0 to 1: how likely a candidate was to be drawn.
    pub fn chance(&self, candidates: &[Candidate], index: usize) -> f32 {
        let weight = self.weights[index];
        if weight > 0.0 { self.scaled(&candidates[index], weight) / self.total } else { 0.0 }
    }

    fn scaled(&self, candidate: &Candidate, weight: f32) -> f32 {
        weight * if candidate.is_new_direction() { self.direction_scale } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_along_the_way_counts_by_its_cosine_and_what_lies_behind_does_not() {
        let pull = |way: Vec2, appeal| Pull { entity: 0, way: way.normalize(), appeal, distance: 1.0 };
        let pulls = [pull(Vec2::Y, 0.5), pull(Vec2::new(3.0, 4.0), -1.0), pull(Vec2::NEG_Y, 9.0)];
        assert!((on_the_way(&pulls, Vec2::Y) - (0.5 - 0.8)).abs() < 1e-6);
    }

    #[test]
    fn the_draw_falls_linearly_across_its_window() {
        let candidates: Vec<_> = [1.0, 0.8, 0.7, 0.6]
            .into_iter()
            .enumerate()
            .map(|(entity, appeal)| Candidate {
                target: Target::Entity(entity),
                way: Vec2::Y,
                terms: Terms { appeal, ..Terms::default() },
            })
            .collect();
        let (mut counts, mut draw) = ([0; 4], Draw::default());
        for share in 0..700 {
            let Some(Target::Entity(entity)) = draw.make(&candidates, (share as f32 + 0.5) / 700.0) else {
                panic!("nothing was drawn")
            };
            counts[entity] += 1;
        }
        assert_eq!(counts, [400, 200, 100, 0]);
        assert_eq!(
            [0, 1, 2, 3].map(|index| (700.0 * draw.chance(&candidates, index)).round() as i32),
            counts
        );
    }
}
