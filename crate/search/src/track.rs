//! Solutions that move a body through a level, as tracks: straight lines between timed points.

use footfall_analysis::Heatmap;
use footfall_analysis::exhibit::Actor;
use footfall_level::Point;
use footfall_sim::TICKS_PER_SECOND;

/// Seconds between the rows of a trace, at most.
const LONGEST_ROW: f64 = 0.2;

/// Every point of a track, with enough between them for a trace file. Straight lines between rows are the track.
pub fn rows(actor: &Actor) -> impl Iterator<Item = (f64, Point)> {
    let between = actor.track.windows(2).flat_map(|leg| {
        let ((left, from), (due, to)) = (leg[0], leg[1]);
        let count = ((due - left) / LONGEST_ROW).ceil().max(1.0);
        (0..count as u32).map(move |row| {
            let share = f64::from(row) / count;
            (left + (due - left) * share, [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share))
        })
    });
    between.chain(actor.track.last().copied())
}

/// Adds the time that a track spends on each tile, as for a simulated player.
pub fn add_heat(heat: &mut Heatmap, actor: &Actor) {
    let rate = f64::from(TICKS_PER_SECOND);
    let ticks = actor.track.last().map_or(0, |&(seconds, _)| (seconds * rate) as u32);
    let places = (0..=ticks).filter_map(|tick| actor.feet(f64::from(tick) / rate));
    heat.add(&places.map(|feet| feet.map(|metres| (metres * 1000.0).round() as i32)).collect::<Vec<_>>());
}
