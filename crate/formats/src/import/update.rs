//! Importing a changed file again, and keeping what the user did in between.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Host, Level, Loaded, Problem, Source, limits, to_millimetres};
use footfall_world::solid::{Bounds, uncut};
use glam::DVec3;

use super::fingerprint::{HALF, Part, hash};

/// `current` with what came from its file replaced by `fresh`. Whatever the user added, changed or deleted stays so.
/// A thing's form and its markup are followed apart: a retyped monster still moves when the file moves it.
pub fn update(current: &Level, fresh: Level) -> Result<Loaded, Problem> {
    let unknown = Source::default();
    let gave = &current.source.as_ref().unwrap_or(&unknown).gave;
    let is_untouched = |key: &str, now: String| gave.get(key) == Some(&now);
    let mut level = current.without_lists();
    if level.start.is_none() || is_untouched("start", hash(&level.start)) {
        level.start = fresh.start.or(level.start);
    }
    let view = |level: &Level| level.source.as_ref().and_then(|source| source.choices.view);
    if is_untouched("player", hash(&level.player)) {
        level.player = fresh.player;
    } else if view(current) != view(&fresh) {
        level.player.view = fresh.player.view;
    }
    level.types = fresh.types.into_iter().chain(level.types).collect();
    level.source = fresh.source;

    let mut blocks = Merged::new(&current.blocks, fresh.blocks, gave);
    let meshes = Merged::new(&current.meshes, fresh.meshes, gave);
    let mut entities = Merged::new(&current.entities, fresh.entities, gave);
    let notes = Merged::new(&current.notes, fresh.notes, gave);
    let mut orphans =
        [blocks.orphans.clone(), meshes.orphans.clone(), entities.orphans.clone(), notes.orphans.clone()]
            .concat();

    let entity_ids = entities.ids.clone();
    for (block, origin) in &mut blocks.parts {
        block
            .door
            .iter_mut()
            .for_each(|door| door.key = door.key.take().and_then(|id| entity_ids.now(&id, *origin)));
    }
    for (entity, origin) in &mut entities.parts {
        entity.requires = entity.requires.iter().filter_map(|id| entity_ids.now(id, *origin)).collect();
        let Some(host) = entity.on.take() else { continue };
        let found = match host {
            Host::Block(id) => {
                blocks.find(&id, *origin).map(|block| (Host::Block(block.id.clone()), uncut(block).bounds()))
            }
            Host::Mesh(id) => meshes.find(&id, *origin).map(|mesh| {
                (Host::Mesh(mesh.id.clone()), Bounds::around(mesh.triangles().flatten().map(DVec3::from)))
            }),
        };
        match found.filter(|(_, bounds)| !bounds.is_empty()) {
            Some((host, Bounds { min, max })) => {
                entity.on = Some(host);
                if *origin == Origin::User {
                    entity.at = ((min + max) / 2.0).with_y(min.y).to_array().map(to_millimetres);
                    entity.size =
                        (max - min).to_array().map(|side| to_millimetres(side).clamp(0.01, limits::SIDE));
                }
            }
            None => orphans.push(entity.id.clone()),
        }
    }
    (level.blocks, level.meshes) = (blocks.into_list(), meshes.into_list());
    (level.entities, level.notes) = (entities.into_list(), notes.into_list());
    level.validate()?;

    let more =
        if orphans.len() > 8 { format!(" and {} more", orphans.split_off(8).len()) } else { String::new() };
    let cause = format!(
        "kept as you changed or marked them, though the file no longer has them: {}{more}",
        orphans.join(", ")
    );
    Ok(Loaded { level, warnings: Vec::from_iter((!orphans.is_empty()).then(|| Problem::new("", cause))) })
}

/// Whose markup a thing has, and so whose ids it refers to.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    File,
    User,
}

#[derive(Clone, Default)]
struct Renaming {
    /// From the level's ids to the new ones.
    renamed: BTreeMap<String, String>,
    places: BTreeMap<String, usize>,
}

impl Renaming {
    /// The id that a thing has now, unless it is gone.
    fn now(&self, id: &str, origin: Origin) -> Option<String> {
        let id = if origin == Origin::User { self.renamed.get(id)? } else { id };
        self.places.contains_key(id).then(|| id.to_owned())
    }
}

