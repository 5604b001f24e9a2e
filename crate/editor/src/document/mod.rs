//! The level with its history. Every change passes through here, and leaves the level valid.

mod contents;
mod doors;
mod edit;
mod ids;
mod links;
mod lookup;
mod scene;

use std::collections::BTreeSet;
use std::mem::take;

use footfall_level::{Level, Problem, limits};

pub(crate) use edit::{Change, Edit};
pub(crate) use ids::Ids;
pub(crate) use links::wrap;

use crate::Thing;
use edit::Places;
use scene::Scene;

pub(crate) type Selection = BTreeSet<Thing>;

/// One gesture, as the edits that take it back, and what was selected then.
struct Step {
    inverses: Vec<Edit>,
    selection: Selection,
}

/// Edits are pending until they are committed as one step or rolled back.
pub(crate) struct Document {
    level: Level,
    places: Places,
    pub scene: Scene,
    pending: Vec<Edit>,
    /// The pending edit, if it is a preview.
    previewed: Option<Edit>,
    /// What the preview adds or moves, which picking and snapping pass over.
    in_preview: BTreeSet<Thing>,
    undone: Vec<Step>,
    done: Vec<Step>,
    revision: u32,
}

impl Document {
    pub fn new(mut level: Level) -> Result<Self, Problem> {
        level.validate()?;
        let places = identify_all(&mut level);
        let mut scene = Scene::default();
        level.blocks.iter().for_each(|block| scene.touch(&block.id));
        level.meshes.iter().for_each(|mesh| scene.set_mesh(&mesh.id, Some(mesh)));
        scene.refresh(&level.blocks, &places.blocks)?;
        Ok(Self {
            level,
            places,
            scene,
            pending: Vec::new(),
            previewed: None,
            in_preview: BTreeSet::new(),
            undone: Vec::new(),
            done: Vec::new(),
            revision: 0,
        })
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn is_previewed(&self, thing: &Thing) -> bool {
        self.in_preview.contains(thing)
    }

    pub fn can_undo(&self) -> bool {
        self.is_pending() || !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Adds an edit to what is pending, or refuses it and changes nothing.
    pub fn extend(&mut self, edit: Edit) -> Result<(), Problem> {
        self.attempt(edit, Level::validate)
    }

    /// Replaces what is pending. It runs on every move of a drag, so it does not look at the whole level:
    /// the edit must bring no new references. If it is refused, the last preview stays.
    pub fn preview(&mut self, edit: Edit) -> Result<(), Problem> {
        if self.previewed.as_ref() == Some(&edit) {
            return Ok(());
        }
        edit.check()?;
        let last = self.previewed.take();
        let inverses = self.take_pending();
        // The solids of the state between two previews are never needed.
        self.apply_backward(inverses);
        let attempted = self.attempt(edit.clone(), within_counts);
        self.refresh_known_state();
        if let Err(problem) = attempted {
            last.map_or(Ok(()), |last| self.preview(last))?;
            return Err(problem);
        }
        self.in_preview = edit.things_put().collect();
        self.previewed = Some(edit);
        Ok(())
    }

    pub fn roll_back(&mut self) {
        let inverses = self.take_pending();
        self.replay(inverses);
    }

    /// Makes what is pending one step. Undoing it brings back `selection`.
    pub fn commit(&mut self, selection: &Selection) {
        let inverses = self.take_pending();
        if !inverses.is_empty() {
            self.done.push(Step { inverses, selection: selection.clone() });
            self.undone.clear();
        }
    }

    pub fn undo(&mut self, selection: &mut Selection) {
        if let Some(step) = self.done.pop() {
            let step = self.reverse(step, selection);
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self, selection: &mut Selection) {
        if let Some(step) = self.undone.pop() {
            let step = self.reverse(step, selection);
            self.done.push(step);
        }
    }

    fn reverse(&mut self, step: Step, selection: &mut Selection) -> Step {
        Step { inverses: self.replay(step.inverses), selection: std::mem::replace(selection, step.selection) }
    }

    fn take_pending(&mut self) -> Vec<Edit> {
        self.previewed = None;
        self.in_preview.clear();
        take(&mut self.pending)
    }

    fn attempt(&mut self, mut edit: Edit, check: fn(&Level) -> Result<(), Problem>) -> Result<(), Problem> {
        edit.check()?;
        self.keep_links(&mut edit);
        edit.drop_unchanged(&self.level, &self.places);
        if edit.is_empty() {
            return Ok(());
        }
        edit.check()?;
        let revision = self.revision;
        let inverse = self.apply(edit);
        let checked =
            check(&self.level).and_then(|()| self.scene.refresh(&self.level.blocks, &self.places.blocks));
        if checked.is_ok() {
            self.pending.push(inverse);
        } else {
            self.replay(vec![inverse]);
            self.revision = revision;
        }
        checked
    }

    /// Goes back to a state that the level has had.
    fn replay(&mut self, edits: Vec<Edit>) -> Vec<Edit> {
        let inverses = self.apply_backward(edits);
        self.refresh_known_state();
        inverses
    }

    fn apply_backward(&mut self, edits: Vec<Edit>) -> Vec<Edit> {
        edits.into_iter().rev().map(|edit| self.apply(edit)).collect()
    }

    /// It cannot fail, since the state was once accepted as within the limit of triangles.
    fn refresh_known_state(&mut self) {
        self.scene.refresh(&self.level.blocks, &self.places.blocks).ok();
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        let inverse = edit.apply(&mut self.level, &mut self.places);
        inverse.blocks.ids().for_each(|id| self.scene.touch(id));
        for id in inverse.meshes.ids() {
            self.scene.set_mesh(id, self.places.meshes.get(id).map(|&place| &self.level.meshes[place]));
        }
        self.revision = self.revision.wrapping_add(1);
        inverse
    }
}

/// Gives an id to everything that lacks one.
pub(crate) fn identify_all(level: &mut Level) -> Places {
    Places {
        blocks: ids::identify(&mut level.blocks),
        meshes: ids::identify(&mut level.meshes),
        entities: ids::identify(&mut level.entities),
        notes: ids::identify(&mut level.notes),
    }
}

fn within_counts(level: &Level) -> Result<(), Problem> {
    let within = level.blocks.len() <= limits::BLOCKS
        && level.entities.len() <= limits::ENTITIES
        && level.notes.len() <= limits::NOTES;
    if within { Ok(()) } else { level.validate() }
}
