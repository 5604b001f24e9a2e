//! What shows of a level's rules: the finish of blocks, routes, links, and entities where they are at a moment.

mod cone;
mod diagram;
mod finish;

use std::rc::Rc;

use footfall_level::{Entity, Level, Patrol, Vision};
use glam::DVec3;

pub(crate) use self::finish::{Finish, KeyColors, fittings};
use crate::marker::{Marker, Markers};
use crate::{Color, Overlay, Picture};

/// An entity where it stands at some moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Its type, or the emblem of what it does.
    pub icon: String,
    pub foot: DVec3,
    /// Metres.
    pub height: f64,
    /// Degrees: the way that it faces.
    pub yaw: f64,
    pub vision: Option<Vision>,
    /// The colour of its figure. Without one it is only an icon on a pin.
    pub body: Option<Color>,
}

impl Standing {
    /// Where the level puts it, facing the way that it sets off.
    pub fn of(entity: &Entity) -> Self {
        Self {
            icon: emblem(entity).unwrap_or(&entity.kind).to_owned(),
            foot: entity.at.into(),
            height: entity.size[1],
            yaw: entity.patrol.as_ref().and_then(|patrol| patrol.pose(0.0)?.yaw).unwrap_or(entity.yaw),
            vision: entity.vision,
            body: None,
        }
    }
}

/// The page's sheet of icons has these beside the types.
pub fn emblem(entity: &Entity) -> Option<&'static str> {
    match entity {
        Entity { teleport: Some(_), .. } => Some("rule:teleport"),
        Entity { spawns: Some(_), .. } => Some("rule:nest"),
        Entity { chest: Some(_), .. } => Some("rule:chest"),
        Entity { gives: Some(gift), .. } if gift.ammo > 0 && gift.health == 0.0 => Some("rule:ammo"),
        _ => None,
    }
}

#[derive(Default)]
pub(crate) struct RuleLayers {
    /// Routes, links and the reach of hazards: where they are in sight, and through what hides them.
    pub diagram: [Rc<Overlay>; 2],
    pub cones: Rc<Overlay>,
    pub bodies: Vec<(DVec3, Color)>,
    /// One player's shots, drops and the like. They go when the cast is next set.
    pub fight: Overlay,
    /// Each with its place among the level's entities.
    cast: Vec<(u32, Standing, Option<Patrol>)>,
    /// The start's marker, and its arrow.
    start: Markers,
    /// The moment that the markers and cones show, if they show the level's own entities.
    posed: Option<Option<f64>>,
}

impl Picture {
    pub(crate) fn set_rules(&mut self, level: &Level) {
        let shown = (0..).zip(&level.entities).filter(|(_, entity)| !entity.hidden);
        self.rules.cast =
            shown.map(|(at, entity)| (at, Standing::of(entity), entity.patrol.clone())).collect();
        self.rules.start = Markers::of_start(level);
        for (held, new) in self.rules.diagram.iter_mut().zip(diagram::layers(level)) {
            renew(held, new);
        }
        self.rules.posed = None;
        self.follow_patrols();
    }

    /// Puts each entity where its patrol has it at the look's moment. It costs nothing while that stays the same.
    pub fn follow_patrols(&mut self) {
        let moment = self.look.moment.filter(|_| self.rules.cast.iter().any(|(.., patrol)| patrol.is_some()));
        if self.rules.posed == Some(moment) {
            return;
        }
        self.set_cast(&self.cast_now().map(|(_, standing)| standing).collect::<Vec<_>>());
        self.rules.posed = Some(moment);
    }

    /// The level's entities at the look's moment, each with its place in the level's list.
    pub(crate) fn cast_now(&self) -> impl Iterator<Item = (u32, Standing)> {
        self.rules.cast.iter().map(|(entity, standing, patrol)| {
            let pose =
                patrol.as_ref().zip(self.look.moment).and_then(|(patrol, seconds)| patrol.pose(seconds));
            let foot = pose.map_or(standing.foot, |pose| pose.at.into());
            let yaw = pose.and_then(|pose| pose.yaw).unwrap_or(standing.yaw);
            (*entity, Standing { foot, yaw, ..standing.clone() })
        })
    }

    /// Shows these in place of the level's entities, until [`Self::follow_patrols`] is called.
    pub fn set_cast(&mut self, cast: &[Standing]) {
        let start = &self.rules.start;
        let markers = cast.iter().map(|one| Marker::new(&one.icon, one.foot, one.height));
        let markers =
            Markers::pinned(markers.chain(start.list.iter().cloned()).collect(), start.pins.clone());
        renew(&mut self.markers, markers);
        renew(&mut self.rules.cones, cone::cones(cast, &self.geometry, self.player_height / 2.0));
        self.rules.bodies = cast.iter().filter_map(|one| Some((one.foot, one.body?))).collect();
        self.rules.fight = Overlay::default();
        self.rules.posed = None;
    }
}

/// Keeps the part that the renderer has, unless the new one differs.
pub(crate) fn renew<Part: PartialEq>(held: &mut Rc<Part>, new: Part) {
    if **held != new {
        *held = Rc::new(new);
    }
}

#[cfg(test)]
mod tests {
    use footfall_level::parse;

    use super::*;

    const YARD: &str = r#"{"footfall": 1,
        "blocks": [
            {"at": [0, -1, 0], "size": [40, 1, 40]},
            {"at": [0, 0, 5.25], "size": [40, 3, 0.5]},
            {"at": [0, 0, 2], "size": [40, 3, 0.1], "blocks_sight": false}
        ],
        "entities": [{"type": "enemy", "at": [0, 0, 0], "vision": {"angle": 60, "range": 8},
            "patrol": {"points": [[0, 0, 0], [0, 0, 4]], "speed": 2}}]}"#;

    #[test]
    fn a_guard_follows_the_clock_and_a_wall_cuts_its_cone_but_glass_does_not() {
        let mut picture = Picture::default();
        picture.set_level(&parse(YARD).unwrap().level);
        for (moment, z, cone) in
            [(None, 0.0, [0.0, 5.0]), (Some(0.5), 1.0, [1.0, 5.0]), (Some(2.5), 3.0, [-5.0, 3.0])]
        {
            picture.look.moment = moment;
            picture.follow_patrols();
            assert_eq!(picture.markers.list[0].foot, DVec3::Z * z);
            let corners = picture.rules.cones.triangles.iter().flat_map(|(corners, _)| *corners);
            let bounds = footfall_world::solid::Bounds::around(corners);
            assert!((bounds.min.z - cone[0]).abs().max((bounds.max.z - cone[1]).abs()) < 0.01, "{bounds:?}");
        }
    }
}
