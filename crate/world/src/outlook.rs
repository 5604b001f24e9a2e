//! Which places can be seen from a place.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Direction, Hop, PlaceId, World};

/// Equal slices of the view all round. Sector 0 begins at +z, and they follow the yaw.
pub const SECTORS: usize = 32;
/// Metres above a place's floor that must be in sight for it to count as seen.
const LIFT: f32 = 0.5;
/// The neighbours of a place on open ground.
const ALL_ROUND: usize = 8;

/// Up to 16 places with neighbouring numbers, as bits. A player waits longer for these to be read than for anything
/// else, so they are small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glimpse {
    /// The number of the place in the lowest bit: a multiple of 16.
    pub first: u32,
    pub seen: u16,
    /// Those of `seen` that are close.
    pub close: u16,
}

impl Glimpse {
    #[inline]
    pub fn of(place: PlaceId, is_close: bool) -> Self {
        let bit = place.0 % u16::BITS;
        Self { first: place.0 - bit, seen: 1 << bit, close: u16::from(is_close) << bit }
    }
}

/// The places in sight of one place's middle, by sector. It depends on the level alone, so all players can share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    glimpses: Box<[Glimpse]>,
    starts: [u32; SECTORS + 1],
}

/// How far a look reaches, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Gaze {
    pub range: f32,
    /// Only floor this near can be close.
    pub close: f32,
    /// Floor beside a wall or beside hidden floor is close only if none of its corners is hidden.
    pub wants_corners: bool,
}

/// All that one look from a place's middle takes in.
pub struct Panorama {
    /// With every blocker shut.
    pub outlook: Outlook,
    /// What more is in sight once all of some blockers are open, for each such set.
    pub veiled: Vec<(Vec<usize>, Outlook)>,
    /// For each point that was asked about, whether it shows with every blocker open.
    pub shows: Vec<bool>,
}

impl Panorama {
    #[inline(never)]
    pub fn new(world: &World, from: PlaceId, gaze: Gaze, points: &[Vec3]) -> Self {
        let feet = world.places[from].at;
        let (eye, lift) = (world.eye(feet), world.lift());
        let places = world.places_within(feet, gaze.range);
        let mut targets = Vec::with_capacity(places.len() + points.len());
        targets.extend(places.iter().map(|&place| world.places[place].at + lift));
        targets.extend(points);
        let mut shows = world.shows_each(feet.y, eye, &targets);
        let in_sight = || places.iter().enumerate().filter(|&(index, _)| shows[index]);
        let partly_hidden = if gaze.wants_corners {
            world.partly_hidden(feet, &Vec::from_iter(in_sight().map(|(_, &place)| place)))
        } else {
            Vec::new()
        };

        let (mut seen, mut veiled) = (Vec::with_capacity(256), BTreeMap::<Vec<usize>, Vec<_>>::new());
        for (index, &place) in in_sight() {
            let (target, offset) = (targets[index], targets[index] - eye);
            let is_close = partly_hidden.binary_search(&place).is_err()
                && world.places[place].at.distance_squared(feet) <= gaze.close * gaze.close;
            let sighting = (sector_of(offset.xz()) as u32, place, is_close);
            match world.veils(feet.y, eye, target) {
                veils if veils.is_empty() => seen.push(sighting),
                veils => veiled.entry(veils).or_default().push(sighting),
            }
        }
        Self {
            outlook: Outlook::packed(seen),
            veiled: veiled.into_iter().map(|(veils, seen)| (veils, Outlook::packed(seen))).collect(),
            shows: shows.split_off(places.len()),
        }
    }
}

impl World {
    fn lift(&self) -> Vec3 {
        Vec3::Y * LIFT.min(self.body.height / 2.0)
    }

