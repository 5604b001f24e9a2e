//! What belongs together: cuts with their walls, brushed entities with their hosts, keys with their doors.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Block, Entity, Gather, Host, Shape, Volume, limits, title};
use footfall_world::solid::{Bounds, uncut};
use glam::DVec3;

use super::{Document, Edit, Selection};
use crate::Thing;
use crate::frame::{Frame, tidy_point};
use crate::items::Items;
use crate::thing::Listed;

/// Metres. A cut that goes no deeper than this into a block does not belong to it.
const GRAZE: f64 = 0.02;

impl Document {
    /// The blocks that a cut makes its hole in.
    pub fn walls_of(&self, cut: &Block) -> Vec<&Block> {
        let frame = Frame::of_block(cut);
        let inset = (frame.size / 4.0).min(DVec3::splat(GRAZE));
        let core = Frame { at: frame.at + DVec3::Y * inset.y, size: frame.size - 2.0 * inset, ..frame };
        let hole = uncut(&core.block(Shape::Box));
        let is_holed = |block: &&Block| {
            let whole = uncut(block);
            let mut holed = whole.clone();
            holed.subtract(&hole);
            holed.pieces.iter().any(|piece| !whole.pieces.contains(piece))
                || holed.pieces.len() != whole.pieces.len()
        };
        let place = self.place_of(&cut.id);
        let is_wall =
            |block: &&Block| !block.cut && block.volume.is_none() && self.place_of(&block.id) < place;
        let earlier = self.blocks_near(core.bounds()).filter(is_wall);
        earlier.filter(is_holed).collect()
    }

    /// The things, with the entities brushed onto them and the cuts that hole nothing else.
    pub fn with_followers(&self, things: &Selection) -> Items {
        self.with_cuts(things, |selected, all| selected > 0 && selected == all)
    }

    /// The things, with the entities brushed onto them and every cut that holes one of them.
    pub fn with_all_cuts(&self, things: &Selection) -> Items {
        self.with_cuts(things, |selected, _| selected > 0)
    }

    fn with_cuts(&self, things: &Selection, follows: fn(usize, usize) -> bool) -> Items {
        let solid = things.iter().filter_map(|thing| self.as_block(thing)).filter(|block| !block.cut);
        let near = solid.flat_map(|block| self.blocks_near(self.scene.blocks[&block.id].bounds));
        let cuts: BTreeMap<&str, &Block> = near.filter(|block| block.cut).map(|cut| (cut.id(), cut)).gather();
        let mut all = things.clone();
        for cut in cuts.into_values() {
            let walls = self.walls_of(cut);
            if follows(walls.iter().filter(|wall| things.contains(&wall.thing())).count(), walls.len()) {
                all.insert(cut.thing());
            }
        }
        let doorways = all.iter().filter_map(|thing| self.as_block(thing)).filter(|block| block.cut);
        let doors: Vec<Thing> = doorways.flat_map(|cut| self.doors_in(cut)).map(Listed::thing).collect();
        all.extend(doors);
        let brushed: Vec<Thing> = self.brushed_onto(&all).map(Listed::thing).collect();
        all.extend(brushed);
        self.items(&all)
    }

