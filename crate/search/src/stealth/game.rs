//! Sneaking as a [`Game`]. An action waits as little as it must, and then takes one way.

use std::cell::RefCell;
use std::rc::Rc;

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::floor::{Spot, Way};
use super::guide::Guide;
use super::motion::Interval;
use super::stage::Stage;
use crate::{Game, Random};

/// Seconds: the first and the longest delay between tries of a way that is watched along its length.
const DELAYS: [f64; 2] = [0.02, 0.25];
/// Windows that are remembered. Past it they are worked out afresh.
const MOST_WINDOWS: usize = 8_000_000;

#[derive(Clone, Copy)]
pub(super) struct Sneak {
    pub spot: Spot,
    /// Which of the spot's windows of safety it is in.
    window: u32,
    /// Seconds at which it got here, and until which it can stay.
    pub time: f64,
    pub until: f64,
    /// Errands and doors, as bits.
    pub done: u32,
    pub opened: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub way: Way,
    /// The window to arrive in.
    pub window: u32,
    /// It is given up after a few tries, since shorter ways will do as well.
    pub is_hasty: bool,
}

#[derive(Default)]
struct Windows {
    /// By spot and open doors.
    known: FxHashMap<(Spot, u32), Rc<[Interval]>>,
    count: usize,
}

pub(super) struct Stealth {
    pub stage: Stage,
    /// The zone that may not be entered.
    pub closed: Option<usize>,
    pub guide: Guide,
    /// Seconds that the level takes with no guard in the way.
    pub plain_seconds: f64,
    windows: RefCell<Windows>,
}

impl Stealth {
    pub fn new(stage: Stage) -> Self {
        let (guide, start) = (Guide::default(), stage.floor.start());
        let done = stage.errands.after(0, start);
        let is_over = stage.errands.are_done(done);
        let plain_seconds = if is_over { 0.0 } else { guide.directions(&stage, done).seconds(start) };
        Self { stage, closed: None, guide, plain_seconds, windows: RefCell::default() }
    }

    fn windows(&self, spot: Spot, opened: u32) -> Rc<[Interval]> {
        let mut windows = self.windows.borrow_mut();
        if windows.count > MOST_WINDOWS {
            *windows = Windows::default();
        }
        let (Windows { known, count }, stage) = (&mut *windows, &self.stage);
        let find = || {
            let found = stage.danger.windows(stage.floor.feet(spot) + stage.lift, opened);
            *count += found.len() + 2;
            found.into()
        };
        known.entry((spot, opened)).or_insert_with(find).clone()
    }

    /// The windows at the end of a way that a player could arrive in, by number.
    pub fn arrivals(&self, from: &Sneak, way: Way) -> std::ops::Range<u32> {
        let Some(opened) = self.stage.open_along(way, from.done, from.opened) else { return 0..0 };
        let (windows, seconds) = (self.windows(way.to, opened), self.stage.floor.seconds(way));
        let first = windows.partition_point(|window| window[1] < from.time + seconds);
        first as u32..windows.partition_point(|window| window[0] <= from.until + seconds) as u32
    }

    /// The first moment within these at which a way is safe from end to end.
    fn departure(&self, action: &Move, opened: u32, [mut when, latest]: Interval) -> Option<f64> {
        let mut delay = if action.is_hasty { DELAYS[1] } else { DELAYS[0] };
        let latest = if action.is_hasty { latest.min(when + 4.0 * delay) } else { latest };
        loop {
            when += self.stage.floor.wait(action.way, when);
            if when > latest {
                return None;
            }
            match self.stage.legs(action.way).find_map(|leg| self.stage.danger.catcher(leg, opened, when)) {
                None => return Some(when),
                Some(round) if round.is_still() => return None,
                Some(_) => (when, delay) = (when + delay, (1.5 * delay).min(DELAYS[1])),
            }
        }
    }

