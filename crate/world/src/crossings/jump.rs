//! The arithmetic of a jump, and the arc that it takes.
//!
//! Each jump, from the ground or in the air, sets the upward speed to that which rises `jump_height`. The player
//! steers freely in the air, at up to its walking speed.

use glam::Vec3;

use super::Course;
use super::finder::TOES;
use crate::bake::SOLE;
use crate::body::TOLERANCE;
use crate::{Body, Surface, World};

/// Jumps in a row that are reckoned with.
const MOST_JUMPS: u32 = 16;
/// Metres. No jump is longer.
const LONGEST: f32 = 48.0;
/// Flights long enough for a jump that are tried before it is given up.
const MOST_FLIGHTS: usize = 4;

/// The heights of one flight, over time.
struct Flight {
    gravity: f32,
    /// Metres a second at which each jump begins.
    thrust: f32,
    /// Each jump's seconds.
    jumps: Vec<f32>,
}

impl Flight {
    /// Of jumps that each rise `height` and end the given metres above where they began. Nothing if one cannot.
    fn new(gravity: f32, height: f32, rises: impl Iterator<Item = f32>) -> Option<Self> {
        let thrust = (2.0 * gravity * height).sqrt();
        let seconds = |rise: f32| {
            (rise <= height + TOLERANCE)
                .then(|| (thrust + (2.0 * gravity * (height - rise).max(0.0)).sqrt()) / gravity)
        };
        Some(Self { gravity, thrust, jumps: rises.map(seconds).collect::<Option<_>>()? })
    }

    fn seconds(&self) -> f32 {
        self.jumps.iter().sum()
    }

    /// Seconds at which the last jump is highest.
    fn peak(&self) -> f32 {
        self.jumps[..self.jumps.len() - 1].iter().sum::<f32>() + self.thrust / self.gravity
    }

    fn height(&self, mut seconds: f32) -> f32 {
        let rise = |&whole: &f32| {
            let part = seconds.clamp(0.0, whole);
            seconds -= whole;
            self.thrust * part - self.gravity * part * part / 2.0
        };
        self.jumps.iter().map(rise).sum()
    }
}

impl World {
    /// Metres: the highest ledge that the player jumps onto.
    pub fn jump_reach(&self) -> f32 {
        self.player.jump_height as f32 * self.jump_count() as f32
    }

    /// Metres: the deepest fall that the player takes. It lands from as high as it jumps.
    pub(super) fn deepest_fall(&self) -> f32 {
        self.body.drop.max(self.jump_reach()) + TOLERANCE
    }

    /// Metres: the widest gap that the player jumps, to land `rise` metres higher.
    pub(super) fn jump_range(&self, rise: f32) -> f32 {
        let longest = self.flights(rise).map(|flight| flight.seconds()).fold(0.0, f32::max);
        (longest * self.player.speed as f32).min(LONGEST)
    }

    /// Straight up or down to a height and back, by a jump or a swim, with a pause at the far end.
    pub fn excursion(&self, feet: Vec3, y: f32, pause: f32) -> Option<Course> {
        let (fixtures, end, gravity) = (&self.geometry.fixtures, feet.with_y(y), self.player.gravity as f32);
        let start = Course::new(feet);
        let course = if [feet, end].iter().all(|&at| fixtures.is_afloat(&self.body, at)) {
            let speed = Body::climbing(self.player.speed as f32);
            start.go(end, speed).then(end, pause).go(feet, speed)
        } else {
            let rise =
                Some(y - feet.y).filter(|rise| (0.0..=self.jump_reach() + TOLERANCE).contains(rise))?;
            let seconds = (2.0 * rise / gravity).sqrt();
            let rising = |time: f32| end - Vec3::Y * (gravity * (seconds - time) * (seconds - time) / 2.0);
            start.curve(seconds, rising).then(end, pause).fall(feet.y, gravity)
        };
        self.is_safe(&[feet, end], TOES).then_some(course)
    }

    /// A jump from one spot to another. If it must, the player runs to the very edge and lands on the very edge.
    pub(super) fn jump(
        &self,
        from: Vec3,
        to: Vec3,
        is_clear: impl Fn(&[Vec3], f32) -> bool,
    ) -> Option<Course> {
        let (way, apart) = (to - from).with_y(0.0).normalize_and_length();
        let (rise, speed) = (to.y - from.y, self.player.speed as f32);
        let most_lip = 4.0 * self.body.cell;
        if rise < -self.deepest_fall() || apart > self.jump_range(rise - most_lip) + 2.0 * most_lip {
            return None;
        }
        // Most that look near are behind a wall.
        let (low, high) = (from.y.max(to.y) + self.knee(), from.y + self.jump_reach() + self.knee());
        let is_open = |y: f32| self.rays.is_clear(from.with_y(y), to.with_y(y), Surface::STOPS_WALK);
        if ![low, (low + high) / 2.0, high, low + self.body.height].into_iter().any(is_open) {
            return None;
        }
        self.arc(from, to, &is_clear).or_else(|| {
            let (off, on) = (self.lip(from, way, most_lip), self.lip(to, -way, most_lip));
            let runs = (off != from || on != to) && (on - off).dot(way) >= 0.0;
            let runs = runs && is_clear(&[from, off], self.knee()) && is_clear(&[on, to], self.knee());
            let arc = runs.then(|| self.arc(off, on, &is_clear))??;
            Some(Course::new(from).go(off, speed).join(&arc).go(to, speed))
        })
    }

