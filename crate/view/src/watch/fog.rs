//! A mental map as three lists, which the level's shader reads by position and height.

use std::rc::Rc;

use footfall_sim::watch::{Familiarity, FloorPlan};
use glam::DVec3;

pub(crate) type FogList = Vec<[f32; 2]>;

#[derive(Default)]
pub struct Fog {
    pub(crate) corner: DVec3,
    /// Metres along a column's side.
    pub(crate) side: f32,
    /// Columns along x and z.
    pub(crate) size: [f32; 2],
    /// For each column: its first patch, and how many it has.
    pub(crate) columns: Rc<FogList>,
    /// For each patch: its height and its place.
    pub(crate) patches: Rc<FogList>,
    /// For each place, how clear it is. Only this changes as a player walks.
    pub(crate) places: Rc<FogList>,
}

impl Fog {
    pub fn new(plan: &FloorPlan) -> Self {
        let mut columns = vec![[0.0; 2]; (plan.columns[0] * plan.columns[1]) as usize];
        for (index, patch) in plan.patches.iter().enumerate().rev() {
            let column = &mut columns[patch.column as usize];
            *column = [index as f32, column[1] + 1.0];
        }
        Self {
            corner: plan.corner.into(),
            side: plan.side,
            size: plan.columns.map(|count| count as f32),
            columns: Rc::new(columns),
            patches: Rc::new(plan.patches.iter().map(|patch| [patch.y, patch.place as f32]).collect()),
            places: Rc::default(),
        }
    }

    pub fn set_map(&mut self, map: &[Familiarity]) {
        let clearness = |familiarity: &Familiarity| match familiarity {
            Familiarity::Unknown => [0.0; 2],
            Familiarity::Seen => [0.55; 2],
            Familiarity::Explored | Familiarity::Walked => [1.0; 2],
        };
        self.places = Rc::new(map.iter().map(clearness).collect());
    }
}