    fn is_closed(&self, way: Way) -> bool {
        self.closed.is_some_and(|zone| self.stage.crosses(way, &self.stage.zones[zone].region))
    }
}

impl Game for Stealth {
    type State = Sneak;
    type Action = Move;
    /// Whoever is earlier in a window can wait, so the moment within it does not matter.
    type Key = [u32; 4];

    fn start(&self) -> Sneak {
        let spot = self.stage.floor.start();
        let here = Way::walk(spot, spot);
        let first =
            self.windows(spot, 0).first().copied().filter(|first| first[0] == 0.0 && !self.is_closed(here));
        let until = first.map_or(-1.0, |first| first[1]);
        Sneak { spot, window: 0, time: 0.0, until, done: self.stage.errands.after(0, spot), opened: 0 }
    }

    fn actions(&self, state: &Sneak, actions: &mut Vec<Move>) {
        for way in self.stage.floor.ways(state.spot) {
            actions.extend(self.arrivals(state, way).map(|window| Move { way, window, is_hasty: false }));
        }
    }

    fn step(&self, state: &Sneak, action: &Move) -> Option<(Sneak, f64)> {
        let (Move { way, window, .. }, stage) = (*action, &self.stage);
        let opened = stage.open_along(way, state.done, state.opened).filter(|_| !self.is_closed(way))?;
        let ([opens, until], seconds) =
            (self.windows(way.to, opened)[window as usize], stage.floor.seconds(way));
        let chance = [state.time.max(opens - seconds), state.until.min(until - seconds)];
        let time = self.departure(action, opened, chance)? + seconds;
        let done = stage.errands.after(state.done, way.to);
        Some((Sneak { spot: way.to, window, time, until, done, opened }, time - state.time))
    }

    fn is_goal(&self, state: &Sneak) -> bool {
        state.until >= 0.0 && self.stage.errands.are_done(state.done)
    }

    fn key(&self, state: &Sneak) -> [u32; 4] {
        [state.spot, state.window, state.done, state.opened]
    }

    /// In metres, squared. A wait counts as a short walk, and each errand that is behind as a long one.
    fn distance(&self, from: &Sneak, to: &Sneak) -> f64 {
        let floor = &self.stage.floor;
        let mut apart = floor.feet(from.spot) - floor.feet(to.spot);
        // The floor above is further than it looks.
        apart.y *= 3.0;
        let late = (from.time - to.time).max(0.5 * (to.time - from.until)).max(0.0) * floor.speed;
        apart.length_squared() + 0.25 * late * late + 1e6 * f64::from((to.done & !from.done).count_ones())
    }

    fn sample(&self, random: &mut Random) -> Sneak {
        let spot = random.random_range(self.stage.floor.spots());
        let time = random.random::<f64>() * self.plain_seconds * f64::from(1 << random.random_range(0..4));
        let done = if random.random_ratio(3, 4) { u32::MAX } else { 0 };
        Sneak { spot, window: 0, time, until: time, done, opened: 0 }
    }

    fn estimate(&self, state: &Sneak) -> f64 {
        if self.is_goal(state) {
            return 0.0;
        }
        let seconds = self.guide.directions(&self.stage, state.done).seconds(state.spot);
        let is_lost = state.until < 0.0 || state.time + seconds > self.stage.danger.horizon;
        if is_lost { f64::INFINITY } else { seconds }
    }

    fn steer(&self, from: &Sneak, target: Option<&Sneak>, random: &mut Random) -> Option<Move> {
        let way = match target {
            Some(target) => self.stride_toward(from, target.spot),
            None => self.stride_onward(from, random),
        }?;
        let arrivals = self.arrivals(from, way);
        // Most go at once. Some let a guard or two go by first.
        let skipped = (random.random::<u32>() & random.random::<u32>()).trailing_ones();
        let window = arrivals.take(skipped as usize + 1).next_back()?;
        Some(Move { way, window, is_hasty: way.is_walk() })
    }
}
