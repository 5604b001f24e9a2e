//! Everything that is asked of a stealth level: the fastest way, many others, and each zone closed in turn.

use footfall_analysis::Heatmap;
use footfall_analysis::exhibit::Actor;
use footfall_level::{Level, Problem, RunOptions, to_millimetres};
use footfall_sim::Scene;

use super::StealthReport;
use super::baking;
use super::game::Stealth;
use super::stage::Stage;
use crate::{Outcome, Plan, Search, SearchMethod, Searches, Solution, Verdict, track};

/// Seconds. A level that gives its players longer is still solved within this.
const LONGEST: f64 = 3600.0;

/// The steps that one search may try, unless the user says otherwise.
pub fn usual_budget(method: SearchMethod) -> u64 {
    if method == SearchMethod::Astar { 40_000_000 } else { 200_000 }
}

enum Phase {
    Fastest(Search<Stealth>),
    Many(Searches<Stealth>),
    /// With the number of a zone that the fastest way enters.
    Closed(usize, Search<Stealth>),
    Over,
}

pub struct Study {
    pub(super) game: Stealth,
    pub(super) scene: Scene,
    pub(super) heat: Heatmap,
    pub(super) report: StealthReport,
    pub(super) plan: Plan,
    /// What A* found.
    pub(super) fastest: Option<Solution<Stealth>>,
    phase: Phase,
}

impl Study {
    /// Bakes a valid level that has a start. `time` replaces the seconds that it gives a player.
    pub fn new(level: &Level, plan: Plan, paths: u32, time: Option<f64>) -> Result<Self, Problem> {
        let time = level.settings(&RunOptions { time, ..RunOptions::default() })?.time.min(LONGEST);
        let scene = baking::bake(level)?;
        let game = Stealth::new(Stage::new(level, &scene, time)?);
        let report = StealthReport::new(level, &scene, &game, plan.method, paths);
        let phase = Phase::Fastest(best_search(&game, plan));
        Ok(Self { game, scene, heat: Heatmap::default(), report, plan, fastest: None, phase })
    }

    /// Tries about `work` more steps, and calls `found` with each new solution. True once the report is whole.
    pub fn advance(&mut self, work: u64, found: &mut dyn FnMut(u32, &Actor)) -> bool {
        let Self { game, scene, heat, report, plan, .. } = self;
        let paths = report.paths;
        let mut record = |number: u32, outcome: &Outcome<Stealth>| {
            report.verdict = report.verdict.max(outcome.verdict());
            if let Some(solution) = outcome.solution() {
                let actor = game.actor(solution, scene);
                track::add_heat(heat, &actor);
                report.add(game.measure(solution, Some(number)));
                found(number, &actor);
            }
        };
        match &mut self.phase {
            Phase::Fastest(search) => {
                let Some(outcome) = search.advance(game, work) else { return false };
                let is_settled =
                    plan.method == SearchMethod::Astar || outcome.verdict() == Verdict::NoneExists;
                (0..paths).filter(|_| is_settled).for_each(|number| record(number, &outcome));
                self.phase = Phase::Many(Searches::new(*plan, if is_settled { paths } else { 0 }..paths));
                if let Outcome::Solved(solution) = outcome {
                    report.rank(&game.measure(&solution, None));
                    self.fastest = Some(solution);
                }
            }
            Phase::Many(searches) => {
                if searches.advance(game, work, record) {
                    self.close_from(0);
                }
            }
            Phase::Closed(zone, search) => {
                let Some(outcome) = search.advance(game, work) else { return false };
                let (zone, seconds) =
                    (*zone, outcome.solution().map(|solution| to_millimetres(solution.cost)));
                report.close(zone, outcome.verdict(), seconds);
                self.close_from(zone + 1);
            }
            Phase::Over => {}
        }
        matches!(self.phase, Phase::Over)
    }

    /// Goes on to the next zone that takes a search of its own.
    fn close_from(&mut self, first: usize) {
        let report = &mut self.report;
        (self.phase, self.game.closed) = (Phase::Over, None);
        for zone in first..report.zones.len() {
            match &report.fastest {
                None => report.close(zone, report.verdict, None),
                Some(way) if self.fastest.is_some() && !way.zones.contains(&(zone as u32)) => {
                    report.close(zone, Verdict::Solved, Some(way.seconds));
                }
                Some(_) => {
                    self.game.closed = Some(zone);
                    self.phase = Phase::Closed(zone, best_search(&self.game, self.plan));
                    return;
                }
            }
        }
    }

    /// What it is doing, and how many of the searches have ended.
    pub fn progress(&self) -> (String, u32) {
        let paths = self.report.paths;
        match &self.phase {
            Phase::Fastest(_) => ("Looking for the fastest way".to_owned(), 0),
            Phase::Many(searches) => ("Searching".to_owned(), paths - searches.left()),
            Phase::Closed(zone, _) => (format!("Closing {}", self.report.zones[*zone].name), paths),
            Phase::Over => ("Done".to_owned(), paths),
        }
    }

    pub fn report(&self) -> &StealthReport {
        &self.report
    }

    /// The baked level, for a picture of it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }
}

fn best_search(game: &Stealth, plan: Plan) -> Search<Stealth> {
    let budget =
        if plan.method == SearchMethod::Astar { plan.budget } else { usual_budget(SearchMethod::Astar) };
    Search::new(game, Plan::astar(budget), 0)
}
