//! A glTF's binary data: its buffers, wherever they lie, and the views into them.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use footfall_level::{Problem, limits};
use percent_encoding::percent_decode_str;

use super::document::{Compressed, Document, item};
use super::meshopt;
use crate::import::Import;

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    /// For each view that is compressed, once it has been needed.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    unpacked_bytes: Cell<u64>,
}

impl<'a> Buffers<'a> {
    /// `binary` is a GLB's own data.
    pub fn new<'files: 'a>(
        document: &'a Document,
        binary: &'a [u8],
        import: &mut Import<'files>,
    ) -> Result<Self, Problem> {
        // A compressed view's plain buffer is only a fallback, and need not exist.
        let mut is_used = vec![false; document.buffers.len()];
        for view in &document.buffer_views {
            let buffer = view.extensions.meshopt.as_ref().map_or(view.buffer, |packed| packed.buffer);
            item(&document.buffers, "buffers", buffer)?;
            is_used[buffer] = true;
        }
        let read = |(index, buffer): (usize, &super::document::Buffer)| match &buffer.uri {
            None if index == 0 => Ok(Cow::Borrowed(binary)),
            Some(uri) if is_used[index] => match uri.strip_prefix("data:") {
                Some(data) => embedded(data).map(Cow::Owned).ok_or_else(|| {
                    Problem::new(format!("buffers[{index}].uri"), "its data is not valid base64")
                }),
                None => import.side_file(&percent_decode_str(uri).decode_utf8_lossy()),
            },
            _ => Ok(Cow::default()),
        };
        // All are tried, so that every missing file is asked for at once.
        let buffers: Vec<_> = document.buffers.iter().enumerate().map(read).collect();
        Ok(Self {
            document,
            buffers: buffers.into_iter().collect::<Result<_, _>>()?,
            unpacked: vec![OnceCell::new(); document.buffer_views.len()],
            unpacked_bytes: Cell::new(0),
        })
    }

    pub fn view(&self, index: usize) -> Result<&[u8], Problem> {
        let view = item(&self.document.buffer_views, "bufferViews", index)?;
        let bytes = match (&view.extensions.meshopt, self.unpacked[index].get()) {
            (None, _) => self.part(view.buffer, view.byte_offset, view.byte_length),
            (_, Some(bytes)) => Ok(&bytes[..]),
            (Some(packed), None) => {
                self.unpack(packed).map(|bytes| &self.unpacked[index].get_or_init(|| bytes)[..])
            }
        };
        bytes.map_err(|cause| Problem::new(format!("bufferViews[{index}]"), cause))
    }

    fn part(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8], String> {
        let bytes = &self.buffers[buffer];
        bytes.get(offset..offset.saturating_add(length)).ok_or_else(|| {
            format!(
                "it reaches past the {} bytes of buffers[{buffer}]; the data may be cut short",
                bytes.len()
            )
        })
    }

    fn unpack(&self, packed: &Compressed) -> Result<Vec<u8>, String> {
        let size = (packed.count as u64).saturating_mul(packed.byte_stride.max(4) as u64);
        self.unpacked_bytes.set(self.unpacked_bytes.get().saturating_add(size));
        if self.unpacked_bytes.get() > limits::FILE_BYTES {
            return Err("unpacked, the file is larger than the limit of 200 MB".to_owned());
        }
        let source = self.part(packed.buffer, packed.byte_offset, packed.byte_length)?;
        meshopt::decode(packed, source).ok_or_else(|| "its meshopt data is damaged".to_owned())
    }
}

fn embedded(data: &str) -> Option<Vec<u8>> {
    let (_, digits) = data.split_once(";base64,")?;
    STANDARD_NO_PAD.decode(digits.trim_end().trim_end_matches('=')).ok()
}
