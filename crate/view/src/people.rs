//! Recorded walks, drawn to stand out among the simulated ones.

use std::rc::Rc;

use glam::DVec3;

use crate::{Color, Heat, Overlay};

/// Metres above the floor, which clears the simulated players' paths.
const LIFT: f64 = 0.25;
/// Green, which neither the heat nor the players are.
const GREEN: [u8; 3] = [0, 140, 84];
const HALO: Color = [255, 255, 255, 230];
/// Up to this many paths are all drawn bold.
const FEW: usize = 3;

#[derive(Default)]
pub struct PeopleLayer {
    /// Where they stand at this moment.
    pub feet: Vec<DVec3>,
    pub paths: Rc<Overlay>,
    /// The paths that are singled out.
    pub bold: Rc<Overlay>,
    /// Drawn in place of the simulated players' heat.
    pub heat: Option<Rc<Heat>>,
}

impl PeopleLayer {
    /// The more paths there are, the finer each is, so that the busy ways show.
    pub fn trace(paths: &[Vec<DVec3>]) -> Rc<Overlay> {
        let [red, green, blue] = GREEN;
        let strokes: &[(Color, f32)] = match paths.len() {
            ..=FEW => &[(HALO, 6.0), ([red, green, blue, 255], 3.5)],
            count => &[(
                [red, green, blue, (4500 / count).clamp(70, 230) as u8],
                if count < 20 { 2.0 } else { 1.5 },
            )],
        };
        let mut overlay = Overlay::default();
        for &(color, width) in strokes {
            for pair in paths.iter().flat_map(|path| path.windows(2)) {
                overlay.line(pair[0] + DVec3::Y * LIFT, pair[1] + DVec3::Y * LIFT, color, width);
            }
        }
        Rc::new(overlay)
    }
}
