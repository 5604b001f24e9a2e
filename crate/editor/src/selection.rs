//! What is selected, and groups.

use std::collections::BTreeSet;

use footfall_level::{Gather, Problem};

use crate::document::Selection;
use crate::items::Items;
use crate::{Editor, Thing};

impl Editor {
    /// The things, with the free members of their outermost groups.
    pub(crate) fn with_groups(&self, things: impl IntoIterator<Item = Thing>) -> Selection {
        let mut all: Selection = things.into_iter().gather();
        let groups = all.iter().map(|thing| self.document.aids(thing).outer_group());
        let groups: BTreeSet<&str> = groups.filter(|group| !group.is_empty()).gather();
        if !groups.is_empty() {
            all.extend(self.document.with_aids(|aids| !aids.locked && groups.contains(aids.outer_group())));
        }
        all
    }

    /// The part of the selection that may be changed.
    pub(crate) fn unlocked(&self) -> Selection {
        self.selection.iter().filter(|thing| !self.document.aids(thing).locked).cloned().gather()
    }

    /// Takes the things out if all are selected, and otherwise adds them.
    pub(crate) fn toggle(&mut self, things: Selection) {
        if things.is_subset(&self.selection) {
            self.selection.retain(|thing| !things.contains(thing));
        } else {
            self.selection.extend(things);
        }
    }

    pub(crate) fn select_listed(&mut self, things: Vec<Thing>, toggle: bool) {
        self.settle();
        if !toggle {
            self.selection.clear();
        }
        self.toggle(things.into_iter().collect());
    }

    pub(crate) fn select_all(&mut self) {
        self.selection = self.document.things().filter(|thing| self.document.aids(thing).is_free()).gather();
    }

    pub(crate) fn group(&mut self) -> Result<(), Problem> {
        let outer = self.ids.named("group");
        self.change(&self.unlocked(), |items| {
            for group in items.groups() {
                *group = if group.is_empty() { outer.clone() } else { format!("{outer}/{group}") };
            }
        })
    }

    pub(crate) fn ungroup(&mut self) -> Result<(), Problem> {
        self.change(&self.unlocked(), |items| {
            for group in items.groups() {
                *group = group.split_once('/').map(|(_, inner)| inner.to_owned()).unwrap_or_default();
            }
        })
    }

    /// Changes some things as one step of undo.
    pub(crate) fn change(
        &mut self,
        things: &Selection,
        change: impl FnOnce(&mut Items),
    ) -> Result<(), Problem> {
        let mut items = self.document.items(things);
        change(&mut items);
        self.edit(self.document.putting(items), false)
    }
}
