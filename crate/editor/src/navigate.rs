//! Steering the camera with a mouse, a trackpad, fingers and keys.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use crate::{Button, Editor, Key, Modifiers, Pointer, PointerKind, Projection, Tool, Wheel};

/// By their place on the keyboard, so that they lie alike on QWERTY and AZERTY.
const FLY_KEYS: [(&str, DVec3); 6] = [
    ("KeyW", DVec3::Z),
    ("KeyS", DVec3::NEG_Z),
    ("KeyA", DVec3::NEG_X),
    ("KeyD", DVec3::X),
    ("KeyE", DVec3::Y),
    ("KeyQ", DVec3::NEG_Y),
];
/// The drag that each arrow key stands for.
const ARROWS: [(&str, DVec2); 4] = [
    ("ArrowLeft", DVec2::X),
    ("ArrowRight", DVec2::NEG_X),
    ("ArrowUp", DVec2::Y),
    ("ArrowDown", DVec2::NEG_Y),
];
const ARROW_PIXELS: f64 = 40.0;
/// Milliseconds. Wheel events this close together come from one device.
const BURST: f64 = 250.0;
/// Pixels in a notch of a mouse wheel on macOS.
const MAC_NOTCH: f64 = 4.000_244_140_625;

#[derive(Default)]
pub(crate) struct Navigation {
    pub drag: Option<CameraDrag>,
    /// The fly keys work without the right button.
    pub flying: bool,
    pub space_held: bool,
    /// For a mouse that is taken for a trackpad.
    pub wheel_always_zooms: bool,
    fly_keys: BTreeSet<usize>,
    fingers: Vec<(i32, DVec2)>,
    /// When the last wheel event came, and whether from a trackpad.
    last_wheel: Option<(f64, bool)>,
}

#[derive(Clone, Copy)]
pub(crate) struct CameraDrag {
    button: Button,
    last: DVec2,
    way: Way,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Orbit,
    Pan,
    Look,
}

impl Navigation {
    pub fn is_moving(&self) -> bool {
        !self.fly_keys.is_empty()
    }

    /// Takes a key if it flies.
    pub fn press_fly_key(&mut self, code: &str) -> bool {
        let right_drag = self.drag.as_mut().filter(|drag| drag.button == Button::Right);
        let key = FLY_KEYS.iter().position(|(own, _)| *own == code);
        let Some(key) = key.filter(|key| self.flying || right_drag.is_some() || self.fly_keys.contains(key))
        else {
            return false;
        };
        if let Some(drag) = right_drag.filter(|drag| drag.way == Way::Orbit) {
            drag.way = Way::Look;
        }
        self.fly_keys.insert(key);
        true
    }

    pub fn release_fly_key(&mut self, code: &str) {
        self.fly_keys.retain(|&key| FLY_KEYS[key].0 != code);
    }
}

impl Editor {
    /// Takes a press if it steers the camera.
    pub(crate) fn navigation_down(&mut self, pointer: Pointer) -> bool {
        if pointer.kind == PointerKind::Touch {
            self.navigation.fingers.retain(|(id, _)| *id != pointer.id);
            self.navigation.fingers.push((pointer.id, pointer.at.into()));
            if self.navigation.fingers.len() > 1 {
                self.navigation.drag = None;
                self.abort_drag();
                return true;
            }
        }
        let Navigation { space_held, flying, .. } = self.navigation;
        let steers = space_held || flying || pointer.modifiers.alt || self.tool == Tool::Hand;
        if pointer.button == Button::Left && !steers {
            return false;
        }
        self.start_camera_drag(pointer.button, pointer.at.into());
        true
    }

    pub(crate) fn start_camera_drag(&mut self, button: Button, last: DVec2) {
        let pans = button == Button::Middle || self.modifiers.shift || self.navigation.space_held;
        let way = match self.camera.projection() {
            Projection::Top | Projection::Side => Way::Pan,
            _ if pans => Way::Pan,
            _ if self.navigation.flying => Way::Look,
            _ => Way::Orbit,
        };
        self.navigation.drag = Some(CameraDrag { button, last, way });
    }

