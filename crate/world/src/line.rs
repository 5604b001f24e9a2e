//! A straight line as steps from cell to cell.

use glam::{IVec2, Vec2};

use crate::Direction;

/// The sides that a line crosses, in order. Testing a way and walking it take the same steps, so they never disagree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// For x and z: the share of the line at which it next leaves a cell.
    next: [f32; 2],
    /// For x and z: the share of the line that one cell takes.
    stride: [f32; 2],
    left: [u32; 2],
    directions: [Direction; 2],
}

impl Line {
    /// From `within` a cell (0 to 1 on each axis) to the middle of the cell `columns` away.
    #[inline]
    pub fn new(within: Vec2, columns: IVec2) -> Self {
        let run = (columns.as_vec2() + 0.5 - within).abs();
        let to_side = Vec2::select(columns.cmpgt(IVec2::ZERO), 1.0 - within, within);
        let stride = run.max(Vec2::splat(0.5)).recip();
        Self {
            next: Vec2::select(columns.cmpeq(IVec2::ZERO), Vec2::INFINITY, to_side * stride).to_array(),
            stride: stride.to_array(),
            left: columns.abs().as_uvec2().to_array(),
            directions: [
                if columns.x > 0 { Direction::PlusX } else { Direction::MinusX },
                if columns.y > 0 { Direction::PlusZ } else { Direction::MinusZ },
            ],
        }
    }

    /// From the middle of one cell to the middle of another.
    #[inline]
    pub fn between_middles(columns: IVec2) -> Self {
        Self::new(Vec2::splat(0.5), columns)
    }

    /// The share of the line at which the next step is taken. Infinite after the last.
    #[inline]
    pub fn next_share(&self) -> f32 {
        if self.next[1] < self.next[0] { self.next[1] } else { self.next[0] }
    }

    #[inline]
    fn step<const AXIS: usize>(&mut self) -> Option<Direction> {
        self.left[AXIS] = self.left[AXIS].checked_sub(1)?;
        self.next[AXIS] =
            if self.left[AXIS] == 0 { f32::INFINITY } else { self.next[AXIS] + self.stride[AXIS] };
        Some(self.directions[AXIS])
    }
}

impl Iterator for Line {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        // Two calls with fixed indices keep the line in registers, which an index chosen here would not.
        if self.next[1] < self.next[0] { self.step::<1>() } else { self.step::<0>() }
    }
}
