//! A winning line, told round by round.

use footfall_sim::from_thousandths;
use schemars::JsonSchema;
use serde::Serialize;

use super::battle::{Battle, Standing};
use crate::Game;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BattleRound {
    /// For each of the party, the enemy that it hits, counted from 0; null if it does not strike.
    pub party_targets: Vec<Option<u8>>,
    pub enemy_targets: Vec<Option<u8>>,
    /// Health after the round.
    pub party: Vec<f64>,
    pub enemies: Vec<f64>,
}

impl Battle {
    /// Plays blows from the start. Each round comes with the state after it.
    pub(super) fn tell(&self, blows: &[u8]) -> Vec<(BattleRound, Standing)> {
        let (mut state, mut rounds) = (self.start(), Vec::new());
        let mut targets = vec![None; self.attack.len()];
        for &target in blows {
            targets[usize::from(state.turn)] = Some(target - self.opponents(&state).start as u8);
            state = self.strike(&state, target).0;
            if self.is_between_rounds(&state) {
                let (party, enemies) = state.health.split_at(self.party.end);
                let [party, enemies] =
                    [party, enemies].map(|side| side.iter().copied().map(from_thousandths).collect());
                let (party_targets, enemy_targets) =
                    (targets[self.party.clone()].to_vec(), targets[self.enemies.clone()].to_vec());
                rounds.push((BattleRound { party_targets, enemy_targets, party, enemies }, state.clone()));
                targets.fill(None);
            }
        }
        rounds
    }
}
