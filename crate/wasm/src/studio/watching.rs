//! The page's end of watching one player.

use footfall_boundary::{from_json, to_js};
use footfall_editor::Camera;
use footfall_sim::watch::{FloorPlan, TERMS};
use footfall_view::watch::{Course, Fog, MapPicture, Shown, Subject, eye_camera, term_color};
use footfall_view::{Look, Picture};
use glam::{DVec2, DVec3};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::Studio;
use crate::observer::{Glimpse, Telling};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Snapshot, Story, Term } from "./outputs.js";"#;

/// Metres that the view spans, at most, when it begins to follow a player.
const FOLLOWED_HEIGHT: f64 = 32.0;
/// Metres that the overview spans in an inset.
const INSET_HEIGHT: f64 = 26.0;

#[derive(Clone, Copy, Default, Deserialize)]
struct Options {
    cone: bool,
    fog: bool,
    marks: bool,
    why: bool,
    follow: bool,
    eye_view_fills: bool,
    /// Its left, top, width and height in CSS pixels.
    inset: Option<[f64; 4]>,
}

#[derive(Default)]
pub(super) struct Watching {
    options: Options,
    plan: FloorPlan,
    own: Course,
    changed: Option<Course>,
    glimpse: Option<Glimpse>,
}

impl Watching {
    /// The blocks that are out of the watched player's way.
    pub fn opened(&self) -> &[usize] {
        self.glimpse.as_ref().map_or(&[], |glimpse| &glimpse.sight.opened)
    }
}

impl Studio {
    fn glimpse(&self) -> Option<&Glimpse> {
        self.watching.glimpse.as_ref().filter(|_| self.playing.is_none())
    }

    pub(super) fn is_watching(&self) -> bool {
        self.glimpse().is_some()
    }

    pub(super) fn eye_view_fills(&self) -> bool {
        self.is_watching() && self.watching.options.eye_view_fills
    }

    /// The designer's own slice, or else one that takes the roof off a player who is followed.
    fn watch_slice(&self) -> Option<f64> {
        let Options { follow, eye_view_fills, .. } = self.watching.options;
        let ceiling =
            self.glimpse().and_then(|glimpse| glimpse.sight.ceiling).filter(|_| follow || eye_view_fills);
        self.editor.slice().or(ceiling.map(|height| (4.0 * height - 0.1).floor() / 4.0))
    }

    /// Draws the level and the player's own view, one of them as an inset.
    pub(super) fn draw_watched(&mut self, width: u32, height: u32) {
        let (slice, designers) = (self.watch_slice(), *self.editor.camera());
        let Self { watching, picture, renderer, .. } = self;
        let (Some(Glimpse { seconds, snapshot, sight, fight, .. }), Some(renderer)) =
            (&watching.glimpse, renderer)
        else {
            return;
        };
        let Options { cone, fog, marks, why, eye_view_fills, inset, .. } = watching.options;
        let subject = Subject {
            seconds: *seconds,
            snapshot,
            sight,
            own: &watching.own,
            changed: watching.changed.as_ref(),
        };
        let usual = picture.look;
        picture.look = Look { slice, players: false, ..usual };
        let device = |side: f64| (side * f64::from(width) / designers.viewport().x).round() as u32;
        for part in [None].into_iter().chain(inset.map(Some)) {
            let (mut camera, is_main) = (designers, part.is_none());
            if let Some([.., width, height]) = part {
                camera.set_viewport(DVec2::new(width, height));
                close_in(&mut camera, sight.feet.into(), INSET_HEIGHT);
            }
            let mut draw = |picture: &Picture, camera: &Camera| match part {
                None => renderer.draw(picture, camera, width, height),
                Some(part) => renderer.draw_inset(picture, camera, part.map(device), [width, height]),
            };
            let (marks, why) = (marks && is_main, why && is_main);
            if is_main == eye_view_fills {
                let camera = eye_camera(sight, &camera);
                picture.show_fight(fight, &camera);
                picture.as_seen(&subject, why, &camera, |picture| draw(picture, &camera));
            } else {
                picture.show_fight(fight, &camera);
                picture.watch.show(&subject, Shown { cone, fog, marks, why }, &camera);
                draw(picture, &camera);
            }
        }
        picture.look = usual;
        picture.watch.clear();
    }
}

/// Centres on a point, from near enough that the view spans at most `height` metres.
fn close_in(camera: &mut Camera, point: DVec3, height: f64) {
    camera.centre_on(point);
    camera.zoom_toward(point, (camera.view_height() / height).max(1.0));
}

#[wasm_bindgen]
impl Studio {
    /// Takes what `Observer.bake` gave.
    #[wasm_bindgen(js_name = setFloorPlan)]
    pub fn set_floor_plan(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.watching.plan = postcard::from_bytes(bytes)?;
        self.picture.watch.fog = Fog::new(&self.watching.plan);
        if let Some(glimpse) = &mut self.watching.glimpse {
            glimpse.map.clear();
        }
        Ok(())
    }

