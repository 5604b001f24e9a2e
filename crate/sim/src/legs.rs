//! A body on the walk grid. It moves only along the grid's steps and drops and the crossings' courses, so
//! it never passes through a wall.

use footfall_world::{CellId, Course, Line, Means, PlaceId, World};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{MODEL, TICK};

/// Degrees that are not worth turning.
const FACING: f32 = 0.01;

/// The next corner of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub cell: CellId,
    pub gait: Gait,
}

impl Waypoint {
    pub fn walk(cell: CellId) -> Self {
        Self { cell, gait: Gait::Walk }
    }

    fn is_drop(self) -> bool {
        self.gait == Gait::Drop
    }
}

/// How a waypoint is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Walk,
    /// By walking off a ledge.
    Drop,
    /// By the crossing with this number.
    Cross(u32),
    /// It is the same cell, after a jump or a swim to the entity with this number.
    Reach(u32),
}

/// A course that is being followed, or waited for.
#[derive(Clone, Debug)]
struct Flight {
    course: Course,
    means: Means,
    /// Seconds into the run.
    begins: f64,
    to: CellId,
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
    flight: Option<Box<Flight>>,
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
            flight: None,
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
        self.stride.is_none() && self.flight.is_none()
    }

    /// It has set off over a ledge or on a crossing, and cannot change its mind until it lands.
    pub fn is_dropping(&self) -> bool {
        self.stride.is_some_and(|stride| stride.to.is_drop()) || self.is_crossing()
    }

    pub fn is_crossing(&self) -> bool {
        self.flight.is_some()
    }

    /// How it is crossing, and whether `now` seconds into the run it still waits to set off.
    pub fn crossing(&self, now: f64) -> Option<(Means, bool)> {
        self.flight.as_ref().map(|flight| (flight.means, now < flight.begins))
    }

    /// The cell that it will next be free to set off from.
    pub fn footing(&self) -> CellId {
        self.flight.as_ref().map_or(self.cell, |flight| flight.to)
    }

    /// It has gone some way that it may not be able to take back.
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
        let yaw = if length < 2.0 { self.yaw } else { wrapped(libm::atan2f(way.x, way.y).to_degrees()) };
        self.stride =
            Some(Stride { from, way, length, done: 0.0, yaw, line: self.line_to(world, to.cell), to });
    }

    /// Turns for one tick toward its way, and says whether that is now near enough to walk.
    pub fn turn_to_walk(&mut self, world: &World) -> bool {
        let Some(stride) = &self.stride else { return false };
        (stride.yaw - self.yaw).abs() <= FACING || self.turn_toward(world, stride.yaw) <= MODEL.walk_within
    }

    /// Turns for one tick, and returns the degrees that are left.
    #[inline]
    fn turn_toward(&mut self, world: &World, yaw: f32) -> f32 {
        let off = wrapped(yaw - self.yaw + 180.0) - 180.0;
        let most = if world.player.view.sees_all_round() { 180.0 } else { MODEL.turn_speed * TICK };
        if off.abs() > FACING {
            self.turn(off.clamp(-most, most));
        }
        off.abs() - most
    }

    /// Waits until `begins` seconds into the run, and then follows a course that ends at a cell.
    pub fn take_course(&mut self, course: Course, means: Means, begins: f64, to: CellId) {
        (self.stride, self.flight) = (None, Some(Box::new(Flight { course, means, begins, to })));
    }

    /// Goes to where its course has it `now` seconds into the run, and turns toward the end.
    pub fn follow_course(&mut self, world: &World, now: f64) {
        let Some(Flight { course, begins, to, .. }) = self.flight.as_deref() else { return };
        let (seconds, to) = ((now - begins) as f32, *to);
        let (is_over, way) = (seconds >= course.seconds(), course.end() - course.corners()[0]);
        self.feet = course.at(seconds);
        if way.xz() != Vec2::ZERO {
            self.turn_toward(world, libm::atan2f(way.x, way.z).to_degrees());
        }
        if is_over {
            self.appear_at(world, to, None);
        }
    }

    pub fn appear_at(&mut self, world: &World, cell: CellId, yaw: Option<f32>) {
        (self.cell, self.feet, self.has_dropped) = (cell, world.grid.middle(cell), true);
        (self.stride, self.flight) = (None, None);
        self.turn(yaw.map_or(0.0, |yaw| yaw - self.yaw));
    }

    /// The first place that `is_wanted` on the next `metres` of a walk, and the metres that stop just short of it.
    pub fn first_ahead(
        &self,
        world: &World,
        metres: f32,
        is_wanted: impl Fn(PlaceId) -> bool,
    ) -> Option<(f32, PlaceId)> {
        let grid = &world.grid;
        let Stride { mut line, length, done, .. } = self.stride.filter(|stride| !stride.to.is_drop())?;
        // A little further than the stride will go, so that rounding cannot slip a step past.
        let (mut cell, end) = (self.cell, done + metres / grid.cell_size() + 0.01);
        while line.next_share() * length <= end {
            let free = (line.next_share() * length - done - 0.02) * grid.cell_size();
            cell = grid.step(cell, line.next()?)?;
            if is_wanted(grid.place(cell)) {
                return Some((free.clamp(0.0, metres), grid.place(cell)));
            }
        }
        None
    }

    /// Walks up to `metres` of its stride, and returns what is left over if the stride ends.
    pub fn advance(&mut self, world: &World, metres: f32) -> Option<f32> {
        let grid = &world.grid;
        let stride = self.stride.as_mut()?;
        stride.done += metres / grid.cell_size();
        let left_over = (stride.done - stride.length) * grid.cell_size();
        let at = (stride.from + stride.way * stride.done.min(stride.length)) * grid.cell_size();
        if !stride.to.is_drop() {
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
        if to.is_drop() {
            self.falling += world.player.gravity as f32 * TICK;
            self.feet.y -= self.falling * TICK;
            if self.feet.y > grid.height(to.cell) {
                return None;
            }
            (self.cell, self.falling, self.has_dropped) = (to.cell, 0.0, true);
        }
        (self.feet, self.stride) = (grid.middle(self.cell), None);
        Some(if to.is_drop() { 0.0 } else { left_over })
    }
}

/// The same angle from 0 to 360.
#[inline]
fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * ((degrees / 360.0 + 4.0) as i32 - 4) as f32
}
