//! The designer's camera. Pixels are CSS pixels from the viewport's top left corner.

use footfall_level::limits;
use footfall_world::solid::Bounds;
use glam::{DMat4, DVec2, DVec3, DVec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Ray;

/// Degrees across the viewport's height.
const FOV: f64 = 45.0;
const DEGREES_PER_PIXEL: f64 = 0.3;
const STEEPEST: f64 = 89.0;
/// Metres from the eye to the target.
const NEAREST: f64 = 0.5;
const FARTHEST: f64 = 10_000.0;
/// Metres before and behind the target that a flat view shows.
const FLAT_DEPTH: f64 = 2_500.0;
/// The share of the viewport that framed bounds fill.
const FILL: f64 = 0.85;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    #[default]
    Perspective,
    /// Orthographic, straight down, with +x to the right and +z down the screen.
    Top,
    /// Orthographic, toward −z, with +x to the right and +y up the screen.
    Side,
}

/// Looks at a target from a distance. A move that would leave it not finite is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    projection: Projection,
    viewport: DVec2,
    target: DVec3,
    distance: f64,
    /// Degrees: the way that it faces, as a level's yaw.
    yaw: f64,
    /// Degrees below the horizon.
    pitch: f64,
    /// Half the viewport's height, a metre from the eye.
    half_slope: f64,
    /// Metres to the near plane, where the distance does not decide it.
    near: Option<f64>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            projection: Projection::Perspective,
            viewport: DVec2::new(1280.0, 720.0),
            target: DVec3::ZERO,
            distance: 35.0,
            yaw: 205.0,
            pitch: 48.0,
            half_slope: libm::tan((FOV / 2.0).to_radians()),
            near: None,
        }
    }
}

/// What a renderer needs.
impl Camera {
    pub fn projection(&self) -> Projection {
        self.projection
    }

    pub fn viewport(&self) -> DVec2 {
        self.viewport
    }

    pub fn eye(&self) -> DVec3 {
        self.target - self.forward() * if self.is_flat() { FLAT_DEPTH } else { self.distance }
    }

    pub fn target(&self) -> DVec3 {
        self.target
    }

    pub fn forward(&self) -> DVec3 {
        match self.projection {
            Projection::Top => return DVec3::NEG_Y,
            Projection::Side => return DVec3::NEG_Z,
            Projection::Perspective => {}
        }
        let (sin_yaw, cos_yaw) = libm::sincos(self.yaw.to_radians());
        let (sin_pitch, cos_pitch) = libm::sincos(self.pitch.to_radians());
        DVec3::new(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch)
    }

    /// The screen's right, which is always level.
    pub fn right(&self) -> DVec3 {
        if self.is_flat() { DVec3::X } else { self.forward().cross(DVec3::Y).normalize() }
    }

    /// The screen's up.
    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    /// Degrees across the viewport's height, in perspective.
    pub fn fov(&self) -> f64 {
        2.0 * libm::atan(self.half_slope).to_degrees()
    }

    /// Metres that the viewport's height spans at the target: the height of a flat view.
    pub fn view_height(&self) -> f64 {
        2.0 * self.distance * self.half_slope
    }

    pub fn near(&self) -> f64 {
        if self.is_flat() { 0.0 } else { self.near.unwrap_or((self.distance * 0.01).clamp(0.05, 50.0)) }
    }

    pub fn far(&self) -> f64 {
        if self.is_flat() { 2.0 * FLAT_DEPTH } else { self.distance + 2.0 * limits::SIDE }
    }

    /// From the level to the eye's frame, which looks along −z.
    pub fn view_matrix(&self) -> DMat4 {
        let [right, up, back] = [self.right(), self.up(), -self.forward()];
        let row = |axis: DVec3| axis.extend(-axis.dot(self.eye()));
        DMat4::from_cols(row(right), row(up), row(back), DVec4::W).transpose()
    }

