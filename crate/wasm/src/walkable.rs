//! Where a player can stand, as few rectangles.

use std::collections::BTreeMap;

use footfall_sim::Scene;
use footfall_world::World;
use glam::Vec3;
use wasm_bindgen::prelude::*;

/// Keeps the last world, so that an edit bakes little.
#[wasm_bindgen]
#[derive(Default)]
pub struct Surveyor(Option<World>);

#[wasm_bindgen]
impl Surveyor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Six numbers a rectangle: least x and z, most x and z, height, and 1 if a player can get there or else 0.
    pub fn survey(&mut self, level: &str) -> Result<Vec<f64>, JsError> {
        let level = footfall_level::parse(level)?.level;
        let world = self.0.insert(World::bake_after(&level, self.0.as_ref())?);
        // Without a start nothing is reached.
        let scene = Scene::in_world(&level, world.clone()).ok();
        let World { grid, geometry, .. } = &*world;
        let cells = grid.cells().map(|cell| {
            let is_reached = scene.as_ref().is_some_and(|scene| scene.is_reachable(grid.place(cell)));
            let column = grid.column(cell);
            (((grid.height(cell) * 100.0).round() as i32, is_reached), column.y, column.x)
        });
        let corner = |x: i32, centimetres: i32, z: i32| {
            let size = grid.cell_size();
            geometry.to_level(Vec3::new(x as f32 * size, centimetres as f32 / 100.0, z as f32 * size))
        };
        let numbers = |((height, is_reached), [left, back, right, front]): ((i32, bool), [i32; 4])| {
            let ([left, y, back], [right, _, front]) =
                (corner(left, height, back), corner(right, height, front));
            [left, back, right, front, y, f64::from(u8::from(is_reached))]
        };
        Ok(rectangles(cells.collect()).into_iter().flat_map(numbers).collect())
    }
}

/// Joins cells of a kind, given with their row and column, along rows and then across equal rows.
fn rectangles<Kind: Copy + Ord>(mut cells: Vec<(Kind, i32, i32)>) -> Vec<(Kind, [i32; 4])> {
    cells.sort_unstable();
    let mut found: Vec<(Kind, [i32; 4])> = Vec::new();
    let mut latest = BTreeMap::new();
    for run in cells.chunk_by(|a, b| (a.0, a.1, a.2 + 1) == *b) {
        let (kind, row, left) = run[0];
        let right = left + run.len() as i32;
        let index: &mut usize = latest.entry((kind, left, right)).or_insert(usize::MAX);
        if let Some((_, sides)) = found.get_mut(*index).filter(|(_, sides)| sides[3] == row) {
            sides[3] += 1;
        } else {
            *index = found.len();
            found.push((kind, [left, row, right, row + 1]));
        }
    }
    found
}
