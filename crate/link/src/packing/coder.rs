//! A binary arithmetic coder.

use super::{Coded, require};
use crate::envelope::LONGEST;

/// A chance is in 4,096ths.
pub(super) const CHANCE_BITS: u32 = 12;

pub(super) struct Coder {
    low: u32,
    high: u32,
    bytes: Vec<u8>,
    /// When unpacking: how many bytes are read, and the last four of them.
    reading: Option<(usize, u32)>,
}

impl Coder {
    pub fn writing() -> Self {
        Self { low: 0, high: u32::MAX, bytes: Vec::new(), reading: None }
    }

    pub fn reading(bytes: &[u8]) -> Self {
        // The writer leaves out the three zeros that end its last number.
        let bytes = [bytes, &[0; 4]].concat();
        let window = u32::from_be_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        Self { bytes, reading: Some((4, window)), ..Self::writing() }
    }

    /// `chance` is that of `true`, above 0 and below certainty.
    pub fn bit(&mut self, chance: i32, given: bool) -> Coded<bool> {
        let middle = self.low + ((u64::from(self.high - self.low) * chance as u64) >> CHANCE_BITS) as u32;
        let bit = self.reading.map_or(given, |(_, window)| window <= middle);
        (self.low, self.high) = if bit { (self.low, middle) } else { (middle + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            if let Some((read, window)) = &mut self.reading {
                require(*read < self.bytes.len())?;
                *window = *window << 8 | u32::from(self.bytes[*read]);
                *read += 1;
            } else {
                require(self.bytes.len() < LONGEST)?;
                self.bytes.push((self.low >> 24) as u8);
            }
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
        Ok(bit)
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push((self.low >> 24) as u8 + 1);
        self.bytes
    }
}
