//! The one way in for every kind of level file.

use footfall_level::{Choices, Level, Loaded, Problem, limits};

use crate::import::{Bundle, Files, Import, Imported, Input, Refusal};
use crate::{link, moving_ai, obj, text};

struct Reader {
    /// As in "this is a …".
    format: &'static str,
    is_one: fn(&Input) -> bool,
    read: fn(&Input, &mut Import) -> Result<Level, Problem>,
}

/// The first that knows a file reads it, so binary formats come first and loose ones last.
const READERS: &[Reader] = &[
    Reader { format: "Moving AI map", is_one: moving_ai::is_one, read: moving_ai::read },
    Reader { format: "Wavefront OBJ", is_one: obj::is_one, read: obj::read },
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

/// Reads a level file or any format that Footfall imports, told apart by content. Errors and warnings name the file.
pub fn open(
    file_name: &str,
    bytes: &[u8],
    files: &dyn Files,
    choices: &Choices,
) -> Result<Imported, Refusal> {
    let mut imported = read(&Input::new(file_name, bytes), files, choices)
        .map_err(|refusal| Refusal { problem: refusal.problem.within(file_name), ..refusal })?;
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
    if input.has_extension("json") || (input.is_json() && input.text().contains("\"footfall\"")) {
        let Loaded { level, warnings } = footfall_level::parse(input.text())?;
        return Ok(Imported { level, warnings, survey: None });
    }
    if link::is_mentioned(input) {
        return Ok(link::open_link(input.bytes)?);
    }
    let formats: Vec<&str> = READERS.iter().map(|reader| reader.format).collect();
    let cause =
        format!("this is not a file that Footfall reads: a level (.footfall.json), {}", formats.join(", "));
    Err(Problem::new("", cause).into())
}
