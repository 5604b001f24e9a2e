//! The space that a door, a zone or a moving block takes, and when a body is in it.

use footfall_world::solid::{Bounds, Convex, Solid};
use glam::{DVec3, Vec3Swizzles};

use super::motion::{Glide, Interval};

/// Convex pieces in the world's coordinates, grown by a body's size, so that the body's centre stands for it.
#[derive(Clone)]
pub(super) struct Region {
    pub bounds: Bounds,
    /// Each is what lies behind all of its planes: a normal, and how far along it the plane is.
    pieces: Vec<Vec<(DVec3, f64)>>,
}

/// An upright cylinder, in metres.
#[derive(Clone, Copy)]
pub(super) struct Girth {
    pub radius: f64,
    pub half_height: f64,
}

impl Region {
    pub fn new<'a>(solids: impl IntoIterator<Item = &'a Solid>, origin: DVec3, girth: Girth) -> Self {
        let reach = DVec3::new(girth.radius, girth.half_height, girth.radius);
        let grown = |piece: &Convex| Bounds {
            min: piece.bounds.min - origin - reach,
            max: piece.bounds.max - origin + reach,
        };
        let planes = |piece: &Convex| {
            let faces = piece.faces.iter().map(|face| {
                let body = girth.radius * face.normal.xz().length() + girth.half_height * face.normal.y.abs();
                (face.normal, face.normal.dot(face.corners[0] - origin) + body)
            });
            // Pushing out the faces alone would make a spike of a sharp corner.
            let Bounds { min, max } = grown(piece);
            let sides =
                DVec3::AXES.into_iter().flat_map(|axis| [(axis, axis.dot(max)), (-axis, -axis.dot(min))]);
            sides.chain(faces).collect()
        };
        let pieces: Vec<&Convex> = solids.into_iter().flat_map(|solid| &solid.pieces).collect();
        Self {
            bounds: pieces.iter().fold(Bounds::EMPTY, |bounds, piece| bounds.union(grown(piece))),
            pieces: pieces.into_iter().map(planes).collect(),
        }
    }

    /// When a moving point is in each piece.
    pub fn visits(&self, point: Glide, during: Interval) -> impl Iterator<Item = Interval> {
        self.pieces.iter().filter_map(move |planes| {
            planes.iter().try_fold(during, |during, &(normal, most)| point.behind(normal, most, during))
        })
    }

    /// Whether a straight line has a point in it.
    #[inline]
    pub fn meets(&self, from: DVec3, to: DVec3) -> bool {
        let whole = [0.0, 1.0];
        self.bounds.overlaps(Bounds { min: from.min(to), max: from.max(to) })
            && self.visits(Glide::between(from, to, whole), whole).next().is_some()
    }
}
