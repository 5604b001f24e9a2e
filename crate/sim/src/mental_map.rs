//! What a player knows of the level's layout: one bit for each place, on three planes.

use footfall_world::{Glimpse, PlaceId};

/// How well a place is known. Where a seen place has no link, the player has seen an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Familiarity {
    Unknown,
    Seen,
    /// Seen from near enough to have noticed what is there.
    Explored,
    Walked,
}

/// The three planes' bits for 64 places, kept together because they are read together.
#[derive(Clone, Copy, Default)]
struct Word {
    seen: u64,
    explored: u64,
    walked: u64,
}

pub(crate) struct MentalMap {
    words: Vec<Word>,
    /// The words that are not blank, so that starting afresh costs what was seen and not the level's size.
    used: Vec<u32>,
    seen: u32,
}

impl MentalMap {
    pub fn new(places: usize) -> Self {
        Self { words: vec![Word::default(); places.div_ceil(64)], used: Vec::new(), seen: 0 }
    }

    pub fn clear(&mut self) {
        self.used.drain(..).for_each(|word| self.words[word as usize] = Word::default());
        self.seen = 0;
    }

    #[inline]
    pub fn take_in(&mut self, glimpse: &Glimpse) {
        let word = &mut self.words[glimpse.word as usize];
        if word.seen == 0 {
            self.used.push(glimpse.word);
        }
        self.seen += (glimpse.seen & !word.seen).count_ones();
        word.seen |= glimpse.seen;
        word.explored |= glimpse.close;
    }

    pub fn walk_on(&mut self, place: PlaceId) {
        let bit = 1 << (place.0 % 64);
        self.take_in(&Glimpse { word: place.0 / 64, seen: bit, close: bit });
        self.words[place.index() / 64].walked |= bit;
    }

    #[inline]
    pub fn familiarity(&self, place: PlaceId) -> Familiarity {
        let word = &self.words[place.index() / 64];
        let has = |plane: u64| (plane >> (place.0 % 64) & 1) as usize;
        match has(word.seen) + has(word.explored) + has(word.walked) {
            0 => Familiarity::Unknown,
            1 => Familiarity::Seen,
            2 => Familiarity::Explored,
            _ => Familiarity::Walked,
        }
    }

    /// How many places have been seen.
    pub fn size(&self) -> u32 {
        self.seen
    }
}
