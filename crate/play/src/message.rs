//! What crosses to and from the page.

use footfall_level::Point;
use footfall_sim::{FightStatus, Outcome};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::PlayHold;

/// The controls during one frame. A number that is not finite counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayInput {
    /// -1 to 1, from keys or a stick. A side level ignores it.
    pub forward: f32,
    /// -1 to 1. In a side level, right is +x.
    pub right: f32,
    /// -1 to 1: keys that turn to the right while held. In a side level they walk.
    pub turn: f32,
    /// -1 to 1: keys that look up while held.
    pub tilt: f32,
    /// Degrees that the pointer has turned the view since the last frame.
    pub look_right: f32,
    pub look_up: f32,
    /// Whether the key is held. Each press is one jump.
    pub jump: bool,
    /// While it holds, the gun fires as fast as it can.
    pub fire: bool,
}

impl PlayInput {
    pub(crate) fn in_range(self) -> Self {
        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        let [forward, right, turn, tilt] =
            [self.forward, self.right, self.turn, self.tilt].map(|axis| finite(axis).clamp(-1.0, 1.0));
        let [look_right, look_up] = [self.look_right, self.look_up].map(finite);
        Self { forward, right, turn, tilt, look_right, look_up, ..self }
    }
}

/// What to draw, in the level's coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PlayState {
    pub camera: PlayCamera,
    pub feet: Point,
    /// Degrees: the way that the body faces.
    pub yaw: f32,
    /// False while the camera is in or against the body.
    pub shows_body: bool,
    /// From above, what is higher than this is left out, so that no roof hides the body.
    pub slice: Option<f64>,
    pub hud: PlayHud,
}

/// A perspective camera with +y up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PlayCamera {
    pub eye: Point,
    pub target: Point,
    /// Degrees, horizontal: the player's, kept to what a flat screen can show.
    pub fov: f32,
    /// Metres. A near plane no further than this does not cut into walls.
    pub near: f32,
}

/// How the walk is going.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct PlayHud {
    pub seconds: f64,
    /// Metres walked.
    pub distance: f64,
    /// The name, or else the id, of an entity visited in the last three seconds.
    pub just_visited: Option<String>,
    /// That visit was the end of an enemy or a nest.
    pub just_destroyed: bool,
    /// The name of an entity that it made appear.
    pub just_appeared: Option<String>,
    /// About the locked door, the obstacle, the chest or the healing that the person is at.
    pub advice: Option<String>,
    /// The names of the keys that the person holds.
    pub keys: Vec<String>,
    pub hold: Option<PlayHold>,
    /// Absent where nothing fights, hurts, gives or trades.
    pub fight: Option<FightStatus>,
    /// The name of what took the last of the person's health.
    pub killer: Option<String>,
    /// The middle of the view is where a shot goes.
    pub has_sights: bool,
    pub mandatory_left: u32,
    /// At the exit, which stays shut while mandatory goals are left.
    pub exit_is_shut: bool,
    /// Metres of a fall in the last three seconds that simulated players would not have taken.
    pub deep_fall: Option<f32>,
    /// How many such falls there have been.
    pub deep_falls: u32,
    /// Absent while the walk goes on.
    pub outcome: Option<Outcome>,
}
