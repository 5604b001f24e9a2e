//! The file being read.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::files::base_name;
use crate::text;

pub struct Input<'a> {
    /// Without folders.
    pub name: &'a str,
    pub bytes: &'a [u8],
    text: OnceCell<Cow<'a, str>>,
}

impl<'a> Input<'a> {
    pub fn new(path: &'a str, bytes: &'a [u8]) -> Self {
        Self { name: base_name(path), bytes, text: OnceCell::new() }
    }

    /// Its text in any encoding, decoded once.
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| text::decode(self.bytes))
    }

    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(self.name, |(stem, _)| stem)
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
    }

    /// Whether it begins as JSON does, or with a comment.
    pub fn is_json(&self) -> bool {
        self.text().trim_start().starts_with(['{', '[', '/'])
    }
}
