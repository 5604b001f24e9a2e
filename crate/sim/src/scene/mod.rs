//! A level made ready for players.

mod facts;
mod prop;
mod start;

use footfall_level::{Level, Problem};
use footfall_world::{PlaceId, World};

use crate::combat::{Arena, props_along_routes};
pub use facts::{EntityFacts, Facts};
pub(crate) use prop::Prop;
pub use prop::{Role, Touch};
pub(crate) use start::Arrival;
pub use start::{choose_start, start_notice};

/// The baked world with its entities and its start. Threads share one.
#[derive(Debug)]
pub struct Scene {
    pub(crate) world: World,
    pub(crate) props: Vec<Prop>,
    pub(crate) arena: Arena,
    pub(crate) arrival: Arrival,
    /// For each place, whether a player can get there from the start.
    pub(crate) reachable: Vec<bool>,
    facts: Facts,
}

impl Scene {
    /// Bakes a valid level.
    pub fn new(level: &Level) -> Result<Self, Problem> {
        Self::in_world(level, World::bake(level)?)
    }

    /// As [`Scene::new`], but a level without a start gets one, and a warning says so.
    pub fn stage(level: &mut Level, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let world = World::bake(level)?;
        warnings.extend(start::choose_start_in(level, &world)?);
        Self::in_world(level, world)
    }

    /// `world` must have been baked from `level`.
    pub fn in_world(level: &Level, world: World) -> Result<Self, Problem> {
        world.require_floor()?;
        let mut warnings = Vec::new();
        let arrival = Arrival::new(level, &world, &mut warnings)?;
        let reachable = match arrival.cell {
            Some(cell) => world.places.reachable_from(world.grid.place(cell)),
            None => vec![false; world.places.len()],
        };
        let props =
            props_along_routes(&level.entities, |entity| Prop::new(entity, level, &world, &reachable));
        let arena = Arena::new(level, &world.geometry, &world.rays, &world.body);
        let start = world.geometry.to_level(arrival.at);
        let facts = Facts::new(level, start, props.iter().map(|prop| prop.is_within(&reachable)), warnings);
        Ok(Self { world, props, arena, arrival, reachable, facts })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether a player can get there from the start.
    pub fn is_reachable(&self, place: PlaceId) -> bool {
        self.reachable[place.index()]
    }

    /// Where players begin, unless the start kills.
    pub fn start_place(&self) -> Option<PlaceId> {
        self.arrival.cell.map(|cell| self.world.grid.place(cell))
    }

    /// The places that an entity can be visited from, reachable or not.
    pub fn approaches(&self, entity: usize) -> impl Iterator<Item = PlaceId> {
        self.props[entity].approaches.iter().map(|&(place, _)| place)
    }

    /// Where an entity stands, in the world's coordinates.
    pub fn entity_foot(&self, entity: usize) -> glam::Vec3 {
        self.props[entity].foot()
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }
}
