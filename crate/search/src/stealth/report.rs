//! What a stealth study finds.

use footfall_level::{Level, Problem};
use footfall_sim::Scene;
use schemars::JsonSchema;
use serde::Serialize;

use super::errands::bits;
use super::game::Stealth;
use crate::{SearchMethod, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StealthReport {
    pub search: SearchMethod,
    /// How many searches were asked for.
    pub paths: u32,
    /// How many of them succeeded.
    pub found: u32,
    /// Of those searches.
    pub verdict: Verdict,
    /// Why there is no solution, where that is plain.
    pub reason: Option<String>,
    /// The time of the quickest of their solutions.
    pub best_seconds: Option<f64>,
    /// The quickest of all, which A* looks for whatever the search.
    pub fastest: Option<StealthWay>,
    /// The one with the least risk, and of those the quickest.
    pub safest: Option<StealthWay>,
    pub solutions: Vec<StealthWay>,
    pub zones: Vec<ZoneReport>,
    /// Guards and cameras.
    pub watchers: u32,
    /// The share of the floor in reach that is ever watched.
    pub watched_floor: f64,
    /// Metres between the spots at which a player can turn or wait.
    pub resolution: f64,
    /// Seconds within which a solution must end.
    pub time: f64,
    pub warnings: Vec<Problem>,
}

/// One solution.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StealthWay {
    /// Its search's number, which is its `agent` in a trace file. Null for the one that A* found beside them.
    pub number: Option<u32>,
    pub seconds: f64,
    /// Seconds in the open near a cone, each weighted from 1 at its edge to 0 at 3 m.
    pub risk: f64,
    /// Those that it enters, by their places in the report's list.
    pub zones: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ZoneReport {
    pub name: String,
    /// How many of the solutions enter it.
    pub used: u32,
    /// The same, from 0 to 1.
    pub share: f64,
    /// Whether any solution remains once it is closed.
    pub closed: Verdict,
    /// The time of the fastest that remains.
    pub closed_seconds: Option<f64>,
    /// There are solutions, but none without it. Null if that is not known.
    pub needed: Option<bool>,
}

impl StealthReport {
    pub(super) fn new(
        level: &Level,
        scene: &Scene,
        game: &Stealth,
        search: SearchMethod,
        paths: u32,
    ) -> Self {
        let stage = &game.stage;
        let zone = |name: &String| ZoneReport {
            name: name.clone(),
            used: 0,
            share: 0.0,
            closed: Verdict::NoneFound,
            closed_seconds: None,
            needed: None,
        };
        let watched = stage.watched.iter().filter(|&&share| share > 0.0).count();
        Self {
            search,
            paths,
            found: 0,
            verdict: Verdict::NoneFound,
            reason: plain_reason(game),
            best_seconds: None,
            fastest: None,
            safest: None,
            solutions: Vec::new(),
            zones: stage.zones.iter().map(|own| zone(&own.name)).collect(),
            watchers: stage.danger.watchers.len() as u32,
            watched_floor: watched as f64 / stage.watched.len() as f64,
            resolution: scene.world().body.cell.into(),
            time: stage.danger.horizon,
            warnings: scene.facts().warnings.iter().cloned().chain(left_out(level)).collect(),
        }
    }

    pub(super) fn add(&mut self, way: StealthWay) {
        self.found += 1;
        self.best_seconds = Some(self.best_seconds.map_or(way.seconds, |best| best.min(way.seconds)));
        way.zones.iter().for_each(|&zone| self.zones[zone as usize].used += 1);
        self.zones.iter_mut().for_each(|zone| zone.share = f64::from(zone.used) / f64::from(self.found));
        self.rank(&way);
        self.solutions.push(way);
    }

    /// Keeps it as the fastest or the safest, if it is.
    pub(super) fn rank(&mut self, way: &StealthWay) {
        if self.fastest.as_ref().is_none_or(|best| way.seconds < best.seconds) {
            self.fastest = Some(way.clone());
        }
        if self.safest.as_ref().is_none_or(|best| (way.risk, way.seconds) < (best.risk, best.seconds)) {
            self.safest = Some(way.clone());
        }
    }

    /// Takes what A* made of the level without a zone. A solution that keeps out of it outweighs a failure.
    pub(super) fn close(&mut self, zone: usize, verdict: Verdict, seconds: Option<f64>) {
        let others = self.solutions.iter().filter(|way| !way.zones.contains(&(zone as u32)));
        let closed_seconds = others.map(|way| way.seconds).chain(seconds).reduce(f64::min);
        let closed = if closed_seconds.is_some() { Verdict::Solved } else { verdict };
        let is_known = self.fastest.is_some() && closed != Verdict::NoneFound;
        let zone = &mut self.zones[zone];
        (zone.closed, zone.closed_seconds) = (closed, closed_seconds);
        zone.needed = is_known.then_some(closed == Verdict::NoneExists);
    }
}

/// What rules out every solution before any search.
fn plain_reason(game: &Stealth) -> Option<String> {
    let (stage, errands) = (&game.stage, &game.stage.errands);
    if let Some(watcher) = stage.danger.first_witness(stage.floor.feet(stage.floor.start()) + stage.lift) {
        return Some(format!("\"{}\" sees the start as the level begins", watcher.name));
    }
    let sole_exit = if errands.exits.count_ones() == 1 { errands.exits } else { 0 };
    for errand in bits(errands.needed | sole_exit).map(|errand| &errands.list[errand]) {
        if errand.spots.is_empty() {
            return Some(format!("No walk leads to \"{}\", even without guards", errand.id));
        }
        if errand.spots.iter().all(|&spot| !stage.may_stand(spot, u32::MAX)) {
            return Some(format!("\"{}\" is watched all of the time", errand.id));
        }
    }
    match game.plain_seconds {
        f64::INFINITY => Some("Every way to the goal is locked, or is watched all of the time".to_owned()),
        seconds if seconds > stage.danger.horizon => {
            Some(format!("The walk alone takes {seconds:.0} s, and a player has {} s", stage.danger.horizon))
        }
        _ => None,
    }
}

/// An answer must not seem to cover rules that the search does not follow.
fn left_out(level: &Level) -> impl Iterator<Item = Problem> {
    let rules = [
        (
            level.blocks.iter().any(|block| block.moves.is_some() && block.stops_sight()),
            "hide behind moving blocks",
        ),
        (level.blocks.iter().any(|block| block.breakable.is_some()), "break anything"),
        (
            level.entities.iter().any(|entity| entity.teleport.is_some() && !entity.requires.is_empty()),
            "take teleporters that have to be switched on",
        ),
    ];
    rules
        .into_iter()
        .filter(|rule| rule.0)
        .map(|rule| Problem::new("", format!("a sneaking player does not {}", rule.1)))
}
