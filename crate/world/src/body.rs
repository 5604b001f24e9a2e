//! The player's body, as the bake uses it.

use footfall_level::{Player, View};

/// Metres. A step or a gap exactly at a limit is allowed, whatever the rounding.
pub(crate) const TOLERANCE: f32 = 0.001;

/// What a player can walk over and fit through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Metres. Gaps narrower than twice this are closed.
    pub radius: f32,
    /// Metres of headroom needed.
    pub height: f32,
    /// Metres: the highest ledge that can be climbed.
    pub step: f32,
    /// Rise over run of the steepest floor.
    pub gradient: f32,
    /// Metres: the deepest one-way drop.
    pub drop: f32,
    /// Metres: the side of a cell of the walk grid, a power of two.
    pub cell: f32,
    /// Cells along a side of a tile of the mental map, a power of two.
    pub tile_cells: i32,
    /// It moves only in the plane z = 0.
    pub planar: bool,
}

impl Body {
    pub fn new(player: &Player) -> Self {
        let (radius, height) = (player.radius as f32, player.height as f32);
        // At 0.25 m, the free middle of a 1 m doorway holds a connected line of cells at any angle.
        let cell = match radius {
            ..0.25 => 0.125,
            ..1.0 => 0.25,
            _ => 0.5,
        };
        Self {
            radius,
            height,
            // Above its steps, a body must keep some height that walls can stop.
            step: (player.step as f32).min(0.9 * height),
            gradient: libm::tanf((player.slope as f32 + 0.05).to_radians()),
            drop: player.drop as f32,
            cell,
            tile_cells: ((player.map_tile as f32 / cell) as i32).min(crate::grid::SIDE),
            planar: player.view == View::Side,
        }
    }

    /// Metres from its middle within which it is up against a door. No step between two cells that are further off
    /// comes nearer than its radius, and no part of such a cell lies in the door.
    pub fn touch(&self) -> f32 {
        crate::larger(glam::Vec2::new(self.radius, self.cell / 2.0).length(), 0.71 * self.cell)
    }

    /// Metres from the surface down to a swimmer's feet.
    pub fn draught(&self) -> f32 {
        self.height / 2.0
    }

    /// Metres above the surface: the highest bank that a swimmer climbs out onto.
    pub fn bank(&self) -> f32 {
        crate::larger(self.step, self.height / 3.0)
    }

    /// Metres a second on a ladder, or up and down in water, for a player who walks at `speed`.
    pub fn climbing(speed: f32) -> f32 {
        0.6 * speed
    }

    /// Metres: the side of a tile of the mental map.
    pub fn tile(&self) -> f32 {
        self.cell * self.tile_cells as f32
    }
}
