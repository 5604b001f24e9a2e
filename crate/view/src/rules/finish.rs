//! How a block shows what it does: a pattern on its faces, and fittings such as rungs and keyholes.

use std::collections::BTreeMap;

use footfall_level::{Block, Level, Shape, Volume};
use glam::{DQuat, DVec3};

use crate::Color;

/// A key, its doors and the lines between them share one of these.
const KEY_COLORS: [Color; 5] =
    [[222, 168, 32, 255], [64, 142, 214, 255], [196, 84, 160, 255], [58, 160, 112, 255], [226, 120, 60, 255]];
const IRON: Color = [44, 46, 54, 255];
/// Metres.
const RUNG_SPACING: f64 = 0.35;
const MOST_RUNGS: u32 = 200;

/// In the order that `finish.glsl` knows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Finish {
    #[default]
    Plain,
    Planks,
    Bars,
    Cracks,
    Stripes,
    Ripples,
    Hatching,
    /// Only its fittings are drawn.
    Rungs,
}

impl Finish {
    pub fn of(block: &Block) -> Self {
        match block {
            Block { deadly: true, .. } => Self::Stripes,
            Block { volume: Some(Volume::Water), .. } => Self::Ripples,
            Block { volume: Some(Volume::Ladder), .. } => Self::Rungs,
            Block { volume: Some(Volume::Zone), .. } => Self::Hatching,
            Block { door: Some(door), .. } if door.key.is_some() => Self::Bars,
            Block { door: Some(_), .. } => Self::Planks,
            Block { breakable: Some(_), .. } => Self::Cracks,
            _ => Self::Plain,
        }
    }
}

/// The colour of each entity that opens a door.
pub(crate) struct KeyColors<'a>(BTreeMap<&'a str, Color>);

impl<'a> KeyColors<'a> {
    pub fn new(level: &'a Level) -> Self {
        let mut colors = BTreeMap::new();
        for key in level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.as_deref()) {
            let next = KEY_COLORS[colors.len() % KEY_COLORS.len()];
            colors.entry(key).or_insert(next);
        }
        Self(colors)
    }

    pub fn of_door(&self, block: &Block) -> Option<Color> {
        self.0.get(block.door.as_ref()?.key.as_deref()?).copied()
    }

    /// A locked door without a colour of its own has its key's.
    pub fn of_block(&self, block: &Block) -> Color {
        let usual = block.rgba();
        let of_key = self.of_door(block).filter(|_| block.color.is_none() && !block.deadly);
        of_key.map_or(usual, |[red, green, blue, _]| [red, green, blue, usual[3]])
    }
}

/// Small boxes that are drawn with a block, each with its colour.
pub(crate) fn fittings(block: &Block, [red, green, blue, _]: Color) -> Vec<(Block, Color)> {
    let [x, height, z] = block.size;
    // Measured across the wider side, up, and through the thinner.
    let (width, depth, yaw) = if x >= z { (x, z, block.yaw) } else { (z, x, block.yaw + 90.0) };
    let fitting = |across: f64, up: f64, size: [f64; 3], color: Color| {
        let offset = DQuat::from_rotation_y(yaw.to_radians()) * DVec3::new(across, up, 0.0);
        (Block { yaw, ..Block::new((DVec3::from(block.at) + offset).into(), size) }, color)
    };
    let is_leaf = block.shape == Shape::Box && width >= 0.6 && height >= 1.2;
    let (hand, through) = ((height / 2.0).min(1.05), depth + 0.06);
    match Finish::of(block) {
        Finish::Rungs => {
            let color = [red, green, blue, 255];
            let rails = [-1.0, 1.0].map(|side| fitting(side * width / 2.0, 0.0, [0.07, height, 0.1], color));
            let count = ((height / RUNG_SPACING) as u32).clamp(1, MOST_RUNGS);
            let up = |rung: u32| height * (f64::from(rung) + 0.5) / f64::from(count);
            (0..count).map(|rung| fitting(0.0, up(rung), [width, 0.05, 0.05], color)).chain(rails).collect()
        }
        Finish::Planks if is_leaf => vec![fitting(width / 2.0 - 0.22, hand, [0.2, 0.06, through], IRON)],
        Finish::Bars if is_leaf => vec![
            fitting(0.0, hand - 0.25, [0.46, 0.62, through], [238, 238, 232, 255]),
            fitting(0.0, hand + 0.06, [0.18, 0.18, through + 0.02], IRON),
            fitting(0.0, hand - 0.14, [0.08, 0.2, through + 0.02], IRON),
        ],
        _ => Vec::new(),
    }
}
