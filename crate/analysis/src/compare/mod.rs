//! Before and after: the same players on two levels, and which differences are more than chance.

mod pairs;
mod tiles;

use footfall_level::Settings;
use footfall_sim::{EntityFacts, Facts, Outcome, TICKS_PER_SECOND};
use schemars::JsonSchema;
use serde::Serialize;

pub use pairs::{Matching, Pairs};
pub use tiles::{CHANGE_TILE, ChangedTile, change_color};

use crate::stats::{CONFIDENCE, PairedCounts, PairedMeans, normal_quantile};

/// The chance of any false alarm, which the figures share with the floor's tiles half and half.
const RISK: f64 = (1.0 - CONFIDENCE) / 2.0;
const OUTCOME_LABELS: [&str; 5] = ["Finished", "Timed out", "Gave up", "Died", "Stuck"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// Of the players, from 0 to 1.
    Share,
    Seconds,
    Metres,
}

/// One figure, before and after.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Difference {
    /// An outcome, `finish_seconds`, `distance`, `seen` or `visited`.
    pub figure: &'static str,
    /// The id of what was seen or visited.
    pub entity: Option<String>,
    pub label: String,
    pub unit: Unit,
    /// Null for a time if nobody finished.
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// After less before.
    pub difference: Option<f64>,
    /// For the difference, widened so that all the intervals hold together. Null for a mean of too few.
    pub interval: Option<[f64; 2]>,
    /// The interval leaves out 0.
    pub changed: bool,
}

/// The tiles that more or fewer players cross, beyond noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FloorChange {
    /// Square metres.
    pub busier: u32,
    pub quieter: u32,
    /// The largest change in the share of players who cross a tile, which ends the heatmap's ramp.
    pub most: f64,
}

/// What differs between two runs.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    /// Players on each side.
    pub agents: u32,
    /// How often two runs of one level report no change at all.
    pub confidence: f64,
    /// Some figure or tile differs beyond noise.
    pub changed: bool,
    pub differences: Vec<Difference>,
    pub floor: FloorChange,
    /// Entities that only the second level has, and only the first.
    pub added: Vec<EntityFacts>,
    pub removed: Vec<EntityFacts>,
    /// What differs besides the levels, in plain words.
    pub caveats: Vec<String>,
}

impl Comparison {
    pub fn new(facts: [&Facts; 2], settings: [&Settings; 2], pairs: &Pairs) -> Self {
        let matching = Matching::new(facts);
        // Bonferroni's correction: each figure gets an equal part of the risk.
        let risk = RISK / (Outcome::ALL.len() + 2 + 2 * matching.shared.len()) as f64;
        let z = normal_quantile(risk);
        let share = |figure, label: String, counts: &PairedCounts| {
            let interval = Some(counts.interval(pairs.count, z));
            let difference =
                Difference::new(figure, label, Unit::Share, counts.shares(pairs.count).map(Some), interval);
            Difference { changed: counts.differs(z), ..difference }
        };
        let mean = |figure, label: &str, unit, sums: &PairedMeans, per_unit: f64| {
            let interval = sums.interval(risk).map(|ends| ends.map(|end| end / per_unit));
            Difference::new(
                figure,
                label.to_owned(),
                unit,
                sums.means().map(|mean| Some(mean? / per_unit)),
                interval,
            )
        };

        let outcomes = Outcome::ALL.iter().zip(OUTCOME_LABELS).zip(&pairs.outcomes);
        let mut differences: Vec<_> = outcomes
            .map(|((outcome, label), counts)| share(outcome.name(), label.to_owned(), counts))
            .collect();
        differences.extend([
            mean(
                "finish_seconds",
                "Time to finish",
                Unit::Seconds,
                &pairs.finish_ticks,
                TICKS_PER_SECOND.into(),
            ),
            mean("distance", "Distance walked", Unit::Metres, &pairs.millimetres, 1000.0),
        ]);
        for ([_, after], met) in matching.shared.iter().zip(&pairs.entities) {
            let EntityFacts { id, name, .. } = &facts[1].entities[*after];
            for (figure, counts) in ["seen", "visited"].into_iter().zip(met) {
                let label = format!("{}: {figure}", if name.is_empty() { id } else { name });
                differences.push(Difference { entity: Some(id.clone()), ..share(figure, label, counts) });
            }
        }

        let tiles = pairs.changed_tiles();
        let busier = tiles.iter().filter(|tile| tile.change > 0.0).count() as u32;
        let most = tiles.iter().map(|tile| tile.change.abs()).fold(0.0, f64::max);
        let [removed, added] = [0, 1]
            .map(|side| matching.alone[side].iter().map(|&at| facts[side].entities[at].clone()).collect());
        Self {
            agents: pairs.count,
            confidence: CONFIDENCE,
            changed: !tiles.is_empty() || differences.iter().any(|difference| difference.changed),
            differences,
            floor: FloorChange { busier, quieter: tiles.len() as u32 - busier, most },
            added,
            removed,
            caveats: caveats(settings),
        }
    }
}

impl Difference {
    fn new(
        figure: &'static str,
        label: String,
        unit: Unit,
        values: [Option<f64>; 2],
        interval: Option<[f64; 2]>,
    ) -> Self {
        let [before, after] = values;
        let difference = after.zip(before).map(|(after, before)| after - before);
        let changed = interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
        Self { figure, entity: None, label, unit, before, after, difference, interval, changed }
    }
}

fn caveats([before, after]: [&Settings; 2]) -> Vec<String> {
    let included = "so the differences include the effect of that";
    let caveats = [
        (before.profile != after.profile)
            .then(|| format!("The profile went from {} to {}, {included}.", before.profile, after.profile)),
        (before.time != after.time)
            .then(|| format!("The time given went from {} s to {} s, {included}.", before.time, after.time)),
        (before.seed != after.seed).then(|| {
            let seeds = format!("The seeds differ ({} and {})", before.seed, after.seed);
            format!("{seeds}, so these are other players, and a small change is harder to tell from noise.")
        }),
        (before.agents != after.agents).then(|| {
            format!("Both sides ran with {} players, not the first one's {}.", after.agents, before.agents)
        }),
    ];
    caveats.into_iter().flatten().collect()
}
