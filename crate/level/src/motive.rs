//! The seven motives of PathOS.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Motive {
    Curiosity,
    Achievement,
    Completion,
    Aggression,
    Adrenaline,
    Caution,
    Efficiency,
}

/// A number for each motive, in the order of [`Motive::ALL`].
pub type Motives = [f64; 7];

impl Motive {
    pub const ALL: [Self; 7] = [
        Self::Curiosity,
        Self::Achievement,
        Self::Completion,
        Self::Aggression,
        Self::Adrenaline,
        Self::Caution,
        Self::Efficiency,
    ];

    pub fn name(self) -> &'static str {
        ["curiosity", "achievement", "completion", "aggression", "adrenaline", "caution", "efficiency"]
            [self as usize]
    }
}
