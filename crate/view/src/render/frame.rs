//! What every pass needs to know about the frame.

use footfall_editor::{Camera, Projection};
use glam::{DMat4, DVec3};
use three_d::{
    Blend, Context, CoreError, DepthTest, Interpolation, Mat4, Mipmap, Program, RenderStates, Texture2D,
    TextureDataType, Vec2, Vec4, Viewport, Wrapping, WriteMask,
};

use crate::Picture;

/// Metres above the slice that still show, so that a floor at its very height does not flicker.
const SLICE_MARGIN: f64 = 0.01;

pub(super) struct Frame<'a> {
    pub context: &'a Context,
    pub picture: &'a Picture,
    pub camera: &'a Camera,
    pub viewport: Viewport,
    pub origin: DVec3,
}

impl<'a> Frame<'a> {
    pub fn new(context: &'a Context, picture: &'a Picture, camera: &'a Camera, viewport: Viewport) -> Self {
        Self { context, picture, camera, viewport, origin: picture.geometry.origin() }
    }

    /// A point of the level, as shaders take it.
    pub fn local(&self, point: DVec3) -> [f32; 3] {
        (point - self.origin).as_vec3().to_array()
    }

    /// A matrix that takes the level's points, made to take local ones.
    pub fn local_matrix(&self, matrix: DMat4) -> Mat4 {
        (matrix * DMat4::from_translation(self.origin)).as_mat4().to_cols_array_2d().into()
    }

    /// The slice's height, as shaders take it.
    pub fn slice(&self) -> Option<f32> {
        self.picture.look.slice.map(|height| (height + SLICE_MARGIN - self.origin.y) as f32)
    }

    /// Sets the uniforms of `common.glsl`.
    pub fn bind(&self, program: &Program) {
        let (camera, look) = (self.camera, self.picture.look);
        let pixel = camera.metres_per_pixel(camera.eye() + camera.forward()) as f32;
        let (eye, pixel_size) = match camera.projection() {
            Projection::Top => (Vec4::unit_y(), Vec2::new(pixel, 0.0)),
            Projection::Side => (Vec4::unit_z(), Vec2::new(pixel, 0.0)),
            _ => (three_d::Vec3::from(self.local(camera.eye())).extend(1.0), Vec2::new(0.0, pixel)),
        };
        let view_projection = self.local_matrix(camera.projection_matrix() * camera.view_matrix());
        program.use_uniform_if_required("viewProjection", view_projection);
        program.use_uniform_if_required("viewport", Vec2::from(camera.viewport().as_vec2().to_array()));
        program.use_uniform_if_required("eye", eye);
        program.use_uniform_if_required("pixelSize", pixel_size);
        program.use_uniform_if_required("slice", self.slice().unwrap_or(f32::MAX));
        program.use_uniform_if_required("dark", f32::from(u8::from(look.dark)));
        program.use_uniform_if_required("stale", f32::from(u8::from(look.stale)));
    }
}

pub(super) fn program(context: &Context, vertex: &str, fragment: &str) -> Result<Program, CoreError> {
    let common = include_str!("../shader/common.glsl");
    Program::from_source(context, &[common, vertex].concat(), &[common, fragment].concat())
}

/// For what lets the things behind it show through.
pub(super) fn blended(depth_test: DepthTest) -> RenderStates {
    RenderStates {
        write_mask: WriteMask::COLOR,
        blend: Blend::TRANSPARENCY,
        depth_test,
        ..Default::default()
    }
}

/// `texels` holds whole rows, and at least one.
pub(super) fn texture<T: TextureDataType>(
    context: &Context,
    texels: &[T],
    width: usize,
    filter: Interpolation,
    mipmap: Option<Mipmap>,
) -> Texture2D {
    let (height, edge) = (texels.len() / width, Wrapping::ClampToEdge);
    let texture =
        Texture2D::new_empty::<T>(context, width as u32, height as u32, filter, filter, mipmap, edge, edge);
    texture.fill(texels);
    texture
}
