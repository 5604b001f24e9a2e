//! What can be seen and reached from each place, worked out on first use and shared by all of a thread's players.

use footfall_world::{Outlook, PlaceId};
use glam::Vec3Swizzles;

use crate::{MODEL, Scene};

/// Bytes. Past this the cache starts again, which costs time but changes no result.
const MOST_BYTES: usize = 96 << 20;

pub(crate) struct Vantage {
    /// With every blocker shut.
    pub outlook: Outlook,
    /// What more is in sight once all of some blockers are open.
    pub veiled: Vec<(Vec<usize>, Outlook)>,
    /// The entities that may be in sight from somewhere in the place, and whether each is from its middle with
    /// every blocker shut.
    pub in_sight: Box<[(u16, bool)]>,
    /// The entities that may be visited from somewhere in the place.
    pub in_reach: Box<[u16]>,
}

impl Vantage {
    fn new(scene: &Scene, place: PlaceId) -> Self {
        let world = &scene.world;
        let feet = world.places[place].at;
        let eye = world.eye(feet);
        // No point of a place is further than this from its middle.
        let span = world.body.tile() * std::f32::consts::SQRT_2;
        let has_blockers = !world.geometry.fixtures.blockers.is_empty();
        let (mut in_sight, mut in_reach) = (Vec::new(), Vec::new());
        for (index, prop) in scene.props.iter().enumerate() {
            if scene.arena.nature(index).is_live() {
                continue;
            }
            let distance = prop.distance_squared(eye).sqrt();
            if distance <= prop.noticed_within + span {
                let shows = prop.shows(world, feet, eye, |_| false);
                let may_show = || has_blockers && prop.shows(world, feet, eye, |_| true);
                if shows || distance <= span + 1.0 || may_show() {
                    in_sight.push((index as u16, shows));
                }
            }
            if prop.centre.xz().distance(feet.xz()) <= prop.reach(world) + span || prop.is_passed_from(place)
            {
                in_reach.push(index as u16);
            }
        }
        // From above or the side nothing is too small to see, so to see a floor is to explore it.
        let close = if world.player.view.sees_all_round() { f32::INFINITY } else { MODEL.explored_within };
        let (outlook, veiled) =
            Outlook::with_veiled(world, place, MODEL.mapped_within.min(world.player.sight as f32), close);
        Self { outlook, veiled, in_sight: in_sight.into(), in_reach: in_reach.into() }
    }
}

pub(crate) struct Vantages {
    by_place: Vec<Option<Box<Vantage>>>,
    bytes: usize,
}

impl Vantages {
    pub fn new(scene: &Scene) -> Self {
        Self { by_place: scene.world.places.ids().map(|_| None).collect(), bytes: 0 }
    }

    #[inline]
    pub fn at(&mut self, scene: &Scene, place: PlaceId) -> &Vantage {
        if self.bytes > MOST_BYTES {
            self.by_place.fill_with(|| None);
            self.bytes = 0;
        }
        self.by_place[place.index()].get_or_insert_with(|| {
            let vantage = Vantage::new(scene, place);
            self.bytes += vantage
                .veiled
                .iter()
                .map(|(veils, more)| size_of_val(&**veils) + more.bytes())
                .sum::<usize>();
            self.bytes +=
                vantage.outlook.bytes() + size_of_val(&*vantage.in_sight) + size_of_val(&*vantage.in_reach);
            Box::new(vantage)
        })
    }
}
