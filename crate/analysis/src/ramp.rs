//! The heatmap's colours.

/// From pale yellow through red to deep purple. It darkens all the way, so it reads without telling hues apart.
const STOPS: [[f32; 3]; 6] = [
    [252.0, 236.0, 160.0],
    [251.0, 190.0, 84.0],
    [242.0, 129.0, 56.0],
    [209.0, 70.0, 74.0],
    [146.0, 37.0, 104.0],
    [68.0, 18.0, 102.0],
];

/// Turns time spent into heat from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatScale {
    hottest: f32,
}

impl HeatScale {
    /// Fits the ticks of the tiles that were walked on. The top hundredth would wash out the rest, so it all gets 1.
    pub fn new(ticks: impl Iterator<Item = u64>) -> Self {
        let mut ticks: Vec<u64> = ticks.filter(|&count| count > 0).collect();
        let rank = (ticks.len() as u64 * 99 / 100) as usize;
        Self { hottest: if ticks.is_empty() { 1.0 } else { *ticks.select_nth_unstable(rank).1 as f32 } }
    }

    /// The least that gets 1.
    pub fn hottest(self) -> f64 {
        self.hottest.into()
    }

    /// A square root, so that a rarely taken way still shows beside a busy one.
    pub fn heat(self, ticks: u64) -> f32 {
        (ticks as f32 / self.hottest).sqrt().min(1.0)
    }
}

/// The sRGB colour for a heat from 0 (little) to 1 (most).
pub fn heat_color(share: f32) -> [u8; 3] {
    let position = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let stop = (position as usize).min(STOPS.len() - 2);
    let (from, to) = (STOPS[stop], STOPS[stop + 1]);
    [0, 1, 2].map(|channel| {
        (from[channel] + (to[channel] - from[channel]) * (position - stop as f32)).round() as u8
    })
}
