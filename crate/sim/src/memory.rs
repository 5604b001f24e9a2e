//! Short- and long-term memory of entities.

use footfall_world::CellId;
use glam::Vec3;

use crate::scene::Role;
use crate::{MODEL, Persona, mix, ticks};

/// What a player can tell about an entity by looking at it.
#[derive(Clone, Copy, Debug)]
pub struct Impression {
    pub entity: usize,
    pub at: Vec3,
    pub role: Role,
    pub liking: f32,
    pub prominence: f32,
    pub is_hazard: bool,
    pub always_known: bool,
    /// It unlocks a door, or another entity waits for it.
    pub is_key: bool,
}

/// An entity that is remembered and not yet visited.
#[derive(Clone, Copy, Debug)]
pub struct Recollection {
    pub impression: Impression,
    /// Where it is thought to be, while that is not where it is.
    pub misplaced: Option<(CellId, Vec3)>,
    pub in_view: bool,
    last_seen: u32,
    ticks_in_view: u32,
    sightings: u32,
    was_target: bool,
}

impl Recollection {
    pub fn at(&self) -> Vec3 {
        self.misplaced.map_or(self.impression.at, |(_, at)| at)
    }

    fn is_lasting(&self) -> bool {
        self.impression.always_known
            || self.impression.is_key
            || self.impression.role != Role::Optional
            || self.sightings >= MODEL.lasting_sightings
    }

    pub fn is_long_term(&self) -> bool {
        let rehearsed = self.sightings >= MODEL.long_term_sightings
            || self.ticks_in_view >= ticks(MODEL.long_term_seconds);
        rehearsed || self.was_target || self.is_lasting()
    }
}

const NOT_REMEMBERED: u16 = u16::MAX;

#[derive(Default)]
pub struct Memory {
    items: Vec<Recollection>,
    /// For each entity, its place in `items`.
    slots: Vec<u16>,
    /// It is never forgotten while it is the target.
    target: Option<usize>,
    capacity: usize,
    lifetime: u32,
    /// How many items are in view, and how many of them were beheld on this tick. While the two agree and nothing is
    /// old enough to be forgotten, there is nothing to review.
    in_view: usize,
    beheld: usize,
    next_review: u32,
    /// Players know how many mandatory goals remain, seen or not.
    pub mandatory_left: usize,
    /// Players know whether the level has an end.
    pub has_exit: bool,
}

impl Memory {
    pub(crate) fn reset(&mut self, persona: &Persona, roles: impl ExactSizeIterator<Item = Role> + Clone) {
        self.items.clear();
        self.slots.clear();
        self.slots.resize(roles.len(), NOT_REMEMBERED);
        (self.target, self.in_view, self.beheld, self.next_review) = (None, 0, 0, 0);
        self.capacity = (mix(MODEL.short_term_capacity, persona.experience) + 0.5) as usize;
        self.lifetime = ticks(mix(MODEL.forget_seconds, persona.experience));
        self.mandatory_left = roles.clone().filter(|&role| role == Role::Mandatory).count();
        self.has_exit = roles.into_iter().any(|role| role == Role::Final);
    }

    /// Ticks unseen after which an entity is forgotten.
    pub fn lifetime(&self) -> u32 {
        self.lifetime
    }

    /// In place of what experience gave.
    pub(crate) fn set_limits(&mut self, capacity: usize, lifetime: u32) {
        (self.capacity, self.lifetime, self.next_review) = (capacity, lifetime, 0);
    }

    /// Ticks until an item is forgotten, unless time spares it.
    pub fn ticks_left(&self, item: &Recollection, tick: u32) -> Option<u32> {
        let is_spared = item.is_lasting() || self.target == Some(item.impression.entity);
        (!is_spared).then(|| (item.last_seen + self.lifetime + 1).saturating_sub(tick))
    }

    pub fn items(&self) -> &[Recollection] {
        &self.items
    }

    /// Whether a goal that the player needs has not been seen yet.
    pub fn misses_a_goal(&self) -> bool {
        let known = |role| self.items.iter().filter(|item| item.impression.role == role).count();
        known(Role::Mandatory) < self.mandatory_left || (self.has_exit && known(Role::Final) == 0)
    }

    /// How many things short-term memory holds.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline]
    pub fn get(&self, entity: usize) -> Option<&Recollection> {
        self.items.get(self.slots[entity] as usize)
    }

    fn get_mut(&mut self, entity: usize) -> Option<&mut Recollection> {
        self.items.get_mut(self.slots[entity] as usize)
    }

    /// Adds an entity without its having been seen.
    pub(crate) fn learn(&mut self, impression: Impression) {
        (self.slots[impression.entity], self.next_review) = (self.items.len() as u16, 0);
        self.items.push(Recollection {
            impression,
            misplaced: None,
            in_view: false,
            last_seen: 0,
            ticks_in_view: 0,
            sightings: 0,
            was_target: false,
        });
    }

    /// A remembered entity is in view on this tick.
    #[inline]
    pub(crate) fn behold(&mut self, entity: usize, tick: u32) {
        if let Some(item) = self.items.get_mut(self.slots[entity] as usize) {
            self.beheld += usize::from(!item.in_view || item.last_seen != tick);
            self.in_view += usize::from(!item.in_view);
            item.sightings += u32::from(!item.in_view);
            item.ticks_in_view += 1;
            (item.in_view, item.last_seen, item.misplaced) = (true, tick, None);
        }
    }

    /// A remembered entity that moves is now thought to be here.
    pub(crate) fn relocate(&mut self, entity: usize, at: Vec3) {
        if let Some(item) = self.get_mut(entity) {
            item.impression.at = at;
        }
    }

