//! The shape of something that is not part of the fixed solids: a door, a lift, a pool.

use glam::{DVec3, Vec3};

use crate::bake::{Sweep, distance_to};
use crate::solid::Convex;
use crate::{Body, Rays, Surface, Triangle};

#[derive(Clone, Debug)]
struct Piece {
    /// Each outward normal, and how far along it the face lies.
    planes: Vec<(Vec3, f32)>,
    triangles: Vec<[Vec3; 3]>,
}

impl Piece {
    /// The shares of a line at which it enters and leaves.
    fn span(&self, from: Vec3, to: Vec3) -> Option<(f32, f32)> {
        self.planes.iter().try_fold((0.0_f32, 1.0_f32), |(enter, leave), &(normal, offset)| {
            let (first, last) = (normal.dot(from) - offset, normal.dot(to) - offset);
            let span = match (first > 0.0, last > 0.0) {
                (true, true) => return None,
                (true, false) => (enter.max(first / (first - last)), leave),
                (false, true) => (enter, leave.min(first / (first - last))),
                (false, false) => (enter, leave),
            };
            (span.0 <= span.1).then_some(span)
        })
    }
}

/// Convex pieces, in the world's coordinates.
#[derive(Clone, Debug)]
pub struct Hull {
    pieces: Vec<Piece>,
    pub min: Vec3,
    pub max: Vec3,
}

impl Hull {
    pub(crate) const EMPTY: Self = Self { pieces: Vec::new(), min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// `origin` is taken from every corner.
    pub(crate) fn new(pieces: &[Convex], origin: DVec3) -> Self {
        let mut hull = Self::EMPTY;
        pieces.iter().for_each(|piece| hull.add(piece, origin));
        hull
    }

    pub(crate) fn add(&mut self, piece: &Convex, origin: DVec3) {
        let moved = |corner: DVec3| (corner - origin).as_vec3();
        let planes = piece.faces.iter().map(|face| (face.normal.as_vec3(), -face.height_of(origin) as f32));
        let triangles = piece.faces.iter().flat_map(|face| face.triangles()).map(|ends| ends.map(moved));
        self.pieces.push(Piece { planes: planes.collect(), triangles: triangles.collect() });
        (self.min, self.max) = (self.min.min(moved(piece.bounds.min)), self.max.max(moved(piece.bounds.max)));
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.is_crossed(point, point)
    }

    /// Whether any of it lies between two points.
    pub fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.overlaps(from.min(to), from.max(to))
            && self.pieces.iter().any(|piece| piece.span(from, to).is_some())
    }

    /// The height of its top, above or below a point.
    pub(crate) fn top_at(&self, point: Vec3) -> Option<f32> {
        let (from, to) = (point.with_y(self.max.y + 1.0), point.with_y(self.min.y - 1.0));
        let enters = self.pieces.iter().filter_map(|piece| piece.span(from, to)).map(|(enter, _)| enter);
        enters.reduce(f32::min).map(|share| from.lerp(to, share).y)
    }

    /// Whether a body that stands at `feet` is up against it. What is lower than a step is stepped over.
    pub fn touches(&self, body: &Body, feet: Vec3) -> bool {
        self.meets(&Sweep::of(body, feet, feet), body.touch())
    }

    /// Whether it comes within `reach` metres of a sweep's line.
    pub(crate) fn meets(&self, sweep: &Sweep, reach: f32) -> bool {
        let (min, max) = sweep.bounds(reach);
        let middle = Vec3::new(sweep.from.x, (sweep.bottom + sweep.top) / 2.0, sweep.from.y);
        self.overlaps(min, max)
            && (self.contains(middle)
                || self.triangles().any(|&corners| distance_to(corners, sweep, sweep.bottom) < reach))
    }

    pub fn triangles(&self) -> impl Iterator<Item = &[Vec3; 3]> {
        self.pieces.iter().flat_map(|piece| &piece.triangles)
    }

    pub(crate) fn overlaps(&self, min: Vec3, max: Vec3) -> bool {
        self.min.cmple(max).all() && min.cmple(self.max).all()
    }
}

impl AsRef<Hull> for Hull {
    fn as_ref(&self) -> &Hull {
        self
    }
}

/// A list of things with hulls, which can be searched by place.
#[derive(Clone, Debug)]
pub struct Listed<T> {
    all: Vec<T>,
    /// Holds each one's box as a triangle along its diagonal.
    tree: Rays,
}

impl<T: AsRef<Hull>> Listed<T> {
    pub(crate) fn new(all: Vec<T>) -> Self {
        let diagonal = |item: &T| {
            let Hull { min, max, .. } = *item.as_ref();
            Triangle { corners: [min, max, max], surface: Surface::ANY }
        };
        Self { tree: Rays::new(&all.iter().map(diagonal).collect::<Vec<_>>()), all }
    }

    /// Those whose boxes meet this one, in order, each with its number.
    pub fn within(&self, min: Vec3, max: Vec3) -> impl Iterator<Item = (usize, &T)> {
        let near = if self.all.is_empty() { Vec::new() } else { self.tree.within(min, max) };
        let listed = near.into_iter().map(|index| (index, &self.all[index]));
        listed.filter(move |(_, item)| item.as_ref().overlaps(min, max))
    }

    /// The numbers of those that come within `reach` metres of a sweep's line.
    pub(crate) fn met(&self, sweep: Sweep, reach: f32) -> impl Iterator<Item = usize> {
        let (min, max) = sweep.bounds(reach);
        self.within(min, max).filter(move |(_, item)| item.as_ref().meets(&sweep, reach)).map(|found| found.0)
    }

    /// The numbers of those that a body at `feet` is up against.
    pub fn touched(&self, body: &Body, feet: Vec3) -> impl Iterator<Item = usize> {
        self.met(Sweep::of(body, feet, feet), body.touch())
    }
}

impl<T> std::ops::Deref for Listed<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all
    }
}
