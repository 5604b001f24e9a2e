//! Puppitor's files: rules for a character's moods, affect vectors and key maps.

mod companions;
mod edit;
mod ordered;
mod rules;

use footfall_level::{Problem, limits};

pub use companions::{Kind, read_keys, read_start};
pub use edit::{MoodEdit, MoodPart, edit};
pub use rules::{RuleFile, read};

/// The text of any of these files, however it was saved.
pub fn text(bytes: &[u8]) -> Result<String, Problem> {
    check_size(bytes.len())?;
    Ok(crate::text::decode(bytes).into_owned())
}

pub fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes > limits::RULE_FILE_BYTES {
        return Err(Problem::new("", limits::too_many("bytes for a Puppitor file", limits::RULE_FILE_BYTES)));
    }
    Ok(())
}
