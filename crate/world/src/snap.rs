//! From a point that someone typed to the cell that they meant.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use footfall_level::Sort;
use glam::{IVec2, Vec3, Vec3Swizzles};

use crate::{CellId, Direction, Means, Surface, Teleporter, World};

/// Metres, besides the body's radius, within which floor counts as near.
const NEAR: f32 = 1.5;

/// Why a point has no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFloor {
    /// Nothing lies below it.
    Void,
    /// What lies below it kills.
    Deadly,
    InsideSolid,
    /// What lies below it is too steep, narrow or low.
    NoRoom,
}

impl fmt::Display for NoFloor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Void => "has no floor below or near it",
            Self::Deadly => "is on or over something deadly",
            Self::InsideSolid => "is inside a solid, with no floor near it",
            Self::NoRoom => {
                "has no floor near it with room for the player: what is there is too steep, narrow or low"
            }
        })
    }
}

impl World {
    /// The cell on the first floor below `point`, moved clear of any wall but never through one.
    /// It also keeps off teleporters, and to its own side of a locked door.
    pub fn snap(&self, mut point: Vec3) -> Result<CellId, NoFloor> {
        if self.body.planar {
            point.z = self.body.cell / 2.0;
        }
        let lift = Vec3::Y * (self.body.step.min(self.body.height / 2.0) + 0.01);
        let holds = Surface::STOPS_WALK.with(Surface::DEADLY, true);
        let is_inside = self.rays.is_inside(point + lift, &self.geometry.triangles, Surface::STOPS_WALK);
        let (top, bottom) = self.extent_below(point + lift);
        let below = self.rays.first_hit(top, bottom, holds).filter(|_| !is_inside);
        let ground = below.map(|(share, _)| point.with_y(top.y + (bottom.y - top.y) * share));
        if let Some(stop) = self.stop_for(point + lift, ground) {
            return Ok(stop);
        }
        if below.is_some_and(|(_, index)| self.geometry.triangles[index].surface.has(Surface::DEADLY)) {
            return Err(NoFloor::Deadly);
        }

        // A point on a wall's very face is inside it or not by rounding, so the line starts a little way out.
        let from = ground.unwrap_or(point);
        let in_line = |cell: CellId, stops: Surface| {
            let to = self.grid.middle(cell) + lift;
            self.rays.is_clear((from + lift).move_towards(to, 0.005), to, stops)
        };
        let found = [(Surface::SOLID, true), (Surface::STOPS_WALK, true), (Surface::STOPS_WALK, false)]
            .into_iter()
            .take(if self.places.gates.is_empty() { 1 } else { 3 })
            .find_map(|(stops, shuns_gates)| {
                self.nearest(from, |cell| (!shuns_gates || self.is_free(cell)) && in_line(cell, stops))
            });
        // A point sunk into a floor or a wall has no clear line to anywhere.
        let is_sunk = is_inside || ground.is_none();
        found.or_else(|| self.nearest(point, |_| true).filter(|_| is_sunk)).ok_or(match ground {
            Some(_) => NoFloor::NoRoom,
            None if is_inside => NoFloor::InsideSolid,
            None => NoFloor::Void,
        })
    }

    /// Where a teleporter sets a player down: beside any other teleporter that is there, or it would be sent on.
    pub fn arrival(&self, teleporter: &Teleporter) -> Option<CellId> {
        let (mut open, mut met) = (VecDeque::from([self.snap(teleporter.to).ok()?]), BTreeSet::new());
        while let Some(cell) = open.pop_front() {
            if self.places.gates.at(self.grid.place(cell)).is_none_or(|gate| gate.teleporter.is_none()) {
                return Some(cell);
            }
            let beside = Direction::ALL.into_iter().filter_map(|way| self.grid.step(cell, way));
            open.extend(beside.filter(|&next| met.insert(next)));
        }
        None
    }

    /// For a point over a moving block where that starts, and above any `ground`: the nearest cell that its rides
    /// begin at.
    fn stop_for(&self, point: Vec3, ground: Option<Vec3>) -> Option<CellId> {
        let least = ground.map_or(f32::NEG_INFINITY, |ground| ground.y - 0.01);
        let mut below = self.geometry.fixtures.movers.within(point.with_y(least.max(-1e9)), point);
        let (lift, _) = below.find(|(_, mover)| {
            mover.hull.top_at(point).is_some_and(|top| (least..=point.y).contains(&top))
        })?;
        let stops =
            self.crossings.iter().filter(|own| own.means == Means::Ride(lift)).map(|own| own.cells[0]);
        let away = |cell: &CellId| self.grid.middle(*cell).distance_squared(point);
        stops.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// Whether anyone can stand in a cell, and stay there.
    fn is_free(&self, cell: CellId) -> bool {
        self.places.gates.at(self.grid.place(cell)).is_none_or(|gate| {
            let blockers = &self.geometry.fixtures.blockers;
            gate.teleporter.is_none() && gate.blockers.iter().all(|&blocker| blockers[blocker].is_free())
        })
    }

    /// The part of the line down from `point` that the level spans. A longer one would lose precision.
    fn extent_below(&self, point: Vec3) -> (Vec3, Vec3) {
        let bounds = self.geometry.bounds;
        let [low, high] =
            [bounds.min, bounds.max].map(|corner| self.geometry.from_level(corner.to_array()).y);
        let top = point.y.min(high + 1.0);
        (point.with_y(top), point.with_y((low - 1.0).min(top - 1.0)))
    }

    fn nearest(&self, point: Vec3, accepts: impl Fn(CellId) -> bool) -> Option<CellId> {
        let reach = NEAR + self.body.radius;
        let (middle, columns) = (self.grid.column_at(point), (reach / self.body.cell).ceil() as i32);
        let square = (-columns..=columns)
            .flat_map(|z| (-columns..=columns).map(move |x| middle.saturating_add(IVec2::new(x, z))));
        let mut near: Vec<(f32, bool, CellId)> = Vec::new();
        for cell in square.flat_map(|column| self.grid.floors(column)) {
            let offset = self.grid.middle(cell) - point;
            if offset.xz().length() <= reach && offset.y.abs() <= reach {
                near.push((offset.length_squared(), self.grid.column(cell) != middle, cell));
            }
        }
        near.order_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        near.into_iter().map(|(_, _, cell)| cell).find(|&cell| accepts(cell))
    }
}
