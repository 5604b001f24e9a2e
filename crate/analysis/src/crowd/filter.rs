//! Which players count, and which part of their walks.

use std::collections::BTreeMap;

use footfall_level::{Motive, Range};
use footfall_sim::{Outcome, Persona, TICKS_PER_SECOND, Walk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A player must pass every part. An empty part lets everyone through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Filter {
    /// Any of these profiles.
    pub profiles: Vec<String>,
    /// Any of these endings.
    pub outcomes: Vec<Outcome>,
    /// Lowest and highest, both included.
    pub motives: BTreeMap<Motive, Range>,
    pub experience: Option<Range>,
    /// Seconds of play. Only what happened between them counts, and only players who were still there.
    pub time: Option<[f64; 2]>,
}

impl Filter {
    /// The first and the last tick that count.
    pub fn ticks(&self) -> [u32; 2] {
        let tick = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
        self.time.map_or([0, u32::MAX], |[from, to]| [tick(from), tick(to.max(from))])
    }

    /// As far as that is known before it walks. `profiles` names the batch's segments.
    pub fn admits(&self, persona: &Persona, profiles: &[String]) -> bool {
        let holds = |&[low, high]: &Range, value: f32| (low as f32..=high as f32).contains(&value);
        (self.profiles.is_empty() || self.profiles.contains(&profiles[persona.segment]))
            && self.motives.iter().all(|(&motive, range)| holds(range, persona.motive(motive)))
            && self.experience.iter().all(|range| holds(range, persona.experience))
    }

    pub fn admits_ending(&self, outcome: Outcome, ticks: u32) -> bool {
        (self.outcomes.is_empty() || self.outcomes.contains(&outcome)) && ticks >= self.ticks()[0]
    }

    /// Cuts a walk off at the last tick that counts, as a shorter run would. Says whether it had ended by then.
    pub fn cut(&self, walk: &mut Walk) -> bool {
        let [_, last] = self.ticks();
        let has_ended = walk.ticks() <= last;
        if !has_ended {
            walk.positions.truncate(last as usize + 1);
            walk.seen.retain(|met| met.tick <= last);
            walk.visited.retain(|met| met.tick <= last);
            walk.fight.cut(last);
            walk.outcome = Outcome::TimedOut;
        }
        has_ended
    }
}
