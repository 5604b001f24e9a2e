//! Ids made from the source's own names, so that they stay the same when the file changes.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::Level;

#[derive(Default)]
pub(super) struct Ids {
    taken: BTreeSet<String>,
    /// The last number given to each name.
    numbers: BTreeMap<String, usize>,
}

impl Ids {
    /// `Red Key` is `red-key`, and a second one `red-key-2`.
    pub fn make(&mut self, name: &str) -> String {
        let lower: String = name.chars().take(60).flat_map(char::to_lowercase).collect();
        let words = lower.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem = if stem.is_empty() { "part".to_owned() } else { stem };
        let number = self.numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let id = if *number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// Gives an id to each thing that has none, or has another's.
pub(super) fn identify(level: &mut Level) {
    identify_list(level.blocks.iter_mut().map(|block| (&mut block.id, or(&block.name, "block"))));
    identify_list(level.meshes.iter_mut().map(|mesh| (&mut mesh.id, or(&mesh.name, "mesh"))));
    identify_list(level.entities.iter_mut().map(|entity| (&mut entity.id, or(&entity.name, &entity.kind))));
    identify_list(level.notes.iter_mut().map(|note| (&mut note.id, "note")));
}

fn or<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if name.is_empty() { otherwise } else { name }
}

fn identify_list<'a>(things: impl Iterator<Item = (&'a mut String, &'a str)>) {
    let mut ids = Ids::default();
    let needy: Vec<_> = things.filter(|(id, _)| id.is_empty() || !ids.taken.insert((*id).clone())).collect();
    for (id, name) in needy {
        *id = ids.make(or(id, name));
    }
}
