//! How blocks and meshes are coloured, in the view and in exports.

use crate::{Block, Mesh, Volume};

type Rgba = [u8; 4];

const PLAIN: Rgba = [214, 214, 212, 255];
const GLASS: Rgba = [130, 190, 225, 80];
const FOLIAGE: Rgba = [105, 155, 100, 190];
const INTANGIBLE: Rgba = [200, 200, 200, 50];
const DOOR: Rgba = [176, 132, 88, 255];
const DEADLY: Rgba = [214, 84, 64, 255];
const LAVA: Rgba = [226, 88, 36, 225];
const BREAKABLE: Rgba = [205, 178, 140, 255];
const MOVING: Rgba = [128, 160, 204, 255];
const WATER: Rgba = [48, 132, 214, 125];
const LADDER: Rgba = [206, 150, 44, 60];
const ZONE: Rgba = [132, 96, 226, 26];

impl Block {
    /// Its own colour or the usual one for what it does, in sRGB, and how opaque it is.
    pub fn rgba(&self) -> Rgba {
        let stopping = |usual| by_stopping(self.blocks_walk, self.blocks_sight, usual);
        let usual = match self {
            Self { deadly: true, .. } if self.stops_walk() && self.stops_sight() => DEADLY,
            Self { deadly: true, .. } => LAVA,
            Self { volume: Some(Volume::Water), .. } => WATER,
            Self { volume: Some(Volume::Ladder), .. } => LADDER,
            Self { volume: Some(Volume::Zone), .. } => ZONE,
            Self { door: Some(_), .. } => stopping(DOOR),
            Self { breakable: Some(_), .. } => stopping(BREAKABLE),
            Self { moves: Some(_), .. } => stopping(MOVING),
            _ => stopping(PLAIN),
        };
        tinted(usual, self.color.as_deref())
    }
}

impl Mesh {
    /// As [`Block::rgba`].
    pub fn rgba(&self) -> Rgba {
        tinted(by_stopping(self.blocks_walk, self.blocks_sight, PLAIN), self.color.as_deref())
    }
}

fn by_stopping(blocks_walk: bool, blocks_sight: bool, usual: Rgba) -> Rgba {
    match (blocks_walk, blocks_sight) {
        (true, true) => usual,
        (true, false) => GLASS,
        (false, true) => FOLIAGE,
        (false, false) => INTANGIBLE,
    }
}

fn tinted(usual: Rgba, own: Option<&str>) -> Rgba {
    let own = own.and_then(|hex| u32::from_str_radix(hex.strip_prefix('#')?, 16).ok());
    own.map_or(usual, |rgb| (rgb << 8 | u32::from(usual[3])).to_be_bytes())
}
