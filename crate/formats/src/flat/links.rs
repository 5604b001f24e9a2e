//! Objects that name one another: doors and their keys, buttons and their doors, teleporters and their ends.

use std::collections::BTreeMap;
use std::ops::Range;

use footfall_level::{MANDATORY_GOAL, Problem, Teleport};

use super::Flat;
use crate::import::is_teleporter;

/// The names of the properties and fields that say what opens a door, and that only say that it is locked.
pub(crate) const KEY_FIELDS: [&str; 5] = ["key", "lockedWith", "locked_with", "requires", "lock"];
pub(crate) const LOCKED_FIELD: &str = "locked";
/// The same for what an object opens or leads to.
pub(crate) const TARGET_FIELDS: [&str; 5] = ["target", "targets", "opens", "destination", "to"];

/// What an object says about others.
#[derive(Default)]
pub(crate) struct Links {
    /// All that it is known by.
    pub names: Vec<String>,
    pub key: Option<String>,
    /// By a key that it does not name.
    pub is_locked: bool,
    pub targets: Vec<String>,
}

/// An object's links, and what it became.
pub(super) struct Linked {
    links: Links,
    blocks: Range<usize>,
    entity: Option<usize>,
}

impl Flat<'_, '_> {
    /// Gives links to whatever `add` adds. Returns the number of the entity that it added, if it did.
    pub fn linked(
        &mut self,
        links: Links,
        add: impl FnOnce(&mut Self) -> Result<(), Problem>,
    ) -> Result<Option<usize>, Problem> {
        let (block, entity) = (self.level.blocks.len(), self.level.entities.len());
        add(self)?;
        let (blocks, entity) =
            (block..self.level.blocks.len(), (entity < self.level.entities.len()).then_some(entity));
        if entity.is_some() || !blocks.is_empty() {
            self.linked.push(Linked { links, blocks, entity });
        }
        Ok(entity)
    }

    /// Once every object is there.
    pub(super) fn join_links(&mut self) {
        let linked = std::mem::take(&mut self.linked);
        let (mut objects, mut entities) = (BTreeMap::new(), BTreeMap::new());
        for object in linked.iter().rev() {
            for name in object.links.names.iter().filter(|name| !name.is_empty()) {
                objects.insert(name.to_lowercase(), object);
                entities.extend(object.entity.map(|entity| (name.to_lowercase(), entity)));
            }
        }
        let mut keys = self.level.entities.iter().enumerate().filter(|(_, entity)| entity.is(MANDATORY_GOAL));
        let only_key = keys.next().filter(|_| keys.next().is_none()).map(|(number, _)| number);

        for Linked { links, blocks, entity } in &linked {
            let named = links.key.as_ref().map(|name| entities.get(&name.to_lowercase()).copied());
            match named.or(links.is_locked.then_some(only_key)) {
                Some(Some(key)) => self.lock(blocks.clone(), key),
                Some(None) if !blocks.is_empty() => {
                    self.import.leave_out("locks whose key cannot be told", 1)
                }
                _ => {}
            }
            let Some(own) = *entity else { continue };
            for target in links.targets.iter().filter_map(|name| objects.get(&name.to_lowercase())) {
                self.lock(target.blocks.clone(), own);
                if let Some(end) =
                    target.entity.filter(|_| links.names.iter().any(|name| is_teleporter(name)))
                {
                    self.level.entities[own].teleport =
                        Some(Teleport { to: self.level.entities[end].at, yaw: None });
                }
            }
        }
    }

    /// A door has one key: the first that it is given.
    fn lock(&mut self, blocks: Range<usize>, key: usize) {
        for door in self.level.blocks[blocks].iter_mut().flat_map(|block| &mut block.door) {
            door.key.get_or_insert_with(|| self.level.entities[key].id.clone());
        }
    }
}
