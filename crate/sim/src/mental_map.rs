//! What a player knows of the level's layout: how familiar each place is.

use footfall_world::{Glimpse, PlaceId};
use serde::{Deserialize, Serialize};

/// How well a place is known. Where a seen place has no link, the player has seen an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Familiarity {
    Unknown,
    Seen,
    /// Seen from near enough to have noticed what is there.
    Explored,
    Walked,
}

/// For 64 places, which are at least seen and which at least explored.
#[derive(Clone, Copy, Default)]
struct Word {
    seen: u64,
    explored: u64,
}

pub(crate) struct MentalMap {
    familiarity: Vec<[Familiarity; 64]>,
    /// The same as bit planes, so that a view is taken in 64 places at a time, and only its news costs more.
    words: Vec<Word>,
    /// The words that are not blank, so that starting afresh costs what was seen and not the level's size.
    used: Vec<u32>,
    seen: u32,
}

impl MentalMap {
    pub fn new(places: usize) -> Self {
        let words = places.div_ceil(64);
        Self {
            familiarity: vec![[Familiarity::Unknown; 64]; words],
            words: vec![Word::default(); words],
            used: Vec::new(),
            seen: 0,
        }
    }

    pub fn clear(&mut self) {
        for word in self.used.drain(..).map(|word| word as usize) {
            (self.words[word], self.familiarity[word]) = (Word::default(), [Familiarity::Unknown; 64]);
        }
        self.seen = 0;
    }

    #[inline(always)]
    pub fn take_in(&mut self, glimpse: &Glimpse) {
        let word = &mut self.words[glimpse.word as usize];
        let mut news = glimpse.seen & !word.seen | glimpse.close & !word.explored;
        if news == 0 {
            return;
        }
        if word.seen == 0 {
            self.used.push(glimpse.word);
        }
        self.seen += (glimpse.seen & !word.seen).count_ones();
        word.seen |= glimpse.seen;
        word.explored |= glimpse.close;
        let places = &mut self.familiarity[glimpse.word as usize];
        while news != 0 {
            let bit = news.trailing_zeros() as usize % 64;
            places[bit] =
                if glimpse.close >> bit & 1 == 1 { Familiarity::Explored } else { Familiarity::Seen };
            news &= news - 1;
        }
    }

    /// Something new is out there, so what was explored counts as only seen.
    pub fn grow_stale(&mut self) {
        for word in self.used.iter().map(|&word| word as usize) {
            self.words[word].explored = 0;
            self.familiarity[word].iter_mut().for_each(|known| *known = Familiarity::Seen.min(*known));
        }
    }

    pub fn recall(&mut self, place: PlaceId) {
        self.take_in(&Glimpse { word: place.0 / 64, seen: 1 << (place.0 % 64), close: 0 });
    }

    pub fn walk_on(&mut self, place: PlaceId) {
        let bit = 1 << (place.0 % 64);
        self.take_in(&Glimpse { word: place.0 / 64, seen: bit, close: bit });
        self.familiarity.as_flattened_mut()[place.index()] = Familiarity::Walked;
    }

    #[inline]
    pub fn familiarity(&self, place: PlaceId) -> Familiarity {
        self.familiarity.as_flattened()[place.index()]
    }

    /// The seen places as words of 64 bits, each with its number, in the order that the words were first seen.
    pub fn seen_words(&self) -> Vec<(u32, u64)> {
        self.used.iter().map(|&word| (word, self.words[word as usize].seen)).collect()
    }

    /// How many places have been seen.
    pub fn size(&self) -> u32 {
        self.seen
    }
}
