//! The body's motion. The controller slides a torso that begins a step above the ground, and legs find the floor below it.
//! So the step limit is exact, and seams and stairs have nothing to catch on.

use footfall_level::Player;
use footfall_world::Surface;
use glam::Vec3;

use crate::obstacles::{Column, Obstacles};
use crate::slide::SKIN;

/// Metres. A step, a gap or headroom exactly at its limit is allowed.
pub(crate) const SLACK: f32 = 0.004;
/// Metres a second.
const FASTEST_FALL: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Legs {
    /// Under the body's middle. On a slope or a stair that is lower than `stance`.
    pub feet: Vec3,
    /// The height of the highest floor under the body.
    pub stance: f32,
    pub head: f32,
    /// Metres a second, upward.
    rise: f32,
    pub is_grounded: bool,
    /// By a ladder or by water.
    pub is_held: bool,
    /// Jumps since it last stood.
    jumps: u32,
    /// The height at which it last stood.
    took_off: f32,
}

/// What acts on a body during one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Push {
    /// Metres on the level.
    pub by: Vec3,
    /// Metres a second upward, in place of gravity: on a ladder, or in water.
    pub hold: Option<f32>,
    /// Metres that a floor nearby has just risen.
    pub surge: f32,
}

impl Legs {
    pub fn new(feet: Vec3, obstacles: &Obstacles) -> Self {
        let head = feet.y + obstacles.body.height;
        Self {
            feet,
            stance: feet.y,
            head,
            rise: 0.0,
            is_grounded: false,
            is_held: false,
            jumps: 0,
            took_off: f32::MIN,
        }
    }

    /// Whether a jump is still carrying it upward.
    pub fn is_leaping(&self) -> bool {
        self.jumps > 0 && self.rise > 0.0
    }

    pub fn jump(&mut self, player: &Player) {
        // Walking off an edge uses up the jump from the ground.
        let used = self.jumps.max(u32::from(!self.is_grounded && !self.is_held));
        if player.jump_height > 0.0 && used <= player.air_jumps {
            self.rise = (2.0 * player.gravity * player.jump_height).sqrt() as f32;
            (self.jumps, self.is_grounded) = (used + 1, false);
        }
    }

    /// Walks, and falls for `seconds`. On landing, returns how many metres lower it is than where it last stood.
    pub fn advance(&mut self, obstacles: &Obstacles, push: Push, gravity: f32, seconds: f32) -> Option<f32> {
        let before = *self;
        self.is_held = push.hold.is_some();
        if let Some(rise) = push.hold {
            (self.rise, self.jumps, self.took_off) = (rise, 0, self.stance);
            self.is_grounded &= rise <= 0.0;
        }
        self.slide(obstacles, push.by);
        self.fall(obstacles, if self.is_held { 0.0 } else { gravity }, push.surge, seconds);
        if self.is_grounded && !self.stand(obstacles) && before.is_grounded {
            *self = before;
        }
        if self.is_grounded {
            (self.rise, self.jumps, self.took_off) = (0.0, 0, self.stance);
        }
        (self.is_grounded && !before.is_grounded && !self.is_held).then_some(before.took_off - self.stance)
    }

    /// Whether it has touched something deadly since its feet were at height `since`.
    pub fn is_killed(&self, obstacles: &Obstacles, since: f32) -> bool {
        let (low, high) = (self.feet.y - SLACK, self.head + (since - self.feet.y).max(0.0));
        let column = Column::between(self.feet, obstacles.body.radius, low, high);
        obstacles.lowest(column, Surface::DEADLY).is_some()
    }

    /// Metres of leg. A jump has none, or it would reach a step higher than `jump_height`.
    fn length(&self, obstacles: &Obstacles) -> f32 {
        if self.jumps > 0 { 0.0 } else { obstacles.body.step + SLACK }
    }

    fn slide(&mut self, obstacles: &Obstacles, by: Vec3) -> Vec3 {
        let low = self.stance + self.length(obstacles);
        let torso = Column::between(self.feet, obstacles.body.radius - SLACK, low, self.head - SLACK);
        let moved = obstacles.slide(torso, by);
        self.feet += moved;
        self.stance += moved.y;
        self.head += moved.y;
        moved
    }

    fn fall(&mut self, obstacles: &Obstacles, gravity: f32, surge: f32, seconds: f32) {
        let body = &obstacles.body;
        let by = (self.rise - gravity * seconds / 2.0) * seconds;
        self.rise = (self.rise - gravity * seconds).max(-FASTEST_FALL);
        // A walker keeps to the ground down a step or a slope.
        let depth =
            if self.is_grounded { body.step.max(body.gradient.min(2.0) * body.radius / 2.0) } else { -by };
        let (low, high) = (self.stance - depth - SLACK, self.stance + self.length(obstacles) + SKIN + surge);
        let floor = obstacles.floor(Column::between(self.feet, body.radius - SLACK, low, high));
        // A climber steps up onto a ledge that comes within a step, and a lift catches up with a jump.
        let floor = floor
            .filter(|&floor| by <= 0.0 || ((self.is_held || surge > 0.0) && floor > self.stance + SLACK));
        self.is_grounded = floor.is_some();
        match floor {
            Some(floor) if floor >= self.stance - SLACK => self.stance = floor,
            Some(floor) => _ = self.slide(obstacles, Vec3::Y * (floor - self.stance)),
            None => {
                let moved = self.slide(obstacles, Vec3::Y * by);
                // It has met a ceiling, or is wedged between slopes.
                if by.abs() > SLACK && moved.length() < by.abs() / 10.0 {
                    self.rise = 0.0;
                    self.jumps = self.jumps.min(1);
                }
            }
        }
    }

    /// Puts the feet down and the head up. Returns whether there is headroom.
    fn stand(&mut self, obstacles: &Obstacles) -> bool {
        let body = &obstacles.body;
        let lowest = self.stance - body.step.max(body.gradient.min(2.0) * body.radius) - SLACK;
        let under = obstacles.floor(Column::between(self.feet, SKIN, lowest, self.stance + SLACK));
        self.feet.y = under.unwrap_or(self.stance);
        let shortest = self.stance + body.step + 0.05 * body.height;
        let wanted = (self.feet.y + body.height).max(shortest);
        let ceiling = |radius| {
            let above = Column::between(self.feet, radius, self.head.min(wanted) - SKIN, wanted);
            obstacles.lowest(above, Surface::STOPS_WALK).unwrap_or(wanted)
        };
        let (over_middle, over_all) = (ceiling(SKIN), ceiling(0.95 * body.radius - SKIN));
        self.head = over_all;
        over_middle >= wanted - SLACK && over_all >= shortest - SLACK
    }
}
