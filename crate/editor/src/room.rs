//! Rooms: a floor and four walls in one group. Rooms that touch share a wall, and each keeps one when they part.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Block, Gather, Shape};
use footfall_world::solid::Bounds;
use glam::{DVec3, Vec3Swizzles};

use crate::document::{Change, Document, Edit, Ids, Selection};
use crate::frame::{Frame, HAIR, THIN, grown, turned};
use crate::thing::Listed;

/// Metres, of walls and floors.
pub(crate) const THICKNESS: f64 = 0.25;
/// Starts the name of a room's group.
pub(crate) const ROOM: &str = "room";
/// The indices of the level axes.
const X: usize = 0;
const Z: usize = 2;

impl Document {
    /// Metres from floor to floor: room for the player to pass a door.
    pub fn storey(&self) -> f64 {
        (self.level().player.height + 1.0).ceil().max(3.0)
    }

    /// What is missing of a floor whose top is the flat rectangle `area`.
    pub fn floor_parts(&self, area: Bounds) -> Vec<Bounds> {
        let slab = Bounds { min: area.min - DVec3::Y * THICKNESS, ..area };
        let flush =
            self.plain_near(slab).map(bounds_of).filter(|other| (other.max.y - area.max.y).abs() < HAIR);
        let parts = flush.fold(vec![slab], |parts, other| {
            merged(parts.into_iter().flat_map(|part| without(part, other)).collect())
        });
        parts.into_iter().filter(|part| (part.max - part.min).min_element() > HAIR).collect()
    }

    /// What is missing of a wall between two points that lie along an axis, reaching `beyond` both.
    pub fn wall_parts(&self, from: DVec3, to: DVec3, beyond: f64) -> Vec<Bounds> {
        let along = (to - from).abs().normalize_or_zero();
        let reach = along * beyond + (DVec3::new(1.0, 0.0, 1.0) - along) * THICKNESS / 2.0;
        let wall = Bounds { min: from.min(to) - reach, max: from.max(to) + reach + DVec3::Y * self.storey() };
        uncovered(wall, self.walls_near(wall).map(bounds_of))
    }

    /// Walls for rooms that are about to part: those that the selected rooms borrow, and those left to their neighbours.
    pub fn parting_walls(&self, things: &Selection, ids: &mut Ids) -> (Vec<Block>, Vec<Block>) {
        let own = things.iter().filter_map(|thing| self.as_block(thing)).filter(|block| is_room_part(block));
        let around =
            own.flat_map(|block| self.blocks_near(bounds_of(block))).filter(|block| is_room_part(block));
        let mut rooms: BTreeMap<&str, Vec<&Block>> =
            around.map(|block| (block.group.as_str(), Vec::new())).gather();
        if !rooms.is_empty() {
            for block in self.level().blocks.iter().filter(|block| !block.cut) {
                rooms.entry(&block.group).and_modify(|members| members.push(block));
            }
        }
        let is_selected = |block: &Block| things.contains(&block.thing());
        let goes = |members: &[&Block]| members.iter().all(|block| is_selected(block) || block.locked);
        let (mut borrowed, mut left) = (Vec::new(), Vec::new());
        for (group, members) in &rooms {
            let list = if goes(members) { &mut borrowed } else { &mut left };
            let alike: Vec<&Block> =
                members.iter().copied().filter(|own| is_selected(own) == goes(members)).collect();
            let mut gained: Vec<Block> = Vec::new();
            for (wall, stretch) in self.foreign_walls(members) {
                let owner_goes = rooms.get(wall.group.as_str()).is_some_and(|members| goes(members));
                let parts = if goes(members) { !is_selected(wall) } else { is_selected(wall) && owner_goes };
                if parts {
                    let own =
                        Block { id: ids.plain(), group: (*group).to_owned(), locked: false, ..wall.clone() };
                    gain(&mut gained, &alike, resized(&own, stretch));
                }
            }
            list.append(&mut gained);
        }
        (borrowed, left)
    }

