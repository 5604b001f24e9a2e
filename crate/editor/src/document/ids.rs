//! Ids for things.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::thing::Listed;

/// A stream of random ids, so that two people who add to one level on two branches never take the same one.
/// A copy gives the same ids again, which keeps them steady through a drag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ids(u64);

impl Ids {
    /// The ids in use are stirred in, so that even a repeated seed gives new ones.
    pub fn new<'a>(seed: u64, in_use: impl Iterator<Item = &'a str>) -> Self {
        Self(in_use.fold(seed, |state, id| xxh3_64_with_seed(id.as_bytes(), state)))
    }

    /// A stream of its own.
    pub fn fork(&mut self) -> Self {
        Self(xxh3_64_with_seed(b"fork", self.advance()))
    }

    /// Fifty bits, in letters and digits that cannot be mistaken for each other.
    pub fn plain(&mut self) -> String {
        let bits = self.advance();
        (0..10)
            .map(|digit| b"0123456789abcdefghjkmnpqrstvwxyz"[(bits >> (5 * digit) & 31) as usize] as char)
            .collect()
    }

    /// Such as `enemy-4f0kq2mz7c`.
    pub fn named(&mut self, name: &str) -> String {
        format!("{name}-{}", self.plain())
    }

    fn advance(&mut self) -> u64 {
        self.0 = xxh3_64_with_seed(b"next", self.0);
        self.0
    }
}

/// Gives an id to each item that lacks one, alike for everyone who opens the file, and lists their places.
pub(super) fn identify<T: Listed>(list: &mut [T]) -> HashMap<String, usize> {
    let mut taken: HashSet<String> = list.iter().map(|item| item.id().to_owned()).collect();
    let mut number = 0;
    for item in list.iter_mut() {
        while item.id().is_empty() {
            number += 1;
            let id = format!("{}{number}", &T::NOUN[..1]);
            if taken.insert(id.clone()) {
                *item.id_mut() = id;
            }
        }
    }
    list.iter().enumerate().map(|(place, item)| (item.id().to_owned(), place)).collect()
}
