//! Copy and paste. The clipboard holds a small level file, so it works between tabs and in a text editor.

use footfall_level::{Entity, Gather, Level, Problem, limits, parse};
use glam::DVec3;

use crate::document::Selection;
use crate::editor::Outcome;
use crate::frame::{Frame, THIN};
use crate::items::Items;
use crate::transform::Motion;
use crate::{Editor, Reply, Request, Tool};

impl Editor {
    pub(crate) fn copy(&mut self) -> Request {
        let mut items = self.copied();
        items.forget_absent_entities();
        let mut types = self.level().types.clone();
        types.retain(|name, _| items.entities.iter().flat_map(Entity::kinds).any(|kind| kind == name));
        let Items { blocks, meshes, entities, notes, .. } = items;
        Request::Copy { text: Level { blocks, meshes, entities, notes, types, ..Level::default() }.to_text() }
    }

    pub(crate) fn paste(&mut self, text: &str) -> Outcome {
        self.settle();
        if text.len() as u64 > limits::FILE_BYTES {
            return Err(Problem::new("clipboard", limits::too_many("bytes", limits::FILE_BYTES as usize)));
        }
        let loaded = parse(text).map_err(|problem| problem.within("clipboard"))?;
        let Level { blocks, meshes, entities, notes, types, .. } = loaded.level;
        let items = Items { blocks, meshes, entities, notes, ..Items::default() }.renamed(&mut self.ids);
        let mut head = self.level().without_lists();
        // The level's own meaning of a type wins.
        head.types.extend(types.into_iter().filter(|(name, _)| !self.level().has_type(name)));
        let motion = Motion::shift(self.shift_to_pointer(&items));
        self.add(items.moved(motion), Some(head))?;
        let notice =
            loaded.warnings.into_iter().next().map(|warning| warning.within("clipboard").to_string());
        Ok(Reply { ignored: false, request: notice.map(|text| Request::Notice { text }) })
    }

    /// Pasted things land under the pointer, or where they were if it is outside the view.
    fn shift_to_pointer(&self, items: &Items) -> DVec3 {
        let bounds = items.bounds();
        let Some(hit) = self.pointer.and_then(|pixel| self.surface(pixel)).filter(|_| !bounds.is_empty())
        else {
            return DVec3::ZERO;
        };
        let shift = self.snap().to_grid(self.footing(&hit) - Frame::around(bounds).at);
        // A room's floor lies just below what it is drawn on.
        if (0.0..=THIN).contains(&shift.y) && !self.is_side() { shift.with_y(0.0) } else { shift }
    }

    /// Adds new things as one step of undo, and selects them.
    pub(crate) fn add(&mut self, items: Items, head: Option<Level>) -> Result<(), Problem> {
        let blocks: Vec<String> = items.blocks.iter().rev().map(|block| block.id.clone()).collect();
        let mut chosen = items.clone();
        // Cuts and brushed entities follow their blocks without being selected.
        if chosen.blocks.iter().any(|block| !block.cut) {
            chosen.blocks.retain(|block| !block.cut);
        }
        chosen.entities.retain(|entity| entity.on.is_none());
        let things: Selection = chosen.things().gather();
        let mut edit = self.document.putting(items);
        edit.head = head.map(Box::new).or(edit.head);
        self.document.extend(edit)?;
        self.tool = Tool::Select;
        self.arrive(&blocks, |selection| *selection = things)
    }
}
