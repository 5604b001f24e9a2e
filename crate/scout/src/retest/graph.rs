//! The milestones, and the ways between them over floor that the scout explored.

use footfall_world::{PlaceId, Unlocked};
use glam::Vec3;
use pathfinding::directed::dijkstra::dijkstra_all;

use super::{Milestone, Way, doorways};
use crate::{FrameDrop, Site, rounded};

/// Those nearest to drops are kept.
const MOST_MILESTONES: usize = 200;
/// Metres. A doorway this near to a door is that door's.
const SAME: f32 = 2.0;
/// A way that is at most this many times as long by a third milestone passes it.
const PASSES: f64 = 1.05;

pub(super) struct Graph {
    pub milestones: Vec<Milestone>,
    /// For each drop, its milestone.
    pub nearest: Vec<usize>,
    /// Metres between the milestones furthest apart.
    pub span: f64,
}

impl Graph {
    pub fn new(site: &Site, explored: &[bool], drops: &[FrameDrop]) -> Self {
        let world = site.scene.world();
        let spots: Vec<Vec3> = drops.iter().map(|drop| world.geometry.from_level(drop.at)).collect();
        let points = points(site, explored, &spots);
        let place_of = |&point: &Vec3| world.snap(point).ok().map(|cell| world.grid.place(cell));
        let ends: Vec<Option<PlaceId>> = points.iter().chain(&spots).map(place_of).collect();
        // From each milestone: to each milestone, and then to each drop.
        let metres: Vec<Vec<f64>> =
            ends[..points.len()].iter().map(|&from| walks(site, explored, from, &ends)).collect();

        let count = points.len();
        let ways = |from: usize| {
            let is_direct = |&to: &usize| {
                let whole = metres[from][to];
                let passes = |via: usize| {
                    let legs = [metres[from][via], metres[via][to]];
                    legs.iter().all(|&leg| leg < whole) && legs[0] + legs[1] <= PASSES * whole
                };
                to != from && whole.is_finite() && !(0..count).any(passes)
            };
            (0..count).filter(is_direct).map(|to| Way { to: to as u32, metres: metres[from][to] }).collect()
        };
        let milestone = |(index, &point): (usize, &Vec3)| Milestone {
            at: world.geometry.to_level(point).map(rounded),
            reward: 0.0,
            ways: ways(index),
        };
        let nearest = |drop: usize| {
            (0..count).min_by(|&a, &b| metres[a][count + drop].total_cmp(&metres[b][count + drop]))
        };
        let between = metres.iter().flat_map(|row| &row[..count]).copied();
        Self {
            milestones: points.iter().enumerate().map(milestone).collect(),
            nearest: (0..drops.len()).map(|drop| nearest(drop).unwrap_or(0)).collect(),
            span: between.filter(|metres| metres.is_finite()).fold(0.0, f64::max),
        }
    }
}

/// The start, the doors and the doorways.
fn points(site: &Site, explored: &[bool], drops: &[Vec3]) -> Vec<Vec3> {
    let world = site.scene.world();
    let doors = site.level.blocks.iter().filter(|block| block.door.is_some());
    let cells = doors.filter_map(|door| world.snap(world.geometry.from_level(door.at)).ok());
    let doors =
        cells.filter(|&cell| explored[world.grid.place(cell).index()]).map(|cell| world.grid.middle(cell));
    let mut points: Vec<Vec3> = Vec::new();
    for point in doors.chain(doorways(world, |place| explored[place.index()])) {
        if points.iter().all(|other| other.distance(point) > SAME) {
            points.push(point);
        }
    }
    if points.len() >= MOST_MILESTONES {
        let gap = |point: &Vec3| drops.iter().map(|drop| drop.distance(*point) as u32).min();
        points.sort_by_cached_key(gap);
        points.truncate(MOST_MILESTONES - 1);
    }
    points.insert(0, world.geometry.from_level(site.scene.facts().start));
    points
}

/// Metres on foot to each of `ends`, or infinity.
fn walks(site: &Site, explored: &[bool], from: Option<PlaceId>, ends: &[Option<PlaceId>]) -> Vec<f64> {
    let Some(from) = from else { return vec![f64::INFINITY; ends.len()] };
    let world = site.scene.world();
    let reached = dijkstra_all(&from, |&place| {
        let ways = world.ways(place, &Unlocked).filter(|way| explored[way.to().index()]);
        ways.map(|way| (way.to(), (way.length() * 100.0) as u64 + 1))
    });
    let centimetres = |to: PlaceId| if to == from { Some(0) } else { Some(reached.get(&to)?.1) };
    ends.iter().map(|end| end.and_then(centimetres).map_or(f64::INFINITY, |own| own as f64 / 100.0)).collect()
}
