//! The mix of kinds of player that walks most like some people.

use std::collections::BTreeMap;

use footfall_level::{Gather, Level, Motive, Profile};

use super::footprint::Footprint;
use super::scores::Yardstick;

/// The name of the mix that a fit makes.
pub const FITTED_MIX: &str = "calibrated";
/// A mix is made of this many equal parts. Finer ones would follow the noise of a few walks.
const PARTS: usize = 20;
const SHIPPED: [&str; 6] = ["novice", "explorer", "random", "aggressor", "completionist", "speedrunner"];

/// The usual profiles, and for each motive one that cares for little else.
pub(super) fn kinds(level: &Level) -> BTreeMap<String, Profile> {
    let usual = SHIPPED.into_iter().filter_map(|name| Some((name.to_owned(), level.profile(name)?)));
    let single_minded = Motive::ALL.into_iter().map(|motive| {
        let mut ranges = [[0.0, 0.2]; 8];
        (ranges[motive as usize], ranges[7]) = ([0.8, 1.0], [0.0, 1.0]);
        (format!("mostly_{}", motive.name()), Profile::from_ranges(ranges))
    });
    // The level's own profile of that name is the one that a run would use.
    usual
        .chain(single_minded.map(|(name, profile)| (name.clone(), level.profile(&name).unwrap_or(profile))))
        .gather()
}

/// Each kind's share. From the best single kind, one part at a time goes to another for as long as that helps.
pub(super) fn best_shares(yardstick: &Yardstick, people: &Footprint, kinds: &[Footprint]) -> Vec<f64> {
    let shares = |parts: &[usize]| Vec::from_iter(parts.iter().map(|&part| part as f64 / PARTS as f64));
    let best = |mixes: Vec<Vec<usize>>| {
        let merit =
            |parts: &[usize]| yardstick.score(people, &Footprint::blend(kinds, &shares(parts))).merit();
        mixes.into_iter().map(|parts| (merit(&parts), parts)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let all = || 0..kinds.len();
    let pure = all().map(|kind| all().map(|other| if other == kind { PARTS } else { 0 }).collect());
    let (mut merit, mut parts) = best(pure.collect()).unwrap_or_default();
    loop {
        let moves = all().filter(|&from| parts[from] > 0).flat_map(|from| all().map(move |to| (from, to)));
        let moved = moves.map(|(from, to)| {
            let mut parts = parts.clone();
            parts[from] -= 1;
            parts[to] += 1;
            parts
        });
        match best(moved.collect()) {
            Some(next) if next.0 > merit + 1e-4 => (merit, parts) = next,
            _ => return shares(&parts),
        }
    }
}
