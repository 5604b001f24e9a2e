//! Upright boxes that may be turned: the shape that handles, outlines and tools work with.

pub(crate) use footfall_level::tidy;
use footfall_level::{Block, Entity, Shape, Sketch};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Metres. Lengths that differ by less count as equal.
pub(crate) const HAIR: f64 = 1e-3;
/// Metres. A block no thicker than this is a wall or a floor.
pub(crate) const THIN: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// The centre of the base.
    pub at: DVec3,
    pub size: DVec3,
    pub yaw: f64,
}

impl Frame {
    pub fn around(bounds: Bounds) -> Self {
        Self {
            at: bounds.min.midpoint(bounds.max).with_y(bounds.min.y),
            size: bounds.max - bounds.min,
            yaw: 0.0,
        }
    }

    /// Between two opposite corners.
    pub fn spanning(from: DVec3, to: DVec3, yaw: f64) -> Self {
        Self { at: from.midpoint(to).with_y(from.y.min(to.y)), size: turned(to - from, -yaw).abs(), yaw }
    }

    pub fn of_block(block: &Block) -> Self {
        let frame = Self { at: block.at.into(), size: block.size.into(), yaw: block.yaw };
        if block.shape != Shape::Prism {
            return frame;
        }
        let outline = Self::around(Bounds::around(block.outline.iter().map(|&[x, z]| DVec3::new(x, 0.0, z))));
        Self { at: frame.to_level(outline.at), size: outline.size.with_y(frame.size.y), ..frame }
    }

    pub fn of_entity(entity: &Entity) -> Self {
        Self { at: entity.at.into(), size: entity.size.into(), yaw: 0.0 }
    }

    pub fn of_sketch(sketch: &Sketch) -> Self {
        Self { at: sketch.at.into(), size: DVec3::new(sketch.size[0], 0.0, sketch.size[1]), yaw: sketch.yaw }
    }

    pub fn block(self, shape: Shape) -> Block {
        Block { shape, yaw: tidy_yaw(self.yaw), ..Block::new(tidy_point(self.at), tidy_point(self.size)) }
    }

    /// Makes a block fill this frame, which has the block's yaw.
    pub fn fit(self, block: &mut Block) {
        if block.shape == Shape::Prism {
            let old = Self::of_block(block);
            let (centre, scale) =
                (turned(old.at - DVec3::from(block.at), -old.yaw).xz(), self.size / old.size);
            for corner in &mut block.outline {
                *corner = ((DVec2::from(*corner) - centre) * scale.xz()).to_array().map(tidy);
            }
        }
        (block.at, block.size) = (tidy_point(self.at), tidy_point(self.size));
    }

    pub fn centre(self) -> DVec3 {
        self.at + DVec3::Y * self.size.y / 2.0
    }

    pub fn top(self) -> f64 {
        self.at.y + self.size.y
    }

    pub fn to_level(self, local: DVec3) -> DVec3 {
        self.at + turned(local, self.yaw)
    }

    pub fn to_local(self, point: DVec3) -> DVec3 {
        turned(point - self.at, -self.yaw)
    }

    /// A point by its side on each axis: −1, 1, or 0 for the middle.
    pub fn point(self, sides: DVec3) -> DVec3 {
        self.centre() + turned(sides * self.size / 2.0, self.yaw)
    }

    /// Corner `n` is on the far side of each axis whose bit is set in `n`.
    pub fn corners(self) -> [DVec3; 8] {
        let sides = |corner: usize| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
        std::array::from_fn(|corner| self.point(sides(corner).into()))
    }

    pub fn bounds(self) -> Bounds {
        Bounds::around(self.corners())
    }

    /// How far its two ends lie along a direction.
    pub fn span(self, direction: DVec3) -> (f64, f64) {
        let (middle, half) =
            (self.centre().dot(direction), turned(direction, -self.yaw).abs().dot(self.size) / 2.0);
        (middle - half, middle + half)
    }

    /// With the side that faces `direction` moved outward. `None` if no side faces that way.
    pub fn pulled(self, direction: DVec3, by: f64) -> Option<Self> {
        let local = turned(direction, -self.yaw).abs();
        let centre = self.centre() + direction * by / 2.0;
        let size = self.size + local.round() * by;
        (local.max_element() > 1.0 - 1e-6).then_some(Self {
            at: centre - DVec3::Y * size.y / 2.0,
            size,
            ..self
        })
    }

    pub fn is_wall(self) -> bool {
        let thickness = self.size.xz().min_element();
        thickness <= THIN && self.size.y > thickness
    }

    pub fn is_floor(self) -> bool {
        self.size.y <= 1.0 && self.size.xz().min_element() >= 2.0
    }

    /// The level direction in which it is thinnest.
    pub fn across(self) -> DVec3 {
        turned(if self.size.x < self.size.z { DVec3::X } else { DVec3::Z }, self.yaw)
    }
}

/// Turns a vector about Y, exactly at right angles.
pub(crate) fn turned(vector: DVec3, degrees: f64) -> DVec3 {
    let (sin, cos) = match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        turn => libm::sincos(turn.to_radians()),
    };
    DVec3::new(vector.x * cos + vector.z * sin, vector.y, vector.z * cos - vector.x * sin)
}

/// The yaw that faces this way.
pub(crate) fn yaw_of(direction: DVec3) -> f64 {
    tidy_yaw(libm::atan2(direction.x, direction.z).to_degrees())
}

/// The level axis, with its sign, that is nearest to a direction.
pub(crate) fn nearest_axis(direction: DVec3) -> DVec3 {
    if direction.x.abs() > direction.z.abs() {
        DVec3::X * direction.x.signum()
    } else {
        DVec3::Z * direction.z.signum()
    }
}

pub(crate) fn tidy_point(point: DVec3) -> [f64; 3] {
    point.to_array().map(tidy)
}

pub(crate) fn tidy_yaw(degrees: f64) -> f64 {
    tidy(degrees.rem_euclid(360.0)) % 360.0
}

pub(crate) fn grown(bounds: Bounds, by: DVec3) -> Bounds {
    Bounds { min: bounds.min - by, max: bounds.max + by }
}

pub(crate) fn contains(outer: Bounds, point: DVec3) -> bool {
    outer.min.cmple(point).all() && point.cmple(outer.max).all()
}
