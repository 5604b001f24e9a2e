//! The working memory of a best-first search over places.
//!
//! Players search thousands of times a second, so this keeps flat arrays between searches where a library would allocate maps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use footfall_world::PlaceId;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that reached it, times two, plus one once it is settled.
    stamp: u32,
    cost: f32,
    parent: PlaceId,
}

pub(super) struct Search {
    marks: Vec<Mark>,
    stamp: u32,
    /// Priority in the high half and place in the low, so that ties break alike everywhere.
    open: BinaryHeap<Reverse<u64>>,
}

impl Search {
    pub fn new(places: usize) -> Self {
        Self { marks: vec![Mark::default(); places], stamp: 0, open: BinaryHeap::new() }
    }

    pub fn begin(&mut self, start: PlaceId) {
        if self.stamp >= u32::MAX - 4 {
            self.marks.fill(Mark::default());
            self.stamp = 0;
        }
        self.stamp += 2;
        self.open.clear();
        self.offer(start, start, 0.0, || 0.0);
    }

    /// Whether a way to a place at this cost would be the cheapest yet.
    #[inline]
    pub fn could_better(&self, place: PlaceId, cost: f32) -> bool {
        let mark = &self.marks[place.index()];
        (mark.stamp < self.stamp) | ((mark.stamp == self.stamp) & (cost < mark.cost))
    }

    /// Notes a way to `place` if it is the cheapest yet. `remaining` guesses the cost from there on.
    #[inline]
    pub fn offer(&mut self, place: PlaceId, parent: PlaceId, cost: f32, remaining: impl FnOnce() -> f32) {
        if self.could_better(place, cost) {
            self.marks[place.index()] = Mark { stamp: self.stamp, cost, parent };
            self.open.push(Reverse(u64::from((cost + remaining()).to_bits()) << 32 | u64::from(place.0)));
        }
    }

    /// Settles the most promising place, and returns it with its cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(PlaceId, f32)> {
        loop {
            let place = PlaceId(self.open.pop()?.0 as u32);
            let mark = &mut self.marks[place.index()];
            if mark.stamp == self.stamp {
                mark.stamp += 1;
                return Some((place, mark.cost));
            }
        }
    }

    /// Whether the last search got as far as a place.
    pub fn is_settled(&self, place: PlaceId) -> bool {
        self.marks[place.index()].stamp == self.stamp + 1
    }

    /// The place that this one was reached from. The start has none.
    pub fn parent(&self, place: PlaceId) -> Option<PlaceId> {
        Some(self.marks[place.index()].parent).filter(|&parent| parent != place)
    }
}
