//! The platformer as a [`Game`]: six actions on the physics of `footfall_platform`.

use std::sync::Arc;

use footfall_analysis::exhibit::Actor;
use footfall_platform::{Controls, FRAME, Jumper, Step, seconds_at};
use glam::DVec2;
use rand::RngExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::goals::{Finish, Visited};
use super::{Course, Resolution, Way};
use crate::{Game, Outcome, Plan, Random, SearchMethod, Verdict};

/// Seconds that a jump costs, so that the fastest way has none to spare.
const JUMP_COST: f64 = 1e-5;
/// Added to a launch for each jump that is made at the top of the one before.
const AT_APEX: u32 = 1 << 26;
/// More jumps in hand than this count as this many, so that a body that can nearly fly has few states.
const MANY_JUMPS: u32 = 4;

/// An action. Its keys are held for a few frames, or until there is something new to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "JumpMove")]
pub enum Move {
    Right,
    Left,
    Wait,
    JumpRight,
    JumpLeft,
    Jump,
}

impl Move {
    const ALL: [Self; 6] = [Self::Right, Self::Left, Self::Wait, Self::JumpRight, Self::JumpLeft, Self::Jump];

    fn controls(self) -> Controls {
        Controls { way: [1.0, -1.0, 0.0][self as usize % 3], jump: self as usize >= 3 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(super) jumper: Jumper,
    visited: Visited,
    /// Names the edge that the body stands at or has left, or is 0. It keeps the longest and highest jumps apart
    /// from those that are nearly the same.
    launch: u32,
    is_on_teleporter: bool,
    pub(super) is_finished: bool,
}

#[derive(Hash, PartialEq, Eq)]
pub struct Key {
    cell: [i32; 3],
    jumps_left: u32,
    launch: u32,
    phase: u32,
    visited: Visited,
    flags: [bool; 4],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Fastest,
    AnyWay,
    /// As `Fastest`, but it goes on past the end.
    Everywhere,
}

pub struct Platformer {
    pub(super) course: Arc<Course>,
    pub(super) resolution: Resolution,
    pub(super) aim: Aim,
}

impl Platformer {
    pub fn new(course: Arc<Course>, resolution: Resolution, method: SearchMethod) -> Self {
        Self {
            course,
            resolution,
            aim: if method == SearchMethod::Astar { Aim::Fastest } else { Aim::AnyWay },
        }
    }

    /// The steps that one search may try, unless the user says otherwise.
    pub const fn budget(method: SearchMethod) -> u64 {
        if matches!(method, SearchMethod::Astar) { 5_000_000 } else { 1_000_000 }
    }

    /// Runs one search.
    pub fn search(&self, plan: Plan, number: u32) -> Result<Vec<Move>, Verdict> {
        match plan.solve(self, number) {
            Outcome::Solved(solution) => Ok(solution.actions),
            other => Err(other.verdict()),
        }
    }

    /// Plays the moves of a search again, frame by frame. `None` unless they finish the level.
    pub fn replay(&self, number: u32, moves: &[Move]) -> Option<(Way, Actor)> {
        let point = |jumper: &Jumper| (jumper.seconds(), jumper.feet.extend(0.0).to_array());
        let mut state = self.start();
        let mut track = vec![point(&state.jumper)];
        for &action in moves {
            state = self.play(&state, action, |jumper| track.push(point(jumper)))?;
        }
        let jumps = moves.iter().filter(|action| action.controls().jump).count() as u32;
        state.is_finished.then(|| (Way { number, seconds: state.jumper.seconds(), jumps }, Actor { track }))
    }

    fn play(&self, from: &State, action: Move, mut each_frame: impl FnMut(&Jumper)) -> Option<State> {
        let (Course { stage, goals, .. }, controls) = (&*self.course, action.controls());
        let is_waiting = action == Move::Wait && from.jumper.footing.is_some();
        let frames = match self.resolution {
            Resolution { wait, .. } if is_waiting => wait,
            Resolution { run, .. } if from.jumper.footing.is_some() && !controls.jump => run,
            Resolution { flight, .. } => flight,
        };
        let mut around = stage.around(&from.jumper, frames, |block| goals.opens(block, from.visited));
        let edge =
            |jumper: &Jumper| jumper.footing.map_or(0, |piece| 2 * piece + 1 + u32::from(controls.way > 0.0));
        let mut state = *from;
        // A jump that turns back or lingers is no longer the longest.
        if !is_waiting && controls.way != if from.launch.is_multiple_of(2) { 1.0 } else { -1.0 } {
            state.launch -= state.launch % AT_APEX;
        }
        if controls.jump && self.is_at_apex(&from.jumper) && state.launch / AT_APEX < MANY_JUMPS {
            state.launch += AT_APEX;
        }
        for frame in 0..frames {
            let before = state;
            let step =
                around.step(&mut state.jumper, Controls { jump: controls.jump && frame == 0, ..controls });
            if step == Step::Died {
                // A runner stops just short of what would kill it, which is where the longest jump over it begins.
                let stops = matches!(action, Move::Left | Move::Right) && before.jumper.footing.is_some();
                return stops.then(|| State { launch: edge(&before.jumper), ..before });
            }
            let is_standing = state.jumper.footing.is_some();
            if is_standing && !is_waiting {
                state.launch = if step == Step::AtBrink { edge(&state.jumper) } else { 0 };
            }
            let has_changed = self.visit(&mut state);
            each_frame(&state.jumper);
            let has_landed = is_standing && before.jumper.footing.is_none();
            if has_changed || has_landed || step == Step::AtBrink || self.is_at_apex(&state.jumper) {
                break;
            }
        }
        Some(state)
    }

    /// At the top of a jump, with another to make.
    fn is_at_apex(&self, jumper: &Jumper) -> bool {
        let gait = &self.course.stage.gait;
        jumper.footing.is_none() && jumper.rise.abs() <= gait.gravity * FRAME / 2.0 && jumper.can_jump(gait)
    }

    /// Visits what the body touches. Returns whether anything came of it.
    fn visit(&self, state: &mut State) -> bool {
        let (course @ Course { stage, goals, .. }, before) = (&*self.course, *state);
        let (mut is_at_exit, mut teleport) = (false, None);
        for goal in &goals.list {
            let matters = goal.bit & !before.visited != 0 || goal.is_exit || goal.teleport.is_some();
            if matters
                && goal.requires & !before.visited == 0
                && goals.is_touched(goal, stage, &before.jumper, before.visited)
            {
                state.visited |= goal.bit;
                is_at_exit |= goal.is_exit;
                teleport = teleport.or(goal.teleport);
            }
        }
        let is_at_end = match goals.finish {
            Finish::Exit => is_at_exit,
            Finish::MandatoryGoals => true,
            Finish::RightEnd => before.jumper.footing.is_some() && before.jumper.feet.x >= course.right_end(),
        };
        state.is_finished = is_at_end && goals.mandatory & !state.visited == 0;
        state.is_on_teleporter = teleport.is_some();
        // A body that arrives on a teleporter has to step off it first.
        let sent = teleport.filter(|_| !before.is_on_teleporter && !state.is_finished);
        let arrival = sent.and_then(|to| stage.stand(to, before.jumper.frame));
        state.jumper = arrival.unwrap_or(state.jumper);
        arrival.is_some() || state.visited != before.visited || (state.is_finished && !before.is_finished)
    }
}

impl Game for Platformer {
    type State = State;
    type Action = Move;
    type Key = Key;

    fn start(&self) -> State {
        State {
            jumper: self.course.start,
            visited: 0,
            launch: 0,
            is_on_teleporter: false,
            is_finished: false,
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Move>) {
        actions.extend(&Move::ALL[..if state.jumper.can_jump(&self.course.stage.gait) { 6 } else { 3 }]);
    }

    fn step(&self, state: &State, action: &Move) -> Option<(State, f64)> {
        let next = self.play(state, *action, |_| {})?;
        let cost = seconds_at(next.jumper.frame - state.jumper.frame)
            + if action.controls().jump { JUMP_COST } else { 0.0 };
        (next.is_finished || !self.course.is_lost(&next.jumper)).then_some((next, cost))
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_finished && self.aim != Aim::Everywhere
    }

    fn key(&self, state: &State) -> Key {
        let (Course { stage, .. }, jumper) = (&*self.course, &state.jumper);
        let Resolution { run, flight, wait, beat } = self.resolution;
        let [seconds, beat] =
            if jumper.footing.is_some() { [run, wait] } else { [flight, beat] }.map(seconds_at);
        let gait = &stage.gait;
        // Each a little less than one move changes it by, so that no move ends in the cell where it began.
        let (across, rate) = (0.999 * gait.speed * seconds, 0.999 * gait.gravity * seconds);
        let up = (gait.air_time() * gait.gravity * seconds / 4.0).max(0.05);
        let feet = jumper.feet - stage.carried(jumper);
        let cell =
            [feet.x / across, feet.y / up + 0.37, jumper.rise / rate + 0.5].map(|share| share.floor() as i32);
        let phase = self.course.periods_at(jumper.feet.x).iter().fold(0u32, |phase, &period| {
            let within = ((jumper.seconds() + FRAME / 4.0) / period).fract() * period;
            phase.wrapping_mul(65_599).wrapping_add((within / beat) as u32 + 1)
        });
        let &State { visited, launch, is_on_teleporter, is_finished, .. } = state;
        Key {
            cell,
            jumps_left: gait.air_jumps.saturating_add(1).saturating_sub(jumper.jumps).min(MANY_JUMPS),
            launch,
            phase,
            visited,
            flags: [is_on_teleporter, is_finished, jumper.footing.is_some(), self.is_at_apex(jumper)],
        }
    }

    fn distance(&self, from: &State, to: &State) -> f64 {
        let size = self.course.bounds.max - self.course.bounds.min;
        let lacking = f64::from((to.visited & !from.visited).count_ones());
        from.jumper.feet.distance(to.jumper.feet) + lacking * (size.x + size.y)
    }

    /// Mostly a point just over a platform. Half of the draws prefer states that have visited more.
    fn sample(&self, random: &mut Random) -> State {
        let Course { ledges, bounds, .. } = &*self.course;
        let mut state = self.start();
        let share = DVec2::new(random.random(), random.random());
        state.jumper.feet = if ledges.list.is_empty() || random.random_range(0..4) == 0 {
            bounds.min.truncate() + (bounds.max - bounds.min).truncate() * share
        } else {
            let parts = &ledges.list[random.random_range(0..ledges.list.len() as u32) as usize].parts;
            let [left, right] = parts[random.random_range(0..parts.len() as u32) as usize];
            left.lerp(right, share.x)
        };
        if random.random() {
            state.visited = self.course.goals.list.iter().fold(0, |all, goal| all | goal.bit);
        }
        state
    }

    /// Runs toward the target, and mostly jumps only for a reason: an edge, a fall, or something overhead.
    fn steer(&self, from: &State, target: Option<&State>, random: &mut Random) -> Option<Move> {
        let (jumper, gait) = (&from.jumper, &self.course.stage.gait);
        let target = target
            .map_or_else(|| self.course.next_stop(jumper.feet, from.visited), |target| target.jumper.feet);
        let (ahead, is_standing) = (target - jumper.feet, jumper.footing.is_some());
        let percent = match is_standing {
            _ if !jumper.can_jump(gait) => 0,
            true if from.launch != 0 => 70,
            true if ahead.y > gait.step && ahead.x.abs() < gait.reach(2) => 20,
            true => 3,
            false if jumper.rise > 0.0 => 0,
            false if ahead.y > 0.0 => 40,
            false => 15,
        };
        let way = if ahead.x.abs() < gait.radius { 2 } else { usize::from(ahead.x < 0.0) };
        Some(Move::ALL[way + if random.random_range(0..100) < percent { 3 } else { 0 }])
    }

    fn estimate(&self, state: &State) -> f64 {
        match self.aim {
            _ if state.is_finished => 0.0,
            Aim::AnyWay => self.course.tour(state.jumper.feet, state.visited) / self.course.stage.gait.speed,
            Aim::Fastest | Aim::Everywhere => self.course.least_seconds(state.jumper.feet.x, state.visited),
        }
    }
}
