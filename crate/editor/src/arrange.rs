//! Moving, copying and deleting the selection.

use footfall_level::{Block, Entity, Gather, Problem, limits};
use glam::DVec3;

use crate::document::{Edit, Selection};
use crate::frame::{Frame, nearest_axis};
use crate::items::Items;
use crate::room::{THICKNESS, is_room_part};
use crate::thing::Listed;
use crate::transform::{Motion, Pull};
use crate::{Editor, Thing};

/// The selection, taken up to be moved or resized.
#[derive(Clone)]
pub(crate) struct Grab {
    pub frame: Frame,
    pub items: Items,
    /// What `items` holds.
    pub own: Selection,
    /// New walls that the grabbed rooms had shared, and now take along.
    borrowed: Vec<Block>,
    /// New walls for the rooms that stay.
    left: Vec<Block>,
}

impl Grab {
    pub fn pull(&self, direction: DVec3, by: f64) -> Pull {
        let (back, side) = self.frame.span(direction);
        Pull { frame: self.frame, direction, by: by.max((0.05 - (side - back)).min(0.0)) }
    }
}

impl Editor {
    /// Takes up the selection to move it, with what stands in its rooms.
    pub(crate) fn carry(&mut self) -> Option<Grab> {
        let things = self.unlocked();
        self.take_up(&things, &self.document.with_contents(&things))
    }

    /// Takes up things to resize them, which leaves a room's contents where they are.
    pub(crate) fn grab(&mut self, things: &Selection) -> Option<Grab> {
        self.take_up(things, things)
    }

    fn take_up(&mut self, things: &Selection, carried: &Selection) -> Option<Grab> {
        let mut items = self.document.with_followers(&self.document.with_doorways(carried));
        let (borrowed, left) = self.document.parting_walls(carried, &mut self.ids);
        let bounds = borrowed.iter().map(|wall| Frame::of_block(wall).bounds());
        let mut frame = self.document.frame_of_all(things)?;
        if !borrowed.is_empty() {
            frame = Frame::around(bounds.fold(frame.bounds(), |all, wall| all.union(wall)));
        }
        items.put_blocks(&borrowed);
        let own: Selection = items.things().gather();
        let sends_here = |entity: &&Entity| {
            items.holds_destination(entity, is_room_part) && !own.contains(&entity.thing())
        };
        items.senders = self.level().entities.iter().filter(sends_here).cloned().collect();
        Some(Grab { frame, own, items, borrowed, left })
    }

    /// The edit that puts grabbed things down as `changed`.
    pub(crate) fn placing(&self, grab: &Grab, mut changed: Items) -> Edit {
        if changed == grab.items {
            return Edit::default();
        }
        changed.blocks.extend(grab.left.iter().cloned());
        self.document.putting(changed)
    }

    /// Ends a move: rooms share walls where they now touch, and it all becomes one step of undo.
    pub(crate) fn put_down(&mut self, grab: &Grab) -> Result<(), Problem> {
        if !self.document.is_pending() {
            return Ok(());
        }
        let walls = grab.left.iter().chain(grab.items.blocks.iter().rev());
        self.arrive(&walls.map(|block| block.id.clone()).collect::<Vec<_>>(), |selection| {
            selection.extend(grab.borrowed.iter().map(Listed::thing));
        })
    }

    /// Commits what is pending, with the walls among `blocks` shared, and then changes the selection.
    pub(crate) fn arrive(
        &mut self,
        blocks: &[String],
        select: impl FnOnce(&mut Selection),
    ) -> Result<(), Problem> {
        let sharing = self.document.sharing_walls(blocks, &mut self.ids);
        let parts: Vec<_> =
            sharing.blocks.put.iter().map(|part| (part.thing(), part.group.clone())).collect();
        let done = self.edit(sharing, false);
        select(&mut self.selection);
        let groups = self.selection.iter().map(|thing| self.document.aids(thing).group);
        let groups: std::collections::BTreeSet<&str> = groups.filter(|group| !group.is_empty()).gather();
        self.selection.extend(
            parts.into_iter().filter(|(_, group)| groups.contains(group.as_str())).map(|(part, _)| part),
        );
        done
    }

    /// Moves the selection as one step of undo.
    pub(crate) fn relocate(&mut self, motion: impl FnOnce(Frame) -> Motion) -> Result<(), Problem> {
        let Some(grab) = self.carry() else { return Ok(()) };
        self.document.extend(self.placing(&grab, grab.items.clone().moved(motion(grab.frame))))?;
        self.put_down(&grab)
    }