    /// Those of the places `in_sight` that lie at its rim and have a hidden corner. Both lists are in order.
    fn partly_hidden(&self, feet: Vec3, in_sight: &[PlaceId]) -> Vec<PlaceId> {
        let (Some(first), Some(last)) = (in_sight.first(), in_sight.last()) else { return Vec::new() };
        let mut marks = vec![false; last.index() - first.index() + 1];
        in_sight.iter().for_each(|place| marks[place.index() - first.index()] = true);
        let is_in_sight = |hop: &&Hop| marks.get(hop.to.index().wrapping_sub(first.index())) == Some(&true);
        let is_at_rim =
            |&place: &PlaceId| self.places.hops(place).iter().filter(is_in_sight).count() < ALL_ROUND;
        let rim: Vec<_> = in_sight.iter().copied().filter(is_at_rim).collect();
        let corners = rim.iter().flat_map(|&place| self.corners(place)).map(|corner| corner + self.lift());
        let shows = self.shows_each(feet.y, self.eye(feet), &corners.collect::<Vec<_>>());
        rim.into_iter()
            .zip(shows.chunks(4))
            .filter(|(_, four)| four.contains(&false))
            .map(|(place, _)| place)
            .collect()
    }

    /// The last cells of a place on the four diagonals from its middle.
    pub fn corners(&self, place: PlaceId) -> [Vec3; 4] {
        use Direction::{MinusX, MinusZ, PlusX, PlusZ};
        let grid = &self.grid;
        [[PlusX, PlusZ], [PlusX, MinusZ], [MinusX, PlusZ], [MinusX, MinusZ]].map(|[across, along]| {
            let mut cell = self.places[place].cell;
            while let Some(next) = grid.step(cell, across).and_then(|beside| grid.step(beside, along))
                && grid.place(next) == place
            {
                cell = next;
            }
            grid.middle(cell)
        })
    }

    #[inline(never)]
    fn places_within(&self, middle: Vec3, metres: f32) -> Vec<PlaceId> {
        let mut places = Vec::with_capacity(2048);
        for site in self.grid.sites_around(middle, metres) {
            let mut count = places.len();
            places.resize(count + site.places().len(), PlaceId(0));
            for place in site.places().map(PlaceId) {
                places[count] = place;
                count += usize::from(self.places[place].at.distance_squared(middle) <= metres * metres);
            }
            places.truncate(count);
        }
        places
    }
}

impl Outlook {
    /// The sightings come in the order of their places.
    fn packed(seen: Vec<(u32, PlaceId, bool)>) -> Self {
        let mut glimpses: Vec<(u32, Glimpse)> = Vec::with_capacity(seen.len() / 2);
        let mut latest = [usize::MAX; SECTORS];
        for (sector, place, is_close) in seen {
            let (own, latest) = (Glimpse::of(place, is_close), &mut latest[sector as usize]);
            match glimpses.get_mut(*latest).filter(|(_, glimpse)| glimpse.first == own.first) {
                Some((_, glimpse)) => {
                    (glimpse.seen, glimpse.close) = (glimpse.seen | own.seen, glimpse.close | own.close)
                }
                None => {
                    *latest = glimpses.len();
                    glimpses.push((sector, own));
                }
            }
        }
        let mut starts = [0; SECTORS + 1];
        glimpses.iter().for_each(|&(sector, _)| starts[sector as usize + 1] += 1);
        (0..SECTORS).for_each(|sector| starts[sector + 1] += starts[sector]);
        let (mut next, mut by_sector) = (starts, vec![Glimpse::default(); glimpses.len()]);
        for (sector, glimpse) in glimpses {
            by_sector[next[sector as usize] as usize] = glimpse;
            next[sector as usize] += 1;
        }
        Self { glimpses: by_sector.into(), starts }
    }

    #[inline]
    pub fn sectors(&self, sectors: Range<usize>) -> &[Glimpse] {
        &self.glimpses[self.starts[sectors.start] as usize..self.starts[sectors.end] as usize]
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.glimpses)
    }
}

/// The sector that a direction `(x, z)` lies in.
#[inline]
pub fn sector_of(way: Vec2) -> usize {
    // The tangents of 11.25°, 22.5° and 33.75°.
    const EDGES: [f32; 3] = [0.198_912_37, 0.414_213_57, 0.668_178_6];
    let (across, along) = (way.x.abs(), way.y.abs());
    let from_axis = EDGES.iter().filter(|&&edge| across.min(along) > edge * across.max(along)).count();
    let in_quarter = if across > along { 7 - from_axis } else { from_axis };
    let in_half = if way.y < 0.0 { 15 - in_quarter } else { in_quarter };
    if way.x < 0.0 { 31 - in_half } else { in_half }
}
