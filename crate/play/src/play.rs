//! One walk: its clock, visits and record.

use footfall_level::{FINAL_GOAL, Level, MANDATORY_GOAL, Player, Problem, View};
use footfall_platform::{FRAME, FRAMES_PER_SECOND};
use footfall_sim::{Encounter, Outcome, TICKS_PER_SECOND, Touch, Walk};
use glam::{DVec3, Vec3};

use crate::camera::Look;
use crate::legs::{Legs, SLACK};
use crate::obstacles::{Obstacles, heading};
use crate::side::Side;
use crate::start::clear_of_walls;
use crate::{PlayHud, PlayInput, PlayState};

/// Seconds. A longer frame, as when a tab comes back, counts as this long.
const LONGEST_FRAME: f64 = 0.25;
/// Degrees a second that a key turns the view.
const TURN_RATE: f32 = 120.0;
/// Ticks that a visit or a fall stays news.
const NEWS: u32 = 3 * TICKS_PER_SECOND;
/// Metres below everything, at which a body has left the level.
const ABYSS: f32 = 5.0;
/// The share of a step's jolt that the eyes make up in a second.
const EASING: f32 = 15.0;

struct Goal {
    touch: Touch,
    name: String,
    is_exit: bool,
    is_mandatory: bool,
    is_visited: bool,
}

/// A person's walk through a level.
pub struct Play {
    obstacles: Obstacles,
    player: Player,
    goals: Vec<Goal>,
    legs: Legs,
    /// On a side level it moves the body, and `legs` only hold its feet.
    side: Option<Side>,
    look: Look,
    /// Degrees: the way that the body faces.
    facing: f32,
    /// The feet at the height of the eyes: a step ago, and now. Frames fall between the two.
    eyes: [Vec3; 2],
    /// So many that no step is longer than half the body's radius.
    steps_per_tick: u32,
    steps: u64,
    /// Steps that are due; under 1 between frames.
    owed: f64,
    holds_jump: bool,
    fell_at: u32,
    hud: PlayHud,
    walk: Walk,
}

