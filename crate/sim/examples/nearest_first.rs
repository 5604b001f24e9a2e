//! A brain of your own: `cargo run -p footfall-sim --example nearest_first`.

use std::collections::BTreeSet;
use std::sync::Arc;

use footfall_level::{Problem, RunOptions};
use footfall_sim::{
    Batch, Brain, Destination, Faculties, Fear, Outcome, Persona, Rng, Role, Runner, Scene, Walk,
};

const ARENA: &str = include_str!("../../../levels/arena.footfall.json");
const NO_FEARS: Option<std::iter::Empty<Fear>> = None;

/// Visits whatever is nearest, explores when it knows of nothing, and leaves last.
#[derive(Default)]
pub struct NearestFirst {
    out_of_reach: BTreeSet<usize>,
}

impl Brain for NearestFirst {
    fn reset(&mut self, _: Persona, _: &mut Rng) {
        self.out_of_reach.clear();
    }

    fn act(&mut self, own: &mut Faculties<'_>) -> bool {
        // A visited entity leaves the memory, and a route may end at the edge of the known map.
        let has_visited = own.memory.target().is_some_and(|entity| own.memory.get(entity).is_none());
        let is_idle = has_visited || own.navigator.has_arrived();
        if is_idle
            && !own.navigator.is_dropping()
            && !self.visit(own, false)
            && !explore(own)
            && !self.visit(own, true)
        {
            return false;
        }
        own.navigator.walk(own.tick);
        true
    }
}

impl NearestFirst {
    fn visit(&mut self, own: &mut Faculties<'_>, exit: bool) -> bool {
        let feet = own.navigator.feet();
        let items = own.memory.items().iter().map(|item| item.impression);
        let wanted = items
            .filter(|item| (item.role == Role::Final) == exit && !self.out_of_reach.contains(&item.entity));
        let Some(nearest) = wanted.min_by(|a, b| a.at.distance(feet).total_cmp(&b.at.distance(feet))) else {
            return false;
        };
        // The exit ends a run only while it is the target.
        own.memory.set_target(Some(nearest.entity));
        own.navigator.plan(Destination::Entity(nearest.entity), NO_FEARS)
            || (self.out_of_reach.insert(nearest.entity) && self.visit(own, exit))
    }
}

fn explore(own: &mut Faculties<'_>) -> bool {
    let mut edges = Vec::new();
    own.memory.set_target(None);
    own.navigator.find_edges(&mut edges);
    edges.first().is_some_and(|edge| {
        let spot = own.navigator.spot(edge);
        own.navigator.plan(Destination::Cell(spot), NO_FEARS)
    })
}

pub fn walk_the_arena() -> Result<Walk, Problem> {
    let level = footfall_level::parse(ARENA)?.level;
    let batch =
        Batch::new(&level, &level.settings(&RunOptions { time: Some(900.0), ..RunOptions::default() })?)?;
    let mut runner = Runner::new(Arc::new(Scene::new(&level)?));
    Ok(runner.with_brain(&mut NearestFirst::default()).walk(&batch, 0).clone())
}

pub fn main() -> Result<(), Problem> {
    let walk = walk_the_arena()?;
    let ending = if walk.outcome == Outcome::Finished { "finished" } else { "did not finish" };
    println!("It {ending} in {} s, after {} visits.", walk.seconds(), walk.visited.len());
    Ok(())
}
