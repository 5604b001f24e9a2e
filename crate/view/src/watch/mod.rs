//! The picture of one player's head: its cone, its way, its ghosts, its candidates and its fog.

mod candidates;
mod course;
mod fight;
mod fog;
mod mental_map;
mod pick;
mod sight;

use std::mem::{replace, take};
use std::rc::Rc;

use footfall_editor::Camera;
use footfall_sim::watch::{Sight, Snapshot};
use glam::DVec3;

pub use self::candidates::term_color;
pub use self::course::Course;
pub use self::fog::Fog;
pub(crate) use self::fog::FogList;
pub use self::mental_map::MapPicture;
pub use self::pick::player_at;
pub use self::sight::eye_camera;
use crate::marker::{Marker, Markers};
use crate::{Color, Look, Overlay, Picture};

/// Blue and orange, which colour-blind eyes tell apart too. The page's legend has the same two.
const OWN: Color = [36, 120, 245, 255];
const CHANGED: Color = [240, 110, 0, 255];
const HALO: Color = [255, 255, 255, 225];
/// Metres above the floor, which clears the noses of stairs.
const LIFT: DVec3 = DVec3::new(0.0, 0.2, 0.0);
/// While the page marks the entities that a player knows of, the rest show this much.
const UNKNOWN_OPACITY: f32 = 0.4;

/// What the renderer draws of a watched player. The default is nothing.
#[derive(Default)]
pub struct Layers {
    pub fog: Fog,
    pub(crate) shows_fog: bool,
    /// Hidden by what stands before it.
    pub(crate) ground: Overlay,
    /// Drawn over everything.
    pub(crate) over: Overlay,
    pub(crate) pawns: Vec<(DVec3, Color)>,
    dims_icons: bool,
}

/// Which layers show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub cone: bool,
    pub fog: bool,
    pub marks: bool,
    pub why: bool,
}

/// A player at one moment.
pub struct Subject<'a> {
    pub seconds: f64,
    pub snapshot: &'a Snapshot,
    pub sight: &'a Sight,
    pub own: &'a Course,
    /// With one, the snapshot and the sight are the changed player's.
    pub changed: Option<&'a Course>,
}

impl Subject<'_> {
    fn color(&self) -> Color {
        if self.changed.is_some() { CHANGED } else { OWN }
    }
}

impl Layers {
    pub(crate) fn icon_opacity(&self) -> f32 {
        if self.dims_icons { UNKNOWN_OPACITY } else { 1.0 }
    }

    /// Shows nothing, but keeps the fog for later.
    pub fn clear(&mut self) {
        *self = Self { fog: take(&mut self.fog), ..Self::default() };
    }

    /// Sizes hold for `camera`.
    pub fn show(&mut self, subject: &Subject<'_>, shown: Shown, camera: &Camera) {
        self.clear();
        (self.shows_fog, self.dims_icons) = (shown.fog, shown.marks);
        let Subject { seconds, snapshot, sight, own, changed } = *subject;
        let (feet, color) = (DVec3::from(sight.feet), subject.color());
        if shown.cone {
            sight::draw_cone(self, sight);
        }
        match changed {
            None => self.path(&own.until(seconds), OWN, 2.5),
            Some(changed) => {
                // The wider shows on both sides where they agree. What is still to come is thinner.
                for (until, scale) in [(f64::INFINITY, 0.5), (seconds, 1.0)] {
                    self.path(&own.until(until), OWN, 6.0 * scale);
                    self.path(&changed.until(until), CHANGED, 3.0 * scale);
                }
                self.pawns.push((own.at(seconds), OWN));
            }
        }
        self.pawns.insert(0, (feet, color));
        sight::draw_ring(&mut self.over, sight, color, camera);
        if shown.marks {
            for (at, ghost) in snapshot.known.iter().filter_map(|known| Some((known.at, known.ghost?))) {
                dashes(&mut self.over, &[at.into(), ghost.into()], [70, 76, 94, 255], camera);
            }
        }
        if shown.why {
            let route: Vec<_> = [sight.feet].iter().chain(&snapshot.route).map(|&at| at.into()).collect();
            dashes(&mut self.over, &route, color, camera);
            self.show_candidates(snapshot, camera);
        }
    }

    fn show_candidates(&mut self, snapshot: &Snapshot, camera: &Camera) {
        if let Some(decision) = &snapshot.decision {
            candidates::draw(&mut self.over, decision, camera);
        }
    }

    fn path(&mut self, corners: &[DVec3], color: Color, width: f32) {
        for ends in corners.windows(2) {
            self.ground.line(ends[0] + LIFT, ends[1] + LIFT, color, width);
            self.over.line(ends[0] + LIFT, ends[1] + LIFT, faded(color, 36), width);
        }
    }
}

impl Picture {
    /// Lends the picture as the game's own camera has it: without the designer's marks, and with only the entities
    /// that the player makes out. An icon floats above its entity, and would show where that is hidden.
    pub fn as_seen(&mut self, subject: &Subject<'_>, why: bool, camera: &Camera, draw: impl FnOnce(&Self)) {
        let Subject { snapshot, sight, .. } = *subject;
        let in_view = snapshot.known.iter().filter(|known| known.in_view);
        let markers = in_view.map(|known| Marker::new(&known.kind, known.at.into(), known.height.into()));
        let markers = Rc::new(Markers::pinned(markers.collect(), Overlay::default()));
        let usual = (
            self.look,
            replace(&mut self.markers, markers),
            take(&mut self.overlay),
            take(&mut self.handles),
        );
        let from_outside = sight.view.sees_all_round();
        let slice = self.look.slice.filter(|_| from_outside);
        self.look = Look { slice, in_person: true, heat: false, paths: false, ..self.look };
        self.watch.clear();
        self.watch.pawns.extend(from_outside.then_some((sight.feet.into(), subject.color())));
        if why {
            self.watch.show_candidates(snapshot, camera);
        }
        draw(self);
        (self.look, self.markers, self.overlay, self.handles) = usual;
    }
}

fn faded([red, green, blue, _]: Color, opacity: u8) -> Color {
    [red, green, blue, opacity]
}

/// A dashed line on a halo. Dashes are counted from the far end of each stretch, so they hold still.
fn dashes(overlay: &mut Overlay, corners: &[DVec3], color: Color, camera: &Camera) {
    const PIXELS: f64 = 6.0;
    const MOST: f64 = 200.0;
    for ends in corners.windows(2) {
        let (from, to) = (ends[1] + LIFT, ends[0] + LIFT);
        let share = (PIXELS * camera.metres_per_pixel(from) / from.distance(to)).clamp(0.5 / MOST, 1.0);
        overlay.line(from, to, HALO, 4.0);
        for start in (0..).map(|dash| f64::from(2 * dash) * share).take_while(|&start| start < 1.0) {
            overlay.line(from.lerp(to, start), from.lerp(to, (start + share).min(1.0)), color, 2.5);
        }
    }
}
