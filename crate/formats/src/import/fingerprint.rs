//! Short hashes of imported things, which later tell what the user changed from what the file gave.

use std::collections::BTreeMap;

use footfall_level::{Block, Entity, Level, Mesh, Note};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// Hexadecimal digits of each of a fingerprint's two halves.
pub(super) const HALF: usize = 6;

/// A thing in two halves, which change apart: its form, and its markup.
pub(super) trait Part: Clone + Serialize {
    const NOUN: &str;

    fn id(&self) -> &str;
    fn id_mut(&mut self) -> &mut String;
    /// Where it is and what shape it has.
    fn form(&self) -> impl Serialize;
    /// A copy with the form of `other`.
    fn shaped_as(&self, other: &Self) -> Self;
    /// A copy that is grouped, locked and hidden as `other` is. Those are no change to the thing itself.
    fn with_aids_of(self, other: &Self) -> Self;
    /// Anything of this kind, always the same.
    fn blank() -> Self;

    fn key(&self) -> String {
        format!("{} {}", Self::NOUN, self.id())
    }

    fn fingerprint(&self) -> String {
        let mut markup = self.shaped_as(&Self::blank()).with_aids_of(&Self::blank());
        markup.id_mut().clear();
        hash(&self.form()) + &hash(&markup)
    }
}

macro_rules! part {
    ($type:ident, $noun:literal, [$($form:ident),+], [$($aid:ident),*], $blank:expr) => {
        impl Part for $type {
            const NOUN: &str = $noun;

            fn id(&self) -> &str {
                &self.id
            }

            fn id_mut(&mut self) -> &mut String {
                &mut self.id
            }

            fn form(&self) -> impl Serialize {
                ($(&self.$form,)+)
            }

            fn shaped_as(&self, other: &Self) -> Self {
                Self { $($form: Clone::clone(&other.$form),)+ ..self.clone() }
            }

            fn with_aids_of(self, _other: &Self) -> Self {
                Self { $($aid: Clone::clone(&_other.$aid),)* ..self }
            }

            fn blank() -> Self {
                $blank
            }
        }
    };
}

part!(
    Block,
    "block",
    [shape, at, size, yaw, outline, steps, open],
    [group, locked, hidden],
    Block::new([0.0; 3], [0.0; 3])
);
part!(
    Mesh,
    "mesh",
    [positions, indices],
    [group, locked, hidden],
    Mesh::new(String::new(), Vec::new(), Vec::new())
);
part!(Entity, "entity", [at, size], [group, locked, hidden], Entity::new("", "", [0.0; 3]));
part!(Note, "note", [at], [], Note { id: String::new(), at: [0.0; 3], text: String::new() });

pub(super) fn hash(value: &impl Serialize) -> String {
    struct Hasher(Xxh3Default);
    impl std::io::Write for Hasher {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            // A level file writes −0 as 0.
            self.0.update(if bytes == b"-0.0" { b"0.0" } else { bytes });
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut hasher = Hasher(Xxh3Default::new());
    serde_json::to_writer(&mut hasher, value).expect("a level's keys are text, and a hash takes any write");
    format!("{:0HALF$x}", hasher.0.digest() >> (64 - 4 * HALF))
}

/// What a level's `source` remembers of it.
pub(super) fn of_level(level: &Level) -> BTreeMap<String, String> {
    fn each<T: Part>(parts: &[T]) -> impl Iterator<Item = (String, String)> {
        parts.iter().map(|part| (part.key(), part.fingerprint()))
    }
    let head = [("start".to_owned(), hash(&level.start)), ("player".to_owned(), hash(&level.player))];
    let lists = each(&level.blocks).chain(each(&level.meshes)).chain(each(&level.entities));
    lists.chain(each(&level.notes)).chain(head).collect()
}
