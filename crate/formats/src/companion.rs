//! Files that go with a level instead of being one: recorded walks, and the tables of PathOS.

use std::io::{Cursor, Read};

use footfall_analysis::{People, PersonWalk, settle};
use footfall_level::{Level, Problem};
use serde::Serialize;

use crate::import::{Bundle, Input, is_zip};
use crate::pathos::weights::Weights;
use crate::pathos::{batch, log, profiles, weights};
use crate::{check_size, sent_walks, text, traces};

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
        if text.trim_start().starts_with(['{', '[', '<', '/']) || bytes.starts_with(b"glTF") || is_zip(bytes)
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

/// The walks of a table, a log or some links, as they were recorded. `path` names those that the file does not.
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
    if let Some(table) = traces::table(&text) {
        return traces::read(&table, stem, &level.player, warnings);
    }
    if footfall_link::find(bytes).next().is_some() {
        return sent_walks::read(level, bytes, warnings);
    }
    Err(mistaken(
        bytes,
        "a walk's link, a PathOS log, or a table with columns such as agent, time, x, y and z",
    ))
}

/// Tells by content.
pub fn holds_walks(bytes: &[u8]) -> bool {
    matches!(Kind::of(bytes), Some(Kind::Log | Kind::Traces)) || sent_walks::are_in(bytes)
}

/// Adds the walks of a file, or of a zip of files: all of them, or none. Errors and warnings name the file.
pub fn add_walks(
    people: &mut People,
    level: &Level,
    path: &str,
    bytes: &[u8],
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let mut own = Vec::new();
    let walks = if is_zip(bytes) {
        read_zip(level, bytes, &mut own)
    } else {
        read_walks(level, path, bytes, &mut own)
    };
    walks.and_then(|walks| people.add(walks)).map_err(|problem| problem.within(path))?;
    warnings.extend(own.into_iter().map(|warning| warning.within(path)));
    Ok(())
}

/// Whether a zip holds only tables and text, and the first is of walks. It unpacks next to nothing.
pub fn is_zip_of_walks(bytes: &[u8]) -> bool {
    let first_start = || {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        let mut tables = Vec::new();
        for index in 0..zip.len() {
            let name = String::from_utf8_lossy(zip.by_index_raw(index).ok()?.name_raw()).into_owned();
            if !name.ends_with('/') && Bundle::wants(&name) {
                tables.push(may_hold_walks(&name).then_some(index)?);
            }
        }
        let mut start = Vec::new();
        zip.by_index(*tables.first()?).ok()?.take(TELLING_BYTES as u64).read_to_end(&mut start).ok()?;
        Some(start)
    };
    first_start().is_some_and(|start| holds_walks(&start))
}

/// By its name, for a file among many.
pub fn may_hold_walks(path: &str) -> bool {
    is_table(path) || Input::new(path, &[]).has_extension("txt")
}

pub(crate) fn is_table(path: &str) -> bool {
    ["csv", "tsv"].iter().any(|extension| Input::new(path, &[]).has_extension(extension))
}

fn read_zip(level: &Level, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Vec<PersonWalk>, Problem> {
    let (mut bundle, mut people) = (Bundle::default(), People::default());
    bundle.unzip(bytes)?;
    let mut files: Vec<_> = bundle.into_files().filter(|(_, bytes)| !is_zip(bytes)).collect();
    files.retain(|(path, bytes)| is_table(path) || (may_hold_walks(path) && holds_walks(bytes)));
    // Shorter names first, so that agent-2 comes before agent-10.
    files.sort_by_key(|(path, _)| path.len());
    files.iter().try_for_each(|(path, bytes)| add_walks(&mut people, level, path, bytes, warnings))?;
    if files.is_empty() {
        Err(Problem::new("", "this zip has no file of walks"))
    } else {
        Ok(people.into_walks())
    }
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
