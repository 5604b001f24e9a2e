//! Objects of any shape, as walls.

use std::f64::consts::TAU;

use footfall_level::{Block, LayerRole, MapView, Mesh, Problem, Shape, limits};
use glam::DVec2;

use super::{Flat, SIDE_DEPTH};
use crate::import::{Meaning, mesh_as};

/// Metres: the thickness of a wall drawn as a line.
const LINE_WIDTH: f64 = 0.25;
const ELLIPSE_SIDES: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: DVec2,
    pub size: DVec2,
}

impl Rect {
    pub fn around(points: &[DVec2]) -> Self {
        let min = points.iter().copied().reduce(DVec2::min).unwrap_or_default();
        Self { min, size: points.iter().copied().fold(min, DVec2::max) - min }
    }

    pub fn max(self) -> DVec2 {
        self.min + self.size
    }

    pub fn union(self, other: Self) -> Self {
        Self::around(&[self.min, self.max(), other.min, other.max()])
    }

    pub fn corners(self) -> Vec<DVec2> {
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| self.min + corner * self.size).into()
    }

    /// The corners of the ellipse that fills it.
    pub fn ellipse(self) -> Vec<DVec2> {
        let corner = |side: u32| DVec2::from(libm::sincos(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)));
        (0..ELLIPSE_SIDES).map(|side| self.min + (corner(side) + 1.0) * self.size / 2.0).collect()
    }

    pub(super) fn holds(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max()).all()
    }

    /// It names the same tiles whatever else changes in the file.
    pub(super) fn id(self, layer: &str) -> String {
        let layer: String = layer.chars().filter(|letter| letter.is_alphanumeric()).take(24).collect();
        let [x, y, width, height] =
            [self.min.x, self.min.y, self.size.x, self.size.y].map(footfall_level::to_millimetres);
        format!("{}@{x},{y}+{width}x{height}", layer.to_lowercase())
    }
}

/// An object's corners.
pub(crate) struct Outline {
    pub points: Vec<DVec2>,
    /// False for a line.
    pub is_closed: bool,
}

impl Flat<'_, '_> {
    /// Adds an object as a wall of its shape, or as a thing.
    pub fn object(
        &mut self,
        meaning: Meaning,
        id: &str,
        name: &str,
        outline: &Outline,
    ) -> Result<(), Problem> {
        let Outline { points, is_closed } = outline;
        let role = match meaning {
            Meaning::Thing(class) => return self.thing(class, id, name, Rect::around(points)),
            Meaning::Tile(LayerRole::LeftOut) => return Ok(()),
            Meaning::Tile(LayerRole::Floor) if self.view == MapView::Side => return Ok(()),
            Meaning::Tile(role) => role,
        };
        if *is_closed {
            return self.polygon(role, id, name, points);
        }
        for ends in points.windows(2).filter(|ends| ends[0] != ends[1]) {
            let across = (ends[1] - ends[0]).normalize().perp() * LINE_WIDTH / 2.0 / self.scale;
            self.polygon(
                role,
                id,
                name,
                &[ends[0] - across, ends[1] - across, ends[1] + across, ends[0] + across],
            )?;
        }
        Ok(())
    }

    fn polygon(&mut self, role: LayerRole, id: &str, name: &str, points: &[DVec2]) -> Result<(), Problem> {
        let around = Rect::around(points);
        let mut block = Block { id: self.import.id(id), name: name.to_owned(), ..self.block(around, role) };
        let is_at = |corner: &DVec2| points.iter().any(|point| point.abs_diff_eq(*corner, 1e-9));
        let is_box = points.len() == 4 && around.corners().iter().all(is_at);
        let middle = around.min + around.size / 2.0;
        let outline = points.iter().map(|&point| (point - middle).to_array()).collect();
        let prism = Block { shape: Shape::Prism, outline, ..block.clone() };
        if points.len() > limits::OUTLINE_POINTS || prism.validate().is_err() {
            self.import.leave_out("shapes that have no area or cross themselves", 1);
            return Ok(());
        }
        match self.view {
            _ if is_box => {}
            MapView::Top => block = prism,
            // Only a block can have a rule.
            MapView::Side
                if !matches!(role, LayerRole::Solid | LayerRole::SeeThrough | LayerRole::SightOnly) => {}
            MapView::Side => {
                if self.level.meshes.len() == limits::BLOCKS {
                    return Err(Problem::new("", limits::too_many("shapes", limits::BLOCKS)));
                }
                let mesh = extrude(points, SIDE_DEPTH / self.scale);
                self.level.meshes.extend(mesh_as(role, Mesh { id: block.id, name: block.name, ..mesh }));
                self.note_blocked(role, around);
                return Ok(());
            }
        }
        self.add(block, role, around)
    }
}

/// An upright polygon with thickness along z, facing outward.
fn extrude(points: &[DVec2], depth: f64) -> Mesh {
    let mut ring: Vec<DVec2> = points.iter().map(|point| DVec2::new(point.x, -point.y)).collect();
    let count = ring.len() as u32;
    let next = |corner: u32| (corner + 1) % count;
    if (0..count).map(|corner| ring[corner as usize].perp_dot(ring[next(corner) as usize])).sum::<f64>() < 0.0
    {
        ring.reverse();
    }
    let mut front: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(ring.iter().map(DVec2::to_array), &[], &mut front);
    let mut indices = Vec::new();
    for &[a, b, c] in front.as_chunks::<3>().0 {
        let [first, second, third] = [a, b, c].map(|corner| ring[corner as usize]);
        let [b, c] = if (second - first).perp_dot(third - first) < 0.0 { [c, b] } else { [b, c] };
        indices.extend([a, b, c, a + count, c + count, b + count]);
    }
    for (a, b) in (0..count).map(|corner| (corner, next(corner))) {
        indices.extend([a, a + count, b + count, a, b + count, b]);
    }
    let face = |z: f64| ring.iter().flat_map(move |point| [point.x, point.y, z]);
    Mesh::new(String::new(), face(depth / 2.0).chain(face(-depth / 2.0)).collect(), indices)
}