/// The file's things in its order, then the user's, so that the user's cuts still come after the walls.
struct Merged<T> {
    parts: Vec<(T, Origin)>,
    ids: Renaming,
    /// The user changed these, and the file dropped them.
    orphans: Vec<String>,
}

impl<T: Part> Merged<T> {
    fn new(current: &[T], fresh: Vec<T>, gave: &BTreeMap<String, String>) -> Self {
        let prefix = format!("{} ", T::NOUN);
        let given = gave
            .iter()
            .filter_map(|(key, print)| Some((key.strip_prefix(&prefix)?, print.split_at_checked(HALF)?)));
        let given: BTreeMap<&str, (&str, &str)> = given.collect();
        let by_id: BTreeMap<&str, &T> = current.iter().map(|part| (part.id(), part)).collect();
        // Whether the user changed its form, and its markup.
        let changes = |part: &T| {
            let (now, (form, markup)) = (part.fingerprint(), given[part.id()]);
            (now[..HALF] != *form, now[HALF..] != *markup)
        };
        let mut merged = Self { parts: Vec::new(), ids: Renaming::default(), orphans: Vec::new() };
        let mut taken: BTreeSet<String> = fresh.iter().map(|part| part.id().to_owned()).collect();
        let earlier = match_up(&fresh, &given);
        for (new, earlier) in fresh.into_iter().zip(earlier) {
            let Some(earlier) = earlier else {
                merged.push(new, Origin::File, None);
                continue;
            };
            let Some(&old) = by_id.get(earlier) else { continue };
            let (is_moved, is_marked) = changes(old);
            let (markup, origin) = if is_marked { (old, Origin::User) } else { (&new, Origin::File) };
            let mut part = markup.shaped_as(if is_moved { old } else { &new }).with_aids_of(old);
            new.id().clone_into(part.id_mut());
            merged.push(part, origin, Some(earlier));
        }
        for old in current {
            let is_given = given.contains_key(old.id());
            if is_given && (merged.ids.renamed.contains_key(old.id()) || changes(old) == (false, false)) {
                continue;
            }
            let mut part = old.clone();
            while !part.id().is_empty() && !taken.insert(part.id().to_owned()) {
                part.id_mut().push_str("-own");
            }
            merged.orphans.extend(is_given.then(|| part.id().to_owned()));
            merged.push(part, Origin::User, Some(old.id()));
        }
        merged
    }

    fn push(&mut self, part: T, origin: Origin, earlier_id: Option<&str>) {
        self.ids.renamed.extend(earlier_id.map(|id| (id.to_owned(), part.id().to_owned())));
        self.ids.places.insert(part.id().to_owned(), self.parts.len());
        self.parts.push((part, origin));
    }

    fn find(&self, id: &str, origin: Origin) -> Option<&T> {
        Some(&self.parts[self.ids.places[&self.ids.now(id, origin)?]].0)
    }

    fn into_list(self) -> Vec<T> {
        self.parts.into_iter().map(|(part, _)| part).collect()
    }
}

/// The id that each fresh thing had before. Form counts for more than id, since ids that are only numbered in order
/// shift when the file gains a thing.
fn match_up<'a, T: Part>(fresh: &[T], given: &BTreeMap<&'a str, (&'a str, &'a str)>) -> Vec<Option<&'a str>> {
    let mut left = given.clone();
    let forms: Vec<String> = fresh.iter().map(|part| hash(&part.form())).collect();
    let unchanged = |(part, form): (&T, &String)| {
        left.get(part.id()).filter(|(own, _)| own == form)?;
        left.remove_entry(part.id()).map(|(id, _)| id)
    };
    let mut earlier: Vec<Option<&str>> = fresh.iter().zip(&forms).map(unchanged).collect();
    let mut by_form: BTreeMap<&str, &str> = left.iter().map(|(id, (form, _))| (*form, *id)).collect();
    for (found, form) in earlier.iter_mut().zip(&forms).filter(|(found, _)| found.is_none()) {
        *found = by_form.remove(form.as_str());
        found.map(|id| left.remove(id));
    }
    for (found, part) in earlier.iter_mut().zip(fresh).filter(|(found, _)| found.is_none()) {
        *found = left.remove_entry(part.id()).map(|(id, _)| id);
    }
    earlier
}
