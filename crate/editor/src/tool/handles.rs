//! Where the selection's handles are.

use glam::{DVec2, DVec3};

use super::anchor::Anchor;
use crate::frame::turned;
use crate::{Editor, HandleKind, PointerKind, Projection, Thing, Tool};

/// Pixels between the selection and its handles, which leaves even a small thing free to be dragged.
const GAP: f64 = 14.0;
/// The same, for the handles that lift and turn.
const STALK: f64 = 46.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grip {
    pub kind: HandleKind,
    pub at: DVec3,
    /// The point of the selection that it stands off from.
    pub root: DVec3,
    /// The ways that the sides which it pulls face.
    pub directions: Vec<DVec3>,
    /// The point of a rule that it moves, in place of the selection.
    pub anchor: Option<Anchor>,
}

impl Editor {
    pub(crate) fn grips(&self) -> Vec<Grip> {
        let things = if self.tool == Tool::Select { self.unlocked() } else { return Vec::new() };
        let Some(frame) = self.document.frame_of_all(&things) else { return Vec::new() };
        let (resizes, turns) = match things.first().filter(|_| things.len() == 1) {
            Some(Thing::Note(_)) => (false, false),
            Some(Thing::Start) => (false, true),
            Some(Thing::Entity(id)) => {
                (true, self.document.entity(id).is_some_and(|own| own.vision.is_some()))
            }
            _ => (true, true),
        };
        let grip = |kind, sides: DVec3, pulls: &[DVec3], pixels: f64| {
            let root = frame.point(sides);
            let directions: Vec<DVec3> = pulls.iter().map(|&side| turned(side, frame.yaw)).collect();
            let away = directions.iter().sum::<DVec3>() * pixels * self.camera.metres_per_pixel(root);
            Grip { kind, at: root + away, root, directions, anchor: None }
        };
        let only = things.first().filter(|_| things.len() == 1);
        let mut grips = only.map_or_else(Vec::new, |thing| self.anchor_grips(thing));
        if self.is_side() {
            let sides = frame.edges().map(|way| turned(way, -frame.yaw).round());
            for (index, side) in sides.into_iter().enumerate().filter(|_| resizes) {
                let next = sides[(index + 1) % sides.len()];
                grips.push(grip(HandleKind::Side, side, &[side], GAP));
                grips.push(grip(HandleKind::Corner, side + next, &[side, next], GAP));
            }
            return grips;
        }
        if resizes {
            for side in [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z] {
                let next = turned(side, 90.0);
                grips.push(grip(HandleKind::Side, side - DVec3::Y, &[side], GAP));
                grips.push(grip(HandleKind::Corner, side + next - DVec3::Y, &[side, next], GAP));
            }
        }
        if turns {
            grips.push(grip(HandleKind::Turn, DVec3::Z - DVec3::Y, &[DVec3::Z], STALK));
        }
        if self.camera.projection() == Projection::Perspective {
            // Seen from above, a height is foreshortened.
            let stretch = 1.0 / self.camera.up().y.max(0.3);
            if resizes && frame.size.y > 0.0 {
                grips.push(grip(HandleKind::Side, DVec3::Y, &[DVec3::Y], GAP * stretch));
            }
            grips.push(grip(HandleKind::Lift, DVec3::Y, &[DVec3::Y], STALK * stretch));
        }
        grips
    }

    pub(crate) fn grip_at(&self, pixel: DVec2) -> Option<Grip> {
        let reach = if self.pointer_kind == PointerKind::Touch { 16.0 } else { 8.0 };
        let near = self
            .grips()
            .into_iter()
            .filter_map(|grip| Some((self.camera.project(grip.at)?.distance(pixel), grip)));
        near.filter(|(distance, _)| *distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, grip)| grip)
    }
}
