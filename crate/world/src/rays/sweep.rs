//! Which of many points one eye can see.
//!
//! The points are sorted into slices around the eye, and the tree is walked once, from near to far. Each triangle
//! strikes out the points in its shadow, four at a time, and a box with no point left behind it is never opened.

use std::ops::{ControlFlow, Range};

use glam::{BVec4A, Vec3, Vec4};

use super::leaf::{Lanes, Leaf};
use super::{LEAF, Rays};
use crate::Surface;

const SLICES: usize = 64;
/// Slices by which a box is widened, so that rounding loses no point at its edge.
const LEEWAY: f32 = 0.01;
/// Triangles to a slice. Through a finer mesh it is quicker to cast the few lines than to sweep.
const FINEST: usize = 256;
/// In place of a point's reach, once it is hidden.
const STRUCK: f32 = -1.0;
const NO_POINT: u32 = u32::MAX;

/// Four points of one slice.
#[derive(Clone, Copy)]
struct Quad {
    offsets: Lanes,
    /// Metres squared from the eye, on the level.
    reach: Vec4,
    numbers: [u32; 4],
}

/// Four boxes as they lie around the eye.
struct Outlines {
    /// Metres squared, on the level.
    away: [f32; 4],
    /// Counted on past a full turn.
    first_slices: [f32; 4],
    last_slices: [f32; 4],
}

struct Sweep<'a, Counted> {
    rays: &'a Rays,
    eye: Vec3,
    stops: Surface,
    /// Triangles with this flag hide nothing from behind.
    one_sided: Surface,
    counted: Counted,
    quads: Vec<Quad>,
    /// Where each slice's quads begin.
    starts: [usize; SLICES + 1],
    /// Of each slice's furthest point that is left.
    reaches: [f32; SLICES],
    /// No line goes lower or higher.
    heights: [Vec4; 2],
}

impl Rays {
    /// For each point, whether its line from `eye` is clear of the `counted` triangles that have a flag of `stops`.
    ///
    /// If the eye `is_outside` every closed shell of those, a line meets a shell's near side first, which saves
    /// trying its far side.
    pub fn in_sight(
        &self,
        (eye, is_outside): (Vec3, bool),
        points: &[Vec3],
        stops: Surface,
        counted: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut sweep = Sweep {
            rays: self,
            eye,
            stops,
            one_sided: Surface(0).with(Surface::CLOSED, is_outside),
            counted,
            quads: Vec::new(),
            starts: [0; SLICES + 1],
            reaches: [STRUCK; SLICES],
            heights: [Vec4::splat(eye.y); 2],
        };
        sweep.sort(points);
        sweep.open(0);
        let mut shows = vec![false; points.len()];
        for quad in &sweep.quads {
            let mut left = quad.reach.cmpge(Vec4::ZERO).bitmask();
            while left != 0 {
                shows[quad.numbers[left.trailing_zeros() as usize & 3] as usize] = true;
                left &= left - 1;
            }
        }
        shows
    }
}

impl<Counted: Fn(usize) -> bool> Sweep<'_, Counted> {
    fn sort(&mut self, points: &[Vec3]) {
        let [mut lowest, mut highest] = self.heights;
        let mut counts = [0_usize; SLICES];
        let mut slices_of = |four: &[Vec3; 4]| {
            let lanes = |axis: usize| Vec4::from(four.map(|point| point[axis]));
            (lowest, highest) = (lowest.min(lanes(1)), highest.max(lanes(1)));
            // Added to 2²³, a number has its whole part in its lowest bits. A cast costs a browser several branches.
            let turns = turn(lanes(0) - self.eye.x, lanes(2) - self.eye.z).floor() + 8_388_608.0;
            turns.to_array().map(|turn| turn.to_bits() as u8 % SLICES as u8)
        };
        let (fours, rest) = points.as_chunks::<4>();
        let mut slices: Vec<[u8; 4]> = fours.iter().map(&mut slices_of).collect();
        slices.push(slices_of(&std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(self.eye))));
        self.heights = [lowest.min_element(), highest.max_element()].map(Vec4::splat);
        let slices = slices.as_flattened()[..points.len()].iter().map(|&slice| slice as usize % SLICES);
        slices.clone().for_each(|slice| counts[slice] += 1);
        for (slice, count) in counts.into_iter().enumerate() {
            self.starts[slice + 1] = self.starts[slice] + count.div_ceil(4);
        }

        let mut numbers = vec![NO_POINT; 4 * self.starts[SLICES]];
        let mut next = self.starts.map(|start| 4 * start);
        for (slice, number) in slices.zip(0..) {
            numbers[next[slice]] = number;
            next[slice] += 1;
        }
        let quad = |&numbers: &[u32; 4]| {
            let four = numbers.map(|number| points[(number as usize).min(points.len() - 1)]);
            let offsets = [0, 1, 2].map(|axis| Vec4::from(four.map(|point| point[axis])) - self.eye[axis]);
            let is_spare = BVec4A::from_array(numbers.map(|number| number == NO_POINT));
            let reach = Vec4::select(
                is_spare,
                Vec4::splat(STRUCK),
                offsets[0] * offsets[0] + offsets[2] * offsets[2],
            );
            Quad { offsets, reach, numbers }
        };
        self.quads = numbers.as_chunks().0.iter().map(quad).collect();
        for slice in 0..SLICES {
            strike(&mut self.quads, &self.starts, &mut self.reaches, slice, |_| BVec4A::FALSE);
        }
    }

    fn open(&mut self, node: usize) {
        let (rays, eye, stops) = (self.rays, self.eye, self.stops);
        let node = &rays.nodes[node];
        let (mut left, outlines) =
            (self.level_with(&node.min, &node.max), Outlines::new(&node.min, &node.max, eye));
        while let Some(lane) = outlines.take_nearest(&mut left) {
            let (away, child, mut span) = (outlines.away[lane], node.children[lane], outlines.span(lane));
            if !span.clone().any(|slice| self.reaches[slice % SLICES] >= away) {
                continue;
            }
            if child & LEAF != 0 {
                self.shade(&rays.leaves[(child & !LEAF) as usize]);
            } else if rays.nodes[child as usize].triangles as usize <= FINEST * span.len()
                || span.len() > SLICES / 16
            {
                self.open(child as usize);
            } else {
                let counted = &self.counted;
                let stop = |triangle, _| {
                    if counted(triangle) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                let cast = |quad: &Quad| {
                    BVec4A::from_array([0, 1, 2, 3].map(|lane| {
                        let line = [eye, eye + Vec3::from(quad.offsets.map(|axis| axis[lane]))];
                        quad.reach[lane] >= away
                            && rays.each_hit_under(child as usize, line, stops, stop).is_some()
                    }))
                };
                span.by_ref()
                    .for_each(|slice| strike(&mut self.quads, &self.starts, &mut self.reaches, slice, cast));
            }
        }
    }

    fn shade(&mut self, leaf: &Leaf) {
        let [min, max] = leaf.boxes();
        let mut left = self.level_with(&min, &max) & leaf.lanes(self.stops, &self.counted);
        left &= !(leaf.lanes(self.one_sided, |_| true) & leaf.backs(self.eye));
        if left == 0 {
            return;
        }
        let (outlines, shadows) = (Outlines::new(&min, &max, self.eye), leaf.shadows(self.eye));
        while let Some(lane) = outlines.take_nearest(&mut left) {
            let hides = shadows.of(lane);
            for slice in outlines.span(lane) {
                if self.reaches[slice % SLICES] >= outlines.away[lane] {
                    strike(&mut self.quads, &self.starts, &mut self.reaches, slice, |quad| {
                        hides(&quad.offsets)
                    });
                }
            }
        }
    }

    /// The boxes, as bits, at a height that some line passes through.
    #[inline]
    fn level_with(&self, min: &Lanes, max: &Lanes) -> u32 {
        (min[1].cmple(self.heights[1]) & max[1].cmpge(self.heights[0])).bitmask()
    }
}

