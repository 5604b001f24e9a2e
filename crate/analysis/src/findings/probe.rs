//! Feels along the ground from the edge of a floor, as a slightly abler player would, and measures what stops
//! the real one. It reads the triangles, since the walk grid has no cells where the player does not fit.

use footfall_world::{PlaceId, Surface, World};
use glam::Vec3;

use super::FindingKind;
use super::evidence::place_at;

/// Metres that a probe goes at most: a flight of stairs, or a ramp.
const REACH: f32 = 10.0;
/// What is still just beyond the player: a step as a multiple of its own, a gap in the floor in metres, width
/// and headroom as shares of its body, and a slope in degrees past its own.
const STEP: f32 = 1.8;
const FLOOR_GAP: f32 = 1.0;
const WIDTH: f32 = 0.6;
const HEADROOM: f32 = 0.7;
const SLOPE: f32 = 15.0;
/// Metres below which a difference is rounding.
const SLACK: f32 = 0.004;
/// Lines through a point, of which the shortest gives a gap's width.
const CHORDS: u8 = 24;

/// The one thing that keeps a player from a way.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub kind: FindingKind,
    pub at: Vec3,
    /// Its height, width or angle, and the player's limit for that.
    pub size: f32,
    pub limit: f32,
    /// The way ends a step or more above where it began, so this is no fence.
    pub climbs: bool,
}

impl Obstacle {
    /// The smaller, the nearer the miss.
    pub fn excess(&self) -> f32 {
        (self.size - self.limit).abs() / self.limit.max(0.1)
    }
}

#[derive(Clone, Copy)]
pub struct Footing {
    at: Vec3,
    /// Degrees. `None` over a hole.
    slope: Option<f32>,
}

pub struct Probe<'a> {
    world: &'a World,
    /// Metres between footings.
    pace: f32,
    /// Metres: the highest ledge that the player gets onto, and that the probe does.
    climb: f32,
    lift: f32,
    /// Footings and chords that may still be tried, which bounds the work on any level.
    pub effort: usize,
}

impl<'a> Probe<'a> {
    pub fn new(world: &'a World, effort: usize) -> Self {
        let (body, player) = (&world.body, &world.player);
        let climb = body.step.max((player.jump_height * f64::from(player.air_jumps + 1)) as f32);
        let lift = (STEP * body.step).max(body.step + 0.1).min(0.9 * body.height) + SLACK;
        Self { world, pace: body.cell / 2.0, climb, lift, effort }
    }

    /// The ground from `from` along `way`, up to the first place of which `verdict` says true. False abandons it.
    pub fn feel(
        &mut self,
        from: Vec3,
        way: Vec3,
        verdict: impl Fn(PlaceId) -> Option<bool>,
    ) -> Option<Vec<Footing>> {
        let (world, up) = (self.world, Vec3::Y * self.lift);
        let holds = Surface::STOPS_WALK.with(Surface::DEADLY, true);
        let (mut footings, mut hole) = (vec![Footing { at: from, slope: Some(0.0) }], 0.0);
        let (mut at, first) = (from, world.grid.column_at(from));
        for _ in 0..(REACH / self.pace) as usize {
            self.effort = self.effort.checked_sub(1)?;
            let next = at + way * self.pace;
            if !world.rays.is_clear(at + up, next + up, holds) {
                return None;
            }
            let hit = world.rays.first_hit(next + up, next - up, holds);
            let ground = hit.map(|(share, index)| (share, &world.geometry.triangles[index]));
            let ground = ground.filter(|(_, triangle)| !triangle.surface.has(Surface::DEADLY));
            at = ground.map_or(next, |(share, _)| next + up * (1.0 - 2.0 * share));
            let slope = ground
                .map(|(_, triangle)| libm::acosf(triangle.area_vector().normalize().y.min(1.0)).to_degrees());
            footings.push(Footing { at, slope });
            hole = if slope.is_some() { 0.0 } else { hole + self.pace };
            if hole > FLOOR_GAP + SLACK
                || slope.is_some_and(|slope| slope > world.player.slope as f32 + SLOPE + 0.1)
            {
                return None;
            }
            let place = place_at(world, at).filter(|_| slope.is_some() && world.grid.column_at(at) != first);
            if let Some(has_arrived) = place.and_then(&verdict) {
                return has_arrived.then_some(footings);
            }
        }
        None
    }

