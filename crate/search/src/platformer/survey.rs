//! Goes everywhere that a body can, to tell which platforms are out of reach and whether any way exists.

use std::sync::Arc;

use footfall_level::Point;
use schemars::JsonSchema;
use serde::Serialize;

use super::game::Aim;
use super::{Course, Platformer, Resolution};
use crate::{Plan, Search, SearchMethod, Verdict};

/// Steps. Once a way is known, only a pass this short is followed by a finer one for the sake of platforms.
const QUICK_PASS: u64 = 150_000;

/// A stretch of floor that can be walked from end to end. A moving one is given at rest.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "JumpPlatform")]
pub struct Platform {
    /// Of the block that it begins on. It may be empty.
    pub name: String,
    /// The two ends of its surface.
    pub from: Point,
    pub to: Point,
    #[serde(skip)]
    pub parts: Vec<[Point; 2]>,
}

/// What a survey found.
#[derive(Clone, Debug)]
pub struct Charted {
    pub resolution: Resolution,
    pub verdict: Verdict,
    pub platforms: u32,
    pub unreached: Vec<Platform>,
    /// Everything was tried, so the unreached platforms cannot be reached at this resolution.
    pub is_complete: bool,
}

/// Searches at one resolution after another, while there is something left to find.
pub struct Survey {
    game: Platformer,
    search: Search<Platformer>,
    plan: Plan,
    /// The resolutions still to try, finest first.
    finer: Vec<Resolution>,
    /// How many of the search's states have been looked at.
    seen: usize,
    is_reached: Vec<bool>,
    /// The coarsest at which a way was found, and the finest at which everything was tried.
    solved_at: Option<Resolution>,
    exhausted_at: Option<Resolution>,
}

impl Survey {
    /// Each pass has A*'s usual budget, or the plan's if that is more.
    pub fn new(course: Arc<Course>, plan: Plan) -> Self {
        let [resolution, middle, finest] = Resolution::ladder(&course.stage.gait);
        let is_reached = vec![false; course.ledges.list.len()];
        let game = Platformer { course, resolution, aim: Aim::Everywhere };
        let plan = Plan::astar(plan.budget.max(Platformer::budget(SearchMethod::Astar)));
        let (search, finer) = (Search::new(&game, plan, 0), vec![finest, middle]);
        Self { game, search, plan, finer, seen: 0, is_reached, solved_at: None, exhausted_at: None }
    }

    /// How many platforms have been reached so far, and how many there are.
    pub fn progress(&self) -> [u32; 2] {
        [
            self.is_reached.iter().filter(|&&is_reached| is_reached).count() as u32,
            self.is_reached.len() as u32,
        ]
    }

    /// Does about 50 ms of work, and gives the findings once there are any.
    pub fn advance(&mut self) -> Option<Charted> {
        let ended = self.search.advance(&self.game, 20_000).map(|outcome| outcome.verdict());
        let Course { stage, ledges, .. } = &*self.game.course;
        for node in &self.search.explored()[self.seen..] {
            self.solved_at = self.solved_at.or(node.state.is_finished.then_some(self.game.resolution));
            if let Some(ledge) = ledges.under(stage, &node.state.jumper) {
                self.is_reached[ledge] = true;
            }
        }
        self.seen = self.search.explored().len();
        if self.solved_at.is_some() && !self.is_reached.contains(&false) {
            return Some(self.charted());
        }
        let is_exhausted = ended? == Verdict::NoneExists;
        if is_exhausted {
            self.exhausted_at = Some(self.game.resolution);
        }
        let goes_on = is_exhausted && (self.solved_at.is_none() || self.search.work() < QUICK_PASS);
        let Some(finer) = self.finer.pop().filter(|_| goes_on) else { return Some(self.charted()) };
        self.game.resolution = finer;
        (self.search, self.seen) = (Search::new(&self.game, self.plan, 0), 0);
        None
    }

    pub fn finish(mut self) -> Charted {
        loop {
            if let Some(charted) = self.advance() {
                return charted;
            }
        }
    }

    fn charted(&self) -> Charted {
        let Course { ledges, names, .. } = &*self.game.course;
        let unreached = ledges.list.iter().zip(&self.is_reached).filter(|(_, is_reached)| !**is_reached);
        let unreached = unreached.map(|(ledge, _)| {
            let parts: Vec<[Point; 2]> =
                ledge.parts.iter().map(|ends| ends.map(|end| end.extend(0.0).into())).collect();
            let to = parts.iter().fold(parts[0][1], |to, part| if part[1][0] > to[0] { part[1] } else { to });
            let [from, to] = [parts[0][0], to].map(|end| end.map(footfall_level::to_millimetres));
            Platform {
                name: ledge.block.map_or_else(String::new, |block| names[block].clone()),
                from,
                to,
                parts,
            }
        });
        let verdict = match (self.solved_at.is_some(), self.exhausted_at.is_some()) {
            (true, _) => Verdict::Solved,
            (false, true) => Verdict::NoneExists,
            (false, false) => Verdict::NoneFound,
        };
        let unreached: Vec<Platform> = unreached.collect();
        Charted {
            resolution: self.solved_at.or(self.exhausted_at).unwrap_or(self.game.resolution),
            verdict,
            platforms: ledges.list.len() as u32,
            is_complete: self.exhausted_at.is_some() || unreached.is_empty(),
            unreached,
        }
    }
}
