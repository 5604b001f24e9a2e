//! Finding things in the level, and turning copies of them back into edits.

use std::collections::HashMap;

use footfall_level::{Block, Entity, Mesh, Note};
use footfall_world::solid::Bounds;
use glam::DVec3;

use super::{Change, Document, Edit, Selection};
use crate::Thing;
use crate::frame::Frame;
use crate::items::Items;
use crate::thing::{Aids, Listed};

/// Metres: a note's pin.
const PIN: DVec3 = DVec3::new(0.4, 1.0, 0.4);

impl Document {
    pub fn block(&self, id: &str) -> Option<&Block> {
        self.places.blocks.get(id).map(|&place| &self.level.blocks[place])
    }

    pub fn mesh(&self, id: &str) -> Option<&Mesh> {
        self.places.meshes.get(id).map(|&place| &self.level.meshes[place])
    }

    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.places.entities.get(id).map(|&place| &self.level.entities[place])
    }

    pub fn note(&self, id: &str) -> Option<&Note> {
        self.places.notes.get(id).map(|&place| &self.level.notes[place])
    }

    pub fn as_block(&self, thing: &Thing) -> Option<&Block> {
        if let Thing::Block(id) = thing { self.block(id) } else { None }
    }

    /// Where a block is in the level's list.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.places.blocks.get(id).copied()
    }

    /// The blocks whose bounds meet or touch these, in the level's order.
    pub fn blocks_near(&self, bounds: Bounds) -> impl Iterator<Item = &Block> + use<'_> {
        let mut places: Vec<usize> = self.scene.near(bounds).filter_map(|id| self.place_of(id)).collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.level.blocks[place])
    }

    /// The solid blocks near these bounds that are shown, apart from those being dragged.
    pub fn solids_near(&self, bounds: Bounds) -> impl Iterator<Item = &Block> + use<'_> {
        self.blocks_near(bounds).filter(|block| {
            !block.cut && block.volume.is_none() && !block.hidden && !self.is_previewed(&block.thing())
        })
    }

    pub fn things(&self) -> impl Iterator<Item = Thing> {
        let level = &self.level;
        (level.start.map(|_| Thing::Start).into_iter())
            .chain(level.entities.iter().map(Listed::thing))
            .chain(level.notes.iter().map(Listed::thing))
            .chain(level.sketch.as_ref().map(|_| Thing::Sketch))
            .chain(level.meshes.iter().map(Listed::thing))
            .chain(level.blocks.iter().map(Listed::thing))
    }

    /// `None` if the level has no such thing.
    pub fn frame(&self, thing: &Thing) -> Option<Frame> {
        match thing {
            Thing::Block(id) => self.block(id).map(Frame::of_block),
            Thing::Mesh(id) => self.scene.meshes.get(id).map(|mesh| Frame::around(mesh.bounds)),
            Thing::Entity(id) => self.entity(id).map(Frame::of_entity),
            Thing::Note(id) => self.note(id).map(|note| Frame { at: note.at.into(), size: PIN, yaw: 0.0 }),
            Thing::Start => self.level.start.map(|start| self.body(start.at.into(), start.yaw)),
            Thing::Sketch => self.level.sketch.as_ref().map(Frame::of_sketch),
        }
    }

    /// The player, standing somewhere.
    pub fn body(&self, at: DVec3, yaw: f64) -> Frame {
        let player = &self.level.player;
        Frame { at, size: DVec3::new(2.0 * player.radius, player.height, 2.0 * player.radius), yaw }
    }

    pub fn bounds<'a>(&self, things: impl IntoIterator<Item = &'a Thing>) -> Bounds {
        things
            .into_iter()
            .filter_map(|thing| self.frame(thing))
            .map(Frame::bounds)
            .fold(Bounds::EMPTY, Bounds::union)
    }

    /// A single thing's own frame, or the bounds of several.
    pub fn frame_of_all(&self, things: &Selection) -> Option<Frame> {
        match things.len() {
            0 | 1 => self.frame(things.first()?),
            _ => Some(self.bounds(things)).filter(|bounds| !bounds.is_empty()).map(Frame::around),
        }
    }

    pub fn aids(&self, thing: &Thing) -> Aids<'_> {
        let found = match thing {
            Thing::Block(id) => self.block(id).map(|own| (own.group.as_str(), own.locked, own.hidden)),
            Thing::Mesh(id) => self.mesh(id).map(|own| (own.group.as_str(), own.locked, own.hidden)),
            Thing::Entity(id) => self.entity(id).map(|own| (own.group.as_str(), own.locked, own.hidden)),
            Thing::Sketch => self.level.sketch.as_ref().map(|own| ("", own.locked, own.hidden)),
            Thing::Note(_) | Thing::Start => None,
        };
        found.map(|(group, locked, hidden)| Aids { group, locked, hidden }).unwrap_or_default()
    }

    /// The things whose keys pass a test.
    pub fn with_aids(&self, wanted: impl Fn(Aids<'_>) -> bool + Copy) -> impl Iterator<Item = Thing> {
        let level = &self.level;
        let has = move |group: &str, locked, hidden| wanted(Aids { group, locked, hidden });
        let blocks = level.blocks.iter().filter(move |own| has(&own.group, own.locked, own.hidden));
        let meshes = level.meshes.iter().filter(move |own| has(&own.group, own.locked, own.hidden));
        let entities = level.entities.iter().filter(move |own| has(&own.group, own.locked, own.hidden));
        let sketch = level.sketch.iter().filter(move |own| has("", own.locked, own.hidden));
        (blocks.map(Listed::thing).chain(meshes.map(Listed::thing)))
            .chain(entities.map(Listed::thing))
            .chain(sketch.map(|_| Thing::Sketch))
    }

    pub fn any_aids(&self, wanted: fn(Aids<'_>) -> bool) -> bool {
        self.with_aids(wanted).next().is_some()
    }

    /// Copies of exactly these things.
    pub fn items(&self, things: &Selection) -> Items {
        fn copies<'a, T: Clone>(
            list: &[T],
            places: &HashMap<String, usize>,
            ids: impl Iterator<Item = &'a String>,
        ) -> Vec<T> {
            let mut found: Vec<usize> = ids.filter_map(|id| places.get(id).copied()).collect();
            found.sort_unstable();
            found.into_iter().map(|place| list[place].clone()).collect()
        }
        macro_rules! of {
            ($list:ident, $kind:ident) => {{
                let ids = things
                    .iter()
                    .filter_map(|thing| if let Thing::$kind(id) = thing { Some(id) } else { None });
                copies(&self.level.$list, &self.places.$list, ids)
            }};
        }
        Items {
            blocks: of!(blocks, Block),
            meshes: of!(meshes, Mesh),
            entities: of!(entities, Entity),
            senders: Vec::new(),
            notes: of!(notes, Note),
            start: self.level.start.filter(|_| things.contains(&Thing::Start)),
            sketch: self.level.sketch.clone().filter(|_| things.contains(&Thing::Sketch)),
        }
    }

    /// The edit that adds these items, or replaces those with their ids.
    pub fn putting(&self, items: Items) -> Edit {
        let head = (items.start.is_some() || items.sketch.is_some()).then(|| {
            let mut head = self.level.without_lists();
            head.start = items.start.or(head.start);
            head.sketch = items.sketch.or(head.sketch);
            Box::new(head)
        });
        Edit {
            blocks: Change::putting(items.blocks),
            meshes: Change::putting(items.meshes),
            entities: Change::putting(items.entities.into_iter().chain(items.senders).collect()),
            notes: Change::putting(items.notes),
            head,
        }
    }

    pub fn removing(&self, items: &Items) -> Edit {
        let mut head = self.level.without_lists();
        head.start.take_if(|_| items.start.is_some());
        head.sketch.take_if(|_| items.sketch.is_some());
        Edit {
            blocks: Change::removing(&items.blocks),
            meshes: Change::removing(&items.meshes),
            entities: Change::removing(&items.entities),
            notes: Change::removing(&items.notes),
            head: Some(Box::new(head)),
        }
    }
}
