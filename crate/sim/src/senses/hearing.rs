//! Hearing: an entity with a `sound` is known to whoever is within that distance, whatever lies between.

use glam::Vec3;

use super::{Acquaintance, Meeting, impression};

impl Meeting<'_> {
    /// What is heard is remembered as if it had just been seen, but does not count as seen.
    #[inline(never)]
    pub(super) fn listen(&mut self, feet: Vec3) {
        let (scene, tick) = (self.scene, self.walk.ticks());
        for &(entity, metres) in &scene.sounds {
            let foot = self.fight.foot(&scene.arena, entity);
            let is_sounding =
                self.acquaintance[entity] != Acquaintance::Visited && self.mind.rules.has_appeared(entity);
            if is_sounding && foot.distance(feet) <= metres {
                if self.mind.memory.get(entity).is_none() {
                    self.mind.memory.learn(impression(scene, entity, self.walk));
                }
                self.mind.memory.hear(entity, foot, tick);
            }
        }
    }
}
