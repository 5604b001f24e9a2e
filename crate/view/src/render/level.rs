//! Draws the level's surfaces, with the sun's shadows, the grid and the heatmap.

use std::collections::HashMap;
use std::convert::Infallible;
use std::rc::Rc;

use glam::{DMat4, DVec3, dcamera};
use three_d::context::{HasContext, LINES};
use three_d::{
    ClearState, Context, CoreError, Cull, DepthTest, DepthTexture2D, Interpolation, Program, RenderStates,
    Texture2D, Vec3, VertexBuffer, Viewport, Wrapping, WriteMask, f24,
};

use super::Uploaded;
use super::fog::FogTextures;
use super::frame::{Frame, blended, program, texture};
use crate::heat::ATLAS_WIDTH;
use crate::surface::{Chunk, Surface};
use crate::{Color, Heat};

const TO_SUN: DVec3 = DVec3::new(-0.48, 0.8, 0.36);
const SHADOW_TEXELS: u32 = 2048;
/// Metres below the slice, which would otherwise cut the lids away.
const LID_DEPTH: f32 = 0.004;

struct Buffers {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[i8; 4]>,
    colors: VertexBuffer<Color>,
    two_sided: bool,
}

impl Buffers {
    fn new(context: &Context, surface: &Surface) -> Option<Self> {
        (!surface.positions.is_empty()).then(|| Self {
            positions: VertexBuffer::new_with_data(context, &surface.positions),
            normals: VertexBuffer::new_with_data(context, &surface.normals),
            colors: VertexBuffer::new_with_data(context, &surface.colors),
            two_sided: surface.two_sided,
        })
    }
}

struct ChunkBuffers {
    chunk: Rc<Chunk>,
    opaque: Option<Buffers>,
    translucent: Option<Buffers>,
    edges: VertexBuffer<[f32; 3]>,
    /// The slice that `lids` were made for.
    slice: Option<f32>,
    lids: Option<Buffers>,
}

impl ChunkBuffers {
    /// How far its blocks have moved, if they are on the move.
    fn shift(&self, frame: &Frame<'_>) -> Option<DVec3> {
        Some(self.chunk.motion?.offset(frame.picture.look.moment?).into())
    }

    fn bind_shift(&self, frame: &Frame<'_>, program: &Program) {
        program.use_uniform("shift", Vec3::from(self.shift(frame).unwrap_or_default().as_vec3().to_array()));
    }

    /// Lids close blocks at the height where they were built.
    fn opaque(&self, frame: &Frame<'_>) -> impl Iterator<Item = &Buffers> {
        let is_level = self.shift(frame).is_none_or(|shift| shift.y == 0.0);
        self.opaque.iter().chain(self.lids.iter().filter(move |_| is_level))
    }
}

struct HeatTextures {
    pages: Texture2D,
    atlas: Texture2D,
    ramp: Texture2D,
}

impl HeatTextures {
    fn new(context: &Context, heat: &Heat) -> Self {
        // A shader needs textures even where there is no heat.
        let exact = |texels: &[[f32; 2]], width| match texels {
            [] => texture(context, &[[0f32; 2]], 1, Interpolation::Nearest, None),
            _ => texture(context, texels, width, Interpolation::Nearest, None),
        };
        let ramp = if heat.ramp.is_empty() { &[[0; 3]] } else { &heat.ramp[..] };
        Self {
            pages: exact(&heat.pages, heat.pages_across),
            atlas: exact(&heat.atlas, ATLAS_WIDTH),
            ramp: texture(context, ramp, ramp.len(), Interpolation::Linear, None),
        }
    }
}

pub(super) struct LevelPass {
    surface: Program,
    shadow: Program,
    edge: Program,
    chunks: Vec<ChunkBuffers>,
    heat: Uploaded<Heat, HeatTextures>,
    fog: FogTextures,
    shadow_map: DepthTexture2D,
    /// The slice that the shadows were drawn with, once they have been, and whether blocks were on the move.
    shadowed: Option<(Option<f32>, bool)>,
    sun_projection: DMat4,
    /// Metres across a texel of the shadow map.
    shadow_texel: f64,
}

