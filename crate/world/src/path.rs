//! The shortest walk between two cells, for someone who knows the whole level.

use glam::{Vec2, Vec3};
use pathfinding::directed::astar::astar;

use crate::{CellId, Direction, Grid, Surface, World};

/// A walk as straight legs.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub corners: Vec<Vec3>,
}

impl Path {
    /// Moves each end from its cell's middle to the floor under the point that was asked for, if that is close by.
    #[must_use]
    pub fn between(mut self, world: &World, from: Vec3, to: Vec3) -> Self {
        if let [only] = self.corners[..] {
            self.corners.push(only);
        }
        // Cells keep back from walls and edges by up to a cell more than the body needs.
        let near = 1.5 * world.body.cell;
        let rise = Vec3::Y * (near * world.body.gradient).clamp(0.01, world.body.height / 2.0);
        let last = self.corners.len() - 1;
        for (end, asked) in [(0, from), (last, to)] {
            let level = asked.with_y(self.corners[end].y);
            if !world.body.planar && level.distance(self.corners[end]) <= near {
                let floor = world.rays.first_hit(level + rise, level - rise, Surface::STOPS_WALK);
                self.corners[end] = floor.map_or(level, |(share, _)| level + rise * (1.0 - 2.0 * share));
            }
        }
        self
    }

    /// Metres.
    pub fn length(&self) -> f64 {
        self.corners.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum()
    }
}

impl World {
    /// Searches the fine grid, so it is exact and slow. Players plan on [`Places`](crate::Places) instead.
    pub fn path(&self, from: CellId, to: CellId) -> Option<Path> {
        let grid = &self.grid;
        if !self.places.reachable_from(grid.place(from))[grid.place(to).index()] {
            return None;
        }
        let moves = |&cell: &CellId| neighbours(grid, cell).map(move |next| (next, octile(grid, cell, next)));
        let (mut cells, _) = astar(&from, moves, |&cell| octile(grid, cell, to), |&cell| cell == to)?;
        cells = pulled_tight(grid, &cells);
        Some(Path { corners: cells.into_iter().map(|cell| grid.middle(cell)).collect() })
    }
}

fn neighbours(grid: &Grid, cell: CellId) -> impl Iterator<Item = CellId> {
    let sides = Direction::ALL.map(|way| grid.step(cell, way));
    let diagonals = [(0, 2), (0, 3), (1, 2), (1, 3)].map(|(x, z): (usize, usize)| {
        let by_x = sides[x].and_then(|side| grid.step(side, Direction::ALL[z]));
        by_x.filter(|_| by_x == sides[z].and_then(|side| grid.step(side, Direction::ALL[x])))
    });
    let landings = sides.contains(&None).then(|| grid.landings(cell));
    sides.into_iter().chain(diagonals).flatten().chain(landings.into_iter().flatten())
}

/// The length of the best way by eight directions over open ground, in hundredths of a cell.
fn octile(grid: &Grid, from: CellId, to: CellId) -> u64 {
    let run = (grid.column(to) - grid.column(from)).abs();
    (100 * run.max_element() + 41 * run.min_element()) as u64
}

/// Keeps only the cells where a string from end to end would bend.
fn pulled_tight(grid: &Grid, cells: &[CellId]) -> Vec<CellId> {
    let is_straight =
        |from: usize, to: usize| to <= from + 1 || grid.is_straight(cells[from], Vec2::splat(0.5), cells[to]);
    let mut bends = vec![0];
    for index in 1..cells.len() {
        if !is_straight(bends[bends.len() - 1], index) {
            bends.push(index - 1);
        }
    }
    bends.push(cells.len() - 1);

    // Looking ahead as far as possible overshoots each corner, so slide every bend to where the string is shortest.
    let distance = |from: usize, to: usize| grid.middle(cells[from]).distance(grid.middle(cells[to]));
    for bend in (1..bends.len() - 1).chain((1..bends.len() - 1).rev()) {
        let (before, after) = (bends[bend - 1], bends[bend + 1]);
        let length = |via: usize| distance(before, via) + distance(via, after);
        for via in before..=after {
            if length(via) < length(bends[bend]) && is_straight(before, via) && is_straight(via, after) {
                bends[bend] = via;
            }
        }
    }
    bends.dedup();
    bends.into_iter().map(|index| cells[index]).collect()
}
