//! Rooms on a loose grid of three by three, and the corridors between them.

use std::collections::BTreeSet;

use crate::Dice;
use crate::tiles::{Rect, SIDE, Tile, on_axis};

const CELLS: usize = 9;
/// Corridors beyond those that join every room.
const LOOPS: usize = 2;

pub(crate) struct Room {
    pub floor: Rect,
    pub pillars: Vec<Tile>,
    /// Rooms to cross from the start.
    pub depth: u32,
}

pub(crate) struct Layout {
    pub rooms: Vec<Room>,
    pub start: usize,
    pub exit: usize,
    pub corridors: BTreeSet<Tile>,
    /// Each with the axis along which it is passed.
    pub doors: Vec<(Tile, usize)>,
    pub crates: Vec<Tile>,
}

/// Two neighbouring cells, the lower first, and the axis along which they lie.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    cells: [usize; 2],
    axis: usize,
}

/// A cell's column and row.
fn place(cell: usize) -> [usize; 2] {
    [cell % 3, cell / 3]
}

impl Layout {
    pub fn draw(dice: &mut Dice) -> Self {
        // On each axis, two lanes part the cells. Corridors bend only there, so that no two meet.
        let lanes = [0, 1].map(|_| [dice.between(9, 10), dice.between(19, 20)]);
        let mut floors = floors(lanes, dice);
        let start_cell = [0, 2, 6, 8][dice.index(4)];
        let pairs = (0..CELLS).flat_map(|cell| {
            let toward = move |axis: usize| Link { cells: [cell, cell + 1 + 2 * axis], axis };
            (0..2).filter(move |&axis| place(cell)[axis] < 2).map(toward)
        });
        let mut links = dice.shuffled(pairs);
        let hall = links.remove(links.iter().position(|link| !link.cells.contains(&start_cell)).unwrap_or(0));
        let links = joining(hall, links);
        let depths = depths(start_cell, hall, &links);

        let [near, far] = hall.cells;
        let across = 1 - hall.axis;
        let sides = (
            floors[near].first[across].min(floors[far].first[across]),
            floors[near].last[across].max(floors[far].last[across]),
        );
        for cell in hall.cells {
            (floors[cell].first[across], floors[cell].last[across]) = sides;
        }
        let mut layout = Self {
            rooms: Vec::new(),
            start: 0,
            exit: 0,
            corridors: BTreeSet::new(),
            doors: Vec::new(),
            crates: Vec::new(),
        };
        for link in links {
            let lane = lanes[link.axis][place(link.cells[0])[link.axis]];
            let guarded = link.cells.iter().position(|&cell| cell == start_cell);
            layout.dig(link.cells.map(|cell| floors[cell]), link.axis, lane, guarded, dice);
        }
        floors[near].last = floors[far].last;
        for cell in (0..CELLS).filter(|&cell| cell != far) {
            if cell == start_cell {
                layout.start = layout.rooms.len();
            }
            layout.furnish(floors[cell], depths[cell], dice);
        }
        let remoteness = |room: &Room| {
            let (from, to) = (layout.rooms[layout.start].floor.middle(), room.floor.middle());
            (room.depth, (from[0] - to[0]).abs() + (from[1] - to[1]).abs())
        };
        layout.exit =
            (0..layout.rooms.len()).max_by_key(|&room| remoteness(&layout.rooms[room])).unwrap_or(0);
        layout
    }

