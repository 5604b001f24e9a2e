//! A tool's results as plain shapes, which the view draws in place of the crowd. Positions are the level's metres.

use footfall_level::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Exhibit {
    pub shading: Option<Shading>,
    pub strokes: Vec<Stroke>,
    pub fills: Vec<Fill>,
    pub captions: Vec<Caption>,
    pub actors: Vec<Actor>,
}

/// Floor in the heatmap's colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shading {
    /// Metres along a tile's side.
    pub tile: f64,
    /// For each: x and z counted in tiles from the level's zero, the floor's height, and its heat from 0 to 1.
    pub tiles: Vec<(i32, i32, f32, f32)>,
    /// Square tiles of one colour each, that neither blend nor fade when cold.
    pub is_crisp: bool,
}

/// A line through points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stroke {
    pub points: Vec<Point>,
    pub color: Rgba,
    /// CSS pixels.
    pub width: f32,
    /// Walls do not hide it.
    pub is_on_top: bool,
}

/// A flat, convex shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fill {
    pub corners: Vec<Point>,
    pub color: Rgba,
}

/// A few words over a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Caption {
    pub at: Point,
    pub text: String,
}

/// A player's figure that moves by the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Actor {
    /// Seconds in rising order, each with where its feet are. It goes straight between them.
    pub track: Vec<(f64, Point)>,
}

impl Actor {
    /// It waits at either end of its track.
    pub fn feet(&self, seconds: f64) -> Option<Point> {
        let next = self.track.partition_point(|&(time, _)| time <= seconds);
        let &(left, from) = self.track.get(next.saturating_sub(1))?;
        let Some(&(due, to)) = self.track.get(next).filter(|_| next > 0) else { return Some(from) };
        let share = (seconds - left) / (due - left);
        Some([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_actor_goes_straight_between_its_points_and_waits_at_the_ends() {
        let actor = Actor { track: vec![(1.0, [0.0; 3]), (3.0, [4.0, 0.0, 0.0])] };
        let xs = [0.0, 1.5, 3.0, 9.0].map(|seconds| actor.feet(seconds).map(|feet| feet[0]));
        assert_eq!(xs, [0.0, 1.0, 4.0, 4.0].map(Some));
    }
}
