//! Where a body can stand, and the steps and drops between those cells.

use std::ops::Range;
use std::sync::Arc;

use footfall_level::{Problem, Sort};
use glam::{IVec2, Vec3};

use super::clearance::{Obstacles, Sweep};
use super::floors::{Floor, Floors};
use super::{Nearby, Window, partition};
use crate::body::TOLERANCE;
use crate::grid::{BLOCKED, COLUMNS, Cell, Chunk, Drop, Layer, Tracks, local_column};
use crate::{Body, Direction, Mover, Triangle, larger};

/// The most columns from a ledge's last cell to the first that is clear of the cliff below, at any angle.
pub(crate) fn drop_columns(body: &Body) -> i32 {
    (body.radius * std::f32::consts::SQRT_2 / body.cell).ceil() as i32 + 3
}

/// A floor with room for the body.
#[derive(Clone, Copy)]
struct Stand {
    floor: Floor,
    /// The height below which things are stepped over.
    knee: f32,
    /// Something is near enough to be in the way of a step.
    crowded: bool,
}

struct Baker<'a> {
    window: &'a Window,
    body: &'a Body,
    movers: &'a [&'a Mover],
    floors: Floors,
    obstacles: Obstacles,
    /// For each column, its part of `stands`. Most of the margin is never needed.
    known: Vec<Option<Range<u32>>>,
    stands: Vec<Stand>,
}

#[inline(never)]
pub(super) fn chunk(
    window: &Window,
    triangles: &[Triangle],
    nearby: &Nearby<'_>,
    body: &Body,
) -> Result<Chunk, Problem> {
    let floors = Floors::new(window, triangles, body);
    let obstacles = Obstacles::new(window, triangles, body, floors.lowest());
    let known = vec![None; (window.side() * window.side()) as usize];
    let mut baker = Baker {
        window,
        body,
        movers: &nearby.movers,
        floors,
        obstacles,
        known,
        stands: Vec::with_capacity(2 * COLUMNS),
    };

    let mut layers: Vec<Layer> = Vec::new();
    let mut drops = Vec::new();
    for index in 0..COLUMNS {
        let column = local_column(index) + window.margin;
        let stands = baker.stands_at(column);
        if stands.len() > BLOCKED as usize {
            return Err(Problem::new("", format!("more than {BLOCKED} floors lie above one another")));
        }
        for (layer, stand) in stands.enumerate() {
            let stand = baker.stands[stand];
            if layer == layers.len() {
                layers.push([Cell::EMPTY; COLUMNS]);
            }
            let cell = &mut layers[layer][index];
            cell.y = stand.floor.y;
            for way in Direction::ALL {
                if let Some(next) = baker.step(column, stand, way.offset()) {
                    cell.next[way as usize] = next;
                } else if let Some((offset, landing)) = baker.drop(column, stand, way.offset()) {
                    drops.push(Drop { from: (layer * COLUMNS + index) as u32, offset, layer: landing });
                }
            }
        }
    }
    drops.order_by_key(|drop| drop.from);
    let marks = nearby.marks(&layers, window, body);
    let (places, exits) = partition::into_places(&mut layers, &marks, body.tile_cells);
    let tracks = layers
        .iter()
        .enumerate()
        .map(|(layer, cells)| Arc::new(Tracks::new(cells, layer, places.len())))
        .collect();
    Ok(Chunk { tracks, layers: layers.into_iter().map(Arc::new).collect(), drops, places, exits })
}

