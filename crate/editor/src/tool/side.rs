//! The tools as they work in the side view, where everything is drawn in the plane z = 0.

use footfall_level::{Block, Shape, Volume};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use super::draw::{FLOOR_COLOR, Plan};
use super::fixtures::region;
use crate::frame::{Frame, HAIR, grown, nearest_axis, tidy_point, turned};
use crate::pick::Hit;
use crate::{Editor, Ray, Thing, Tool};

/// The directions of the plane.
pub(crate) const UPRIGHT: [DVec3; 2] = [DVec3::X, DVec3::Y];
/// Metres from the front of a new block to its back.
const DEPTH: f64 = 2.0;
/// Metres: the thickness of a room's shell, and of a floor or a wall that is drawn as a line.
const SHELL: f64 = 0.5;
/// Metres above a floor within which something that is placed comes down on it.
const SETTLES: f64 = 1.25;
/// The most blocks, one on another, that something placed inside them climbs.
const STACK: usize = 64;

impl Editor {
    /// What a drag with the present tool makes.
    pub(super) fn plan_from_side(&self, hit: &Hit, pixel: DVec2) -> Option<Plan> {
        let (from, mut to) = self.rectangle(hit.point, UPRIGHT, pixel)?;
        if self.tool == Tool::Floor && (self.on_plane(pixel, from, DVec3::Z)?.y - hit.point.y).abs() < SHELL {
            to.y = from.y - SHELL;
        }
        let area = Bounds::around([from, to]);
        let frame = slab(area, DEPTH);
        let named =
            |name: &str, area: Bounds| Block { name: name.to_owned(), ..slab(area, DEPTH).block(Shape::Box) };
        let floor = |area: Bounds| Block { color: Some(FLOOR_COLOR.to_owned()), ..named("Floor", area) };
        let blocks = match self.tool {
            Tool::Floor => vec![floor(area)],
            Tool::Wall => vec![named("Wall", area)],
            Tool::Room => {
                let (inner, outer) = (area, grown(area, DVec3::new(SHELL, SHELL, 0.0)));
                vec![
                    floor(Bounds { max: outer.max.with_y(inner.min.y), ..outer }),
                    named("Ceiling", Bounds { min: outer.min.with_y(inner.max.y), ..outer }),
                    named(
                        "Wall",
                        Bounds::around([inner.min.with_x(outer.min.x), inner.max.with_x(inner.min.x)]),
                    ),
                    named(
                        "Wall",
                        Bounds::around([inner.min.with_x(inner.max.x), inner.max.with_x(outer.max.x)]),
                    ),
                ]
            }
            Tool::Ramp | Tool::Stairs => {
                let rises_rightward = (to.x > from.x) == (to.y > from.y);
                let size = DVec3::new(DEPTH, frame.size.y, frame.size.x);
                let flight = Frame { size, yaw: if rises_rightward { 90.0 } else { 270.0 }, ..frame };
                vec![flight.block(if self.tool == Tool::Ramp { Shape::Ramp } else { Shape::Stairs })]
            }
            Tool::Opening => return Some(self.hole_through(area, "Opening")),
            Tool::Water => return Some(region(frame, Volume::Water, "Water".to_owned())),
            Tool::Ladder => return Some(region(frame, Volume::Ladder, "Ladder".to_owned())),
            Tool::Zone => return Some(region(frame, Volume::Zone, self.document.name_for_zone())),
            Tool::Cylinder => vec![frame.block(Shape::Cylinder)],
            _ => vec![frame.block(Shape::Box)],
        };
        Some(Plan { frame, blocks })
    }

    /// A door on the floor beside the block under a pixel, or a window at that pixel's height.
    pub(super) fn plan_side_door(&self, pixel: DVec2) -> Option<Plan> {
        let hit = self.cast(self.camera.ray(pixel))?;
        let wall = Frame::of_block(self.document.as_block(hit.thing.as_ref()?)?).bounds();
        let height = self.level().player.height;
        let (name, bottom, tall) = if self.tool == Tool::Door {
            let beside = [wall.min.x - 0.2, wall.max.x + 0.2].map(|x| DVec3::new(x, hit.point.y, 0.0));
            let sill =
                beside.into_iter().filter_map(|point| self.floor_below(point)).fold(wall.min.y, f64::max);
            ("Door", sill, height + 0.45)
        } else {
            ("Window", self.snap().length(hit.point.y - height / 4.0), height / 2.0)
        };
        Some(
            self.hole_through(
                Bounds { min: wall.min.with_y(bottom), max: wall.max.with_y(bottom + tall) },
                name,
            ),
        )
    }

