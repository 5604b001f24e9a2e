//! Draws what lies flat under the work: the grid on the empty ground, and the sketch.

use footfall_editor::Projection;
use glam::{DQuat, DVec3};
use three_d::{Context, CoreError, DepthTest, Interpolation, Mipmap, Program, Texture2D, Vec3, VertexBuffer};

use super::Uploaded;
use super::frame::{Frame, blended, program, texture};
use super::shapes::QUAD;
use crate::Bitmap;

/// How far the grid reaches, in heights of the view.
const GRID_REACH: f64 = 1.3;
/// Pixels. Lines closer than this give way to a coarser grid.
const CLOSEST_LINES: f64 = 7.0;

pub(super) struct GroundPass {
    grid: Program,
    sketch: Program,
    corners: VertexBuffer<[f32; 2]>,
    image: Uploaded<Bitmap, Texture2D>,
}

impl GroundPass {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let vertex = include_str!("../shader/sheet.vert");
        let grid = concat!(include_str!("../shader/grid.glsl"), include_str!("../shader/ground.frag"));
        let corners: [_; QUAD] = [[-1., -1.], [1., -1.], [1., 1.], [-1., -1.], [1., 1.], [-1., 1.]];
        Ok(Self {
            grid: program(context, vertex, grid)?,
            sketch: program(context, vertex, include_str!("../shader/sketch.frag"))?,
            corners: VertexBuffer::new_with_data(context, &corners),
            image: Uploaded::default(),
        })
    }

    pub fn draw_grid(&self, frame: &Frame<'_>) {
        let camera = frame.camera;
        let closest = CLOSEST_LINES * camera.metres_per_pixel(camera.target());
        let mut step = frame.picture.look.grid;
        while step < closest {
            step *= 2.0;
        }
        // From the side, the grid stands in the plane of play.
        let along = if camera.projection() == Projection::Side { DVec3::Y } else { DVec3::Z };
        let (centre, reach) =
            (camera.target() * (DVec3::X + along), camera.view_height().max(8.0) * GRID_REACH);
        // Counted from a bold line nearby, so that `f32` is exact enough anywhere.
        let offset =
            (centre.with_z(centre.dot(along)) / step).rem_euclid(DVec3::splat(8.0)).with_y(reach / step);
        self.grid.use_uniform("steps", Vec3::from(offset.as_vec3().to_array()));
        self.draw(frame, &self.grid, [centre, DVec3::X * reach, along * reach], true);
    }

    pub fn draw_sketch(&mut self, frame: &Frame<'_>) {
        let bitmap = &frame.picture.sketch_image;
        let Some(sketch) = frame.picture.sketch.as_ref().filter(|_| !bitmap.pixels.is_empty()) else {
            return;
        };
        let image = self.image.get(bitmap, DVec3::ZERO, || {
            texture(
                frame.context,
                &bitmap.pixels,
                bitmap.width,
                Interpolation::Linear,
                Some(Mipmap::default()),
            )
        });
        self.sketch.use_texture("image", image);
        self.sketch.use_uniform("opacity", sketch.opacity as f32);
        let (turn, [width, depth]) = (DQuat::from_rotation_y(sketch.yaw.to_radians()), sketch.size);
        let sheet = [sketch.at.into(), turn * DVec3::X * width / 2.0, turn * DVec3::Z * depth / 2.0];
        self.draw(frame, &self.sketch, sheet, false);
    }

    /// A sheet is its centre, and the ways from there to two of its sides.
    fn draw(&self, frame: &Frame<'_>, program: &Program, [centre, across, along]: [DVec3; 3], behind: bool) {
        frame.bind(program);
        program.use_uniform("centre", Vec3::from(frame.local(centre)));
        program.use_uniform("across", Vec3::from(across.as_vec3().to_array()));
        program.use_uniform("along", Vec3::from(along.as_vec3().to_array()));
        program.use_uniform("behind", f32::from(u8::from(behind)));
        program.use_vertex_attribute("corner", &self.corners);
        program.draw_arrays(blended(DepthTest::LessOrEqual), frame.viewport, QUAD as u32);
    }
}
