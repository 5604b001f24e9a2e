//! The body, and one frame of its motion.

use footfall_level::Player;
use glam::DVec2;

use crate::stage::Matter;
use crate::{Around, FRAME, seconds_at};

/// Metres. A step or a ledge exactly at its limit is allowed.
pub(crate) const SLACK: f64 = 0.001;
/// Metres of floor that are left under a body at the brink.
pub const TOEHOLD: f64 = 0.002;
/// Metres: the least that a push on a ladder or a stroke in water lifts a body.
const STROKE: f64 = 0.75;

/// How a body moves: the player's settings, as the physics uses them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub radius: f64,
    pub height: f64,
    /// Metres a second sideways, on the ground and in the air.
    pub speed: f64,
    pub step: f64,
    /// Rise over run of the steepest floor.
    pub gradient: f64,
    pub gravity: f64,
    pub jump_height: f64,
    /// 0 for a player who cannot jump.
    pub air_jumps: u32,
}

impl Gait {
    pub fn new(player: &Player) -> Self {
        let &Player { radius, height, speed, gravity, jump_height, .. } = player;
        Self {
            radius,
            height,
            speed,
            step: player.step.min(0.9 * height),
            gradient: libm::tan((player.slope + 0.05).to_radians()),
            gravity,
            jump_height,
            air_jumps: if jump_height > 0.0 { player.air_jumps } else { 0 },
        }
    }

    /// Metres sideways in a frame.
    pub fn stride(&self) -> f64 {
        self.speed * FRAME
    }

    /// Seconds from a jump until the body is back at the same height.
    pub fn air_time(&self) -> f64 {
        2.0 * (2.0 * self.jump_height / self.gravity).sqrt()
    }

    /// Metres: the widest level gap that so many jumps clear.
    pub fn reach(&self, jumps: u32) -> f64 {
        f64::from(jumps) * self.speed * self.air_time() + 2.0 * self.radius
    }

    /// The upward speed that lifts a body so many metres.
    fn launch(&self, metres: f64) -> f64 {
        (2.0 * self.gravity * metres).sqrt()
    }

    /// The upward speed of a push on a ladder or in water. No jump is faster.
    pub(crate) fn push_off(&self) -> f64 {
        self.launch(self.jump_height.max(STROKE))
    }

    /// Metres that a walker goes down in a frame to keep to a step or a slope.
    pub(crate) fn stoop(&self) -> f64 {
        self.step.max(self.stride() * self.gradient.min(2.0)) + SLACK
    }

    #[inline]
    pub(crate) fn is_floor(&self, normal: DVec2) -> bool {
        normal.x.abs() <= normal.y * self.gradient
    }
}

/// The keys during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From −1 to 1: the share of its speed at which the body goes toward +x.
    pub way: f64,
    /// Jumps, if it can.
    pub jump: bool,
}

/// A body as a frame begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jumper {
    /// The middle of the body's lowest side.
    pub feet: DVec2,
    /// Metres a second, upward.
    pub rise: f64,
    /// The piece that it stands on.
    pub footing: Option<u32>,
    /// Jumps since it last stood. Walking off an edge uses up the one from the ground.
    pub jumps: u32,
    /// It is on a ladder or in water.
    pub has_hold: bool,
    pub frame: u32,
}

impl Jumper {
    pub fn seconds(&self) -> f64 {
        seconds_at(self.frame)
    }

    /// The greatest height that it could reach without standing again.
    pub fn ceiling(&self, gait: &Gait) -> f64 {
        let left = gait.air_jumps.saturating_add(1).saturating_sub(self.jumps);
        let rise = self.rise.max(0.0);
        self.feet.y + rise * rise / (2.0 * gait.gravity) + f64::from(left) * gait.jump_height
    }

    pub fn can_jump(&self, gait: &Gait) -> bool {
        self.has_hold || (gait.jump_height > 0.0 && self.jumps <= gait.air_jumps)
    }
}

/// What came of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Moved,
    /// It stopped at the very end of its floor, which makes the longest jump exact. One more step takes it off.
    AtBrink,
    /// It touched something deadly, was crushed or fell out of the level.
    Died,
}

