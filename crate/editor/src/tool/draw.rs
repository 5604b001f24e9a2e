//! Drawing with one drag: boxes, cylinders, floors, walls and rooms.

use footfall_level::{Block, Gather, Problem, Shape, Start};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Gesture;
use crate::document::{Ids, Selection};
use crate::frame::{Frame, THIN, contains, grown, nearest_axis, tidy_point, yaw_of};
use crate::items::Items;
use crate::pick::Hit;
use crate::room::{ROOM, THICKNESS};
use crate::thing::Listed;
use crate::{Editor, Projection, Thing, Tool};

/// Metres that a box drawn on a wall or a ceiling stands out from it.
const OUTCROP: f64 = 1.0;
/// Metres: the least side of a room.
const SMALLEST_ROOM: f64 = 1.0;
pub(super) const FLOOR_COLOR: &str = "#b9bfc7";

pub(crate) struct Draw {
    /// What has been drawn so far, for its sizes.
    pub frame: Option<Frame>,
    pub(super) hit: Hit,
    pixel: DVec2,
    ids: Ids,
    made: Selection,
}

/// What a drag makes.
pub(crate) struct Plan {
    pub frame: Frame,
    pub blocks: Vec<Block>,
}

impl Plan {
    pub fn single(frame: Frame, shape: Shape) -> Self {
        Self { frame, blocks: vec![frame.block(shape)] }
    }
}

impl Editor {
    pub(super) fn start_draw(&mut self, pixel: DVec2) -> Result<Gesture, Problem> {
        let fills_doorway = self.tool == Tool::ClosedDoor && self.doorway_at(pixel).is_some();
        let hit = if fills_doorway { self.pick(pixel) } else { self.surface(pixel) };
        let Some(hit) = hit else { return Ok(Gesture::Idle) };
        if self.is_cutting() && !fills_doorway && !self.is_side() {
            self.require_cuttable(&hit)?;
        }
        if self.tool == Tool::Ladder && !hit.is_upright() {
            return Err(Problem::new("", "click the side of a wall or a ledge for a ladder"));
        }
        Ok(Gesture::Draw(Box::new(Draw {
            frame: None,
            hit,
            pixel,
            ids: self.ids.fork(),
            made: Selection::new(),
        })))
    }

    pub(super) fn follow_draw(&mut self, draw: &mut Draw, pixel: DVec2) -> Result<(), Problem> {
        let hit = &draw.hit;
        let plan = match self.tool {
            Tool::Door | Tool::Window => self.plan_door(hit, pixel),
            Tool::ClosedDoor => self.plan_closed_door(hit, pixel),
            Tool::Ladder if !self.is_side() => self.plan_ladder(hit, pixel),
            _ if draw.frame.is_none() && !self.has_left(draw.pixel) => None,
            _ if self.is_side() => self.plan_from_side(hit, pixel),
            Tool::Opening => self.plan_opening(hit, pixel),
            Tool::Ramp | Tool::Stairs => self.plan_slope(hit, pixel),
            Tool::Water | Tool::Zone => self.plan_region(hit, pixel),
            Tool::Room => self.plan_room(hit, pixel),
            Tool::Floor => self.plan_floor(hit, pixel),
            Tool::Wall => self.plan_wall(hit, pixel),
            Tool::Cylinder => self.plan_cylinder(hit, pixel),
            _ => self.plan_box(hit, pixel),
        };
        let Some(Plan { frame, mut blocks }) = plan else { return Ok(()) };
        let mut ids = draw.ids;
        let group = match self.tool {
            Tool::Room if !self.is_side() => ids.named(ROOM),
            _ if blocks.len() > 1 && self.tool != Tool::ClosedDoor => ids.named("group"),
            _ => String::new(),
        };
        for block in &mut blocks {
            (block.id, block.group) = (ids.plain(), group.clone());
        }
        // A door stands for its doorway too.
        let made = blocks.iter().filter(|block| !block.cut || blocks.len() == 1).map(Listed::thing).collect();
        // The first floor of a level brings the start, so that players appear at once.
        let lacks_start = self.level().start.is_none() || draw.made.contains(&Thing::Start);
        let is_floor = self.tool == Tool::Floor || (self.tool == Tool::Box && self.is_side());
        let start = (lacks_start && (is_floor || self.tool == Tool::Room)).then(|| Start {
            at: tidy_point(frame.at.with_y(if is_floor { frame.top() } else { frame.at.y })),
            yaw: if self.is_side() { 90.0 } else { 0.0 },
        });
        self.document.preview(self.document.putting(Items { blocks, start, ..Items::default() }))?;
        (draw.frame, draw.made) = (Some(frame), made);
        draw.made.extend(start.map(|_| Thing::Start));
        Ok(())
    }

