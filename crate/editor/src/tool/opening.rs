//! Doors, windows and other openings: cuts that go through one wall or floor and no further.

use footfall_level::{Block, Problem, Shape, Sort};
use footfall_world::solid::{Bounds, uncut};
use glam::{DVec2, DVec3};

use super::draw::{LEVEL, Plan};
use crate::frame::{Frame, HAIR, THIN, grown, yaw_of};
use crate::pick::Hit;
use crate::room::THICKNESS;
use crate::thing::Listed;
use crate::{Editor, Ray, Thing, Tool};

/// Metres that a cut stands out of each face of its wall, so that rounding leaves no film over the hole.
const PROUD: f64 = 0.01;
/// Metres. Walls with no more than this between them are cut as one.
const CAVITY: f64 = 0.05;

/// A wall, seen from one side.
struct Wall {
    frame: Frame,
    /// On the near face.
    point: DVec3,
    out: DVec3,
    along: DVec3,
    thickness: f64,
}

impl Wall {
    /// Through the wall, between two places along it and two heights.
    fn cut(&self, (left, right): (f64, f64), (bottom, top): (f64, f64), name: &str) -> Plan {
        let corner = |along: f64, y, out: f64| {
            (self.along * along + self.out * (self.point.dot(self.out) + out)).with_y(y)
        };
        let (from, to) = (corner(left, bottom, PROUD), corner(right, top, -self.thickness - PROUD));
        hole(Frame::spanning(from, to, yaw_of(self.out) % 180.0), name)
    }
}

fn hole(frame: Frame, name: &str) -> Plan {
    Plan { frame, blocks: vec![Block { cut: true, name: name.to_owned(), ..frame.block(Shape::Box) }] }
}

impl Editor {
    pub(crate) fn is_cutting(&self) -> bool {
        matches!(self.tool, Tool::Door | Tool::ClosedDoor | Tool::Window | Tool::Opening)
    }

    pub(super) fn require_cuttable(&self, hit: &Hit) -> Result<(), Problem> {
        let is_door = |block: &Block| block.door.is_some();
        let cause = match &hit.thing {
            Some(Thing::Mesh(_)) => "imported meshes cannot be cut",
            Some(thing) if self.document.aids(thing).locked => "this block is locked",
            Some(thing)
                if self.tool == Tool::ClosedDoor && self.document.as_block(thing).is_some_and(is_door) =>
            {
                "there is a door here already"
            }
            None if self.tool == Tool::Opening => "start the drag on a wall or a floor",
            _ if self.tool != Tool::Opening && self.wall(hit).is_none() => {
                "click a wall for a door or a window"
            }
            _ => return Ok(()),
        };
        Err(Problem::new("", cause))
    }

    /// Where a click would put a door or a window.
    pub(crate) fn door_at(&self, pixel: DVec2) -> Option<Frame> {
        if let Some(doorway) = self.doorway_at(pixel).filter(|_| self.tool == Tool::ClosedDoor) {
            return Some(Frame::of_block(doorway));
        }
        if self.is_side() {
            return self.plan_side_door(pixel).map(|plan| plan.frame);
        }
        let hit = self
            .surface(pixel)
            .filter(|hit| self.tool != Tool::Opening && self.require_cuttable(hit).is_ok())?;
        self.plan_door(&hit, pixel).map(|plan| plan.frame)
    }

