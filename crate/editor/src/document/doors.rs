//! Doors and the doorways that they stand in, which go everywhere together.

use footfall_level::{Block, Gather};

use super::{Document, Selection};
use crate::frame::{Frame, HAIR};
use crate::thing::Listed;

impl Document {
    /// A door fills a cut that is listed before it, holds its middle and is hardly larger.
    fn fills(&self, door: &Block, cut: &Block) -> bool {
        let (leaf, hole) = (Frame::of_block(door), Frame::of_block(cut));
        let offset = hole.to_local(leaf.centre()) - hole.to_local(hole.centre());
        let is_pair = cut.cut && !door.cut && door.door.is_some();
        is_pair
            && self.place_of(&cut.id) < self.place_of(&door.id)
            && offset.abs().cmple(hole.size / 2.0 + HAIR).all()
            && hole.size.length() < 1.5 * leaf.size.length()
    }

    pub fn doors_in<'a>(&'a self, cut: &'a Block) -> impl Iterator<Item = &'a Block> {
        self.blocks_near(Frame::of_block(cut).bounds()).filter(move |door| self.fills(door, cut))
    }

    /// The things, with the doorways of their doors.
    pub fn with_doorways(&self, things: &Selection) -> Selection {
        let doors =
            things.iter().filter_map(|thing| self.as_block(thing)).filter(|block| block.door.is_some());
        let doorways = doors.flat_map(|door| {
            self.blocks_near(Frame::of_block(door).bounds()).filter(move |cut| self.fills(door, cut))
        });
        things.iter().cloned().chain(doorways.map(Listed::thing)).gather()
    }
}
