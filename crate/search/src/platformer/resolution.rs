//! How finely the search tells states apart.

use footfall_platform::Gait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// All in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "JumpResolution")]
pub struct Resolution {
    /// For which an action is held: on the ground, and in the air.
    pub(super) run: u32,
    pub(super) flight: u32,
    /// Within which two moments of a mover's round count as one: on the ground, where it is also the length of a
    /// wait, and in the air.
    pub(super) wait: u32,
    pub(super) beat: u32,
}

impl Resolution {
    /// From coarse to fine. Most states are in the air, so that is where the first saves.
    pub(super) fn ladder(gait: &Gait) -> [Self; 3] {
        let frames =
            |radii: f64, most: u32| ((radii * gait.radius.max(0.3) / gait.stride()) as u32).clamp(1, most);
        let (run, half) = (frames(1.25, 5), frames(0.625, 2));
        [
            Self { run, flight: frames(2.6, 8), wait: 10, beat: 40 },
            Self { run, flight: run, wait: 10, beat: 10 },
            Self { run: half, flight: half, wait: 5, beat: 5 },
        ]
    }
}