    pub(crate) fn nudge(&mut self, direction: DVec3) -> Result<(), Problem> {
        let motion = Motion::shift(direction * self.grid);
        self.relocate(|_| motion)
    }

    /// The level's axes that are nearest to the screen's right and up.
    pub(crate) fn screen_axes(&self) -> (DVec3, DVec3) {
        let right = nearest_axis(self.camera.right());
        (right, DVec3::Y.cross(right))
    }

    /// The way that something goes when it is moved up the screen.
    pub(crate) fn screen_up(&self) -> DVec3 {
        if self.is_side() { DVec3::Y } else { self.screen_axes().1 }
    }

    pub(crate) fn turn(&mut self, degrees: f64) -> Result<(), Problem> {
        self.relocate(|frame| Motion::turn(frame.at, degrees))
    }

    /// Mirrors the selection about its middle, so that its two ends along `axis` change places.
    pub(crate) fn mirror(&mut self, axis: DVec3) -> Result<(), Problem> {
        let degrees = if axis.x == 0.0 { 180.0 } else { 0.0 };
        self.relocate(|frame| Motion { mirror: true, ..Motion::turn(frame.at, degrees) })
    }

    pub(crate) fn delete(&mut self) -> Result<(), Problem> {
        let things = self.unlocked();
        let mut gone = self.document.with_contents(&things);
        // A level needs its start, so that goes only when it is chosen.
        gone.retain(|thing| *thing != Thing::Start || things.contains(thing));
        let mut edit = self.document.removing(&self.document.with_followers(&gone));
        edit.blocks.put = self.document.parting_walls(&gone, &mut self.ids).1;
        self.edit(edit, false)
    }

    /// The selection as it is copied: with its cuts, and with every wall and the contents of its rooms.
    pub(crate) fn copied(&mut self) -> Items {
        let things = self.document.with_doorways(&self.document.with_contents(&self.selection));
        let mut items = Items { start: None, sketch: None, ..self.document.with_all_cuts(&things) };
        items.put_blocks(&self.document.parting_walls(&things, &mut self.ids).0);
        items.leave_absent_hosts();
        items.flags().for_each(|(locked, hidden)| (*locked, *hidden) = (false, false));
        items
    }

    /// Puts a copy beside the selection.
    pub(crate) fn duplicate(&mut self) -> Result<(), Problem> {
        let (right, _) = self.screen_axes();
        let items = self.copied();
        let (low, high) = Frame::around(items.bounds()).span(right);
        let is_room = items.blocks.len() > 1 && items.blocks.iter().any(is_room_part);
        let step = if is_room {
            high - low - THICKNESS
        } else {
            ((high - low) / self.grid - 1e-6).ceil() * self.grid
        };
        self.repeat(1, right * step.max(self.grid))
    }

    /// Duplicates again, by as far as the last duplicate now is from its original.
    pub(crate) fn repeat_last(&mut self) -> Result<(), Problem> {
        let Some((original, _)) =
            self.last_copy.take().filter(|(_, copy)| !copy.is_disjoint(&self.selection))
        else {
            return self.duplicate();
        };
        let by = self.copied().bounds().min - original;
        self.repeat(1, by)
    }

    pub(crate) fn repeat(&mut self, count: u32, by: DVec3) -> Result<(), Problem> {
        self.settle();
        let items = self.copied();
        let things = items.things().count();
        if things == 0 || count == 0 {
            return Ok(());
        }
        let triangles: usize = items.meshes.iter().map(|mesh| mesh.indices.len() / 3).sum();
        let corners: usize = items.blocks.iter().map(|block| block.outline.len()).sum();
        for (what, each, limit) in
            [("copies", things, limits::BLOCKS), ("triangles", triangles + corners, limits::TRIANGLES)]
        {
            if each.saturating_mul(count as usize) > limit {
                return Err(Problem::new("count", limits::too_many(what, limit)));
            }
        }
        let mut copies = Items::default();
        for copy in 1..=count {
            copies.append(items.clone().renamed(&mut self.ids).moved(Motion::shift(by * f64::from(copy))));
        }
        self.add(copies, None)?;
        self.last_copy = (count == 1).then(|| (items.bounds().min, self.selection.clone()));
        Ok(())
    }
}
