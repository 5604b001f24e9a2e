//! Finds doorways as the narrows between wider floors, so they need be nothing but gaps in walls, at any angle.
//!
//! Floor is flooded from the cells furthest from any edge. Where two floods meet in a narrow, there is a doorway.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use footfall_world::{CellId, Direction, PlaceId, World};
use glam::Vec3;

/// Metres across the widest doorway.
const WIDEST: f32 = 4.5;
/// The floor on each side is at least this many times as wide as the doorway.
const OPENS_BY: f32 = 1.5;
/// Metres. Narrows nearer to each other than this are one doorway.
const APART: f32 = 2.5;

struct Floor<'a> {
    world: &'a World,
    /// In order.
    cells: Vec<CellId>,
}

impl Floor<'_> {
    fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let steps =
            Direction::ALL.into_iter().filter_map(move |way| self.world.grid.step(self.cells[index], way));
        steps.filter_map(|cell| self.cells.binary_search(&cell).ok())
    }

    /// For each cell, the square of its distance in cells from the nearest edge.
    fn clearances(&self) -> Vec<i32> {
        let column = |index: usize| self.world.grid.column(self.cells[index]);
        let edges = (0..self.cells.len()).filter(|&index| self.beside(index).count() < 4);
        let mut open: BinaryHeap<_> = edges.map(|edge| Reverse((0, edge, edge))).collect();
        let mut clearances = vec![i32::MAX; self.cells.len()];
        open.iter().for_each(|&Reverse((_, edge, _))| clearances[edge] = 0);
        while let Some(Reverse((_, index, edge))) = open.pop() {
            for next in self.beside(index) {
                let clearance = column(next).distance_squared(column(edge));
                if clearance < clearances[next] {
                    clearances[next] = clearance;
                    open.push(Reverse((clearance, next, edge)));
                }
            }
        }
        clearances
    }
}

/// The middle of each doorway on the places that are `known`.
pub fn doorways(world: &World, known: impl Fn(PlaceId) -> bool) -> Vec<Vec3> {
    let grid = &world.grid;
    let floor = Floor { world, cells: grid.cells().filter(|&cell| known(grid.place(cell))).collect() };
    let clearances = floor.clearances();
    let width = |index: usize| {
        2.0 * (((clearances[index] as f32).sqrt() + 0.5) * world.body.cell + world.body.radius)
    };
    let mut order: Vec<usize> = (0..floor.cells.len()).collect();
    order.sort_by_key(|&index| Reverse(clearances[index]));

    // Each flood is named by its widest cell.
    let mut floods: Vec<Option<usize>> = vec![None; order.len()];
    let mut found: Vec<Vec3> = Vec::new();
    for index in order {
        floods[index] = Some(index);
        for next in floor.beside(index) {
            let (Some(own), Some(other)) = (source(&mut floods, index), source(&mut floods, next)) else {
                continue;
            };
            if own == other {
                continue;
            }
            let is_lesser = own == index || clearances[own] < clearances[other];
            let (lesser, greater) = if is_lesser { (own, other) } else { (other, own) };
            if width(index) > WIDEST || width(lesser) < OPENS_BY * width(index) {
                floods[lesser] = Some(greater);
                continue;
            }
            let at = grid.middle(floor.cells[index]);
            if found.iter().all(|known| known.distance(at) > APART) {
                found.push(at);
            }
        }
    }
    found
}

/// The cell that names the flood over a cell, if one has reached it.
fn source(floods: &mut [Option<usize>], mut index: usize) -> Option<usize> {
    while floods[index]? != index {
        floods[index] = floods[floods[index]?];
        index = floods[index]?;
    }
    Some(index)
}
