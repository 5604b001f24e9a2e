//! Which place each spot of the level belongs to, so that a mental map can be drawn.

use footfall_level::{Point, Sort};
use footfall_world::World;
use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

/// Columns along a side, at most. A larger level gets coarser ones.
const MOST_COLUMNS: i32 = 1000;
/// Metres. Cells of a column that are closer in height are one floor.
const SAME_FLOOR: f32 = 1.0;

/// One floor of one column.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// Counted along x, then along z.
    pub column: u32,
    /// Metres above the plan's corner.
    pub y: f32,
    pub place: u32,
    /// Nobody can stand here: it is a wall or a ledge beside the place.
    pub is_obstacle: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FloorPlan {
    /// Where the first column begins.
    pub corner: Point,
    /// Metres along a column's side.
    pub side: f32,
    /// Along x and along z.
    pub columns: [u32; 2],
    /// In the order of their columns, and from the bottom up.
    pub patches: Vec<Patch>,
    /// The level is played in the plane z = 0.
    pub is_upright: bool,
    /// Players have a map, so they know the layout of what they have not seen.
    pub is_charted: bool,
}

impl FloorPlan {
    pub fn new(world: &World) -> Self {
        let grid = &world.grid;
        let spans = grid.cells().map(|cell| (grid.column(cell), grid.column(cell)));
        let Some((least, most)) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Self::default();
        };
        let cells = ((most - least).max_element() / MOST_COLUMNS + 1).max(2);
        // A column to spare on each side, for the obstacles there.
        let first = least.div_euclid(IVec2::splat(cells)) - 1;
        let size = most.div_euclid(IVec2::splat(cells)) - first + 2;

        let mut floors: Vec<Vec<Patch>> = vec![Vec::new(); (size.x * size.y) as usize];
        let mut add = |patch: Patch| {
            let column = &mut floors[patch.column as usize];
            let is_new = column.iter().all(|other| (other.y - patch.y).abs() >= SAME_FLOOR);
            column.extend(is_new.then_some(patch));
            is_new
        };
        let walkable = grid.cells().map(|cell| {
            let at = grid.column(cell).div_euclid(IVec2::splat(cells)) - first;
            let column = (at.y * size.x + at.x) as u32;
            Patch { column, y: grid.height(cell), place: grid.place(cell).0, is_obstacle: false }
        });
        let walkable: Vec<Patch> = walkable.filter(|&patch| add(patch)).collect();
        for shift in [1, size.x, size.x + 1, size.x - 1].into_iter().flat_map(|shift| [shift, -shift]) {
            for patch in &walkable {
                add(Patch { column: patch.column.wrapping_add_signed(shift), is_obstacle: true, ..*patch });
            }
        }
        floors.iter_mut().for_each(|column| column.order_by(|a, b| a.y.total_cmp(&b.y)));

        let side = cells as f32 * grid.cell_size();
        Self {
            corner: world.geometry.to_level(Vec3::new(first.x as f32, 0.0, first.y as f32) * side),
            side,
            columns: size.as_uvec2().into(),
            patches: floors.concat(),
            is_upright: world.body.planar,
            is_charted: world.player.has_map,
        }
    }
}
