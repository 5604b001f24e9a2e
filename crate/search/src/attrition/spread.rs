//! Sampled fights, which tell too easy from too hard.

use footfall_analysis::chart::{self, Anchor, Chart, Ink};
use footfall_analysis::findings::percent;
use rand::RngExt;
use schemars::JsonSchema;
use serde::Serialize;

use super::battle::{Battle, Standing};
use crate::{Game, Random};

/// Each way of playing, with whether the party and the enemies focus their blows.
pub(super) const STYLES: [(&str, [bool; 2]); 3] = [
    ("Both sides strike at random", [false, false]),
    ("The party focuses", [true, false]),
    ("The enemies focus", [false, true]),
];
pub(super) const SAMPLES: u32 = 1000;
/// A fight that takes more blows is left undecided.
const MOST_BLOWS: usize = 10_000;
const BINS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct BattleSpread {
    pub style: String,
    pub samples: u32,
    pub wins: u32,
    pub losses: u32,
    /// These three are means over the wins, and null without one. Health is a share of the party's at the start.
    pub mean_rounds: Option<f64>,
    pub mean_health_left: Option<f64>,
    pub mean_survivors: Option<f64>,
    /// Wins, by the tenths of its health that the party keeps.
    pub wins_by_health: Vec<u32>,
    /// Losses, by the tenths of their health that the enemies keep.
    pub losses_by_health: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BattleDifficulty {
    TooEasy,
    Fair,
    TooHard,
    Impossible,
    Undecided,
}

impl BattleDifficulty {
    /// `spreads` are in the order of the styles.
    pub(super) fn of(spreads: &[BattleSpread], is_impossible: bool) -> Self {
        let share = |spread: &BattleSpread| f64::from(spread.wins) / f64::from(spread.samples);
        match spreads {
            _ if is_impossible => Self::Impossible,
            _ if spreads.iter().all(|spread| spread.wins + spread.losses == 0) => Self::Undecided,
            [careless, ..] if share(careless) >= 0.95 && careless.mean_health_left >= Some(0.5) => {
                Self::TooEasy
            }
            _ if spreads.iter().all(|spread| share(spread) < 0.25) => Self::TooHard,
            _ => Self::Fair,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::TooEasy => {
                "Too easy: a party that strikes at random nearly always wins, with most of its health"
            }
            Self::Fair => "Fair: the party can win, at a price",
            Self::TooHard => "Too hard: even a party that focuses its blows seldom wins",
            Self::Impossible => "Impossible: no choice of targets wins",
            Self::Undecided => "Undecided: the sampled fights went on too long",
        }
    }
}

impl Battle {
    /// Plays one style many times. Also gives the quickest win: its rounds and blows.
    pub(super) fn spread(&self, style: usize, seed: u64) -> (BattleSpread, Option<(u32, Vec<u8>)>) {
        let (name, focuses) = STYLES[style];
        let (start, mut random) = (self.start(), Random::new(seed, style as u64));
        let (mut wins_by_health, mut losses_by_health) = (vec![0; BINS], vec![0; BINS]);
        let (mut sums, mut quickest) = ([0u64; 3], None::<(u32, Vec<u8>)>);
        for _ in 0..SAMPLES {
            let (end, blows, rounds) = self.play(focuses, &mut random);
            let bin =
                |side| ((end.total(side) * BINS as u64 / start.total(side).max(1)) as usize).min(BINS - 1);
            if self.is_goal(&end) {
                wins_by_health[bin(&self.party)] += 1;
                let figures = [rounds.into(), end.total(&self.party), end.living(&self.party).count() as u64];
                sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
                if quickest.as_ref().is_none_or(|best| rounds < best.0) {
                    quickest = Some((rounds, blows));
                }
            } else if end.total(&self.party) == 0 {
                losses_by_health[bin(&self.enemies)] += 1;
            }
        }
        let wins: u32 = wins_by_health.iter().sum();
        let [mean_rounds, health, mean_survivors] =
            sums.map(|sum| (wins > 0).then(|| sum as f64 / f64::from(wins)));
        let spread = BattleSpread {
            style: name.to_owned(),
            samples: SAMPLES,
            wins,
            losses: losses_by_health.iter().sum(),
            mean_rounds,
            mean_health_left: health.map(|health| health / start.total(&self.party) as f64),
            mean_survivors,
            wins_by_health,
            losses_by_health,
        };
        (spread, quickest)
    }

    /// One fight: how it ends, its blows and its rounds. Every blow goes to someone who still stands.
    fn play(&self, focuses: [bool; 2], random: &mut Random) -> (Standing, Vec<u8>, u32) {
        let (mut state, mut blows, mut turns) = (self.start(), Vec::new(), 0);
        let is_armed = |state: &Standing| {
            state.health[usize::from(state.turn)].min(self.attack[usize::from(state.turn)]) > 0
        };
        while state.total(&self.party).min(state.total(&self.enemies)) > 0
            && is_armed(&state)
            && blows.len() < MOST_BLOWS
        {
            let targets = || state.living(self.opponents(&state));
            let target = if focuses[usize::from(self.enemies.contains(&state.turn.into()))] {
                targets().min_by(|&a, &b| self.by_threat(&state, a, b))
            } else {
                let count = targets().count() as u32;
                targets().nth(random.random_range(0..count) as usize)
            };
            let target = target.unwrap_or(0) as u8;
            let (next, passed) = self.strike(&state, target);
            blows.push(target);
            (state, turns) = (next, turns + passed);
        }
        (state, blows, self.rounds(turns as f64))
    }
}

impl BattleSpread {
    /// From a rout of the party on the left, through the close fights, to an easy win on the right.
    fn histogram(&self) -> Chart {
        const BAR: f64 = 11.0;
        const HEIGHT: f64 = 56.0;
        let mut chart = Chart::default();
        let won = percent(f64::from(self.wins) / f64::from(self.samples));
        chart.text([0.0, 8.0], Anchor::Start, Ink::Quiet, &self.style);
        chart.text([0.0, 24.0], Anchor::Start, Ink::Strong, &format!("{won} won"));
        let (floor, middle) = (HEIGHT + 36.0, BAR * BINS as f64);
        let most =
            self.wins_by_health.iter().chain(&self.losses_by_health).fold(1, |most, &count| count.max(most));
        let sides = [
            (&self.losses_by_health, 3, "lost, and the enemies"),
            (&self.wins_by_health, 2, "won, and the party"),
        ];
        for (is_won, (counts, color, words)) in [false, true].into_iter().zip(sides) {
            for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                let height = (HEIGHT * f64::from(count) / f64::from(most)).max(1.0);
                let x = middle + BAR * if is_won { bin as f64 } else { -1.0 - bin as f64 };
                let tip = format!("{count} {words} kept {} to {}% of their health", bin * 10, bin * 10 + 10);
                chart.bar([x + 0.5, floor - height], [BAR - 1.0, height], chart::color(color), &tip);
            }
        }
        chart.line([0.0, floor], [2.0 * middle, floor], Ink::Rule);
        chart.line([middle, floor - HEIGHT], [middle, floor + 4.0], Ink::Rule);
        for (place, (anchor, label)) in
            [(Anchor::Start, "routed"), (Anchor::Middle, "close"), (Anchor::End, "unhurt")]
                .into_iter()
                .enumerate()
        {
            chart.text([middle * place as f64, floor + 12.0], anchor, Ink::Quiet, label);
        }
        chart
    }

    pub(super) fn chart(spreads: &[Self]) -> Chart {
        let mut chart = Chart::default();
        spreads
            .iter()
            .enumerate()
            .for_each(|(place, spread)| chart.place([246.0 * place as f64, 0.0], &spread.histogram()));
        chart
    }
}
