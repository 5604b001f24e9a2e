//! The rules of attrition, as a game.
//!
//! The paper's action names everyone's target for a round. Here a step is one blow, so that a large fight has a few
//! actions in each state and not millions. As in the paper, the search chooses for both sides.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;
use std::rc::Rc;

use footfall_level::Problem;
use footfall_sim::thousandths;
use rand::RngExt;

use super::BattleSides;
use crate::{Game, Random};

/// Fighters are numbered through the party and then through the enemies, which is the order of their turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// In thousandths, so that sums are exact.
    pub(super) health: Rc<[u32]>,
    /// Who strikes next.
    pub(super) turn: u8,
    /// One of the party who fell in this round. Targets are picked before it, so more blows may go there.
    fallen: Option<u8>,
}

pub struct Battle {
    pub(super) health: Rc<[u32]>,
    pub(super) attack: Vec<u32>,
    pub(super) party: Range<usize>,
    pub(super) enemies: Range<usize>,
}

impl Standing {
    pub(super) fn living(&self, side: &Range<usize>) -> impl Iterator<Item = usize> + Clone {
        side.clone().filter(|&fighter| self.health[fighter] > 0)
    }

    pub(super) fn total(&self, side: &Range<usize>) -> u64 {
        self.health[side.clone()].iter().map(|&health| u64::from(health)).sum()
    }
}

impl Battle {
    pub fn new(sides: &BattleSides) -> Result<Self, Problem> {
        sides.validate()?;
        let parts = |value: f64| thousandths(value).max(u32::from(value > 0.0));
        let all = || sides.party.iter().chain(&sides.enemies);
        Ok(Self {
            health: all().map(|fighter| parts(fighter.health)).collect(),
            attack: all().map(|fighter| parts(fighter.attack)).collect(),
            party: 0..sides.party.len(),
            enemies: sides.party.len()..all().count(),
        })
    }

    /// A cost counts turns, with those of the dead, and runs to the end of the last round.
    pub fn rounds(&self, cost: f64) -> u32 {
        (cost / self.attack.len() as f64).ceil() as u32
    }

    /// The first from `first` on who can strike.
    fn striker(&self, health: &[u32], first: usize) -> Option<usize> {
        (first..health.len()).find(|&fighter| health[fighter] > 0 && self.attack[fighter] > 0)
    }

    /// No blow of the present round has been struck, or the fight is won.
    pub(super) fn is_between_rounds(&self, state: &Standing) -> bool {
        self.is_goal(state) || self.striker(&state.health, 0) == Some(state.turn.into())
    }

    /// The side that the next blow goes to.
    pub(super) fn opponents(&self, state: &Standing) -> &Range<usize> {
        if self.party.contains(&state.turn.into()) { &self.enemies } else { &self.party }
    }

    /// Puts first the target that takes the most attack out of the fight for the least health.
    pub(super) fn by_threat(&self, state: &Standing, a: usize, b: usize) -> Ordering {
        let worth = |a: usize, b: usize| u64::from(self.attack[a]) * u64::from(state.health[b]);
        worth(b, a).cmp(&worth(a, b))
    }

    /// The state after a blow, and the turns that pass.
    pub(super) fn strike(&self, state: &Standing, target: u8) -> (Standing, usize) {
        let (turn, hit) = (usize::from(state.turn), usize::from(target));
        let left = state.health[hit].saturating_sub(self.attack[turn]);
        let after = |(fighter, &health)| if fighter == hit { left } else { health };
        let health: Rc<[u32]> = state.health.iter().enumerate().map(after).collect();
        let is_won = health[self.enemies.clone()].iter().all(|&health| health == 0);
        if let Some(next) = self.striker(&health, turn + 1).filter(|_| !is_won) {
            let fallen = state.fallen.or((left == 0 && self.party.contains(&hit)).then_some(target));
            return (Standing { health, turn: next as u8, fallen }, next - turn);
        }
        let next = self.striker(&health, 0).filter(|_| !is_won).unwrap_or(0);
        (Standing { health, turn: next as u8, fallen: None }, self.attack.len() - turn + next)
    }

