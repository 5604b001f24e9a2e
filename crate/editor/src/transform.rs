//! Moving, turning, mirroring and resizing.

use std::collections::BTreeSet;

use footfall_level::{Block, Entity, Gather, Host, Mesh, Point};
use footfall_world::solid::Bounds;
use glam::DVec3;

use crate::frame::{Frame, HAIR, THIN, tidy, tidy_point, tidy_yaw, turned};
use crate::items::Items;

/// Mirrors x about the pivot, then turns about it, then shifts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub pivot: DVec3,
    pub mirror: bool,
    pub degrees: f64,
    pub shift: DVec3,
}

impl Motion {
    pub fn shift(shift: DVec3) -> Self {
        Self { shift, ..Self::default() }
    }

    pub fn turn(pivot: DVec3, degrees: f64) -> Self {
        Self { pivot, degrees, ..Self::default() }
    }

    fn vector(self, vector: DVec3) -> DVec3 {
        turned(if self.mirror { vector.with_x(-vector.x) } else { vector }, self.degrees)
    }

    fn point(self, point: &mut Point) {
        let moved = self.pivot + self.vector(DVec3::from(*point) - self.pivot) + self.shift;
        // A coordinate that stays keeps all its digits.
        for (old, new) in
            point.iter_mut().zip(moved.to_array()).filter(|(old, new)| (**old - new).abs() > 1e-9)
        {
            *old = tidy(new);
        }
    }

    fn yaw(self, yaw: &mut f64) {
        if self.mirror || self.degrees != 0.0 {
            *yaw = tidy_yaw(self.degrees + if self.mirror { -*yaw } else { *yaw });
        }
    }

    fn block(self, block: &mut Block) {
        self.point(&mut block.at);
        self.yaw(&mut block.yaw);
        if self.mirror {
            block.outline.iter_mut().for_each(|corner| corner[0] = 0.0 - corner[0]);
        }
        if let Some(moves) = &mut block.moves {
            Self { pivot: DVec3::ZERO, shift: DVec3::ZERO, ..self }.point(&mut moves.by);
        }
    }

    fn mesh(self, mesh: &mut Mesh) {
        mesh.positions.as_chunks_mut::<3>().0.iter_mut().for_each(|vertex| self.point(vertex));
        if self.mirror {
            mesh.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
        }
    }

    fn entity(self, entity: &mut Entity) {
        self.point(&mut entity.at);
        if entity.vision.is_some() {
            self.yaw(&mut entity.yaw);
        }
        entity.patrol.iter_mut().flat_map(|patrol| &mut patrol.points).for_each(|point| self.point(point));
        if (self.degrees.rem_euclid(180.0) - 90.0).abs() < 45.0 {
            entity.size.swap(0, 2);
        }
    }
}

/// One side of a frame, moved outward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pull {
    pub frame: Frame,
    /// The way that the side faces.
    pub direction: DVec3,
    pub by: f64,
}

enum Effect {
    Stays,
    Moves,
    Stretches(Frame),
}

impl Pull {
    /// What reaches the side stretches, and what lies along it moves, so a room's walls keep their thickness.
    fn effect(self, part: Frame, is_cut: bool) -> Effect {
        let ((back, side), (low, high)) = (self.frame.span(self.direction), part.span(self.direction));
        let is_along_side = low >= side - THIN - HAIR && low > back + HAIR;
        let reaches = high >= side - if is_cut { HAIR } else { THIN / 2.0 };
        match part.pulled(self.direction, self.by) {
            _ if is_along_side && (reaches || !is_cut) => Effect::Moves,
            _ if !reaches || (high <= back + THIN && high < side - HAIR) => Effect::Stays,
            Some(frame) => Effect::Stretches(frame),
            None => Effect::Moves,
        }
    }

    fn stretch(self, mesh: &mut Mesh, frame: Frame) {
        let (low, high) = frame.span(self.direction);
        for vertex in mesh.positions.as_chunks_mut::<3>().0 {
            let share = (DVec3::from(*vertex).dot(self.direction) - low) / (high - low).max(HAIR);
            Motion::shift(self.direction * self.by * share).point(vertex);
        }
    }
}

