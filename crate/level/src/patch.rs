//! A change to a level as data: a JSON merge patch (RFC 7396) whose lists are matched by id.

use std::collections::{BTreeMap, BTreeSet};

use crate::Gather;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::parse::read;
use crate::unknown_key::{ignored, known_keys};
use crate::validate::{Checked, each, unknown};
use crate::{Block, Entity, Level, Mesh, Note, Problem};

const LISTS: [&str; 4] = ["blocks", "meshes", "entities", "notes"];
/// The keys that no patch changes.
const FIXED: [&str; 3] = ["$schema", "footfall", "lesson"];
const MOST_UNKNOWN_KEYS: usize = 20;

type Object = Map<String, Value>;

/// The keys of a level file that change, where `null` puts back the default. A block, mesh, entity or note is
/// found by its `id`, added if the id is new, and removed by `"remove": true`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Patch(Object);

impl Patch {
    /// What turns one level into another. Their things must have ids.
    pub fn between(before: &Level, after: &Level) -> Self {
        let mut patch = difference(&head(before), &head(after));
        let lists = [
            list_difference(&before.blocks, &after.blocks),
            list_difference(&before.meshes, &after.meshes),
            list_difference(&before.entities, &after.entities),
            list_difference(&before.notes, &after.notes),
        ];
        let changed = LISTS.into_iter().zip(lists).filter(|(_, items)| !items.is_empty());
        patch.extend(changed.map(|(list, items)| (list.to_owned(), Value::Array(items))));
        Self(patch)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A changed copy of a level. Its values are of the right kinds, but are not yet validated.
    pub fn apply(&self, level: &Level) -> Result<Level, Problem> {
        self.validate()?;
        // Only what changes passes through JSON, since a level may hold millions of triangles.
        let mut document = head(level);
        let keys = self.0.iter().filter(|(key, _)| ![&LISTS[..], &FIXED].concat().contains(&key.as_str()));
        merge(&mut document, keys);
        document.insert("footfall".to_owned(), level.footfall.into());
        let lists = [
            self.merged(&level.blocks)?,
            self.merged(&level.meshes)?,
            self.merged(&level.entities)?,
            self.merged(&level.notes)?,
        ];
        document.extend(LISTS.into_iter().map(str::to_owned).zip(lists));
        // The lines and columns are of a text that nobody has seen.
        let unplaced = |problem: Problem| {
            Problem::new(problem.place.split(" (line").next().unwrap_or(""), problem.cause)
        };
        let changed = read(&Value::Object(document).to_string()).map_err(unplaced)?.level;
        Ok(Level {
            schema: level.schema.clone(),
            lesson: level.lesson.clone(),
            blocks: self.spliced(&level.blocks, changed.blocks),
            meshes: self.spliced(&level.meshes, changed.meshes),
            entities: self.spliced(&level.entities, changed.entities),
            notes: self.spliced(&level.notes, changed.notes),
            ..changed
        })
    }

    /// Checks its shape. What it names is looked for only when it is applied.
    pub(crate) fn validate(&self) -> Checked {
        for list in LISTS {
            let Some(items) = self.0.get(list) else { continue };
            let items = items.as_array().ok_or_else(|| {
                Problem::new(list, "must be a list, as in [{\"id\": \"gate\", \"remove\": true}]")
            })?;
            each(list, items, |item| match id_of(item) {
                "" => Err(Problem::new("id", "is needed, to say what changes")),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    pub(crate) fn unknown_keys(&self, place: &str) -> Vec<Problem> {
        let mut warnings = Vec::new();
        find_unknown(&self.0, &[], place, &mut warnings);
        warnings
    }

    fn items<T: Item>(&self) -> impl Iterator<Item = &Value> {
        self.0.get(T::LIST).and_then(Value::as_array).into_iter().flatten()
    }

    /// The things that it adds or changes, as they become.
    fn merged<T: Item>(&self, list: &[T]) -> Result<Value, Problem> {
        let present = by_id(list);
        let kept = self.items::<T>().filter(|item| !is_removal(item));
        kept.map(|item| {
            let id = id_of(item);
            let mut thing = match present.get(id) {
                Some(thing) => object_of(thing),
                None if T::NEEDS.iter().all(|key| item.get(key).is_some()) => Object::new(),
                None => return Err(unknown(T::LIST, T::NOUN, id, present.keys().copied())),
            };
            merge(&mut thing, item.as_object().into_iter().flatten());
            Ok(Value::Object(thing))
        })
        .collect()
    }

    /// Changed things keep their places, and new ones join the end.
    fn spliced<T: Item>(&self, list: &[T], changed: Vec<T>) -> Vec<T> {
        let removed: BTreeSet<&str> = self.items::<T>().filter(|item| is_removal(item)).map(id_of).gather();
        let mut list: Vec<T> = list.iter().filter(|thing| !removed.contains(thing.id())).cloned().collect();
        let mut places: BTreeMap<String, usize> =
            list.iter().map(|thing| thing.id().to_owned()).zip(0..).gather();
        for thing in changed {
            match *places.entry(thing.id().to_owned()).or_insert(list.len()) {
                place if place < list.len() => list[place] = thing,
                _ => list.push(thing),
            }
        }
        list
    }
}

trait Item: Clone + PartialEq + Serialize {
    const LIST: &str;
    const NOUN: &str;
    /// The keys without which a patch cannot be adding one.
    const NEEDS: &[&str];
    fn id(&self) -> &str;
}

macro_rules! item {
    ($($item:ident $list:literal $noun:literal $needs:tt),*) => {$(
        impl Item for $item {
            const LIST: &str = $list;
            const NOUN: &str = $noun;
            const NEEDS: &[&str] = &$needs;

            fn id(&self) -> &str {
                &self.id
            }
        }
    )*};
}
item!(
    Block "blocks" "block" ["at", "size"],
    Mesh "meshes" "mesh" ["positions", "indices"],
    Entity "entities" "entity" ["at", "type"],
    Note "notes" "note" ["at"]
);

fn by_id<T: Item>(list: &[T]) -> BTreeMap<&str, &T> {
    list.iter().map(|thing| (thing.id(), thing)).gather()
}

fn id_of(item: &Value) -> &str {
    item["id"].as_str().unwrap_or_default()
}

fn is_removal(item: &Value) -> bool {
    item["remove"] == true
}

/// By way of the file's own text, so that whole numbers are spelt as they are when read back.
fn object_of(value: &impl Serialize) -> Object {
    serde_json::from_str(&crate::write::text_of(value)).unwrap_or_default()
}

fn head(level: &Level) -> Object {
    let mut head = object_of(&level.without_lists());
    head.retain(|key, _| !FIXED.contains(&key.as_str()));
    head
}

fn merge<'a>(target: &mut Object, patch: impl Iterator<Item = (&'a String, &'a Value)>) {
    for (key, value) in patch {
        let old = target.remove(key);
        let new = match value {
            Value::Null => continue,
            Value::Object(inner) => {
                let mut object = if let Some(Value::Object(old)) = old { old } else { Object::new() };
                merge(&mut object, inner.iter());
                Value::Object(object)
            }
            other => other.clone(),
        };
        target.insert(key.clone(), new);
    }
}

fn difference(before: &Object, after: &Object) -> Object {
    let dropped = before.keys().filter(|key| !after.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = after.iter().filter(|(key, value)| before.get(*key) != Some(value)).map(|(key, value)| {
        match (before.get(key), value) {
            (Some(Value::Object(old)), Value::Object(new)) => (key.clone(), difference(old, new).into()),
            _ => (key.clone(), value.clone()),
        }
    });
    dropped.chain(changed).collect()
}

fn list_difference<T: Item>(before: &[T], after: &[T]) -> Vec<Value> {
    let (old, new) = (by_id(before), by_id(after));
    let removed = before.iter().filter(|thing| !new.contains_key(thing.id()));
    let changed = after.iter().filter(|thing| old.get(thing.id()) != Some(thing)).map(|thing| {
        let was = old.get(thing.id()).map(object_of).unwrap_or_default();
        let mut item = difference(&was, &object_of(thing));
        item.insert("id".to_owned(), thing.id().into());
        Value::Object(item)
    });
    removed.map(|thing| json!({"id": thing.id(), "remove": true})).chain(changed).collect()
}

fn find_unknown(object: &Object, parents: &[&str], place: &str, warnings: &mut Vec<Problem>) {
    let mut known = known_keys(parents).to_vec();
    match parents {
        [] => known.retain(|key| !FIXED.contains(key)),
        [list] if LISTS.contains(list) => known.push("remove"),
        _ => {}
    }
    for (key, value) in object {
        if warnings.len() == MOST_UNKNOWN_KEYS {
            return;
        }
        let (place, parents) = (format!("{place}.{key}"), [parents, &[key.as_str()]].concat());
        if !known.is_empty() && !known.contains(&key.as_str()) {
            warnings.push(ignored(place, key, &known));
        } else if let Value::Object(inner) = value {
            find_unknown(inner, &parents, &place, warnings);
        } else if let Value::Array(items) = value {
            for (index, item) in
                items.iter().enumerate().filter_map(|(index, item)| Some((index, item.as_object()?)))
            {
                find_unknown(item, &parents, &format!("{place}[{index}]"), warnings);
            }
        }
    }
}
