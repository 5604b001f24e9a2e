//! Confidence intervals, from integer sums. `docs/findings.md` gives the methods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How often an interval holds the true value.
pub const CONFIDENCE: f64 = 0.95;
/// With fewer values than this on either side, a mean is given no interval.
const FEWEST_VALUES: u32 = 10;
/// Beyond this, Student's distribution is the normal one to two digits.
const MOST_FREEDOM: u32 = 1000;

/// Some of the players, with Wilson's 95 % interval for their share of all who might have played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Share {
    pub count: u32,
    pub of: u32,
    /// From 0 to 1.
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn new(count: u32, of: u32) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let (some, all) = (f64::from(count), f64::from(of));
        let spread = Z * (some * (all - some) / all.max(1.0) + Z * Z / 4.0).sqrt();
        let end = |sign: f64| (some + Z * Z / 2.0 + sign * spread) / (all + Z * Z);
        let (low, high) =
            (if count == 0 { 0.0 } else { end(-1.0) }, if count == of { 1.0 } else { end(1.0) });
        Self { count, of, low, high }
    }

    pub fn value(self) -> f64 {
        f64::from(self.count) / f64::from(self.of.max(1))
    }
}

/// The last point from `inside` toward `outside` at which `holds` does.
fn edge(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// How many standard deviations a normal value passes, either way, with a chance of `risk`.
pub fn normal_quantile(risk: f64) -> f64 {
    edge(0.0, 40.0, |z| libm::erfc(z / std::f64::consts::SQRT_2) >= risk)
}

/// The same for Student's t. An odd `freedom` is rounded down, since the even ones have a plain finite series.
pub fn student_quantile(risk: f64, freedom: u32) -> f64 {
    let terms = freedom.clamp(2, MOST_FREEDOM) / 2;
    let within = |t: f64| {
        let sine_squared = t * t / (f64::from(2 * terms) + t * t);
        let inner = |sum: f64, term: u32| 1.0 + sum * (1.0 - sine_squared) * (1.0 - 0.5 / f64::from(term));
        sine_squared.sqrt() * (1..terms).rev().fold(1.0, inner)
    };
    edge(0.0, 1e6, |t| 1.0 - within(t) >= risk)
}

/// Pairs of players, by whether something happened to the first, the second or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairedCounts {
    pub both: u32,
    pub only_before: u32,
    pub only_after: u32,
}

impl PairedCounts {
    pub fn add(&mut self, before: bool, after: bool) {
        self.both += u32::from(before && after);
        self.only_before += u32::from(before && !after);
        self.only_after += u32::from(!before && after);
    }

    /// Sums saturate, because they may have been read from a file.
    pub fn merge(&mut self, other: &Self) {
        self.both = self.both.saturating_add(other.both);
        self.only_before = self.only_before.saturating_add(other.only_before);
        self.only_after = self.only_after.saturating_add(other.only_after);
    }

    /// Before and after, among `pairs`.
    pub fn shares(self, pairs: u32) -> [f64; 2] {
        [self.only_before, self.only_after]
            .map(|only| (f64::from(self.both) + f64::from(only)) / f64::from(pairs.max(1)))
    }

    /// McNemar's test: whether the shares differ by more than `z` standard errors.
    pub fn differs(self, z: f64) -> bool {
        let (lost, gained) = (f64::from(self.only_before), f64::from(self.only_after));
        (gained - lost).abs() > z * (gained + lost).sqrt()
    }

    /// Tango's score interval for the share after less the share before. It leaves out 0 just when [`Self::differs`].
    pub fn interval(self, pairs: u32, z: f64) -> [f64; 2] {
        let (lost, gained, all) =
            (f64::from(self.only_before), f64::from(self.only_after), f64::from(pairs.max(1)));
        let is_plausible = |change: f64| {
            // The likeliest chance of a loss, were `change` the true difference.
            let linear = (2.0 * all - gained + lost) * change - gained - lost;
            let root = (linear * linear + 8.0 * all * lost * change * (1.0 - change)).max(0.0).sqrt();
            let loss = (root - linear) / (4.0 * all);
            let miss = gained - lost - all * change;
            miss * miss <= z * z * all * (2.0 * loss + change * (1.0 - change))
        };
        [-1.0, 1.0].map(|limit| edge((gained - lost) / all, limit, is_plausible))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Sums {
    count: u32,
    sum: u64,
    squares: u128,
}

impl Sums {
    fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    fn add(&mut self, value: u64) {
        self.merge(&Self { count: 1, sum: value, squares: u128::from(value).pow(2) });
    }
}

/// A measure of pairs of players, either of whom may lack it, as one who did not finish lacks a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairedMeans {
    sides: [Sums; 2],
    /// Of the pairs that have both values.
    whole: [Sums; 2],
    products: u128,
}

impl PairedMeans {
    pub fn add(&mut self, values: [Option<u64>; 2]) {
        self.sides
            .iter_mut()
            .zip(values)
            .for_each(|(side, value)| value.into_iter().for_each(|v| side.add(v)));
        if let [Some(before), Some(after)] = values {
            self.whole[0].add(before);
            self.whole[1].add(after);
            self.products += u128::from(before) * u128::from(after);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for side in 0..2 {
            self.sides[side].merge(&other.sides[side]);
            self.whole[side].merge(&other.whole[side]);
        }
        self.products = self.products.saturating_add(other.products);
    }

    /// Before and after, each over those who have a value.
    pub fn means(&self) -> [Option<f64>; 2] {
        self.sides.map(|side| (side.count > 0).then(|| side.sum as f64 / f64::from(side.count)))
    }

    /// For the mean after less the mean before. With no value missing, it is the paired t interval.
    pub fn interval(&self, risk: f64) -> Option<[f64; 2]> {
        let fewest = self.sides[0].count.min(self.sides[1].count);
        let [Some(before), Some(after)] = self.means() else { return None };
        let counts = self.sides.map(|side| f64::from(side.count));
        let own = |side: usize, mean: f64| {
            (self.sides[side].squares as f64 - mean * self.sides[side].sum as f64)
                / (counts[side] * counts[side])
        };
        let [first, second] = self.whole;
        let shared = self.products as f64 - before * second.sum as f64 - after * first.sum as f64
            + before * after * f64::from(first.count);
        let variance = (own(0, before) + own(1, after) - 2.0 * shared / (counts[0] * counts[1])).max(0.0);
        (fewest >= FEWEST_VALUES).then(|| {
            let error = (variance * f64::from(fewest) / f64::from(fewest - 1)).sqrt();
            let spread = student_quantile(risk, fewest - 1) * error;
            [after - before - spread, after - before + spread]
        })
    }
}