    pub fn brushed_onto<'a>(&'a self, things: &Selection) -> impl Iterator<Item = &'a Entity> {
        let is_on = |entity: &&Entity| entity.on.as_ref().is_some_and(|host| things.contains(&host.into()));
        self.level.entities.iter().filter(is_on)
    }

    /// Adds to an edit what must change with it.
    pub(super) fn keep_links(&self, edit: &mut Edit) {
        self.follow_hosts(edit);
        self.forget_entities(edit);
        self.rename_retyped(edit);
    }

    /// `Enemy`, then `Enemy 2`: what results call a new entity, whose id is random.
    pub fn name_for(&self, kind: &str) -> String {
        self.numbered(kind, title(kind))
    }

    /// The next name with this stem, among the entities of a type.
    pub fn numbered(&self, kind: &str, stem: String) -> String {
        let is_settled = |entity: &&Entity| entity.kind == kind && !self.is_previewed(&entity.thing());
        next_name(stem, self.level.entities.iter().filter(is_settled).map(|entity| &entity.name))
    }

    pub fn name_for_zone(&self) -> String {
        let is_settled =
            |block: &&Block| block.volume == Some(Volume::Zone) && !self.is_previewed(&block.thing());
        next_name("Zone".to_owned(), self.level.blocks.iter().filter(is_settled).map(|zone| &zone.name))
    }

    /// A name that only tells the type follows the type.
    fn rename_retyped(&self, edit: &mut Edit) {
        let mut names = BTreeMap::new();
        for entity in &mut edit.entities.put {
            let old = self.entity(&entity.id).filter(|old| old.kind != entity.kind);
            if old.is_some_and(|old| serial(&entity.name, &title(&old.kind)).is_some()) {
                let name = names.entry(entity.kind.clone()).or_insert_with(|| self.name_for(&entity.kind));
                entity.name.clone_from(name);
            }
        }
    }

    fn follow_hosts(&self, edit: &mut Edit) {
        let mut hosts: BTreeMap<Host, Option<Bounds>> = BTreeMap::new();
        hosts.extend(edit.blocks.remove.iter().map(|id| (Host::Block(id.clone()), None)));
        hosts.extend(edit.meshes.remove.iter().map(|id| (Host::Mesh(id.clone()), None)));
        for block in &edit.blocks.put {
            hosts.insert(Host::Block(block.id.clone()), Some(Frame::of_block(block).bounds()));
        }
        for mesh in &edit.meshes.put {
            hosts.insert(
                Host::Mesh(mesh.id.clone()),
                Some(Bounds::around(mesh.triangles().flatten().map(DVec3::from))),
            );
        }
        let touched: BTreeSet<&str> = edit.entities.ids().gather();
        let left_out = (self.level.entities.iter())
            .filter(|entity| entity.on.as_ref().is_some_and(|host| hosts.contains_key(host)))
            .filter(|entity| !touched.contains(entity.id()));
        let left_out: Vec<Entity> = left_out.cloned().collect();
        edit.entities.put.extend(left_out);
        edit.entities.put.retain_mut(|entity| match entity.on.as_ref().and_then(|host| hosts.get(host)) {
            Some(None) => {
                edit.entities.remove.push(entity.id.clone());
                false
            }
            Some(Some(bounds)) if !bounds.is_empty() => {
                wrap(entity, *bounds);
                true
            }
            _ => true,
        });
    }

    fn forget_entities(&self, edit: &mut Edit) {
        if edit.entities.remove.is_empty() {
            return;
        }
        let gone: BTreeSet<String> = edit.entities.remove.iter().cloned().gather();
        let is_gone = |id: &String| gone.contains(id);
        let opens =
            |block: &Block| block.door.as_ref().is_some_and(|door| door.key.as_ref().is_some_and(is_gone));
        include(&mut edit.blocks, &self.level.blocks, opens);
        include(&mut edit.entities, &self.level.entities, |entity| entity.requires.iter().any(is_gone));
        for door in edit.blocks.put.iter_mut().flat_map(|block| &mut block.door) {
            door.key.take_if(|key| is_gone(key));
        }
        for entity in &mut edit.entities.put {
            entity.requires.retain(|id| !is_gone(id));
        }
    }
}

fn next_name<'a>(stem: String, taken: impl Iterator<Item = &'a String>) -> String {
    match taken.filter_map(|name| serial(name, &stem)).max() {
        Some(last) => format!("{stem} {}", last.saturating_add(1)),
        None => stem,
    }
}

/// 1 for the stem alone, and 2 for the stem and ` 2`.
fn serial(name: &str, stem: &str) -> Option<u32> {
    match name.strip_prefix(stem)? {
        "" => Some(1),
        rest => rest.strip_prefix(' ')?.parse().ok(),
    }
}

/// Adds to a change the wanted items that it does not yet touch.
fn include<T: Listed>(change: &mut super::Change<T>, list: &[T], wanted: impl Fn(&T) -> bool) {
    let touched: BTreeSet<&str> = change.ids().gather();
    let more: Vec<T> =
        list.iter().filter(|item| wanted(item) && !touched.contains(item.id())).cloned().collect();
    change.put.extend(more);
}

/// Gives an entity its host's bounds.
pub(crate) fn wrap(entity: &mut Entity, bounds: Bounds) {
    let frame = Frame::around(bounds);
    entity.at = tidy_point(frame.at);
    entity.size = tidy_point(frame.size.clamp(DVec3::splat(0.01), DVec3::splat(limits::SIDE)));
}