    /// Takes what `Observer.follow` gave. The player's own walk also ends the changed one.
    #[wasm_bindgen(js_name = setStory, unchecked_return_type = "Story")]
    pub fn set_story(&mut self, bytes: &[u8], is_changed: bool) -> Result<JsValue, JsError> {
        let Telling { story, positions } = postcard::from_bytes(bytes)?;
        match Course::new(&positions) {
            course if is_changed => self.watching.changed = Some(course),
            course => (self.watching.own, self.watching.changed) = (course, None),
        }
        to_js(&story)
    }

    /// Takes what `Observer.glimpse` gave. Gives the snapshot, unless it and the map are the same as the last.
    #[wasm_bindgen(js_name = setGlimpse, unchecked_return_type = "Snapshot | null")]
    pub fn set_glimpse(&mut self, bytes: &[u8]) -> Result<JsValue, JsError> {
        let (glimpse, last): (Glimpse, _) = (postcard::from_bytes(bytes)?, self.watching.glimpse.as_ref());
        let has_new_map = last.is_none_or(|last| last.map != glimpse.map);
        if has_new_map {
            self.picture.watch.fog.set_map(&glimpse.map);
        }
        if glimpse.sight.opened != self.watching.opened() {
            self.pictured = None;
        }
        let is_news = has_new_map || last.is_some_and(|last| last.snapshot != glimpse.snapshot);
        let news = to_js(&is_news.then_some(&glimpse.snapshot));
        let (seconds, feet) = (glimpse.seconds, glimpse.sight.feet);
        match self.watching.glimpse.replace(glimpse) {
            _ if !self.watching.options.follow => {}
            None => self.close_in_on_watched(),
            // While time stands still, an edit must not pull the camera from under the designer's hand.
            Some(last) if last.seconds == seconds => {}
            Some(_) => self.editor.camera_mut().centre_on(feet.into()),
        }
        news
    }

    /// Takes which layers show, as JSON.
    #[wasm_bindgen(js_name = setWatchOptions)]
    pub fn set_watch_options(&mut self, options: &str) -> Result<(), JsError> {
        let before = std::mem::replace(&mut self.watching.options, from_json(options)?);
        if self.watching.options.follow && !before.follow {
            self.close_in_on_watched();
        }
        Ok(())
    }

    fn close_in_on_watched(&mut self) {
        if let Some(feet) = self.glimpse().map(|glimpse| glimpse.sight.feet) {
            close_in(self.editor.camera_mut(), feet.into(), FOLLOWED_HEIGHT);
        }
    }

    #[wasm_bindgen(js_name = stopWatching)]
    pub fn stop_watching(&mut self) {
        self.watching = Watching { options: self.watching.options, ..Watching::default() };
        (self.picture.watch, self.pictured) = (Default::default(), None);
    }

    /// The watched player's feet and its yaw, between ticks too.
    #[wasm_bindgen(js_name = watchedPose, unchecked_return_type = "[x: number, y: number, z: number, yaw: number] | null")]
    pub fn watched_pose(&self) -> Result<JsValue, JsError> {
        to_js(
            &self
                .glimpse()
                .map(|Glimpse { sight, .. }| (sight.feet[0], sight.feet[1], sight.feet[2], sight.yaw)),
        )
    }

    /// The pixel that shows the point `rise` metres above a foot, unless that is out of the view or sliced away.
    #[wasm_bindgen(js_name = watchedPixel)]
    pub fn watched_pixel(&self, x: f64, y: f64, z: f64, rise: f64) -> Option<Vec<f64>> {
        let (sight, designers) = (&self.glimpse()?.sight, self.editor.camera());
        let (camera, slice) = if self.eye_view_fills() {
            (eye_camera(sight, designers), None)
        } else {
            (*designers, self.watch_slice())
        };
        let pixel = camera.project(DVec3::new(x, y + rise, z))?;
        let is_in_view = pixel.clamp(DVec2::ZERO, camera.viewport()) == pixel;
        (is_in_view && slice.is_none_or(|slice| y <= slice)).then(|| pixel.to_array().into())
    }

    /// The mental map around the watched player.
    #[wasm_bindgen(js_name = mentalMap)]
    pub fn mental_map(&self) -> Option<MentalMap> {
        let (Glimpse { map, sight, .. }, plan) = (self.glimpse()?, &self.watching.plan);
        let MapPicture { bitmap, corner, side } = MapPicture::new(plan, map, sight.feet.into());
        let (width, pixels, upright) = (bitmap.width, bitmap.pixels.into_flattened(), plan.is_upright);
        Some(MentalMap { left: corner.x, top: corner.y, side, width, upright, pixels })
    }
}

/// `footfall_view::watch::MapPicture`, with its pixels as RGBA.
#[wasm_bindgen(getter_with_clone)]
pub struct MentalMap {
    pub left: f64,
    pub top: f64,
    pub side: f64,
    pub width: usize,
    pub upright: bool,
    pub pixels: Vec<u8>,
}

/// Each term of a score, with its red, green and blue.
#[wasm_bindgen(js_name = scoreTerms, unchecked_return_type = "[Term, [number, number, number]][]")]
pub fn score_terms() -> Result<JsValue, JsError> {
    to_js(&TERMS.iter().enumerate().map(|(index, term)| (term, term_color(index))).collect::<Vec<_>>())
}