    /// Takes a move if it steers the camera.
    pub(crate) fn navigation_move(&mut self, pointer: Pointer) -> bool {
        let at = DVec2::from(pointer.at);
        if pointer.kind == PointerKind::Touch {
            let before = self.navigation.fingers.clone();
            self.navigation
                .fingers
                .iter_mut()
                .filter(|(id, _)| *id == pointer.id)
                .for_each(|finger| finger.1 = at);
            if let ([a, b, ..], [c, d, ..]) = (&before[..], &self.navigation.fingers[..]) {
                self.pinch([a.1, b.1], [c.1, d.1]);
                return true;
            }
        }
        let Some(drag) = &mut self.navigation.drag else { return false };
        let last = std::mem::replace(&mut drag.last, at);
        match drag.way {
            Way::Orbit => self.camera.orbit(at - last),
            Way::Look => self.camera.look(at - last),
            Way::Pan => self.camera.pan(last, at),
        }
        true
    }

    /// Takes a release if it ends a move of the camera.
    pub(crate) fn navigation_up(&mut self, pointer: Pointer) -> bool {
        let pinched = self.navigation.fingers.len() > 1;
        self.navigation.fingers.retain(|(id, _)| *id != pointer.id);
        self.navigation.drag.take().is_some() || pinched
    }

    fn pinch(&mut self, [a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) {
        self.camera.pan(a.midpoint(b), c.midpoint(d));
        if a.distance(b) > 1.0 && c.distance(d) > 1.0 {
            self.camera.zoom(c.midpoint(d), c.distance(d) / a.distance(b));
            self.camera.twist((b - a).angle_to(d - c).to_degrees());
        }
    }

    pub(crate) fn wheel(&mut self, wheel: Wheel) {
        let at = DVec2::from(wheel.at);
        let delta = DVec2::from(wheel.delta) * if wheel.in_lines { 33.0 } else { 1.0 };
        if !(at.is_finite() && delta.is_finite()) {
            return;
        }
        let is_notch = wheel.in_lines
            || delta.abs().max_element() >= 50.0
            || (delta.x == 0.0 && delta.y % MAC_NOTCH == 0.0);
        let same_burst =
            self.navigation.last_wheel.filter(|(time, _)| (0.0..BURST).contains(&(wheel.time - time)));
        let is_trackpad = same_burst.map_or(!is_notch, |(_, was)| was) && !self.navigation.wheel_always_zooms;
        self.navigation.last_wheel = Some((wheel.time, is_trackpad));

        let Modifiers { shift, ctrl, alt } = wheel.modifiers;
        if ctrl || !is_trackpad {
            let rate = if ctrl && !is_notch { 0.01 } else { 0.0018 };
            let factor = libm::exp((-delta.y * rate).clamp(-0.5, 0.5));
            match self.cast(self.camera.ray(at)) {
                Some(hit) => self.camera.zoom_toward(hit.point, factor),
                None => self.camera.zoom(at, factor),
            }
        } else if shift || alt {
            self.camera.orbit(-delta);
        } else {
            let centre = self.camera.viewport() / 2.0;
            self.camera.pan(centre, centre - delta);
        }
    }

    /// Takes an arrow key, which orbits, or with Shift and in a flat view pans.
    pub(crate) fn steer_by_arrow(&mut self, key: &Key) -> bool {
        let Some((_, way)) = ARROWS.iter().find(|(name, _)| *name == key.key) else { return false };
        let (centre, drag) = (self.camera.viewport() / 2.0, *way * ARROW_PIXELS);
        if key.modifiers.shift || self.camera.is_flat() {
            self.camera.pan(centre, centre + drag);
        } else {
            self.camera.orbit(drag);
        }
        true
    }

    pub(crate) fn fly(&mut self, seconds: f64) {
        let direction: DVec3 = self.navigation.fly_keys.iter().map(|&key| FLY_KEYS[key].1).sum();
        let haste = if self.modifiers.shift { 3.0 } else { 1.0 };
        // A tab that was in the background must not leap.
        self.camera.fly(direction.normalize_or_zero() * haste, seconds.clamp(0.0, 0.25));
    }

    pub(crate) fn interrupt(&mut self) {
        let Navigation { flying, wheel_always_zooms, .. } = self.navigation;
        self.navigation = Navigation { flying, wheel_always_zooms, ..Navigation::default() };
        self.modifiers = Modifiers::default();
        self.abort_drag();
        self.commit();
    }
}
