//! The bitstreams of `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! Every read is checked, so a damaged stream gives `None` or other numbers, and never a panic.

mod indices;
mod vertices;

use super::document::{Compressed, Filter, Mode};

/// The `count` × `byte_stride` bytes that `source` stands for.
pub(super) fn decode(view: &Compressed, source: &[u8]) -> Option<Vec<u8>> {
    let (count, stride) = (view.count, view.byte_stride);
    let narrowed = |indices: Vec<u32>| {
        let bytes = indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride));
        matches!(stride, 2 | 4).then(|| bytes.collect())
    };
    match view.mode {
        Mode::Triangles => narrowed(indices::triangles(Stream(source), count)?),
        Mode::Indices => narrowed(indices::sequence(Stream(source), count)?),
        Mode::Attributes => {
            let mut bytes = vertices::decode(Stream(source), count, stride)?;
            match view.filter {
                Filter::None => {}
                Filter::Exponential => bytes.as_chunks_mut().0.iter_mut().for_each(exponential),
                Filter::Quaternion if stride == 8 => bytes.as_chunks_mut().0.iter_mut().for_each(quaternion),
                // The others are for normals and colours, which are never read.
                Filter::Quaternion | Filter::Other => return None,
            }
            Some(bytes)
        }
    }
}

/// A signed exponent in the top byte, and a signed mantissa below it.
fn exponential(value: &mut [u8; 4]) {
    let bits = i32::from_le_bytes(*value);
    *value = libm::ldexpf(((bits << 8) >> 8) as f32, bits >> 24).to_le_bytes();
}

/// Three components, then their scale and the place of the largest, which is left out.
fn quaternion(value: &mut [u8; 8]) {
    let (parts, _) = value.as_chunks_mut::<2>();
    let last = i16::from_le_bytes(parts[3]);
    let scale = std::f32::consts::FRAC_1_SQRT_2 / f32::from(last | 3);
    let [x, y, z] = [0, 1, 2].map(|part| f32::from(i16::from_le_bytes(parts[part])) * scale);
    let largest = (1.0 - x * x - y * y - z * z).max(0.0).sqrt();
    for (after, component) in [largest, x, y, z].into_iter().enumerate() {
        parts[((last & 3) as usize + after) % 4] = ((component * 32767.0).round() as i16).to_le_bytes();
    }
}

/// What is left to read.
struct Stream<'a>(&'a [u8]);

impl<'a> Stream<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn take_last(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(self.0.len().checked_sub(count)?..)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// The version, from a first byte whose high half tells the kind of stream.
    fn version(&mut self, kind: u8) -> Option<u8> {
        self.byte()?.checked_sub(kind).filter(|&version| version <= 1)
    }

    /// Seven bits a byte, the lowest first.
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.byte()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}

/// Adds a difference whose sign is its lowest bit.
fn plus_zigzag(last: u32, difference: u32) -> u32 {
    last.wrapping_add((difference >> 1) ^ (difference & 1).wrapping_neg())
}
