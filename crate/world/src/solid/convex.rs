//! Convex pieces, and how one is taken out of another.

use footfall_level::Sort;
use glam::DVec3;

use super::Bounds;

/// Metres. A corner this near a plane lies on it.
const ON_PLANE: f64 = 1e-7;

/// A flat, convex side of a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise seen from outside.
    pub corners: Vec<DVec3>,
    /// Points outward, with length 1.
    pub normal: DVec3,
}

impl Face {
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        self.corners[1..].windows(2).map(|pair| [self.corners[0], pair[0], pair[1]])
    }

    /// Metres that `point` lies outside this face's plane.
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0])
    }
}

/// A closed convex shape. Faces that meet share their corners exactly, so that no ray slips between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    pub faces: Vec<Face>,
    pub bounds: Bounds,
}

impl Convex {
    fn new(faces: Vec<Face>) -> Self {
        let bounds = Bounds::around(faces.iter().flat_map(|face| face.corners.iter().copied()));
        Self { faces, bounds }
    }

    /// What lies behind every plane, each a point and an outward normal of length 1, and within `reach` of zero
    /// along each axis. `None` if nothing does.
    pub fn behind(planes: impl IntoIterator<Item = (DVec3, DVec3)>, reach: f64) -> Option<Self> {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let ring = |y: f64| square.map(|(x, z)| DVec3::new(x, y, z) * reach);
        planes.into_iter().try_fold(Self::between(&ring(-1.0), &ring(1.0)), |piece, (point, normal)| {
            piece.split(&Face { corners: vec![point], normal }).1
        })
    }

    /// Joins two matching convex rings, which may turn either way.
    pub(super) fn between(near: &[DVec3], far: &[DVec3]) -> Self {
        let sides = (0..near.len()).map(|corner| {
            let next = (corner + 1) % near.len();
            vec![near[next], near[corner], far[corner], far[next]]
        });
        let ends = [near.to_vec(), far.iter().rev().copied().collect()];
        let inside_out = area_vector(near).dot(far[0] - near[0]) > 0.0;
        let face = |mut corners: Vec<DVec3>| {
            if inside_out {
                corners.reverse();
            }
            Some(Face { normal: area_vector(&corners).try_normalize()?, corners })
        };
        Self::new(ends.into_iter().chain(sides).filter_map(face).collect())
    }

    /// Adds to `left` the pieces of this one that lie outside `hole`.
    pub(super) fn subtract(self, hole: &Convex, left: &mut Vec<Convex>) {
        let kept = left.len();
        let mut inside = self.clone();
        for plane in &hole.faces {
            let (outer, inner) = inside.split(plane);
            let Some(inner) = inner else {
                // They do not meet after all, so the piece stays whole.
                left.truncate(kept);
                left.push(self);
                return;
            };
            left.extend(outer);
            inside = inner;
        }
    }

    /// The parts outside and inside a face's plane.
    fn split(self, plane: &Face) -> (Option<Self>, Option<Self>) {
        let heights =
            || self.faces.iter().flat_map(|face| &face.corners).map(|&corner| plane.height_of(corner));
        if heights().all(|height| height <= ON_PLANE) {
            (None, Some(self))
        } else if heights().all(|height| height >= -ON_PLANE) {
            (Some(self), None)
        } else {
            (Some(self.clip(plane, -1.0)), Some(self.clip(plane, 1.0)))
        }
    }

    /// Keeps the inner side of the plane, or with `sign` −1 the outer, and closes the opening.
    fn clip(&self, plane: &Face, sign: f64) -> Self {
        let height = |point: DVec3| sign * plane.height_of(point);
        let mut faces = Vec::with_capacity(self.faces.len() + 1);
        let mut rim: Vec<DVec3> = Vec::new();
        for face in &self.faces {
            let mut corners = Vec::with_capacity(face.corners.len() + 1);
            for (index, &from) in face.corners.iter().enumerate() {
                let to = face.corners[(index + 1) % face.corners.len()];
                if height(from) <= ON_PLANE {
                    corners.push(from);
                    if height(from) >= -ON_PLANE {
                        rim.push(from);
                    }
                }
                if height(from).min(height(to)) < -ON_PLANE && height(from).max(height(to)) > ON_PLANE {
                    // Always measured from the outer end, so that both faces of an edge get the same point.
                    let (outer, inner) = if plane.height_of(from) > 0.0 { (from, to) } else { (to, from) };
                    let crossing =
                        outer + (inner - outer) * (height(outer) / (height(outer) - height(inner)));
                    corners.push(crossing);
                    rim.push(crossing);
                }
            }
            if corners.len() >= 3 {
                faces.push(Face { corners, normal: face.normal });
            }
        }
        faces.extend(lid(rim, plane.normal * sign));
        Self::new(faces)
    }
}

/// The face whose corners are `rim`, given in any order and with repeats.
fn lid(mut rim: Vec<DVec3>, normal: DVec3) -> Option<Face> {
    let centre = rim.iter().sum::<DVec3>() / rim.len() as f64;
    let (right, up) = normal.any_orthonormal_pair();
    let angle = |point: &DVec3| libm::atan2((point - centre).dot(up), (point - centre).dot(right));
    rim.order_by(|a, b| angle(a).total_cmp(&angle(b)));
    rim.dedup();
    (rim.len() >= 3).then_some(Face { corners: rim, normal })
}

/// Along a polygon's normal, and twice as long as its area.
fn area_vector(corners: &[DVec3]) -> DVec3 {
    corners[1..].windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum()
}
