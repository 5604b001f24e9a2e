//! Everything that is drawn.

use std::rc::Rc;

use footfall_editor::Camera;
use footfall_level::Level;
use footfall_world::solid::Bounds;
use glam::DVec2;

use crate::marker::{ICON_PIXELS, Markers};
use crate::{Geometry, Heat, Icons, Marker, Overlay, Replay};

const FIT_STEPS: usize = 10;

/// Choices that cost nothing to change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub dark: bool,
    /// The heatmap's opacity, from 0 to 1. Stale results can be shown faint.
    pub heat: f32,
    pub paths: bool,
    pub players: bool,
    /// Metres. Nothing of the level is drawn above this height.
    pub slice: Option<f64>,
    /// The replay's clock.
    pub seconds: f64,
}

impl Default for Look {
    fn default() -> Self {
        Self { dark: false, heat: 1.0, paths: false, players: true, slice: None, seconds: 0.0 }
    }
}

/// What to draw. To change a part behind an `Rc`, put a new one in its place: the renderer uploads only those
/// that it has not seen.
#[derive(Default)]
pub struct Picture {
    pub look: Look,
    pub heat: Rc<Heat>,
    pub replay: Replay,
    pub icons: Rc<Icons>,
    /// Hidden by what stands before it: previews, and marks on the floor.
    pub overlay: Rc<Overlay>,
    /// Drawn over everything: handles and rulers.
    pub handles: Rc<Overlay>,
    pub(crate) geometry: Geometry,
    pub(crate) markers: Rc<Markers>,
    /// Metres.
    pub(crate) player_height: f64,
}

impl Picture {
    /// Follows a valid level. After a small edit this is cheap.
    pub fn set_level(&mut self, level: &Level) {
        self.geometry.update(level);
        self.player_height = level.player.height;
        let markers = Markers::new(level);
        if markers != *self.markers {
            self.markers = Rc::new(markers);
        }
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

    /// The marker whose icon is nearest to a pixel and covers it.
    pub fn marker_at(&self, camera: &Camera, pixel: DVec2) -> Option<&Marker> {
        let ceiling = self.look.slice.unwrap_or(f64::INFINITY);
        let shown = self.markers.list.iter().filter(|marker| marker.foot.y <= ceiling);
        shown
            .filter_map(|marker| Some((camera.project(marker.icon)?.distance(pixel), marker)))
            .filter(|(distance, _)| *distance <= ICON_PIXELS / 2.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, marker)| marker)
    }
}
