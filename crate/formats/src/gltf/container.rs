//! GLB's wrapping: a header, a chunk of JSON and a chunk of binary data.

use footfall_level::Problem;

const MAGIC: &[u8; 4] = b"glTF";
const VERSION: u32 = 2;
const JSON: &[u8; 4] = b"JSON";
const BINARY: &[u8; 4] = b"BIN\0";
const HEADER: usize = 12;

pub(super) fn wrap(json: &str, binary: &[u8]) -> Vec<u8> {
    let mut file = [*MAGIC, VERSION.to_le_bytes(), [0; 4]].concat();
    for (kind, content, filler) in [(JSON, json.as_bytes(), b' '), (BINARY, binary, 0)] {
        if !content.is_empty() {
            file.extend((content.len().next_multiple_of(4) as u32).to_le_bytes());
            file.extend(kind);
            file.extend(content);
            file.resize(file.len().next_multiple_of(4), filler);
        }
    }
    let length = file.len() as u32;
    file[HEADER - 4..HEADER].copy_from_slice(&length.to_le_bytes());
    file
}

pub(super) fn is_one(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// The JSON and the binary data.
pub(super) fn unwrap(file: &[u8]) -> Result<(&[u8], &[u8]), Problem> {
    let cut_short =
        || Problem::new(format!("byte {}", file.len()), "the file ends too early; it may be cut short");
    let number = |at: usize| {
        let bytes = file.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Problem>(u32::from_le_bytes(*bytes))
    };
    let version = number(MAGIC.len())?;
    if version != VERSION {
        return Err(Problem::new(
            "",
            format!("this is GLB version {version}, and Footfall reads version {VERSION}"),
        ));
    }
    let length = number(HEADER - 4)? as usize;
    let (mut at, mut json, mut binary) = (HEADER, None, None);
    while at < length {
        let end = (at + 8).saturating_add(number(at)? as usize);
        let content = file.get(at + 8..end).ok_or_else(cut_short)?;
        match &file[at + 4..at + 8] {
            kind if kind == JSON => json = json.or(Some(content)),
            kind if kind == BINARY => binary = binary.or(Some(content)),
            _ => {}
        }
        at = end;
    }
    Ok((json.ok_or_else(|| Problem::new("", "this GLB has no chunk of JSON"))?, binary.unwrap_or_default()))
}
