//! Placing entities, the start, notes, the figure and the sketch; brushing types; measuring.

use footfall_level::{Entity, Note, Problem, Sketch, Start};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use super::Gesture;
use super::draw::LEVEL;
use crate::document::{Ids, Selection};
use crate::frame::{contains, grown, tidy, tidy_point, tidy_yaw, yaw_of};
use crate::items::Items;
use crate::{Editor, Property, Reply, Request, Stock, Thing, Tool};

/// Metres from a wall at which a click on it places a thing.
const STAND_OFF: f64 = 0.75;

pub(crate) struct Place {
    ids: Ids,
    pixel: DVec2,
    made: Selection,
}

impl Place {
    pub fn new(ids: Ids, pixel: DVec2) -> Self {
        Self { ids, pixel, made: Selection::new() }
    }
}

impl Editor {
    /// Where something put at a pixel stands: on the grid, unless that is inside a wall.
    pub(crate) fn standing_point(&self, pixel: DVec2) -> Option<DVec3> {
        if self.is_side() {
            return self.side_standing_point(pixel);
        }
        let hit = self.surface(pixel)?;
        let point = if hit.is_upright() {
            self.foot_of(&hit) + hit.normal.with_y(0.0) * STAND_OFF
        } else {
            self.footing(&hit)
        };
        let snapped = self.snap().to_grid(point);
        let waist = snapped + DVec3::Y * 0.5;
        let is_in_wall = self.document.solids_near(Bounds::around([waist])).any(|block| {
            let pieces = &self.document.scene.blocks[&block.id].solid.pieces;
            pieces.iter().any(|piece| contains(grown(piece.bounds, DVec3::splat(0.01)), waist))
        });
        // On a ramp, a stair or an edge, the grid's point has another height.
        let floor = self.floor_below(waist).filter(|floor| (floor - point.y).abs() <= 0.5 && !is_in_wall);
        let on_ground = hit.thing.is_none().then_some(snapped);
        Some(tidy_point(floor.map(|floor| snapped.with_y(floor)).or(on_ground).unwrap_or(point)).into())
    }

    pub(super) fn follow_place(&mut self, place: &mut Place, pixel: DVec2) -> Result<(), Problem> {
        // The start stays where it was pressed, and the drag turns it.
        let Some(point) = self.standing_point(if self.tool == Tool::Start && !self.is_side() {
            place.pixel
        } else {
            pixel
        }) else {
            return Ok(());
        };
        let (at, mut ids, mut items) = (point.to_array(), place.ids, Items::default());
        match self.tool {
            Tool::Figure => self.figure = Some(point),
            Tool::Note => {
                let pinned = self.surface(pixel).map_or(at, |hit| tidy_point(hit.point));
                items.notes.push(Note { id: ids.plain(), at: pinned, text: String::new() });
            }
            Tool::Start => {
                let toward = self.on_plane(pixel, point, DVec3::Y).filter(|_| self.has_left(place.pixel));
                let yaw = toward.map(|toward| tidy_yaw(self.snap().angle(yaw_of(toward - point))));
                items.start =
                    Some(Start { at, yaw: yaw.or(self.level().start.map(|start| start.yaw)).unwrap_or(0.0) });
            }
            Tool::Stock => items.entities.push(self.stocked(&mut ids, at)),
            _ => items.entities.push(Entity {
                name: self.document.name_for(&self.entity_type),
                ..Entity::new(ids.named(&self.entity_type), &self.entity_type, at)
            }),
        }
        let made = items.things().collect();
        self.document.preview(self.document.putting(items))?;
        place.made = made;
        Ok(())
    }

    pub(super) fn finish_place(&mut self, place: Place) -> Reply {
        self.commit();
        if place.made.is_empty() {
            return Reply::default();
        }
        self.selection = place.made;
        if self.tool == Tool::Stock && self.stock == Stock::Teleporter {
            self.gesture = Gesture::Picking(Property::Destination);
        }
        if self.tool != Tool::Note {
            return Reply::default();
        }
        self.tool = Tool::Select;
        Request::Focus { property: Property::Text }.into()
    }

    /// What the brush would mark at a pixel.
    pub(crate) fn brush_target(&self, pixel: DVec2) -> Option<Thing> {
        let marker =
            self.pick(pixel).and_then(|hit| hit.thing).filter(|thing| matches!(thing, Thing::Entity(_)));
        marker
            .or_else(|| self.cast(self.camera.ray(pixel))?.thing)
            .filter(|thing| self.document.aids(thing).is_free())
    }

    pub(super) fn brush(&mut self, pixel: DVec2) -> Result<(), Problem> {
        let Some(thing) = self.brush_target(pixel) else { return Ok(()) };
        // A stroke from crate to crate crosses the floor, which only a stroke that starts there is meant for.
        if self.document.is_pending() && self.document.frame(&thing).is_some_and(|frame| frame.is_floor()) {
            return Ok(());
        }
        let things = Selection::from([thing]);
        let edit = if self.modifiers.ctrl {
            let entities = self.document.brushed_onto(&things).cloned().collect();
            self.document.removing(&Items { entities, ..Items::default() })
        } else {
            let items = self.tagged(&things, &self.entity_type.clone(), self.modifiers.shift);
            self.document.putting(items)
        };
        self.document.extend(edit)
    }

    pub(crate) fn measuring_point(&self, pixel: DVec2) -> Option<DVec3> {
        let hit = self.surface(pixel)?;
        let along = DVec3::Y.cross(hit.normal).normalize_or_zero();
        Some(self.snap().point(hit.point, if hit.is_upright() { [along, DVec3::Y] } else { LEVEL }))
    }

    pub(crate) fn lay_sketch(&mut self, image: String, pixels: DVec2) -> Result<(), Problem> {
        self.settle();
        if !(pixels.is_finite() && pixels.min_element() >= 1.0) {
            return Err(Problem::new("sketch", "the picture has no size"));
        }
        let longest = (self.camera.view_height() * 0.8).round().clamp(1.0, 1_000.0);
        let size = (pixels * longest / pixels.max_element()).to_array().map(|side| tidy(side).max(0.01));
        let at = tidy_point(self.snap().to_grid(self.camera.target()).with_y(0.0));
        let sketch =
            Sketch { at, size, yaw: 0.0, opacity: 0.6, locked: false, hidden: false, image: image.into() };
        self.add(Items { sketch: Some(sketch), ..Items::default() }, None)
    }
}
