//! A map's entities, and how they refer to one another.

use std::collections::BTreeMap;

use footfall_level::Motion;
use footfall_world::solid::Bounds;
use glam::DVec3;

use super::parse::MapEntity;
use super::space;
use crate::import::Import;

const NOT_ON_NORMAL: u32 = 512;
/// Groups within groups, at most.
const DEEPEST: usize = 8;

pub(super) struct Map<'a> {
    pub entities: Vec<MapEntity<'a>>,
    /// Metres to a unit.
    pub scale: f64,
    /// TrenchBroom's groups and layers, by their ids.
    groups: BTreeMap<&'a str, usize>,
    by_name: BTreeMap<&'a str, usize>,
}

impl<'a> Map<'a> {
    pub fn new(entities: Vec<MapEntity<'a>>, scale: f64) -> Self {
        let by = |key: &str| {
            entities
                .iter()
                .enumerate()
                .rev()
                .filter_map(|(number, entity)| Some((entity.text(key)?, number)))
                .collect()
        };
        Self { groups: by("_tb_id"), by_name: by("targetname"), entities, scale }
    }

    /// Those of a single-player game on normal skill.
    pub fn in_play(&self, import: &mut Import) -> Vec<&MapEntity<'a>> {
        let is_in_play = |entity: &&MapEntity<'a>| {
            let is_absent = entity.has_flag(NOT_ON_NORMAL) && entity.class != "worldspawn";
            let is_omitted = entity.class != "worldspawn"
                && self
                    .holders(entity)
                    .any(|holder| holder.number("_tb_layer_omit_from_export") == Some(1.0));
            import.leave_out("entities of other skills or of deathmatch", usize::from(is_absent));
            import
                .leave_out("entities in layers that TrenchBroom omits from export", usize::from(is_omitted));
            !is_absent && !is_omitted
        };
        self.entities.iter().filter(is_in_play).collect()
    }

    /// The entity, then the groups and the layer that it lies in.
    fn holders<'map>(&'map self, entity: &'map MapEntity<'a>) -> impl Iterator<Item = &'map MapEntity<'a>> {
        let holder = |entity: &&MapEntity| {
            let id = entity.text("_tb_group").or_else(|| entity.text("_tb_layer"))?;
            Some(&self.entities[*self.groups.get(id)?])
        };
        std::iter::successors(Some(entity), holder).take(DEEPEST)
    }

    /// As `outer/inner`. Editors give many groups one name, so each has its id too.
    pub fn group(&self, entity: &MapEntity<'a>) -> String {
        let groups = self.holders(entity).filter(|holder| holder.text("_tb_type") == Some("_tb_group"));
        let name = |group: &MapEntity| {
            let [name, id] =
                ["_tb_name", "_tb_id"].map(|key| group.text(key).unwrap_or_default().chars().take(40));
            name.chain([' ']).chain(id).map(|letter| if letter == '/' { '-' } else { letter }).collect()
        };
        let mut names: Vec<String> = groups.map(name).collect();
        names.reverse();
        names.join("/")
    }

    pub fn target(&self, entity: &MapEntity) -> Option<&MapEntity<'a>> {
        Some(&self.entities[*self.by_name.get(entity.text("target")?)?])
    }

    /// For a lift or a train: the way from where it is drawn to where it starts, and how it then moves.
    pub fn travel(&self, entity: &MapEntity, drawn: Bounds) -> Option<(DVec3, Motion)> {
        let (shift, by, usual_speed) = match entity.class.as_str() {
            "func_plat" => {
                let height = entity.number("height").filter(|&height| height != 0.0);
                let rise = DVec3::Y
                    * height.map_or(drawn.max.y - drawn.min.y - 8.0 * self.scale, |units| units * self.scale);
                // It is drawn at the top, and waits there only if something must call it.
                if entity.text("targetname").is_some() {
                    (DVec3::ZERO, -rise, 150.0)
                } else {
                    (-rise, rise, 150.0)
                }
            }
            "func_train" => {
                let stop = |corner: &MapEntity| Some(space::to_level(corner.vector("origin")?, self.scale));
                let first = self.target(entity)?;
                let lowest = drawn.min.with_z(drawn.max.z);
                (stop(first)? - lowest, stop(self.target(first).unwrap_or(first))? - stop(first)?, 100.0)
            }
            _ => return None,
        };
        let speed = entity.number("speed").filter(|&speed| speed > 0.0).unwrap_or(usual_speed) * self.scale;
        let period = ((2.0 * by.length() / speed * 100.0).round() / 100.0).clamp(0.01, 3600.0);
        Some((shift, Motion { by: crate::model::tidy(by), period }))
    }
}
