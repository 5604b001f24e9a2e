//! Totals of players' fights: damage, shots, health over time, and where they were hurt and died.

mod summary;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footfall_level::{Sort, to_millimetres};
use footfall_sim::{Facts, TICKS_PER_SECOND, Walk, from_thousandths, thousandths};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use self::summary::{CombatSummary, DamageSource, DamageSpot, HealthSample};
use crate::{HEAT_TILE, Heatmap};

/// Tiles of heat along the side of a spot.
const SPOT_TILES: i32 = 8;
/// Metres of height that count as one storey.
const SPOT_STOREY: f32 = 3.0;
const MOST_SPOTS: usize = 10;

/// Health is sampled each second for five minutes, then every 10 s, and after 50 minutes every 100 s.
fn sample_seconds() -> impl Iterator<Item = u32> {
    (0..300).chain((300..3_000).step_by(10)).chain((3_000..=86_400).step_by(100))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Sums {
    players: u64,
    /// Thousandths of health.
    damage: u64,
    end_health: u64,
    end_ammo: u64,
    hits_taken: u64,
    shots: u64,
    hits: u64,
    kills: u64,
    interactions: u64,
    combat_ticks: u64,
}

impl Sums {
    fn each(&mut self) -> [&mut u64; 10] {
        let Self {
            players,
            damage,
            end_health,
            end_ammo,
            hits_taken,
            shots,
            hits,
            kills,
            interactions,
            combat_ticks,
        } = self;
        [players, damage, end_health, end_ammo, hits_taken, shots, hits, kills, interactions, combat_ticks]
    }
}

/// Sums saturate, because they may have been read from a file.
fn add_up<const COUNT: usize>(own: &mut [u64; COUNT], added: [u64; COUNT]) {
    own.iter_mut().zip(added).for_each(|(own, added)| *own = own.saturating_add(added));
}

/// It is empty on a level without combat. Its size does not grow with the number of players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FightTally {
    /// Thousandths.
    full_health: u32,
    sums: Sums,
    /// By the number of the sample: players who were playing, their health, and deaths since the one before.
    samples: Vec<[u64; 3]>,
    /// By entity: the damage that it dealt, and the players that it killed.
    sources: BTreeMap<u32, [u64; 2]>,
    /// Thousandths of health lost on each tile, and deaths.
    pub damage: Heatmap,
    pub deaths: Heatmap,
}

impl FightTally {
    /// Adds what happened from tick `first` on.
    pub fn add(&mut self, walk: &Walk, first: u32) {
        let (log, last) = (&walk.fight, walk.ticks());
        if !log.has_combat {
            return;
        }
        let counts = log.counts(first, last);
        self.full_health = thousandths(log.full_health);
        self.add_sums(Sums {
            players: 1,
            damage: (counts.damage * 1000.0).round() as u64,
            end_health: thousandths(log.end.health).into(),
            end_ammo: log.end.ammo.into(),
            hits_taken: counts.hits_taken.into(),
            shots: counts.shots.into(),
            hits: counts.hits.into(),
            kills: counts.kills.into(),
            interactions: counts.interactions.into(),
            combat_ticks: counts.combat_ticks.into(),
        });

        let (mut moments, mut next) = (log.moments(), 0);
        for (sample, tick) in sample_seconds().map(|seconds| seconds * TICKS_PER_SECOND).enumerate() {
            let moment = moments.nth((tick - next) as usize).filter(|_| (first..=last).contains(&tick));
            let has_died = tick >= last && walk.died_at().is_some();
            let health = moment.map_or(0, |moment| moment.health);
            self.add_sample(sample, [moment.is_some().into(), health.into(), has_died.into()]);
            next = tick + 1;
            if tick >= last {
                break;
            }
        }

        for deed in log.deeds.iter().filter(|deed| deed.is_damage() && deed.tick >= first) {
            deed.entity.inspect(|&entity| self.blame(entity, [deed.amount.into(), 0]));
        }
        log.killer().inspect(|&entity| self.blame(entity, [0, 1]));
        self.damage.add_damage(walk, first);
        self.deaths.add(walk.died_at().as_slice());
    }

    fn add_sums(&mut self, mut added: Sums) {
        self.sums
            .each()
            .into_iter()
            .zip(added.each())
            .for_each(|(own, added)| *own = own.saturating_add(*added));
    }

