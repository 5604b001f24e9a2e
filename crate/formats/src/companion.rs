//! Files that go with a level instead of being one: recorded walks, and the tables of PathOS.

use footfall_analysis::{People, PersonWalk, settle};
use footfall_level::{Level, Problem};
use serde::Serialize;

use crate::pathos::weights::Weights;
use crate::pathos::{batch, log, profiles, weights};
use crate::{check_size, text, traces};

/// Bytes at the start of a file that tell its kind.
pub const TELLING_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Log,
    Traces,
    Weights,
    Profiles,
    /// A batch, which [`batch::read`] reads.
    Players,
}

impl Kind {
    /// Tells by content.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = text::decode(&bytes[..bytes.len().min(TELLING_BYTES)]);
        if text.trim_start().starts_with(['{', '[', '<', '/'])
            || bytes.starts_with(b"glTF")
            || bytes.starts_with(b"PK\x03")
        {
            return profiles::is_one(&text).then_some(Self::Profiles);
        }
        (log::table(&text).map(|_| Self::Log))
            .or_else(|| traces::table(&text).map(|_| Self::Traces))
            .or_else(|| weights::table(&text).map(|_| Self::Weights))
            .or_else(|| batch::table(&text).map(|_| Self::Players))
    }

    /// As in "this is …".
    pub fn description(self) -> &'static str {
        match self {
            Self::Log => "a PathOS log",
            Self::Traces => "a table of walks",
            Self::Weights => "a PathOS table of weights",
            Self::Profiles => "a file of PathOS profiles",
            Self::Players => "a table of players",
        }
    }
}

/// Gives a valid level a file's weights or profiles, and says what changed.
pub fn tune(level: &mut Level, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Vec<String>, Problem> {
    check_size(bytes.len() as u64)?;
    let text = text::decode(bytes);
    if Kind::of(bytes) == Some(Kind::Profiles) {
        return Ok(profiles::apply(&profiles::read(&text)?, level));
    }
    let wanted =
        "PathOS weights, with a row for each motive below a row of types such as ET_POI, or PathOS profiles";
    let table = weights::table(&text).ok_or_else(|| mistaken(bytes, wanted))?;
    Ok(Weights::from_table(&table, warnings)?.apply(level))
}

/// The walks of a table or a log, as they were recorded. `path` names those that the file does not.
pub fn read_walks(
    level: &Level,
    path: &str,
    bytes: &[u8],
    warnings: &mut Vec<Problem>,
) -> Result<Vec<PersonWalk>, Problem> {
    check_size(bytes.len() as u64)?;
    let text = text::decode(bytes);
    let mut parts = path.rsplit(['/', '\\']);
    let name = parts.next().unwrap_or(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if let Some(table) = log::table(&text) {
        // PathOS numbers the logs of every batch from 0, so only their folders tell them apart.
        let folder =
            parts.next().filter(|folder| stem.starts_with("agent-") && !folder.trim_matches('.').is_empty());
        return log::read(
            &table,
            &folder.map_or(stem.to_owned(), |folder| format!("{stem}, {folder}")),
            warnings,
        );
    }
    let wanted = "a PathOS log, or a table with columns such as agent, time, x, y and z";
    traces::read(&traces::table(&text).ok_or_else(|| mistaken(bytes, wanted))?, stem, &level.player, warnings)
}

/// Fits walks to their level, and says what is amiss.
pub fn settled(people: People, level: &Level, warnings: &mut Vec<Problem>) -> Result<People, Problem> {
    let mut walks = people.into_walks();
    warnings.extend(settle(&mut walks, level)?);
    let mut people = People::default();
    people.add(walks)?;
    Ok(people)
}

fn mistaken(bytes: &[u8], wanted: &str) -> Problem {
    let found = match Kind::of(bytes) {
        Some(kind) => format!("this is {}", kind.description()),
        None if text::lines(&text::decode(bytes)).next().is_none() => "the file is empty".to_owned(),
        None => "no header is recognised".to_owned(),
    };
    Problem::new("", format!("{found}; it should be {wanted}"))
}
