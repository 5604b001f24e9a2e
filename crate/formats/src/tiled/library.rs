//! What a map refers to: its tilesets and templates, which may be files of their own.

use std::collections::BTreeMap;
use std::rc::Rc;

use footfall_level::Problem;
use glam::DVec2;
use serde::de::DeserializeOwned;

use super::data::FLIPS;
use super::model::{Layer, Object, Template, Tile, Tileset};
use super::xml;
use crate::import::{Import, beside};
use crate::{json, text};

#[derive(Default)]
pub(super) struct Set {
    alignment: String,
    tiles: BTreeMap<u32, Tile>,
}

impl Set {
    fn new(tileset: &Tileset) -> Rc<Self> {
        let tiles = tileset.tiles.iter().map(|tile| (tile.id, tile.clone())).collect();
        Rc::new(Self { alignment: tileset.objectalignment.clone(), tiles })
    }
}

/// Tilesets by the number of their first tile.
#[derive(Default)]
pub(super) struct Sets(BTreeMap<u32, Rc<Set>>);

impl Sets {
    fn set(&self, gid: u32) -> Option<(u32, &Set)> {
        let gid = gid & !FLIPS;
        self.0.range(..=gid).next_back().map(|(first, set)| (gid - first, &**set))
    }

    /// What its tileset says of a tile, if anything.
    pub fn tile(&self, gid: u32) -> Option<&Tile> {
        self.set(gid).and_then(|(id, set)| set.tiles.get(&id))
    }

    /// The point of a tile object that its position gives, as shares of its size from the top left.
    pub fn anchor(&self, gid: u32, is_isometric: bool) -> DVec2 {
        let usual = if is_isometric { "bottom" } else { "bottomleft" };
        let own = self.set(gid).map_or("", |(_, set)| &set.alignment);
        let name = if ["", "unspecified"].contains(&own) { usual } else { own };
        let share = |low, high| 0.5 + (f64::from(name.contains(high)) - f64::from(name.contains(low))) / 2.0;
        DVec2::new(share("left", "right"), share("top", "bottom"))
    }
}

#[derive(Default)]
pub(super) struct Library {
    pub sets: Sets,
    /// By the name that the map gives each.
    pub templates: BTreeMap<String, (Object, Sets)>,
    files: BTreeMap<String, Rc<Set>>,
}

impl Library {
    /// Goes on past a missing file, so that all of them are asked for at once.
    pub fn load(tilesets: &[Tileset], layers: &[&Layer], import: &mut Import) -> Result<Self, Problem> {
        let mut library = Self::default();
        let mut outcome = Ok(());
        for tileset in tilesets {
            let set = library.tileset(tileset, "", import);
            outcome = outcome.and(set.map(|set| drop(library.sets.0.insert(tileset.firstgid, set))));
        }
        let objects = layers.iter().flat_map(|layer| layer.objects.iter());
        for name in objects.filter_map(|object| object.template.as_ref()) {
            if !library.templates.contains_key(name) {
                library.templates.insert(name.clone(), Default::default());
                outcome = outcome.and(library.template(name, import));
            }
        }
        outcome.map(|()| library)
    }

    fn tileset(&mut self, tileset: &Tileset, owner: &str, import: &mut Import) -> Result<Rc<Set>, Problem> {
        // A name such as `:/automap-tiles.tsx` is built into Tiled.
        let Some(source) =
            tileset.source.as_ref().filter(|name| !name.starts_with(':') && !name.starts_with("qrc:"))
        else {
            return Ok(Set::new(tileset));
        };
        let path = beside(owner, source);
        if !self.files.contains_key(&path) {
            let set = Set::new(&side_file(&path, "tileset", xml::tileset, import)?);
            self.files.insert(path.clone(), set);
        }
        Ok(self.files[&path].clone())
    }

    fn template(&mut self, name: &str, import: &mut Import) -> Result<(), Problem> {
        let path = beside("", name);
        let Template { tileset, object } = side_file(&path, "template", xml::template, import)?;
        let mut sets = Sets::default();
        if let Some(tileset) = tileset {
            sets.0.insert(tileset.firstgid, self.tileset(&tileset, &path, import)?);
        }
        self.templates.insert(name.to_owned(), (object, sets));
        Ok(())
    }
}

/// An empty file stands for one that the user chose to go without.
fn side_file<T: DeserializeOwned + Default>(
    path: &str,
    root: &str,
    from_xml: fn(roxmltree::Node) -> Result<T, Problem>,
    import: &mut Import,
) -> Result<T, Problem> {
    let bytes = import.side_file(path)?;
    let text = text::decode(&bytes);
    let read = match text.trim_start().chars().next() {
        None => Ok(T::default()),
        Some('<') => xml::parse(&text, root, from_xml),
        Some(_) => json::parse(&text),
    };
    read.map_err(|problem| problem.within(path))
}