impl Around<'_> {
    /// Plays one frame.
    pub fn step(&mut self, jumper: &mut Jumper, controls: Controls) -> Step {
        let (gait, from) = (self.stage.gait, jumper.feet);
        if controls.jump && jumper.can_jump(&gait) {
            jumper.rise = if jumper.has_hold { gait.push_off() } else { gait.launch(gait.jump_height) };
            (jumper.footing, jumper.jumps) = (None, if jumper.has_hold { 1 } else { jumper.jumps + 1 });
        }
        jumper.frame += 1;
        self.set_frame(jumper.frame);
        if !self.follow_movers(jumper) {
            return Step::Died;
        }
        let ahead = controls.way * gait.stride();
        let step = if jumper.footing.is_some() { self.walk(jumper, ahead) } else { self.fly(jumper, ahead) };
        jumper.has_hold = self.has_met(Matter::Hold, from, jumper.feet);
        let is_dead = jumper.feet.y < self.stage.abyss || self.has_met(Matter::Deadly, from, jumper.feet);
        if is_dead { Step::Died } else { step }
    }

    /// Lets movers carry the body and push it. Returns whether it still has room.
    fn follow_movers(&self, jumper: &mut Jumper) -> bool {
        let from = jumper.feet;
        let movers = || self.solids().filter(|placed| placed.piece.moves.is_some());
        if let Some(floor) = movers().find(|placed| Some(placed.index) == jumper.footing) {
            jumper.feet = self.slide(from, floor.moved).feet;
        }
        for mover in movers() {
            let (before, now) = (from + mover.moved - mover.shift, jumper.feet - mover.shift);
            let Some((_, _, Some(side))) = mover.hull.passage(before, now - before) else { continue };
            let (normal, depth) = (side.normal, -side.height_of(now));
            let is_level = self.stage.gait.is_floor(normal) || normal.x.abs() < -normal.y;
            let out = if is_level { DVec2::Y * depth / normal.y } else { DVec2::X * depth / normal.x };
            jumper.feet = self.slide(jumper.feet, out).feet;
            if is_level && normal.y < 0.0 {
                jumper.rise = jumper.rise.min(0.0);
            }
        }
        movers().next().is_none() || !self.is_solid_at(jumper.feet)
    }

    /// Along the ground: where it gets to, and the floor that it finds there.
    fn tread(&self, from: DVec2, ahead: f64) -> (DVec2, Option<u32>) {
        let gait = &self.stage.gait;
        let slid = self.slide(from, DVec2::X * ahead);
        let left = from.x + ahead - slid.feet.x;
        let stepped = slid.met_wall.then(|| self.step_over(slid.feet, left, gait.step + SLACK)).flatten();
        let feet = stepped.unwrap_or(slid.feet);
        self.floor_below(feet, gait.stoop()).map_or((feet, None), |(feet, piece)| (feet, Some(piece)))
    }

    fn walk(&self, jumper: &mut Jumper, ahead: f64) -> Step {
        let (mut found, mut step) = (self.tread(jumper.feet, ahead), Step::Moved);
        if found.1.is_none()
            && let Some(short) = self.to_brink(jumper, ahead)
            && let brink @ (_, Some(_)) = self.tread(jumper.feet, short)
        {
            (found, step) = (brink, Step::AtBrink);
        }
        (jumper.feet, jumper.footing) = found;
        if jumper.footing.is_some() {
            return step;
        }
        jumper.jumps = 1;
        self.fly(jumper, 0.0)
    }

    /// How far it is to the end of the body's floor, if that lies within `ahead`.
    fn to_brink(&self, jumper: &Jumper, ahead: f64) -> Option<f64> {
        let floor = self.placed.iter().find(|placed| Some(placed.index) == jumper.footing)?;
        let sides = floor.hull.sides.iter().filter(|side| self.stage.gait.is_floor(side.normal));
        let ends = sides
            .flat_map(|side| side.ends)
            .map(|end| (end.x + floor.shift.x - jumper.feet.x) * ahead.signum());
        let left = ends.reduce(f64::max)? - TOEHOLD;
        (left > 1e-9 && left < ahead.abs()).then(|| left * ahead.signum())
    }

    fn fly(&self, jumper: &mut Jumper, ahead: f64) -> Step {
        let (gait, from) = (&self.stage.gait, jumper.feet);
        let lost = gait.gravity * FRAME;
        let by = DVec2::new(ahead, (jumper.rise - lost / 2.0) * FRAME);
        let mut slid = self.slide(from, by);
        // A jump's very top falls between two frames, so a ledge that it would have cleared is given.
        if slid.met_wall
            && jumper.rise.abs() <= lost
            && let Some(feet) = self.step_over(from, ahead, (lost * FRAME / 4.0).min(0.05) + SLACK)
            && (feet.x - from.x).abs() > (slid.feet.x - from.x).abs()
        {
            (slid.feet, slid.met_floor) = (feet, true);
        }
        (jumper.feet, jumper.rise) = (slid.feet, jumper.rise - lost);
        let risen = slid.feet.y - from.y;
        if slid.met_ceiling {
            jumper.rise = jumper.rise.min(0.0);
        } else if risen > by.y + SLACK {
            jumper.rise = jumper.rise.max((risen / FRAME).min(0.0));
        }
        if let Some((feet, piece)) = slid.met_floor.then(|| self.floor_below(slid.feet, SLACK)).flatten() {
            *jumper = Jumper { feet, rise: 0.0, footing: Some(piece), jumps: 0, ..*jumper };
        } else if by.y < 0.0 && slid.met_wall && slid.feet.distance_squared(from) < 1e-12 {
            // Wedged between steep slopes, it may jump out.
            jumper.jumps = 0;
        }
        Step::Moved
    }
}
