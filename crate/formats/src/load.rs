//! The one way in for every kind of level file.

use footfall_level::{Loaded, Problem, limits};

use crate::{moving_ai, obj, text};

/// Refuses a file past the limit. Call it before reading one.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > limits::FILE_BYTES {
        return Err(Problem::new("", "the file is larger than the limit of 200 MB"));
    }
    Ok(())
}

/// Reads a level file, a Wavefront OBJ or a Moving AI map, told apart by content. Errors and warnings name the file.
pub fn load(file_name: &str, bytes: &[u8]) -> Result<Loaded, Problem> {
    let mut loaded = read(file_name, bytes).map_err(|problem| problem.within(file_name))?;
    loaded.warnings = loaded.warnings.into_iter().map(|warning| warning.within(file_name)).collect();
    Ok(loaded)
}

fn read(file_name: &str, bytes: &[u8]) -> Result<Loaded, Problem> {
    check_size(bytes.len() as u64)?;
    let text = text::decode(bytes);
    let base_name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    let (stem, extension) = base_name.rsplit_once('.').unwrap_or((base_name, ""));
    let is_named = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let Some((_, first_line)) = text::lines(&text).next() else {
        return Err(Problem::new("", "the file is empty"));
    };

    let is_json = first_line.starts_with(['{', '[', '/']);
    let mut loaded = if moving_ai::is_one(&text) {
        moving_ai::read(&text)?
    } else if obj::is_one(&text) || (is_named("obj") && !is_json) {
        obj::read(&text)?
    } else if is_named("json") || (is_json && text.contains("\"footfall\"")) {
        return footfall_level::parse(&text);
    } else {
        return Err(Problem::new(
            "",
            "this is not a file that Footfall reads: a level (.footfall.json), a Wavefront OBJ or a Moving AI map",
        ));
    };
    stem.clone_into(&mut loaded.level.name);
    loaded.level.validate()?;
    Ok(loaded)
}