    /// The stretches of other walls that close a room.
    fn foreign_walls(&self, members: &[&Block]) -> Vec<(&Block, Bounds)> {
        let room = members.iter().map(|block| bounds_of(block)).fold(Bounds::EMPTY, Bounds::union);
        let own: Vec<Bounds> =
            members.iter().filter(|block| is_wall(block)).map(|block| bounds_of(block)).collect();
        let Some(storey) = own.iter().copied().reduce(Bounds::union) else { return Vec::new() };
        let reach = grown(room, DVec3::new(THICKNESS, 0.0, THICKNESS));
        let borders = |wall: &&Block| {
            let (bounds, across) = (bounds_of(wall), X + Z - along(bounds_of(wall)));
            let middle = wall.at[across];
            let on_side =
                [room.min[across], room.max[across]].iter().any(|side| (side - middle).abs() < THICKNESS);
            on_side && wall.group != members[0].group && covers_height(bounds, storey)
        };
        let walls: Vec<&Block> = self.walls_near(reach).filter(borders).collect();
        // A borrowed wall that turns a corner is longer than the room's own blocks reach.
        let mut outer = room;
        for wall in
            walls.iter().map(|wall| bounds_of(wall)).filter(|wall| overlap(*wall, room, along(*wall)) > THIN)
        {
            let across = X + Z - along(wall);
            outer.min[across] = outer.min[across].min(wall.min[across]);
            outer.max[across] = outer.max[across].max(wall.max[across]);
        }
        let stretches = walls.into_iter().flat_map(|wall| {
            let (mut stretch, axis) = (bounds_of(wall), along(bounds_of(wall)));
            stretch.min[axis] = stretch.min[axis].max(outer.min[axis]);
            stretch.max[axis] = stretch.max[axis].min(outer.max[axis]);
            let parts = if stretch.max[axis] - stretch.min[axis] > HAIR {
                trimmed(stretch, axis, own.iter().copied())
            } else {
                Vec::new()
            };
            parts.into_iter().map(move |part| (wall, part))
        });
        stretches.collect()
    }

    /// Trims the walls of rooms that have just arrived, where others already stand.
    /// Of two walls in one place, the one listed first in `arrived` gives way.
    pub fn sharing_walls(&self, arrived: &[String], ids: &mut Ids) -> Edit {
        let mut change: Change<Block> = Change::default();
        let mut now: BTreeMap<&str, Vec<Bounds>> = BTreeMap::new();
        let mut moved_cuts = BTreeSet::new();
        for wall in arrived
            .iter()
            .filter_map(|id| self.block(id))
            .filter(|block| is_room_part(block) && is_wall(block))
        {
            let whole = bounds_of(wall);
            let others = self
                .blocks_near(whole)
                .filter(|other| is_plain(other) && is_wall(other) && other.group != wall.group);
            let others = others
                .flat_map(|other| now.get(other.id()).cloned().unwrap_or_else(|| vec![bounds_of(other)]));
            let parts = uncovered(whole, others);
            if parts == [whole] {
                continue;
            }
            if parts.is_empty() {
                change.remove.push(wall.id.clone());
            }
            let names = std::iter::once(wall.id.clone()).chain(std::iter::repeat_with(|| ids.plain()));
            change.put.extend(parts.iter().zip(names).map(|(&part, id)| Block { id, ..resized(wall, part) }));
            now.insert(&wall.id, parts);
            // Its doors must be listed after the wall that takes its place.
            let cuts = self.blocks_near(grown(whole, DVec3::splat(-HAIR * 10.0))).filter(|block| block.cut);
            moved_cuts
                .extend(cuts.filter(|cut| self.place_of(&cut.id) > self.place_of(&wall.id)).map(Listed::id));
        }
        for cut in moved_cuts.into_iter().filter_map(|id| self.block(id)) {
            for block in [cut].into_iter().chain(self.doors_in(cut)) {
                change.remove.push(block.id.clone());
                change.put.push(Block { id: ids.plain(), ..block.clone() });
            }
        }
        Edit { blocks: change, ..Edit::default() }
    }

    fn plain_near(&self, bounds: Bounds) -> impl Iterator<Item = &Block> {
        self.blocks_near(bounds).filter(|block| is_plain(block) && !self.is_previewed(&block.thing()))
    }

    fn walls_near(&self, bounds: Bounds) -> impl Iterator<Item = &Block> {
        self.plain_near(bounds).filter(|block| is_wall(block))
    }
}

