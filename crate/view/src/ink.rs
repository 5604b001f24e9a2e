//! The colours of the editor's marks.

use footfall_editor::Ink;
use glam::DVec3;

use crate::Overlay;

struct Stroke {
    light: [u8; 3],
    dark: [u8; 3],
    /// CSS pixels.
    width: f32,
    /// Its opacity where it is in sight, and through whatever hides it.
    opacity: [u8; 2],
}

fn stroke(ink: Ink) -> Stroke {
    let (blue, pale_blue) = ([20, 92, 230], [110, 175, 255]);
    let (light, dark, width, opacity) = match ink {
        Ink::Selection => (blue, pale_blue, 1.75, [255, 45]),
        Ink::Preview => (blue, pale_blue, 2.0, [255, 130]),
        Ink::Hover => (blue, pale_blue, 1.25, [150, 0]),
        Ink::Measure => ([200, 30, 110], [255, 130, 190], 2.0, [255, 200]),
        Ink::Cut => ([200, 110, 20], [255, 180, 90], 1.0, [110, 0]),
        Ink::Figure => ([45, 55, 80], [240, 243, 250], 1.5, [255, 50]),
        Ink::Arc => ([200, 30, 110], [255, 130, 190], 2.0, [230, 120]),
        Ink::AirArc => ([200, 30, 110], [255, 130, 190], 1.25, [150, 70]),
        Ink::Note => ([170, 120, 0], [255, 214, 90], 1.5, [255, 80]),
        Ink::Zone => ([112, 76, 206], [186, 160, 255], 1.5, [230, 0]),
        Ink::Mark => ([0, 128, 118], [80, 225, 205], 1.5, [230, 0]),
    };
    Stroke { light, dark, width, opacity }
}

/// What walls hide, and what shows through them.
pub(crate) fn layers(marks: &footfall_editor::Overlay, dark: bool) -> (Overlay, Overlay) {
    let color = |ink, opacity| {
        let [red, green, blue] = if dark { stroke(ink).dark } else { stroke(ink).light };
        [red, green, blue, opacity]
    };
    let mut layers = [Overlay::default(), Overlay::default()];
    for line in &marks.lines {
        let (Stroke { width, opacity, .. }, [from, to]) = (stroke(line.ink), line.ends.map(DVec3::from));
        for (layer, opacity) in layers.iter_mut().zip(opacity).filter(|(_, opacity)| *opacity > 0) {
            layer.line(from, to, color(line.ink, opacity), width);
        }
    }
    for triangle in &marks.triangles {
        let opacity = if triangle.ink == Ink::Figure { 170 } else { 50 };
        layers[0].triangle(triangle.corners.map(DVec3::from), color(triangle.ink, opacity));
    }
    layers.into()
}
