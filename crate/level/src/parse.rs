//! From a level file's text to a valid [`Level`].

use std::collections::BTreeSet;

use crate::Gather;
use serde::Deserialize;

use crate::fields::canonical;
use crate::write::rejoin_merged_lines;
use crate::{FORMAT, Level, Problem, unknown_key};

/// More unknown keys than this are only counted.
const MOST_WARNINGS: usize = 20;

/// A valid level, and what its reader wants the user to know.
#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    pub level: Level,
    pub warnings: Vec<Problem>,
}

/// Reads a level file. Comments and trailing commas are allowed, since people write these by hand.
#[inline(never)]
pub fn parse(text: &str) -> Result<Loaded, Problem> {
    let mut loaded = read(text)?;
    name_entities(&mut loaded.level);
    loaded.level.validate()?;
    let steps = loaded.level.lesson.iter().flat_map(|lesson| lesson.steps.iter().enumerate());
    let changes = steps.filter_map(|(index, step)| Some((index, step.change.as_ref()?)));
    let misspelt =
        changes.flat_map(|(index, change)| change.unknown_keys(&format!("lesson.steps[{index}].change")));
    loaded.warnings.extend(misspelt.take(MOST_WARNINGS));
    Ok(loaded)
}

/// The level as it is written, which may not be valid.
pub(crate) fn read(text: &str) -> Result<Loaded, Problem> {
    let mut text = rejoin_merged_lines(text.trim_start_matches('\u{feff}'));
    // What cannot be stripped is left for the JSON reader, which names the line.
    json_strip_comments::strip(&mut text).ok();
    if text.trim().is_empty() {
        return Err(Problem::new("", "the file is empty"));
    }
    check_format(&text)?;

    let mut warnings = Vec::new();
    let mut unknown_keys = 0;
    let mut on_unknown = |path: serde_ignored::Path<'_>| {
        unknown_keys += 1;
        if unknown_keys <= MOST_WARNINGS {
            warnings.push(unknown_key::warning(&path));
        }
    };
    let mut json = serde_json::Deserializer::from_str(&text);
    let read = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut json, &mut on_unknown));
    let mut level: Level = read.map_err(|error| {
        let mut problem = explain_json(&error.path().to_string(), error.inner());
        // A missing key is usually a misspelt one.
        if let Some(warning) =
            warnings.last().filter(|last| last.place.starts_with(&error.path().to_string()))
        {
            problem.cause = format!("{} ({})", problem.cause, warning.cause);
        }
        problem
    })?;
    json.end().map_err(|error| explain_json("", &error))?;
    if unknown_keys > MOST_WARNINGS {
        warnings.push(Problem::new(
            "",
            format!("{} more unknown keys are ignored", unknown_keys - MOST_WARNINGS),
        ));
    }

    respell_types(&mut level);
    Ok(Loaded { level, warnings })
}

/// Runs first, because a newer format may fail to read in ways that would only confuse.
fn check_format(text: &str) -> Result<(), Problem> {
    #[derive(Deserialize)]
    struct Header {
        footfall: Option<f64>,
    }
    let not_a_level =
        || Problem::new("", "this is not a Footfall level: it must be a JSON object with \"footfall\": 1");
    if !text.trim_start().starts_with('{') {
        return Err(not_a_level());
    }
    match serde_json::from_str(text) {
        Ok(Header { footfall: None }) => Err(not_a_level()),
        Ok(Header { footfall: Some(format) }) if format > FORMAT.into() => Err(Problem::new(
            "footfall",
            format!(
                "this level is in format {format}, from a newer version of Footfall; this one reads format {FORMAT}. Update Footfall to open it"
            ),
        )),
        _ => Ok(()),
    }
}

/// Puts serde's message in a level designer's words.
pub fn explain_json(path: &str, error: &serde_json::Error) -> Problem {
    const PLAIN: [(&str, &str); 13] = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("floating point", "the number"),
        ("found sequence", "found a list"),
        ("found map", "found an object"),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number of 0 or more"),
        ("expected usize", "expected a whole number of 0 or more"),
        ("expected a boolean", "expected true or false"),
        ("missing field", "missing key"),
        ("duplicate field", "repeated key"),
        ("unknown variant", "unknown name"),
        ("number out of range", "the number is not finite"),
    ];
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let cause = if error.is_eof() {
        "the file ends too early; a bracket or quote is not closed".to_owned()
    } else {
        let message = message.strip_suffix(&position).unwrap_or(&message).replace('`', "\"");
        let message = message
            .replace("expected value", "expected a value, such as a finite number or text in double quotes");
        PLAIN.iter().fold(message, |message, (jargon, plain)| message.replace(jargon, plain))
    };
    let line = format!("line {}, column {}", error.line(), error.column());
    let path = path.trim_end_matches(['.', '?']);
    Problem::new(if path.is_empty() { line } else { format!("{path} ({line})") }, cause)
}

/// Lets `Final Goal` stand for `final_goal`.
fn respell_types(level: &mut Level) {
    let mut entities = std::mem::take(&mut level.entities);
    for kind in
        entities.iter_mut().flat_map(|entity| std::iter::once(&mut entity.kind).chain(&mut entity.also))
    {
        if !level.has_type(kind) && level.has_type(&canonical(kind)) {
            *kind = canonical(kind);
        }
    }
    level.entities = entities;
}

/// Gives each entity without an id one such as `enemy-2`.
fn name_entities(level: &mut Level) {
    let mut taken: BTreeSet<String> = level.entities.iter().map(|entity| entity.id.clone()).gather();
    for (index, entity) in level.entities.iter_mut().enumerate() {
        let mut number = index;
        while entity.id.is_empty() {
            number += 1;
            let id = format!("{}-{number}", entity.kind);
            if taken.insert(id.clone()) {
                entity.id = id;
            }
        }
    }
}
