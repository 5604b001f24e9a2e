//! The warning for a key that Footfall does not know.

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde_ignored::Path;

use crate::{
    Block, Cost, Cue, Door, Entity, Lesson, LessonStep, Level, Mesh, Motion, Note, Patrol, Player, Problem,
    Profile, RunOptions, Shot, Sketch, Start, TypeDefinition, Vision, nearest,
};

pub(crate) fn warning(path: &Path<'_>) -> Problem {
    let mut keys = Vec::new();
    let place = describe(path, &mut keys);
    let typed = keys.pop().unwrap_or_default();
    ignored(place, typed, known_keys(&keys))
}

pub(crate) fn ignored(place: String, typed: &str, known: &[&str]) -> Problem {
    let hint = nearest(typed, known.iter().copied()).map(|key| format!("; did you mean \"{key}\"?"));
    Problem::new(place, format!("unknown key \"{typed}\" is ignored{}", hint.unwrap_or_default()))
}

/// Writes a path as `blocks[2].size`, and collects its keys.
fn describe<'a>(path: &'a Path<'_>, keys: &mut Vec<&'a str>) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", describe(parent, keys)),
        Path::Map { parent, key } => {
            let outer = describe(parent, keys);
            keys.push(key);
            if outer.is_empty() { key.clone() } else { format!("{outer}.{key}") }
        }
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => {
            describe(parent, keys)
        }
    }
}

pub(crate) fn known_keys(parents: &[&str]) -> &'static [&'static str] {
    match parents {
        [] => keys_of::<Level>(),
        ["player"] => keys_of::<Player>(),
        ["start"] => keys_of::<Start>(),
        ["run"] => keys_of::<RunOptions>(),
        ["types", _] => keys_of::<TypeDefinition>(),
        ["profiles", _] => keys_of::<Profile>(),
        ["trees", _, ..] => keys_of::<crate::TreeNode>(),
        ["rosters", _] => keys_of::<crate::Character>(),
        ["blocks"] => keys_of::<Block>(),
        ["blocks", "door"] => keys_of::<Door>(),
        ["blocks", "moves"] => keys_of::<Motion>(),
        ["meshes"] => keys_of::<Mesh>(),
        ["blocks", "breakable"] => keys_of::<crate::Breakable>(),
        ["entities", "teleport"] => keys_of::<crate::Teleport>(),
        ["entities"] => keys_of::<Entity>(),
        ["entities", "patrol"] => keys_of::<Patrol>(),
        ["entities", "vision"] => keys_of::<Vision>(),
        ["entities", "fighter"] => keys_of::<crate::Fighter>(),
        ["entities", "spawns"] => keys_of::<crate::Nest>(),
        ["entities", "hurts"] => keys_of::<crate::Harm>(),
        ["entities", "gives"] => keys_of::<crate::Gift>(),
        ["entities", "chest"] => keys_of::<crate::Chest>(),
        ["entities", "cost"] => keys_of::<Cost>(),
        ["entities", "moods"] => keys_of::<crate::Moods>(),
        ["notes"] => keys_of::<Note>(),
        ["sketch"] => keys_of::<Sketch>(),
        ["lesson"] => keys_of::<Lesson>(),
        ["lesson", "steps"] => keys_of::<LessonStep>(),
        ["lesson", "steps", "camera"] => keys_of::<Shot>(),
        ["lesson", "steps", "watch"] => keys_of::<Cue>(),
        _ => &[],
    }
}

/// Asks a struct's derived reader which keys it expects, so that no second list can drift.
fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Probe<'a>(&'a mut &'static [&'static str]);
    impl<'de> Deserializer<'de> for Probe<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the keys are wanted"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            keys: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = keys;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }
    let mut keys: &[&str] = &[];
    T::deserialize(Probe(&mut keys)).ok();
    keys
}
