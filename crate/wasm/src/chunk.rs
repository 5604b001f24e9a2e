//! What a worker sends back for a few players.

use footfall_analysis::Tally;
use footfall_analysis::crowd::Portion;
use serde::{Deserialize, Serialize};

/// Each player of a run is in exactly one.
#[derive(Default, Serialize, Deserialize)]
pub struct Chunk {
    /// Of every player, whatever the filter.
    pub tally: Tally,
    pub crowd: Portion,
    pub testimony: crate::judging::Testimony,
}
