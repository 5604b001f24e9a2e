//! The player's body and view.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields;

/// What a player can walk over, fit through and see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "the player's settings, as in {\"speed\": 4}")]
pub struct Player {
    /// Metres, 0.05 to 5. Gaps narrower than twice this are closed.
    pub radius: f64,
    /// Metres, 0.1 to 50. Floor with less headroom is closed.
    pub height: f64,
    /// Metres above the feet. An eye above `height` is lowered to it.
    pub eye: f64,
    /// Metres a second, above 0 and up to 100.
    pub speed: f64,
    /// Metres, 0 or more. A taller ledge cannot be climbed.
    pub step: f64,
    /// Degrees from level, 0 to 89. Steeper ground is a wall.
    pub slope: f64,
    /// Metres, 0 or more: the deepest one-way drop that a player takes.
    pub drop: f64,
    #[serde(deserialize_with = "fields::keyword")]
    pub view: View,
    /// Degrees, 1 to 360: the horizontal angle of view.
    pub fov: f64,
    /// Metres, above 0: how far a player sees.
    pub sight: f64,
    /// Walls hide nothing within `sight`.
    pub see_over_walls: bool,
    /// The layout is known from the start. A floor and what stands on it still have to be seen.
    pub has_map: bool,
    /// Metres, one of 1, 2, 4 and 8: the size of a tile of the mental map.
    pub map_tile: f64,
    /// How simulated players weigh their choices.
    #[serde(deserialize_with = "fields::keyword", skip_serializing_if = "fields::is_default")]
    pub scoring: Scoring,
    /// Metres; 0 means no jumping.
    pub jump_height: f64,
    /// Jumps that can be made in the air.
    #[serde(deserialize_with = "fields::count")]
    pub air_jumps: u32,
    /// Metres a second squared, above 0.
    pub gravity: f64,
    /// Above 0: the health that it starts with, and can be healed to; 100 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    /// Shots that it starts with; 40 if absent.
    #[serde(deserialize_with = "fields::whole", skip_serializing_if = "Option::is_none")]
    pub ammo: Option<u32>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            eye: 1.6,
            speed: 3.5,
            step: 0.45,
            slope: 45.0,
            drop: 2.0,
            view: View::FirstPerson,
            fov: 90.0,
            sight: 50.0,
            see_over_walls: false,
            has_map: false,
            map_tile: 2.0,
            scoring: Scoring::Fitted,
            jump_height: 0.0,
            air_jumps: 0,
            gravity: 20.0,
            health: None,
            ammo: None,
        }
    }
}

/// The terms that go into a player's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// Footfall's own, fitted to recordings of people.
    #[default]
    Fitted,
    /// Only those of the PathOS thesis.
    Thesis,
}

/// Where the game's camera is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    #[default]
    FirstPerson,
    ThirdPerson,
    TopDown,
    /// The level is played in the plane z = 0.
    Side,
}

impl View {
    pub fn sees_all_round(self) -> bool {
        matches!(self, Self::TopDown | Self::Side)
    }
}
