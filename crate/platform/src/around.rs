//! The shapes near a body, and how far they let it move.

use std::borrow::Cow;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::hull::Hull;
use crate::stage::{Matter, Piece};
use crate::{FRAME, Jumper, Stage, seconds_at, section};

/// A normal with less height than this belongs to an upright wall.
const UPRIGHT: f64 = 1e-3;
/// The most sides that one move slides along.
const SLIDES: usize = 5;

/// A piece where it is at the end of the frame.
pub(crate) struct Placed<'a> {
    pub index: u32,
    pub piece: &'a Piece,
    pub hull: Cow<'a, Hull>,
    /// From where it rests.
    pub shift: DVec2,
    /// During the frame.
    pub moved: DVec2,
}

impl Placed<'_> {
    fn is_solid(&self) -> bool {
        matches!(self.piece.matter, Matter::Solid | Matter::Gate)
    }
}

/// The part of a stage that a body can meet in the next few frames.
pub struct Around<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) placed: Vec<Placed<'a>>,
}

#[derive(Clone, Copy)]
struct Contact {
    share: f64,
    normal: DVec2,
    piece: u32,
}

/// How a move ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slid {
    pub feet: DVec2,
    pub met_floor: bool,
    pub met_ceiling: bool,
    /// A wall, or a slope too steep to stand on.
    pub met_wall: bool,
}

impl Stage {
    /// What a body may meet within so many frames. `is_open` says whether a block, by its place in the level's
    /// list, has been unlocked or broken.
    pub fn around(&self, jumper: &Jumper, frames: u32, is_open: impl Fn(usize) -> bool) -> Around<'_> {
        let (gait, seconds) = (&self.gait, f64::from(frames) * FRAME);
        let sideways = (gait.speed + 2.0 * self.fastest) * seconds;
        let flight = (jumper.rise.abs().max(gait.push_off()) + gait.gravity * seconds) * seconds;
        let climb = f64::from(frames) * gait.stoop() + sideways * gait.gradient;
        let reach = DVec2::new(sideways, flight + climb + 2.0 * self.fastest * seconds);
        self.within(jumper.feet - reach, jumper.feet + reach, is_open)
    }

    /// Whether a shut door or a mover stands between two points as a frame begins.
    pub fn parts(&self, [from, to]: [DVec2; 2], frame: u32, is_open: impl Fn(usize) -> bool) -> bool {
        let mut around = self.within(from.min(to), from.max(to), is_open);
        around.set_frame(frame);
        around.solids().any(|Placed { piece, shift, .. }| {
            (piece.matter == Matter::Gate || piece.moves.is_some())
                && piece.outline.passage(from - *shift, to - from).is_some()
        })
    }

    pub(crate) fn within(&self, min: DVec2, max: DVec2, is_open: impl Fn(usize) -> bool) -> Around<'_> {
        let place = |index: usize| {
            let piece = &self.pieces[index];
            let is_gone = piece.matter == Matter::Gate && piece.block.is_some_and(&is_open);
            let (hull, still) = (Cow::Borrowed(&piece.hull), DVec2::ZERO);
            (!is_gone).then_some(Placed { index: index as u32, piece, hull, shift: still, moved: still })
        };
        Around { stage: self, placed: self.near(min, max).into_iter().filter_map(place).collect() }
    }
}

impl Around<'_> {
    /// Puts the movers where they are as a frame begins.
    pub(crate) fn set_frame(&mut self, frame: u32) {
        for placed in &mut self.placed {
            let Some(motion) = placed.piece.moves else { continue };
            let [before, now] =
                [frame.saturating_sub(1), frame].map(|frame| DVec3::from(motion.offset(seconds_at(frame))));
            (placed.shift, placed.moved) = (now.xy(), (now - before).xy());
            if let Some(convex) = &placed.piece.crossing {
                placed.hull =
                    Cow::Owned(self.stage.grown(&section::of_piece(convex, -now.z), placed.piece.matter));
            }
        }
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = &Placed<'_>> {
        self.placed.iter().filter(|placed| placed.is_solid())
    }

    pub(crate) fn is_solid_at(&self, feet: DVec2) -> bool {
        self.solids().any(|placed| placed.hull.holds(feet - placed.shift))
    }

    /// Whether a body that went straight from one point to another during the frame met this kind of matter.
    pub(crate) fn has_met(&self, matter: Matter, from: DVec2, to: DVec2) -> bool {
        self.placed.iter().filter(|placed| placed.piece.matter == matter).any(|placed| {
            placed.hull.passage(from + placed.moved - placed.shift, to - from - placed.moved).is_some()
        })
    }

    /// The first side in the way of a move. What the body is already inside lets it out.
    fn contact(&self, from: DVec2, by: DVec2) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        for placed in self.solids() {
            if let Some((share, _, Some(side))) = placed.hull.passage(from - placed.shift, by)
                && first.is_none_or(|held| {
                    share < held.share || (share == held.share && side.normal.y > held.normal.y)
                })
            {
                first = Some(Contact { share, normal: side.normal, piece: placed.index });
            }
        }
        first
    }

    /// Where a body comes to stand if it is let down no further than `depth`, and on which piece.
    pub(crate) fn floor_below(&self, feet: DVec2, depth: f64) -> Option<(DVec2, u32)> {
        let by = DVec2::NEG_Y * depth;
        let contact = self.contact(feet, by).filter(|contact| self.stage.gait.is_floor(contact.normal))?;
        Some((feet + by * contact.share, contact.piece))
    }

    /// Moves as far as it can, along whatever is in the way. It goes no further sideways than `by` or a stride.
    pub(crate) fn slide(&self, from: DVec2, mut by: DVec2) -> Slid {
        let gait = &self.stage.gait;
        let mut slid = Slid { feet: from, ..Slid::default() };
        for _ in 0..SLIDES {
            let Some(Contact { share, normal, .. }) = self.contact(slid.feet, by) else {
                slid.feet += by;
                break;
            };
            slid.feet += by * share;
            by *= 1.0 - share;
            if gait.is_floor(normal) {
                slid.met_floor = true;
                by.y = -by.x * normal.x / normal.y;
                continue;
            }
            slid.met_wall |= normal.y > -UPRIGHT;
            if by.x * normal.x < 0.0 {
                by.x = 0.0;
            }
            if normal.y <= -UPRIGHT && by.y > 0.0 {
                (slid.met_ceiling, by.y) = (true, 0.0);
            } else if by.dot(normal) < 0.0 {
                by.x = -by.y * normal.y / normal.x;
                let left = (gait.stride() - (slid.feet.x - from.x) * by.x.signum()).max(0.0);
                by *= if by.x.abs() > left { left / by.x.abs() } else { 1.0 };
            }
        }
        slid
    }

    /// Goes `ahead` over whatever is no higher than `height`, if there is floor to come down on.
    pub(crate) fn step_over(&self, from: DVec2, ahead: f64, height: f64) -> Option<DVec2> {
        let straight =
            |from: DVec2, by: DVec2| from + by * self.contact(from, by).map_or(1.0, |met| met.share);
        let over = straight(straight(from, DVec2::Y * height), DVec2::X * ahead);
        Some(self.floor_below(over, over.y - from.y + crate::jumper::SLACK)?.0).filter(|to| to.x != from.x)
    }
}
