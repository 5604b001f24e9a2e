//! One heatmap as it is shown: its tiles, their numbers and the scale of its colours.

use std::collections::BTreeMap;

use footfall_sim::TICKS_PER_SECOND;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Crowd, HeatKind};
use crate::heatmap::band;
use crate::{HEAT_TILE, HeatScale, HeatTile, Heatmap, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerTile {
    /// Counted in tiles from the level's zero.
    pub x: i32,
    pub z: i32,
    /// Metres.
    pub y: f32,
    /// In the unit of the layer's kind.
    pub value: f64,
    /// Its place on the colour ramp, from 0 to 1.
    pub share: f32,
}

/// Values are seconds a player for time spent, a share of the players for those who passed or saw, health a player
/// for damage, and a number of players for endings and deaths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatLayer {
    pub key: HeatKey,
    pub tiles: Vec<LayerTile>,
}

/// What a legend says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HeatKey {
    pub kind: HeatKind,
    /// Metres along a tile's side.
    pub tile: f64,
    /// The values in the middle and at the top of the ramp, which begins at 0.
    pub middle: f64,
    pub top: f64,
    /// Some tiles are above `top`, and have its colour.
    pub is_capped: bool,
}

#[derive(Clone, Copy)]
struct Sum {
    count: u64,
    parts: u64,
    y: f32,
}

impl HeatLayer {
    /// Where `players` spent their time.
    pub fn time_spent(heat: &Heatmap, players: u32) -> Self {
        Self::fine(HeatKind::Time, heat, players)
    }

    /// A tally has the time spent, damage and deaths. Any other kind takes a [`Crowd`].
    pub fn of_tally(kind: HeatKind, tally: &Tally) -> Option<Self> {
        let heat = match kind {
            HeatKind::Time => tally.heat(),
            HeatKind::Damage => &tally.fights.damage,
            HeatKind::Deaths => &tally.fights.deaths,
            HeatKind::Passed | HeatKind::Seen | HeatKind::Ended => return None,
        };
        Some(Self::fine(kind, heat, tally.agents()))
    }

    fn fine(kind: HeatKind, heat: &Heatmap, players: u32) -> Self {
        let sum = |HeatTile { x, z, y, ticks }| ([0, z, x], Sum { count: ticks, parts: 1, y });
        Self::new(kind, 1, players, &heat.tiles().map(sum).collect::<Vec<_>>())
    }

    /// Its tiles are `span` of the fine ones wide.
    fn new(kind: HeatKind, span: i32, players: u32, sums: &[([i32; 3], Sum)]) -> Self {
        let players = f64::from(players.max(1));
        let count =
            |sum: &Sum| if kind == HeatKind::Seen { sum.count.div_ceil(sum.parts) } else { sum.count };
        let counts = || sums.iter().map(|(_, sum)| count(sum));
        let most = counts().max().unwrap_or(0).max(1) as f64;
        let top = match kind {
            HeatKind::Time | HeatKind::Passed | HeatKind::Damage => HeatScale::new(counts()).hottest(),
            HeatKind::Seen => players,
            HeatKind::Ended | HeatKind::Deaths => most,
        };
        let unit = match kind {
            HeatKind::Time => players * f64::from(TICKS_PER_SECOND),
            HeatKind::Passed | HeatKind::Seen => players,
            HeatKind::Damage => players * 1000.0,
            HeatKind::Ended | HeatKind::Deaths => 1.0,
        };
        // A square root lets a rarely taken way show beside a busy one. Most floor is seen by many, and needs none.
        let is_even = kind == HeatKind::Seen;
        let tile = |&([_, z, x], ref sum): &([i32; 3], Sum)| {
            let part = (count(sum) as f64 / top).min(1.0) as f32;
            let share = if is_even { part } else { part.sqrt() };
            LayerTile { x, z, y: sum.y, value: count(sum) as f64 / unit, share }
        };
        let key = HeatKey {
            kind,
            tile: f64::from(span) * f64::from(HEAT_TILE),
            middle: top / unit / if is_even { 2.0 } else { 4.0 },
            top: top / unit,
            is_capped: most > top,
        };
        HeatLayer { key, tiles: sums.iter().filter(|(_, sum)| sum.count > 0).map(tile).collect() }
    }
}

impl Crowd {
    /// The heat that the query asks for. With a `storey`, only that one has any, and sets the scale.
    pub fn heat(&self, storey: Option<usize>) -> HeatLayer {
        HeatLayer::new(
            self.query.heat,
            self.query.span(),
            self.count.figures.tally.agents(),
            &self.sums(storey),
        )
    }

    /// By band of height, row and column.
    fn sums(&self, storey: Option<usize>) -> Vec<([i32; 3], Sum)> {
        let (figures, query) = (&self.count.figures, &self.query);
        let walked = figures.heat.tiles().map(|tile| ([tile.x, tile.z], tile.y, tile.ticks));
        let plan = self.plan.iter().flatten().filter(|_| query.heat == HeatKind::Seen);
        let seen = plan.map(|plot| {
            let ([x, y, z], count) = (plot.at, figures.floor_seen.get(plot.place as usize));
            ([x, z], y as f32 / 1000.0, count.map_or(0, |&count| u64::from(count)))
        });
        let span = if query.heat == HeatKind::Passed { 1 } else { query.span() };
        let fine = walked.chain(seen).filter(|&(_, y, _)| self.layout.storeys.shows(storey, y.into())).map(
            |([x, z], y, count)| {
                let key = [band((y * 1000.0).round() as i32), z.div_euclid(span), x.div_euclid(span)];
                (key, Sum { count, parts: 1, y })
            },
        );
        if span == 1 && query.heat != HeatKind::Seen {
            return fine.collect();
        }
        let mut sums = BTreeMap::new();
        for (key, added) in fine {
            let join = |own: &mut Sum| {
                *own = Sum { count: own.count + added.count, parts: own.parts + 1, y: own.y.max(added.y) };
            };
            sums.entry(key).and_modify(join).or_insert(added);
        }
        sums.into_iter().collect()
    }
}
