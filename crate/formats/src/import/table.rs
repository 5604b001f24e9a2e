//! Layers, classes or symbols, each with its count and what it becomes.

use std::collections::BTreeMap;

use footfall_level::{Problem, nearest};

use super::Found;
use crate::text::quoted;

pub(super) struct Table<T> {
    noun: &'static str,
    chosen: BTreeMap<String, T>,
    /// In the file's order.
    rows: Vec<(String, usize, T)>,
    places: BTreeMap<String, usize>,
}

impl<T: Copy> Table<T> {
    pub fn new<C>(
        noun: &'static str,
        choices: &BTreeMap<String, C>,
        read: impl Fn(&C) -> Result<T, String>,
    ) -> Result<Self, Problem> {
        let entry = |(name, choice): (&String, &C)| match read(choice) {
            Ok(value) => Ok((name.clone(), value)),
            Err(cause) => Err(Problem::new(format!("{noun} {}", quoted(name)), cause)),
        };
        let chosen = choices.iter().map(entry).collect::<Result<_, _>>()?;
        Ok(Self { noun, chosen, rows: Vec::new(), places: BTreeMap::new() })
    }

    pub fn declare(&mut self, name: &str, count: usize, guess: T) -> T {
        let place = self.places.get(name).copied().unwrap_or_else(|| {
            let alike = || self.chosen.iter().find(|(own, _)| is_alike(own, name)).map(|(_, value)| value);
            let value = self.chosen.get(name).or_else(alike).copied().unwrap_or(guess);
            self.rows.push((name.to_owned(), 0, value));
            self.places.insert(name.to_owned(), self.rows.len() - 1);
            self.rows.len() - 1
        });
        let (_, total, value) = &mut self.rows[place];
        *total = total.saturating_add(count);
        *value
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A warning for each choice that names nothing in the file.
    pub fn unused(&self) -> impl Iterator<Item = Problem> {
        let names = || self.places.keys().map(String::as_str);
        self.chosen.keys().filter(move |own| !names().any(|name| is_alike(own, name))).map(move |own| {
            let hint = nearest(own, names()).map(|name| format!("; did you mean {}?", quoted(name)));
            Problem::new("", format!("there is no {} {}{}", self.noun, quoted(own), hint.unwrap_or_default()))
        })
    }

    pub fn found(self, meaning: fn(T) -> &'static str) -> Vec<Found> {
        let row = |(name, count, value)| Found { name, count, meaning: meaning(value).to_owned() };
        self.rows.into_iter().map(row).collect()
    }
}

/// Letter case tells symbols apart, but not names.
fn is_alike(a: &str, b: &str) -> bool {
    a == b || (a.len() > 1 && a.eq_ignore_ascii_case(b))
}
