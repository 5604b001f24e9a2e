//! Files in memory: those dropped together, or those of a zip.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use footfall_level::{Choices, Problem, limits};

use super::context::find_level;
use super::files::base_name;
use super::{Files, Imported, Input, Refusal, beside};
use crate::load::{Rank, rank};
use crate::text_grid::read_legend;

const MOST_FILES: usize = 20_000;
/// What a project's folder holds besides its levels. These are never read.
const MEDIA: &str = "png jpg jpeg gif webp bmp tga tif tiff psd ase aseprite dds ktx ktx2 exr hdr svg wad mtl wav ogg mp3 \
    flac mp4 webm ttf otf blend fbx bsp pdf exe dll";

#[derive(Clone, Debug, Default)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

impl Bundle {
    /// Whether a file among many could matter: it is not a picture, a sound or a hidden file.
    pub fn wants(path: &str) -> bool {
        let is_hidden = |part: &str| part == "__MACOSX" || (part.starts_with('.') && !part.ends_with('.'));
        let input = Input::new(path, &[]);
        !path.split(['/', '\\']).any(is_hidden)
            && !MEDIA.split_whitespace().any(|media| input.has_extension(media))
    }

    /// It takes the place of a file with the same path.
    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(beside("", &path.trim_start_matches(['/', '\\']).replace(':', "_")), bytes);
    }

    /// Refuses `bytes` more, if they would pass the limit.
    pub fn check_room(&self, bytes: u64) -> Result<(), Problem> {
        let held: u64 = self.files.values().map(|file| file.len() as u64).sum();
        match held {
            0 => crate::check_size(bytes),
            _ if held.saturating_add(bytes) <= limits::FILE_BYTES => Ok(()),
            _ => Err(Problem::new("", "the files together are larger than the limit of 200 MB")),
        }
    }

    /// Adds a file, or the files of a zip.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        if is_zip(&bytes) {
            return self.unzip(&bytes);
        }
        self.insert(path, bytes);
        Ok(())
    }

    pub(crate) fn unzip(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let damaged =
            |error: &dyn std::fmt::Display| Problem::new("", format!("the zip cannot be read: {error}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
        if zip.len() > MOST_FILES {
            return Err(Problem::new("", limits::too_many("files", MOST_FILES)));
        }
        let mut wanted = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if !entry.is_dir() && Self::wants(&name) {
                wanted.push((index, name, entry.size()));
            }
        }
        let total = wanted.iter().fold(0_u64, |total, (_, _, size)| total.saturating_add(*size));
        self.check_room(total)
            .map_err(|_| Problem::new("", "unpacked, it is larger than the limit of 200 MB"))?;
        for (index, name, size) in wanted {
            let entry = zip.by_index(index).map_err(|error| damaged(&error).within(&name))?;
            let mut file = Vec::with_capacity(size as usize + 1);
            entry.take(size + 1).read_to_end(&mut file).map_err(|error| damaged(&error).within(&name))?;
            if file.len() as u64 != size {
                return Err(damaged(&"a file is not of the size that it declares").within(&name));
            }
            self.insert(&name, file);
        }
        Ok(())
    }

    pub(crate) fn into_files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.files.into_iter()
    }

    /// The paths of the files that are levels. Those nearest the top come first.
    pub fn levels(&self) -> Vec<String> {
        let ranked =
            self.files.iter().filter_map(|(path, bytes)| Some((rank(&Input::new(path, bytes))?, path)));
        let mut ranked: Vec<(Rank, &String)> = ranked.collect();
        ranked.sort_by_key(|&(rank, path)| (rank, path.matches('/').count()));
        let has_sure = ranked.first().is_some_and(|(rank, _)| *rank != Rank::Doubtful);
        ranked.retain(|(rank, _)| *rank != Rank::Doubtful || !has_sure);
        ranked.into_iter().map(|(_, path)| path.clone()).collect()
    }

    /// What its legend files say.
    pub fn legend(&self) -> BTreeMap<String, String> {
        let legends: Vec<_> = self.files.values().filter_map(|bytes| read_legend(bytes).ok()).collect();
        // Several legends are of several games.
        <[_; 1]>::try_from(legends).map(|[only]| only).unwrap_or_default()
    }

    /// Opens one of its files, with the others as side files.
    pub fn open(&self, path: &str, choices: &Choices) -> Result<Imported, Refusal> {
        struct Around<'a>(&'a Bundle, &'a str);
        impl Files for Around<'_> {
            fn read(&self, path: &str) -> Option<Result<Cow<'_, [u8]>, Problem>> {
                self.0.read(&beside(self.1, path))
            }
        }
        let bytes = self.read(path).ok_or_else(|| Problem::new(path, "there is no such file"))??;
        let mut choices = choices.clone();
        if crate::text_grid::is_one(&Input::new(path, &bytes)) {
            choices.legend = self.legend().into_iter().chain(choices.legend).collect();
        }
        crate::load::open_file(path, &bytes, &Around(self, path), &choices)
    }

    /// The file to open. With several, `level` may name one, and is then used up.
    pub fn choose(&self, level: &mut Option<String>) -> Result<String, Problem> {
        let mut paths = self.levels();
        if paths.is_empty() {
            // A lone file says for itself what is wrong with it.
            let lone = self.files.keys().next().filter(|_| self.files.len() == 1);
            return lone
                .cloned()
                .ok_or_else(|| Problem::new("", "none of the files is a level that Footfall reads"));
        }
        let stems: Vec<String> =
            paths.iter().map(|path| Input::new(base_name(path), &[]).stem().to_owned()).collect();
        let index = match level.as_deref().filter(|_| paths.len() > 1) {
            Some(wanted) => find_level(&stems, wanted).or_else(|_| find_level(&paths, wanted))?,
            None => return Ok(paths.swap_remove(0)),
        };
        *level = None;
        Ok(paths.swap_remove(index))
    }
}

impl Files for Bundle {
    fn read(&self, path: &str) -> Option<Result<Cow<'_, [u8]>, Problem>> {
        let wanted = path.to_lowercase();
        let likeness = |own: &str| {
            let lower = own.to_lowercase();
            let shared = lower.rsplit('/').zip(wanted.rsplit('/')).take_while(|(a, b)| a == b).count();
            (shared, lower == wanted)
        };
        let alike = || {
            let best = self.files.iter().max_by_key(|(own, _)| likeness(own));
            best.filter(|(own, _)| likeness(own).0 > 0).map(|(_, bytes)| bytes)
        };
        self.files.get(path).or_else(alike).map(|bytes| Ok(Cow::Borrowed(&bytes[..])))
    }
}
