//! Where a watched player stands, and what it looks at.

use footfall_editor::Camera;
use footfall_level::View;
use footfall_sim::watch::Sight;
use glam::{DVec3, Vec3};

use super::{HALO, LIFT, Layers, faded};
use crate::{Color, Overlay};

const CONE: Color = [255, 205, 40, 92];
const CONE_EDGE: Color = [214, 150, 0, 235];
/// Degrees. A flat picture cannot hold much more.
const WIDEST: f64 = 130.0;
/// Pixels.
const RING: f64 = 13.0;

fn facing(yaw: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(yaw.to_radians());
    DVec3::new(sin, 0.0, cos)
}

/// The game's own camera, in `designers`' viewport.
pub fn eye_camera(sight: &Sight, designers: &Camera) -> Camera {
    let (eye, range) = (DVec3::from(sight.eye), f64::from(sight.range).min(16.0));
    match sight.view {
        View::TopDown => designers.seen_from(eye + DVec3::new(0.0, range, 0.05 * range), eye, 90.0, 0.1),
        View::Side => designers.seen_from(eye + DVec3::Z * range, eye, 90.0, 0.1),
        View::FirstPerson | View::ThirdPerson => {
            designers.seen_from(eye, eye + facing(sight.yaw.into()), f64::from(sight.fov).min(WIDEST), 0.08)
        }
    }
}

/// The rays leave the eye, but the cone is laid on the floor, where it is plain what it covers.
pub(super) fn draw_cone(layers: &mut Layers, sight: &Sight) {
    let apex = if sight.view == View::Side { sight.eye.into() } else { DVec3::from(sight.feet) + LIFT / 2.0 };
    let mut rim: Vec<DVec3> = sight.reach.iter().map(|&ray| apex + Vec3::from(ray).as_dvec3()).collect();
    for ends in rim.windows(2) {
        layers.ground.triangle([apex, ends[0], ends[1]], CONE);
        // A little shows through walls and rising floor.
        layers.over.triangle([apex, ends[0], ends[1]], faded(CONE, 26));
    }
    if sight.fov < 360.0 {
        rim.insert(0, apex);
        rim.push(apex);
    }
    rim.windows(2).for_each(|ends| layers.ground.line(ends[0], ends[1], CONE_EDGE, 1.25));
}

/// A ring with a nose, which shows at any distance and through any wall.
pub(super) fn draw_ring(overlay: &mut Overlay, sight: &Sight, color: Color, camera: &Camera) {
    let feet = DVec3::from(sight.feet);
    let radius = (RING * camera.metres_per_pixel(feet)).max(0.5);
    let point = |step: i32| {
        let reach = if step % 24 == 0 { 1.6 } else { 1.0 };
        feet + facing(f64::from(sight.yaw) + f64::from(step) * 15.0) * radius * reach
    };
    let corners: Vec<_> = [0].into_iter().chain(3..=21).chain([24]).map(point).collect();
    for (color, width) in [(HALO, 5.0), (color, 2.5)] {
        corners.windows(2).for_each(|ends| overlay.line(ends[0], ends[1], color, width));
    }
}
