//! Everything that is drawn.

use std::rc::Rc;

use footfall_editor::Camera;
use footfall_level::{Level, Sketch, View};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3};

use crate::marker::Markers;
use crate::rules::{RuleLayers, renew};
use crate::{Color, Geometry, Heat, Icons, Overlay, Replay, ink};

const FIT_STEPS: usize = 10;

/// Choices that cost nothing to change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub dark: bool,
    pub heat: bool,
    /// From 0 to 1.
    pub heat_opacity: f32,
    /// The results are of an earlier level, and are drawn faint and grey.
    pub stale: bool,
    pub paths: bool,
    pub players: bool,
    /// Every player is replayed by the run's own time, where otherwise a few go round in a loop.
    pub together: bool,
    /// Metres. Nothing of the level is drawn above this height.
    pub slice: Option<f64>,
    /// The replay's clock.
    pub seconds: f64,
    /// The seconds at which patrols and moving blocks are drawn. Without any, they stand where the level puts them.
    pub moment: Option<f64>,
    /// Routes, links and vision cones show.
    pub rules: bool,
    /// Metres between the lines on the empty ground.
    pub grid: f64,
    /// Seen as a player sees it: under a sky, and with nothing showing through walls.
    pub in_person: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            dark: false,
            heat: true,
            heat_opacity: 0.9,
            stale: false,
            paths: false,
            players: true,
            together: false,
            slice: None,
            seconds: 0.0,
            moment: None,
            rules: true,
            grid: 0.5,
            in_person: false,
        }
    }
}

/// Rows of pixels from the top down.
#[derive(Default)]
pub struct Bitmap {
    pub width: usize,
    pub pixels: Vec<Color>,
}

/// What to draw. To change a part behind an `Rc`, put a new one in its place: the renderer uploads only those
/// that it has not seen.
#[derive(Default)]
pub struct Picture {
    pub look: Look,
    pub heat: Rc<Heat>,
    /// Drawn in place of `heat`.
    pub heat_instead: Option<Rc<Heat>>,
    /// On the entities, by the share of players who visited them.
    pub circles: Rc<Overlay>,
    pub replay: Replay,
    pub people: crate::PeopleLayer,
    /// Drawn in place of the crowd and the people.
    pub exhibit: Option<crate::ExhibitLayer>,
    pub icons: Rc<Icons>,
    /// The level's sketch, which the page decodes.
    pub sketch_image: Rc<Bitmap>,
    /// Where a player can stand.
    pub walkable: Rc<Overlay>,
    /// The feet of a person who is playing, where the body shows.
    pub body: Option<DVec3>,
    /// What shows of the player that is watched.
    pub watch: crate::watch::Layers,
    /// Hidden by what stands before it: previews, and marks on the floor.
    pub(crate) overlay: Rc<Overlay>,
    /// Drawn over everything.
    pub(crate) handles: Rc<Overlay>,
    pub(crate) sketch: Option<Sketch>,
    pub(crate) geometry: Geometry,
    pub(crate) markers: Rc<Markers>,
    pub(crate) rules: RuleLayers,
    /// Metres.
    pub(crate) player_height: f64,
    pub(crate) is_side: bool,
}

impl Picture {
    /// Follows a valid level. After a small edit this is cheap.
    pub fn set_level(&mut self, level: &Level) {
        self.geometry.update(level);
        self.player_height = level.player.height;
        self.is_side = level.player.view == View::Side;
        self.sketch = level.sketch.clone().filter(|sketch| !sketch.hidden);
        self.set_rules(level);
    }

    pub(crate) fn shown_heat(&self) -> &Rc<Heat> {
        let exhibited = self.exhibit.as_ref().map(|exhibit| &exhibit.heat);
        exhibited.or(self.people.heat.as_ref()).or(self.heat_instead.as_ref()).unwrap_or(&self.heat)
    }

    /// Around the geometry and the markers.
    pub fn bounds(&self) -> Bounds {
        self.geometry.bounds().union(Bounds::around(self.markers.list.iter().map(|marker| marker.foot)))
    }

    /// Fills the viewport with the level's outline, which is tighter than its bounds, less a margin of pixels on
    /// each side.
    pub fn fit(&self, camera: &mut Camera, margin: DVec2) {
        camera.frame(self.bounds());
        let points: Vec<_> =
            self.geometry.sample().chain(self.markers.list.iter().map(|marker| marker.icon)).collect();
        let (centre, room) =
            (camera.viewport() / 2.0, (camera.viewport() - 2.0 * margin).max(camera.viewport() / 2.0));
        // Perspective makes each step only nearly right.
        for _ in 0..FIT_STEPS {
            let shown =
                Bounds::around(points.iter().filter_map(|&point| Some(camera.project(point)?.extend(0.0))));
            if self.geometry.bounds().is_empty() || shown.is_empty() {
                return;
            }
            camera.pan(shown.min.midpoint(shown.max).truncate(), centre);
            camera.zoom(
                centre,
                (room / (shown.max - shown.min).truncate()).min_element().clamp(0.5, 1.5).sqrt(),
            );
        }
    }

    /// Shows the editor's lines and triangles, in the colours of the present look.
    pub fn set_marks(&mut self, marks: &footfall_editor::Overlay) {
        let (overlay, handles) = ink::layers(marks, self.look.dark);
        renew(&mut self.overlay, overlay);
        renew(&mut self.handles, handles);
    }
}
