//! GLB's wrapping: a header, a chunk of JSON and a chunk of binary data.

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
