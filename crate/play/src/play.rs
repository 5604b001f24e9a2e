//! One walk: its clock, visits and record.

use footfall_level::{Level, Player, Power, Problem, View};
use footfall_platform::FRAMES_PER_SECOND;
use footfall_sim::{Encounter, FightPicture, Outcome, TICKS_PER_SECOND, Walk};
use footfall_world::Teleporter;
use glam::{DVec3, Vec3};

use crate::camera::{Look, PITCH_FROM_BEHIND};
use crate::footing::{self, Intent};
use crate::legs::{Legs, SLACK};
use crate::obstacles::{Obstacles, heading};
use crate::progress::Progress;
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

/// A person's walk through a level.
pub struct Play {
    obstacles: Obstacles,
    player: Player,
    progress: Progress,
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
    /// It has pulled the trigger since the last tick.
    fires: bool,
    fell_at: u32,
    hud: PlayHud,
    walk: Walk,
}

impl Play {
    /// Stands at the start of a valid level.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let start = level.start.ok_or_else(|| Problem::new("start", "place a start to play from"))?;
        let (obstacles, player) = (Obstacles::new(level)?, level.player);
        let Obstacles { body, geometry, .. } = &obstacles;
        let side = body.planar.then(|| Side::new(level)).transpose()?;
        let feet = match &side {
            Some(side) => geometry.from_level(side.feet().into()),
            None => clear_of_walls(&obstacles, geometry.from_level(start.at))?,
        };
        let progress = Progress::new(level, &obstacles);
        let (yaw, third_person) = (start.yaw.rem_euclid(360.0) as f32, player.view != View::FirstPerson);
        let strides = player.speed / f64::from(TICKS_PER_SECOND) / (player.radius / 2.0);
        let mut play = Self {
            legs: Legs::new(feet, &obstacles),
            look: Look {
                yaw,
                pitch: if third_person { PITCH_FROM_BEHIND } else { 0.0 },
                third_person,
                is_top_down: player.view == View::TopDown,
            },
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
            fires: false,
            fell_at: 0,
            hud: PlayHud { mandatory_left: progress.mandatory_left(), ..PlayHud::default() },
            walk: Walk { outcome: Outcome::GaveUp, fight: progress.fight.log().clone(), ..Walk::default() },
            obstacles,
            player,
            progress,
        };
        play.fight();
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
        self.fires |= input.fire;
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
        let fight = self.progress.fight.status();
        let has_sights = fight.is_some() && !self.look.third_person;
        let mut hud = PlayHud { fight, has_sights, ..self.hud.clone() };
        if hud.outcome.is_none() {
            // Movers are drawn at this moment, so it lags with the body that rides them.
            hud.seconds = (hud.seconds - (1.0 - share) / self.steps_per_second()).max(0.0);
        }
        let (camera, distance) = match &self.side {
            Some(side) => (side.camera(share), f32::INFINITY),
            None => self.look.camera(&self.obstacles, &self.player, eyes),
        };
        let feet = self.legs.feet + (eyes - self.eyes[1]);
        PlayState {
            camera,
            feet: self.obstacles.geometry.to_level(feet),
            yaw: self.facing,
            shows_body: distance > 2.0 * self.obstacles.body.radius,
            slice: self
                .look
                .is_above()
                .then(|| self.obstacles.geometry.to_level(feet)[1] + 1.25 * self.player.height),
            hud,
        }
    }

    /// The record so far, in the form of a simulated player's. One that has not ended gave up; `seen` is empty.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// Whether an entity is there to be seen: it has appeared, and has not been taken.
    pub fn shows(&self, entity: usize) -> bool {
        self.progress.shows(&self.obstacles, entity)
    }

    /// The doors that are open and the obstacles that are broken, by their places in the level's list.
    pub fn opened_blocks(&self) -> impl Iterator<Item = usize> {
        self.obstacles.rules.opened_blocks(&self.obstacles.geometry)
    }

    /// Moves on whenever [`Self::shows`] or [`Self::opened_blocks`] may answer otherwise.
    pub fn changes(&self) -> usize {
        self.walk.visited.len() + self.obstacles.rules.opened() as usize
    }

    /// The enemies, shots and gems of this moment, if the level has combat.
    pub fn fight_picture(&self) -> Option<FightPicture> {
        let steps = (self.steps % u64::from(self.steps_per_tick)) as f64 + self.owed.min(1.0);
        self.progress.picture(&self.obstacles, (steps / f64::from(self.steps_per_tick)) as f32)
    }

    fn steps_per_second(&self) -> f64 {
        f64::from(self.steps_per_tick * TICKS_PER_SECOND)
    }

    fn step(&mut self, input: PlayInput) {
        let seconds = self.steps_per_second().recip() as f32;
        let way = match self.side {
            Some(_) => Vec3::X * (input.right + input.turn),
            None => heading(self.look.yaw) * input.forward + heading(self.look.yaw - 90.0) * input.right,
        };
        if !self.look.third_person {
            self.facing = self.look.yaw;
        } else if way != Vec3::ZERO {
            self.facing = libm::atan2f(way.x, way.z).to_degrees().rem_euclid(360.0);
        }
        self.steps += 1;
        self.hud.seconds = self.steps as f64 / self.steps_per_second();
        self.obstacles.seconds = self.hud.seconds;

        let (from, haste) = (self.legs.feet, self.progress.fight.kit().factor(Power::Speed));
        let lives = match &mut self.side {
            Some(side) => {
                let lives = side.advance(way.x, &self.obstacles);
                self.legs.feet = self.obstacles.geometry.from_level(side.feet().into());
                lives
            }
            None => self.walk_on(way, input.forward, haste, seconds),
        };
        self.hud.distance += f64::from((self.legs.feet - from).with_y(0.0).length());
        self.follow_with_eyes(seconds);
        if lives {
            self.meet_rules(if way == Vec3::ZERO { 0.0 } else { seconds });
        } else {
            self.hud.outcome = Some(Outcome::Died);
        }
        if self.steps.is_multiple_of(self.steps_per_tick.into()) || self.hud.outcome.is_some() {
            self.fight();
            self.record();
        }
    }

    /// Returns whether the body lives.
    fn walk_on(&mut self, way: Vec3, forward: f32, haste: f32, seconds: f32) -> bool {
        let (obstacles, since) = (&self.obstacles, self.legs.feet.y);
        let (way, heading) = (way.clamp_length_max(1.0), heading(self.look.yaw));
        let speed = self.player.speed as f32 * haste;
        let intent =
            Intent { way, ahead: heading * way.dot(heading), forward, pitch: self.look.pitch, speed };
        let (push, hold) = footing::push(obstacles, &self.legs, intent, seconds);
        let fall = self.legs.advance(obstacles, push, self.player.gravity as f32, seconds);
        self.hud.hold = hold;
        let Obstacles { body, geometry, .. } = obstacles;
        if let Some(metres) = fall.filter(|&metres| metres > body.drop.max(body.step) + SLACK) {
            (self.hud.deep_fall, self.fell_at) = (Some(metres), self.walk.ticks());
            self.hud.deep_falls += 1;
        }
        let bottom = geometry.from_level(geometry.bounds.min.to_array()).y;
        self.legs.feet.y >= bottom - ABYSS && !self.legs.is_killed(obstacles, since)
    }

    /// `pushed` is the seconds for which the body has pressed on.
    fn meet_rules(&mut self, pushed: f32) {
        let (feet, tick) = (self.legs.feet, self.walk.ticks() + 1);
        self.hud.advice = self.progress.meet_blockers(&mut self.obstacles, feet, pushed);
        let visited = self.progress.visit(&mut self.obstacles, feet, &mut self.hud);
        self.walk.visited.extend(visited.into_iter().map(|entity| Encounter { entity: entity as u32, tick }));
        let teleporter =
            self.progress.teleporter(&self.obstacles, feet).filter(|_| self.hud.outcome.is_none());
        let Some(&Teleporter { to, yaw, .. }) = teleporter else { return };
        let arrival = match &mut self.side {
            Some(side) => side.send(self.obstacles.geometry.to_level(to).into()),
            None => {
                clear_of_walls(&self.obstacles, to).ok().map(|at| self.obstacles.geometry.to_level(at).into())
            }
        };
        let Some(feet) = arrival.map(|at: DVec3| self.obstacles.geometry.from_level(at.into())) else {
            return;
        };
        self.eyes = [feet + (self.eyes[1] - self.legs.feet); 2];
        self.legs = Legs::new(feet, &self.obstacles);
        if let Some(yaw) = yaw {
            (self.look.yaw, self.facing) = (yaw, yaw);
        }
    }

    fn fight(&mut self) {
        if self.hud.outcome.is_some() {
            return;
        }
        let aim =
            if self.side.is_some() { Vec3::X * heading(self.facing).x.signum() } else { self.look.aim() };
        let shot = std::mem::take(&mut self.fires).then_some([self.eyes[1], aim]);
        let tick = self.walk.positions.len() as u32;
        if !self.progress.fight(&mut self.obstacles, self.legs.feet, tick, shot) {
            (self.hud.outcome, self.hud.killer) = (Some(Outcome::Died), self.progress.killer());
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

    fn record(&mut self) {
        let feet = DVec3::from(self.obstacles.geometry.to_level(self.legs.feet));
        self.walk.positions.push((feet * 1000.0).round().as_ivec3().to_array());
        self.walk.yaws.push(self.facing);
        self.walk.outcome = self.hud.outcome.unwrap_or(Outcome::GaveUp);
        self.walk.fight.catch_up(self.progress.fight.log());
        let now = self.walk.ticks();
        self.hud.deep_fall.take_if(|_| now > self.fell_at + NEWS);
        self.hud
            .just_visited
            .take_if(|_| self.walk.visited.last().is_some_and(|visit| now > visit.tick + NEWS));
    }
}