    /// What stops a player who walks the footings in order, if it is one thing and a near miss.
    pub fn judge(&mut self, footings: &[Footing]) -> Option<Obstacle> {
        let (body, most_slope) = (&self.world.body, self.world.player.slope as f32);
        let climbs = footings.last()?.at.y - footings[0].at.y > body.step;
        let obstacle = |kind, limit| move |(size, at)| Obstacle { kind, at, size, limit, climbs };
        let slope = largest(footings.iter().filter_map(|footing| Some((footing.slope?, footing.at))));
        let slope = slope.filter(|&(angle, _)| angle > most_slope + 0.1);
        // The grid climbs by cells, so two risers within one count as one step.
        let step = largest(footings.windows(3).map(|three| (three[2].at.y - three[0].at.y, three[2].at)));
        let step = step.filter(|&(rise, _)| rise > self.climb + SLACK && slope.is_none());
        let hole = self.widest_hole(footings).filter(|&(width, _)| width > body.cell);
        let headroom = self.lowest_ceiling(footings);
        let mut found = [
            slope.map(obstacle(FindingKind::SteepSlope, most_slope)),
            step.map(obstacle(FindingKind::HighStep, self.climb)),
            hole.map(obstacle(FindingKind::FloorGap, body.cell)),
            headroom.map(obstacle(FindingKind::LowCeiling, body.height)),
        ]
        .into_iter()
        .flatten();
        let narrows = || self.narrowest(footings).map(obstacle(FindingKind::NarrowGap, 2.0 * body.radius));
        let only = found.next().or_else(narrows).filter(|_| found.next().is_none())?;
        let is_near = match only.kind {
            FindingKind::HighStep => only.size <= self.lift,
            FindingKind::FloorGap => self.world.player.jump_height == 0.0,
            FindingKind::LowCeiling => only.size >= HEADROOM * only.limit,
            FindingKind::NarrowGap => only.size >= WIDTH * only.limit && only.size < sure_width(self.world),
            _ => true,
        };
        self.effort = self.effort.saturating_sub(footings.len() * usize::from(CHORDS));
        is_near.then_some(only)
    }

    fn widest_hole(&self, footings: &[Footing]) -> Option<(f32, Vec3)> {
        let holes = footings
            .chunk_by(|a, b| a.slope.is_some() == b.slope.is_some())
            .filter(|run| run[0].slope.is_none());
        largest(holes.map(|hole| {
            let middle = hole[hole.len() / 2].at;
            // Just under its lips the sides can be measured, unless the floor is a mere sheet.
            let counted = hole.len() as f32 * self.pace;
            (self.width_at(middle - Vec3::Y * 0.01, counted + self.pace).unwrap_or(counted), middle)
        }))
    }

    fn lowest_ceiling(&self, footings: &[Footing]) -> Option<(f32, Vec3)> {
        let tall = self.world.body.height - SLACK;
        smallest(footings.iter().filter_map(|&Footing { at, .. }| {
            let (low, high) = (at + Vec3::Y * self.lift, at + Vec3::Y * tall);
            let (share, _) = self.world.rays.first_hit(low, high, Surface::STOPS_WALK)?;
            Some((self.lift + share * (tall - self.lift), at))
        }))
    }

    fn narrowest(&self, footings: &[Footing]) -> Option<(f32, Vec3)> {
        // Halfway between footings too, so as not to step over a thin wall.
        let points = footings.windows(2).flat_map(|two| [two[0].at.midpoint(two[1].at), two[1].at]);
        smallest(
            points.filter_map(|at| {
                Some((self.width_at(at + Vec3::Y * self.lift, sure_width(self.world))?, at))
            }),
        )
    }

    /// The shortest level line through a point from solid to solid, if one is no longer than `most`.
    fn width_at(&self, point: Vec3, most: f32) -> Option<f32> {
        let free = |way: Vec3| {
            Some(self.world.rays.first_hit(point, point + way * most, Surface::STOPS_WALK)?.0 * most)
        };
        let ways = (0..CHORDS).map(|chord| bearing(f32::from(chord) * 180.0 / f32::from(CHORDS)));
        ways.filter_map(|way| Some(free(way)? + free(-way)?))
            .filter(|&width| width <= most)
            .min_by(f32::total_cmp)
    }
}

/// Metres: the gap that passes at any offset and angle to the grid.
pub fn sure_width(world: &World) -> f32 {
    2.0 * world.body.radius + 1.6 * world.body.cell
}

pub fn bearing(degrees: f32) -> Vec3 {
    let (x, z) = libm::sincosf(degrees.to_radians());
    Vec3::new(x, 0.0, z)
}

fn largest(measures: impl Iterator<Item = (f32, Vec3)>) -> Option<(f32, Vec3)> {
    measures.max_by(|a, b| a.0.total_cmp(&b.0))
}

fn smallest(measures: impl Iterator<Item = (f32, Vec3)>) -> Option<(f32, Vec3)> {
    measures.min_by(|a, b| a.0.total_cmp(&b.0))
}