    /// The lowest flight that gets there and meets nothing.
    fn arc(&self, from: Vec3, to: Vec3, is_clear: impl Fn(&[Vec3], f32) -> bool) -> Option<Course> {
        let crossing = (to - from).with_y(0.0).length() / self.player.speed as f32;
        let mut flights: Vec<_> =
            self.flights(to.y - from.y).filter(|own| own.seconds() >= crossing).collect();
        // The last is the highest.
        flights.drain((MOST_FLIGHTS - 1).min(flights.len().checked_sub(1)?)..flights.len() - 1);
        flights.iter().find_map(|flight| {
            let spare = flight.seconds() - crossing;
            // It moves across at the top of the flight, or else as late or as early as it can.
            [(flight.peak() - crossing / 2.0).clamp(0.0, spare), spare, 0.0].into_iter().find_map(|wait| {
                let at = |seconds: f32| {
                    let share = ((seconds - wait) / crossing.max(1e-6)).clamp(0.0, 1.0);
                    from.lerp(to, share).with_y(from.y + flight.height(seconds))
                };
                let parts = [0.0, wait, wait + crossing, flight.seconds()];
                let course = parts
                    .windows(2)
                    .filter(|part| part[1] > part[0])
                    .fold(Course::new(from), |course, part| {
                        course.curve(part[1] - part[0], |seconds| at(part[0] + seconds))
                    });
                is_clear(course.corners(), TOES).then(|| course.then(to, 0.0))
            })
        })
    }

    /// The flights that end `rise` metres higher, the lowest first.
    fn flights(&self, rise: f32) -> impl Iterator<Item = Flight> {
        let (height, gravity) = (self.player.jump_height as f32, self.player.gravity as f32);
        let hops = [0.25, 0.5, 1.0].map(|share| Flight::new(gravity, share * height, [rise].into_iter()));
        // Equal jumps carry furthest, and each from the top of the last rises highest.
        let chains = (2..=self.jump_count()).flat_map(move |count| {
            let even = std::iter::repeat_n(rise / count as f32, count as usize);
            let tops =
                std::iter::repeat_n(height, count as usize - 1).chain([rise - height * (count - 1) as f32]);
            [Flight::new(gravity, height, even), Flight::new(gravity, height, tops)]
        });
        hops.into_iter().chain(chains).flatten().filter(move |_| height > 0.0)
    }

    fn jump_count(&self) -> u32 {
        self.player.air_jumps.saturating_add(1).min(MOST_JUMPS)
    }

    /// The last spot along `way` before the floor ends, if it does within `most` metres; or else `from`.
    pub(super) fn lip(&self, from: Vec3, way: Vec3, most: f32) -> Vec3 {
        let footing = |metres: f32| self.footing(from + way * metres);
        let pace = self.body.cell;
        let paces = (1..=(most / pace) as u32).map(|count| count as f32 * pace);
        let Some(mut past) = paces.into_iter().find(|&metres| footing(metres).is_err()) else { return from };
        // Inside a wall there may be no floor either.
        let knee = from + Vec3::Y * self.knee();
        if !self.rays.is_clear(knee, knee + way * past, Surface::STOPS_WALK) {
            return from;
        }
        let (mut last, is_deadly) = (past - pace, footing(past) == Err(Hole::Deadly));
        for _ in 0..6 {
            let middle = (last + past) / 2.0;
            *(if footing(middle).is_ok() { &mut last } else { &mut past }) = middle;
        }
        let metres = last - if is_deadly { self.body.radius + 0.01 } else { 0.0 };
        footing(metres).ok().filter(|_| metres > 0.0).unwrap_or(from)
    }

    /// The ground within a step of a point's height.
    pub(super) fn footing(&self, point: Vec3) -> Result<Vec3, Hole> {
        let (top, bottom) = (point + Vec3::Y * self.knee(), point - Vec3::Y * self.knee());
        let hit = self.rays.first_hit(top, bottom, Surface::STOPS_WALK.with(Surface::DEADLY, true));
        let (share, triangle) = hit.ok_or(Hole::Open)?;
        match (top.lerp(bottom, share), self.geometry.triangles[triangle].surface.has(Surface::DEADLY)) {
            (ground, false) => Ok(ground),
            (ground, true) if ground.y > point.y - SOLE => Err(Hole::Deadly),
            _ => Err(Hole::Open),
        }
    }
}

/// What there is in place of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hole {
    Open,
    /// So high that a body at the edge touches it.
    Deadly,
}
