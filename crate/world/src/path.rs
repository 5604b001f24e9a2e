//! The shortest walk between two cells, for someone who knows the whole level.

use glam::{Vec2, Vec3};
use pathfinding::directed::astar::astar;

use crate::{Access, CellId, Crossing, Direction, Grid, Line, Means, PlaceId, Surface, Unlocked, Way, World};

/// Hundredths of a cell added to a crossing, so that a walk of the same length wins.
const CROSSING_COST: u64 = 100;

/// A walk as straight legs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub corners: Vec<Vec3>,
    /// Each part that is not walked: the number of the corner that it begins at, and how it is made.
    pub crossings: Vec<(usize, Means)>,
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

    /// Adds another that begins where this ends.
    pub fn extend(&mut self, next: Self) {
        self.corners.pop();
        let first = self.corners.len();
        self.crossings.extend(next.crossings.into_iter().map(|(corner, means)| (first + corner, means)));
        self.corners.extend(next.corners);
    }

    /// Metres. A teleporter covers none.
    pub fn length(&self) -> f64 {
        let is_sent = |leg: usize| {
            self.crossings.iter().any(|&(corner, means)| corner == leg && matches!(means, Means::Teleport(_)))
        };
        let legs = self.corners.windows(2).enumerate().filter(|&(leg, _)| !is_sent(leg));
        legs.map(|(_, leg)| f64::from(leg[0].distance(leg[1]))).sum()
    }
}

impl World {
    /// With every door open. It searches the fine grid, so it is exact and slow. Players plan on
    /// [`Places`](crate::Places) instead.
    pub fn path(&self, from: CellId, to: CellId) -> Option<Path> {
        let is_joined = self.reachable_from(self.grid.place(from), &Unlocked)[self.grid.place(to).index()];
        is_joined
            .then(|| self.path_until(from, to, &Unlocked, |cell| cell == to))
            .flatten()
            .map(|found| found.0)
    }

    /// The path to the first cell that `is_goal`, which lies at or near `aim`; and that cell.
    pub fn path_until(
        &self,
        from: CellId,
        aim: CellId,
        access: &impl Access,
        is_goal: impl Fn(CellId) -> bool,
    ) -> Option<(Path, CellId)> {
        let grid = &self.grid;
        let teleports = !self.geometry.fixtures.teleporters.is_empty();
        let guess = |&cell: &CellId| if teleports { 0 } else { octile(grid, cell, aim) };
        let moves = |&cell: &CellId| {
            let crossings = self.crossings_from(cell, access).map(|crossing| {
                (crossing.cells[1], (100.0 * crossing.length() / grid.cell_size()) as u64 + CROSSING_COST)
            });
            let steps = self.neighbours(cell, access).map(move |next| (next, octile(grid, cell, next)));
            steps.chain(crossings).collect::<Vec<_>>()
        };
        let (cells, _) = astar(&from, moves, guess, |&cell| is_goal(cell))?;

        let mut path = Path::default();
        let walks = cells.chunk_by(|&a, &b| self.neighbours(a, access).any(|next| next == b));
        let mut last: Option<CellId> = None;
        for walk in walks {
            let mut taken = last.into_iter().flat_map(|last| self.crossings_from(last, access));
            if let Some(crossing) = taken.find(|crossing| crossing.cells[1] == walk[0]) {
                path.crossings.push((path.corners.len() - 1, crossing.means));
                let outline = crossing.outline();
                path.corners.extend(&outline[1..outline.len() - 1]);
            }
            let is_straight = |from: CellId, to: CellId| self.is_straight(from, Vec2::splat(0.5), to, access);
            path.corners
                .extend(pulled_tight(grid, walk, is_straight).into_iter().map(|cell| grid.middle(cell)));
            last = walk.last().copied();
        }
        Some((path, last?))
    }

    /// As [`Grid::is_straight`], for a walk that keeps out of what is shut and does not cross a teleporter.
    #[inline]
    pub fn is_straight(&self, from: CellId, within: Vec2, to: CellId, access: &impl Access) -> bool {
        if self.places.gates.is_empty() {
            return self.grid.is_straight(from, within, to);
        }
        let (line, mut last) =
            (Line::new(within, self.grid.column(to) - self.grid.column(from)), self.grid.place(from));
        let may_enter = |place| {
            let before = std::mem::replace(&mut last, place);
            before == place || self.lets(before, place, access)
        };
        self.grid.trace(from, line, may_enter) == Some(to)
    }

    /// As [`Grid::step`], but not into a place that is shut, nor off a working teleporter.
    #[inline]
    pub fn step(&self, from: CellId, way: Direction, access: &impl Access) -> Option<CellId> {
        let is_let = |&to: &CellId| self.lets(self.grid.place(from), self.grid.place(to), access);
        self.grid.step(from, way).filter(|to| self.places.gates.is_empty() || is_let(to))
    }

    #[inline(never)]
    fn lets(&self, from: PlaceId, to: PlaceId, access: &impl Access) -> bool {
        self.places.gates.number(from) == self.places.gates.number(to)
            || (self.admits(to, access) && self.sends(from, access).is_none())
    }

    fn neighbours(&self, cell: CellId, access: &impl Access) -> impl Iterator<Item = CellId> {
        let step = |from: CellId, way: usize| self.step(from, Direction::ALL[way], access);
        let sides = [0, 1, 2, 3].map(|way| step(cell, way));
        let diagonals = [(0, 2), (0, 3), (1, 2), (1, 3)].map(|(x, z): (usize, usize)| {
            let by_x = sides[x].and_then(|side| step(side, z));
            by_x.filter(|_| by_x == sides[z].and_then(|side| step(side, x)))
        });
        let landings = sides.contains(&None).then(|| self.grid.landings(cell)).into_iter().flatten();
        let is_open = move |&landing: &CellId| {
            self.lets(self.grid.place(cell), self.grid.place(landing), access)
                && self.blockers_in_fall([cell, landing]).into_iter().all(|blocker| access.passes(blocker))
        };
        sides.into_iter().chain(diagonals).flatten().chain(landings.filter(is_open))
    }

    /// A teleporter is taken from any of its cells, and any other crossing from one.
    fn crossings_from<'a>(
        &'a self,
        cell: CellId,
        access: &'a impl Access,
    ) -> impl Iterator<Item = &'a Crossing> {
        let place = self.grid.place(cell);
        let ways = self.crossings.leaving(place).next().map(|_| self.ways(place, access));
        ways.into_iter().flatten().filter_map(move |way| match way {
            Way::Crossing(_, crossing) => (crossing.cells[0] == cell
                || matches!(crossing.means, Means::Teleport(_)))
            .then_some(crossing),
            Way::Link(_) => None,
        })
    }
}

/// The length of the best way by eight directions over open ground, in hundredths of a cell.
fn octile(grid: &Grid, from: CellId, to: CellId) -> u64 {
    let run = (grid.column(to) - grid.column(from)).abs();
    (100 * run.max_element() + 41 * run.min_element()) as u64
}

/// Keeps only the cells where a string from end to end would bend.
fn pulled_tight(grid: &Grid, cells: &[CellId], is_straight: impl Fn(CellId, CellId) -> bool) -> Vec<CellId> {
    let is_straight = |from: usize, to: usize| to <= from + 1 || is_straight(cells[from], cells[to]);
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
