//! Draws the replayed players as pawns.

use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec3};
use three_d::{Context, CoreError, Cull, InstanceBuffer, Program, RenderStates, VertexBuffer};

use super::frame::{Frame, program};
use super::shapes::QUAD;

const SIDES: usize = 10;
/// The outline of a pawn 1 tall, from its foot up: radius, height, and how far the normal leans up.
const OUTLINE: [[f32; 3]; 7] = [
    [0.10, 0.0, -0.2],
    [0.155, 0.58, 0.1],
    [0.07, 0.71, 2.0],
    [0.08, 0.73, -1.5],
    [0.12, 0.85, 0.0],
    [0.085, 0.96, 1.0],
    [0.0, 1.0, 100.0],
];

pub(super) struct PlayerPass {
    program: Program,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    feet: InstanceBuffer<[f32; 3]>,
}

impl PlayerPass {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let corners: [(usize, usize); QUAD] = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
        let quads = (0..SIDES).flat_map(|side| (0..OUTLINE.len() - 1).map(move |ring| (side, ring)));
        let (positions, normals): (Vec<_>, Vec<_>) = quads
            .flat_map(|(side, ring)| corners.map(|(around, up)| (side + around, OUTLINE[ring + up])))
            .map(|(side, [radius, height, lean])| {
                let turn = Quat::from_rotation_y(TAU * side as f32 / SIDES as f32);
                let normal = Vec3::new(1.0, lean, 0.0).normalize();
                ((turn * Vec3::new(radius, height, 0.0)).to_array(), (turn * normal).to_array())
            })
            .unzip();
        Ok(Self {
            program: program(
                context,
                include_str!("../shader/player.vert"),
                include_str!("../shader/player.frag"),
            )?,
            positions: VertexBuffer::new_with_data(context, &positions),
            normals: VertexBuffer::new_with_data(context, &normals),
            feet: InstanceBuffer::new(context),
        })
    }

    pub fn draw(&mut self, frame: &Frame<'_>, feet: impl Iterator<Item = DVec3>, tint: [f32; 3]) {
        let feet: Vec<_> = feet.map(|foot| frame.local(foot)).collect();
        if feet.is_empty() {
            return;
        }
        self.feet.fill(&feet);
        frame.bind(&self.program);
        self.program.use_uniform("playerHeight", frame.picture.player_height as f32);
        self.program.use_uniform("tint", three_d::Vec3::from(tint));
        self.program.use_vertex_attribute("position", &self.positions);
        self.program.use_vertex_attribute("normal", &self.normals);
        self.program.use_instance_attribute("foot", &self.feet);
        let states = RenderStates { cull: Cull::Back, ..Default::default() };
        self.program.draw_arrays_instanced(
            states,
            frame.viewport,
            self.positions.vertex_count(),
            feet.len() as u32,
        );
    }
}
