//! The fixtures that bear on one chunk.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Window;
use crate::grid::{Layer, local_column};
use crate::{Body, Fixtures, Hull, Mover};

pub(super) struct Nearby<'a> {
    /// Blockers and teleporters.
    gates: Vec<&'a Hull>,
    pub movers: Vec<&'a Mover>,
}

impl<'a> Nearby<'a> {
    #[inline(never)]
    pub fn new(fixtures: &'a Fixtures, min: Vec3, max: Vec3) -> Self {
        let blockers = fixtures.blockers.within(min, max).map(|(_, blocker)| &blocker.hull);
        let teleporters = fixtures.teleporters.within(min, max).map(|(_, teleporter)| &teleporter.hull);
        Self {
            gates: blockers.chain(teleporters).collect(),
            movers: fixtures.movers.within(min, max).map(|(_, mover)| mover).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.gates.is_empty() && self.movers.is_empty()
    }

    /// Adds all that the chunk depends on, for its hash.
    pub fn describe(&self, bytes: &mut Vec<u8>) {
        let movers = self.movers.iter().map(|mover| (&mover.swept, 1 + u8::from(mover.is_deadly)));
        for (hull, kind) in self.gates.iter().map(|&hull| (hull, 0)).chain(movers) {
            bytes.extend(hull.triangles().flatten().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
            bytes.push(kind);
        }
    }

    /// For each cell, a number that is the same for those that touch the same gates. Empty if there are none.
    #[inline(never)]
    pub fn marks(&self, layers: &[Layer], window: &Window, body: &Body) -> Vec<u32> {
        let mut numbers = BTreeMap::new();
        let cells = layers.as_flattened().iter().enumerate().filter(|_| !self.gates.is_empty());
        let mark = cells.map(|(index, cell)| {
            let at = window.middle(local_column(index) + window.margin);
            let touches = |gate: &usize| self.gates[*gate].touches(body, Vec3::new(at.x, cell.y, at.y));
            let touched: Vec<usize> =
                (0..self.gates.len()).filter(|_| cell.is_floor()).filter(touches).collect();
            let fresh = numbers.len() as u32;
            *numbers.entry(touched).or_insert(fresh)
        });
        mark.collect()
    }
}
