//! A lab tool's results, ready to draw.

use std::rc::Rc;

use footfall_analysis::exhibit::{Actor, Caption, Exhibit, Shading};
use footfall_analysis::heat_color;
use footfall_editor::{Camera, Ink, Label};
use glam::DVec3;

use crate::{Heat, HeatSample, Overlay};

/// Drawn in place of the crowd.
pub struct ExhibitLayer {
    pub(crate) heat: Rc<Heat>,
    pub(crate) shapes: Rc<Overlay>,
    pub(crate) on_top: Rc<Overlay>,
    captions: Vec<Caption>,
    actors: Vec<Actor>,
}

impl ExhibitLayer {
    pub fn new(Exhibit { shading, strokes, fills, captions, actors }: Exhibit) -> Self {
        let mut layers = [Overlay::default(), Overlay::default()];
        for stroke in &strokes {
            for pair in stroke.points.windows(2) {
                layers[usize::from(stroke.is_on_top)].line(
                    pair[0].into(),
                    pair[1].into(),
                    stroke.color,
                    stroke.width,
                );
            }
        }
        for fill in &fills {
            for pair in fill.corners.windows(2).skip(1) {
                layers[0].triangle([fill.corners[0], pair[0], pair[1]].map(DVec3::from), fill.color);
            }
        }
        let [shapes, on_top] = layers.map(Rc::new);
        Self { heat: Rc::new(shading.map(heat_of).unwrap_or_default()), shapes, on_top, captions, actors }
    }

    pub fn labels(&self, camera: &Camera) -> impl Iterator<Item = Label> {
        self.captions.iter().filter_map(|Caption { at, text }| {
            Some(Label { at: camera.project((*at).into())?.into(), text: text.clone(), ink: Ink::Mark })
        })
    }

    pub(crate) fn feet(&self, seconds: f64) -> impl Iterator<Item = DVec3> {
        self.actors.iter().filter_map(move |actor| actor.feet(seconds)).map(DVec3::from)
    }
}

fn heat_of(Shading { tile, tiles, is_crisp }: Shading) -> Heat {
    let samples: Vec<_> = tiles.into_iter().map(|(x, z, y, share)| HeatSample { x, z, y, share }).collect();
    let heat = Heat::new(&samples, tile, heat_color);
    if is_crisp { heat.crisp() } else { heat }
}
