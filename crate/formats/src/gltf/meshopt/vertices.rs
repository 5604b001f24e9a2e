//! Attributes: blocks of elements, stored byte by byte as packed differences from the element before.

use super::{Stream, plus_zigzag};

/// Differences are packed in groups of this many.
const GROUP: usize = 16;
/// The most elements of a block.
const BLOCK: usize = 256;

pub(super) fn decode(mut stream: Stream, count: usize, stride: usize) -> Option<Vec<u8>> {
    if !(4..=256).contains(&stride) || !stride.is_multiple_of(4) {
        return None;
    }
    let is_first_version = stream.version(0xa0)? == 0;
    let words = stride / 4;
    let channels = if is_first_version { &[0; 64][..words] } else { stream.take_last(words)? };
    let mut element: Vec<[u8; 4]> = stream.take_last(stride)?.as_chunks().0.to_vec();

    let per_block = (8192 / stride / GROUP * GROUP).min(BLOCK);
    let mut planes = vec![[0; BLOCK]; stride];
    let mut decoded = Vec::new();
    for first in (0..count).step_by(per_block) {
        let elements = per_block.min(count - first);
        let controls = if is_first_version { None } else { Some(stream.take(words)?) };
        for (byte, plane) in planes.iter_mut().enumerate() {
            match controls.map(|controls| two_bits(controls, byte)) {
                None => unpack(&mut stream, [0, 2, 4, 8], elements, plane)?,
                Some(0) => unpack(&mut stream, [0, 1, 2, 4], elements, plane)?,
                Some(1) => unpack(&mut stream, [1, 2, 4, 8], elements, plane)?,
                Some(2) => plane.fill(0),
                Some(_) => plane[..elements].copy_from_slice(stream.take(elements)?),
            }
        }
        for index in 0..elements {
            for ((value, planes), &channel) in element.iter_mut().zip(planes.as_chunks::<4>().0).zip(channels)
            {
                *value = next(*value, planes.each_ref().map(|plane| plane[index]), channel)?;
            }
            decoded.extend(element.as_flattened());
        }
    }
    let padding = if is_first_version {
        32_usize.saturating_sub(stride)
    } else {
        24_usize.saturating_sub(stride + words)
    };
    (stream.0.len() == padding).then_some(decoded)
}

fn two_bits(bytes: &[u8], index: usize) -> usize {
    usize::from(bytes[index / 4] >> (index % 4 * 2) & 3)
}

/// One byte of each element. A header gives each group one of `widths`, in bits.
fn unpack(stream: &mut Stream, widths: [usize; 4], elements: usize, plane: &mut [u8; BLOCK]) -> Option<()> {
    let groups = elements.div_ceil(GROUP);
    let header = stream.take(groups.div_ceil(4))?;
    for (number, group) in plane.as_chunks_mut::<GROUP>().0.iter_mut().take(groups).enumerate() {
        let width = widths[two_bits(header, number)];
        let packed = stream.take(width * GROUP / 8)?;
        match width {
            0 => group.fill(0),
            8 => group.copy_from_slice(packed),
            _ => {
                // All ones stand for a whole byte that follows.
                let escape = (1 << width) - 1;
                for (index, value) in group.iter_mut().enumerate() {
                    let bit = index * width;
                    let shift = if width == 1 { bit % 8 } else { 8 - width - bit % 8 };
                    let small = packed[bit / 8] >> shift & escape;
                    *value = if small == escape { stream.byte()? } else { small };
                }
            }
        }
    }
    Some(())
}

/// Four bytes change as four numbers, as two, or by a turned exclusive or.
fn next(last: [u8; 4], difference: [u8; 4], channel: u8) -> Option<[u8; 4]> {
    let (last, difference) = (u32::from_le_bytes(last), u32::from_le_bytes(difference));
    let in_lanes = |bits: usize| {
        let mask = (1 << bits) - 1;
        let lane = |shift: usize| (plus_zigzag(last >> shift, difference >> shift & mask) & mask) << shift;
        (0..32).step_by(bits).map(lane).sum()
    };
    let word: u32 = match channel & 3 {
        0 => in_lanes(8),
        1 => in_lanes(16),
        2 => last ^ difference.rotate_right(u32::from(channel >> 4)),
        _ => return None,
    };
    Some(word.to_le_bytes())
}
