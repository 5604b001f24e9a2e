//! A side level: the solver's physics under a person's keys, and a camera that follows.

use footfall_level::{Level, Problem};
use footfall_platform::{Controls, FRAME, Jumper, Stage, Step};
use footfall_world::Access;
use glam::{DVec2, DVec3};

use crate::PlayCamera;
use crate::obstacles::Obstacles;

/// Frames for which a press waits until a jump can be made, so that one just before landing is not lost.
const PATIENCE: u32 = 6;
/// Degrees across the view. A narrow one keeps distances easy to judge.
const FOV: f64 = 36.0;
/// The view is about this much wider than it is high.
const ASPECT: f64 = 1.8;
/// The share of its lag that the camera makes up in a second, sideways and upward.
const EASING: DVec2 = DVec2::new(6.0, 3.5);

pub(crate) struct Side {
    stage: Stage,
    jumper: Jumper,
    /// Frames that the last press still waits.
    pressed: u32,
    /// Where the camera looks: a frame ago, and now.
    focus: [DVec2; 2],
}

impl Side {
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let stage = Stage::new(level)?;
        let jumper = stage.start(level)?;
        Ok(Self { stage, jumper, pressed: 0, focus: [jumper.feet; 2] })
    }

    pub fn jump(&mut self) {
        self.pressed = PATIENCE;
    }

    /// Plays a frame, and returns whether the body lives.
    pub fn advance(&mut self, way: f32, Obstacles { geometry, rules, .. }: &Obstacles) -> bool {
        let jump = self.pressed > 0 && self.jumper.can_jump(&self.stage.gait);
        self.pressed = if jump { 0 } else { self.pressed.saturating_sub(1) };
        let controls = Controls { way: way.clamp(-1.0, 1.0).into(), jump };
        let blocker = |block: usize| geometry.fixtures.blockers.binary_search_by_key(&block, |own| own.block);
        let is_open = |block: usize| blocker(block).is_ok_and(|blocker| rules.passes(blocker));
        let step = self.stage.around(&self.jumper, 1, is_open).step(&mut self.jumper, controls);

        let (last, feet, leash) = (self.focus[1], self.jumper.feet, self.height() / 4.0);
        let eased = last + (feet - last) * EASING * FRAME;
        self.focus = [last, eased.clamp(feet - leash, feet + leash)];
        step != Step::Died
    }

    /// Stands the body near a point, if there is room, and returns where.
    pub fn send(&mut self, to: DVec3) -> Option<DVec3> {
        self.jumper = self.stage.stand(to.truncate(), self.jumper.frame)?;
        self.focus = [self.jumper.feet; 2];
        Some(self.feet())
    }

    pub fn feet(&self) -> DVec3 {
        self.jumper.feet.extend(0.0)
    }

    /// Metres that the view spans upward: enough to see where the longest and the highest jump end.
    fn height(&self) -> f64 {
        let gait = &self.stage.gait;
        let jumps = gait.air_jumps.min(1) + 1;
        (8.0 * gait.height)
            .max(3.5 * f64::from(jumps) * gait.jump_height)
            .max(3.0 * gait.reach(jumps) / ASPECT)
    }

    /// A `share` of the way from the last frame to this one.
    pub fn camera(&self, share: f64) -> PlayCamera {
        let height = self.height();
        let target = self.focus[0].lerp(self.focus[1], share).extend(0.0) + DVec3::Y * height / 8.0;
        let distance = height * ASPECT / 2.0 / libm::tan(FOV.to_radians() / 2.0);
        let eye = target + DVec3::new(0.0, 0.12, 1.0) * distance;
        PlayCamera { eye: eye.into(), target: target.into(), fov: FOV as f32, near: (distance / 4.0) as f32 }
    }
}
