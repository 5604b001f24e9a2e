//! From bytes to text, however the file was saved.

use std::borrow::Cow;

/// Reads UTF-8 and UTF-16, with or without a byte-order mark. Anything else is taken as Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks::<2>().0.iter().map(|&pair| unit(pair));
        Cow::Owned(
            char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        )
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => decode_bytewise(rest),
        // Every format here begins with plain ASCII, which UTF-16 pads with zeros.
        [1..=127, 0, 1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => decode_bytewise(bytes),
    }
}

fn decode_bytewise(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| Cow::Owned(bytes.iter().map(|&byte| char::from(byte)).collect()), Cow::Borrowed)
}

/// The lines that are not blank, trimmed, each with its number from 1. Any of LF, CRLF and CR ends one.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    indented_lines(text).map(|(number, line)| (number, line.trim_start_matches(is_padding)))
}

/// Joined files carry a byte-order mark in the middle, DOS ones end with Ctrl+Z, and some pad with NUL.
pub(crate) fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || "\u{feff}\u{1a}\0".contains(letter)
}

/// The same, but each keeps the space that it begins with.
pub(crate) fn indented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let trimmed = all.map(|line| line.trim_start_matches('\u{feff}').trim_end_matches(is_padding));
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// A user's text, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("\"{start}{}\"", if start.len() < text.len() { "…" } else { "" })
}
