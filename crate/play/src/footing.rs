//! What moves a body besides its walk: ladders, water and moving blocks.

use footfall_world::Body;
use glam::Vec3;
use schemars::JsonSchema;
use serde::Serialize;

use crate::legs::{Legs, Push, SLACK};
use crate::obstacles::{Column, Obstacles};
use crate::slide::SKIN;

/// Degrees above the horizon. Looking lower than this, going forward is going down.
const DOWNWARD: f32 = -25.0;
/// The share of its climbing speed at which a swimmer floats up.
const BUOYANCY: f32 = 0.7;
/// Metres under the surface at which a swimmer's waist rests.
const FLOATING: f32 = 0.05;

/// What holds a body that does not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlayHold {
    Ladder,
    Water,
}

/// What the person asks of the body.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    /// Level, and no longer than 1.
    pub way: Vec3,
    /// The part of `way` that is straight ahead or back.
    pub ahead: Vec3,
    /// From −1 for back to 1 for ahead.
    pub forward: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// Metres a second.
    pub speed: f32,
}

/// One step of `seconds`, which ends at the obstacles' present moment.
pub(crate) fn push(
    obstacles: &Obstacles,
    legs: &Legs,
    intent: Intent,
    seconds: f32,
) -> (Push, Option<PlayHold>) {
    let (body, fixtures) = (&obstacles.body, &obstacles.geometry.fixtures);
    let (way, rise, hold) = match climb(obstacles, legs, intent) {
        _ if legs.is_leaping() => (intent.way, None, None),
        Some((way, rise)) => (way, Some(rise), Some(PlayHold::Ladder)),
        None if is_hauling(obstacles, legs, intent.way) => (intent.way, Some(1.0), Some(PlayHold::Water)),
        None if fixtures.is_afloat(body, legs.feet) => {
            (intent.way, Some(swim(obstacles, legs, intent)), Some(PlayHold::Water))
        }
        None => (intent.way, None, None),
    };
    let (carried, surge) = carry(obstacles, legs, seconds);
    let hold_speed = rise.map(|share| share * Body::climbing(intent.speed));
    (Push { by: way * intent.speed * seconds + carried, hold: hold_speed, surge }, hold)
}

/// On a ladder: what is left of the walk, and the share of the climbing speed.
fn climb(
    obstacles: &Obstacles,
    legs: &Legs,
    Intent { way, ahead, forward, pitch, .. }: Intent,
) -> Option<(Vec3, f32)> {
    let (body, fixtures) = (&obstacles.body, &obstacles.geometry.fixtures);
    let rise = if pitch < DOWNWARD { -forward } else { forward };
    if !fixtures.is_on_ladder(body, legs.feet) || (legs.is_grounded && (rise <= 0.0 || forward <= 0.0)) {
        return None;
    }
    let is_before = |(_, ladder): (usize, &footfall_world::Hull)| {
        ladder.max.y > legs.stance + body.step && (ladder.centre() - legs.feet).dot(ahead) > 0.0
    };
    let reach = Vec3::splat(body.height);
    if legs.is_grounded && !fixtures.ladders.within(legs.feet - reach, legs.feet + reach).any(is_before) {
        return None;
    }
    // It keeps to the ladder until there is a landing to step off onto.
    let has_floor = |at: Vec3| {
        let column = Column::between(at, SKIN, legs.stance - 2.0 * body.step - 0.1, legs.stance + body.step);
        obstacles.floor(column).is_some()
    };
    let before = |radii: f32| has_floor(legs.feet + ahead.normalize_or_zero() * radii * body.radius);
    let is_last_rung = !fixtures.is_on_ladder(body, legs.feet + Vec3::Y * (body.step + 0.1));
    let steps_off =
        rise > 0.0 && (is_last_rung || (!has_floor(legs.feet) && [1.5, 3.0, 4.5].into_iter().any(before)));
    Some((if steps_off { way } else { way - ahead }, rise))
}

/// Whether a swimmer is pushing against a bank that is low enough to climb out onto.
fn is_hauling(obstacles: &Obstacles, legs: &Legs, way: Vec3) -> bool {
    let (body, fixtures) = (&obstacles.body, &obstacles.geometry.fixtures);
    let Some(way) = way.try_normalize().filter(|_| legs.is_held) else { return false };
    let highest = legs.stance + body.draught() + body.bank() + 2.0 * FLOATING;
    let bank = obstacles.floor(Column::between(
        legs.feet + way * body.radius,
        body.radius / 2.0,
        legs.stance + SLACK,
        highest,
    ));
    bank.is_some_and(|top| fixtures.is_wet(legs.feet.with_y(top - body.bank() - 0.01).max(legs.feet)))
}

/// The share of the climbing speed at which a swimmer rises.
fn swim(obstacles: &Obstacles, legs: &Legs, Intent { forward, pitch, .. }: Intent) -> f32 {
    if pitch < DOWNWARD && forward > 0.0 {
        return -forward;
    }
    let is_under = obstacles.geometry.fixtures.is_afloat(&obstacles.body, legs.feet + Vec3::Y * FLOATING);
    if is_under { BUOYANCY } else { 0.0 }
}

/// How far moving blocks carry or shove the body on the level, and how far the fastest of them has risen.
fn carry(obstacles: &Obstacles, legs: &Legs, seconds: f32) -> (Vec3, f32) {
    let (body, now) = (&obstacles.body, obstacles.seconds);
    let reach = Vec3::splat(body.height);
    let (mut carried, mut surge) = (Vec3::ZERO, 0.0_f32);
    for (_, mover) in obstacles.geometry.fixtures.movers.within(legs.feet - reach, legs.feet + reach) {
        let offset = mover.offset(now);
        let moved = offset - mover.offset(now - f64::from(seconds));
        let sole = legs.stance + moved.y;
        let column = Column::between(legs.feet, body.radius - SLACK, sole - 2.0 * SKIN, sole + 2.0 * SKIN);
        let is_ridden = legs.is_grounded && obstacles.is_floored_by(mover, column);
        let is_ahead = (legs.feet - offset - mover.hull.centre()).with_y(0.0).dot(moved) > 0.0;
        if is_ridden || (is_ahead && !mover.is_deadly && mover.hull.touches(body, legs.feet - offset)) {
            carried = moved.with_y(0.0);
        }
        surge = surge.max(moved.y);
    }
    (carried, surge)
}
