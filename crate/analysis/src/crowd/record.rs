//! One player's walk, packed small.

use footfall_sim::{Encounter, FightLog, Outcome, Persona, Walk};
use serde::{Deserialize, Serialize};

/// Everything of a walk but the way that it faced, at three or four bytes a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub agent: u32,
    pub persona: Persona,
    pub outcome: Outcome,
    pub ticks: u32,
    seen: Vec<Encounter>,
    visited: Vec<Encounter>,
    fight: FightLog,
    /// The places that it saw, 64 to a word, each word with its number.
    pub(super) floor_seen: Vec<(u32, u64)>,
    /// How each step differs from the one before, which is mostly not at all.
    steps: Vec<u8>,
}

impl Record {
    pub fn new(walk: &Walk, floor_seen: Vec<(u32, u64)>) -> Self {
        let mut steps = Vec::with_capacity(4 * walk.positions.len());
        let (mut at, mut pace) = ([0_i32; 3], [0_i32; 3]);
        for position in &walk.positions {
            for axis in 0..3 {
                let step = position[axis].wrapping_sub(at[axis]);
                write_number(step.wrapping_sub(pace[axis]), &mut steps);
                (at[axis], pace[axis]) = (position[axis], step);
            }
        }
        let Walk { agent, persona, outcome, .. } = *walk;
        let (seen, visited, fight) = (walk.seen.clone(), walk.visited.clone(), walk.fight.clone());
        Self { agent, persona, outcome, ticks: walk.ticks(), seen, visited, fight, floor_seen, steps }
    }

    pub fn positions(&self) -> impl Iterator<Item = [i32; 3]> {
        let mut bytes = self.steps.iter().copied();
        let (mut at, mut pace) = ([0_i32; 3], [0_i32; 3]);
        std::iter::from_fn(move || {
            for axis in 0..3 {
                pace[axis] = pace[axis].wrapping_add(read_number(&mut bytes)?);
                at[axis] = at[axis].wrapping_add(pace[axis]);
            }
            Some(at)
        })
    }

    /// The walk again, exactly, but without its yaws.
    pub fn walk(&self) -> Walk {
        let Self { agent, persona, outcome, .. } = *self;
        let mut positions = Vec::with_capacity(self.ticks as usize + 1);
        positions.extend(self.positions());
        let (seen, visited, fight) = (self.seen.clone(), self.visited.clone(), self.fight.clone());
        Walk { agent, persona, outcome, positions, seen, visited, fight, ..Walk::default() }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.seen[..])
            + size_of_val(&self.visited[..])
            + size_of_val(&self.fight.deeds[..])
            + size_of_val(&self.floor_seen[..])
            + self.steps.len()
    }
}

/// Seven bits to a byte, with the sign in the lowest.
fn write_number(number: i32, out: &mut Vec<u8>) {
    let mut left = (number << 1 ^ number >> 31) as u32;
    while left >= 0x80 {
        out.push(left as u8 | 0x80);
        left >>= 7;
    }
    out.push(left as u8);
}

#[inline]
fn read_number(bytes: &mut impl Iterator<Item = u8>) -> Option<i32> {
    let mut bits = 0_u32;
    for shift in [0, 7, 14, 21, 28] {
        let byte = bytes.next()?;
        bits |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some((bits >> 1) as i32 ^ -((bits & 1) as i32))
}
