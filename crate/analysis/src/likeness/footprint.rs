//! Where a group of walkers went, and how far.

use footfall_level::Sort;
use footfall_world::{PlaceId, World};
use glam::{DVec3, IVec2};

/// Metres. A floor further than this from someone's feet is not the one that they are on.
const UNDERFOOT: f32 = 1.5;
/// Cells. People walk closer to a wall than the grid reaches.
const BESIDE: i32 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Footprint {
    /// For each place, the walkers who entered it.
    pub entered: Vec<f64>,
    /// Each walk's metres, and how many walkers it stands for.
    lengths: Vec<(f64, f64)>,
}

impl Footprint {
    pub fn new(world: &World) -> Self {
        Self { entered: vec![0.0; world.places.len()], lengths: Vec::new() }
    }

    /// `positions` are the level's, at every tick.
    pub fn add(&mut self, world: &World, positions: impl Iterator<Item = DVec3>, metres: f64) {
        let mut places: Vec<_> = positions.filter_map(|at| place_under(world, at)).collect();
        places.dedup();
        places.sort_unstable();
        places.dedup();
        places.into_iter().for_each(|place| self.entered[place.index()] += 1.0);
        self.lengths.push((metres, 1.0));
    }

    /// One walker who is these shares of each group.
    pub fn blend(groups: &[Self], shares: &[f64]) -> Self {
        let mut blend = Self { entered: vec![0.0; groups[0].entered.len()], lengths: Vec::new() };
        for (group, share) in groups.iter().zip(shares).filter(|(_, share)| **share > 0.0) {
            let weight = share / group.walkers();
            blend.entered.iter_mut().zip(&group.entered).for_each(|(sum, count)| *sum += weight * count);
            blend.lengths.extend(group.lengths.iter().map(|&(metres, count)| (metres, weight * count)));
        }
        blend
    }

    pub fn walkers(&self) -> f64 {
        self.lengths.iter().map(|(_, count)| count).sum()
    }

    pub fn median_metres(&self) -> f64 {
        let mut lengths = self.lengths.clone();
        lengths.order_by(|a, b| a.0.total_cmp(&b.0));
        let half = self.walkers() / 2.0;
        let passing = |threshold: f64| {
            let mut sum = 0.0;
            let passed = lengths.iter().find(|(_, count)| {
                sum += count;
                sum > threshold
            });
            passed.map_or(0.0, |(metres, _)| *metres)
        };
        // They differ when the half falls between two walks.
        (passing(half * (1.0 - 1e-9)) + passing(half * (1.0 + 1e-9))) / 2.0
    }
}

fn place_under(world: &World, at: DVec3) -> Option<PlaceId> {
    let (grid, mut feet) = (&world.grid, world.geometry.from_level(at.to_array()));
    if world.body.planar {
        feet.z = world.body.cell / 2.0;
    }
    let within = |cells: i32| {
        let square = (-cells..=cells).flat_map(|z| (-cells..=cells).map(move |x| IVec2::new(x, z)));
        let floors = square.flat_map(|offset| grid.floors(grid.column_at(feet).saturating_add(offset)));
        let near = floors
            .map(|cell| (grid.middle(cell).distance(feet), cell))
            .filter(|(metres, _)| *metres <= UNDERFOOT);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| grid.place(cell))
    };
    within(0).or_else(|| within(BESIDE))
}
