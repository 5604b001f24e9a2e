//! Spots where a level suddenly gets much harder.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use footfall_level::Sort;
use footfall_sim::{Deed, TICKS_PER_SECOND, Walk, thousandths};
use glam::{DVec3, I64Vec3, IVec3};
use serde::{Deserialize, Serialize};

use super::evidence::Cases;
use super::subject::Subject;
use super::words::{estimate, percent};
use super::{Evidence, Finding, FindingKind, Severity};
use crate::stats::Share;

/// Ticks without a wound that end a bout.
const RESPITE: u32 = 5 * TICKS_PER_SECOND;
/// A bout is a spike if it takes this share of full health, and this many times what any before it took.
const HEAVY: f64 = 0.4;
const HARDER: u64 = 2;
/// A spot is a spike when the whole interval of those who meet one there lies above this.
const MANY: f64 = 0.15;
/// Millimetres along the sides of a square. A spot is one, with the eight around it.
const SQUARE: IVec3 = IVec3::new(4_000, 3_000, 4_000);
/// Metres. Nearer spots are one.
const SPOTS_APART: f64 = 10.0;
const MOST: usize = 3;

/// Sums over the spikes in or next to one square.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Spot {
    /// At the first wound.
    players: Cases,
    deaths: u32,
    /// Millionths of full health.
    lost: u64,
    /// Millimetres.
    at: [i64; 3],
    /// By entity, thousandths of health.
    dealt: BTreeMap<u32, u64>,
}

impl Spot {
    fn merge(&mut self, other: &Self) {
        self.players.merge(&other.players);
        (self.deaths, self.lost) = (self.deaths + other.deaths, self.lost + other.lost);
        self.at = (I64Vec3::from(self.at) + I64Vec3::from(other.at)).into();
        other.dealt.iter().for_each(|(&entity, dealt)| *self.dealt.entry(entity).or_default() += dealt);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spikes(BTreeMap<[i32; 3], Spot>);

impl Spikes {
    pub fn add(&mut self, walk: &Walk) {
        let wounds: Vec<&Deed> = walk.fight.deeds.iter().filter(|deed| deed.is_damage()).collect();
        let full = u64::from(thousandths(walk.fight.full_health).max(1));
        let (mut worst, mut counted) = (0, BTreeSet::new());
        for bout in wounds.chunk_by(|a, b| b.tick - a.tick < RESPITE) {
            let lost: u64 = bout.iter().map(|wound| u64::from(wound.amount)).sum();
            let is_spike = lost as f64 >= HEAVY * full as f64 && lost >= HARDER * worst;
            worst = worst.max(lost);
            if !is_spike {
                continue;
            }
            let at = IVec3::from(walk.positions[bout[bout.len() / 2].tick as usize]);
            let is_fatal = walk.died_at().is_some() && bout[bout.len() - 1].tick == walk.ticks();
            let (deaths, lost) = (is_fatal.into(), lost * 1_000_000 / full);
            let mut spot = Spot { deaths, lost, at: at.as_i64vec3().into(), ..Spot::default() };
            spot.players.add(walk.agent, || bout[0].tick);
            for (entity, amount) in bout.iter().filter_map(|wound| Some((wound.entity?, wound.amount))) {
                *spot.dealt.entry(entity).or_default() += u64::from(amount);
            }
            let square = (at + IVec3::Y * (SQUARE.y / 2)).div_euclid(SQUARE);
            let around = (0..9).map(|nth| (square + IVec3::new(nth % 3 - 1, 0, nth / 3 - 1)).to_array());
            around
                .filter(|&near| counted.insert(near))
                .for_each(|near| self.0.entry(near).or_default().merge(&spot));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&square, spot)| self.0.entry(square).or_default().merge(spot));
    }
}

/// The spot that most players meet first.
pub fn find(subjects: &[Subject], evidence: &Evidence) -> Vec<Finding> {
    let share = |spot: &Spot| Share::new(spot.players.count, evidence.agents());
    let mut spots: Vec<&Spot> = evidence.spikes.0.values().filter(|spot| share(spot).low > MANY).collect();
    spots.order_by_key(|spot| Reverse(spot.players.count));
    let mut findings: Vec<Finding> = Vec::new();
    for spot in spots {
        let players = f64::from(spot.players.count);
        let at = I64Vec3::from(spot.at).as_dvec3() / 1000.0 / players;
        let is_near = |known: &Finding| at.distance(DVec3::from(known.at)) < SPOTS_APART;
        if findings.len() == MOST || findings.iter().any(is_near) {
            continue;
        }
        let worst = spot.dealt.iter().max_by_key(|&(_, dealt)| dealt);
        let Some(culprit) = worst.and_then(|(&entity, _)| subjects.get(entity as usize)) else { continue };
        let fatal = match spot.deaths {
            0 => String::new(),
            deaths => format!(", and {} of them die", percent(f64::from(deaths) / players)),
        };
        let message = format!(
            "Here {} of players lose at least twice as much health at a stretch as anywhere before: {} of full health on \
             average{fatal}. {} deals the most.",
            estimate(share(spot)),
            percent(spot.lost as f64 / 1e6 / players),
            culprit.label
        );
        let words = [
            &format!("Difficulty spikes near {}", culprit.label),
            &message,
            "Weaken or spread out what hurts here, add cover, or put healing and an easier fight before it.",
        ];
        findings.push(Finding {
            entity: Some(culprit.id.clone()),
            radius: 4.0,
            share: Some(share(spot)),
            player: spot.players.witness(),
            ..Finding::new(FindingKind::DifficultySpike, Severity::Warning, at.into(), words)
        });
    }
    findings
}
