//! The totals that answer one query.

use footfall_sim::Walk;
use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::{Flows, HeatKind, Layout, Query};
use crate::{Heatmap, Tally};

/// Sums of integers, whose size does not grow with the number of players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Figures {
    /// Without heat or a digest.
    pub tally: Tally,
    /// Ticks or players, by the query's kind.
    pub heat: Heatmap,
    /// For each place, the players who saw it.
    pub floor_seen: Vec<u32>,
    pub flows: Flows,
    pub progress: Progress,
}

impl Figures {
    /// Adds a player whom the query's filter admits.
    #[inline(never)]
    pub fn add(&mut self, query: &Query, layout: &Layout, mut walk: Walk, floor_seen: &[(u32, u64)]) {
        let has_ended = query.filter.cut(&mut walk);
        let [first, _] = query.filter.ticks();
        let positions = &walk.positions[first as usize..];
        self.tally.count(&walk, first);
        self.progress.add(&walk, layout);
        match query.heat {
            HeatKind::Time => self.heat.add(&positions[1..]),
            HeatKind::Passed => self.heat.add_once(positions, query.span()),
            HeatKind::Ended if has_ended => self.heat.add(&positions[positions.len() - 1..]),
            HeatKind::Ended => {}
            HeatKind::Damage => self.heat.add_damage(&walk, first),
            HeatKind::Deaths => self.heat.add(walk.died_at().as_slice()),
            HeatKind::Seen => floor_seen.iter().for_each(|&(word, places)| self.see(word, places)),
        }
        if query.flows {
            self.flows.add(positions);
        }
    }

    fn see(&mut self, word: u32, places: u64) {
        let first = word as usize * 64;
        self.reach(first + 64);
        for (bit, count) in self.floor_seen[first..first + 64].iter_mut().enumerate() {
            *count += (places >> bit & 1) as u32;
        }
    }

    fn reach(&mut self, places: usize) {
        self.floor_seen.resize(places.max(self.floor_seen.len()), 0);
    }

    pub fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.heat.merge(&other.heat);
        self.reach(other.floor_seen.len());
        self.floor_seen.iter_mut().zip(&other.floor_seen).for_each(|(own, added)| *own += added);
        self.flows.merge(&other.flows);
        self.progress.merge(&other.progress);
    }
}
