//! Triangles of the level, as the GPU takes them.

use std::ops::Range;

use footfall_level::{Block, Mesh, Motion};
use footfall_world::solid::{Bounds, Solid, uncut};
use glam::{DVec3, Vec3};

use crate::Color;
use crate::edges::edges;
use crate::rules::{Finish, fittings};

/// Metres. A tall block no thicker than this is a wall, whose top is darkened as on a plan.
const WALL: f64 = 1.0;

/// How a block or a mesh is coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub color: Color,
    /// Where faces lie in one plane, the higher rank shows.
    pub rank: i8,
    pub finish: Finish,
}

impl Paint {
    /// The rank and the finish, as the shader takes them.
    pub fn code(self) -> i8 {
        self.rank + 16 * self.finish as i8
    }
}

/// The vertices of a block or a mesh that stops sight.
struct Screen {
    bounds: Bounds,
    is_opaque: bool,
    vertices: Range<usize>,
}

/// Three vertices for each triangle.
#[derive(Default)]
pub(crate) struct Surface {
    /// From the picture's origin.
    pub positions: Vec<[f32; 3]>,
    /// The normal times 127, then the paint's code.
    pub normals: Vec<[i8; 4]>,
    pub colors: Vec<Color>,
    /// Some of it is an imported mesh, whose triangles show from both sides.
    pub two_sided: bool,
}

impl Surface {
    fn add(&mut self, corners: [[f32; 3]; 3], normal: DVec3, color: Color, code: i8) {
        let [x, y, z] = (normal * 127.0).round().to_array().map(|part| part as i8);
        self.positions.extend(corners);
        self.normals.extend([[x, y, z, code]; 3]);
        self.colors.extend([color; 3]);
    }
}

/// A run of blocks or meshes that is rebuilt and drawn together.
pub(crate) struct Chunk {
    pub opaque: Surface,
    pub translucent: Surface,
    /// Two ends for each line.
    pub edges: Vec<[f32; 3]>,
    pub bounds: Bounds,
    /// All its blocks move together.
    pub motion: Option<Motion>,
    screens: Vec<Screen>,
    /// Each convex piece, as vertices of `opaque`.
    pieces: Vec<Range<usize>>,
    origin: DVec3,
}

impl Chunk {
    pub fn new(origin: DVec3) -> Self {
        Self {
            opaque: Surface::default(),
            translucent: Surface::default(),
            edges: Vec::new(),
            bounds: Bounds::EMPTY,
            motion: None,
            screens: Vec::new(),
            pieces: Vec::new(),
            origin,
        }
    }

    pub fn add_block(&mut self, block: &Block, solid: &Solid, paint: Paint) {
        if paint.finish != Finish::Rungs {
            self.add_part(paint, block.stops_sight(), |chunk| chunk.add_solid(block, solid, paint));
        }
        for (fitting, color) in fittings(block, paint.color).into_iter().filter(|_| !solid.pieces.is_empty())
        {
            self.add_solid(&fitting, &uncut(&fitting), Paint { color, finish: Finish::Plain, ..paint });
        }
    }

    fn add_part(&mut self, paint: Paint, stops_sight: bool, add: impl FnOnce(&mut Self)) {
        let (first, others) =
            (self.surface(paint.color).positions.len(), std::mem::replace(&mut self.bounds, Bounds::EMPTY));
        add(self);
        let (vertices, is_opaque) =
            (first..self.surface(paint.color).positions.len(), paint.color[3] == u8::MAX);
        self.screens.extend(stops_sight.then_some(Screen { bounds: self.bounds, is_opaque, vertices }));
        self.bounds = self.bounds.union(others);
    }

    fn add_solid(&mut self, block: &Block, solid: &Solid, paint: Paint) {
        let [width, height, depth] = block.size;
        let is_wall = block.outline.is_empty() && width.min(depth) <= WALL && height > 1.5 * width.min(depth);
        for piece in &solid.pieces {
            let first = self.opaque.positions.len();
            for face in &piece.faces {
                let is_top = face.normal.y > 0.99 && face.corners[0].y > block.at[1] + height - 1e-6;
                let color = if is_wall && is_top { darkened(paint.color, 0.66) } else { paint.color };
                for corners in face.triangles() {
                    self.add(corners, face.normal, color, paint.code());
                }
            }
            self.pieces.push(first..self.opaque.positions.len());
        }
        edges(solid, |ends| self.edges.extend(ends.map(|end| (end - self.origin).as_vec3().to_array())));
    }