    pub(super) fn finish_draw(&mut self, draw: &Draw) -> Result<(), Problem> {
        if draw.frame.is_some() && draw.made.is_empty() {
            return Err(Problem::new("", "nothing was added, because this is already built"));
        }
        self.commit();
        self.selection = draw.made.iter().filter(|thing| **thing != Thing::Start).cloned().gather();
        Ok(())
    }

    /// Where something drawn at a hit stands: on the face, or for a side at the foot of it.
    pub(crate) fn footing(&self, hit: &Hit) -> DVec3 {
        if self.is_side() {
            return hit.point;
        }
        let is_wall_in_plan = self.camera.projection() == Projection::Top && self.wall_top(hit).is_some();
        if hit.is_upright() || hit.sliced || is_wall_in_plan { self.foot_of(hit) } else { hit.point }
    }

    pub(super) fn foot_of(&self, hit: &Hit) -> DVec3 {
        let base = self.frame_hit(hit).map_or(0.0, |frame| frame.at.y);
        let floor = hit.is_upright().then(|| self.floor_below(hit.point + hit.normal * 0.2)).flatten();
        hit.point.with_y(floor.unwrap_or(base).max(base))
    }

    pub(super) fn frame_hit(&self, hit: &Hit) -> Option<Frame> {
        self.document.frame(hit.thing.as_ref()?)
    }

    /// The wall whose top was hit.
    pub(super) fn wall_top(&self, hit: &Hit) -> Option<Frame> {
        self.frame_hit(hit).filter(|frame| frame.is_wall() && hit.normal.y > 0.9)
    }

    /// The snapped corners of a drag over the plane of two directions.
    pub(super) fn rectangle(
        &self,
        from: DVec3,
        directions: [DVec3; 2],
        pixel: DVec2,
    ) -> Option<(DVec3, DVec3)> {
        let (snap, raw) = (self.snap(), self.on_plane(pixel, from, directions[0].cross(directions[1]))?);
        let start = snap.point(from, directions);
        Some((
            start,
            apart(start, snap.point(raw, directions), raw - from, directions, snap.step().min(THIN)),
        ))
    }

    /// The same for the corners of rooms, which are drawn to the middle of walls.
    fn room_area(&self, from: DVec3, pixel: DVec2) -> Option<Bounds> {
        let (snap, raw) = (self.snap(), self.on_plane(pixel, from, DVec3::Y)?.with_y(from.y));
        let start = snap.wall_point(from);
        Some(Bounds::around([start, apart(start, snap.wall_point(raw), raw - from, LEVEL, SMALLEST_ROOM)]))
    }

    fn plan_box(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let frame = if hit.is_upright() {
            let out = hit.normal.with_y(0.0).normalize();
            let (from, to) = self.rectangle(hit.point, [DVec3::Y.cross(out), DVec3::Y], pixel)?;
            Frame::spanning(from, to + out * OUTCROP, yaw_of(out) % 90.0)
        } else {
            let (from, to) =
                self.rectangle(if hit.sliced { self.foot_of(hit) } else { hit.point }, LEVEL, pixel)?;
            let sides = (to - from).xz().abs();
            // A long thin box is a wall; any other is as high as a crate of its size, up to a player's head.
            let height = match sides.min_element() {
                _ if hit.normal.y < 0.0 => -OUTCROP,
                thin if thin <= THIN && sides.max_element() >= 2.0 => self.document.storey(),
                side => self.snap().length(side).clamp(1.0, 2.0),
            };
            Frame::spanning(from, to + DVec3::Y * height, 0.0)
        };
        Some(Plan::single(frame, Shape::Box))
    }

    fn plan_cylinder(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let (from, to) = self.rectangle(self.footing(hit), LEVEL, pixel)?;
        let width = (to - from).xz().abs().max_element();
        let to = if self.modifiers.shift { to } else { from + (to - from).signum().with_y(0.0) * width };
        Some(Plan::single(
            Frame::spanning(from, to + DVec3::Y * self.document.storey(), 0.0),
            Shape::Cylinder,
        ))
    }

