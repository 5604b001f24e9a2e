//! Distances from one place, found a band at a time.
//!
//! A heap and a test for each way would cost a search several wrong guesses at branches for each place. This keeps
//! neither order nor routes, and now and then gives a place again with a shorter distance.

use std::ops::Range;

use footfall_world::{PlaceId, smaller};

/// Metres. Few ways are shorter, so few places are given twice.
const BAND: f32 = 2.0;

type Arrival = (f32, PlaceId);

/// A list that takes or leaves an item without a branch.
#[derive(Default)]
struct Sieve {
    slots: Vec<Arrival>,
    kept: usize,
}

impl Sieve {
    #[inline]
    fn keep_if(&mut self, arrival: Arrival, is_kept: bool) {
        match self.slots.get_mut(self.kept) {
            Some(slot) => *slot = arrival,
            None => self.slots.push(arrival),
        }
        self.kept += usize::from(is_kept);
    }

    fn items(&self) -> &[Arrival] {
        &self.slots[..self.kept]
    }
}

pub(super) struct Ripple {
    distances: Vec<f32>,
    open: Sieve,
    given: Sieve,
}

impl Ripple {
    pub fn new(places: usize) -> Self {
        Self { distances: vec![f32::INFINITY; places], open: Sieve::default(), given: Sieve::default() }
    }

    pub fn begin(&mut self, start: PlaceId) {
        for sieve in [&mut self.open, &mut self.given] {
            sieve.items().iter().for_each(|&(_, place)| self.distances[place.index()] = f32::INFINITY);
            sieve.kept = 0;
        }
        self.offer(start, 0.0);
    }

    #[inline]
    pub fn offer(&mut self, place: PlaceId, distance: f32) {
        let best = &mut self.distances[place.index()];
        // Distances are in the order of their bits. A browser would make a branch of choosing the smaller.
        let change = distance.to_bits() as i32 - best.to_bits() as i32;
        *best = f32::from_bits(best.to_bits().wrapping_add_signed(change & change >> 31));
        self.open.keep_if((distance, place), change < 0);
    }

    /// Every place that is nearer than this has been given with its true distance.
    pub fn front(&self) -> f32 {
        self.open.items().iter().fold(f32::INFINITY, |front, &(distance, _)| smaller(front, distance))
    }

    /// The numbers, for [`Self::arrival`], of the places from the `front` to a little further, but not past `furthest`.
    pub fn next_band(&mut self, front: f32, furthest: f32) -> Range<usize> {
        let (first, limit, mut left) = (self.given.kept, smaller(front + BAND, furthest), 0);
        let open = &mut self.open.slots[..self.open.kept];
        for index in 0..open.len() {
            let arrival @ (distance, place) = open[index];
            let is_best = distance == self.distances[place.index()];
            self.given.keep_if(arrival, is_best & (distance <= limit));
            open[left] = arrival;
            left += usize::from(is_best & (distance > limit));
        }
        self.open.kept = left;
        first..self.given.kept
    }

    #[inline]
    pub fn arrival(&self, number: usize) -> Arrival {
        self.given.slots[number]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::search::Search;
    use super::*;
    use crate::Rng;

    #[test]
    fn what_lies_before_the_front_has_the_distance_that_a_heap_finds() {
        const PLACES: u32 = 200;
        let (mut rng, mut ripple) = (Rng::new(1, 1), Ripple::new(PLACES as usize));
        for start in (0..20).map(PlaceId) {
            let mut way = |_| (PlaceId(rng.random_range(0..PLACES)), 0.1 + 4.0 * rng.random::<f32>());
            let ways: Vec<[_; 3]> = (0..PLACES).map(|_| std::array::from_fn(&mut way)).collect();
            let (mut search, mut exact) = (Search::new(PLACES as usize), Vec::new());
            search.begin(start);
            while let Some((place, distance)) = search.settle() {
                exact.push((distance, place));
                for (to, length) in ways[place.index()] {
                    search.offer(to, place, distance + length, || 0.0);
                }
            }

            ripple.begin(start);
            let furthest = start.0 as f32;
            while ripple.front() <= furthest {
                for number in ripple.next_band(ripple.front(), furthest) {
                    let (distance, place) = ripple.arrival(number);
                    ways[place.index()].iter().for_each(|&(to, length)| ripple.offer(to, distance + length));
                }
                let mut before = exact.iter().take_while(|(distance, _)| *distance < ripple.front());
                assert!(before.all(|arrival| ripple.given.items().contains(arrival)));
            }
        }
    }
}
