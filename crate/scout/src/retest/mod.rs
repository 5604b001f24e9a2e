//! What a scout remembers for next time: its drops, the milestones between them, and a route that takes the worst first.

mod doorways;
mod graph;
mod q_learning;
mod recall;
mod route;

use std::collections::BTreeSet;

use footfall_formats::decode_text;
use footfall_level::{Point, Problem, limits};
use footfall_world::{PlaceId, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::doorways::doorways;
use self::graph::Graph;
pub(crate) use self::recall::Known;
use crate::drop::Landmark;
use crate::{FrameDrop, Site, rounded};

/// The format number that this version writes, and the newest that it reads.
const FORMAT: u32 = 1;
/// Metres along the side of a tile of remembered floor.
const TILE: f64 = 2.0;
const MOST_DROPS: usize = 4 * limits::ENTITIES;

/// It is all in the level's coordinates, and names nothing that a bake makes, so it outlasts edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoutMemory {
    footfall_scout: u32,
    pub drops: Vec<FrameDrop>,
    /// The start comes first.
    pub milestones: Vec<Milestone>,
    pub route: Vec<RouteStop>,
    /// The keys, and the entities that others wait for, in the order that they were visited.
    pub(crate) openers: Vec<Landmark>,
    /// The floor that it explored: x and z in tiles, and y in metres.
    floor: BTreeSet<[i32; 3]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Milestone {
    pub at: Point,
    /// Milliseconds over the budget of the worst drop that is nearer to it than to any other.
    pub reward: f64,
    pub ways: Vec<Way>,
}

/// A walk from one milestone to another that passes no third.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Way {
    pub to: u32,
    pub metres: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RouteStop {
    pub milestone: u32,
    /// The drops to retest from there, by their places in the list. None where the route only passes.
    pub drops: Vec<u32>,
}

fn tile_of(world: &World, place: PlaceId) -> [i32; 3] {
    let [x, y, z] = world.geometry.to_level(world.places[place].at);
    [(x / TILE).floor(), y.round(), (z / TILE).floor()].map(|count| count as i32)
}

impl ScoutMemory {
    /// `explored` marks each place.
    pub(crate) fn new(site: &Site, drops: Vec<FrameDrop>, openers: Vec<Landmark>, explored: &[bool]) -> Self {
        let world = site.scene.world();
        let mut graph = Graph::new(site, explored, &drops);
        for (drop, &nearest) in drops.iter().zip(&graph.nearest) {
            let reward = &mut graph.milestones[nearest].reward;
            *reward = reward.max(rounded(drop.ms - site.level.budget())).max(0.01);
        }
        let floor =
            world.places.ids().filter(|place| explored[place.index()]).map(|place| tile_of(world, place));
        let route = route::learn(&graph, &drops);
        Self {
            footfall_scout: FORMAT,
            drops,
            milestones: graph.milestones,
            route,
            openers,
            floor: floor.collect(),
        }
    }

    /// The places of a level, as it is now, that lie where there was floor.
    pub(crate) fn floor_in<'a>(&'a self, world: &'a World) -> impl Iterator<Item = PlaceId> + 'a {
        world.places.ids().filter(|&place| {
            let [x, y, z] = tile_of(world, place);
            (y - 1..=y + 1).any(|y| self.floor.contains(&[x, y, z]))
        })
    }

    /// The drops as the route takes them.
    pub fn in_order(&self) -> impl Iterator<Item = &FrameDrop> {
        self.route.iter().flat_map(|stop| &stop.drops).map(|&drop| &self.drops[drop as usize])
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            footfall_scout: u64,
        }
        let damaged = |why: &dyn std::fmt::Display| {
            Problem::new("", format!("this is no route saved by a scout, or it is damaged: {why}"))
        };
        let text = decode_text(bytes);
        let header: Header = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if header.footfall_scout > FORMAT.into() {
            return Err(Problem::new(
                "",
                "this route is from a newer version of Footfall; update it to read it",
            ));
        }
        let memory: Self = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        memory.fault().map_or(Ok(()), |why| Err(damaged(&why)))?;
        Ok(memory)
    }

    fn fault(&self) -> Option<String> {
        let places = self.milestones.iter().map(|own| own.at).chain(self.drops.iter().map(|own| own.at));
        let mut numbers = places.chain(self.openers.iter().map(|own| own.at)).flatten();
        let ways = self.milestones.iter().flat_map(|own| &own.ways).map(|way| way.to);
        let mut stops: Vec<u32> = self.route.iter().flat_map(|stop| &stop.drops).copied().collect();
        stops.sort_unstable();
        if self.drops.len().max(self.openers.len()) > MOST_DROPS {
            Some(limits::too_many("drops", MOST_DROPS))
        } else if numbers.any(|metres| metres.abs() > limits::COORDINATE) {
            Some("a place is past the limit of 1,000 km from the origin".to_owned())
        } else if self.drops.iter().any(|drop| !(0.0..=360.0).contains(&drop.yaw)) {
            Some("a direction is not from 0 to 360".to_owned())
        } else if ways
            .chain(self.route.iter().map(|stop| stop.milestone))
            .any(|to| to as usize >= self.milestones.len())
        {
            Some("it names a milestone that is not there".to_owned())
        } else if !stops.into_iter().eq(0..self.drops.len() as u32) {
            Some("its route does not take in each drop once".to_owned())
        } else {
            None
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
