//! Straight motion at a steady speed, and rounds that are made of it.

use glam::{DVec2, DVec3};

/// From one moment to another, in seconds.
pub(super) type Interval = [f64; 2];

/// Seconds by which each stretch of a round overlaps the next, so that the instant of a turn counts both ways.
const OVERLAP: f64 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Glide {
    /// Where it is, or would be, at time zero.
    pub origin: DVec3,
    pub velocity: DVec3,
}

impl Glide {
    pub fn still(at: DVec3) -> Self {
        Self { origin: at, velocity: DVec3::ZERO }
    }

    pub fn between(from: DVec3, to: DVec3, [begins, ends]: Interval) -> Self {
        let velocity = if ends > begins { (to - from) / (ends - begins) } else { DVec3::ZERO };
        Self { origin: from - velocity * begins, velocity }
    }

    pub fn at(self, seconds: f64) -> DVec3 {
        self.origin + self.velocity * seconds
    }

    pub fn shifted(self, by: DVec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub fn delayed(self, seconds: f64) -> Self {
        self.shifted(self.velocity * -seconds)
    }

    /// As one who moves with `other` sees it.
    pub fn relative_to(self, other: Self) -> Self {
        Self { origin: self.origin - other.origin, velocity: self.velocity - other.velocity }
    }

    /// The part of `during` in which it is no further than `most` along `normal`.
    pub fn behind(self, normal: DVec3, most: f64, [begins, ends]: Interval) -> Option<Interval> {
        let (room, rate) = (most - normal.dot(self.origin), normal.dot(self.velocity));
        let [begins, ends] = match rate {
            1e-12.. => [begins, ends.min(room / rate)],
            ..-1e-12 => [begins.max(room / rate), ends],
            _ if room < 0.0 => return None,
            _ => [begins, ends],
        };
        (begins <= ends).then_some([begins, ends])
    }
}

/// A part of a round without a turn or a stop.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub during: Interval,
    pub glide: Glide,
    /// Along x and z, with length 1.
    pub facing: DVec2,
}

/// A motion that repeats for ever.
pub(super) struct Round {
    /// Infinite for what stands still.
    pub period: f64,
    stretches: Vec<Stretch>,
}

impl Round {
    pub fn still(at: DVec3, facing: DVec2) -> Self {
        let stretch = Stretch { during: [0.0, f64::INFINITY], glide: Glide::still(at), facing };
        Self { period: f64::INFINITY, stretches: vec![stretch] }
    }

    /// From legs of so many seconds, each from one point to another and with the way that it faces.
    pub fn new(legs: impl IntoIterator<Item = (f64, [DVec3; 2], DVec2)>) -> Self {
        let mut round = Self { period: 0.0, stretches: Vec::new() };
        for (seconds, [from, to], facing) in legs.into_iter().filter(|leg| leg.0 > 0.0) {
            let during = [round.period, round.period + seconds];
            round.stretches.push(Stretch { during, glide: Glide::between(from, to, during), facing });
            round.period += seconds;
        }
        round
    }

    pub fn is_still(&self) -> bool {
        self.period.is_infinite()
    }

    /// Calls `visit` with each stretch, cut to `during`, until it gives true.
    #[inline]
    pub fn any(&self, [begins, ends]: Interval, mut visit: impl FnMut(Stretch) -> bool) -> bool {
        if self.is_still() {
            return visit(Stretch { during: [begins, ends], ..self.stretches[0] });
        }
        let mut lap = ((begins - OVERLAP).max(0.0) / self.period).floor() * self.period;
        let mut first = self.stretches.partition_point(|stretch| lap + stretch.during[1] + OVERLAP < begins);
        loop {
            for stretch in &self.stretches[first..] {
                let [from, to] = [lap + stretch.during[0] - OVERLAP, lap + stretch.during[1] + OVERLAP];
                if from > ends {
                    return false;
                }
                let during = [from.max(begins), to.min(ends)];
                if visit(Stretch { during, glide: stretch.glide.delayed(lap), facing: stretch.facing }) {
                    return true;
                }
            }
            (lap, first) = (lap + self.period, 0);
        }
    }
}

/// Sorts intervals, and joins those that are no more than `gap` apart.
pub(super) fn join(intervals: &mut Vec<Interval>, gap: f64) {
    intervals.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    intervals.dedup_by(|next, kept| {
        let joins = next[0] <= kept[1] + gap;
        if joins {
            kept[1] = kept[1].max(next[1]);
        }
        joins
    });
}
