//! From a saved memory to a scout's errands, in the level as it is now.

use footfall_level::Point;
use glam::Vec3;

use crate::brain::Errand;
use crate::meter::Found;
use crate::{DropAction, FrameDrop, Mission, ScoutMemory, Site};

/// A drop from the scout's memory, and the entity that is behind it in the level as it is now.
pub(crate) struct Known {
    pub drop: FrameDrop,
    pub entity: Option<usize>,
}

impl Known {
    pub fn is(&self, found: &Found, site: &Site) -> bool {
        match found.cause {
            None => {
                self.drop.action == DropAction::Look
                    && found.touches(site.scene.world().geometry.from_level(self.drop.at))
            }
            Some(entity) => {
                self.entity == Some(entity)
                    && site.estimator.cost_of(entity).map(|own| own.cost.when.into())
                        == Some(self.drop.action)
            }
        }
    }
}

impl Mission {
    /// Gives the scout the floor that it explored, and an errand for each stop of its route.
    pub(crate) fn recall(&mut self, site: &Site, memory: ScoutMemory) {
        let (level, world) = (&site.level, site.scene.world());
        let local = |at: Point| world.geometry.from_level(at);
        self.runner.recall_floor(memory.floor_in(world));
        let culprits = || memory.drops.iter().flat_map(|drop| &drop.culprit);
        let known = |drop: &FrameDrop| Known {
            entity: drop.culprit.as_ref().and_then(|own| own.find(level, culprits())),
            drop: drop.clone(),
        };
        self.known = memory.drops.iter().map(known).collect();
        let blank = |spot| Errand {
            drop: None,
            milestone: None,
            spot,
            facing: spot,
            entity: None,
            action: DropAction::Interact,
            appears: false,
            has_restarted: false,
        };
        let openers = memory.openers.iter().filter_map(|own| {
            Some(Errand { entity: Some(own.find(level, &memory.openers)?), ..blank(local(own.at)) })
        });
        self.scout.openers = openers.collect();
        for stop in &memory.route {
            for (count, &index) in stop.drops.iter().enumerate() {
                let Known { drop, entity } = &self.known[index as usize];
                let (sin, cos) = libm::sincosf((drop.yaw as f32).to_radians());
                self.scout.errands.push_back(Errand {
                    drop: Some(index as usize),
                    milestone: (count == 0).then(|| local(memory.milestones[stop.milestone as usize].at)),
                    facing: local(drop.at) + 100.0 * Vec3::new(sin, 0.0, cos),
                    entity: *entity,
                    action: drop.action,
                    appears: drop.culprit.as_ref().is_some_and(|own| own.appears),
                    ..blank(local(drop.at))
                });
            }
        }
        self.scout.is_brief = self.orders.known_only;
        self.earlier = Some(memory);
    }
}
