//! The points of a rule that can be dragged: a patrol's, a teleporter's destination, and the far end of a moving block's way.

use footfall_level::{Problem, View};
use glam::{DVec2, DVec3};

use super::Gesture;
use super::handles::Grip;
use crate::frame::{Frame, tidy_point};
use crate::items::Items;
use crate::{Editor, HandleKind, Thing};

/// A longer patrol shows the handles of only its first points.
const MOST_POINTS: usize = 200;
/// Pixels. A shorter leg has no handle for a new point.
const SHORTEST_LEG: f64 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Waypoint(usize),
    /// A new point, after this one.
    After(usize),
    Destination,
    Travel,
}

pub(crate) struct AnchorDrag {
    anchor: Anchor,
    items: Items,
    pixel: DVec2,
    held: DVec3,
}

impl Editor {
    /// The handles of the rules of a thing that is selected alone.
    pub(super) fn anchor_grips(&self, thing: &Thing) -> Vec<Grip> {
        let grip =
            |kind, at, anchor| Grip { kind, at, root: at, directions: Vec::new(), anchor: Some(anchor) };
        let mut grips = Vec::new();
        if let Some(block) = self.document.as_block(thing) {
            let top = Frame::of_block(block).point(DVec3::Y);
            grips.extend(
                block.moves.map(|moves| grip(HandleKind::Point, top + DVec3::from(moves.by), Anchor::Travel)),
            );
        }
        let Some(entity) = (if let Thing::Entity(id) = thing { self.document.entity(id) } else { None })
        else {
            return grips;
        };
        grips.extend(entity.teleport.map(|own| grip(HandleKind::Point, own.to.into(), Anchor::Destination)));
        let points =
            || entity.patrol.iter().flat_map(|patrol| &patrol.points).map(|&point| DVec3::from(point));
        // There and back, the two legs lie on one line.
        let legs = if points().count() == 2 { 1 } else { MOST_POINTS };
        for (index, (at, next)) in points().zip(points().cycle().skip(1)).enumerate().take(MOST_POINTS) {
            // Under the icon, a drag moves the entity with its whole route.
            if !self.camera.project(at).is_some_and(|pixel| self.is_on_icon(entity, pixel)) {
                grips.push(grip(HandleKind::Point, at, Anchor::Waypoint(index)));
            }
            if index < legs && at.distance(next) > SHORTEST_LEG * self.camera.metres_per_pixel(at) {
                grips.push(grip(HandleKind::NewPoint, at.midpoint(next), Anchor::After(index)));
            }
        }
        grips
    }

    pub(super) fn start_anchor(&mut self, anchor: Anchor, held: DVec3, pixel: DVec2) -> Gesture {
        Gesture::Anchor(Box::new(AnchorDrag {
            anchor,
            items: self.document.items(&self.unlocked()),
            pixel,
            held,
        }))
    }

    pub(super) fn follow_anchor(&mut self, drag: &AnchorDrag, pixel: DVec2) -> Result<(), Problem> {
        let items =
            if self.has_left(drag.pixel) { self.anchored(drag, pixel) } else { Some(drag.items.clone()) };
        items.map_or(Ok(()), |items| self.document.preview(self.document.putting(items)))
    }

    fn anchored(&self, drag: &AnchorDrag, pixel: DVec2) -> Option<Items> {
        let mut items = drag.items.clone();
        match drag.anchor {
            Anchor::Travel => {
                let by = &mut items.blocks.first_mut()?.moves.as_mut()?.by;
                let is_side = self.level().player.view == View::Side;
                let moved = if by[0] == 0.0 && by[2] == 0.0 && !is_side {
                    DVec3::Y * self.camera.ray(pixel).along_line(drag.held, DVec3::Y)?
                } else {
                    self.on_plane(pixel, drag.held, if is_side { DVec3::Z } else { DVec3::Y })? - drag.held
                };
                *by = tidy_point(DVec3::from(*by) + moved.map(|metres| self.snap().length(metres)));
            }
            Anchor::Waypoint(index) => {
                let (entity, at) = (items.entities.first_mut()?, self.standing_point(pixel)?.to_array());
                let old = std::mem::replace(entity.patrol.as_mut()?.points.get_mut(index)?, at);
                if index == 0 && old == entity.at {
                    entity.at = at;
                }
            }
            Anchor::Destination => super::send(&mut items, self.standing_point(pixel)?.into()),
            Anchor::After(index) => {
                let patrol = items.entities.first_mut()?.patrol.as_mut()?;
                patrol.points.insert(index + 1, self.standing_point(pixel)?.to_array());
            }
        }
        Some(items)
    }

    /// A patrol that is left with one point is no patrol.
    pub(super) fn remove_waypoint(&mut self, index: usize) -> Result<(), Problem> {
        self.change(&self.unlocked(), |items| {
            for entity in &mut items.entities {
                let Some(patrol) = &mut entity.patrol else { continue };
                if patrol.points.remove(index) == entity.at && index == 0 {
                    entity.at = patrol.points.first().copied().unwrap_or(entity.at);
                }
                entity.patrol.take_if(|patrol| patrol.points.len() < 2);
            }
        })
    }
}
