//! How blocks and meshes are coloured, in the view and in exports.

use crate::{Block, Mesh};

type Rgba = [u8; 4];

const PLAIN: Rgba = [214, 214, 212, 255];
const GLASS: Rgba = [130, 190, 225, 80];
const FOLIAGE: Rgba = [105, 155, 100, 190];
const INTANGIBLE: Rgba = [200, 200, 200, 50];
const DOOR: Rgba = [176, 132, 88, 255];
const DEADLY: Rgba = [214, 84, 64, 255];

impl Block {
    /// Its own colour or the usual one for what it does, in sRGB, and how opaque it is.
    pub fn rgba(&self) -> Rgba {
        let usual = match (self.deadly, &self.door) {
            (true, _) => DEADLY,
            (_, Some(_)) => DOOR,
            _ => PLAIN,
        };
        rgba(self.color.as_deref(), self.blocks_walk, self.blocks_sight, usual)
    }
}

impl Mesh {
    /// As [`Block::rgba`].
    pub fn rgba(&self) -> Rgba {
        rgba(self.color.as_deref(), self.blocks_walk, self.blocks_sight, PLAIN)
    }
}

fn rgba(own: Option<&str>, blocks_walk: bool, blocks_sight: bool, usual: Rgba) -> Rgba {
    let usual = match (blocks_walk, blocks_sight) {
        (true, true) => usual,
        (true, false) => GLASS,
        (false, true) => FOLIAGE,
        (false, false) => INTANGIBLE,
    };
    let own = own.and_then(|hex| u32::from_str_radix(hex.strip_prefix('#')?, 16).ok());
    own.map_or(usual, |rgb| (rgb << 8 | u32::from(usual[3])).to_be_bytes())
}
