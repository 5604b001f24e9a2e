//! Errors and warnings about a user's input.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something wrong with the input: where it is, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// Such as `blocks[3].size` or `line 12`. Empty when it concerns the whole input.
    pub place: String,
    pub cause: String,
}

impl Problem {
    pub fn new(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }

    pub fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self::new(format!("line {line}"), cause)
    }

    /// Puts the place inside a larger one, such as the file's name.
    #[must_use]
    pub fn within(self, outer: &str) -> Self {
        let place = if self.place.is_empty() { outer.to_owned() } else { format!("{outer}: {}", self.place) };
        Self { place, ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.is_empty() {
            write!(out, "{}", self.cause)
        } else {
            write!(out, "{}: {}", self.place, self.cause)
        }
    }
}

impl std::error::Error for Problem {}

/// The known name that `typed` most resembles.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Only the start is compared, so that a huge name costs no more than a short one.
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&typed, name) + strsim::jaro_winkler(&typed, name)
    };
    known
        .into_iter()
        .map(|name| (likeness(name), name))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
