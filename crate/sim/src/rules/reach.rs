//! Where some order of play leads.

use std::collections::BTreeSet;

use footfall_level::Gather;
use footfall_world::PlaceId;

use super::regions::Keys;
use super::{Regions, Rules};
use crate::scene::Prop;

/// Regions that a search of the orders of play looks at before it gives the level the benefit of the doubt.
const MOST_WORK: usize = 5_000_000;

/// What a player who knew the way could get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// For each place.
    pub places: Vec<bool>,
    pub entities: BTreeSet<usize>,
}

impl Reach {
    /// In a level where every entity is there from the start.
    pub fn within(places: Vec<bool>, props: &[Prop]) -> Self {
        Self {
            entities: (0..props.len()).filter(|&entity| props[entity].is_within(&places)).collect(),
            places,
        }
    }
}

impl Regions {
    /// From `start`, for a player who has `keys`. A key that cannot be brought back to its door opens nothing.
    #[inline(never)]
    pub fn reach(&self, rules: &Rules, start: PlaceId, keys: &Keys) -> Reach {
        let is_key = |entity| rules.is_key(entity);
        let visitable = |regions: &[bool], keys: &Keys| -> BTreeSet<usize> {
            self.entities_in(regions).filter(|&entity| rules.holding(keys).has_appeared(entity)).collect()
        };
        let (most, all_keys) = self.at_best(rules, self.of(start), keys.clone(), is_key);
        let best = (visitable(&most, &all_keys), most);
        let mut found = (BTreeSet::new(), vec![false; self.all.len()]);
        let is_as_good = self.some_order(rules, start, keys, is_key, |regions, keys| {
            found.0.extend(visitable(regions, keys));
            found.1.iter_mut().zip(regions).for_each(|(known, &is_reached)| *known |= is_reached);
            found == best
        });
        let (entities, regions) = if is_as_good { best } else { found };
        Reach { places: self.by_place(&regions), entities }
    }

    /// Whether some order of play brings a player to where `is_done`, which is given the regions ahead of it and the
    /// `wanted` entities that it has visited. True also if there are too many orders to try.
    ///
    /// To visit all that can be come back from never hurts, so the only choices are the ways that lead one way.
    pub(super) fn some_order(
        &self,
        rules: &Rules,
        start: PlaceId,
        keys: &Keys,
        wanted: impl Fn(usize) -> bool,
        mut is_done: impl FnMut(&[bool], &Keys) -> bool,
    ) -> bool {
        let (mut tried, mut open) = (BTreeSet::new(), vec![(self.of(start), keys.clone())]);
        let mut work = 0;
        while let Some((region, mut keys)) = open.pop() {
            let (ahead, home) = loop {
                let (ahead, mut home) = (self.ahead(vec![region], &keys), self.behind(vec![region], &keys));
                home.iter_mut().zip(&ahead).for_each(|(is_home, &is_ahead)| *is_home &= is_ahead);
                work += self.all.len() + keys.len();
                if !self.collect(rules, &home, &mut keys, &wanted) {
                    break (ahead, home);
                }
            };
            if is_done(&ahead, &keys) || work > MOST_WORK {
                return true;
            }
            let has_more = self.collect(rules, &ahead, &mut keys.clone(), &wanted);
            if has_more && tried.insert((home.iter().position(|&is_home| is_home), keys.clone())) {
                let exits = (0..home.len()).filter(|&own| home[own]).flat_map(|own| &self.all[own].exits);
                let onward: BTreeSet<usize> =
                    exits.filter(|edge| !home[edge.to] && edge.is_open(&keys)).map(|edge| edge.to).gather();
                work += onward.len() * keys.len();
                open.extend(onward.into_iter().map(|next| (next, keys.clone())));
            }
        }
        false
    }
}
