//! Names for the objects of a file, which other programs keep as they are.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Block, Entity, Mesh};

/// Blender cuts a name at 63 bytes, and a number and a suffix may follow these.
const LONGEST: usize = 50;

/// Gives no name twice.
#[derive(Default)]
pub(crate) struct Names {
    taken: BTreeSet<String>,
    /// How often each name was asked for.
    asked: BTreeMap<String, usize>,
}

impl Names {
    /// The first of `wishes` that is not blank, on one line, with a number if it is taken.
    pub fn unique(&mut self, wishes: &[&str]) -> String {
        let wish = wishes.iter().map(|wish| wish.trim()).find(|wish| !wish.is_empty()).unwrap_or_default();
        let fitting = wish.char_indices().take_while(|(at, letter)| at + letter.len_utf8() <= LONGEST);
        let wish: String =
            fitting.map(|(_, letter)| if letter.is_control() { ' ' } else { letter }).collect();
        let asked = self.asked.entry(wish.clone()).or_default();
        loop {
            *asked += 1;
            let name = if *asked == 1 { wish.clone() } else { format!("{wish} {asked}") };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    pub fn of_block(&mut self, block: &Block) -> String {
        let usual = match (block.cut, &block.door) {
            (true, _) => "Cut".to_owned(),
            (_, Some(_)) => "Door".to_owned(),
            _ => format!("{:?}", block.shape),
        };
        self.unique(&[&block.name, &block.id, &usual])
    }

    pub fn of_entity(&mut self, entity: &Entity) -> String {
        self.unique(&[&entity.name, &entity.id, &entity.kind])
    }

    pub fn of_mesh(&mut self, mesh: &Mesh) -> String {
        self.unique(&[&mesh.name, &mesh.id, "Mesh"])
    }
}
