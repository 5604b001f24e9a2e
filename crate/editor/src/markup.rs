//! Giving things an entity type.

use footfall_level::{Entity, Gather, Problem};

use crate::document::{Selection, wrap};
use crate::items::Items;
use crate::{Editor, Thing, Tool};

impl Editor {
    pub(crate) fn choose_type(&mut self, name: String) -> Result<(), Problem> {
        self.require_type(&name)?;
        self.settle();
        self.entity_type = name;
        if self.tool != Tool::Brush {
            self.tool = Tool::Entity;
        }
        Ok(())
    }

    pub(crate) fn tag(&mut self, name: &str, also: bool) -> Result<(), Problem> {
        self.require_type(name)?;
        self.settle();
        let items = self.tagged(&self.unlocked(), name, also);
        self.edit(self.document.putting(items), false)
    }

    /// Removes the entities that were brushed onto the selection.
    pub(crate) fn untag(&mut self) -> Result<(), Problem> {
        let entities = self.document.brushed_onto(&self.unlocked()).cloned().collect();
        self.edit(self.document.removing(&Items { entities, ..Items::default() }), false)
    }

    /// The entities among the things or on them, with a type, and new ones for blocks and meshes that had none.
    pub(crate) fn tagged(&mut self, things: &Selection, name: &str, also: bool) -> Items {
        let mut entities = self.entities_of(things);
        let marked: Selection = entities.iter().flat_map(|entity| &entity.on).map(Thing::from).gather();
        for entity in &mut entities {
            if !also {
                name.clone_into(&mut entity.kind);
                entity.also.retain(|kind| kind != name);
            } else if !entity.is(name) {
                entity.also.push(name.to_owned());
            }
        }
        let label = self.document.name_for(name);
        for thing in things.difference(&marked) {
            if let Some(host) = thing.as_host() {
                let mut entity = Entity {
                    on: Some(host),
                    name: label.clone(),
                    ..Entity::new(self.ids.named(name), name, [0.0; 3])
                };
                wrap(&mut entity, self.document.bounds([thing]));
                entities.push(entity);
            }
        }
        Items { entities, ..Items::default() }
    }

    /// The entities among the things, and those brushed onto them.
    pub(crate) fn entities_of(&self, things: &Selection) -> Vec<Entity> {
        let own = things.iter().filter(|thing| matches!(thing, Thing::Entity(_))).cloned();
        let brushed = self.document.brushed_onto(things).map(|entity| Thing::Entity(entity.id.clone()));
        self.document.items(&own.chain(brushed).collect()).entities
    }

    pub(crate) fn require_type(&self, name: &str) -> Result<(), Problem> {
        let refusal = || Problem::new("type", format!("there is no type \"{name}\""));
        self.level().has_type(name).then_some(()).ok_or_else(refusal)
    }
}
