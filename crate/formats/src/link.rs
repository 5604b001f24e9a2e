//! A file that holds a share link.

use footfall_level::Problem;
use footfall_link::{Opened, find, find_one};

use crate::import::{Imported, Input};

/// Bytes. A message or a shortcut that holds a link is no longer.
const LONGEST_MENTION: usize = 1_000_000;

/// For a file of no other format, such as a saved message.
pub(crate) fn is_mentioned(input: &Input) -> bool {
    input.bytes.len() <= LONGEST_MENTION && find(input.bytes).next().is_some()
}

/// The level of the first link in some text.
pub fn open_link(text: &[u8]) -> Result<Imported, Problem> {
    let Opened { level, warnings, .. } = find_one(text)?.open()?;
    Ok(Imported { level, warnings, survey: None })
}