    fn plan_floor(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let area = self
            .room_area(if hit.is_upright() || hit.sliced { self.foot_of(hit) } else { hit.point }, pixel)?;
        let frame = Frame::around(Bounds { min: area.min - DVec3::Y * THICKNESS, ..area });
        Some(Plan { frame, blocks: self.floor_blocks(area).collect() })
    }

    fn floor_blocks(&self, area: Bounds) -> impl Iterator<Item = Block> {
        boxes(self.document.floor_parts(area), "Floor")
            .map(|floor| Block { color: Some(FLOOR_COLOR.to_owned()), ..floor })
    }

    fn plan_wall(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let (snap, foot) = (self.snap(), self.footing(hit));
        let from = snap.wall_point(foot);
        let run = (snap.wall_point(self.on_plane(pixel, foot, DVec3::Y)?) - from).with_y(0.0);
        let straight = run.project_onto(nearest_axis(run));
        let is_straight = self.modifiers.shift || run.distance(straight) <= run.length() * 0.12;
        let run = Some(if is_straight { straight } else { run }).filter(|run| run.length() > 0.01)?;
        let size = DVec3::new(THICKNESS, self.document.storey(), run.length());
        let frame = Frame { at: from + run / 2.0, size, yaw: yaw_of(run) };
        let blocks = if is_straight {
            boxes(self.document.wall_parts(from, from + run, THICKNESS / 2.0), "Wall").collect()
        } else {
            vec![Block { name: "Wall".to_owned(), ..frame.block(Shape::Box) }]
        };
        Some(Plan { frame, blocks })
    }

    fn plan_room(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let area = self.upper_storey(hit, pixel).or_else(|| {
            self.room_area(
                if self.wall_top(hit).is_some() { self.foot_of(hit) } else { self.footing(hit) },
                pixel,
            )
        })?;
        let (a, c) = (area.min, area.max);
        let (b, d) = (a.with_x(c.x), c.with_x(a.x));
        // The walls along x take the corners.
        let sides = [(a, b, 0.5), (d, c, 0.5), (a, d, -0.5), (b, c, -0.5)];
        let walls = sides.map(|(from, to, beyond)| self.document.wall_parts(from, to, beyond * THICKNESS));
        let frame = Frame::spanning(a, c + DVec3::Y * self.document.storey(), 0.0);
        Some(Plan { frame, blocks: self.floor_blocks(area).chain(boxes(walls.concat(), "Wall")).collect() })
    }

    /// From the top of a room's wall, a drag over that room makes a storey, and a drag away from it a neighbour.
    fn upper_storey(&self, hit: &Hit, pixel: DVec2) -> Option<Bounds> {
        let wall = self.wall_top(hit).filter(|_| !hit.sliced)?;
        let area = self.room_area(hit.point, pixel)?;
        let group = self.document.aids(hit.thing.as_ref()?).group;
        if group.is_empty() {
            return (self.camera.projection() == Projection::Perspective).then_some(area);
        }
        let around = self.document.solids_near(grown(wall.bounds(), DVec3::splat(THIN)));
        let room = around.filter(|block| block.group == group).map(|block| Frame::of_block(block).bounds());
        let start = self.snap().wall_point(hit.point);
        let inward = start + (Frame::around(area).at - start).signum() * THIN - DVec3::Y * THIN;
        contains(room.fold(Bounds::EMPTY, Bounds::union), inward).then_some(area)
    }
}

/// The directions of level ground.
pub(crate) const LEVEL: [DVec3; 2] = [DVec3::X, DVec3::Z];

/// Moves `to` until it is `least` from `from` along each direction, on the side that the pointer `went`.
fn apart(from: DVec3, to: DVec3, went: DVec3, directions: [DVec3; 2], least: f64) -> DVec3 {
    let side = |direction: DVec3| match (to - from).dot(direction) {
        length if length.abs() >= least.min(0.1) => direction * length.abs().max(least).copysign(length),
        _ => direction * least.copysign(went.dot(direction)),
    };
    from + side(directions[0]) + side(directions[1])
}

fn boxes(parts: Vec<Bounds>, name: &str) -> impl Iterator<Item = Block> {
    parts.into_iter().map(|part| Block { name: name.to_owned(), ..Frame::around(part).block(Shape::Box) })
}
