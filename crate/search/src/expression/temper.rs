//! Puppitor's update: what one move does to a mood.

use footfall_level::{MoodRules, Problem, nearest};
use rand::RngExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Random;

pub const USUAL_REST: &str = "resting";
/// Values this close are level, so that rounding never decides which affect prevails.
pub(super) const LEVEL: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mood {
    /// From 0 to 1, for each affect.
    pub values: Vec<f64>,
    /// The affect that shows.
    pub prevailing: usize,
}

impl Mood {
    /// The first of the highest prevails.
    pub fn new(values: Vec<f64>) -> Self {
        let mut mood = Self { values, prevailing: 0 };
        let first = mood.highest().next();
        mood.prevailing = first.unwrap_or(0);
        mood
    }

    pub(super) fn top(&self) -> f64 {
        self.values.iter().fold(0.0, |top, &value| value.max(top))
    }

    pub(super) fn highest(&self) -> impl Iterator<Item = usize> {
        let top = self.top();
        (0..self.values.len()).filter(move |&affect| top - self.values[affect] < LEVEL)
    }
}

/// An action and a modifier, by their places in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MoodMove {
    pub action: usize,
    pub modifier: usize,
}

/// A character's rules, ready to be played.
#[derive(Clone, Debug)]
pub struct Temper {
    pub rules: MoodRules,
    rest: Option<usize>,
}

impl Temper {
    /// `rest` names the action that leads each affect to its equilibrium. Rules need not have the usual one.
    pub fn new(rules: MoodRules, rest: &str) -> Result<Self, Problem> {
        let name = if rest.is_empty() { USUAL_REST } else { rest };
        let rest = rules.actions.iter().position(|action| action == name);
        if rest.is_none() && name != USUAL_REST {
            let near = nearest(name, rules.actions.iter().map(String::as_str)).unwrap_or_default();
            let cause = format!("the rules have no action \"{name}\"; did you mean \"{near}\"?");
            return Err(Problem::new("rest", cause));
        }
        Ok(Self { rules, rest })
    }

    pub fn rest(&self) -> Option<usize> {
        self.rest
    }

    /// Every affect at its equilibrium.
    pub fn at_rest(&self) -> Mood {
        Mood::new(self.rules.affects.iter().map(|affect| affect.equilibrium).collect())
    }

    pub fn moves(&self) -> impl Iterator<Item = MoodMove> + use<> {
        let modifiers = self.rules.modifiers.len();
        (0..self.rules.actions.len() * modifiers)
            .map(move |index| MoodMove { action: index / modifiers, modifier: index % modifiers })
    }

    /// Refuses a mood or a move that belongs to other rules.
    pub fn check(&self, mood: &Mood, made: Option<MoodMove>) -> Result<(), Problem> {
        let count = self.rules.affects.len();
        let fits = mood.values.len() == count
            && mood.prevailing < count
            && mood.values.iter().all(|value| (0.0..=1.0).contains(value))
            && made.is_none_or(|made| self.moves().any(|own| own == made));
        fits.then_some(()).ok_or_else(|| Problem::new("", "that mood or move is not of these rules"))
    }

    /// One update.
    pub fn update(&self, mood: &mut Mood, made: MoodMove) {
        for (affect, value) in mood.values.iter_mut().enumerate() {
            *value = self.drift(affect, made).apply(*value);
        }
        if mood.top() - mood.values[mood.prevailing] >= LEVEL {
            mood.prevailing = self.successor(mood);
        }
    }

    /// The same as so many single updates, to the last bit.
    pub fn hold(&self, from: &Mood, made: MoodMove, updates: u32) -> Mood {
        let mut mood = from.clone();
        for (affect, value) in mood.values.iter_mut().enumerate() {
            let drift = self.drift(affect, made);
            *value = (0..updates).fold(*value, |value, _| drift.apply(value));
        }
        // Only a tie depends on which affects prevailed on the way.
        if mood.highest().count() == 1 {
            return Mood::new(mood.values);
        }
        mood.clone_from(from);
        (0..updates).for_each(|_| self.update(&mut mood, made));
        mood
    }

    pub(super) fn drift(&self, affect: usize, made: MoodMove) -> Drift {
        let affect = &self.rules.affects[affect];
        let by = affect.actions[made.action] * affect.modifiers[made.modifier];
        if self.rest == Some(made.action) {
            Drift { toward: affect.equilibrium, by: by.abs() }
        } else {
            Drift { toward: if by > 0.0 { 1.0 } else { 0.0 }, by: by.abs() }
        }
    }

    /// Draws among the highest by their weights as neighbours of the affect that lost, or evenly if none is one.
    fn successor(&self, mood: &Mood) -> usize {
        let highest: Vec<usize> = mood.highest().collect();
        let adjacent = &self.rules.affects[mood.prevailing].adjacent;
        let has_neighbour = highest.iter().any(|&affect| adjacent[affect] > 0.0);
        let weight = |affect: usize| if has_neighbour { adjacent[affect] } else { 1.0 };
        // The mood seeds its own draw, so that a replay meets the same one.
        let seed = mood.values.iter().fold(1u64, |seed, value| {
            (seed.rotate_left(29) ^ value.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        });
        let total: f64 = highest.iter().map(|&affect| weight(affect)).sum();
        let mut left = Random::new(seed, 0).random::<f64>() * total;
        let drawn = highest.iter().find(|&&affect| {
            left -= weight(affect);
            left < 0.0
        });
        drawn.or(highest.last()).copied().unwrap_or(mood.prevailing)
    }
}

/// What a move does to one affect in one update.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    /// Where it stops.
    pub toward: f64,
    /// 0 or more.
    pub by: f64,
}

impl Drift {
    fn apply(self, value: f64) -> f64 {
        if value < self.toward {
            (value + self.by).min(self.toward)
        } else {
            (value - self.by).max(self.toward)
        }
    }
}