/// Adds a stretch of wall to those that a room gains, as a longer version of a wall that it continues if there is one.
fn gain(gained: &mut Vec<Block>, members: &[&Block], stretch: Block) {
    let unchanged =
        members.iter().copied().filter(|own| !own.locked && gained.iter().all(|other| other.id != own.id));
    let continued = gained
        .iter()
        .chain(unchanged)
        .find(|own| is_plain(own) && make_a_box(bounds_of(own), bounds_of(&stretch)));
    let wall =
        continued.map(|own| resized(own, bounds_of(own).union(bounds_of(&stretch)))).unwrap_or(stretch);
    gained.retain(|other| other.id != wall.id);
    gained.push(wall);
}

/// Whether two boxes that do not overlap fill their bounds.
fn make_a_box(a: Bounds, b: Bounds) -> bool {
    let volume = |bounds: Bounds| (bounds.max - bounds.min).element_product();
    (volume(a.union(b)) - volume(a) - volume(b)).abs() < 1e-6
}

pub(crate) fn is_room_part(block: &Block) -> bool {
    is_plain(block) && is_in_room_group(block)
}

pub(crate) fn is_in_room_group(block: &Block) -> bool {
    block.group.rsplit('/').next().is_some_and(|inner| inner.starts_with(ROOM))
}

/// A solid box along the axes that stays where it is.
fn is_plain(block: &Block) -> bool {
    let is_fixed = block.door.is_none() && block.moves.is_none() && block.breakable.is_none();
    block.shape == Shape::Box && block.yaw % 90.0 == 0.0 && !block.cut && block.stops_walk() && is_fixed
}

fn is_wall(block: &Block) -> bool {
    Frame::of_block(block).is_wall()
}

fn bounds_of(block: &Block) -> Bounds {
    Frame::of_block(block).bounds()
}

fn resized(block: &Block, bounds: Bounds) -> Block {
    let (mut block, frame) = (block.clone(), Frame::around(bounds));
    Frame { size: turned(frame.size, block.yaw).abs(), yaw: block.yaw, ..frame }.fit(&mut block);
    block
}

/// The axis that a wall runs along.
fn along(wall: Bounds) -> usize {
    let size = (wall.max - wall.min).xz();
    if size.x >= size.y { X } else { Z }
}

fn overlap(a: Bounds, b: Bounds, axis: usize) -> f64 {
    a.max[axis].min(b.max[axis]) - a.min[axis].max(b.min[axis])
}

fn covers_height(other: Bounds, wall: Bounds) -> bool {
    other.min.y <= wall.min.y + HAIR && other.max.y >= wall.max.y - THIN
}

/// The stretches of a wall where no other stands.
fn uncovered(wall: Bounds, others: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    trimmed(wall, along(wall), others)
}

fn trimmed(wall: Bounds, axis: usize, others: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    let in_the_way =
        others.filter(|other| overlap(*other, wall, X + Z - axis) > HAIR && covers_height(*other, wall));
    in_the_way.fold(vec![wall], |parts, other| {
        parts.into_iter().flat_map(|part| beside(part, other, axis)).collect()
    })
}

/// What is left of a box on either side of another, along one axis.
fn beside(part: Bounds, other: Bounds, axis: usize) -> Vec<Bounds> {
    if overlap(part, other, axis) <= HAIR {
        return vec![part];
    }
    let (mut before, mut after) = (part, part);
    (before.max[axis], after.min[axis]) = (other.min[axis], other.max[axis]);
    [before, after].into_iter().filter(|side| side.max[axis] - side.min[axis] > HAIR).collect()
}

/// What is left of a slab outside another's footprint.
fn without(part: Bounds, other: Bounds) -> Vec<Bounds> {
    if overlap(part, other, X).min(overlap(part, other, Z)) <= HAIR {
        return vec![part];
    }
    let between = Bounds {
        min: part.min.with_z(part.min.z.max(other.min.z)),
        max: part.max.with_z(part.max.z.min(other.max.z)),
    };
    [beside(part, other, Z), beside(between, other, X)].concat()
}

/// Joins slabs that together make a rectangle.
fn merged(slabs: Vec<Bounds>) -> Vec<Bounds> {
    let mut done: Vec<Bounds> = Vec::new();
    for mut slab in slabs {
        while let Some(fit) = done.iter().position(|&other| make_a_box(slab, other)) {
            slab = slab.union(done.swap_remove(fit));
        }
        done.push(slab);
    }
    done
}
