//! Side files, found by the names that another file gives them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use footfall_level::Problem;

use crate::check_size;

/// Where side files come from.
pub trait Files {
    /// `path` is relative to the main file, with `/` between its parts. Letter case and lost folders are forgiven.
    fn read(&self, path: &str) -> Option<Result<Cow<'_, [u8]>, Problem>>;
}

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The path of what `file` calls `name`. An absolute path belongs to another machine, so only its last part counts.
pub fn beside(file: &str, name: &str) -> String {
    let is_absolute = name.starts_with(['/', '\\']) || name.contains(':');
    let folder = &file[..file.len() - base_name(file).len()];
    let name = if is_absolute { base_name(name) } else { name };
    let mut parts = Vec::new();
    for part in folder.split(['/', '\\']).chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The main file's folder on a disk.
pub struct Folder(pub PathBuf);

impl Folder {
    fn find(&self, parts: &[&str]) -> Option<PathBuf> {
        let child = |folder: PathBuf, name: &&str| {
            let is_named = |path: &PathBuf| {
                path.file_name()
                    .is_some_and(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
            };
            let alike = || folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_named).min();
            Some(folder.join(name)).filter(|path| path.exists()).or_else(alike)
        };
        parts.iter().try_fold(Path::new(".").join(&self.0), child).filter(|path| path.is_file())
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Option<Result<Cow<'_, [u8]>, Problem>> {
        let parts: Vec<&str> = path.split('/').collect();
        let found = (0..parts.len()).find_map(|lost| self.find(&parts[lost..]))?;
        let unreadable = |error| Problem::new("", format!("cannot be read: {error}"));
        let size = found.metadata().map_err(unreadable).and_then(|facts| check_size(facts.len()));
        Some(size.and_then(|()| std::fs::read(&found).map(Cow::Owned).map_err(unreadable)))
    }
}
