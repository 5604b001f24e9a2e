//! A whole level in place of the one at hand, as when it is updated from its file.

use footfall_level::{Level, Problem, parse};

use crate::Editor;
use crate::document::{Change, Edit};

impl Editor {
    /// One step of undo. Everything is taken out and put back, since cuts depend on the order of the list.
    pub(crate) fn replace(&mut self, text: &str) -> Result<(), Problem> {
        self.settle();
        let mut level = parse(text)?.level;
        crate::document::identify_all(&mut level);
        let old = self.level();
        if level == *old {
            return Ok(());
        }
        let clearing = Edit {
            blocks: Change::removing(&old.blocks),
            meshes: Change::removing(&old.meshes),
            entities: Change::removing(&old.entities),
            notes: Change::removing(&old.notes),
            head: None,
        };
        let head = Some(Box::new(level.without_lists()));
        let Level { blocks, meshes, entities, notes, .. } = level;
        let filling = Edit {
            blocks: Change::putting(blocks),
            meshes: Change::putting(meshes),
            entities: Change::putting(entities),
            notes: Change::putting(notes),
            head,
        };
        let done = self.document.extend(clearing).and_then(|()| self.document.extend(filling));
        if done.is_ok() {
            self.commit()
        } else {
            self.document.roll_back()
        }
        done
    }
}
