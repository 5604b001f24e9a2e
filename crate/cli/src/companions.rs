//! Files that go with a level: PathOS weights and profiles, and recorded walks.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use footfall_analysis::{People, PeopleFigures, Summary};
use footfall_formats::companion;
use footfall_level::{Level, Loaded, Problem};

use crate::{files, link};

/// Folders within folders. A link may lead round in a circle.
const DEEPEST: usize = 8;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Tuning {
    /// Use a PathOS table of weights
    #[arg(long, value_name = "F.csv")]
    weights: Option<PathBuf>,
    /// Add the profiles of a PathOS file, for --profile to choose from
    #[arg(long, value_name = "F.profiles")]
    profiles: Option<PathBuf>,
}

impl Tuning {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.weights.iter().chain(&self.profiles)
    }

    pub fn apply(&self, mut loaded: Loaded) -> Result<Loaded, Problem> {
        for path in self.paths() {
            let mut warnings = Vec::new();
            companion::tune(&mut loaded.level, &files::read(path)?, &mut warnings)
                .map_err(files::within(path))?;
            loaded.warnings.extend(warnings.into_iter().map(files::within(path)));
        }
        Ok(loaded)
    }
}

/// Reads links, files, zips and folders of walks. Each file joins `taken`, so that no output is written over it.
pub fn read_walks(
    paths: &[PathBuf],
    level: &Level,
    warnings: &mut Vec<Problem>,
    taken: &mut Vec<PathBuf>,
) -> Result<People, Problem> {
    let mut people = People::default();
    for (number, given) in (1..).zip(paths) {
        if let Some(text) = link::typed(given) {
            companion::add_walks(&mut people, level, &format!("link {number} of the walks"), text, warnings)?;
            continue;
        }
        let before = taken.len();
        for path in files_in(given, DEEPEST) {
            let bytes = files::read(&path)?;
            if given.is_dir() && !companion::holds_walks(&bytes) {
                warnings.push(Problem::new(path.display().to_string(), "it holds no walks, and is left out"));
                continue;
            }
            companion::add_walks(&mut people, level, &path.display().to_string(), &bytes, warnings)?;
            taken.push(path);
        }
        if taken.len() == before {
            return Err(Problem::new(given.display().to_string(), "this folder has no file of walks"));
        }
    }
    companion::settled(people, level, warnings)
}

fn files_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(
        |path| if path.is_dir() { depth > 0 } else { companion::may_hold_walks(&path.to_string_lossy()) },
    );
    // Shorter names first, so that agent-2 comes before agent-10.
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    paths.iter().flat_map(|path| files_in(path, depth.saturating_sub(1))).collect()
}

pub fn describe(people: &PeopleFigures, summary: &Summary, mean_metres: Option<f64>) -> String {
    let mut text = format!("  {:24}{:>10}{:>11}\n", "", "people", "simulated");
    for (name, values) in people.beside(summary, mean_metres) {
        let [theirs, ours] = values
            .map(|value| value.map_or("-".to_owned(), |value| ((value * 10.0).round() / 10.0).to_string()));
        writeln!(text, "  {:24}{theirs:>10}{ours:>11}", name.to_lowercase()).ok();
    }
    text
}