impl LevelPass {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let fragment = concat!(
            include_str!("../shader/heat.glsl"),
            include_str!("../shader/fog.glsl"),
            include_str!("../shader/grid.glsl"),
            include_str!("../shader/finish.glsl"),
            include_str!("../shader/surface.frag")
        );
        let edge = Wrapping::ClampToEdge;
        Ok(Self {
            surface: program(context, include_str!("../shader/surface.vert"), fragment)?,
            shadow: program(
                context,
                include_str!("../shader/shadow.vert"),
                include_str!("../shader/shadow.frag"),
            )?,
            edge: program(
                context,
                include_str!("../shader/edge.vert"),
                include_str!("../shader/plain.frag"),
            )?,
            chunks: Vec::new(),
            heat: Uploaded::default(),
            fog: FogTextures::default(),
            shadow_map: DepthTexture2D::new::<f24>(context, SHADOW_TEXELS, SHADOW_TEXELS, edge, edge),
            shadowed: None,
            sun_projection: DMat4::IDENTITY,
            shadow_texel: 0.0,
        })
    }

    /// Uploads new chunks, and draws the shadows again if they would differ.
    pub fn prepare(&mut self, frame: &Frame<'_>) {
        let wanted = || frame.picture.geometry.chunks();
        if !wanted().map(Rc::as_ptr).eq(self.chunks.iter().map(|held| Rc::as_ptr(&held.chunk))) {
            let mut old: HashMap<_, _> =
                self.chunks.drain(..).map(|held| (Rc::as_ptr(&held.chunk), held)).collect();
            let upload = |chunk: &Rc<Chunk>| ChunkBuffers {
                chunk: Rc::clone(chunk),
                opaque: Buffers::new(frame.context, &chunk.opaque),
                translucent: Buffers::new(frame.context, &chunk.translucent),
                edges: VertexBuffer::new_with_data(frame.context, &chunk.edges),
                slice: None,
                lids: None,
            };
            self.chunks.extend(
                wanted().map(|chunk| old.remove(&Rc::as_ptr(chunk)).unwrap_or_else(|| upload(chunk))),
            );
            self.shadowed = None;
        }
        let slice = frame.slice();
        for held in self.chunks.iter_mut().filter(|held| held.slice != slice) {
            held.slice = slice;
            held.lids =
                slice.and_then(|height| Buffers::new(frame.context, &held.chunk.lids(height - LID_DEPTH)));
        }
        let shadowed = (slice, self.chunks.iter().any(|held| held.shift(frame).is_some()));
        if self.shadowed.replace(shadowed) != Some(shadowed) && !frame.picture.geometry.bounds().is_empty() {
            self.draw_shadows(frame);
        }
    }

    fn draw_shadows(&mut self, frame: &Frame<'_>) {
        let bounds = frame.picture.geometry.bounds();
        let radius = bounds.min.distance(bounds.max) / 2.0 + 1.0;
        let view = dcamera::rh::view::look_to_mat4(bounds.min.midpoint(bounds.max), -TO_SUN, DVec3::Y);
        self.sun_projection = DMat4::from_scale(DVec3::new(1.0, 1.0, -1.0) / radius) * view;
        self.shadow_texel = 2.0 * radius / f64::from(SHADOW_TEXELS);

        let states = RenderStates { write_mask: WriteMask::DEPTH, ..Default::default() };
        let viewport = Viewport::new_at_origo(SHADOW_TEXELS, SHADOW_TEXELS);
        let target = self.shadow_map.as_depth_target();
        let Ok(_) = target.clear(ClearState::depth(1.0)).write(|| {
            frame.bind(&self.shadow);
            self.shadow.use_uniform("sunProjection", frame.local_matrix(self.sun_projection));
            // Blocks on the move cast none, so that the shadows need not be drawn for every frame.
            let still = self.chunks.iter().filter(|held| held.shift(frame).is_none());
            for buffers in still.flat_map(|held| held.opaque(frame)) {
                self.shadow.use_vertex_attribute("position", &buffers.positions);
                self.shadow.draw_arrays(states, viewport, buffers.positions.vertex_count());
            }
            Ok::<(), Infallible>(())
        });
    }

    pub fn draw_opaque(&mut self, frame: &Frame<'_>) {
        self.bind(frame);
        for held in &self.chunks {
            held.bind_shift(frame, &self.surface);
            held.opaque(frame).for_each(|buffers| self.draw(frame, buffers, RenderStates::default()));
        }
    }

    pub fn draw_edges(&self, frame: &Frame<'_>) {
        frame.bind(&self.edge);
        for held in self.chunks.iter().filter(|held| held.edges.vertex_count() > 0) {
            held.bind_shift(frame, &self.edge);
            self.edge.use_vertex_attribute("position", &held.edges);
            #[expect(unsafe_code, reason = "three-d itself draws only triangles")]
            // SAFETY: the only attribute is bound, and has this many vertices.
            self.edge.draw_with(blended(DepthTest::LessOrEqual), frame.viewport, || unsafe {
                frame.context.draw_arrays(LINES, 0, held.edges.vertex_count() as i32);
            });
        }
    }

    pub fn draw_translucent(&mut self, frame: &Frame<'_>) {
        self.bind(frame);
        for (held, buffers) in self.chunks.iter().filter_map(|held| Some((held, held.translucent.as_ref()?)))
        {
            held.bind_shift(frame, &self.surface);
            self.draw(frame, buffers, blended(DepthTest::Less));
        }
    }

    fn bind(&mut self, frame: &Frame<'_>) {
        let (program, heat) = (&self.surface, frame.picture.shown_heat());
        let textures = self.heat.get(heat, DVec3::ZERO, || HeatTextures::new(frame.context, heat));
        frame.bind(program);
        self.fog.bind(frame, program);
        program.use_uniform("toSun", Vec3::from(TO_SUN.as_vec3().to_array()));
        program.use_uniform("sunProjection", frame.local_matrix(self.sun_projection));
        program.use_uniform("shadowTexel", self.shadow_texel as f32);
        program.use_uniform("heatGrid", Vec3::from(frame.local(heat.corner)).extend(heat.tile as f32));
        let look = frame.picture.look;
        program.use_uniform(
            "heatOpacity",
            if look.heat && !heat.atlas.is_empty() && !frame.picture.is_side {
                look.heat_opacity
            } else {
                0.0
            },
        );
        program.use_uniform("heatCrisp", f32::from(u8::from(heat.is_crisp)));
        program.use_depth_texture("shadowMap", &self.shadow_map);
        program.use_texture("heatPages", &textures.pages);
        program.use_texture("heatAtlas", &textures.atlas);
        program.use_texture("heatRamp", &textures.ramp);
    }

    fn draw(&self, frame: &Frame<'_>, buffers: &Buffers, states: RenderStates) {
        let cull = if buffers.two_sided { Cull::None } else { Cull::Back };
        self.surface.use_vertex_attribute("position", &buffers.positions);
        self.surface.use_vertex_attribute("normal", &buffers.normals);
        self.surface.use_vertex_attribute("color", &buffers.colors);
        self.surface.draw_arrays(
            RenderStates { cull, ..states },
            frame.viewport,
            buffers.positions.vertex_count(),
        );
    }
}
