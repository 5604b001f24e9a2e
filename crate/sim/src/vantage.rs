//! What can be seen and reached from each place, worked out on first use and shared by all players.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use footfall_level::View;
use footfall_world::{Gaze, Outlook, Panorama, PlaceId};
use glam::Vec3Swizzles;
use smallvec::SmallVec;

use crate::{MODEL, Scene};

/// Bytes. Past this the cache starts again, which costs time but changes no result.
const MOST_BYTES: usize = 96 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub entity: u16,
    /// With every blocker shut.
    pub shows_from_middle: bool,
}

/// Its short lists lie within it, since each further stop in memory costs a player more than reading the list.
pub(crate) struct Vantage {
    /// With every blocker shut.
    pub outlook: Outlook,
    /// What more is in sight once all of some blockers are open.
    pub veiled: Vec<(Vec<usize>, Outlook)>,
    /// The entities that may be in sight from somewhere in the place.
    pub in_sight: SmallVec<[Sighting; 8]>,
    /// The entities that may be visited from somewhere in the place.
    pub in_reach: SmallVec<[u16; 4]>,
}

impl Vantage {
    #[inline(never)]
    fn new(scene: &Scene, place: PlaceId) -> Self {
        let world = &scene.world;
        let feet = world.places[place].at;
        let eye = world.eye(feet);
        // No point of a place is further than this from its middle.
        let span = world.body.tile() * std::f32::consts::SQRT_2;
        let has_blockers = !world.geometry.fixtures.blockers.is_empty();
        let fixed =
            || scene.props.iter().enumerate().filter(|&(index, _)| !scene.arena.nature(index).is_live());
        let in_range: Vec<_> = fixed()
            .filter(|(_, prop)| prop.distance_squared(eye).sqrt() <= prop.noticed_within + span)
            .collect();
        let points: Vec<_> = in_range.iter().flat_map(|(_, prop)| &prop.sight_points).copied().collect();
        let Panorama { outlook, veiled, shows } = Panorama::new(world, place, gaze(scene), &points);

        let mut shows = shows.into_iter();
        let in_sight = in_range.into_iter().filter_map(|(index, prop)| {
            let may_show = shows.by_ref().take(prop.sight_points.len()).filter(|&shows| shows).count() > 0;
            let shows = may_show && (!has_blockers || prop.shows(world, feet, &mut None, |_| false));
            (may_show || prop.distance_squared(eye).sqrt() <= span + 1.0)
                .then_some(Sighting { entity: index as u16, shows_from_middle: shows })
        });
        let in_reach = fixed().filter(|(_, prop)| {
            prop.centre.xz().distance(feet.xz()) <= prop.reach(world) + span || prop.is_passed_from(place)
        });
        Self {
            outlook,
            veiled,
            in_sight: in_sight.collect(),
            in_reach: in_reach.map(|(index, _)| index as u16).collect(),
        }
    }

    fn bytes(&self) -> usize {
        let veiled = self.veiled.iter().map(|(veils, more)| size_of_val(&**veils) + more.bytes());
        veiled.sum::<usize>()
            + self.outlook.bytes()
            + size_of_val(&*self.in_sight)
            + size_of_val(&*self.in_reach)
    }
}

fn gaze(scene: &Scene) -> Gaze {
    let player = &scene.world.player;
    Gaze {
        range: MODEL.mapped_within.min(player.sight as f32),
        // From above or the side nothing is too small to see, so distance does not keep floor from being explored.
        close: if player.view.sees_all_round() { f32::INFINITY } else { MODEL.explored_within },
        wants_corners: player.view == View::TopDown && player.has_map,
    }
}

/// For each place, the vantage that some runner in a scene holds, so that no other thread works it out again.
#[derive(Debug)]
pub(crate) struct SharedVantages(Mutex<Vec<Weak<Vantage>>>);

impl SharedVantages {
    pub fn new(places: usize) -> Self {
        Self(Mutex::new(std::iter::repeat_with(Weak::new).take(places).collect()))
    }

    fn get_or(&self, place: PlaceId, find: impl FnOnce() -> Vantage) -> Arc<Vantage> {
        let by_place = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is let go before the work begins.
        let held = by_place()[place.index()].upgrade();
        held.unwrap_or_else(|| {
            let vantage = Arc::new(find());
            by_place()[place.index()] = Arc::downgrade(&vantage);
            vantage
        })
    }
}

/// Those that one runner holds.
pub(crate) struct Vantages {
    by_place: Vec<Option<Arc<Vantage>>>,
    bytes: usize,
}

impl Vantages {
    pub fn new(scene: &Scene) -> Self {
        Self { by_place: vec![None; scene.world.places.len()], bytes: 0 }
    }

    #[inline]
    pub fn at(&mut self, scene: &Scene, place: PlaceId) -> &Vantage {
        if self.bytes > MOST_BYTES {
            *self = Self::new(scene);
        }
        self.by_place[place.index()].get_or_insert_with(|| {
            let vantage = scene.vantages.get_or(place, || Vantage::new(scene, place));
            self.bytes += vantage.bytes();
            vantage
        })
    }
}
