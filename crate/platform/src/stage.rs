//! A level as the plane z = 0 cuts it.

use footfall_level::{Block, Level, Motion, Problem, Volume};
use footfall_world::solid::{Bounds, Convex, Solid, solids};
use glam::{DVec2, DVec3, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::hull::Hull;
use crate::{Gait, Jumper, section};

/// Metres from something deadly at which a body touches it.
const DEADLY_TOUCH: f64 = 0.002;
/// Metres below everything, at which a body has left the level.
const ABYSS: f64 = 3.0;
/// Metres, besides the body's radius, that a start may move to get clear.
const NEAR: f64 = 1.5;
const RINGS: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Solid,
    /// A locked door or a breakable block, solid until it is opened.
    Gate,
    Deadly,
    /// Water or a ladder, from which a body can always push off.
    Hold,
}

/// A convex part of a block, or one triangle of a mesh.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The shape itself, at rest.
    pub outline: Hull,
    /// Where the feet are when the body overlaps it.
    pub hull: Hull,
    pub matter: Matter,
    pub block: Option<usize>,
    pub moves: Option<Motion>,
    /// Kept where it moves through the plane, so that it is cut afresh in each frame.
    pub crossing: Option<Convex>,
}

/// A moving block that the plane cuts.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub motion: Motion,
    /// Around every position of the feet at which it may be touched.
    pub min: DVec2,
    pub max: DVec2,
}

/// Everything that a body meets in a side level.
pub struct Stage {
    pub gait: Gait,
    pub movers: Vec<Mover>,
    /// Around the shapes, wherever they move. Its depth is 0.
    pub bounds: Bounds,
    /// A body below this height has fallen out.
    pub(crate) abyss: f64,
    /// Metres a second: the speed of the fastest mover.
    pub fastest: f64,
    pub(crate) pieces: Vec<Piece>,
    tree: RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>,
}

