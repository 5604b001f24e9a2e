//! The platforms of a stage: stretches of floor that a body can walk from end to end.

use footfall_level::Sort;
use glam::DVec2;

use crate::stage::{Matter, Piece};
use crate::{Jumper, Stage};

/// Metres. A shorter stretch is no place to stand, and two that are nearer meet.
const HAIR: f64 = 1e-3;

/// One platform, at rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledge {
    /// Its surface, as straight parts from left to right.
    pub parts: Vec<[DVec2; 2]>,
    /// The block that its first part belongs to, unless that is a mesh.
    pub block: Option<usize>,
}

/// Where the feet can be on one side of one piece.
#[derive(Clone, Copy)]
struct Stretch {
    piece: usize,
    left: DVec2,
    right: DVec2,
    ledge: usize,
}

impl Stretch {
    fn height_at(&self, x: f64) -> f64 {
        self.left.y + (self.right.y - self.left.y) * (x - self.left.x) / (self.right.x - self.left.x)
    }
}

/// Every platform of a stage, from left to right.
pub struct Ledges {
    pub list: Vec<Ledge>,
    /// In the order of their pieces.
    stretches: Vec<Stretch>,
}

impl Ledges {
    pub fn new(stage: &Stage) -> Self {
        let solid = (0..stage.pieces.len()).filter(|&piece| stage.pieces[piece].matter == Matter::Solid);
        let mut stretches: Vec<Stretch> = solid.flat_map(|piece| free_stretches(stage, piece)).collect();
        let mut order: Vec<usize> = (0..stretches.len()).collect();
        order.order_by(|&a, &b| stretches[a].left.x.total_cmp(&stretches[b].left.x));

        let mut list: Vec<Ledge> = Vec::new();
        // Those that reach as far right as the next one begins.
        let mut open: Vec<Stretch> = Vec::new();
        for index in order {
            let stretch = &mut stretches[index];
            let piece = &stage.pieces[stretch.piece];
            open.retain(|other| other.right.x >= stretch.left.x - HAIR);
            let joined = open.iter().find(|other| {
                (other.height_at(stretch.left.x) - stretch.left.y).abs() <= stage.gait.step + HAIR
                    && keep_together(piece, &stage.pieces[other.piece])
            });
            stretch.ledge = joined.map_or(list.len(), |other| other.ledge);
            if joined.is_none() {
                list.push(Ledge { parts: Vec::new(), block: piece.block });
            }
            let (outline, radius) = (&piece.outline, stage.gait.radius);
            let ends = [stretch.left.x - radius, stretch.right.x + radius];
            let ends = ends.map(|x| DVec2::new(x.clamp(outline.min.x, outline.max.x), outline.top_at(x)));
            list[stretch.ledge].parts.push(ends);
            open.push(*stretch);
        }
        Self { list, stretches }
    }

    /// The platform that a body stands on, by its place in the list.
    pub fn under(&self, stage: &Stage, jumper: &Jumper) -> Option<usize> {
        let (piece, x) = (jumper.footing? as usize, jumper.feet.x - stage.carried(jumper).x);
        let first = self.stretches.partition_point(|stretch| stretch.piece < piece);
        let mut own = self.stretches[first..].iter().take_while(|stretch| stretch.piece == piece);
        own.find(|stretch| (stretch.left.x - HAIR..=stretch.right.x + HAIR).contains(&x)).map(|own| own.ledge)
    }
}

fn keep_together(a: &Piece, b: &Piece) -> bool {
    a.moves == b.moves
}

/// The floor of a piece, less where the body would be in something else. Doors count as shut.
fn free_stretches(stage: &Stage, index: usize) -> Vec<Stretch> {
    let piece = &stage.pieces[index];
    let mut stretches = Vec::new();
    for side in piece.hull.sides.iter().filter(|side| stage.gait.is_floor(side.normal)) {
        let [right, left] = side.ends;
        let near = stage.near(left.min(right), left.max(right)).into_iter().map(|other| &stage.pieces[other]);
        let in_the_way = near.filter(|other| other.matter != Matter::Hold && keep_together(piece, other));
        let mut covered: Vec<(f64, f64)> = in_the_way
            .filter_map(|other| other.hull.passage(left, right - left))
            .map(|(enter, leave, _)| (enter, leave))
            .collect();
        covered.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut from = 0.0;
        for (enter, leave) in covered.into_iter().chain([(1.0, 1.0)]) {
            if (enter - from) * (right.x - left.x) > HAIR {
                let [left, right] = [from, enter].map(|share| left.lerp(right, share));
                stretches.push(Stretch { piece: index, left, right, ledge: 0 });
            }
            from = leave.max(from);
        }
    }
    stretches
}
