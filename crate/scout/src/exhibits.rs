//! Frame costs, drops and routes as shapes for the view.

use footfall_analysis::exhibit::{Actor, Caption, Exhibit, Rgba, Shading, Stroke};
use footfall_analysis::path_corners;
use footfall_level::Point;
use footfall_sim::TICKS_PER_SECOND;
use glam::DVec3;

use crate::cost::heat::CostMap;
use crate::{Debrief, FrameDrop, ScoutMemory};

const INK: Rgba = [35, 40, 54, 150];
const OVER: Rgba = [255, 255, 255, 235];
const DROP: Rgba = [214, 40, 40, 255];
const WALKED: Rgba = [20, 100, 220, 110];
const ROUTE: Rgba = [0, 140, 84, 255];
/// Metres above the floor.
const LIFT: f64 = 0.08;
/// Drops that get a number in the view.
const MOST_NUMBERED: usize = 60;

fn lifted([x, y, z]: Point) -> Point {
    [x, y + LIFT, z]
}

/// A line from its tail to its tip, and round its head.
pub(crate) fn arrow(middle: Point, yaw: f64, length: f64) -> [Point; 5] {
    let (sin, cos) = libm::sincos(yaw.to_radians());
    let (ahead, aside) = (DVec3::new(sin, 0.0, cos) * length, DVec3::new(cos, 0.0, -sin) * length);
    [(-0.5, 0.0), (0.5, 0.0), (0.15, 0.22), (0.5, 0.0), (0.15, -0.22)]
        .map(|(along, across)| (DVec3::from(lifted(middle)) + ahead * along + aside * across).into())
}

fn ring(middle: Point, radius: f64, color: Rgba) -> Stroke {
    let point = |step: u32| {
        let (sin, cos) = libm::sincos(f64::from(step * 20).to_radians());
        lifted([middle[0] + radius * sin, middle[1], middle[2] + radius * cos])
    };
    Stroke { points: (0..=18).map(point).collect(), color, width: 3.0, is_on_top: true }
}

/// Tiles, each with an arrow for its worst direction.
pub fn of_costs(map: &CostMap) -> Exhibit {
    let count = |metres: f64| (metres / map.tile).floor() as i32;
    let tiles = map.heats().map(|(own, heat)| (count(own.at[0]), count(own.at[2]), own.at[1] as f32, heat));
    let arrows = map.frames.iter().map(|own| Stroke {
        points: arrow(own.at, own.yaw, 0.5 * map.tile).into(),
        color: if own.ms > map.budget_ms { OVER } else { INK },
        width: 1.5,
        is_on_top: false,
    });
    Exhibit {
        shading: Some(Shading { tile: map.tile, tiles: tiles.collect(), is_crisp: true }),
        strokes: arrows.collect(),
        ..Exhibit::default()
    }
}

fn mark_drops(drops: &[FrameDrop], exhibit: &mut Exhibit) {
    for drop in drops {
        let points = arrow(drop.at, drop.yaw, 1.2).into();
        exhibit
            .strokes
            .extend([ring(drop.at, 0.9, DROP), Stroke { points, color: DROP, width: 2.0, is_on_top: true }]);
    }
    let numbered = drops.iter().zip(1..=MOST_NUMBERED);
    let above = |[x, y, z]: Point| [x, y + 2.4, z];
    exhibit
        .captions
        .extend(numbered.map(|(drop, number)| Caption { at: above(drop.at), text: number.to_string() }));
}

/// The scout's walk, which the clock replays, and its drops.
pub fn of_walk(debrief: &Debrief) -> Exhibit {
    let mut exhibit = Exhibit::default();
    for stretch in debrief.stretches(0..debrief.track.len()) {
        let points = path_corners(stretch, 0.1).into_iter().map(|corner| lifted(corner.into())).collect();
        exhibit.strokes.push(Stroke { points, color: WALKED, width: 1.5, is_on_top: false });
    }
    let times = (0..).map(|tick| f64::from(tick) / f64::from(TICKS_PER_SECOND));
    exhibit.actors.push(Actor { track: times.zip(debrief.track.iter().copied()).collect() });
    mark_drops(&debrief.findings.drops, &mut exhibit);
    exhibit
}

/// The milestones, the route through them, and the drops that it retests.
pub fn of_route(memory: &ScoutMemory) -> Exhibit {
    let mut exhibit = Exhibit::default();
    for milestone in &memory.milestones {
        exhibit.strokes.push(ring(milestone.at, 0.45, if milestone.reward > 0.0 { ROUTE } else { INK }));
    }
    let passed = [0].into_iter().chain(memory.route.iter().map(|stop| stop.milestone as usize));
    let points = passed.filter_map(|milestone| Some(lifted(memory.milestones.get(milestone)?.at))).collect();
    exhibit.strokes.push(Stroke { points, color: ROUTE, width: 2.5, is_on_top: true });
    mark_drops(&memory.in_order().cloned().collect::<Vec<_>>(), &mut exhibit);
    exhibit
}
