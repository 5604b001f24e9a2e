//! Copies of some of a level's things, to be changed and put back.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Block, Entity, Gather, Host, Mesh, Note, Sketch, Start};
use footfall_world::solid::Bounds;
use glam::DVec3;

use crate::Thing;
use crate::document::Ids;
use crate::frame::Frame;
use crate::thing::Listed;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Items {
    /// In the level's order, on which cuts depend.
    pub blocks: Vec<Block>,
    pub meshes: Vec<Mesh>,
    pub entities: Vec<Entity>,
    /// Teleporters that stay where they are, but whose destinations go with the rest.
    pub senders: Vec<Entity>,
    pub notes: Vec<Note>,
    pub start: Option<Start>,
    pub sketch: Option<Sketch>,
}

impl Items {
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        (self.blocks.iter().map(Listed::thing))
            .chain(self.meshes.iter().map(Listed::thing))
            .chain(self.entities.iter().map(Listed::thing))
            .chain(self.notes.iter().map(Listed::thing))
            .chain(self.start.map(|_| Thing::Start))
            .chain(self.sketch.as_ref().map(|_| Thing::Sketch))
    }

    pub fn groups(&mut self) -> impl Iterator<Item = &mut String> {
        (self.blocks.iter_mut().map(|block| &mut block.group))
            .chain(self.meshes.iter_mut().map(|mesh| &mut mesh.group))
            .chain(self.entities.iter_mut().map(|entity| &mut entity.group))
    }

    /// Each thing's `locked` and `hidden`.
    pub fn flags(&mut self) -> impl Iterator<Item = (&mut bool, &mut bool)> {
        (self.blocks.iter_mut().map(|block| (&mut block.locked, &mut block.hidden)))
            .chain(self.meshes.iter_mut().map(|mesh| (&mut mesh.locked, &mut mesh.hidden)))
            .chain(self.entities.iter_mut().map(|entity| (&mut entity.locked, &mut entity.hidden)))
            .chain(self.sketch.iter_mut().map(|sketch| (&mut sketch.locked, &mut sketch.hidden)))
    }
}

/// Copying.
impl Items {
    pub fn append(&mut self, more: Self) {
        self.blocks.extend(more.blocks);
        self.meshes.extend(more.meshes);
        self.entities.extend(more.entities);
        self.notes.extend(more.notes);
    }

    /// Each replaces the block with its id, or else joins the end.
    pub fn put_blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match self.blocks.iter_mut().find(|own| own.id == block.id) {
                Some(own) => own.clone_from(block),
                None => self.blocks.push(block.clone()),
            }
        }
    }

    /// Around the solid blocks and meshes, or if there are none, around the rest.
    pub fn bounds(&self) -> Bounds {
        let corners = |cut| {
            self.blocks
                .iter()
                .filter(move |block| block.cut == cut)
                .map(Frame::of_block)
                .flat_map(Frame::corners)
        };
        let vertices = self.meshes.iter().flat_map(Mesh::triangles).flatten().map(DVec3::from);
        let built = Bounds::around(corners(false).chain(vertices));
        let rest = (self.entities.iter().map(Frame::of_entity).flat_map(Frame::corners))
            .chain(self.notes.iter().map(|note| note.at.into()))
            .chain(corners(true));
        if built.is_empty() { Bounds::around(rest) } else { built }
    }

    /// With new ids and groups. References among the items follow; others stay.
    #[must_use]
    pub fn renamed(mut self, ids: &mut Ids) -> Self {
        fn rename<T: Listed>(
            list: &mut [T],
            mut new_id: impl FnMut(&T) -> String,
        ) -> BTreeMap<String, String> {
            let pairs = list.iter_mut().map(|item| {
                let id = new_id(item);
                (std::mem::replace(item.id_mut(), id.clone()), id)
            });
            pairs.collect()
        }
        let blocks = rename(&mut self.blocks, |_| ids.plain());
        let meshes = rename(&mut self.meshes, |_| ids.plain());
        let entities = rename(&mut self.entities, |entity| ids.named(&entity.kind));
        rename(&mut self.notes, |_| ids.plain());

        let follow = |id: &mut String, new: &BTreeMap<String, String>| {
            id.clone_from(new.get(id).unwrap_or(&id.clone()))
        };
        for key in self.blocks.iter_mut().flat_map(|block| &mut block.door).flat_map(|door| &mut door.key) {
            follow(key, &entities);
        }
        for entity in &mut self.entities {
            entity.requires.iter_mut().for_each(|id| follow(id, &entities));
            match &mut entity.on {
                Some(Host::Block(id)) => follow(id, &blocks),
                Some(Host::Mesh(id)) => follow(id, &meshes),
                None => {}
            }
        }
        let mut groups: BTreeMap<String, String> = BTreeMap::new();
        for path in self.groups().filter(|path| !path.is_empty()) {
            let renamed = path.split('/').map(|old| {
                let new = || ids.named(old.rsplit_once('-').map_or(old, |(name, _)| name));
                groups.entry(old.to_owned()).or_insert_with(new).clone()
            });
            *path = renamed.collect::<Vec<_>>().join("/");
        }
        self
    }

    /// Drops the references to entities that are not among the items.
    pub fn forget_absent_entities(&mut self) {
        let present: BTreeSet<String> = self.entities.iter().map(|entity| entity.id.clone()).gather();
        for door in self.blocks.iter_mut().flat_map(|block| &mut block.door) {
            door.key.take_if(|key| !present.contains(key));
        }
        self.entities.iter_mut().for_each(|entity| entity.requires.retain(|id| present.contains(id)));
    }
}