    pub(super) fn plan_door(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        if self.is_side() {
            return self.plan_side_door(pixel);
        }
        let (wall, player) = (self.wall(hit)?, &self.level().player);
        let (base, top) = (wall.frame.at.y, wall.frame.top());
        // A landing in front of the wall is the sill, if a door above it fits.
        let landing =
            self.floor_below(wall.point + wall.out * 0.2).filter(|floor| floor + player.height <= top);
        let floor = landing.unwrap_or(base).max(base);
        let width = (2.0 * player.radius + 0.65).max(1.25);
        let (name, width, heights) = if self.tool != Tool::Window {
            ("Door", width, (floor, floor + (player.height + 0.45).max(2.25)))
        } else {
            (
                "Window",
                width + 0.25,
                (floor + (player.eye - 0.6).max(player.step + 0.3), floor + player.eye + 0.6),
            )
        };
        let bottom = heights.0.min(floor + (top - floor) / 2.0);

        let (low, high) = wall.frame.span(wall.along);
        let margin = (width / 2.0 + THICKNESS).min((high - low) / 2.0);
        let wanted = self.snap().length(self.on_plane(pixel, hit.point, hit.normal)?.dot(wall.along));
        let middle = wanted.max(low + margin).min(high - margin);
        Some(wall.cut(
            (middle - width / 2.0, middle + width / 2.0),
            (bottom, heights.1.max(bottom + 0.1).min(top)),
            name,
        ))
    }

    pub(super) fn plan_opening(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let frame = self.frame_hit(hit)?;
        let Some(wall) = self.wall(hit) else {
            let (from, to) = self.rectangle(hit.point, LEVEL, pixel)?;
            return Some(hole(
                Frame::spanning(from.with_y(frame.at.y), to.with_y(frame.top()), 0.0),
                "Opening",
            ));
        };
        let (from, to) = self.rectangle(
            hit.point,
            [wall.along, if hit.is_upright() { DVec3::Y } else { wall.out }],
            pixel,
        )?;
        let within = |y: f64| y.clamp(frame.at.y, frame.top());
        let heights =
            if hit.is_upright() { (within(from.y), within(to.y)) } else { (frame.at.y, frame.top()) };
        let along = (from.dot(wall.along), to.dot(wall.along));
        ((heights.0 - heights.1).abs() > HAIR).then(|| wall.cut(along, heights, "Opening"))
    }

    /// The wall whose side or top was hit.
    fn wall(&self, hit: &Hit) -> Option<Wall> {
        let block = self.document.as_block(hit.thing.as_ref()?)?;
        let frame = Frame::of_block(block);
        // The side of a doorway or the end of a wall stands for the wall itself.
        let is_face = hit.is_upright() && !(frame.is_wall() && hit.normal.dot(frame.across()).abs() < 0.1);
        let (point, out) = if is_face {
            (hit.point, hit.normal.with_y(0.0).normalize())
        } else {
            let out = frame.is_wall().then(|| frame.across())?;
            let point = hit.point + out * (frame.span(out).1 - hit.point.dot(out));
            (point.with_y(frame.at.y + frame.size.y.min(1.0) / 2.0), out)
        };
        Some(Wall {
            frame,
            point,
            out,
            along: DVec3::Y.cross(out),
            thickness: self.thickness(block, point, out),
        })
    }

    /// How far a block goes on behind its face, with the thin walls that lie back to back with it.
    fn thickness(&self, block: &Block, point: DVec3, out: DVec3) -> f64 {
        let ray = Ray { origin: point, direction: -out };
        let (back, _) = Frame::of_block(block).span(out);
        let reach = grown(Bounds::around([point, ray.at(point.dot(out) - back + THIN)]), DVec3::splat(HAIR));
        let is_lining = |other: &&Block| {
            let (low, high) = Frame::of_block(other).span(out);
            high - low <= THIN && other.id() != block.id()
        };
        let pieces = self
            .document
            .solids_near(reach)
            .filter(is_lining)
            .chain([block])
            .flat_map(|own| uncut(own).pieces);
        let mut spans: Vec<(f64, f64, DVec3)> =
            pieces.filter_map(|piece| ray.through_piece(&piece)).collect();
        spans.order_by(|a, b| a.0.total_cmp(&b.0));
        let depth =
            spans.into_iter().fold(
                0.0,
                |depth: f64, (enter, leave, _)| {
                    if enter <= depth + CAVITY { depth.max(leave) } else { depth }
                },
            );
        if depth > HAIR { depth } else { point.dot(out) - back }
    }
}