    /// Joins two rooms. The `guarded` one gets a door, so that no enemy sees into it at first.
    fn dig(
        &mut self,
        [from, to]: [Rect; 2],
        axis: usize,
        lane: i32,
        guarded: Option<usize>,
        dice: &mut Dice,
    ) {
        let across = 1 - axis;
        // Never at a room's corner.
        let [a, b] = [from, to].map(|room| (room.first[across] + 1, room.last[across] - 1));
        let shared = (a.0.max(b.0), a.1.min(b.1));
        let is_straight = shared.0 <= shared.1 && dice.per_cent(70);
        let [leaves, enters] = if is_straight {
            [dice.between(shared.0, shared.1); 2]
        } else {
            [a, b].map(|(least, most)| dice.between(least, most))
        };
        let ends = [on_axis(axis, from.last[axis] + 1, leaves), on_axis(axis, to.first[axis] - 1, enters)];
        let bends = [leaves, enters].map(|row| on_axis(axis, lane, row));
        for [a, b] in [[ends[0], bends[0]], bends, [bends[1], ends[1]]] {
            self.corridors.extend(Rect::spanning(a, b).tiles());
        }
        let end = ends[guarded.unwrap_or_else(|| dice.index(2))];
        if guarded.is_some() || dice.per_cent(40) {
            self.doors.push((end, axis));
        } else if dice.per_cent(35) {
            self.crates.push(end);
        } else if is_straight && shared.0 < shared.1 {
            let beside = if leaves < shared.1 { leaves + 1 } else { leaves - 1 };
            self.corridors.extend(Rect::spanning(ends[0], on_axis(axis, ends[1][axis], beside)).tiles());
        }
    }

    /// Pillars stand clear of the walls and of each other, and crates in corners, so neither closes a way.
    fn furnish(&mut self, floor: Rect, depth: u32, dice: &mut Dice) {
        let [width, length] = floor.size();
        let mut pillars = Vec::new();
        if depth > 0 && width.max(length) > 10 {
            let axis = usize::from(length > width);
            let inner = floor.grown(-1);
            let margin = 1 + (inner.size()[axis] - 3) % 4 / 2;
            for along in (inner.first[axis] + margin..inner.last[axis]).step_by(4) {
                pillars.extend([inner.first, inner.last].map(|side| on_axis(axis, along, side[1 - axis])));
            }
        } else if depth > 0 && width.min(length) >= 6 && dice.per_cent(60) {
            pillars.extend(floor.grown(-1).corners());
        }
        if depth > 0 && pillars.is_empty() {
            let count = dice.index(3).max(usize::from(self.crates.is_empty()));
            self.crates.extend(dice.shuffled(floor.corners()).into_iter().take(count));
        }
        self.rooms.push(Room { floor, pillars, depth });
    }
}

/// A room's floor for each cell. On each side of the dungeon, one reaches the edge.
fn floors(lanes: [[i32; 2]; 2], dice: &mut Dice) -> [Rect; CELLS] {
    let at_edge = [0, 1].map(|_| [dice.index(3), 3, dice.index(3)]);
    std::array::from_fn(|cell| {
        let mut floor = Rect::of([0, 0]);
        for axis in 0..2 {
            let (own, [a, b]) = (place(cell)[axis], lanes[axis]);
            let (least, most) = [(1, a - 2), (a + 2, b - 2), (b + 2, SIDE - 2)][own];
            let spare = dice.between(0, (most - least + 1 - 5).min(2));
            let before = match own {
                0 if at_edge[axis][own] == place(cell)[1 - axis] => 0,
                2 if at_edge[axis][own] == place(cell)[1 - axis] => spare,
                _ => dice.between(0, spare),
            };
            (floor.first[axis], floor.last[axis]) = (least + before, most - spare + before);
        }
        floor
    })
}

/// Kruskal's way: the first links that join every cell, and then a few that make loops.
fn joining(hall: Link, links: Vec<Link>) -> Vec<Link> {
    let mut parts: [usize; CELLS] = std::array::from_fn(|cell| cell);
    let mut join = |link: &Link| {
        let [kept, lost] = link.cells.map(|cell| parts[cell]);
        parts = parts.map(|part| if part == lost { kept } else { part });
        kept != lost
    };
    join(&hall);
    let (mut needed, spare): (Vec<Link>, Vec<Link>) = links.into_iter().partition(join);
    needed.extend(spare.into_iter().take(LOOPS));
    needed
}

/// For each cell, the fewest corridors from the start.
fn depths(start: usize, hall: Link, links: &[Link]) -> [u32; CELLS] {
    let mut depths = [CELLS as u32; CELLS];
    depths[start] = 0;
    for _ in 0..CELLS {
        for (Link { cells: [a, b], .. }, cost) in links.iter().map(|&link| (link, 1)).chain([(hall, 0)]) {
            depths[a] = depths[a].min(depths[b] + cost);
            depths[b] = depths[b].min(depths[a] + cost);
        }
    }
    depths
}
