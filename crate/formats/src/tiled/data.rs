//! A layer's tiles, out of every encoding.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use footfall_level::Problem;

use super::model::{Data, Layer};
use crate::text::quoted;

/// The top four bits of a tile's number flip and turn it.
pub(super) const FLIPS: u32 = 0xf000_0000;

/// Exactly `count` tile numbers. No more than that is ever unpacked.
pub(super) fn decode<'a>(layer: &Layer, data: &'a Data, count: usize) -> Result<Cow<'a, [u32]>, Problem> {
    let tiles = match data {
        Data::Numbers(tiles) => Ok(Cow::Borrowed(&tiles[..])),
        Data::Text(text) => match layer.encoding.to_lowercase().as_str() {
            "" | "csv" => csv(text, count).map(Cow::Owned),
            "base64" => base64(text, &layer.compression.to_lowercase(), count).map(Cow::Owned),
            other => Err(format!("the encoding {} is not csv or base64", quoted(other))),
        },
    };
    let tiles = tiles.and_then(|tiles| match tiles.len() {
        found if found < count => Err(format!("it has {found} tiles, but its size needs {count}")),
        found if found > count => Err(format!("it has more than the {count} tiles that its size needs")),
        _ => Ok(tiles),
    });
    tiles.map_err(|cause| Problem::new("", cause))
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let cells = text.split(|letter: char| letter == ',' || letter == ';' || letter.is_whitespace());
    let number = |(place, cell): (usize, &str)| {
        cell.parse().map_err(|_| format!("tile {place} is {}, which is not a tile's number", quoted(cell)))
    };
    (1..).zip(cells.filter(|cell| !cell.is_empty())).take(count + 1).map(number).collect()
}

fn base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(letters).map_err(|_| "its base64 text is damaged")?;
    let damaged = || format!("its {compression} data is damaged");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?),
        other => return Err(format!("the compression {} is not gzip, zlib or zstd", quoted(other))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes.as_chunks::<4>().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}