impl Items {
    #[must_use]
    pub fn moved(mut self, motion: Motion) -> Self {
        if motion.mirror || motion.degrees != 0.0 || motion.shift != DVec3::ZERO {
            self.leave_absent_hosts();
        }
        let goes: Vec<bool> =
            self.entities.iter().map(|entity| self.holds_destination(entity, |_| true)).collect();
        let own = self.entities.iter_mut().zip(goes).filter_map(|(entity, goes)| goes.then_some(entity));
        for teleport in own.chain(&mut self.senders).flat_map(|entity| &mut entity.teleport) {
            motion.point(&mut teleport.to);
            teleport.yaw.iter_mut().for_each(|yaw| motion.yaw(yaw));
        }
        self.blocks.iter_mut().for_each(|block| motion.block(block));
        self.meshes.iter_mut().for_each(|mesh| motion.mesh(mesh));
        self.entities.iter_mut().for_each(|entity| motion.entity(entity));
        self.notes.iter_mut().for_each(|note| motion.point(&mut note.at));
        let start = self.start.iter_mut().map(|start| (&mut start.at, &mut start.yaw));
        for (at, yaw) in start.chain(self.sketch.iter_mut().map(|sketch| (&mut sketch.at, &mut sketch.yaw))) {
            motion.point(at);
            motion.yaw(yaw);
        }
        self
    }

    #[must_use]
    pub fn pulled(mut self, pull: Pull) -> Self {
        if pull.by == 0.0 {
            return self;
        }
        self.leave_absent_hosts();
        let motion = Motion::shift(pull.direction * pull.by);
        for block in &mut self.blocks {
            match pull.effect(Frame::of_block(block), block.cut) {
                Effect::Stays => {}
                Effect::Moves => motion.block(block),
                Effect::Stretches(frame) => frame.fit(block),
            }
        }
        for mesh in &mut self.meshes {
            let frame = Frame::around(Bounds::around(mesh.triangles().flatten().map(DVec3::from)));
            match pull.effect(frame, false) {
                Effect::Stays => {}
                Effect::Moves => motion.mesh(mesh),
                Effect::Stretches(_) => pull.stretch(mesh, frame),
            }
        }
        let among_blocks = !self.blocks.is_empty();
        for entity in &mut self.entities {
            match pull.effect(Frame::of_entity(entity), false) {
                Effect::Stays => {}
                Effect::Stretches(frame) if !among_blocks => {
                    (entity.at, entity.size) = (tidy_point(frame.at), tidy_point(frame.size));
                }
                _ => motion.entity(entity),
            }
        }
        if let Some(sketch) = &mut self.sketch
            && let Effect::Stretches(frame) = pull.effect(Frame::of_sketch(sketch), false)
            && pull.direction.y == 0.0
        {
            (sketch.at, sketch.size) = (tidy_point(frame.at), [frame.size.x, frame.size.z].map(tidy));
        }
        self
    }

    /// Grows by `by` in all, shared among the sides of `frame` that face `directions`.
    #[must_use]
    pub fn resized(mut self, mut frame: Frame, directions: &[DVec3], by: f64) -> Self {
        let by = by / directions.len() as f64;
        for &direction in directions {
            self = self.pulled(Pull { frame, direction, by });
            frame = frame.pulled(direction, by).unwrap_or(frame);
        }
        self
    }

    /// Whether a teleporter sends players to one of the entities, or onto one of the blocks that count.
    pub fn holds_destination(&self, entity: &Entity, counts: fn(&Block) -> bool) -> bool {
        let Some(to) = entity.teleport.map(|teleport| teleport.to) else { return false };
        let is_under = |block: &Block| {
            let frame = Frame::of_block(block);
            let local = frame.to_local(to.into());
            local.with_y(0.0).abs().cmple(frame.size / 2.0).all()
                && (-HAIR..=frame.size.y + 1.0).contains(&local.y)
        };
        self.entities.iter().any(|other| other.at == to)
            || self.blocks.iter().any(|block| !block.cut && counts(block) && is_under(block))
    }

    /// An entity that goes without its host is no longer brushed onto it.
    pub fn leave_absent_hosts(&mut self) {
        let blocks = self.blocks.iter().map(|block| Host::Block(block.id.clone()));
        let hosts: BTreeSet<Host> =
            blocks.chain(self.meshes.iter().map(|mesh| Host::Mesh(mesh.id.clone()))).gather();
        for entity in &mut self.entities {
            entity.on.take_if(|host| !hosts.contains(host));
        }
    }
}
