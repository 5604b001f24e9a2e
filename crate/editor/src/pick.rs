//! What lies under the pointer.

use footfall_level::{Block, Entity, Point, Volume};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use crate::frame::{Frame, HAIR, contains, grown};
use crate::thing::Listed;
use crate::{Editor, Ray, Thing, Tool};

/// Pixels: the least radius of a small thing, so that it can be picked from afar.
const SMALLEST: f64 = 9.0;
/// Metres between the top of an entity or the start and its icon.
pub const ICON_CLEARANCE: f64 = 0.7;
/// CSS pixels across an icon.
pub const ICON_PIXELS: f64 = 26.0;
/// Metres from the camera's target beyond which the empty ground is not drawn on.
const HORIZON: f64 = 2_000.0;

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    /// `None` for the empty ground, the plane y = 0.
    pub thing: Option<Thing>,
    pub point: DVec3,
    pub normal: DVec3,
    /// It is where the slice opens a block, and no true face.
    pub sliced: bool,
    distance: f64,
}

impl Hit {
    pub fn is_upright(&self) -> bool {
        self.normal.y.abs() < 0.3
    }
}

impl Editor {
    /// The first shown block or mesh along a ray. Locked ones count, since one can draw on them.
    /// Water, ladders and zones do not.
    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        let document = &self.document;
        let blocks = document.scene.along(ray).filter_map(|id| document.block(id));
        let blocks = blocks
            .filter(|block| !block.cut && block.volume.is_none())
            .filter_map(|block| self.hit_block(ray, block));
        let meshes = document.level().meshes.iter().filter(|mesh| !mesh.hidden).filter_map(|mesh| {
            let hits = document.scene.meshes[&mesh.id].along(ray, mesh).filter_map(|[a, b, c]| {
                let distance =
                    ray.to_triangle([a, b, c]).filter(|&distance| self.is_shown(ray.at(distance).y))?;
                let normal = (b - a).cross(c - a).try_normalize()?;
                let normal = normal * -normal.dot(ray.direction).signum();
                Some(Hit { thing: None, point: ray.at(distance), normal, sliced: false, distance })
            });
            let hit = nearest(hits)?;
            Some(Hit { thing: Some(mesh.thing()), ..hit }).filter(|_| !document.is_previewed(&mesh.thing()))
        });
        nearest(blocks.chain(meshes))
    }

    /// What is drawn on at a pixel: a face, or else the empty ground. From the side it is the plane of play.
    pub(crate) fn surface(&self, pixel: DVec2) -> Option<Hit> {
        if self.is_side() {
            let point = self.camera.ray(pixel).origin.with_z(0.0);
            return Some(Hit {
                thing: None,
                point,
                normal: DVec3::Z,
                sliced: false,
                distance: f64::INFINITY,
            });
        }
        self.cast(self.camera.ray(pixel)).or_else(|| {
            let point = self.on_plane(pixel, DVec3::ZERO, DVec3::Y)?.with_y(0.0);
            Some(Hit { thing: None, point, normal: DVec3::Y, sliced: false, distance: f64::INFINITY })
        })
    }

    /// Where a pixel meets a plane, short of the horizon.
    pub(crate) fn on_plane(&self, pixel: DVec2, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let found = self.camera.ray(pixel).on_plane(point, normal);
        found.filter(|found| found.distance(self.camera.target()) < HORIZON)
    }

    /// The height of the first floor at or below a point.
    pub(crate) fn floor_below(&self, point: DVec3) -> Option<f64> {
        self.cast(Ray { origin: point + DVec3::Y * HAIR, direction: DVec3::NEG_Y }).map(|hit| hit.point.y)
    }

    /// What a click would select. A locked thing hides what is behind it, but is not picked.
    pub(crate) fn pick(&self, pixel: DVec2) -> Option<Hit> {
        let ray = self.camera.ray(pixel);
        let solid = self.cast(ray);
        let in_view = |hit: &Hit| solid.as_ref().is_none_or(|solid| hit.distance <= solid.distance + 0.02);
        let is_free = |hit: &Hit| hit.thing.as_ref().is_some_and(|thing| self.document.aids(thing).is_free());

        // A floor traced over the sketch lies level with it, and is picked first.
        let is_on_top = |hit: &Hit| {
            self.selection.contains(&Thing::Sketch)
                || solid.as_ref().is_none_or(|solid| hit.distance < solid.distance - 0.02)
        };
        let pickable = |hit: &Hit| in_view(hit) && is_free(hit);
        // Icons show through walls.
        (nearest(self.hit_icons(ray).filter(is_free))
            .or_else(|| nearest(self.hit_markers(ray).filter(pickable)))
            .or_else(|| nearest(self.hit_cuts(ray, solid.as_ref()).filter(pickable))))
        .or_else(|| nearest(self.hit_volumes(ray, solid.as_ref()).filter(pickable)))
        .or_else(|| self.hit_sketch(ray).filter(pickable).filter(is_on_top))
        .or_else(|| solid.clone().filter(is_free))
    }

    /// Whether a click at a pixel may go to something that the editor does not know of, such as a player at `point`.
    /// It may where the Select tool would only pick the scenery behind that point.
    pub fn leaves_click(&self, pixel: DVec2, point: DVec3) -> bool {
        /// Metres by which a face may be nearer, and still be the floor under the point.
        const SLACK: f64 = 0.5;
        let ray = self.camera.ray(pixel);
        let is_scenery =
            |hit: Hit| matches!(hit.thing, Some(Thing::Block(_) | Thing::Mesh(_) | Thing::Sketch));
        self.tool == Tool::Select
            && self.grip_at(pixel).is_none()
            && self.pick(pixel).is_none_or(is_scenery)
            && self.cast(ray).is_none_or(|hit| hit.distance + SLACK >= ray.origin.distance(point))
    }

    /// The free things that lie wholly inside a rectangle of the screen.
    pub(crate) fn enclosed(&self, from: DVec2, to: DVec2) -> Vec<Thing> {
        let inside = |corner| {
            self.camera.project(corner).is_some_and(|pixel| pixel.clamp(from.min(to), from.max(to)) == pixel)
        };
        let is_enclosed = |frame: Frame| self.is_shown(frame.at.y) && frame.corners().into_iter().all(inside);
        (self.document.things())
            .filter(|thing| {
                self.document.aids(thing).is_free() && self.document.frame(thing).is_some_and(is_enclosed)
            })
            .collect()
    }

    /// Whether a height is under the slice.
    pub(crate) fn is_shown(&self, height: f64) -> bool {
        self.slice.is_none_or(|slice| height < slice + HAIR)
    }

    pub(crate) fn is_on_icon(&self, entity: &Entity, pixel: DVec2) -> bool {
        let icon = DVec3::from(entity.at) + DVec3::Y * (entity.size[1] + ICON_CLEARANCE);
        self.camera.project(icon).is_some_and(|middle| middle.distance(pixel) <= ICON_PIXELS / 2.0)
    }

    /// What stands in water or in a zone is picked before it, but the floor under it is not.
    fn hit_volumes(&self, ray: Ray, solid: Option<&Hit>) -> impl Iterator<Item = Hit> {
        let document = &self.document;
        let behind = solid.and_then(|hit| document.as_block(hit.thing.as_ref()?));
        let is_bare = behind.is_none_or(|block| Frame::of_block(block).is_floor());
        let blocks = document.scene.along(ray).filter_map(|id| document.block(id));
        (blocks.filter(move |block| {
            !block.cut && block.volume.is_some() && (is_bare || !lies_over_floor(block))
        }))
        .filter_map(move |block| self.hit_block(ray, block))
    }

    fn hit_icons(&self, ray: Ray) -> impl Iterator<Item = Hit> {
        let hit_icon = move |foot: Point, height: f64| {
            let icon = DVec3::from(foot) + DVec3::Y * (height + ICON_CLEARANCE);
            let distance = (icon - ray.origin).dot(ray.direction);
            let (point, radius) = (ray.at(distance), ICON_PIXELS / 2.0 * self.camera.metres_per_pixel(icon));
            let hit = Hit { thing: None, point, normal: DVec3::Y, sliced: false, distance };
            (distance > 0.0 && point.distance(icon) <= radius && self.is_shown(foot[1])).then_some(hit)
        };
        let level = self.level();
        let entities = level.entities.iter().filter_map(move |entity| {
            let hit = hit_icon(entity.at, entity.size[1])?;
            Some(Hit { thing: Some(entity.on.as_ref().map_or_else(|| entity.thing(), Thing::from)), ..hit })
        });
        let start = level.start.and_then(|start| hit_icon(start.at, level.player.height));
        entities.chain(start.map(|hit| Hit { thing: Some(Thing::Start), ..hit }))
    }

    /// Entities that stand alone, notes and the start.
    fn hit_markers(&self, ray: Ray) -> impl Iterator<Item = Hit> {
        let level = self.level();
        let alone = level.entities.iter().filter(|entity| entity.on.is_none());
        let near = alone.filter(move |entity| self.hit_marker(ray, Frame::of_entity(entity)).is_some());
        let markers =
            near.map(Listed::thing).chain(level.notes.iter().map(Listed::thing)).chain([Thing::Start]);
        markers.filter_map(move |thing| {
            let hit = self.hit_marker(ray, self.document.frame(&thing)?)?;
            Some(Hit { thing: Some(thing), ..hit })
        })
    }

    /// Passes over a hole if `solid` stands inside it.
    fn hit_cuts(&self, ray: Ray, solid: Option<&Hit>) -> impl Iterator<Item = Hit> {
        let document = &self.document;
        let standing = solid.and_then(|hit| Some((document.as_block(hit.thing.as_ref()?)?, hit.point)));
        let holds = move |cut: &Block| {
            standing.is_some_and(|(block, point)| {
                document.place_of(&block.id) > document.place_of(&cut.id)
                    && contains(grown(Frame::of_block(cut).bounds(), DVec3::splat(HAIR)), point)
            })
        };
        let blocks = document.scene.along(ray).filter_map(|id| document.block(id));
        blocks.filter(move |block| block.cut && !holds(block)).filter_map(move |cut| self.hit_block(ray, cut))
    }

    fn hit_sketch(&self, ray: Ray) -> Option<Hit> {
        let frame = self.document.frame(&Thing::Sketch)?;
        let point = ray.on_plane(frame.at, DVec3::Y)?;
        let inside = frame.to_local(point).with_y(0.0).abs().cmple(frame.size / 2.0).all();
        let distance = point.distance(ray.origin);
        inside.then_some(Hit { thing: Some(Thing::Sketch), point, normal: DVec3::Y, sliced: false, distance })
    }

    fn hit_block(&self, ray: Ray, block: &Block) -> Option<Hit> {
        if block.hidden || self.document.is_previewed(&block.thing()) {
            return None;
        }
        let pieces = &self.document.scene.blocks[&block.id].solid.pieces;
        let hit =
            nearest(pieces.iter().filter_map(|piece| self.under_slice(ray, ray.through_piece(piece)?)))?;
        Some(Hit { thing: Some(block.thing()), ..hit })
    }

    fn hit_marker(&self, ray: Ray, frame: Frame) -> Option<Hit> {
        let half = (frame.size / 2.0).max(DVec3::splat(SMALLEST * self.camera.metres_per_pixel(frame.at)));
        let (enter, _) = ray.through_bounds(grown(Bounds::around([frame.centre()]), half))?;
        let hit = Hit { thing: None, point: ray.at(enter), normal: DVec3::Y, sliced: false, distance: enter };
        (enter >= 0.0 && self.is_shown(frame.at.y)).then_some(hit)
    }

    /// The first point of a ray's way through a piece that the slice leaves.
    fn under_slice(&self, ray: Ray, (enter, leave, normal): (f64, f64, DVec3)) -> Option<Hit> {
        let sliced = !self.is_shown(ray.at(enter).y);
        let distance = if sliced { (self.slice? - ray.origin.y) / ray.direction.y } else { enter };
        let normal = if sliced { DVec3::Y } else { normal };
        (enter.max(0.0)..=leave + 1e-9).contains(&distance).then(|| Hit {
            thing: None,
            point: ray.at(distance),
            normal,
            sliced,
            distance,
        })
    }
}

pub(crate) fn lies_over_floor(block: &Block) -> bool {
    matches!(block.volume, Some(Volume::Water | Volume::Zone))
}

/// Ties go by id, so that the order of the index never shows.
fn nearest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance).then_with(|| a.thing.cmp(&b.thing)))
}