    /// From the eye's frame to OpenGL's clip space, with depth from −1 to 1.
    pub fn projection_matrix(&self) -> DMat4 {
        let (near, far) = (self.near(), self.far());
        let (y, z, w) = if self.is_flat() {
            let depth = DVec4::new(0.0, 0.0, (far + near) / (near - far), 1.0);
            (2.0 / self.view_height(), DVec4::Z * 2.0 / (near - far), depth)
        } else {
            let depth = DVec4::new(0.0, 0.0, (far + near) / (near - far), -1.0);
            (1.0 / self.half_slope, depth, DVec4::Z * 2.0 * far * near / (near - far))
        };
        DMat4::from_cols(DVec4::X * y * self.viewport.y / self.viewport.x, DVec4::Y * y, z, w)
    }

    /// What lies under a pixel.
    pub fn ray(&self, pixel: DVec2) -> Ray {
        let offset = (pixel - self.viewport / 2.0) * self.view_height() / self.viewport.y;
        let aside = self.right() * offset.x - self.up() * offset.y;
        if self.is_flat() {
            Ray { origin: self.eye() + aside, direction: self.forward() }
        } else {
            Ray { origin: self.eye(), direction: (self.forward() * self.distance + aside).normalize() }
        }
    }

    /// The pixel that shows a point, which may lie outside the viewport. `None` behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let offset = point - self.eye();
        let across = DVec2::new(offset.dot(self.right()), -offset.dot(self.up()));
        (offset.dot(self.forward()) > 1e-6)
            .then(|| self.viewport / 2.0 + across / self.metres_per_pixel(point))
    }

    /// How large a pixel is at a point's depth.
    pub fn metres_per_pixel(&self, point: DVec3) -> f64 {
        let depth = if self.is_flat() { self.distance } else { (point - self.eye()).dot(self.forward()) };
        2.0 * depth.max(1e-6) * self.half_slope / self.viewport.y
    }

    /// Whether it is without perspective.
    pub fn is_flat(&self) -> bool {
        self.projection != Projection::Perspective
    }
}

/// Moving it.
impl Camera {
    pub fn set_projection(&mut self, projection: Projection) {
        self.projection = projection;
    }

    /// A player's view in the same viewport. `fov` is degrees across its width.
    #[must_use]
    pub fn seen_from(&self, eye: DVec3, target: DVec3, fov: f64, near: f64) -> Self {
        let ahead = target - eye;
        let across = libm::tan((fov / 2.0).to_radians());
        Self {
            projection: Projection::Perspective,
            viewport: self.viewport,
            target,
            distance: ahead.length(),
            yaw: libm::atan2(ahead.x, ahead.z).to_degrees(),
            pitch: libm::atan2(-ahead.y, ahead.with_y(0.0).length()).to_degrees(),
            // An upright screen shows less than the whole angle, or its height would be a fisheye.
            half_slope: across * (self.viewport.y / self.viewport.x).min(1.4),
            near: Some(near),
        }
    }

    pub fn set_viewport(&mut self, size: DVec2) {
        if size.is_finite() {
            self.viewport = size.clamp(DVec2::ONE, DVec2::splat(1e5));
        }
    }

    /// Faces `yaw`, `pitch` degrees below the horizon, and keeps the target.
    pub fn set_angles(&mut self, yaw: f64, pitch: f64) {
        if yaw.is_finite() && pitch.is_finite() {
            (self.yaw, self.pitch) = (yaw.rem_euclid(360.0), pitch.clamp(-STEEPEST, STEEPEST));
        }
    }

    /// Turns about the target, as if the level were dragged by this many pixels. A flat view stays.
    pub fn orbit(&mut self, drag: DVec2) {
        if !self.is_flat() {
            self.set_angles(self.yaw - drag.x * DEGREES_PER_PIXEL, self.pitch + drag.y * DEGREES_PER_PIXEL);
        }
    }

    /// Turns the level clockwise on the screen. A flat view stays.
    pub fn twist(&mut self, degrees: f64) {
        self.orbit(DVec2::X * -degrees / DEGREES_PER_PIXEL);
    }

    /// Turns about the eye, toward where the pointer went. A flat view stays.
    pub fn look(&mut self, drag: DVec2) {
        let eye = self.eye();
        self.orbit(drag * 0.6);
        self.shift(eye - self.eye());
    }

