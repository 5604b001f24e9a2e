//! One sort for all types.
//!
//! The standard library writes about 10 kB of code for each call, which would be a tenth of the page's first load.

use std::cmp::Ordering;

/// Up to this length, moving each item down is quickest, and takes no memory.
const SHORT: usize = 16;

/// Stable sorts.
pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() <= SHORT {
            for next in 1..self.len() {
                let mut at = next;
                while at > 0 && compare(&self[at - 1], &self[at]).is_gt() {
                    self.swap(at - 1, at);
                    at -= 1;
                }
            }
            return;
        }
        let mut sources = ranked(self.len(), &|a, b| compare(&self[a], &self[b]));
        for first in 0..self.len() {
            let mut at = first;
            while sources[at] != first {
                let source = std::mem::replace(&mut sources[at], at);
                self.swap(at, source);
                at = source;
            }
            sources[at] = at;
        }
    }
}

/// Collects into a map or a set one item at a time. `collect` sorts first, and so brings its own copy of the sort.
pub trait Gather: Iterator + Sized {
    fn gather<All: Default + Extend<Self::Item>>(self) -> All {
        let mut all = All::default();
        all.extend(self);
        all
    }
}

impl<Items: Iterator> Gather for Items {}

#[inline(never)]
fn ranked(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for count in 0..80_u32 {
            let mut items: Vec<_> =
                (0..count).map(|item| (item.wrapping_mul(2_654_435_761) % 7, item)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
