//! An import as the page shows it: the level, ready to run, or why there is none.

use footfall_level::{Choices, Level, Loaded, Problem};
use footfall_world::solid::solids;
use schemars::JsonSchema;
use serde::Serialize;

use super::fingerprint::hash;
use super::{Bundle, Imported, Refusal, Survey, update};

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Preview {
    /// The path of the file that was read, and of all that could be.
    pub file: String,
    pub files: Vec<String>,
    /// The level file's text.
    pub level: Option<String>,
    pub warnings: Vec<Problem>,
    /// Absent for a Footfall level, and for a file of no known format.
    pub survey: Option<Survey>,
    pub refusal: Option<Problem>,
    /// The side files to ask for.
    pub missing: Vec<String>,
}

impl Preview {
    /// Reads `path`, or the likeliest file. With the text of a `current` level, the result is that level, updated.
    pub fn new(
        bundle: &Bundle,
        path: Option<String>,
        choices: &Choices,
        current: Option<&str>,
    ) -> Result<Self, Problem> {
        let file = path.map_or_else(|| bundle.choose(&mut None), Ok)?;
        let opened = bundle.open(&file, choices);
        let mut preview = Self { file, files: bundle.levels(), ..Self::default() };
        match opened {
            Ok(Imported { level, warnings, survey }) => {
                (preview.warnings, preview.survey) = (warnings, survey);
                match ready(level, current, &mut preview.warnings) {
                    Ok(level) => preview.level = Some(level.to_text()),
                    Err(problem) => preview.refusal = Some(problem),
                }
            }
            Err(Refusal { problem, missing, survey }) => {
                (preview.refusal, preview.missing, preview.survey) =
                    (Some(problem), missing, survey.map(|own| *own));
            }
        }
        Ok(preview)
    }
}

fn ready(mut level: Level, current: Option<&str>, warnings: &mut Vec<Problem>) -> Result<Level, Problem> {
    // What cannot be drawn is refused. A level that only cannot be walked opens, and its run says why.
    solids(&level.blocks)?;
    let notice = footfall_sim::choose_start(&mut level).unwrap_or_else(Some);
    if let Some(source) = level.source.as_mut().filter(|_| notice.is_some()) {
        // Not the user's choice, so an update may move it.
        source.gave.insert("start".to_owned(), hash(&level.start));
    }
    warnings.extend(notice);
    let Some(current) = current else { return Ok(level) };
    let Loaded { level, warnings: kept } = update(&footfall_level::parse(current)?.level, level)?;
    warnings.extend(kept);
    Ok(level)
}
