//! All that is asked of one fight, a slice of work at a time.

use std::collections::BTreeMap;

use footfall_analysis::chart::Chart;
use footfall_level::Problem;
use schemars::JsonSchema;
use serde::Serialize;

use super::spread::STYLES;
use super::{Battle, BattleDifficulty, BattleRound, BattleSides, BattleSpread};
use crate::{Game, Outcome, Plan, Search, SearchMethod, Searches, Verdict};

/// Blows that one search may try.
pub fn usual_budget(method: SearchMethod) -> u64 {
    if method == SearchMethod::Astar { 2_000_000 } else { 10_000 }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BattleReport {
    #[serde(flatten)]
    pub sides: BattleSides,
    pub search: SearchMethod,
    pub paths: u32,
    /// How many of the searches won.
    pub found: u32,
    /// For each number of rounds, how many of them won in so many.
    pub found_rounds: Vec<[u32; 2]>,
    pub verdict: Verdict,
    /// The fewest in any win that is known; null without one.
    pub best_rounds: Option<u32>,
    /// No win is quicker than `best_rounds`.
    pub is_fewest: bool,
    /// The searches' quickest win, or if they found none, the quickest that is known.
    pub line: Vec<BattleRound>,
    /// The states that the search behind the graph reached, with those in the middle of a round.
    pub explored: u32,
    pub spreads: Vec<BattleSpread>,
    pub difficulty: BattleDifficulty,
    #[serde(skip)]
    pub graph: Chart,
}

impl BattleReport {
    pub fn spread_chart(&self) -> Chart {
        BattleSpread::chart(&self.spreads)
    }

    pub fn to_svg(&self) -> String {
        let mut sheet = Chart::default();
        sheet.section(&format!("States explored by {}", self.search), &self.graph);
        sheet.section(self.difficulty.words(), &self.spread_chart());
        sheet.to_file("An attrition fight")
    }
}

/// A* always runs first, since only it can show that no win is quicker.
pub struct Assessment {
    sides: BattleSides,
    battle: Battle,
    plan: Plan,
    paths: u32,
    astar: Search<Battle>,
    best: Option<Outcome<Battle>>,
    others: Searches<Battle>,
    /// For each number of rounds: how many searches won in so many, and the first of them.
    wins: BTreeMap<u32, (u32, u32)>,
}

impl Assessment {
    pub fn new(sides: BattleSides, plan: Plan, paths: u32) -> Result<Self, Problem> {
        let battle = Battle::new(&sides)?;
        let is_astar = plan.method == SearchMethod::Astar;
        let budget = if is_astar { plan.budget } else { usual_budget(SearchMethod::Astar) };
        let astar = Search::new(&battle, Plan::astar(budget), 0);
        let others = Searches::new(plan, 0..if is_astar { 0 } else { paths });
        Ok(Self {
            sides: sides.named(),
            battle,
            plan,
            paths,
            astar,
            best: None,
            others,
            wins: BTreeMap::new(),
        })
    }

    /// How many of the searches have ended.
    pub fn ended(&self) -> u32 {
        if self.best.is_some() { self.paths - self.others.left() } else { 0 }
    }

    /// Tries about `work` more blows. True when no searching is left.
    pub fn advance(&mut self, work: u64) -> bool {
        let Self { battle, wins, .. } = self;
        match &self.best {
            None => {
                self.best = self.astar.advance(battle, work);
                false
            }
            Some(Outcome::NoneExists) => true,
            Some(_) => self.others.advance(battle, work, |number, outcome| {
                if let Some(solution) = outcome.solution() {
                    wins.entry(battle.rounds(solution.cost)).or_insert((0, number)).0 += 1;
                }
            }),
        }
    }

    /// Ends the searches, and samples the fight.
    pub fn finish(mut self) -> BattleReport {
        while !self.advance(u64::MAX) {}
        let Self { sides, battle, plan, paths, astar, best, mut wins, .. } = self;
        let win = |outcome: &Outcome<Battle>| {
            outcome.solution().map(|win| (battle.rounds(win.cost), win.actions.clone()))
        };
        let (proved, is_impossible) =
            (best.as_ref().and_then(win), matches!(best, Some(Outcome::NoneExists)));
        let (search, own) = if plan.method == SearchMethod::Astar {
            wins.extend(proved.iter().map(|&(rounds, _)| (rounds, (paths, 0))));
            (astar, proved.clone())
        } else {
            let mut search =
                Search::new(&battle, plan, wins.values().next().map_or(0, |&(_, number)| number));
            let own = win(&search.finish(&battle));
            (search, own)
        };
        let (spreads, sampled): (Vec<_>, Vec<_>) =
            (0..STYLES.len()).map(|style| battle.spread(style, plan.seed)).unzip();
        let quickest = [&proved, &own].into_iter().chain(&sampled).flatten().min_by_key(|win| win.0);
        let best_rounds = quickest.map(|win| win.0);
        let (line, states): (Vec<_>, Vec<_>) =
            own.as_ref().or(quickest).iter().flat_map(|win| battle.tell(&win.1)).unzip();
        BattleReport {
            sides,
            search: plan.method,
            paths,
            found: wins.values().map(|&(count, _)| count).sum(),
            found_rounds: wins.iter().map(|(&rounds, &(count, _))| [rounds, count]).collect(),
            verdict: match best_rounds {
                Some(_) => Verdict::Solved,
                None if is_impossible => Verdict::NoneExists,
                None => Verdict::NoneFound,
            },
            best_rounds,
            is_fewest: proved.is_some()
                || best_rounds == Some(battle.rounds(battle.estimate(&battle.start()))),
            line,
            explored: search.explored().len() as u32,
            difficulty: BattleDifficulty::of(&spreads, is_impossible),
            spreads,
            graph: battle.graph(search.explored(), &states),
        }
    }
}
