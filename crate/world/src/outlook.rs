//! Which places can be seen from a place.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::rays::Shadow;
use crate::{PlaceId, World};

/// Equal slices of the view all round. Sector 0 begins at +z, and they follow the yaw.
pub const SECTORS: usize = 32;
/// Metres above a place's floor that must be in sight for it to count as seen.
const LIFT: f32 = 0.5;
/// Finer slices, for each of which the last walls met are tried first.
const SLICES: usize = 128;

/// Up to 64 places with neighbouring numbers, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glimpse {
    /// The places' numbers divided by 64.
    pub word: u32,
    pub seen: u64,
    /// Those of `seen` that are close.
    pub close: u64,
}

/// The places in sight of one place's middle, by sector. It depends on the level alone, so all players can share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    glimpses: Box<[Glimpse]>,
    starts: [u32; SECTORS + 1],
}

impl Outlook {
    /// With every blocker shut. `range` and `close` are in metres.
    pub fn new(world: &World, from: PlaceId, range: f32, close: f32) -> Self {
        Self::with_veiled(world, from, range, close).0
    }

    /// The same, and what more is in sight once all of some blockers are open, for each such set.
    pub fn with_veiled(
        world: &World,
        from: PlaceId,
        range: f32,
        close: f32,
    ) -> (Self, Vec<(Vec<usize>, Self)>) {
        let (mut veiled, mut veils) = (BTreeMap::<Vec<usize>, Vec<_>>::new(), Vec::new());
        let has_blockers = !world.geometry.fixtures.blockers.is_empty();
        let feet = world.places[from].at;
        let eye = world.eye(feet);
        let lift = Vec3::Y * LIFT.min(world.body.height / 2.0);
        let mut shadows = [[Shadow::NONE; 2]; SLICES];
        let mut seen: Vec<(u32, PlaceId, bool)> = Vec::with_capacity(256);
        for place in world.grid.sites_around(feet, range).flat_map(|site| site.places()).map(PlaceId) {
            let at = world.places[place].at;
            let distance_squared = at.distance_squared(feet);
            if distance_squared > range * range {
                continue;
            }
            let (target, offset) = (at + lift, at + lift - eye);
            if let Some(stops) = world.occluders(feet.y, target) {
                // Most of what is hidden is behind the same wall as its neighbour.
                let recent = &mut shadows[slice_of(offset.xz())];
                if recent[0].hides(offset) || recent[1].hides(offset) {
                    continue;
                }
                let hit = if has_blockers {
                    world.rays.any_hit_past(&world.geometry, [eye, target], stops, |blocker| {
                        veils.push(blocker);
                        true
                    })
                } else {
                    world.rays.any_hit(eye, target, stops)
                };
                if let Some(triangle) = hit {
                    veils.clear();
                    *recent = [Shadow::new(eye, &world.geometry.triangles[triangle]), recent[0]];
                    continue;
                }
            }
            let sighting = (sector_of(offset.xz()) as u32, place, distance_squared <= close * close);
            if veils.is_empty() {
                seen.push(sighting);
            } else {
                veils.sort_unstable();
                veils.dedup();
                veiled.entry(std::mem::take(&mut veils)).or_default().push(sighting);
            }
        }
        (Self::packed(seen), veiled.into_iter().map(|(veils, seen)| (veils, Self::packed(seen))).collect())
    }

    fn packed(mut seen: Vec<(u32, PlaceId, bool)>) -> Self {
        seen.sort_by_key(|&(sector, ..)| sector);
        let mut glimpses = Vec::new();
        let mut starts = [0; SECTORS + 1];
        for together in seen.chunk_by(|a, b| a.0 == b.0 && a.1.0 / 64 == b.1.0 / 64) {
            let (sector, first, _) = together[0];
            let mut glimpse = Glimpse { word: first.0 / 64, ..Glimpse::default() };
            for &(_, place, is_close) in together {
                glimpse.seen |= 1 << (place.0 % 64);
                glimpse.close |= u64::from(is_close) << (place.0 % 64);
            }
            glimpses.push(glimpse);
            starts[sector as usize + 1..].fill(glimpses.len() as u32);
        }
        Self { glimpses: glimpses.into(), starts }
    }

    #[inline]
    pub fn sector(&self, sector: usize) -> &[Glimpse] {
        &self.glimpses[self.starts[sector] as usize..self.starts[sector + 1] as usize]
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

/// Slices need not be equal, only cheap to tell.
#[inline]
fn slice_of(way: Vec2) -> usize {
    let quarter = (SLICES / 4) as f32;
    let in_half = ((way.y / (way.x.abs() + way.y.abs() + 1e-9) + 1.0) * quarter) as usize;
    in_half.min(SLICES / 2 - 1) + if way.x < 0.0 { SLICES / 2 } else { 0 }
}
