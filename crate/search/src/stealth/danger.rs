//! Everything that ends an attempt by the clock: being seen, and being hit by a moving block.

use footfall_world::solid::Bounds;
use glam::DVec3;

use super::course::Leg;
use super::motion::{Glide, Interval, Round, join};
use super::region::Region;
use super::screens::Screens;
use super::watcher::Watcher;

/// Seconds by which a window of safety is cut at each end.
const CAUTION: f64 = 0.02;
/// Seconds. A shorter window is of no use.
const BRIEFEST: f64 = 0.05;

pub(super) struct Mover {
    /// Where it starts.
    pub region: Region,
    /// Its offset from there.
    pub round: Round,
}

impl Mover {
    fn any_hit(&self, centre: Glide, during: Interval, visit: &mut impl FnMut(Interval) -> bool) -> bool {
        self.round.any(during, |stretch| {
            self.region.visits(centre.relative_to(stretch.glide), stretch.during).any(&mut *visit)
        })
    }
}

pub(super) struct Danger {
    pub watchers: Vec<Watcher>,
    pub movers: Vec<Mover>,
    pub screens: Screens,
    /// Seconds after which nothing counts.
    pub horizon: f64,
}

impl Danger {
    fn near(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = &Watcher> {
        let bounds = Bounds { min: from.min(to), max: from.max(to) };
        self.watchers.iter().filter(move |watcher| watcher.reach.overlaps(bounds))
    }

    /// The round of whatever catches a player who sets off at that moment, and whose centre follows `leg`.
    pub fn catcher(&self, leg: Leg, opened: u32, departure: f64) -> Option<&Round> {
        let during = leg.during.map(|seconds| departure + seconds);
        let centre = Glide::between(leg.from, leg.to, during);
        let sees =
            |watcher: &&Watcher| watcher.any_sighting(&self.screens, (centre, opened), during, &mut |_| true);
        let hits = |mover: &&Mover| mover.any_hit(centre, during, &mut |_| true);
        let seen_by = self.near(leg.from, leg.to).find(sees).map(|watcher| &watcher.round);
        seen_by.or_else(|| self.movers.iter().find(hits).map(|mover| &mover.round))
    }

    /// Who sees a spot as the level begins.
    pub fn first_witness(&self, centre: DVec3) -> Option<&Watcher> {
        let spot = (Glide::still(centre), 0);
        self.near(centre, centre).find(|watcher| {
            watcher.any_sighting(&self.screens, spot, [0.0, CAUTION + BRIEFEST], &mut |_| true)
        })
    }

    /// For each watcher that ever sees a spot: its period, and when it does so in its first round.
    fn sightings(&self, centre: DVec3, opened: u32) -> Vec<Lap> {
        let lap = |watcher: &Watcher| {
            self.first_lap(&watcher.round, |during, mut visit| {
                watcher.any_sighting(&self.screens, (Glide::still(centre), opened), during, &mut visit)
            })
        };
        self.near(centre, centre).filter_map(lap).collect()
    }

    fn first_lap(
        &self,
        round: &Round,
        find: impl FnOnce(Interval, &mut dyn FnMut(Interval) -> bool) -> bool,
    ) -> Option<Lap> {
        let mut lap = Lap { period: round.period.min(self.horizon), caught: Vec::new() };
        find([0.0, lap.period], &mut |[begins, ends]| {
            match lap.caught.last_mut() {
                Some(last) if (last[0]..=last[1]).contains(&begins) => last[1] = last[1].max(ends),
                _ => lap.caught.push([begins, ends]),
            }
            false
        });
        join(&mut lap.caught, BRIEFEST);
        (!lap.caught.is_empty()).then_some(lap)
    }

    /// When a player can stand at a spot, in order.
    pub fn windows(&self, centre: DVec3, opened: u32) -> Vec<Interval> {
        let mut laps = self.sightings(centre, opened);
        laps.extend(self.movers.iter().filter_map(|mover| {
            self.first_lap(&mover.round, |during, mut visit| {
                mover.any_hit(Glide::still(centre), during, &mut visit)
            })
        }));
        let caught = all_within(&laps, self.horizon);
        let begins = [0.0].into_iter().chain(caught.iter().map(|interval| interval[1] + CAUTION));
        let ends = caught.iter().map(|interval| interval[0] - CAUTION).chain([self.horizon]);
        begins.zip(ends).filter(|(begins, ends)| begins < ends).map(Interval::from).collect()
    }

    /// The share of the time for which a spot is seen while every door is closed, over whole rounds.
    pub fn watched(&self, centre: DVec3) -> f64 {
        let laps = self.sightings(centre, 0);
        let longest = laps.iter().map(|lap| lap.period).reduce(f64::max).unwrap_or(self.horizon);
        let span = if laps.len() > 1 { (self.horizon / longest).ceil() * longest } else { longest };
        all_within(&laps, span).iter().map(|[begins, ends]| ends.min(span) - begins).sum::<f64>() / span
    }

    /// How close to being seen a player is at a moment, from 0 to 1.
    pub fn threat(&self, centre: DVec3, opened: u32, seconds: f64) -> f64 {
        let threats =
            self.watchers.iter().map(|watcher| watcher.threat(&self.screens, (centre, opened), seconds));
        threats.fold(0.0, f64::max)
    }
}

/// When one danger holds a spot in each of its rounds.
struct Lap {
    period: f64,
    caught: Vec<Interval>,
}

/// When any of them holds the spot, up to `end`.
fn all_within(laps: &[Lap], end: f64) -> Vec<Interval> {
    let mut all = Vec::new();
    for Lap { period, caught } in laps {
        if matches!(caught[..], [[begins, ends]] if ends - begins >= period - BRIEFEST) {
            return vec![[0.0, end]];
        }
        for start in (0..(end / period).ceil() as u32).map(|lap| f64::from(lap) * period) {
            all.extend(
                caught.iter().map(|interval| interval.map(|at| start + at)).filter(|later| later[0] < end),
            );
        }
    }
    join(&mut all, BRIEFEST);
    all
}
