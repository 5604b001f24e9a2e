//! Pointing out a key, a requirement or a destination in the view.

use footfall_level::{Entity, MANDATORY_GOAL, Point, Problem, Teleport};
use glam::DVec2;

use super::{Gesture, Route};
use crate::items::Items;
use crate::rules::rule_of;
use crate::thing::Listed;
use crate::{Editor, Property, Thing, Tool};

impl Editor {
    /// The field that is being pointed out.
    pub(crate) fn picking(&self) -> Option<Property> {
        match self.gesture {
            Gesture::Picking(property) => Some(property),
            Gesture::Route(_) if self.tool != Tool::Patrol => Some(Property::Route),
            _ => None,
        }
    }

    /// Asked again for the same field, it stops.
    pub(crate) fn start_picking(&mut self, property: Property) -> Result<(), Problem> {
        let is_again = self.picking() == Some(property);
        self.settle();
        let Items { blocks, mut entities, .. } = self.ruled(&self.unlocked());
        self.gesture = match property {
            _ if is_again => Gesture::Idle,
            Property::Key if blocks.iter().any(|block| block.door.is_some()) => Gesture::Picking(property),
            Property::Requires | Property::Destination if !entities.is_empty() => Gesture::Picking(property),
            Property::Route if entities.len() == 1 => {
                self.tool = Tool::Select;
                Gesture::Route(Box::new(Route::new(entities.remove(0))))
            }
            Property::Route => return Err(Problem::new("Patrol", "select one entity to draw its route")),
            _ => return Err(Problem::new("", "nothing that is selected has this to point out")),
        };
        Ok(())
    }

    /// The entity that stands at a pixel, or that is brushed onto what does.
    pub(crate) fn entity_at(&self, pixel: DVec2) -> Option<&Entity> {
        match self.pick(pixel)?.thing? {
            Thing::Entity(id) => self.document.entity(&id),
            host => self.document.brushed_onto(&[host].into()).next(),
        }
    }

    /// A click that points out nothing leaves the picking to go on.
    pub(super) fn click_picking(&mut self, property: Property, pixel: DVec2) -> Result<(), Problem> {
        let mut items = self.ruled(&self.unlocked());
        let is_other =
            |entity: &&Entity| property == Property::Key || !self.selection.contains(&entity.thing());
        let entity = self.entity_at(pixel).filter(is_other).cloned();
        match (property, entity, self.standing_point(pixel)) {
            (Property::Key, Some(key), _) => lock(&mut items, &key),
            (Property::Key, None, Some(at)) => {
                let mut ids = self.ids.fork();
                let key = self.new_entity(("key", MANDATORY_GOAL), &mut ids, at.into());
                lock(&mut items, &key);
                items.entities.push(key);
            }
            (Property::Requires, Some(needed), _) => {
                let lacks =
                    |entity: &&mut Entity| entity.id != needed.id && !entity.requires.contains(&needed.id);
                items
                    .entities
                    .iter_mut()
                    .filter(lacks)
                    .for_each(|entity| entity.requires.push(needed.id.clone()));
            }
            (Property::Destination, Some(Entity { at, .. }), _) => send(&mut items, at),
            (Property::Destination, None, Some(at)) => send(&mut items, at.into()),
            _ => {
                self.gesture = Gesture::Picking(property);
                return Ok(());
            }
        }
        let label = rule_of(property).map_or("", |(_, label)| label);
        self.edit(self.document.putting(items), false).map_err(|problem| Problem::new(label, problem.cause))
    }
}

fn lock(items: &mut Items, key: &Entity) {
    for door in items.blocks.iter_mut().flat_map(|block| &mut block.door) {
        door.key = Some(key.id.clone());
    }
}

pub(crate) fn send(items: &mut Items, to: Point) {
    for entity in &mut items.entities {
        entity.teleport = Some(Teleport { to, yaw: entity.teleport.and_then(|old| old.yaw) });
    }
}
