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

/// For 64 places, which are at least seen, at least explored, and walked.
#[derive(Clone, Copy, Default)]
struct Word {
    seen: u64,
    explored: u64,
    walked: u64,
}

pub(crate) struct MentalMap {
    /// Bit planes, so that a view is taken in many places at a time.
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
    pub fn take_in(&mut self, glimpses: &[Glimpse]) {
        for glimpse in glimpses {
            let (word, shift) = (&mut self.words[glimpse.first as usize / 64], glimpse.first % 64);
            if word.seen == 0 {
                self.used.push(glimpse.first / 64);
            }
            let seen = u64::from(glimpse.seen) << shift;
            self.seen += (seen & !word.seen).count_ones();
            word.seen |= seen;
            word.explored |= u64::from(glimpse.close) << shift;
        }
    }

    /// Something new is out there, so what was explored counts as only seen.
    pub fn grow_stale(&mut self) {
        for &word in &self.used {
            let word = &mut self.words[word as usize];
            (word.explored, word.walked) = (0, 0);
        }
    }

    pub fn recall(&mut self, place: PlaceId) {
        self.take_in(&[Glimpse::of(place, false)]);
    }

    /// The places that a glimpse would be the first to explore.
    #[inline]
    pub fn news(&self, glimpse: &Glimpse) -> impl Iterator<Item = PlaceId> {
        let explored = self.words[glimpse.first as usize / 64].explored >> (glimpse.first % 64);
        let mut bits = glimpse.close & !explored as u16;
        std::iter::from_fn(move || {
            let place = (bits != 0).then(|| PlaceId(glimpse.first + bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            place
        })
    }

    pub fn walk_on(&mut self, place: PlaceId) {
        self.take_in(&[Glimpse::of(place, true)]);
        self.words[place.index() / 64].walked |= 1 << (place.0 % 64);
    }

    #[inline]
    pub fn is_seen(&self, place: PlaceId) -> bool {
        self.words[place.index() / 64].seen >> (place.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn is_explored(&self, place: PlaceId) -> bool {
        self.words[place.index() / 64].explored >> (place.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn familiarity(&self, place: PlaceId) -> Familiarity {
        let Word { seen, explored, walked } = self.words[place.index() / 64];
        let has = |plane: u64| (plane >> (place.0 % 64) & 1) as usize;
        [Familiarity::Unknown, Familiarity::Seen, Familiarity::Explored, Familiarity::Walked]
            [has(seen) + has(explored) + has(walked)]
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
