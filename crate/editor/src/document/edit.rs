//! Edits as data. Applying one returns its inverse, which holds the old values, so undo is exact.

use std::collections::{HashMap, HashSet};
use std::mem::{replace, swap, take};

use footfall_level::{Block, Entity, Level, Mesh, Note, Problem};

use crate::Thing;
use crate::thing::Listed;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Edit {
    pub blocks: Change<Block>,
    pub meshes: Change<Mesh>,
    pub entities: Change<Entity>,
    pub notes: Change<Note>,
    /// Replaces everything else. Its own lists are empty.
    pub head: Option<Box<Level>>,
}

/// Where each id is in its list.
#[derive(Default)]
pub(crate) struct Places {
    pub blocks: HashMap<String, usize>,
    pub meshes: HashMap<String, usize>,
    pub entities: HashMap<String, usize>,
    pub notes: HashMap<String, usize>,
}

impl Edit {
    pub fn of_head(head: Level) -> Self {
        Self { head: Some(Box::new(head)), ..Self::default() }
    }

    /// What turns one valid level into another. The things that both have must be in the same order.
    pub fn between(old: &Level, new: &Level) -> Self {
        Self {
            blocks: Change::between(&old.blocks, &new.blocks),
            meshes: Change::between(&old.meshes, &new.meshes),
            entities: Change::between(&old.entities, &new.entities),
            notes: Change::between(&old.notes, &new.notes),
            head: Some(Box::new(new.without_lists())),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The blocks, meshes, entities and notes that it adds or replaces.
    pub fn things_put(&self) -> impl Iterator<Item = Thing> {
        (self.blocks.put.iter().map(Listed::thing))
            .chain(self.meshes.put.iter().map(Listed::thing))
            .chain(self.entities.put.iter().map(Listed::thing))
            .chain(self.notes.put.iter().map(Listed::thing))
    }

    /// Checks the values that it brings, but not what they refer to.
    pub(super) fn check(&self) -> Result<(), Problem> {
        self.blocks.check()?;
        self.meshes.check()?;
        self.entities.check()?;
        self.notes.check()?;
        self.head.as_ref().map_or(Ok(()), |head| head.validate())
    }

    pub(super) fn drop_unchanged(&mut self, level: &Level, places: &Places) {
        self.blocks.drop_unchanged(&level.blocks, &places.blocks);
        self.meshes.drop_unchanged(&level.meshes, &places.meshes);
        self.entities.drop_unchanged(&level.entities, &places.entities);
        self.notes.drop_unchanged(&level.notes, &places.notes);
        self.head.take_if(|head| **head == level.without_lists());
    }

    #[must_use]
    pub(super) fn apply(mut self, level: &mut Level, places: &mut Places) -> Self {
        if let Some(head) = &mut self.head {
            swap(level, head);
            level.blocks = take(&mut head.blocks);
            level.meshes = take(&mut head.meshes);
            level.entities = take(&mut head.entities);
            level.notes = take(&mut head.notes);
        }
        Self {
            blocks: self.blocks.apply(&mut level.blocks, &mut places.blocks),
            meshes: self.meshes.apply(&mut level.meshes, &mut places.meshes),
            entities: self.entities.apply(&mut level.entities, &mut places.entities),
            notes: self.notes.apply(&mut level.notes, &mut places.notes),
            head: self.head,
        }
    }
}

/// A change to one list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change<T> {
    /// Each replaces the item with its id, or else joins the end.
    pub put: Vec<T>,
    pub remove: Vec<String>,
    /// Removed items with their old places, in rising order.
    restore: Vec<(usize, T)>,
}

impl<T> Default for Change<T> {
    fn default() -> Self {
        Self::putting(Vec::new())
    }
}

impl<T> Change<T> {
    pub fn putting(put: Vec<T>) -> Self {
        Self { put, remove: Vec::new(), restore: Vec::new() }
    }
}

impl<T: Listed> Change<T> {
    pub fn removing(items: &[T]) -> Self {
        Self { remove: items.iter().map(|item| item.id().to_owned()).collect(), ..Self::default() }
    }

    fn between(old: &[T], new: &[T]) -> Self {
        let [had, has] = [old, new].map(|list| list.iter().map(T::id).collect::<HashSet<_>>());
        let (kept, restore): (Vec<_>, _) =
            new.iter().cloned().enumerate().partition(|(_, item)| had.contains(item.id()));
        Self {
            put: kept.into_iter().map(|(_, item)| item).collect(),
            remove: old.iter().map(T::id).filter(|id| !has.contains(id)).map(str::to_owned).collect(),
            restore,
        }
    }

    /// Every id that it touches.
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        let items = self.put.iter().chain(self.restore.iter().map(|(_, item)| item));
        items.map(T::id).chain(self.remove.iter().map(String::as_str))
    }

    fn check(&self) -> Result<(), Problem> {
        self.put.iter().try_for_each(|item| item.check().map_err(|problem| problem.within(T::NOUN)))
    }

    fn drop_unchanged(&mut self, list: &[T], places: &HashMap<String, usize>) {
        self.put.retain(|item| places.get(item.id()).is_none_or(|&place| list[place] != *item));
        self.remove.retain(|id| places.contains_key(id));
    }

    fn apply(self, list: &mut Vec<T>, places: &mut HashMap<String, usize>) -> Self {
        let mut inverse = Self::default();
        let mut added = Vec::new();
        for item in self.put {
            match places.get(item.id()) {
                Some(&place) => inverse.put.push(replace(&mut list[place], item)),
                None => added.push(item),
            }
        }
        // An id that is put twice must get its oldest value last.
        inverse.put.reverse();
        let mut removed: Vec<usize> = self.remove.iter().filter_map(|id| places.remove(id)).collect();
        removed.sort_unstable();
        let shifted = removed.first().into_iter().chain(self.restore.first().map(|(place, _)| place));
        let first_shifted = shifted.copied().min().unwrap_or(list.len());

        let restored = self.restore.iter().map(|(_, item)| item);
        inverse.remove = restored.chain(&added).map(|item| item.id().to_owned()).collect();
        let mut restore = self.restore.into_iter().peekable();
        for (place, item) in (first_shifted..).zip(list.split_off(first_shifted)) {
            while let Some((_, old)) = restore.next_if(|(place, _)| *place == list.len()) {
                list.push(old);
            }
            if removed.binary_search(&place).is_ok() {
                inverse.restore.push((place, item));
            } else {
                list.push(item);
            }
        }
        list.extend(restore.map(|(_, item)| item).chain(added));
        for (place, item) in list.iter().enumerate().skip(first_shifted) {
            places.insert(item.id().to_owned(), place);
        }
        inverse
    }
}