    /// The fewest rounds after the present one that the party needs, if none of them falls.
    fn rounds_needed(&self, state: &Standing) -> Option<u64> {
        let attacks = || {
            state
                .living(&self.party)
                .filter(|&own| self.attack[own] > 0)
                .map(|own| (own, u64::from(self.attack[own])))
        };
        let strongest = attacks().map(|(_, attack)| attack).max()?;
        let blows =
            state.living(&self.enemies).map(|enemy| u64::from(state.health[enemy]).div_ceil(strongest)).sum();
        let rounds = |needed: u64, each: fn(u64) -> u64| {
            let now =
                attacks().filter(|&(own, _)| own >= state.turn.into()).map(|(_, attack)| each(attack)).sum();
            needed.saturating_sub(now).div_ceil(attacks().map(|(_, attack)| each(attack)).sum())
        };
        Some(rounds(state.total(&self.enemies), |attack| attack).max(rounds(blows, |_| 1)))
    }

    /// The most rounds of attack that the party can outlive, even from the weakest enemy alone.
    fn rounds_endured(&self, state: &Standing) -> u64 {
        match state.living(&self.enemies).map(|enemy| self.attack[enemy]).min() {
            None | Some(0) => u64::MAX,
            Some(weakest) => {
                state
                    .living(&self.party)
                    .map(|own| u64::from(state.health[own].div_ceil(weakest)))
                    .sum::<u64>()
                    - 1
            }
        }
    }
}

impl Game for Battle {
    type State = Standing;
    /// The fighter who is hit.
    type Action = u8;
    type Key = (Rc<[u32]>, u8, bool);

    fn start(&self) -> Standing {
        Standing {
            health: self.health.clone(),
            turn: self.striker(&self.health, 0).unwrap_or(0) as u8,
            fallen: None,
        }
    }

    /// The party's blows are never wasted on the dead, since that cannot help it.
    fn actions(&self, state: &Standing, actions: &mut Vec<u8>) {
        actions.extend(state.living(self.opponents(state)).map(|target| target as u8).chain(state.fallen));
        // Among equals A* follows the first, so the party's likeliest way to win comes first.
        if self.party.contains(&state.turn.into()) {
            actions.sort_by(|&a, &b| self.by_threat(state, a.into(), b.into()));
        } else {
            actions.sort_by_key(|&target| Reverse(state.health[usize::from(target)]));
        }
    }

    fn step(&self, state: &Standing, &target: &u8) -> Option<(Standing, f64)> {
        let (state, turns) = self.strike(state, target);
        (state.total(&self.party) > 0).then_some((state, turns as f64))
    }

    fn is_goal(&self, state: &Standing) -> bool {
        state.total(&self.enemies) == 0 && state.total(&self.party) > 0
    }

    fn key(&self, state: &Standing) -> Self::Key {
        (state.health.clone(), state.turn, state.fallen.is_some())
    }

    /// The paper's: Manhattan distance on health.
    fn distance(&self, from: &Standing, to: &Standing) -> f64 {
        from.health.iter().zip(&*to.health).map(|(&from, &to)| f64::from(from.abs_diff(to))).sum()
    }

    fn sample(&self, random: &mut Random) -> Standing {
        Standing {
            health: self.health.iter().map(|&full| random.random_range(0..=full)).collect(),
            turn: 0,
            fallen: None,
        }
    }

    fn estimate(&self, state: &Standing) -> f64 {
        if self.is_goal(state) {
            return 0.0;
        }
        let (turns, turn) = (self.attack.len() as u64, u64::from(state.turn));
        // Once the enemies have begun, what is left of their attack may be nothing.
        let spared = u64::from(self.enemies.contains(&state.turn.into()));
        match self.rounds_needed(state) {
            Some(rounds) if rounds.saturating_sub(spared) <= self.rounds_endured(state) => {
                (rounds * turns + turns - turn) as f64
            }
            _ => f64::INFINITY,
        }
    }
}
