//! What the sender was looking at.

use footfall_level::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the sender of a link was looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "LinkView")]
pub struct View {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Pose>,
    /// Metres. Everything above it is hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
    /// The number of the player who is watched, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<u32>,
    /// Seconds on the replay's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moment: Option<f64>,
}

/// Where the camera stands, in metres and degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LinkPose")]
pub struct Pose {
    pub target: Point,
    pub distance: f64,
    pub yaw: f64,
    pub pitch: f64,
    /// The view's width over its height. A narrower one steps back, to show as much.
    pub aspect: f64,
    /// It is without perspective: from the side at a yaw of 180 and a pitch of 0, and otherwise straight down.
    pub top: bool,
}
