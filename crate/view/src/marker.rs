//! Entities and the start, each drawn as an icon on a pin.

use footfall_editor::ICON_CLEARANCE;
use footfall_level::Level;
use glam::{DQuat, DVec3};

use crate::{Color, Overlay};

/// The name of the start's icon. No entity type is nameless.
const START: &str = "";
const PIN: Color = [40, 44, 54, 210];

/// A square sheet of icons, drawn by the page so that its lists and the view agree.
#[derive(Default)]
pub struct Icons {
    /// The entity type of each icon, row by row. The start's is the empty name, and the last stands in for
    /// any type that is not listed.
    pub names: Vec<String>,
    pub columns: u32,
    pub pixels: Vec<Color>,
}

/// An icon, and the foot of its pin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marker {
    pub kind: String,
    pub foot: DVec3,
    pub icon: DVec3,
}

impl Marker {
    pub fn new(kind: &str, foot: DVec3, height: f64) -> Self {
        Self { kind: kind.to_owned(), foot, icon: foot + DVec3::Y * (height + ICON_CLEARANCE) }
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct Markers {
    pub list: Vec<Marker>,
    pub pins: Overlay,
}

impl Markers {
    /// The start and its arrow, not yet pinned.
    pub fn of_start(level: &Level) -> Self {
        let (mut list, mut pins) = (Vec::new(), Overlay::default());
        if let Some(start) = level.start {
            let turn = DQuat::from_rotation_y(start.yaw.to_radians());
            let corner = |x: f64, z: f64| DVec3::from(start.at) + turn * DVec3::new(x, 0.0, z);
            for side in [-0.55, 0.55] {
                pins.triangle([corner(0.0, 1.1), corner(side, -0.4), corner(0.0, 0.0)], PIN);
            }
            list.push(Marker::new(START, start.at.into(), level.player.height));
        }
        Self { list, pins }
    }

    /// Adds a pin for each marker to `pins`.
    pub fn pinned(list: Vec<Marker>, mut pins: Overlay) -> Self {
        for Marker { foot, icon, .. } in &list {
            pins.line(*foot, *icon, PIN, 1.5);
            let [x, z] = [DVec3::X, DVec3::Z].map(|axis| axis * 0.2);
            pins.triangle([foot - x, foot + z, foot + x], PIN);
            pins.triangle([foot - x, foot - z, foot + x], PIN);
        }
        Self { list, pins }
    }
}
