//! Where to shoot an enemy from that nobody can walk up to.

use footfall_level::Sort;
use footfall_world::{PlaceId, Surface, World};

use super::{Arena, COMBAT};
use crate::scene::Prop;

/// Enemies that are tried, the goals first. Each takes a look at every place.
const MOST_FOES: usize = 200;
/// Metres further than the nearest spot that another may be.
const LEEWAY: f32 = 4.0;

/// A foe is visited by destroying it, so one on a tower or beyond a gap is approached where there is a shot at it.
#[inline(never)]
pub(crate) fn add_firing_spots(arena: &Arena, world: &World, reachable: &[bool], props: &mut [Prop]) {
    let is_apart = |&entity: &usize| arena.nature(entity).is_foe() && !props[entity].is_within(reachable);
    let mut apart: Vec<usize> = arena.live.iter().copied().filter(is_apart).collect();
    apart.order_by_key(|&entity| !arena.things[entity].is_needed);
    for entity in apart.into_iter().take(MOST_FOES) {
        let (thing, prop) = (&arena.things[entity], &mut props[entity]);
        let range = 0.9 * COMBAT.shot_range.min(prop.noticed_within);
        let spot = |place: PlaceId| {
            let eye = world.eye(world.places[place].at);
            let (chest, stops) =
                (thing.bulk.chest(thing.foot, eye), Surface::SOLID.with(Surface::STOPS_SIGHT, true));
            let distance = eye.distance(chest);
            (distance <= range && world.rays.is_clear(eye, chest, stops)).then_some((distance, place))
        };
        let spots: Vec<_> =
            world.places.ids().filter(|place| reachable[place.index()]).filter_map(spot).collect();
        let nearest = spots.iter().map(|&(distance, _)| distance).fold(f32::INFINITY, f32::min);
        let near = spots.iter().filter(|(distance, _)| *distance <= nearest + LEEWAY);
        prop.approaches.extend(near.map(|&(_, place)| (place, world.places[place].cell)));
        prop.approaches.order_by_key(|&(place, _)| place);
    }
}
