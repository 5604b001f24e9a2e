//! A side level, as the solver sees it.

use footfall_level::{Level, Problem, View, Volume};
use footfall_platform::{Jumper, Ledges, Stage};
use footfall_world::solid::{Bounds, uncut};
use glam::DVec2;

use super::goals::{Finish, Goal, Goals, Visited};

/// Metres short of the level's right end, besides the body's radius, at which a level without goals ends.
const LAST_STRETCH: f64 = 1.5;

/// A stretch of the level in which the moment matters, since movers can be met from it.
struct Timed {
    left: f64,
    right: f64,
    /// Seconds, each once.
    periods: Vec<f64>,
}

pub struct Course {
    pub stage: Stage,
    pub(super) ledges: Ledges,
    pub(super) goals: Goals,
    pub(super) start: Jumper,
    /// Of the blocks.
    pub(super) names: Vec<String>,
    /// Nothing is gained outside this box.
    pub(super) bounds: Bounds,
    /// The least height of the feet from which anything can still be stood on, held or visited.
    lowest: f64,
    timed: Vec<Timed>,
}

impl Course {
    /// Takes a valid level.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        if level.player.view != View::Side {
            let cause =
                "jumps are solved on a side level; set it to \"side\", or import a map with --view side";
            return Err(Problem::new("player.view", cause));
        }
        let stage = Stage::new(level)?;
        let (start, ledges, goals) = (stage.start(level)?, Ledges::new(&stage), Goals::new(level)?);
        let gait = stage.gait;

        let spots = goals.list.iter().flat_map(|goal| [goal.foot, goal.teleport.unwrap_or(goal.foot)]);
        let mut bounds =
            stage.bounds.union(Bounds::around(spots.chain([start.feet]).map(|at| at.extend(0.0))));
        bounds.min.x -= gait.radius + 1.0;
        bounds.max += DVec2::new(gait.radius + 1.0, 2.0 * gait.jump_height + 1.0).extend(0.0);

        let floors = ledges.list.iter().flat_map(|ledge| ledge.parts.as_flattened()).map(|end| end.y);
        let others = level.blocks.iter().filter(|block| {
            block.door.is_some() || matches!(block.volume, Some(Volume::Water | Volume::Ladder))
        });
        let lowest = floors
            .chain(others.map(|block| uncut(block).bounds().min.y - gait.height))
            .chain(stage.movers.iter().map(|mover| mover.min.y + gait.height))
            .chain(goals.list.iter().map(|goal| goal.foot.y - gait.height - goal.reach))
            .fold(start.feet.y, f64::min);

        let name = |block: &footfall_level::Block| {
            if block.name.is_empty() { &block.id } else { &block.name }.clone()
        };
        let names = level.blocks.iter().map(name).collect();
        Ok(Self { timed: timed(&stage), stage, ledges, goals, start, names, bounds, lowest })
    }

    pub fn finish(&self) -> Finish {
        self.goals.finish
    }

    /// Where a level without goals ends.
    pub(super) fn right_end(&self) -> f64 {
        self.stage.bounds.max.x - LAST_STRETCH - self.stage.gait.radius
    }

    /// Whether a body has gone where nothing more can come of it.
    pub(super) fn is_lost(&self, jumper: &Jumper) -> bool {
        let Bounds { min, max } = self.bounds;
        !(min.x..=max.x).contains(&jumper.feet.x)
            || jumper.feet.y > max.y
            || jumper.ceiling(&self.stage.gait) < self.lowest - 0.1
    }

    /// The periods of the movers that a body at `x` has to keep time with.
    pub(super) fn periods_at(&self, x: f64) -> &[f64] {
        let next = self.timed.partition_point(|timed| timed.right < x);
        self.timed.get(next).filter(|timed| timed.left <= x).map_or(&[], |timed| &timed.periods)
    }

    /// Seconds that going sideways to all that is left must take. It is never too high.
    pub(super) fn least_seconds(&self, x: f64, visited: Visited) -> f64 {
        let goals = &self.goals;
        if goals.list.iter().any(|goal| goal.teleport.is_some()) {
            return 0.0;
        }
        let left = goals.list.iter().filter(|goal| goal.bit & goals.mandatory & !visited != 0);
        let (low, high) = left.fold((x, x), |(low, high), goal| {
            (low.min(goal.foot.x + goal.reach), high.max(goal.foot.x - goal.reach))
        });
        let to_end = |from: f64| match goals.finish {
            Finish::MandatoryGoals => 0.0,
            Finish::RightEnd => (self.right_end() - from).max(0.0),
            Finish::Exit => (goals.list.iter().filter(|goal| goal.is_exit))
                .map(|exit| ((exit.foot.x - from).abs() - exit.reach).max(0.0))
                .fold(f64::INFINITY, f64::min),
        };
        let metres = high - low + (x - low + to_end(high)).min(high - x + to_end(low));
        metres / (self.stage.gait.speed + self.stage.fastest)
    }

    /// The nearest thing that is left to visit, before the end.
    fn next_goal(&self, from: DVec2, visited: Visited) -> Option<&Goal> {
        let left =
            self.goals.list.iter().filter(|goal| goal.bit & !visited != 0 && goal.requires & !visited == 0);
        nearest(left, from)
    }

    /// Where a way from a point would end.
    fn end_from(&self, from: DVec2) -> DVec2 {
        match nearest(self.goals.list.iter().filter(|goal| goal.is_exit), from) {
            Some(exit) => exit.foot,
            None if self.finish() == Finish::RightEnd => from.with_x(self.right_end().max(from.x)),
            None => from,
        }
    }

    pub(super) fn next_stop(&self, from: DVec2, visited: Visited) -> DVec2 {
        self.next_goal(from, visited).map_or_else(|| self.end_from(from), |goal| goal.foot)
    }

    /// Metres of a flight to the nearest thing that is left, from there to the next, and so on to the end.
    pub(super) fn tour(&self, mut from: DVec2, mut visited: Visited) -> f64 {
        let mut metres = 0.0;
        while let Some(goal) = self.next_goal(from, visited) {
            (metres, from, visited) = (metres + goal.foot.distance(from), goal.foot, visited | goal.bit);
        }
        metres + self.end_from(from).distance(from)
    }
}

fn nearest<'a>(goals: impl Iterator<Item = &'a Goal>, from: DVec2) -> Option<&'a Goal> {
    goals.min_by(|a, b| a.foot.distance_squared(from).total_cmp(&b.foot.distance_squared(from)))
}

/// From left to right, without overlaps. Between them a body can stand and wait for any moment.
fn timed(stage: &Stage) -> Vec<Timed> {
    let gait = &stage.gait;
    let mut stretches: Vec<Timed> = (stage.movers.iter())
        .map(|mover| {
            let fall = (2.0 * (stage.bounds.max.y - mover.min.y).max(0.0) / gait.gravity).sqrt();
            let flight = gait.reach(gait.air_jumps.saturating_add(1)) + gait.speed * fall;
            Timed {
                left: mover.min.x - flight,
                right: mover.max.x + flight,
                periods: vec![mover.motion.period],
            }
        })
        .collect();
    stretches.sort_by(|a, b| a.left.total_cmp(&b.left));
    stretches.dedup_by(|next, held| {
        let meets = next.left <= held.right;
        if meets {
            held.right = held.right.max(next.right);
            next.periods.retain(|period| !held.periods.contains(period));
            held.periods.append(&mut next.periods);
        }
        meets
    });
    stretches
}
