//! Drawing blocks that come with a rule: closed doors, water, ladders and zones.

use footfall_level::{Block, Door, Shape, Volume};
use glam::{DVec2, DVec3};

use super::draw::{LEVEL, Plan};
use crate::frame::{Frame, yaw_of};
use crate::pick::Hit;
use crate::thing::Listed;
use crate::{Editor, Tool};

/// Metres.
const LEAF_THICKNESS: f64 = 0.15;
const WATER_DEPTH: f64 = 1.5;
const LADDER_WIDTH: f64 = 0.8;
const LADDER_DEPTH: f64 = 0.4;

impl Editor {
    /// A doorway that has no door yet, at a pixel.
    pub(super) fn doorway_at(&self, pixel: DVec2) -> Option<&Block> {
        let block = self.document.as_block(&self.pick(pixel)?.thing?)?;
        let is_upright = block.size[1] > block.size[0].min(block.size[2]);
        let is_empty = self.document.doors_in(block).all(|door| self.document.is_previewed(&door.thing()));
        (block.cut && block.shape == Shape::Box && is_upright && is_empty).then_some(block)
    }

    /// A door in the doorway that was pressed, or else in a new one.
    pub(super) fn plan_closed_door(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let doorway =
            hit.thing.as_ref().and_then(|thing| self.document.as_block(thing)).filter(|block| block.cut);
        let mut plan = match doorway {
            Some(doorway) => Plan { frame: Frame::of_block(doorway), blocks: Vec::new() },
            None => self.plan_door(hit, pixel)?,
        };
        let DVec3 { x, y, z } = plan.frame.size;
        let size = if x < z {
            DVec3::new(x.min(LEAF_THICKNESS), y, z)
        } else {
            DVec3::new(x, y, z.min(LEAF_THICKNESS))
        };
        let leaf = Frame { size, ..plan.frame }.block(Shape::Box);
        plan.blocks.push(Block { name: "Door".to_owned(), door: Some(Door::default()), ..leaf });
        Some(plan)
    }

    pub(super) fn plan_region(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let (from, to) = self.rectangle(self.footing(hit), LEVEL, pixel)?;
        let (volume, height, name) = match self.tool {
            Tool::Water => (Volume::Water, WATER_DEPTH, "Water".to_owned()),
            _ => (Volume::Zone, self.level().player.height.ceil(), self.document.name_for_zone()),
        };
        Some(region(Frame::spanning(from, to + DVec3::Y * height, 0.0), volume, name))
    }

    /// Against the side that was pressed, from the floor to its top.
    pub(crate) fn plan_ladder(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let out = Some(hit.normal.with_y(0.0)).filter(|_| hit.is_upright())?.normalize();
        let along = DVec3::Y.cross(out);
        let slid =
            self.snap().length(self.on_plane(pixel, hit.point, out)?.dot(along)) - hit.point.dot(along);
        let foot = self.foot_of(hit) + along * slid;
        let size = DVec3::new(LADDER_WIDTH, self.frame_hit(hit)?.top() - foot.y, LADDER_DEPTH);
        let frame = Frame { at: foot + out * LADDER_DEPTH / 2.0, size, yaw: yaw_of(out) };
        (size.y > 0.01).then(|| region(frame, Volume::Ladder, "Ladder".to_owned()))
    }
}

pub(super) fn region(frame: Frame, volume: Volume, name: String) -> Plan {
    Plan { frame, blocks: vec![Block { name, volume: Some(volume), ..frame.block(Shape::Box) }] }
}
