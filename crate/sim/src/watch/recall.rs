//! Where each entity stands in a player's mind.

use std::collections::BTreeMap;

use footfall_level::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::name_of;
use crate::{FoePicture, Runner, TICKS_PER_SECOND};

/// Where several hold, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Visited,
    Targeted,
    Visible,
    LongTerm,
    ShortTerm,
    Forgotten,
}

/// An entity that a player has seen or been told of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Known {
    /// Its place in the level's list.
    pub entity: u32,
    pub name: String,
    pub kind: String,
    pub standing: Standing,
    pub in_view: bool,
    /// Its foot.
    pub at: Point,
    /// Metres, as it is drawn.
    pub height: f32,
    /// Where it is thought to be, while that is not where it is.
    pub ghost: Option<Point>,
    /// Seconds until it is forgotten, unless it is seen again. Nothing where time spares it.
    pub fades_in: Option<f32>,
    /// Short-term memory is full, and this is what the next thing to leave the view will push out.
    pub is_next_out: bool,
}

pub(super) fn known(runner: &Runner) -> Vec<Known> {
    let (scene, walk, memory) = (runner.scene(), &runner.walk, &runner.mind.memory);
    let seen = walk.seen.iter().map(|met| (met.entity as usize, Standing::Forgotten));
    let remembered = memory.items().iter().map(|item| {
        let standing = match item.impression.entity {
            entity if memory.target() == Some(entity) => Standing::Targeted,
            _ if item.in_view => Standing::Visible,
            _ if item.is_long_term() => Standing::LongTerm,
            _ => Standing::ShortTerm,
        };
        (item.impression.entity, standing)
    });
    let visited = walk.visited.iter().map(|met| (met.entity as usize, Standing::Visited));
    let mut standings = BTreeMap::new();
    standings.extend(seen.chain(remembered).chain(visited));

    let next_out = memory.oldest_beyond(memory.capacity().saturating_sub(1));
    let describe = |(entity, standing): (usize, Standing)| {
        let (prop, item, geometry) = (&scene.props[entity], memory.get(entity), &scene.world.geometry);
        let at = runner.fight.foot(&scene.arena, entity);
        let has_moved = |thought: &glam::Vec3| thought.distance(at) > 0.25;
        let moved_from = item.map(|item| item.impression.at).filter(has_moved);
        let (nature, height) = (scene.arena.nature(entity), 2.0 * (prop.centre.y - prop.foot().y));
        let drawn =
            FoePicture::drawn_height(nature.fighter.is_some(), height.into(), scene.world.player.height);
        let ticks_left = item.and_then(|item| memory.ticks_left(item, walk.ticks()));
        Known {
            entity: entity as u32,
            name: name_of(scene, entity).to_owned(),
            kind: scene.facts().entities[entity].kind.clone(),
            standing,
            in_view: item.is_some_and(|item| item.in_view),
            at: geometry.to_level(at),
            height: if nature.is_foe() { drawn as f32 } else { height },
            ghost: item
                .and_then(|item| Some(item.misplaced?.1))
                .or(moved_from)
                .map(|at| geometry.to_level(at)),
            fades_in: ticks_left.map(|ticks| ticks as f32 / TICKS_PER_SECOND as f32),
            is_next_out: next_out == Some(entity),
        }
    };
    standings.into_iter().map(describe).collect()
}
