//! Walks that were recorded elsewhere: by people in a playtest, or by another tool.

mod figures;
mod group;
mod settle;

use footfall_level::{Level, Point, Problem, limits};
use footfall_sim::{Outcome, TICKS_PER_SECOND, Walk, is_teleport};
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use figures::{EntityVisits, PeopleFigures, PersonFigures};
pub use group::{MOST_SAMPLES, MOST_WALKS, OWN_NAME, People};
pub use settle::settle;

/// One recorded walk, in the level's coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PersonWalk {
    pub name: String,
    /// The time of each position, from 0. They need not be evenly spaced, but never go back.
    pub seconds: Vec<f64>,
    /// Its feet. There is at least one.
    pub positions: Vec<Point>,
    /// The record had no heights, and they are still to be taken from the level's floors.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_height: bool,
    /// Absent if the record does not say, and the walk did not reach the exit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Absent while they are still to be worked out from the positions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visits: Option<Vec<PersonVisit>>,
    /// The seven motives and then experience, where a simulator's log gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traits: Option<[f64; 8]>,
    /// Left out of the picture and the figures.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PersonVisit {
    /// The entity's id, or the name that the record gave if the level has no such entity.
    pub entity: String,
    pub seconds: f64,
}

impl PersonWalk {
    /// From a walk through `level` that was recorded at every tick.
    pub fn from_walk(name: &str, walk: &Walk, level: &Level) -> Self {
        let seconds = |tick: u32| f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let visits = walk.visited.iter().filter_map(|met| {
            let entity = level.entities.get(met.entity as usize)?.id.clone();
            Some(PersonVisit { entity, seconds: seconds(met.tick) })
        });
        Self {
            name: name.to_owned(),
            seconds: (0..walk.positions.len() as u32).map(seconds).collect(),
            positions: walk.positions.iter().map(|at| at.map(|mm| f64::from(mm) / 1000.0)).collect(),
            outcome: Some(walk.outcome),
            visits: Some(visits.collect()),
            ..Self::default()
        }
    }

    pub fn validate(&self) -> Result<(), Problem> {
        let cause = if self.positions.is_empty() || self.positions.len() != self.seconds.len() {
            "it needs at least one position, and a time for each"
        } else if !self.seconds.is_sorted() || self.seconds[0] < 0.0 {
            "its times must begin at 0 or later, and never go back"
        } else if !(..=limits::SECONDS).contains(&self.duration()) {
            "it lasts more than the limit of a day; if its times are milliseconds, call the column \"time (ms)\""
        } else if !self.positions.as_flattened().iter().all(|metres| metres.abs() <= limits::COORDINATE) {
            "it goes more than 1,000 km from the origin"
        } else {
            return Ok(());
        };
        Err(Problem::new(format!("the walk \"{}\"", self.name.chars().take(60).collect::<String>()), cause))
    }

    /// Seconds.
    pub fn duration(&self) -> f64 {
        self.seconds.last().copied().unwrap_or(0.0)
    }

    /// Metres, along straight lines from each position to the next, less what teleporters cover.
    pub fn distance(&self) -> f64 {
        (1..self.positions.len()).filter(|&to| !self.teleports(to)).map(|to| self.metres_to(to)).sum()
    }

    /// From the position before.
    fn metres_to(&self, to: usize) -> f64 {
        DVec3::from(self.positions[to - 1]).distance(self.positions[to].into())
    }

    /// Whether it came to a position by teleporter. Steps are compared by pace, since their times may be uneven.
    fn teleports(&self, to: usize) -> bool {
        let pace = |to: usize| {
            if to == 0 || to == self.positions.len() {
                return 0.0;
            }
            let ticks = (self.seconds[to] - self.seconds[to - 1]) * f64::from(TICKS_PER_SECOND);
            1000.0 * self.metres_to(to) / ticks.max(1.0)
        };
        is_teleport([to - 1, to, to + 1].map(pace))
    }

    /// It stands still before its start, after its end, and until a teleporter has moved it.
    pub fn position_at(&self, seconds: f64) -> DVec3 {
        let next = self.seconds.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.seconds.len() || self.teleports(next) {
            return self.positions[next.saturating_sub(1)].into();
        }
        let share = (seconds - self.seconds[next - 1]) / (self.seconds[next] - self.seconds[next - 1]);
        DVec3::from(self.positions[next - 1]).lerp(self.positions[next].into(), share)
    }

    /// Where it was at the start and after each tick, as for a simulated player.
    pub fn at_ticks(&self) -> impl Iterator<Item = DVec3> {
        let rate = f64::from(TICKS_PER_SECOND);
        (0..=(self.duration() * rate - 1e-6).ceil() as u32)
            .map(move |tick| self.position_at(f64::from(tick) / rate))
    }
}

/// The length of a simulated walk, from its positions in millimetres, measured as [`PersonWalk::distance`] is.
pub fn metres_walked(positions: &[[i32; 3]]) -> f64 {
    footfall_sim::millimetres_walked(positions) / 1000.0
}

/// The few points that draw a path to within `stray` metres, by Douglas and Peucker's method.
pub fn path_corners(path: &[Point], stray: f64) -> Vec<DVec3> {
    /// The method is slow on long paths that wind, so it takes this many points at a time.
    const STRETCH: usize = 512;
    let point = |index: usize| DVec3::from(path[index]);
    let mut corners: Vec<DVec3> = path.first().map(|&first| first.into()).into_iter().collect();
    let last = path.len().saturating_sub(1);
    let mut stretches: Vec<_> =
        (0..last).step_by(STRETCH).map(|from| (from, last.min(from + STRETCH))).collect();
    stretches.reverse();
    while let Some((from, to)) = stretches.pop() {
        let (start, way) = (point(from), point(to) - point(from));
        let off_line = |index: usize| {
            let along = (point(index) - start).dot(way) / way.length_squared().max(f64::MIN_POSITIVE);
            (point(index).distance(start + way * along.clamp(0.0, 1.0)), index)
        };
        match (from + 1..to).map(off_line).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((metres, index)) if metres > stray => stretches.extend([(index, to), (from, index)]),
            _ => corners.push(point(to)),
        }
    }
    corners
}
