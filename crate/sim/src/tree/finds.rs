//! The things that a player knows of, by what a leaf calls them.

use footfall_level::{Motive, Quarry};
use footfall_world::Surface;
use glam::Vec3;

use crate::{BlockerKind, Faculties, FoeId, Mark, Recollection, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Thing {
    Entity(usize),
    /// An enemy that a nest made.
    Brood(FoeId),
    /// Dropped gems.
    Loot(u32),
    /// A door or an obstacle.
    Blocker(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Find {
    pub thing: Thing,
    /// Where it is thought to be.
    pub at: Vec3,
    /// Where the senses do not tell, it is taken to be.
    pub in_view: bool,
    /// What to aim at, if shots harm it.
    pub mark: Option<Mark>,
}

impl Find {
    pub fn is_in_sight(&self, own: &Faculties<'_>) -> bool {
        if let Thing::Blocker(blocker) = self.thing {
            let (world, terrain) = (own.navigator.scene().world(), own.navigator.terrain());
            let eye = own.navigator.feet() + Vec3::Y * world.player.eye as f32;
            let hit = terrain.first_hit(eye, self.at, Surface::SOLID);
            if hit.is_some_and(|(_, triangle)| world.geometry.fixtures.blocker_of(triangle) != Some(blocker))
            {
                return false;
            }
        }
        self.in_view && self.mark.is_none_or(|mark| own.can_hit(mark))
    }
}

/// Meets each one that the player knows, and that is of use to it.
pub(super) fn each(quarry: Quarry, own: &Faculties<'_>, mut meet: impl FnMut(Find)) {
    for item in own.memory.items().iter().filter(|item| is(quarry, item, own)) {
        let entity = item.impression.entity;
        let mark = own.foe_of(entity).map(|foe| Mark::Foe(foe.id));
        meet(Find { thing: Thing::Entity(entity), at: item.at(), in_view: item.in_view, mark });
    }
    match quarry {
        Quarry::Enemy => own.foes().filter(|foe| foe.entity.is_none()).for_each(|foe| {
            meet(Find {
                thing: Thing::Brood(foe.id),
                at: foe.at,
                in_view: foe.in_view,
                mark: Some(Mark::Foe(foe.id)),
            });
        }),
        Quarry::Gem => own.loot().for_each(|loot| {
            meet(Find { thing: Thing::Loot(loot.id), at: loot.at, in_view: true, mark: None });
        }),
        Quarry::Door | Quarry::Obstacle => {
            let kind = if quarry == Quarry::Door { BlockerKind::Door } else { BlockerKind::Obstacle };
            for known in own.navigator.blockers().filter(|known| known.kind == kind) {
                let mark = (quarry == Quarry::Obstacle).then_some(Mark::Point(known.at));
                meet(Find { thing: Thing::Blocker(known.blocker), at: known.at, in_view: true, mark });
            }
        }
        _ => {}
    }
}

/// By what it does, or for markup by the motives that it appeals to, so that a level's own types count.
fn is(quarry: Quarry, item: &Recollection, own: &Faculties<'_>) -> bool {
    let (entity, role, scene) = (item.impression.entity, item.impression.role, own.navigator.scene());
    let nature = scene.arena.nature(entity);
    let gift = nature.gives.unwrap_or_default();
    let stands_for = |motive: Motive| {
        let is_markup =
            !nature.is_foe() && nature.gives.is_none() && nature.chest.is_none() && nature.hurts.is_none();
        is_markup && role == Role::Optional && scene.props[entity].weights[motive as usize] >= 0.5
    };
    match quarry {
        Quarry::Enemy => nature.is_foe() || stands_for(Motive::Aggression),
        _ if !own.can_visit(entity) => false,
        Quarry::Exit => role == Role::Mandatory || (role == Role::Final && own.memory.mandatory_left == 0),
        _ if role == Role::Final => false,
        Quarry::Health => (gift.health > 0.0 && own.health_share() < 1.0) || stands_for(Motive::Caution),
        Quarry::Ammo => gift.ammo > 0,
        Quarry::Gem => gift.gems > 0 || stands_for(Motive::Achievement),
        Quarry::Chest => nature.chest.is_some(),
        Quarry::Key => item.impression.is_key,
        Quarry::Sight => stands_for(Motive::Curiosity),
        Quarry::Door | Quarry::Obstacle => false,
    }
}
