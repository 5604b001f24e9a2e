//! How hard a dungeon is.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// From 0 to [`Difficulty::MOST`]. Each step adds enemies, and now and then a kind of enemy or a nest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
pub struct Difficulty(f64);

/// The first word for each number is the one that is shown.
#[rustfmt::skip]
const WORDS: [(&str, f64); 17] = [
    ("very easy", 0.0), ("trivial", 0.0),
    ("easy", 1.0), ("low", 1.0), ("beginner", 1.0),
    ("normal", 3.0), ("medium", 3.0), ("moderate", 3.0), ("default", 3.0),
    ("hard", 6.0), ("high", 6.0), ("difficult", 6.0),
    ("very hard", 10.0), ("expert", 10.0), ("brutal", 10.0), ("extreme", 10.0), ("nightmare", 10.0),
];

impl Difficulty {
    /// The one at which the personas are compared.
    pub const NORMAL: Self = Self(3.0);
    pub const MOST: f64 = 20.0;

    /// The nearest difficulty to a number.
    pub fn new(number: f64) -> Self {
        Self(if number > 0.0 { number.min(Self::MOST) } else { 0.0 })
    }

    pub fn number(self) -> f64 {
        self.0
    }

    /// `at_zero` things, and `each_step` more for each step.
    pub(crate) fn count(self, at_zero: f64, each_step: f64) -> usize {
        (at_zero + each_step * self.0).round() as usize
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.trim().to_lowercase().replace(',', ".");
        let word = WORDS.iter().find(|(word, _)| *word == text.replace(['-', '_'], " "));
        match word.map(|&(_, number)| number).or_else(|| text.parse().ok()) {
            Some(number) if (0.0..=Self::MOST).contains(&number) => Ok(Self::new(number)),
            _ => Err(format!(
                "a difficulty is easy (1), normal (3), hard (6), very-hard (10), or a number from 0 to {}",
                Self::MOST
            )),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match WORDS.iter().find(|&&(_, number)| number == self.0) {
            Some((word, _)) => out.write_str(word),
            None => write!(out, "difficulty {}", self.0),
        }
    }
}
