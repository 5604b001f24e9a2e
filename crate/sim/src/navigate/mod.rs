//! Getting about on what the player knows.
//!
//! A brain holds a [`Navigator`] and never the world. Every answer here is limited to the mental map, so a brain cannot peek.

mod doors;
mod follow;
mod frontier;
mod lanes;
mod passage;
mod plan;
mod ripple;
mod search;
mod sidestep;
mod sightline;
mod spots;
pub(crate) mod survey;

use footfall_world::PlaceId;
use glam::{Vec2, Vec3};

use crate::legs::{Legs, Waypoint};
use crate::mental_map::{Familiarity, MentalMap};
use crate::vantage::Vantages;
use crate::{RuleState, Scene};
use doors::Doors;
pub use doors::{BlockerKind, KnownBlocker, Need};
use frontier::Opening;
pub use lanes::Bearing;
use lanes::Lanes;
pub use plan::{Destination, Fear};
use ripple::Ripple;
use search::Search;
pub(crate) use spots::Spot;

/// Somewhere worth exploring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    pub place: PlaceId,
    pub at: Vec3,
    /// Metres of unexplored floor that going there is expected to cover.
    pub worth: f32,
    /// It is a door that the player found locked, and now has the key for.
    pub is_door: bool,
    /// The lane that it was found along.
    lane: Option<(PlaceId, Bearing)>,
    /// The lead is used up once its place is known this well.
    until: Familiarity,
}

/// The route being followed, and room to plan the next.
pub(crate) struct Route {
    /// Each is a straight walk or a drop from the one before. The first is the middle of the place planned from.
    waypoints: Vec<Waypoint>,
    /// The one being walked to, or to be walked to next.
    next: usize,
    /// Where the route leaves the known map, if it does not reach its destination.
    leaves_map_at: Option<PlaceId>,
    fears: Vec<Fear>,
    search: Search,
    ripple: Ripple,
    lanes: Lanes,
    openings: Vec<Opening>,
    /// The places that a search for spots has met, with the metres to each.
    found: Vec<(f32, PlaceId)>,
    /// For each of those, by its number, whether the way there has a view of something new.
    has_lookout: Vec<bool>,
    pub doors: Doors,
    /// The player keeps to the middle of the way, and takes corners wide.
    shuns_walls: bool,
}

impl Route {
    pub fn new(places: usize) -> Self {
        Self {
            waypoints: Vec::new(),
            next: 0,
            leaves_map_at: None,
            fears: Vec::new(),
            search: Search::new(places),
            ripple: Ripple::new(places),
            lanes: Lanes::new(places),
            openings: Vec::new(),
            found: Vec::new(),
            has_lookout: vec![false; places],
            doors: Doors::default(),
            shuns_walls: false,
        }
    }

    /// For a new player.
    pub fn reset(&mut self, scene: &Scene) {
        self.clear();
        self.doors.reset(scene);
        self.shuns_walls = false;
    }

    /// The corners still to be walked to.
    pub fn ahead(&self) -> &[Waypoint] {
        self.waypoints.get(self.next..).unwrap_or_default()
    }

    /// It ends at the edge of the known map, short of its destination.
    pub fn is_guess(&self) -> bool {
        self.leaves_map_at.is_some()
    }

    pub fn clear(&mut self) {
        self.waypoints.clear();
        (self.next, self.leaves_map_at) = (0, None);
    }
}

pub struct Navigator<'a> {
    scene: &'a Scene,
    map: &'a MentalMap,
    legs: &'a mut Legs,
    route: &'a mut Route,
    rules: &'a mut RuleState,
    vantages: &'a mut Vantages,
}

impl<'a> Navigator<'a> {
    pub(crate) fn new(
        scene: &'a Scene,
        map: &'a MentalMap,
        legs: &'a mut Legs,
        route: &'a mut Route,
        rules: &'a mut RuleState,
        vantages: &'a mut Vantages,
    ) -> Self {
        Self { scene, map, legs, route, rules, vantages }
    }

    pub(crate) fn scene(&self) -> &'a Scene {
        self.scene
    }

    pub(crate) fn terrain(&self) -> crate::Terrain<'_> {
        crate::Terrain::of(self.scene, self.rules)
    }

    pub fn feet(&self) -> Vec3 {
        self.legs.feet()
    }

    pub fn facing(&self) -> Vec2 {
        self.legs.facing()
    }

    /// The bearing nearest to the way that the player faces.
    pub fn bearing(&self) -> Bearing {
        Bearing::nearest(self.legs.yaw())
    }

    pub fn turn(&mut self, degrees: f32) {
        self.legs.turn(degrees);
    }

    /// It is falling, on a crossing, waiting for a lift, or on a teleporter. Until that ends it can only [`Self::walk`].
    pub fn is_dropping(&self) -> bool {
        self.legs.is_dropping() || self.teleporter_underfoot().is_some()
    }

    /// From now on, routes keep to the middle of the way and take corners wide.
    pub(crate) fn shun_walls(&mut self) {
        self.route.shuns_walls = true;
    }

    /// How many places have been seen.
    pub fn map_size(&self) -> u32 {
        self.map.size()
    }

    pub fn is_used_up(&self, lead: &Lead) -> bool {
        self.map.familiarity(lead.place) >= lead.until || !self.scene.world.admits(lead.place, &self.belief())
    }

    pub fn is_guessing(&self) -> bool {
        self.route.is_guess()
    }

    /// The unknown place that the route was aimed through has since been seen.
    pub fn should_replan(&self) -> bool {
        self.route.leaves_map_at.is_some_and(|place| self.knows(place))
    }

    pub fn has_arrived(&self) -> bool {
        self.legs.is_standing() && self.route.next >= self.route.waypoints.len()
    }

    #[inline]
    fn knows(&self, place: PlaceId) -> bool {
        knows(self.scene, self.map, place)
    }

    fn place(&self) -> PlaceId {
        self.scene.world.grid.place(self.legs.footing())
    }
}

/// From 0 for a whole tile, toward 1 for a scrap beside a wall or an edge.
#[inline]
fn tightness(scene: &Scene, place: PlaceId) -> f32 {
    let tile = scene.world.body.tile();
    1.0 - scene.world.places[place].area / (tile * tile)
}

/// Whether a player knows the ways that lead on from a place.
#[inline]
fn knows(scene: &Scene, map: &MentalMap, place: PlaceId) -> bool {
    scene.world.player.has_map || map.is_seen(place)
}
