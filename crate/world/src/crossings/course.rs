//! Where the feet are at each moment of a crossing.

use glam::Vec3;

/// Seconds between the corners of a curve.
const CURVE_STEP: f32 = 0.05;
/// The most corners of one curve.
const CURVE_CORNERS: f32 = 40.0;

/// Straight legs, each taken at a steady pace.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// Seconds from the start at which each corner is passed.
    times: Vec<f32>,
    corners: Vec<Vec3>,
}

impl Course {
    pub fn new(start: Vec3) -> Self {
        Self { times: vec![0.0], corners: vec![start] }
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners
    }

    /// Seconds from the start at which each corner is passed.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// The least and most corners of its box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.corners.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)))
    }

    pub fn end(&self) -> Vec3 {
        self.corners[self.corners.len() - 1]
    }

    pub fn seconds(&self) -> f32 {
        self.times[self.times.len() - 1]
    }

    /// Before the start it gives the start, and after the end the end.
    pub fn at(&self, seconds: f32) -> Vec3 {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.corners[next.saturating_sub(1)];
        }
        let share = (seconds - self.times[next - 1]) / (self.times[next] - self.times[next - 1]);
        self.corners[next - 1].lerp(self.corners[next], share)
    }

    /// Adds a leg that takes so many seconds.
    #[must_use]
    pub fn then(mut self, to: Vec3, seconds: f32) -> Self {
        self.times.push(self.seconds() + seconds.max(0.0));
        self.corners.push(to);
        self
    }

    /// Adds a leg at so many metres a second.
    #[must_use]
    pub fn go(self, to: Vec3, speed: f32) -> Self {
        let seconds = self.end().distance(to) / speed;
        self.then(to, seconds)
    }

    /// Adds a curve that takes so many seconds, given as the position at each.
    #[must_use]
    pub fn curve(self, seconds: f32, at: impl Fn(f32) -> Vec3) -> Self {
        let legs = (seconds / CURVE_STEP).ceil().clamp(1.0, CURVE_CORNERS);
        (1..=legs as u32)
            .fold(self, |course, leg| course.then(at(seconds * leg as f32 / legs), seconds / legs))
    }

    /// Adds a fall from rest, down to a height.
    #[must_use]
    pub fn fall(self, to: f32, gravity: f32) -> Self {
        let top = self.end();
        let seconds = (2.0 * (top.y - to).max(0.0) / gravity).sqrt();
        self.curve(seconds, |time| top - Vec3::Y * (gravity * time * time / 2.0))
    }

    /// Adds another that begins where this ends.
    #[must_use]
    pub fn join(mut self, next: &Self) -> Self {
        let start = self.seconds();
        self.times.extend(next.times[1..].iter().map(|time| start + time));
        self.corners.extend(&next.corners[1..]);
        self
    }
}
