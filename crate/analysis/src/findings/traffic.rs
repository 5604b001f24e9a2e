//! Floor that players leave alone, and spots where they turn back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Gather, Sort};
use glam::{DVec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::evidence::{Turns, witness};
use super::traps::{Trap, middle};
use super::words::{estimate, percent, square_metres};
use super::{Evidence, Finding, FindingKind, Severity, Site};
use crate::stats::Share;

/// The most findings of either kind.
const MOST: usize = 3;
/// A place is unused when the whole interval of those who pass lies below this.
const UNUSED: f64 = 0.05;
/// Metres. Floor this near to a used place is its margin.
const MARGIN: f32 = 3.0;
/// An unused part is worth a finding from this many square metres, and this share of the floor.
const LEAST_AREA: f32 = 20.0;
const LEAST_PART: f32 = 0.02;
/// A level with more places than this is not searched for unused floor, which it is sure to have.
const MOST_PLACES: usize = 100_000;
/// A spot turns players back when the whole interval of those who turn there lies above this.
const MANY_TURN: f64 = 1.0 / 3.0;
/// Metres. Nearer spots are one.
const SPOTS_APART: f64 = 7.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Patch {
    at: [f32; 3],
    area: f32,
    /// The places that a walk leads to, and how far it is.
    beside: Vec<(u32, f32)>,
}

/// The floor that is meant for walking on, by place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    origin: [f64; 3],
    patches: BTreeMap<u32, Patch>,
}

impl Ground {
    /// Leaves out traps, and the wall tops and roofs that can be dropped onto and hold nothing.
    pub(super) fn new(site: &Site<'_>, traps: &[Trap]) -> Self {
        let world = site.scene.world();
        let mut meant: BTreeSet<usize> = site.stands.iter().flatten().copied().chain([site.home]).gather();
        for floor in traps.iter().filter(|trap| trap.is_pit).flat_map(|trap| &trap.floors) {
            meant.remove(floor);
        }
        let places = meant.iter().flat_map(|&floor| &site.floors.all[floor].places);
        let places = places.copied().filter(|&place| site.scene.is_reachable(place));
        if places.clone().count() > MOST_PLACES {
            return Self::default();
        }
        let patches = places.map(|place| {
            let walks = world.places.links(place).iter().filter(|link| !link.is_drop);
            let beside = walks.map(|link| (link.to.0, link.length)).collect();
            (place.0, Patch { at: world.places[place].at.into(), area: world.places[place].area, beside })
        });
        Self { origin: world.geometry.origin.into(), patches: patches.collect() }
    }

    /// The largest first.
    pub(super) fn unused(&self, evidence: &Evidence) -> Vec<Finding> {
        let passed =
            |place: u32| Share::new(evidence.passed.get(&place).copied().unwrap_or(0), evidence.agents());
        let mut left: BTreeSet<u32> = self.patches.keys().copied().gather();
        for (place, patch) in self.patches.iter().filter(|(place, _)| passed(**place).high >= UNUSED) {
            left.remove(place);
            for (near, _) in patch.beside.iter().filter(|(_, length)| *length <= MARGIN) {
                left.remove(near);
            }
        }
        let area = |part: &[u32]| part.iter().map(|place| self.patches[place].area).sum::<f32>();
        let least = LEAST_AREA.max(LEAST_PART * self.patches.values().map(|patch| patch.area).sum::<f32>());
        let mut parts = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut part, mut open) = (Vec::new(), vec![first]);
            while let Some(place) = open.pop() {
                part.push(place);
                open.extend(
                    self.patches[&place].beside.iter().map(|near| near.0).filter(|near| left.remove(near)),
                );
            }
            parts.extend((area(&part) >= least).then_some(part));
        }
        parts.order_by(|a, b| area(b).total_cmp(&area(a)));

        let finding = |part: &Vec<u32>| {
            let busiest = part.iter().map(|&place| passed(place)).max_by_key(|share| share.count)?;
            let points: Vec<Vec3> = part.iter().map(|place| self.patches[place].at.into()).collect();
            let at = (middle(&points).as_dvec3() + DVec3::from(self.origin)).into();
            let size = square_metres(area(part));
            let message = format!(
                "Players keep off this {size} of floor: {} of them cross its busiest spot.",
                estimate(busiest)
            );
            let words = [
                &format!("{size} of floor goes unused"),
                &message,
                "Put something there to go for, or cut it away.",
            ];
            let radius = f64::from(area(part).sqrt() / 2.0);
            Some(Finding {
                radius,
                share: Some(busiest),
                ..Finding::new(FindingKind::UnusedFloor, Severity::Note, at, words)
            })
        };
        parts.iter().take(MOST).filter_map(finding).collect()
    }
}

/// The spot with the most turns first.
pub fn turning_back(evidence: &Evidence) -> Vec<Finding> {
    let share = |turns: &Turns| Share::new(turns.players, evidence.agents());
    let mut spots: Vec<&Turns> =
        evidence.turns.values().filter(|turns| turns.here > 0 && share(turns).low > MANY_TURN).collect();
    spots.order_by_key(|turns| Reverse((turns.turns, turns.here)));
    let mut findings: Vec<Finding> = Vec::new();
    for turns in spots {
        let at = IVec3::from(turns.at).as_dvec3() / 1000.0;
        if findings.len() == MOST || findings.iter().any(|known| at.distance(known.at.into()) < SPOTS_APART) {
            continue;
        }
        let each = turns.turns as f64 / f64::from(turns.players);
        let again = if each >= 1.25 { format!(", {each:.1} times each on average") } else { String::new() };
        let message =
            format!("Here {} of players turn back with nothing gained{again}.", estimate(share(turns)));
        let words = [
            &format!("A spot turns back {} of players", percent(share(turns).value())),
            &message,
            "Reward the detour, open a way through, or let players see sooner that it leads nowhere.",
        ];
        let (_, Reverse(agent), tick) = turns.most;
        findings.push(Finding {
            radius: 2.5,
            share: Some(share(turns)),
            player: Some(witness(agent, tick)),
            ..Finding::new(FindingKind::TurnBack, Severity::Note, at.into(), words)
        });
    }
    findings
}