#[inline]
fn strike(
    quads: &mut [Quad],
    starts: &[usize; SLICES + 1],
    reaches: &mut [f32; SLICES],
    slice: usize,
    hides: impl Fn(&Quad) -> BVec4A,
) {
    let (slice, mut reach) = (slice % SLICES, Vec4::splat(STRUCK));
    for quad in &mut quads[starts[slice]..starts[slice + 1]] {
        quad.reach = Vec4::select(hides(quad), Vec4::splat(STRUCK), quad.reach);
        reach = reach.max(quad.reach);
    }
    reaches[slice] = reach.max_element();
}

impl Outlines {
    #[inline]
    fn new(min: &Lanes, max: &Lanes, eye: Vec3) -> Self {
        const WHOLE: f32 = SLICES as f32;
        let (left, right, back, front) = (min[0] - eye.x, max[0] - eye.x, min[2] - eye.z, max[2] - eye.z);
        let (across, along) = (left.max(-right).max(Vec4::ZERO), back.max(-front).max(Vec4::ZERO));
        let away = across * across + along * along;
        let start = turn(left, back);
        let (mut least, mut most) = (Vec4::ZERO, Vec4::ZERO);
        for corner in [turn(left, front), turn(right, back), turn(right, front)] {
            let off = corner - start;
            let off = Vec4::select(off.cmpgt(Vec4::splat(WHOLE / 2.0)), off - WHOLE, off);
            let off = Vec4::select(off.cmplt(Vec4::splat(-WHOLE / 2.0)), off + WHOLE, off);
            (least, most) = (least.min(off), most.max(off));
        }
        // From right beside a box, rounding could turn its half circle the wrong way.
        let is_around = away.cmplt(Vec4::splat(1e-4));
        Self {
            away: away.to_array(),
            first_slices: Vec4::select(is_around, Vec4::ZERO, start + least + (WHOLE - LEEWAY)).to_array(),
            last_slices: Vec4::select(is_around, Vec4::splat(WHOLE - 1.0), start + most + (WHOLE + LEEWAY))
                .to_array(),
        }
    }

    #[inline]
    fn span(&self, lane: usize) -> Range<usize> {
        self.first_slices[lane] as u32 as usize..self.last_slices[lane] as u32 as usize + 1
    }

    /// Takes the nearest box out of a set of bits.
    #[inline]
    fn take_nearest(&self, lanes: &mut u32) -> Option<usize> {
        let key = |lane: u32| {
            (self.away[lane as usize].to_bits() & !3 | lane) | (*lanes >> lane & 1).wrapping_sub(1)
        };
        let nearest = key(0).min(key(1)).min(key(2).min(key(3)));
        *lanes &= !(1 << (nearest & 3));
        (nearest != u32::MAX).then_some(nearest as usize & 3)
    }
}

/// How far round the eye an offset is, from 0 to [`SLICES`]. Slices need not be equal, only cheap to tell.
#[inline]
fn turn(x: Vec4, z: Vec4) -> Vec4 {
    let ahead = z / (x.abs() + z.abs() + 1e-20);
    Vec4::select(x.cmplt(Vec4::ZERO), 3.0 + ahead, 1.0 - ahead) * (SLICES / 4) as f32
}