    pub fn add_mesh(&mut self, mesh: &Mesh, paint: Paint) {
        self.surface(paint.color).two_sided = true;
        self.add_part(paint, mesh.blocks_sight, |chunk| {
            for corners in mesh.triangles() {
                let [a, b, c] = corners.map(DVec3::from);
                if let Some(normal) = (b - a).cross(c - a).try_normalize() {
                    chunk.add([a, b, c], normal, paint.color, paint.code());
                }
            }
        });
    }

    fn add(&mut self, corners: [DVec3; 3], normal: DVec3, color: Color, code: i8) {
        let local = corners.map(|corner| (corner - self.origin).as_vec3().to_array());
        self.surface(color).add(local, normal, color, code);
        self.bounds = self.bounds.union(Bounds::around(corners));
    }

    fn surface(&mut self, color: Color) -> &mut Surface {
        if color[3] == u8::MAX { &mut self.opaque } else { &mut self.translucent }
    }

    /// The triangles that stop sight, of the parts that reach into `around`.
    pub fn screens(&self, around: Bounds) -> impl Iterator<Item = &[[[f32; 3]; 3]]> {
        let screens = if self.bounds.overlaps(around) { &self.screens[..] } else { &[] };
        screens.iter().filter(move |screen| screen.bounds.overlaps(around)).map(|screen| {
            let surface = if screen.is_opaque { &self.opaque } else { &self.translucent };
            surface.positions[screen.vertices.clone()].as_chunks().0
        })
    }

    /// What closes the blocks that a slice cuts open, at a height from the origin.
    pub fn lids(&self, height: f32) -> Surface {
        let mut lids = Surface::default();
        for piece in &self.pieces {
            let triangles = self.opaque.positions[piece.clone()].as_chunks().0;
            let mut hub = None;
            for [from, to] in triangles.iter().filter_map(|corners| crossing(corners, height)) {
                let color = darkened(self.opaque.colors[piece.start], 0.42);
                lids.add(
                    [*hub.get_or_insert(from), from, to],
                    DVec3::Y,
                    color,
                    self.opaque.normals[piece.start][3],
                );
            }
        }
        lids
    }
}

/// Where a triangle's outline goes up through a height, and where it comes down.
pub(crate) fn crossing(corners: &[[f32; 3]; 3], height: f32) -> Option<[[f32; 3]; 2]> {
    let through = |rises: bool| {
        (0..3).find_map(|side| {
            let [from, to] = [side, (side + 1) % 3].map(|corner| Vec3::from(corners[corner]));
            let at = || from.lerp(to, (height - from.y) / (to.y - from.y)).with_y(height).to_array();
            ((from.y <= height) == rises && (to.y > height) == rises).then(at)
        })
    };
    Some([through(false)?, through(true)?])
}

fn darkened([red, green, blue, alpha]: Color, to: f32) -> Color {
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * to) as u8);
    [red, green, blue, alpha]
}

#[cfg(test)]
mod tests {
    use footfall_level::Shape;
    use footfall_world::solid::uncut;

    use super::*;

    #[test]
    fn a_slice_closes_a_ramp_with_a_lid_that_faces_up() {
        let ramp = Block { shape: Shape::Ramp, yaw: 30.0, ..Block::new([0.0; 3], [3.0, 2.0, 8.0]) };
        let mut chunk = Chunk::new(DVec3::ZERO);
        chunk.add_block(&ramp, &uncut(&ramp), Paint { color: ramp.rgba(), rank: 0, finish: Finish::Plain });
        let area = |height| {
            let lids = chunk.lids(height);
            let triangles = lids.positions.as_chunks::<3>().0.iter().map(|corners| corners.map(Vec3::from));
            triangles.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum::<f32>()
        };
        assert!((area(0.5) - 3.0 * 6.0).abs() < 1e-3);
        assert_eq!(area(2.5), 0.0);
    }
}
