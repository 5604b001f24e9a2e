//! The one way in for every kind of level file.

use footfall_level::{Choices, Level, Loaded, Problem, limits};

use crate::import::{Bundle, Files, Import, Imported, Input, Refusal, is_zip};
use crate::{companion, gltf, ldtk, link, moving_ai, obj, quake, text, text_grid, tiled};

struct Reader {
    /// As in "this is a …".
    format: &'static str,
    is_one: fn(&Input) -> bool,
    read: fn(&Input, &mut Import) -> Result<Level, Problem>,
}

const GRID: &str = "text grid";

/// The first that knows a file reads it, so binary formats come first and loose ones last.
const READERS: &[Reader] = &[
    Reader { format: "glTF model", is_one: gltf::is_one, read: gltf::read },
    Reader { format: "Tiled map", is_one: tiled::is_one, read: tiled::read },
    Reader { format: "LDtk project", is_one: ldtk::is_one, read: ldtk::read },
    Reader { format: "Quake map", is_one: quake::is_one, read: quake::read },
    Reader { format: "Moving AI map", is_one: moving_ai::is_one, read: moving_ai::read },
    Reader { format: "Wavefront OBJ", is_one: obj::is_one, read: obj::read },
    Reader { format: GRID, is_one: text_grid::is_one, read: text_grid::read },
];

/// Refuses a file past the limit. Call it before reading one.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > limits::FILE_BYTES {
        return Err(Problem::new("", "the file is larger than the limit of 200 MB"));
    }
    Ok(())
}

/// As [`open`], with no side files and no choices.
pub fn load(file_name: &str, bytes: &[u8]) -> Result<Loaded, Problem> {
    Ok(open(file_name, bytes, &Bundle::default(), &Choices::default())?.into_loaded())
}

/// Reads a level file, any format that Footfall imports, or a zip of one, told apart by content. Errors and warnings
/// name the file.
pub fn open(
    file_name: &str,
    bytes: &[u8],
    files: &dyn Files,
    choices: &Choices,
) -> Result<Imported, Refusal> {
    if !is_zip(bytes) {
        return open_file(file_name, bytes, files, choices);
    }
    let unzipped = || {
        let (mut bundle, mut choices) = (Bundle::default(), choices.clone());
        check_size(bytes.len() as u64).and_then(|()| bundle.unzip(bytes))?;
        let (is_asked, levels) = (choices.level.is_some(), bundle.levels());
        let mut imported = bundle.open(&bundle.choose(&mut choices.level)?, &choices)?;
        if levels.len() > 1 && !is_asked {
            let cause = format!("it holds {} levels, and this is the first, {}", levels.len(), levels[0]);
            imported.warnings.push(Problem::new("", cause));
        }
        Ok(imported)
    };
    within(file_name, unzipped())
}

pub(crate) fn open_file(
    name: &str,
    bytes: &[u8],
    files: &dyn Files,
    choices: &Choices,
) -> Result<Imported, Refusal> {
    within(name, read(&Input::new(name, bytes), files, choices))
}

/// How surely a file among several is the one to open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Import,
    Level,
    /// It may be a part of another, or only look like a level.
    Doubtful,
}

pub(crate) fn rank(input: &Input) -> Option<Rank> {
    match READERS.iter().find(|reader| (reader.is_one)(input)) {
        Some(reader) if reader.format == GRID || ldtk::is_part(input) => Some(Rank::Doubtful),
        Some(_) => Some(Rank::Import),
        None => is_level(input).then_some(Rank::Level),
    }
}

fn is_level(input: &Input) -> bool {
    input.is_json() && input.text().contains("\"footfall\"")
}

fn within(file_name: &str, read: Result<Imported, Refusal>) -> Result<Imported, Refusal> {
    let mut imported =
        read.map_err(|refusal| Refusal { problem: refusal.problem.within(file_name), ..refusal })?;
    imported.warnings = imported.warnings.into_iter().map(|warning| warning.within(file_name)).collect();
    Ok(imported)
}

fn read(input: &Input, files: &dyn Files, choices: &Choices) -> Result<Imported, Refusal> {
    check_size(input.bytes.len() as u64)?;
    if footfall_link::is_link_file(input.bytes) {
        return Ok(link::open_link(input.bytes)?);
    }
    if let Some(reader) = READERS.iter().find(|reader| (reader.is_one)(input)) {
        let mut import = Import::new(reader.format, files, choices)?;
        let level = (reader.read)(input, &mut import);
        return import.finish(input, level);
    }
    if text::lines(input.text()).next().is_none() {
        return Err(Problem::new("", "the file is empty").into());
    }
    if input.has_extension("json") || is_level(input) {
        let Loaded { level, warnings } = footfall_level::parse(input.text())?;
        return Ok(Imported { level, warnings, survey: None });
    }
    if link::is_mentioned(input) {
        return Ok(link::open_link(input.bytes)?);
    }
    if let Some(kind) = companion::Kind::of(input.bytes) {
        let cause = format!("this is {}, which goes with a level but is not one", kind.description());
        return Err(Problem::new("", cause).into());
    }
    let formats: Vec<&str> = READERS.iter().map(|reader| reader.format).collect();
    let hint =
        if companion::is_table(input.name) { ". A grid has only its rows, with no title above" } else { "" };
    let cause = format!(
        "this is not a file that Footfall reads: a level (.footfall.json), {}{hint}",
        formats.join(", ")
    );
    Err(Problem::new("", cause).into())
}
