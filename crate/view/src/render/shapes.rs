//! Draws overlays.

use three_d::{BufferDataType, Context, CoreError, DepthTest, Program, VertexBuffer};

use super::frame::{Frame, blended, program};
use crate::{Color, Overlay};

/// The vertices of a quad's two triangles.
pub(super) const QUAD: usize = 6;

/// A buffer that gives each value to several vertices. Software renderers are slow at instancing.
pub(super) fn repeated<T: BufferDataType + Clone>(
    frame: &Frame<'_>,
    times: usize,
    values: impl Iterator<Item = T>,
) -> VertexBuffer<T> {
    let values: Vec<T> = values.flat_map(|value| std::iter::repeat_n(value, times)).collect();
    VertexBuffer::new_with_data(frame.context, &values)
}

pub(super) struct Shapes {
    starts_and_widths: VertexBuffer<[f32; 4]>,
    ends: VertexBuffer<[f32; 3]>,
    line_colors: VertexBuffer<Color>,
    corners: VertexBuffer<[f32; 3]>,
    triangle_colors: VertexBuffer<Color>,
}

impl Shapes {
    pub fn new(frame: &Frame<'_>, Overlay { lines, triangles }: &Overlay) -> Self {
        let starts_and_widths = lines.iter().map(|line| {
            let [x, y, z] = frame.local(line.ends[0]);
            [x, y, z, line.width]
        });
        let corners = triangles.iter().flat_map(|(corners, _)| corners.map(|corner| frame.local(corner)));
        Self {
            starts_and_widths: repeated(frame, QUAD, starts_and_widths),
            ends: repeated(frame, QUAD, lines.iter().map(|line| frame.local(line.ends[1]))),
            line_colors: repeated(frame, QUAD, lines.iter().map(|line| line.color)),
            corners: repeated(frame, 1, corners),
            triangle_colors: repeated(frame, 3, triangles.iter().map(|(_, color)| *color)),
        }
    }
}

pub(super) struct ShapePass {
    lines: Program,
    triangles: Program,
}

impl ShapePass {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let plain = include_str!("../shader/plain.frag");
        Ok(Self {
            lines: program(context, include_str!("../shader/line.vert"), plain)?,
            triangles: program(context, include_str!("../shader/triangle.vert"), plain)?,
        })
    }

    pub fn draw(&self, frame: &Frame<'_>, shapes: &Shapes, depth_test: DepthTest) {
        let finish = |program: &Program, colors: &VertexBuffer<Color>| {
            frame.bind(program);
            if depth_test == DepthTest::Always {
                program.use_uniform("slice", f32::MAX);
            }
            program.use_vertex_attribute("color", colors);
            program.draw_arrays(blended(depth_test), frame.viewport, colors.vertex_count());
        };
        if shapes.corners.vertex_count() > 0 {
            self.triangles.use_vertex_attribute("position", &shapes.corners);
            finish(&self.triangles, &shapes.triangle_colors);
        }
        if shapes.ends.vertex_count() > 0 {
            self.lines.use_vertex_attribute("startAndWidth", &shapes.starts_and_widths);
            self.lines.use_vertex_attribute("end", &shapes.ends);
            finish(&self.lines, &shapes.line_colors);
        }
    }
}
