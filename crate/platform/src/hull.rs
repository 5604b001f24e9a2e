//! Convex shapes in the plane, and a point's way through them.

use footfall_level::Sort;
use glam::DVec2;

/// Metres. A point no deeper than this in a shape only touches it.
const TOUCH: f64 = 1e-6;
/// Metres that a move may seem to sink into a side that it runs along, by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// Anticlockwise around the shape.
    pub ends: [DVec2; 2],
    /// Points outward, with length 1.
    pub normal: DVec2,
}

impl Side {
    /// Metres that a point lies outside it.
    #[inline]
    pub fn height_of(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.ends[0])
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hull {
    pub sides: Vec<Side>,
    pub min: DVec2,
    pub max: DVec2,
}

impl Hull {
    /// The smallest that holds the points. Without points it holds nothing.
    pub fn around(mut points: Vec<DVec2>) -> Self {
        points.order_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut sides = Vec::new();
        for _ in 0..2 {
            let mut chain: Vec<DVec2> = Vec::new();
            for &point in &points {
                while let [.., a, b] = chain[..]
                    && (b - a).perp_dot(point - a) <= 0.0
                {
                    chain.pop();
                }
                chain.push(point);
            }
            // A side as short as the rounding has no true direction.
            let long = chain.windows(2).filter(|ends| ends[0].distance(ends[1]) > TOUCH);
            sides.extend(long.map(|ends| Side {
                ends: [ends[0], ends[1]],
                normal: (ends[0] - ends[1]).perp().normalize(),
            }));
            points.reverse();
        }
        let min = points.iter().fold(DVec2::INFINITY, |min, &point| min.min(point));
        let max = points.iter().fold(DVec2::NEG_INFINITY, |max, &point| max.max(point));
        Self { sides, min, max }
    }

    #[inline]
    pub fn holds(&self, point: DVec2) -> bool {
        self.min.cmplt(point).all()
            && point.cmplt(self.max).all()
            && self.sides.iter().all(|side| side.height_of(point) < -TOUCH)
    }

    /// The shares of a move between which it is inside, with the side that it enters by unless it starts inside.
    #[inline]
    pub fn passage(&self, from: DVec2, by: DVec2) -> Option<(f64, f64, Option<&Side>)> {
        let to = from + by;
        if (from.cmple(self.min) & to.cmple(self.min)).any()
            || (from.cmpge(self.max) & to.cmpge(self.max)).any()
        {
            return None;
        }
        let (mut enter, mut leave, mut entry) = (0.0, 1.0, None::<&Side>);
        for side in &self.sides {
            let (height, rate) = (side.height_of(from), side.normal.dot(by));
            if height >= -TOUCH {
                if height + rate >= -ROUNDING || rate >= -ROUNDING {
                    return None;
                }
                let share = if height > 0.0 { height / -rate } else { 0.0 };
                // At a very corner the top wins, so that a body lands.
                if entry.is_none_or(|held| share > enter || (share == enter && side.normal.y > held.normal.y))
                {
                    (enter, entry) = (share, Some(side));
                }
            } else if rate > 0.0 && -TOUCH - height < leave * rate {
                leave = (-TOUCH - height) / rate;
            }
        }
        (enter < leave).then_some((enter, leave, entry))
    }

    /// The height of its top, at `x` or at the end that is nearest.
    pub fn top_at(&self, x: f64) -> f64 {
        let x = x.clamp(self.min.x, self.max.x);
        let tops = self.sides.iter().filter(|side| side.normal.y > TOUCH);
        tops.map(|side| -side.height_of(DVec2::new(x, 0.0)) / side.normal.y).fold(self.max.y, f64::min)
    }
}