    /// A cut that is deep enough for every block in a rectangle of the plane.
    fn hole_through(&self, area: Bounds, name: &str) -> Plan {
        let area = Bounds { min: area.min.with_z(0.0), max: area.max.with_z(0.0) };
        let spans = self.document.solids_near(area).map(|block| Frame::of_block(block).span(DVec3::Z));
        let depth = spans.map(|(back, front)| 2.0 * front.max(-back)).fold(DEPTH, f64::max);
        let frame = slab(area, depth + 0.02);
        Plan { frame, blocks: vec![Block { cut: true, name: name.to_owned(), ..frame.block(Shape::Box) }] }
    }

    /// Where something put at a pixel stands: on the block that is there or just below, or else in the air.
    pub(super) fn side_standing_point(&self, pixel: DVec2) -> Option<DVec3> {
        let raw = self.surface(pixel)?.point;
        let point = self.out_of_blocks(raw.with_x(self.snap().length(raw.x)));
        let floor = self.floor_below(point).filter(|floor| point.y - floor <= SETTLES);
        Some(tidy_point(point.with_y(floor.unwrap_or(self.snap().length(point.y)))).into())
    }

    /// The first point at or above this one that is in no block.
    pub(crate) fn out_of_blocks(&self, mut point: DVec3) -> DVec3 {
        for _ in 0..STACK {
            let up = Ray { origin: point, direction: DVec3::Y };
            let blocks =
                self.document.solids_near(Bounds::around([point])).filter(|block| block.stops_walk());
            let pieces = blocks.flat_map(|block| &self.document.scene.blocks[&block.id].solid.pieces);
            let mut ways_out = pieces.filter_map(|piece| up.through_piece(piece));
            let Some((_, leave, _)) = ways_out.find(|&(enter, leave, _)| enter <= HAIR && leave > HAIR)
            else {
                break;
            };
            point.y += leave;
        }
        point
    }

    /// The way that a block's edge nearest to a point faces.
    pub(super) fn nearest_edge(&self, thing: &Thing, point: DVec3) -> Option<DVec3> {
        let frame = self.document.frame(thing)?;
        let gap = |way: &DVec3| frame.span(*way).1 - point.dot(*way);
        frame.edges().into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// What the idle tool does here, where that differs from the other views.
    pub(super) fn side_hint(&self) -> Option<&'static str> {
        Some(match self.tool {
            _ if !self.is_side() || self.navigation.flying => return None,
            Tool::Select if self.level().blocks.is_empty() && self.level().meshes.is_empty() => {
                "Choose Box, then drag to draw a platform"
            }
            Tool::Select if !self.selection.is_empty() => "Drag to move · Handles resize · Arrows nudge",
            Tool::Select => {
                "Click or drag to select · Point at a floor for its jumps · Space-drag pans · Scroll zooms"
            }
            Tool::Hand => "Drag to pan · Scroll or pinch zooms",
            Tool::Box | Tool::Floor => "Drag to draw a platform",
            Tool::Wall => "Drag from the foot of the wall to its top",
            Tool::Room => "Drag to draw a room, with a floor, walls and a ceiling",
            Tool::Ramp | Tool::Stairs => "Drag from the bottom to the top",
            Tool::Outline => "Outlines are drawn from above: leave the side view",
            Tool::Opening => "Drag over blocks to cut an opening",
            Tool::Water | Tool::Ladder | Tool::Zone => "Drag from one corner to the other",
            Tool::Push => "Drag an edge to push or pull it",
            Tool::Start => "Click where players start",
            _ => return None,
        })
    }
}

impl Frame {
    /// The ways that its edges face from the side, in order of turning.
    pub(crate) fn edges(self) -> [DVec3; 4] {
        let right = turned(nearest_axis(turned(DVec3::X, -self.yaw)), self.yaw);
        [right, DVec3::Y, -right, DVec3::NEG_Y]
    }
}

/// A rectangle of the plane, as deep behind it as before it.
fn slab(area: Bounds, depth: f64) -> Frame {
    Frame::around(grown(area, DVec3::Z * depth / 2.0))
}
