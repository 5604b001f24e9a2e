//! Making links, and showing what one holds.

use std::rc::Rc;

use footfall_analysis::heat_color;
use footfall_boundary::{from_json, to_js};
use footfall_editor::{Camera, Projection};
use footfall_link::{Patch, Pose, Purpose, Received, SentWalk, Share, View, find_one};
use footfall_view::{Heat, HeatSample};
use footfall_world::solid::Bounds;
use glam::DVec3;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::Studio;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { MadeLink, Received } from "./outputs.js";"#;

#[derive(Deserialize)]
struct Wanted {
    base: String,
    purpose: Purpose,
    results: bool,
    /// Less the camera and the slice, which are the editor's.
    view: View,
}

/// Reads every link in some text or file.
#[wasm_bindgen(js_name = readLinks, unchecked_return_type = "Received")]
pub fn read_links(bytes: &[u8]) -> Result<JsValue, JsError> {
    to_js(&Received::new(bytes))
}

#[wasm_bindgen(js_name = isLinkFile)]
pub fn is_link_file(bytes: &[u8]) -> bool {
    footfall_link::is_link_file(bytes)
}

/// An address as it begins a link, or a refusal.
#[wasm_bindgen(js_name = checkBase)]
pub fn check_base(base: &str) -> Result<String, JsError> {
    Ok(footfall_link::check_base(base)?)
}

#[wasm_bindgen]
impl Studio {
    /// Takes a `Wanted` as JSON. It throws if the level is too big.
    #[wasm_bindgen(js_name = makeLink, unchecked_return_type = "MadeLink")]
    pub fn make_link(&self, wanted: &str) -> Result<JsValue, JsError> {
        let Wanted { base, purpose, results, view } = from_json(wanted)?;
        let view = match purpose {
            Purpose::Play => View::default(),
            _ => View { camera: Some(pose_of(*self.editor.camera())), slice: self.editor.slice(), ..view },
        };
        let run = self.results.whole().filter(|_| results);
        let results = run.as_ref().map(|(summary, tiles)| (summary, &tiles[..]));
        to_js(&Share { level: self.editor.level(), purpose, results, view: &view }.link(&base)?)
    }

    /// The link to the walk that is being played.
    #[wasm_bindgen(js_name = makeWalkLink, unchecked_return_type = "MadeLink")]
    pub fn make_walk_link(&self, walker: &str, base: &str) -> Result<JsValue, JsError> {
        let playing = self.playing.as_ref().ok_or_else(|| JsError::new("nobody is playing"))?;
        to_js(&SentWalk::link(self.editor.level(), playing.play.walk(), walker, base)?)
    }

    /// What a walk on this version of the level names it by.
    pub fn fingerprint(&self) -> String {
        footfall_link::fingerprint(self.editor.level())
    }

    /// Puts a link's heat in the picture, and gives its summary.
    #[wasm_bindgen(js_name = showLinkResults, unchecked_return_type = "Summary | null")]
    pub fn show_link_results(&mut self, fragment: &str) -> Result<JsValue, JsError> {
        let results = find_one(fragment.as_bytes())?.open()?.results;
        if let Some(heat) = results.as_ref().map(|results| &results.heat) {
            let sample = |Patch { x, z, y, share }| HeatSample { x, z, y, share };
            let samples: Vec<_> = heat.patches().map(sample).collect();
            self.picture.heat = Rc::new(Heat::new(&samples, heat.side().into(), heat_color));
        }
        to_js(&results.map(|results| results.summary))
    }

    /// Takes a link's camera as JSON.
    #[wasm_bindgen(js_name = takePose)]
    pub fn take_pose(&mut self, pose: &str) -> Result<(), JsError> {
        let Pose { target, distance, yaw, pitch, aspect, top } = from_json(pose)?;
        let (camera, target) = (self.editor.camera_mut(), DVec3::from(target));
        let wanted = distance * (aspect / aspect_of(camera)).max(1.0);
        camera.set_projection(Projection::Perspective);
        let is_side = top && (yaw, pitch) == SIDE_ANGLES;
        if !is_side {
            camera.set_angles(yaw, pitch);
        }
        camera.frame(Bounds { min: target, max: target });
        camera.zoom_toward(target, camera.eye().distance(target) / wanted);
        if top {
            camera.set_projection(if is_side { Projection::Side } else { Projection::Top });
        }
        Ok(())
    }
}

/// The yaw and pitch that tell the side view from the top view in a link.
const SIDE_ANGLES: (f64, f64) = (180.0, 0.0);

fn aspect_of(camera: &Camera) -> f64 {
    camera.viewport().x / camera.viewport().y
}

fn pose_of(mut camera: Camera) -> Pose {
    let top = camera.is_flat();
    if camera.projection() == Projection::Side {
        camera.set_angles(SIDE_ANGLES.0, SIDE_ANGLES.1);
    }
    camera.set_projection(Projection::Perspective);
    let ahead = camera.forward();
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    Pose {
        target: camera.target().to_array().map(rounded),
        distance: rounded(camera.eye().distance(camera.target())),
        yaw: rounded(libm::atan2(ahead.x, ahead.z).to_degrees()),
        pitch: rounded(libm::asin(-ahead.y).to_degrees()),
        aspect: rounded(aspect_of(&camera)),
        top,
    }
}