    /// A remembered entity is heard on this tick, after it has been looked for.
    pub(crate) fn hear(&mut self, entity: usize, at: Vec3, tick: u32) {
        if let Some(item) = self.get_mut(entity) {
            (item.impression.at, item.last_seen, item.misplaced) = (at, tick, None);
        }
    }

    /// Ends a tick: what was not beheld has left the view, and `misplace` says where it will be thought to be.
    #[inline]
    pub(crate) fn fade(&mut self, tick: u32, misplace: impl FnMut(usize) -> Option<(CellId, Vec3)>) {
        if std::mem::take(&mut self.beheld) != self.in_view || tick >= self.next_review {
            self.review(tick, misplace);
        }
    }

    #[inline(never)]
    fn review(&mut self, tick: u32, mut misplace: impl FnMut(usize) -> Option<(CellId, Vec3)>) {
        self.next_review = tick.saturating_add(self.lifetime);
        let (mut any_left, mut expired) = (false, None);
        for item in &mut self.items {
            let entity = item.impression.entity;
            if item.in_view && item.last_seen != tick {
                (item.in_view, any_left) = (false, true);
                item.misplaced = if item.impression.always_known { None } else { misplace(entity) };
            } else if tick - item.last_seen > self.lifetime
                && !item.is_lasting()
                && self.target != Some(entity)
            {
                expired = Some(entity);
            }
            if !item.is_lasting() {
                self.next_review = self.next_review.min(item.last_seen.saturating_add(self.lifetime));
            }
        }
        self.in_view = self.items.iter().filter(|item| item.in_view).count();
        // One a tick is soon enough.
        if let Some(entity) = expired {
            self.forget(entity);
        }
        while any_left && let Some(oldest) = self.oldest_beyond(self.capacity) {
            self.forget(oldest);
        }
    }

    /// The longest unseen in short-term memory, if that holds more than `count`.
    pub fn oldest_beyond(&self, count: usize) -> Option<usize> {
        let held = || self.items.iter().filter(|item| !item.in_view && !item.is_long_term());
        held().nth(count)?;
        held().min_by_key(|item| item.last_seen).map(|item| item.impression.entity)
    }

    pub(crate) fn forget(&mut self, entity: usize) {
        let slot = std::mem::replace(&mut self.slots[entity], NOT_REMEMBERED);
        if slot != NOT_REMEMBERED {
            self.items.swap_remove(slot as usize);
            self.next_review = 0;
            if let Some(moved) = self.items.get(slot as usize) {
                self.slots[moved.impression.entity] = slot;
            }
        }
    }

    pub fn set_target(&mut self, entity: Option<usize>) {
        self.target = entity;
        if let Some(item) = entity.and_then(|entity| self.get_mut(entity)) {
            item.was_target = true;
        }
    }

    pub fn target(&self) -> Option<usize> {
        self.target
    }

    /// A player who stands where it thought an entity was soon finds it.
    pub fn correct(&mut self, entity: usize) {
        if let Some(item) = self.get_mut(entity) {
            item.misplaced = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A memory with room for 3 things and a lifetime of 30 s.
    fn novice() -> Memory {
        let mut memory = Memory::default();
        memory.reset(&Persona::default(), [Role::Optional; 10].into_iter());
        memory
    }

    fn look(memory: &mut Memory, tick: u32, in_view: &[(usize, Role)]) {
        for &(entity, role) in in_view {
            if memory.get(entity).is_none() {
                memory.learn(Impression {
                    entity,
                    at: Vec3::ZERO,
                    role,
                    liking: 1.0,
                    prominence: 1.0,
                    is_hazard: false,
                    always_known: false,
                    is_key: false,
                });
            }
            memory.behold(entity, tick);
        }
        memory.fade(tick, |_| None);
    }

    fn remembered(memory: &Memory) -> Vec<usize> {
        (0..10).filter(|&entity| memory.get(entity).is_some()).collect()
    }

    #[test]
    fn short_term_memory_drops_the_longest_unseen() {
        let mut memory = novice();
        (0..6).for_each(|entity| look(&mut memory, entity as u32, &[(entity, Role::Optional)]));
        assert_eq!(remembered(&memory), [2, 3, 4, 5], "three out of view and one in view");
    }

    #[test]
    fn a_long_look_many_sightings_or_being_the_target_survive_a_crowd() {
        let mut memory = novice();
        (0..50).for_each(|tick| look(&mut memory, tick, &[(0, Role::Optional)]));
        for tick in 50..58 {
            look(&mut memory, tick, &[(1, Role::Optional)][..(tick % 2) as usize]);
        }
        look(&mut memory, 58, &[(2, Role::Optional), (3, Role::Optional)]);
        memory.set_target(Some(2));
        (4..10).for_each(|entity| look(&mut memory, 55 + entity as u32, &[(entity, Role::Optional)]));
        assert_eq!(remembered(&memory), [0, 1, 2, 6, 7, 8, 9]);
    }

    #[test]
    fn time_spares_only_goals_the_target_and_what_was_seen_eight_times() {
        let mut memory = novice();
        for tick in 0..16 {
            look(&mut memory, tick, &[(0, Role::Optional)][..(tick % 2) as usize]);
        }
        look(
            &mut memory,
            16,
            &[(1, Role::Mandatory), (2, Role::Final), (3, Role::Optional), (4, Role::Optional)],
        );
        memory.set_target(Some(3));
        (17..=316).for_each(|tick| look(&mut memory, tick, &[]));
        assert_eq!(remembered(&memory), [0, 1, 2, 3, 4]);
        look(&mut memory, 317, &[]);
        assert_eq!(remembered(&memory), [0, 1, 2, 3]);
    }
}
