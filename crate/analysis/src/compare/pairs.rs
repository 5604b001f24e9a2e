//! Sums over pairs of walks. They grow with the level, and not with the number of players.

use std::collections::BTreeMap;

use footfall_level::Gather;
use footfall_sim::{Encounter, Facts, Outcome, Walk};
use serde::{Deserialize, Serialize};

use super::tiles::{ChangedTile, Tiles};
use crate::stats::{PairedCounts, PairedMeans};

/// Which entities of two levels are the same, by id. Each is given by its place in its level's list.
#[derive(Clone, Debug)]
pub struct Matching {
    pub(super) shared: Vec<[usize; 2]>,
    /// Those that only the first has, and only the second.
    pub(super) alone: [Vec<usize>; 2],
}

impl Matching {
    pub fn new([before, after]: [&Facts; 2]) -> Self {
        let mut unmatched: BTreeMap<&str, usize> =
            before.entities.iter().map(|entity| &*entity.id).zip(0..).gather();
        let (mut shared, mut added) = (Vec::new(), Vec::new());
        for (index, entity) in after.entities.iter().enumerate() {
            match unmatched.remove(&*entity.id) {
                Some(earlier) => shared.push([earlier, index]),
                None => added.push(index),
            }
        }
        Self { shared, alone: [unmatched.into_values().collect(), added] }
    }
}

/// Integer sums over players who each walked both levels, which merge in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs {
    pub(super) count: u32,
    /// In the order of [`Outcome::ALL`].
    pub(super) outcomes: [PairedCounts; 5],
    pub(super) finish_ticks: PairedMeans,
    pub(super) millimetres: PairedMeans,
    /// Seen and visited, for each shared entity.
    pub(super) entities: Vec<[PairedCounts; 2]>,
    tiles: Tiles,
}

impl Pairs {
    pub fn count(&self) -> u32 {
        self.count
    }

    // Kept out of its caller's loop, which a browser would never get to optimise.
    #[inline(never)]
    pub fn add(&mut self, matching: &Matching, walks: [&Walk; 2]) {
        self.count += 1;
        for (counts, outcome) in self.outcomes.iter_mut().zip(Outcome::ALL) {
            counts.add(walks[0].outcome == outcome, walks[1].outcome == outcome);
        }
        self.finish_ticks
            .add(walks.map(|walk| (walk.outcome == Outcome::Finished).then(|| walk.ticks().into())));
        self.millimetres.add(walks.map(|walk| Some(millimetres(walk))));

        self.entities.resize(matching.shared.len(), Default::default());
        for (kind, lists) in
            [walks.map(|walk| &walk.seen), walks.map(|walk| &walk.visited)].into_iter().enumerate()
        {
            let [before, after] =
                [0, 1].map(|side| marked(lists[side], matching.shared.len() + matching.alone[side].len()));
            for (met, &[first, second]) in self.entities.iter_mut().zip(&matching.shared) {
                met[kind].add(before[first], after[second]);
            }
        }
        self.tiles.add(walks);
    }

    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.finish_ticks.merge(&other.finish_ticks);
        self.millimetres.merge(&other.millimetres);
        self.entities.resize(self.entities.len().max(other.entities.len()), Default::default());
        let own = self.outcomes.iter_mut().chain(self.entities.as_flattened_mut());
        own.zip(other.outcomes.iter().chain(other.entities.as_flattened()))
            .for_each(|(own, counts)| own.merge(counts));
        self.tiles.merge(&other.tiles);
    }

    /// Only those whose change is beyond noise.
    pub fn changed_tiles(&self) -> Vec<ChangedTile> {
        self.tiles.changed(self.count, super::RISK)
    }
}

fn marked(encounters: &[Encounter], entities: usize) -> Vec<bool> {
    let mut marks = vec![false; entities];
    encounters.iter().for_each(|met| marks[met.entity as usize] = true);
    marks
}

fn millimetres(walk: &Walk) -> u64 {
    footfall_sim::millimetres_walked(&walk.positions).round() as u64
}
