//! Predicts each bit from what followed the same contexts before, and learns which contexts to trust.
//!
//! This is logistic mixing, after Mahoney's "Adaptive Weighing of Context Models for Lossless Data Compression".
//! It is all integers, so that every platform agrees.

use super::coder::{CHANCE_BITS, Coder};
use super::{Coded, Refused};

/// Bits coded and bytes copied for one link. It bounds the time and the memory that any link can take.
const MOST_WORK: u32 = 4_000_000;
const SLOT_BITS: u32 = 18;
const MOST_CONTEXTS: usize = 7;
/// A context's weight depends on how often it has been seen, up to this.
const TRUST_STEPS: usize = 4;
/// A context remembers about this many bits.
const MEMORY: u8 = 30;
/// In 65,536ths.
const FIRST_WEIGHT: i32 = 24_000;
const HEAVIEST: i32 = 1 << 20;
const LEARNING_SHIFT: u32 = 10;
/// Log odds are in 256ths, and stay within this.
const SUREST: i32 = 2047;
/// 4,096 / (1 + e^−x), for x from −8 to 8 in halves.
const LOGISTIC: [i32; 33] = [
    1, 2, 4, 6, 10, 17, 27, 45, 74, 120, 194, 311, 488, 747, 1102, 1546, 2048, 2550, 2994, 3349, 3608, 3785,
    3902, 3976, 4022, 4051, 4069, 4079, 4086, 4090, 4092, 4094, 4095,
];

/// What a bit is part of. Each has weights of its own.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Shape,
    Repeat,
    Word,
    Letter,
    Digit,
    Floors,
    Shade,
    Step,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u16,
    /// In 65,536ths.
    chance: u16,
    seen: u8,
}

pub(crate) struct Model {
    coder: Coder,
    slots: Vec<Slot>,
    weights: [[[i32; TRUST_STEPS]; MOST_CONTEXTS]; Topic::Step as usize + 1],
    /// The inverse of [`chance_of`].
    log_odds: Vec<i32>,
    work_left: u32,
}

pub(crate) fn hash(parts: impl IntoIterator<Item = u32>) -> u32 {
    parts.into_iter().fold(0x811c_9dc5, |state: u32, part| {
        let mixed = (state ^ part).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    })
}

fn chance_of(log_odds: i32) -> i32 {
    let place = log_odds.clamp(-SUREST, SUREST) + 2048;
    let (step, part) = (place as usize / 128, place % 128);
    (LOGISTIC[step] * (128 - part) + LOGISTIC[step + 1] * part + 64) / 128
}

impl Model {
    pub fn pack(contents: impl FnOnce(&mut Self) -> Coded<()>) -> Coded<Vec<u8>> {
        let mut model = Self::new(Coder::writing());
        contents(&mut model)?;
        Ok(model.coder.finish())
    }

    pub fn unpacking(bytes: &[u8]) -> Self {
        Self::new(Coder::reading(bytes))
    }

    fn new(coder: Coder) -> Self {
        let mut log_odds = Vec::new();
        (-SUREST..=SUREST).for_each(|odds| log_odds.resize(chance_of(odds) as usize + 1, odds));
        Self {
            coder,
            slots: vec![Slot::default(); 1 << SLOT_BITS],
            weights: [[[FIRST_WEIGHT; TRUST_STEPS]; MOST_CONTEXTS]; _],
            log_odds,
            work_left: MOST_WORK,
        }
    }

    pub fn spend(&mut self, work: usize) -> Coded<()> {
        self.work_left =
            u32::try_from(work).ok().and_then(|work| self.work_left.checked_sub(work)).ok_or(Refused)?;
        Ok(())
    }

    /// `question` tells apart the bits that share these contexts.
    pub fn bit(&mut self, topic: Topic, contexts: &[u32], question: u32, given: bool) -> Coded<bool> {
        self.spend(1)?;
        let weights = &mut self.weights[topic as usize];
        let mut opinions = [(0, 0, 0); MOST_CONTEXTS];
        let opinions = &mut opinions[..contexts.len()];
        let mut sum = 0;
        for (input, &context) in contexts.iter().enumerate() {
            let key = hash([topic as u32, input as u32, context, question]);
            let (place, check) = ((key >> (32 - SLOT_BITS)) as usize, key as u16);
            let slot = &mut self.slots[place];
            if slot.seen == 0 || slot.check != check {
                *slot = Slot { check, chance: 1 << 15, seen: 0 };
            }
            let odds = self.log_odds[usize::from(slot.chance >> (16 - CHANCE_BITS))];
            let trust = (usize::from(slot.seen.max(1)).ilog2() as usize).min(TRUST_STEPS - 1);
            opinions[input] = (place, trust, odds);
            sum += i64::from(weights[input][trust]) * i64::from(odds);
        }
        let chance = chance_of((sum >> 16) as i32);
        let bit = self.coder.bit(chance, given)?;

        let error = (i32::from(bit) << CHANCE_BITS) - chance;
        for (input, &(place, trust, odds)) in opinions.iter().enumerate() {
            let weight = &mut weights[input][trust];
            *weight = (*weight + odds * error / (1 << LEARNING_SHIFT)).clamp(-HEAVIEST, HEAVIEST);
            let slot = &mut self.slots[place];
            let gap = i32::from(bit) * 65_535 - i32::from(slot.chance);
            slot.chance = (i32::from(slot.chance) + gap * 2 / (2 * i32::from(slot.seen) + 3)) as u16;
            slot.seen = (slot.seen + 1).min(MEMORY);
        }
        Ok(bit)
    }

    /// A number of `width` bits, 31 at the most.
    pub fn bits(&mut self, topic: Topic, contexts: &[u32], width: u32, given: u32) -> Coded<u32> {
        let mut read = 1;
        for place in (0..width).rev() {
            read = read << 1
                | u32::from(self.bit(topic, contexts, hash([width, read]), given >> place & 1 == 1)?);
        }
        Ok(read - (1 << width))
    }

    /// Any number below `u32::MAX`: how many bits it has, and then those. Small ones are cheapest.
    pub fn whole(&mut self, topic: Topic, contexts: &[u32], given: u32) -> Coded<u32> {
        let given = given.checked_add(1).ok_or(Refused)?;
        let mut width = 0;
        while width < 31 && self.bit(topic, contexts, 100 + width, width < given.ilog2())? {
            width += 1;
        }
        Ok((1 << width) - 1 + self.bits(topic, contexts, width, given)?)
    }

    /// A number that is expected to lie near `guess`.
    pub fn near(&mut self, topic: Topic, contexts: &[u32], guess: i32, given: i32) -> Coded<i32> {
        let miss = given.wrapping_sub(guess);
        if self.bit(topic, contexts, 200, miss == 0)? {
            return Ok(guess);
        }
        let is_above = self.bit(topic, contexts, 201, miss > 0)?;
        let size = self.whole(topic, contexts, miss.unsigned_abs().saturating_sub(1))? + 1;
        Ok(if is_above { guess.wrapping_add_unsigned(size) } else { guess.wrapping_sub_unsigned(size) })
    }
}
