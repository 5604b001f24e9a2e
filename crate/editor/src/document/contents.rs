//! What stands in a room, and so goes where the room goes.

use std::collections::BTreeMap;

use footfall_level::Block;
use footfall_world::solid::Bounds;
use glam::{DVec3, Vec3Swizzles};

use super::{Document, Selection};
use crate::Thing;
use crate::frame::{Frame, HAIR, THIN};
use crate::room::is_in_room_group;
use crate::thing::Listed;

impl Document {
    /// The things, with whatever is not locked and stands in a room that is wholly among them.
    /// A group comes only whole.
    pub fn with_contents(&self, things: &Selection) -> Selection {
        let insides = self.insides(things);
        let mut all = things.clone();
        if insides.is_empty() {
            return all;
        }
        let stands_inside = |thing: &Thing| {
            let Some(frame) = self.frame(thing) else { return false };
            // A marker's box may poke through a wall.
            let is_solid = matches!(thing, Thing::Block(_) | Thing::Mesh(_));
            let bounds = if is_solid { frame.bounds() } else { Bounds::around([frame.at]) };
            insides.iter().any(|inside| inside.holds(bounds))
        };
        let mut groups: BTreeMap<&str, Vec<Thing>> = BTreeMap::new();
        for thing in self.things().filter(|thing| !things.contains(thing) && !self.has_own_rule(thing)) {
            let aids = self.aids(&thing);
            if !aids.group.is_empty() {
                groups.entry(aids.outer_group()).or_default().push(thing);
            } else if !aids.locked && stands_inside(&thing) {
                all.insert(thing);
            }
        }
        let comes = |thing: &Thing| !self.aids(thing).locked && stands_inside(thing);
        all.extend(groups.into_values().filter(|members| members.iter().all(comes)).flatten());
        all
    }

    /// Cuts follow their walls, doors their doorways, brushed entities their hosts, and the sketch nothing.
    fn has_own_rule(&self, thing: &Thing) -> bool {
        match thing {
            Thing::Entity(id) => self.entity(id).is_some_and(|entity| entity.on.is_some()),
            Thing::Block(id) => self.block(id).is_some_and(|block| {
                block.cut || (block.door.is_some() && self.with_doorways(&[thing.clone()].into()).len() > 1)
            }),
            _ => *thing == Thing::Sketch,
        }
    }

    fn insides(&self, things: &Selection) -> Vec<Inside> {
        let mut rooms: BTreeMap<&str, Vec<&Block>> = BTreeMap::new();
        for block in self.level().blocks.iter().filter(|block| !block.cut && is_in_room_group(block)) {
            rooms.entry(&block.group).or_default().push(block);
        }
        rooms.retain(|_, members| members.iter().all(|block| things.contains(&block.thing())));
        let inside = |members: Vec<&Block>| {
            let frames = || members.iter().map(|block| Frame::of_block(block));
            let floors: Vec<Frame> = frames().filter(|frame| !frame.is_wall()).collect();
            let around = frames().map(Frame::bounds).fold(Bounds::EMPTY, Bounds::union);
            Inside { ceiling: around.max.y.max(around.min.y + self.storey()) - THIN, floors }
        };
        rooms.into_values().map(inside).collect()
    }
}

/// The space over a room's floor.
struct Inside {
    floors: Vec<Frame>,
    /// What stands higher belongs to the storey above.
    ceiling: f64,
}

impl Inside {
    fn holds(&self, bounds: Bounds) -> bool {
        let foot = ((bounds.min + bounds.max) / 2.0).with_y(bounds.min.y);
        let is_over = |floor: &Frame| {
            let offset = crate::frame::turned(foot - floor.at, -floor.yaw);
            offset.y >= floor.size.y - HAIR && offset.xz().abs().cmple(floor.size.xz() / 2.0).all()
        };
        if foot.y >= self.ceiling || !self.floors.iter().any(is_over) {
            return false;
        }
        let around = self.floors.iter().map(|floor| floor.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let overhang: DVec3 = (around.min - bounds.min).max(bounds.max - around.max);
        overhang.xz().max_element() <= THIN
    }
}
