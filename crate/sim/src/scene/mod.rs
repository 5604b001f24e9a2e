//! A level made ready for players.

mod facts;
mod feats;
mod passage;
mod prop;
mod start;

use std::collections::BTreeSet;
use std::sync::Arc;

use footfall_level::{Level, Problem};
use footfall_world::{PlaceId, World};

use crate::combat::{Arena, add_firing_spots, props_along_routes};
use crate::rules::{Reach, Regions, Rules};
use crate::vantage::SharedVantages;
pub use facts::{EntityFacts, Facts};
pub(crate) use feats::Feat;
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
    pub(crate) rules: Arc<Rules>,
    /// A level without keys has none.
    pub(crate) regions: Option<Regions>,
    /// For each blocker, the places beside it.
    pub(crate) doorsteps: Vec<Vec<PlaceId>>,
    /// Every route is walks and drops, open to everyone.
    pub(crate) is_plain: bool,
    /// The entities that are heard, each with the metres that it carries.
    pub(crate) sounds: Vec<(usize, f32)>,
    pub(crate) vantages: SharedVantages,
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
    #[inline(never)]
    pub fn in_world(level: &Level, world: World) -> Result<Self, Problem> {
        world.require_floor()?;
        let mut warnings = Vec::new();
        let arrival = Arrival::new(level, &world, &mut warnings)?;
        warnings.extend(passage::warnings(level, &world));
        let (rules, home) =
            (Rules::new(level, &world.geometry), arrival.cell.map(|cell| world.grid.place(cell)));
        let reach = |regions: Option<&Regions>, props: &[Prop]| match home {
            Some(home) => passage::reach(&world, &rules, regions, props, home, &BTreeSet::new()),
            None => Reach { places: vec![false; world.places.len()], entities: BTreeSet::new() },
        };
        let unlocked = reach(None, &[]).places;
        let mut props =
            props_along_routes(&level.entities, |entity| Prop::new(entity, level, &world, &unlocked));
        let arena = Arena::new(level, &world.geometry, &world.rays, &world.body);
        add_firing_spots(&arena, &world, &unlocked, &mut props);
        let regions = rules.has_keys().then(|| Regions::new(&world, &rules, &props));
        let Reach { places: reachable, entities } = match &regions {
            Some(regions) => reach(Some(regions), &props),
            None => Reach::within(unlocked, &props),
        };
        props.iter_mut().for_each(|prop| prop.settle_anchor(&world, &reachable));
        let start = world.geometry.to_level(arrival.at);
        let facts =
            Facts::new(level, start, (0..props.len()).map(|entity| entities.contains(&entity)), warnings);
        let is_plain = world.is_plain() && props.iter().all(|prop| prop.feats.is_empty());
        let (rules, doorsteps) = (Arc::new(rules), passage::doorsteps(&world));
        let sounds = level.entities.iter().map(|entity| entity.sound as f32).enumerate();
        let sounds = sounds.filter(|&(_, metres)| metres > 0.0).collect();
        Ok(Self {
            sounds,
            vantages: SharedVantages::new(world.places.len()),
            world,
            props,
            arena,
            arrival,
            reachable,
            rules,
            regions,
            doorsteps,
            is_plain,
            facts,
        })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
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
