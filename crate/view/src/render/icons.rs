//! Draws the markers' icons.

use footfall_editor::ICON_PIXELS;
use glam::DVec3;
use three_d::{Context, CoreError, DepthTest, Interpolation, Mipmap, Program, Texture2D, VertexBuffer};

use super::Uploaded;
use super::frame::{Frame, blended, program, texture};
use super::shapes::{QUAD, repeated};
use crate::Icons;
use crate::marker::{Marker, Markers};

/// An icon behind a wall still shows this much.
const HIDDEN_OPACITY: f32 = 0.45;
/// To a player an icon is a thing in the level, this wide.
const IN_PERSON_METRES: f32 = 0.7;

struct Quads {
    positions: VertexBuffer<[f32; 3]>,
    icons_and_feet: VertexBuffer<[f32; 2]>,
}

impl Quads {
    fn new(frame: &Frame<'_>) -> Self {
        let (markers, names) = (&frame.picture.markers.list, &frame.picture.icons.names);
        let icon_and_foot = |marker: &Marker| {
            let icon = names.iter().position(|name| *name == marker.kind).unwrap_or(names.len() - 1);
            [icon as f32, frame.local(marker.foot)[1]]
        };
        Self {
            positions: repeated(frame, QUAD, markers.iter().map(|marker| frame.local(marker.icon))),
            icons_and_feet: repeated(frame, QUAD, markers.iter().map(icon_and_foot)),
        }
    }
}

pub(super) struct IconPass {
    program: Program,
    /// The quads name places in the sheet, so they go with it.
    sheet: Uploaded<Icons, (Texture2D, Uploaded<Markers, Quads>)>,
}

impl IconPass {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let program =
            program(context, include_str!("../shader/icon.vert"), include_str!("../shader/icon.frag"))?;
        Ok(Self { program, sheet: Uploaded::default() })
    }

    pub fn draw(&mut self, frame: &Frame<'_>) {
        let (icons, markers) = (&frame.picture.icons, &frame.picture.markers);
        if icons.names.is_empty() || markers.list.is_empty() {
            return;
        }
        let (sheet, quads) = self.sheet.get(icons, DVec3::ZERO, || {
            let (width, mipmap) = (icons.pixels.len().isqrt(), Some(Mipmap::default()));
            (texture(frame.context, &icons.pixels, width, Interpolation::Linear, mipmap), Uploaded::default())
        });
        let quads = quads.get(markers, frame.origin, || Quads::new(frame));

        frame.bind(&self.program);
        self.program.use_texture("sheet", sheet);
        self.program.use_uniform("columns", icons.columns as f32);
        self.program.use_uniform("iconPixels", ICON_PIXELS as f32);
        let in_person = frame.picture.look.in_person;
        self.program.use_uniform("iconMetres", if in_person { IN_PERSON_METRES } else { 0.0 });
        let passes = [(DepthTest::Greater, HIDDEN_OPACITY), (DepthTest::LessOrEqual, 1.0)];
        for &(depth_test, opacity) in &passes[usize::from(in_person)..] {
            self.program.use_uniform("opacity", opacity * frame.picture.watch.icon_opacity());
            self.program.use_vertex_attribute("position", &quads.positions);
            self.program.use_vertex_attribute("iconAndFoot", &quads.icons_and_feet);
            self.program.draw_arrays(blended(depth_test), frame.viewport, quads.positions.vertex_count());
        }
    }
}
