//! Reading and writing files, with errors that name them.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use footfall_formats::import::{Folder, Imported};
use footfall_level::{Choices, Loaded, Problem, limits};

use crate::import_flags::ImportFlags;
use crate::link;

/// What messages call a LEVEL argument.
pub fn name(path: &Path) -> String {
    link::typed(path).map_or_else(|| path.display().to_string(), |_| "the link".to_owned())
}

/// Puts a problem inside the file that it concerns.
pub fn within(path: &Path) -> impl Fn(Problem) -> Problem {
    move |problem| problem.within(&name(path))
}

fn failure(path: &Path, action: &str, error: &io::Error) -> Problem {
    let why = match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    Problem::new(path.display().to_string(), format!("cannot be {action}: {why}"))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| failure(path, "read", &error);
    let file = File::open(path).map_err(unreadable)?;
    footfall_formats::check_size(file.metadata().map_err(unreadable)?.len()).map_err(within(path))?;
    // A pipe has no size until it has been read.
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    footfall_formats::check_size(bytes.len() as u64).map_err(within(path))?;
    Ok(bytes)
}

/// Reads a LEVEL argument. Side files come from beside it.
pub fn load(path: &Path, flags: &ImportFlags) -> Result<Loaded, Problem> {
    flags.tuning.apply(open(path, &flags.choices(&Choices::default())?)?.into_loaded())
}

/// The level file at `level`, with what it took from its source replaced by the file at `path`.
pub fn update(level: &Path, path: &Path, flags: &ImportFlags) -> Result<Loaded, Problem> {
    let Imported { level: current, survey, .. } = open(level, &Choices::default())?;
    let source = current.source.as_ref().filter(|_| survey.is_none());
    let unimported = || within(level)(Problem::new("", "only a level that was imported can be updated"));
    let Loaded { level: fresh, mut warnings } =
        open(path, &flags.choices(&source.ok_or_else(unimported)?.choices)?)?.into_loaded();
    let updated = footfall_formats::import::update(&current, fresh).map_err(within(level))?;
    warnings.extend(updated.warnings.into_iter().map(within(level)));
    flags.tuning.apply(Loaded { warnings, ..updated })
}

pub fn open(path: &Path, choices: &Choices) -> Result<Imported, Problem> {
    if let Some(text) = link::typed(path) {
        return footfall_formats::open_link(text);
    }
    let folder = Folder(path.parent().unwrap_or(path).to_owned());
    Ok(footfall_formats::open(&path.display().to_string(), &read(path)?, &folder, choices)?)
}

pub fn make_folder(path: &Path) -> Result<(), Problem> {
    std::fs::create_dir_all(path).map_err(|error| failure(path, "made a folder", &error))
}

/// A file being written.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
}

impl Output {
    /// Refuses to write over any of `taken`, and joins them.
    pub fn create(path: &Path, taken: &mut Vec<PathBuf>) -> Result<Self, Problem> {
        let real = |path: &Path| path.canonicalize().ok().filter(|real| real.is_file());
        if real(path).is_some() && taken.iter().any(|other| real(other) == real(path)) {
            return Err(Problem::new(
                path.display().to_string(),
                "this command already reads or writes that file; choose another name",
            ));
        }
        taken.push(path.to_owned());
        let file = File::create(path).map_err(|error| failure(path, "written", &error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file) })
    }

    /// The same for a flag that may have been left out.
    pub fn wanted(path: &Option<PathBuf>, taken: &mut Vec<PathBuf>) -> Result<Option<Self>, Problem> {
        path.as_deref().map(|path| Self::create(path, taken)).transpose()
    }

    pub fn write(
        &mut self,
        content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Problem> {
        content(&mut self.writer)
            .and_then(|()| self.writer.flush())
            .map_err(|error| failure(&self.path, "written", &error))
    }
}