    fn add_sample(&mut self, sample: usize, added: [u64; 3]) {
        self.samples.resize(self.samples.len().max(sample + 1), [0; 3]);
        add_up(&mut self.samples[sample], added);
    }

    fn blame(&mut self, entity: u32, added: [u64; 2]) {
        add_up(self.sources.entry(entity).or_default(), added);
    }

    pub fn merge(&mut self, other: &Self) {
        self.full_health = self.full_health.max(other.full_health);
        self.add_sums(other.sums);
        other.samples.iter().enumerate().for_each(|(sample, &added)| self.add_sample(sample, added));
        other.sources.iter().for_each(|(&entity, &added)| self.blame(entity, added));
        self.damage.merge(&other.damage);
        self.deaths.merge(&other.deaths);
    }

    pub fn summary(&self, facts: &Facts) -> Option<CombatSummary> {
        let sums = Some(self.sums).filter(|sums| sums.players > 0)?;
        let mean = |sum: u64| sum as f64 / sums.players as f64;
        let mut dead = 0_u64;
        let health = sample_seconds().zip(&self.samples).map(|(seconds, &[playing, health, deaths])| {
            dead = dead.saturating_add(deaths);
            let mean_health = (playing > 0).then(|| from_thousandths(health) / playing as f64);
            HealthSample { seconds, playing: playing as u32, dead: dead as u32, mean_health }
        });
        let mut sources: Vec<_> = self.sources.iter().collect();
        sources.order_by_key(|&(_, sums)| Reverse(sums));
        let sources = sources.into_iter().filter_map(|(&entity, &[damage, deaths])| {
            let entity = facts.entities.get(entity as usize)?;
            let (id, name) = (entity.id.clone(), entity.name.clone());
            Some(DamageSource { id, name, mean_damage: mean(damage) / 1000.0, deaths: deaths as u32 })
        });
        Some(CombatSummary {
            full_health: from_thousandths(self.full_health),
            mean_damage: mean(sums.damage) / 1000.0,
            mean_hits_taken: mean(sums.hits_taken),
            mean_shots: mean(sums.shots),
            mean_hits: mean(sums.hits),
            accuracy: (sums.shots > 0).then(|| sums.hits as f64 / sums.shots as f64),
            mean_kills: mean(sums.kills),
            mean_interactions: mean(sums.interactions),
            mean_combat_seconds: mean(sums.combat_ticks) / f64::from(TICKS_PER_SECOND),
            mean_end_health: mean(sums.end_health) / 1000.0,
            mean_end_ammo: mean(sums.end_ammo),
            health: health.collect(),
            sources: sources.collect(),
            spots: self.spots(),
        })
    }

    fn spots(&self) -> Vec<DamageSpot> {
        let mut spots = BTreeMap::<[i32; 3], ([u64; 2], DVec3)>::new();
        let damage = self.damage.tiles().map(|tile| (tile, [tile.ticks, 0]));
        for (tile, added) in damage.chain(self.deaths.tiles().map(|tile| (tile, [0, tile.ticks]))) {
            let storey = (tile.y / SPOT_STOREY).round() as i32;
            let key = [storey, tile.z.div_euclid(SPOT_TILES), tile.x.div_euclid(SPOT_TILES)];
            let [x, z] = [tile.x, tile.z].map(|tile| (f64::from(tile) + 0.5) * f64::from(HEAT_TILE));
            let (sums, weighted) = spots.entry(key).or_default();
            add_up(sums, added);
            *weighted += DVec3::new(x, tile.y.into(), z) * added[0] as f64;
        }
        let mut spots: Vec<_> = spots.into_values().filter(|([damage, _], _)| *damage > 0).collect();
        spots.order_by_key(|&([damage, deaths], _)| Reverse((deaths, damage)));
        let spot = |([damage, deaths], weighted): ([u64; 2], DVec3)| DamageSpot {
            at: (weighted / damage as f64).to_array().map(to_millimetres),
            mean_damage: from_thousandths(damage) / self.sums.players as f64,
            deaths: deaths as u32,
        };
        spots.into_iter().take(MOST_SPOTS).map(spot).collect()
    }
}
