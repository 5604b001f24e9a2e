//! Blocks as convex pieces, with their cuts taken out. Coordinates are the level's own.

mod convex;
mod shape;

use footfall_level::{Block, Problem, limits};
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

pub use convex::{Convex, Face};
pub use shape::uncut;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    /// Holds nothing, and leaves any other unchanged in a union.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// Boxes that only touch do not overlap.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

/// One block as convex pieces that do not overlap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    pub pieces: Vec<Convex>,
}

impl Solid {
    pub fn bounds(&self) -> Bounds {
        self.pieces.iter().fold(Bounds::EMPTY, |bounds, piece| bounds.union(piece.bounds))
    }

    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.pieces.iter().flat_map(|piece| &piece.faces)
    }

    pub fn triangle_count(&self) -> usize {
        self.faces().map(|face| face.corners.len() - 2).sum()
    }

    pub fn subtract(&mut self, cut: &Solid) {
        for hole in &cut.pieces {
            let touched: Vec<Convex> =
                self.pieces.extract_if(.., |piece| piece.bounds.overlaps(hole.bounds)).collect();
            for piece in touched {
                piece.subtract(hole, &mut self.pieces);
            }
        }
    }
}

/// A solid for each block, less the cuts listed after it. A cut's own solid is empty.
#[inline(never)]
pub fn solids(blocks: &[Block]) -> Result<Vec<Solid>, Problem> {
    let too_many = |index: usize| {
        Problem::new(format!("blocks[{index}]"), limits::too_many("triangles", limits::TRIANGLES))
    };
    // Counted first, so that a level past the limit is refused before its memory is taken.
    let mut triangles = 0;
    for (index, block) in blocks.iter().enumerate() {
        triangles += shape::triangle_count(block);
        if triangles > limits::TRIANGLES {
            return Err(too_many(index));
        }
    }

    let mut solids: Vec<Solid> = blocks.iter().map(uncut).collect();
    let corners = |solid: &Solid| (solid.bounds().min.to_array(), solid.bounds().max.to_array());
    let cuts = (0..blocks.len()).filter(|&index| blocks[index].cut && !solids[index].pieces.is_empty()).map(
        |index| {
            let (min, max) = corners(&solids[index]);
            GeomWithData::new(Rectangle::from_corners(min, max), index)
        },
    );
    let cuts = RTree::bulk_load(cuts.collect());

    let mut triangles = 0;
    for (index, block) in blocks.iter().enumerate() {
        let mut solid = std::mem::take(&mut solids[index]);
        if block.cut || solid.pieces.is_empty() {
            continue;
        }
        let (min, max) = corners(&solid);
        let near = cuts.locate_in_envelope_intersecting(&AABB::from_corners(min, max));
        let mut later: Vec<usize> = near.map(|cut| cut.data).filter(|&cut| cut > index).collect();
        later.sort_unstable();
        for cut in later {
            solid.subtract(&solids[cut]);
            // No piece has fewer than four triangles.
            if triangles + solid.pieces.len() * 4 > limits::TRIANGLES {
                return Err(too_many(cut));
            }
        }
        triangles += solid.triangle_count();
        if triangles > limits::TRIANGLES {
            return Err(too_many(index));
        }
        solids[index] = solid;
    }
    Ok(solids)
}
