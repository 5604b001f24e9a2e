//! A body on the walk grid. It moves only along the grid's steps and drops, so it never passes through a wall.

use footfall_world::{CellId, Line, World};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{MODEL, TICK};

/// The next corner of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub cell: CellId,
    /// It is reached by walking off a ledge.
    pub by_drop: bool,
}

/// A straight walk to the middle of a cell. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
struct Stride {
    from: Vec2,
    way: Vec2,
    length: f32,
    done: f32,
    yaw: f32,
    line: Line,
    to: Waypoint,
}

#[derive(Clone, Debug)]
pub(crate) struct Legs {
    cell: CellId,
    feet: Vec3,
    /// Degrees, from 0 to 360.
    yaw: f32,
    facing: Vec2,
    stride: Option<Stride>,
    /// Metres a second, once past a ledge.
    falling: f32,
    has_dropped: bool,
    /// What power-ups multiply its speed by.
    pub haste: f32,
}

impl Legs {
    pub fn new(cell: CellId, feet: Vec3, yaw: f32) -> Self {
        let mut legs = Self {
            cell,
            feet,
            yaw: 0.0,
            facing: Vec2::Y,
            stride: None,
            falling: 0.0,
            has_dropped: false,
            haste: 1.0,
        };
        legs.turn(yaw);
        legs
    }

    pub fn cell(&self) -> CellId {
        self.cell
    }

    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    pub fn yaw(&self) -> f32 {
        self.yaw
    }

    /// As `(x, z)`, with length 1.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    pub fn is_standing(&self) -> bool {
        self.stride.is_none()
    }

    /// It has set off over a ledge, and cannot change its mind until it lands.
    pub fn is_dropping(&self) -> bool {
        self.stride.is_some_and(|stride| stride.to.by_drop)
    }

    pub fn has_dropped(&self) -> bool {
        self.has_dropped
    }

    /// Where in its cell it stands, from 0 to 1 on each axis.
    #[inline]
    pub fn within(&self, world: &World) -> Vec2 {
        (self.feet.xz() / world.grid.cell_size() - world.grid.column(self.cell).as_vec2())
            .clamp(Vec2::ZERO, Vec2::ONE)
    }

    /// The steps of a straight walk from here.
    #[inline]
    pub fn line_to(&self, world: &World, cell: CellId) -> Line {
        Line::new(self.within(world), world.grid.column(cell) - world.grid.column(self.cell))
    }

    pub fn turn(&mut self, degrees: f32) {
        if degrees != 0.0 {
            self.yaw = wrapped(self.yaw + degrees);
            self.facing = libm::sincosf(self.yaw.to_radians()).into();
        }
    }

    pub fn stop(&mut self) {
        self.stride = None;
    }

    pub fn head_for(&mut self, world: &World, to: Waypoint) {
        let from = self.feet.xz() / world.grid.cell_size();
        let (way, length) = (world.grid.column(to.cell).as_vec2() + 0.5 - from).normalize_and_length();
        // A shuffle within a cell or two is no reason to turn round.
        let yaw = if length < 2.0 { self.yaw } else { libm::atan2f(way.x, way.y).to_degrees() };
        self.stride =
            Some(Stride { from, way, length, done: 0.0, yaw, line: self.line_to(world, to.cell), to });
    }

    /// Turns for one tick toward its way, and says whether that is now near enough to walk.
    pub fn turn_to_walk(&mut self, world: &World) -> bool {
        let Some(stride) = &self.stride else { return false };
        let off = wrapped(stride.yaw - self.yaw + 180.0) - 180.0;
        let most = if world.player.view.sees_all_round() { 180.0 } else { MODEL.turn_speed * TICK };
        if off.abs() > 0.01 {
            self.turn(off.clamp(-most, most));
        }
        off.abs() - most <= MODEL.walk_within
    }

    /// Walks up to `metres` of its stride, and returns what is left over if the stride ends.
    pub fn advance(&mut self, world: &World, metres: f32) -> Option<f32> {
        let grid = &world.grid;
        let stride = self.stride.as_mut()?;
        stride.done += metres / grid.cell_size();
        let left_over = (stride.done - stride.length) * grid.cell_size();
        let at = (stride.from + stride.way * stride.done.min(stride.length)) * grid.cell_size();
        if !stride.to.by_drop {
            let share = if left_over >= 0.0 { f32::MAX } else { stride.done / stride.length };
            while stride.line.next_share() <= share {
                let Some(next) = stride.line.next().and_then(|way| grid.step(self.cell, way)) else {
                    debug_assert!(false, "a stride was begun without testing its line");
                    self.feet = grid.middle(self.cell);
                    self.stride = None;
                    return None;
                };
                self.cell = next;
            }
            self.feet.y = grid.height(self.cell);
        }
        (self.feet.x, self.feet.z) = (at.x, at.y);
        if left_over < 0.0 {
            return None;
        }

        let to = stride.to;
        if to.by_drop {
            self.falling += world.player.gravity as f32 * TICK;
            self.feet.y -= self.falling * TICK;
            if self.feet.y > grid.height(to.cell) {
                return None;
            }
            (self.cell, self.falling, self.has_dropped) = (to.cell, 0.0, true);
        }
        (self.feet, self.stride) = (grid.middle(self.cell), None);
        Some(if to.by_drop { 0.0 } else { left_over })
    }
}

/// The same angle from 0 to 360.
#[inline]
fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * ((degrees / 360.0 + 4.0) as i32 - 4) as f32
}