impl Stage {
    /// Takes a valid level.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let solids = solids(&level.blocks)?;
        Ok(Self::of(level, level.blocks.iter().zip(&solids)))
    }

    /// With these blocks in place of the level's own, each with its solid.
    pub fn of<'a>(level: &Level, blocks: impl Iterator<Item = (&'a Block, &'a Solid)>) -> Self {
        let mut stage = Self {
            gait: Gait::new(&level.player),
            movers: Vec::new(),
            bounds: Bounds::EMPTY,
            abyss: 0.0,
            fastest: 0.0,
            pieces: Vec::new(),
            tree: RTree::new(),
        };
        let mut leaves = Vec::new();
        for (index, (block, solid)) in blocks.enumerate() {
            if let Some(matter) = matter(block) {
                stage.add_block(index, block, solid, matter, &mut leaves);
            }
        }
        for corners in level.meshes.iter().filter(|mesh| mesh.blocks_walk).flat_map(|mesh| mesh.triangles()) {
            let points: Vec<DVec2> = section::of_face(&corners.map(DVec3::from), 0.0).collect();
            if !points.is_empty() {
                let piece = stage.piece(points, Matter::Solid);
                let bounds = Bounds::around([piece.outline.min, piece.outline.max].map(|at| at.extend(0.0)));
                leaves.push(stage.add(piece, bounds));
            }
        }
        let leaf = |(index, Bounds { min, max })| {
            GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), index)
        };
        stage.tree = RTree::bulk_load(leaves.into_iter().enumerate().map(leaf).collect());
        let lowest = level.entities.iter().map(|entity| entity.at[1]).fold(stage.bounds.min.y, f64::min);
        stage.abyss = lowest - ABYSS - stage.gait.jump_height;
        stage
    }

    fn add_block(
        &mut self,
        index: usize,
        block: &Block,
        solid: &Solid,
        matter: Matter,
        leaves: &mut Vec<Bounds>,
    ) {
        let moves = block.moves.filter(|motion| motion.by != [0.0; 3]);
        let by = moves.map_or(DVec3::ZERO, |motion| motion.by.into());
        let first = leaves.len();
        for convex in &solid.pieces {
            let Bounds { min, max } = convex.bounds;
            // Of the depths that pass through the plane, the one nearest to its middle.
            let z = min.z.midpoint(max.z).clamp(-by.z.max(0.0), -by.z.min(0.0));
            let points = section::of_piece(convex, z);
            if points.is_empty() {
                continue;
            }
            let crossing = (by.z != 0.0).then(|| convex.clone());
            let piece = Piece { block: Some(index), moves, crossing, ..self.piece(points, matter) };
            let ends =
                if by.z == 0.0 { [piece.outline.min, piece.outline.max] } else { [min.xy(), max.xy()] };
            let swept = ends.into_iter().flat_map(|end| [end, end + by.xy()]);
            leaves.push(self.add(piece, Bounds::around(swept.map(|at| at.extend(0.0)))));
        }
        if let Some((motion, all)) = moves.zip(leaves[first..].iter().copied().reduce(Bounds::union)) {
            self.fastest = self.fastest.max(2.0 * by.xy().length() / motion.period);
            self.movers.push(Mover { motion, min: all.min.xy(), max: all.max.xy() });
        }
    }

    fn piece(&self, points: Vec<DVec2>, matter: Matter) -> Piece {
        let hull = self.grown(&points, matter);
        Piece { outline: Hull::around(points), hull, matter, block: None, moves: None, crossing: None }
    }

    /// Takes the bounds of a piece's shape, and gives those of its hull.
    fn add(&mut self, piece: Piece, bounds: Bounds) -> Bounds {
        self.pieces.push(piece);
        self.bounds = self.bounds.union(bounds);
        let Gait { radius, height, .. } = self.gait;
        Bounds { min: bounds.min - DVec3::new(radius, height, 0.0), max: bounds.max + DVec3::X * radius }
    }

    pub(crate) fn grown(&self, points: &[DVec2], matter: Matter) -> Hull {
        let more = if matter == Matter::Deadly { DEADLY_TOUCH } else { 0.0 };
        let (side, low) = (self.gait.radius + more, -self.gait.height - more);
        let body = [[-side, low], [side, low], [side, more], [-side, more]].map(DVec2::from);
        Hull::around(points.iter().flat_map(|&point| body.map(|corner| point + corner)).collect())
    }

    /// The pieces that feet between two corners may meet, at any moment, in the order of the level.
    pub(crate) fn near(&self, min: DVec2, max: DVec2) -> Vec<usize> {
        let [min, max] = [min - DEADLY_TOUCH, max + DEADLY_TOUCH].map(|corner| corner.extend(0.0).into());
        let mut found: Vec<usize> = self
            .tree
            .locate_in_envelope_intersecting(&AABB::from_corners(min, max))
            .map(|leaf| leaf.data)
            .collect();
        found.sort_unstable();
        found
    }

    /// The shapes at rest as convex outlines, each with whether it is deadly.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec<DVec2>, bool)> {
        let shown = self.pieces.iter().filter(|piece| piece.matter != Matter::Hold);
        shown.map(|piece| {
            (piece.outline.sides.iter().map(|side| side.ends[0]).collect(), piece.matter == Matter::Deadly)
        })
    }

    /// A body at the level's start.
    pub fn start(&self, level: &Level) -> Result<Jumper, Problem> {
        let start = level.start.ok_or_else(|| Problem::new("start", "the level needs a start"))?;
        if !self.pieces.iter().any(|piece| piece.matter == Matter::Solid) {
            let cause = "a side level is played in the plane z = 0, and no floor crosses it";
            return Err(Problem::new("", cause));
        }
        let cause = "there is no room for the player here; move it onto open floor";
        self.stand(DVec3::from(start.at).xy(), 0).ok_or_else(|| Problem::new("start", cause))
    }

    /// A body at the nearest point with room for it, let down to the first floor below if there is one.
    pub fn stand(&self, given: DVec2, frame: u32) -> Option<Jumper> {
        let reach = DVec2::splat(NEAR + self.gait.radius);
        let lowest = (given - reach).with_y(self.abyss.min(given.y));
        let mut around = self.within(lowest, given + reach, |_| false);
        around.set_frame(frame);
        let mut tries = (0..=RINGS).flat_map(|ring| {
            let distance = reach * f64::from(ring) / f64::from(RINGS);
            [DVec2::Y, DVec2::X, DVec2::NEG_X, DVec2::NEG_Y].map(|way| given + way * distance)
        });
        let feet = tries.find(|&feet| !around.is_solid_at(feet))?;
        let falling = Jumper { feet, rise: 0.0, footing: None, jumps: 1, has_hold: false, frame };
        Some(match around.floor_below(feet, feet.y - lowest.y) {
            Some((feet, piece)) => Jumper { feet, footing: Some(piece), jumps: 0, ..falling },
            None => falling,
        })
    }

    /// How far the floor under a body is from where it rests.
    pub fn carried(&self, jumper: &Jumper) -> DVec2 {
        let motion = jumper.footing.and_then(|piece| self.pieces[piece as usize].moves);
        motion.map_or(DVec2::ZERO, |motion| DVec3::from(motion.offset(jumper.seconds())).xy())
    }
}

fn matter(block: &Block) -> Option<Matter> {
    match (&block.door, block.volume) {
        _ if block.deadly => Some(Matter::Deadly),
        (_, Some(Volume::Water | Volume::Ladder)) => Some(Matter::Hold),
        _ if !block.stops_walk() => None,
        _ if block.breakable.is_some() => Some(Matter::Gate),
        // A door without a key opens for whoever walks up to it.
        (Some(door), _) => door.key.as_ref().map(|_| Matter::Gate),
        (None, _) => Some(Matter::Solid),
    }
}
