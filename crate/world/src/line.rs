//! A straight line as steps from cell to cell.

use glam::{IVec2, Vec2};

use crate::Direction;

/// Parts of a cell that a line's start is rounded to.
const FINE: i32 = 4096;

/// The sides that a line crosses, in order. Testing a way and walking it take the same steps, so they never disagree.
///
/// It counts in whole numbers, so a step needs no branch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// Below 0, the line leaves its cell along z before it does along x.
    lead: i64,
    /// What a step along x takes from the lead, and how much more one along z adds.
    loss: i64,
    swing: i64,
    left: u32,
    directions: [Direction; 2],
    /// For x and z: the share of the line at which it next leaves a cell, and the share that one cell takes.
    next: [f32; 2],
    stride: [f32; 2],
}

impl Line {
    /// From `within` a cell (0 to 1 on each axis) to the middle of the cell `columns` away.
    #[inline]
    pub fn new(within: Vec2, columns: IVec2) -> Self {
        Self::from_fine((within * FINE as f32).as_ivec2(), columns)
    }

    /// From the middle of one cell to the middle of another.
    #[inline]
    pub fn between_middles(columns: IVec2) -> Self {
        Self::from_fine(IVec2::splat(FINE / 2), columns)
    }

    #[inline]
    fn from_fine(within: IVec2, columns: IVec2) -> Self {
        let fine = i64::from(FINE);
        let to_side = IVec2::select(columns.cmpgt(IVec2::ZERO), FINE - within, within).as_i64vec2();
        let run = to_side + columns.abs().as_i64vec2() * fine - fine / 2;
        let (lead, loss, swing) = if columns.x == 0 || columns.y == 0 {
            (-i64::from(columns.x == 0), 0, 0)
        } else {
            (to_side.y * run.x - to_side.x * run.y, fine * run.y, fine * (run.x + run.y))
        };
        let per_part = run.as_vec2().recip();
        Self {
            lead,
            loss,
            swing,
            left: columns.x.unsigned_abs() + columns.y.unsigned_abs(),
            directions: [
                if columns.x > 0 { Direction::PlusX } else { Direction::MinusX },
                if columns.y > 0 { Direction::PlusZ } else { Direction::MinusZ },
            ],
            next: (to_side.as_vec2() * per_part).to_array(),
            stride: (FINE as f32 * per_part).to_array(),
        }
    }

    /// Its first so many steps.
    #[must_use]
    pub fn shortened(self, steps: u32) -> Self {
        Self { left: self.left.min(steps), ..self }
    }

    /// The share of the line at which the next step is taken. Infinite after the last.
    #[inline]
    pub fn next_share(&self) -> f32 {
        if self.left == 0 { f32::INFINITY } else { self.next[usize::from(self.lead < 0)] }
    }

    /// The way of a step along x, and of one along z.
    #[inline]
    pub(crate) fn directions(&self) -> [Direction; 2] {
        self.directions
    }

    /// Takes a step without keeping the shares. Gives all ones if it is along z, and else 0: as a mask, since
    /// browsers make a branch of any choice.
    #[inline]
    pub(crate) fn next_axis(&mut self) -> Option<i32> {
        self.left = self.left.checked_sub(1)?;
        let along_z = self.lead >> 63;
        self.lead += (self.swing & along_z) - self.loss;
        Some(along_z as i32)
    }
}

impl Iterator for Line {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let axis = (self.next_axis()? & 1) as usize;
        self.next[axis] += self.stride[axis];
        Some(self.directions[axis])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_is_taken_where_the_line_meets_that_side() {
        for (x, z, start) in (-9..=9).flat_map(|x| (-9..=9).flat_map(move |z| (0..9).map(move |n| (x, z, n))))
        {
            let (columns, part) = (IVec2::new(x, z), |count: i32| [0.0, 0.3, 1.0][count as usize]);
            let within = Vec2::new(part(start % 3), part(start / 3));
            let (mut line, mut cell) = (Line::new(within, columns), IVec2::ZERO);
            while line.next_share().is_finite() {
                let at = within.lerp(columns.as_vec2() + 0.5, line.next_share());
                let is_in = |cell: IVec2| (at - cell.as_vec2() - 0.5).abs().max_element() < 0.501;
                assert!(is_in(cell), "{within} to {columns}");
                cell += line.next().unwrap().offset();
                assert!(is_in(cell), "{within} to {columns}");
            }
            assert_eq!((cell, line.next()), (columns, None));
        }
    }
}