impl Play {
    /// Stands at the start of a valid level.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let start = level.start.ok_or_else(|| Problem::new("start", "place a start to play from"))?;
        let (obstacles, player) = (Obstacles::new(level)?, level.player);
        let Obstacles { body, geometry, rays, .. } = &obstacles;
        let side = body.planar.then(|| Side::new(level)).transpose()?;
        let feet = match &side {
            Some(side) => geometry.from_level(side.feet().into()),
            None => clear_of_walls(&obstacles, geometry.from_level(start.at))?,
        };
        let goals: Vec<Goal> = (level.entities.iter())
            .map(|entity| Goal {
                touch: Touch::new(entity, geometry, rays, body),
                name: if entity.name.is_empty() { &entity.id } else { &entity.name }.clone(),
                is_exit: entity.is(FINAL_GOAL),
                is_mandatory: entity.is(MANDATORY_GOAL) && !entity.is(FINAL_GOAL),
                is_visited: false,
            })
            .collect();
        let mandatory_left = goals.iter().filter(|goal| goal.is_mandatory).count() as u32;
        let (yaw, third_person) = (start.yaw.rem_euclid(360.0) as f32, player.view != View::FirstPerson);
        let strides = player.speed / f64::from(TICKS_PER_SECOND) / (player.radius / 2.0);
        let mut play = Self {
            legs: Legs::new(feet, &obstacles),
            look: Look { yaw, pitch: if third_person { -15.0 } else { 0.0 }, third_person },
            facing: yaw,
            eyes: [feet + Vec3::Y * (player.eye as f32).min(body.height); 2],
            steps_per_tick: if side.is_some() {
                FRAMES_PER_SECOND / TICKS_PER_SECOND
            } else {
                (strides.ceil() as u32).max(6)
            },
            side,
            steps: 0,
            owed: 0.0,
            holds_jump: false,
            fell_at: 0,
            hud: PlayHud { mandatory_left, ..PlayHud::default() },
            walk: Walk { outcome: Outcome::GaveUp, ..Walk::default() },
            obstacles,
            player,
            goals,
        };
        play.record();
        Ok(play)
    }

    /// Changes between first and third person. A side level is always seen from the side.
    pub fn switch_view(&mut self) {
        self.look.third_person ^= true;
    }

    /// Plays a frame that took `seconds`. Once the walk has ended, only the view still turns.
    pub fn advance(&mut self, input: PlayInput, seconds: f64) -> PlayState {
        let input = input.in_range();
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let keys = TURN_RATE * seconds as f32;
        self.look.turn(input.look_right + input.turn * keys, input.look_up + input.tilt * keys);
        if input.jump && !self.holds_jump {
            match &mut self.side {
                Some(side) => side.jump(),
                None => self.legs.jump(&self.player),
            }
        }
        self.holds_jump = input.jump;
        self.owed += seconds * self.steps_per_second();
        while self.owed >= 1.0 && self.hud.outcome.is_none() {
            self.owed -= 1.0;
            self.step(input);
        }
        self.state()
    }

    pub fn state(&self) -> PlayState {
        let share = self.owed.min(1.0);
        let eyes = self.eyes[0].lerp(self.eyes[1], share as f32);
        let mut hud = self.hud.clone();
        let (camera, distance) = match &self.side {
            Some(side) => {
                // Movers are drawn at this moment, so it lags with the body that rides them.
                hud.seconds =
                    (hud.seconds - if hud.outcome.is_none() { (1.0 - share) * FRAME } else { 0.0 }).max(0.0);
                (side.camera(share), f32::INFINITY)
            }
            None => self.look.camera(&self.obstacles, &self.player, eyes),
        };
        let feet = self.legs.feet + (eyes - self.eyes[1]);
        PlayState {
            camera,
            feet: self.obstacles.geometry.to_level(feet),
            yaw: self.facing,
            shows_body: distance > 2.0 * self.obstacles.body.radius,
            hud,
        }
    }

    /// The record so far, in the form of a simulated player's. One that has not ended gave up; `seen` is empty.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    fn steps_per_second(&self) -> f64 {
        f64::from(self.steps_per_tick * TICKS_PER_SECOND)
    }

    fn step(&mut self, input: PlayInput) {
        let (seconds, body) = (self.steps_per_second().recip() as f32, self.obstacles.body);
        let way = if body.planar {
            Vec3::X * (input.right + input.turn)
        } else {
            heading(self.look.yaw) * input.forward + heading(self.look.yaw - 90.0) * input.right
        };
        if !self.look.third_person {
            self.facing = self.look.yaw;
        } else if way != Vec3::ZERO {
            self.facing = libm::atan2f(way.x, way.z).to_degrees().rem_euclid(360.0);
        }
        let (from, by) = (self.legs.feet, way.clamp_length_max(1.0) * self.player.speed as f32 * seconds);
        let lives = self.side.as_mut().map(|side| {
            let lives = side.advance(way.x, |entity| self.goals[entity].is_visited);
            self.legs.feet = self.obstacles.geometry.from_level(side.feet().into());
            lives
        });
        let gravity = self.player.gravity as f32;
        let fall =
            lives.is_none().then(|| self.legs.advance(&self.obstacles, by, gravity, seconds)).flatten();
        let feet = self.legs.feet;
        self.steps += 1;
        self.hud.seconds = self.steps as f64 / self.steps_per_second();
        self.hud.distance += f64::from((feet - from).with_y(0.0).length());
        if let Some(metres) = fall.filter(|&metres| metres > body.drop.max(body.step) + SLACK) {
            (self.hud.deep_fall, self.fell_at) = (Some(metres), self.walk.ticks());
            self.hud.deep_falls += 1;
        }
        self.follow_with_eyes(seconds);

        let geometry = &self.obstacles.geometry;
        let bottom = geometry.from_level(geometry.bounds.min.to_array()).y;
        if !lives.unwrap_or_else(|| feet.y >= bottom - ABYSS && !self.legs.is_killed(&self.obstacles, from.y))
        {
            self.hud.outcome = Some(Outcome::Died);
        } else {
            self.visit();
        }
        if self.steps.is_multiple_of(self.steps_per_tick.into()) || self.hud.outcome.is_some() {
            self.record();
        }
    }

    /// The eyes glide over stairs, but stay inside the body.
    fn follow_with_eyes(&mut self, seconds: f32) {
        let (body, feet, last) = (&self.obstacles.body, self.legs.feet, self.eyes[1]);
        let wanted = feet.y + (self.player.eye as f32).min(body.height);
        if self.side.is_some() {
            self.eyes = [last, feet.with_y(wanted)];
            return;
        }
        let lag = body.step.min((wanted - feet.y) / 2.0);
        let eased = (last.y + (wanted - last.y) * EASING * seconds).clamp(wanted - lag, wanted + lag);
        self.eyes = [last, feet.with_y(eased.min(self.legs.head - 0.04 * body.height))];
    }

    fn visit(&mut self) {
        let (Obstacles { rays, body, .. }, hud) = (&self.obstacles, &mut self.hud);
        hud.exit_is_shut = false;
        for (entity, goal) in self.goals.iter_mut().enumerate() {
            if goal.is_visited || !goal.touch.is_visited_from(rays, body, self.legs.feet) {
                continue;
            }
            if goal.is_exit && hud.mandatory_left > 0 {
                hud.exit_is_shut = true;
                continue;
            }
            goal.is_visited = true;
            self.walk.visited.push(Encounter { entity: entity as u32, tick: self.walk.ticks() + 1 });
            hud.just_visited = Some(goal.name.clone());
            hud.mandatory_left -= u32::from(goal.is_mandatory);
            if goal.is_exit {
                hud.outcome = Some(Outcome::Finished);
                return;
            }
        }
    }

    fn record(&mut self) {
        let feet = DVec3::from(self.obstacles.geometry.to_level(self.legs.feet));
        self.walk.positions.push((feet * 1000.0).round().as_ivec3().to_array());
        self.walk.yaws.push(self.facing);
        self.walk.outcome = self.hud.outcome.unwrap_or(Outcome::GaveUp);
        let now = self.walk.ticks();
        self.hud.deep_fall.take_if(|_| now > self.fell_at + NEWS);
        self.hud
            .just_visited
            .take_if(|_| self.walk.visited.last().is_some_and(|visit| now > visit.tick + NEWS));
    }
}
