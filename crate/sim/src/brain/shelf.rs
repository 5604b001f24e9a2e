//! Targets that a player has given up until something changes.

use std::collections::BTreeMap;

use crate::MODEL;

/// Places that must be newly seen before a retry, however small the map.
const LEAST_GROWTH: u32 = 10;

/// For each target given up, the size of the mental map at the time.
pub(crate) struct Shelf<Key = usize>(BTreeMap<Key, u32>);

impl<Key> Default for Shelf<Key> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Key: Ord> Shelf<Key> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn put(&mut self, target: Key, map_size: u32) {
        self.0.insert(target, map_size);
    }

    pub fn holds(&self, target: Key, map_size: u32) -> bool {
        self.0.get(&target).is_some_and(|&then| {
            map_size < then + LEAST_GROWTH.max((then as f32 * MODEL.retry_growth) as u32)
        })
    }

    /// With nothing else to do, any change is enough. Returns whether something was taken down.
    pub fn reconsider(&mut self, map_size: u32) -> bool {
        let before = self.0.len();
        self.0.retain(|_, then| *then == map_size);
        self.0.len() < before
    }
}
