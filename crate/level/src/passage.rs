//! What lets a player through: obstacles that break, and teleporters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::validate::{Checked, finite, point, positive};
use crate::{Point, fields, limits};

/// It bars the way until it has been broken. Like a door, it holds nobody up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "an obstacle's strength, as in {\"health\": 30}")]
pub struct Breakable {
    /// Above 0. The player's shot takes 10.
    pub health: f64,
}

impl Default for Breakable {
    fn default() -> Self {
        Self { health: 30.0 }
    }
}

impl Breakable {
    pub(crate) fn validate(&self) -> Checked {
        positive("breakable.health", self.health, limits::AMOUNT)
    }
}

/// Sends whoever touches its entity somewhere else. The way back takes a second teleporter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a teleporter, as in {\"to\": [20, 0, 4]}")]
pub struct Teleport {
    /// Where the player's feet arrive. From the air they fall to the first floor below.
    #[serde(deserialize_with = "fields::point")]
    pub to: Point,
    /// Degrees: the way that the player then faces. If absent, the way that it faced before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
}

impl Teleport {
    pub(crate) fn validate(&self) -> Checked {
        point("teleport.to", &self.to)?;
        finite("teleport.yaw", self.yaw.unwrap_or(0.0))
    }
}