    /// The same view from at least `pitch` degrees above the horizon.
    #[must_use]
    pub fn tilted(self, pitch: f64) -> Self {
        Self { pitch: self.pitch.max(pitch), ..self }
    }

    /// Takes the target, distance and tilt that lie a `share` of the way from one camera's to another's.
    pub fn set_between(&mut self, [from, to]: [&Self; 2], share: f64) {
        self.centre_on(from.target.lerp(to.target, share));
        self.zoom_toward(
            self.target,
            self.distance / (from.distance + (to.distance - from.distance) * share),
        );
        self.set_angles(self.yaw, from.pitch + (to.pitch - from.pitch) * share);
    }

    /// Looks at a point, from the same angle and distance.
    pub fn centre_on(&mut self, point: DVec3) {
        self.shift(point - self.target);
    }

    /// Drags the ground under one pixel to another. Near the horizon it slides across the screen instead.
    pub fn pan(&mut self, from: DVec2, to: DVec2) {
        let across = |pixel| self.ray(pixel).on_plane(self.target, self.forward());
        let grabbed = self.ground(from).zip(self.ground(to)).or_else(|| across(from).zip(across(to)));
        if let Some((from, to)) = grabbed {
            self.shift(from - to);
        }
    }

    /// Magnifies by `factor` (above 1 is closer), and keeps the ground under `pixel` where it is.
    pub fn zoom(&mut self, pixel: DVec2, factor: f64) {
        let anchor = self.ground(pixel).or_else(|| self.ray(pixel).on_plane(self.target, self.forward()));
        self.zoom_toward(anchor.unwrap_or(self.target), factor);
    }

    /// Magnifies by `factor`, and keeps `anchor` where it is on the screen.
    pub fn zoom_toward(&mut self, anchor: DVec3, factor: f64) {
        if factor > 0.0 && anchor.is_finite() {
            let distance = (self.distance / factor).clamp(NEAREST, FARTHEST);
            self.shift((anchor - self.target) * (1.0 - distance / self.distance));
            self.distance = distance;
        }
    }

    /// Flies for `seconds`: x to the right, y straight up, z ahead (up the screen in a flat view).
    /// A `direction` of length 1 is the usual speed, which grows with the distance to the target.
    pub fn fly(&mut self, direction: DVec3, seconds: f64) {
        let (up, ahead) = if self.is_flat() { (DVec3::ZERO, self.up()) } else { (DVec3::Y, self.forward()) };
        let speed = (self.distance * 0.7).max(4.0);
        self.shift((self.right() * direction.x + up * direction.y + ahead * direction.z) * speed * seconds);
    }

    /// Fills the viewport with `bounds`, from the present angle. Empty bounds change nothing.
    pub fn frame(&mut self, bounds: Bounds) {
        if bounds.is_empty() || !(bounds.min.is_finite() && bounds.max.is_finite()) {
            return;
        }
        let half = ((bounds.max - bounds.min) / 2.0).max(DVec3::ONE);
        let slope = DVec2::new(self.viewport.x / self.viewport.y, 1.0) * self.half_slope * FILL;
        let needed = |corner: u8| {
            let offset = half * DVec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let across = DVec2::new(offset.dot(self.right()), offset.dot(self.up())).abs() / slope;
            across.max_element() - if self.is_flat() { 0.0 } else { offset.dot(self.forward()) }
        };
        self.distance = (0..8).map(needed).fold(NEAREST, f64::max).min(FARTHEST);
        self.target = (bounds.min + bounds.max) / 2.0;
    }

    /// The point under a pixel at the target's height, unless the view only grazes it.
    fn ground(&self, pixel: DVec2) -> Option<DVec3> {
        let ray = self.ray(pixel);
        ray.on_plane(self.target, DVec3::Y).filter(|_| ray.direction.y < -0.15 && self.forward().y < -0.15)
    }

    fn shift(&mut self, by: DVec3) {
        if by.is_finite() {
            let reach = DVec3::splat(limits::COORDINATE);
            self.target = (self.target + by).clamp(-reach, reach);
        }
    }
}