impl Baker<'_> {
    #[inline]
    fn stands_at(&mut self, column: IVec2) -> Range<usize> {
        let range = self.known[self.window.index(column)].clone().unwrap_or_else(|| self.find_stands(column));
        range.start as usize..range.end as usize
    }

    fn find_stands(&mut self, column: IVec2) -> Range<u32> {
        let first = self.stands.len() as u32;
        if !self.body.planar || (self.window.corner + column).y == 0 {
            for &floor in self.floors.at(column) {
                if let Some(stand) = self.stand(column, floor) {
                    self.stands.push(stand);
                }
            }
        }
        let range = first..self.stands.len() as u32;
        self.known[self.window.index(column)] = Some(range.clone());
        range
    }

    fn stand(&self, column: IVec2, floor: Floor) -> Option<Stand> {
        let body = self.body;
        // Players keep a cell back from an edge, and off the tops of walls.
        let sides = &Direction::ALL[..if body.planar { 2 } else { 4 }];
        if !sides.iter().all(|way| self.floors.joining(column + way.offset(), floor, body).is_some()) {
            return None;
        }
        let at = self.window.middle(column);
        if self.movers.iter().any(|mover| mover.ever_hits(body, Vec3::new(at.x, floor.y, at.y))) {
            return None;
        }
        let lift = larger(body.step, floor.gradient * body.radius) + TOLERANCE;
        let knee_over = |ground: f32| (ground + lift).clamp(f32::NEG_INFINITY, floor.y + 0.95 * body.height);
        let top = floor.y + body.height - TOLERANCE;
        let room = |knee| {
            self.obstacles.distance(
                column,
                &Sweep { from: at, to: at, feet: floor.y, bottom: knee, top },
                self.width(),
            )
        };
        let mut knee = knee_over(floor.y);
        let mut distance = room(knee);
        if distance.is_finite() {
            let raised = knee_over(self.floors.highest_underfoot(column, floor, body));
            if raised > knee {
                (knee, distance) = (raised, room(raised));
            }
        }
        (distance >= self.width()).then_some(Stand { floor, knee, crowded: distance.is_finite() })
    }

    fn width(&self) -> f32 {
        self.body.radius - TOLERANCE
    }

    /// The layer that a step leads to.
    #[inline]
    fn step(&mut self, column: IVec2, from: Stand, way: IVec2) -> Option<u8> {
        let stands = self.stands_at(column + way);
        let layer =
            self.stands[stands.clone()].iter().rposition(|to| to.floor.joins(from.floor, self.body))?;
        let to = self.stands[stands.start + layer];
        if from.crowded || to.crowded {
            // In one order for both ways, so that a step can always be taken back.
            let (low, high) = (column.min(column + way), column.max(column + way));
            let (feet, bottom) = (from.floor.y.min(to.floor.y), from.knee.max(to.knee));
            let top = (feet + self.body.height - TOLERANCE).max(bottom + TOLERANCE);
            let sweep =
                Sweep { from: self.window.middle(low), to: self.window.middle(high), feet, bottom, top };
            if !self.is_clear(low, &sweep) || !self.is_clear(high, &sweep) {
                return None;
            }
        }
        u8::try_from(layer).ok()
    }

    fn is_clear(&self, column: IVec2, sweep: &Sweep) -> bool {
        self.obstacles.distance(column, sweep, self.width()) >= self.width()
    }

    /// Walking off a ledge: how far out the body falls, and onto which layer.
    fn drop(&mut self, column: IVec2, from: Stand, way: IVec2) -> Option<(IVec2, u8)> {
        let (feet, top) = (from.floor.y, from.floor.y + self.body.height - TOLERANCE);
        for count in 1..=self.window.reach {
            let landing = column + way * count;
            let stands = self.stands_at(landing);
            let Some(layer) = self.stands[stands.clone()].iter().rposition(|to| to.floor.y < top) else {
                continue;
            };
            let to = self.stands[stands.start + layer];
            let depth = feet - to.floor.y;
            if depth <= self.body.step {
                return None;
            }
            let over = self.window.middle(landing);
            let out = Sweep { from: self.window.middle(column), to: over, feet, bottom: from.knee, top };
            let down = Sweep { from: over, to: over, feet: to.floor.y, bottom: to.knee, top };
            if depth <= self.body.drop + TOLERANCE && self.is_clear(landing, &down) {
                let is_open = (0..=count).all(|passed| self.is_clear(column + way * passed, &out));
                return u8::try_from(layer).ok().filter(|_| is_open).map(|layer| (way * count, layer));
            }
        }
        None
    }
}
