//! A map as a level: single player, on normal skill.

use footfall_level::{Block, Entity, Level, Player, Problem};
use footfall_world::solid::Bounds;
use glam::DVec3;

use super::map::Map;
use super::parse::{self, MapEntity};
use super::solids::Solids;
use super::{kinds, markup, settle, space};
use crate::import::{Class, Import, Input};
use crate::model::{self, tidy};

/// The flag of a door that needs a key, and that key's class.
const KEYS: [(u32, &str); 2] = [(8, "item_key2"), (16, "item_key1")];

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let scale = import.metres_per_unit(1.0 / space::UNITS_PER_METRE);
    let map = Map::new(parse::entities(input.text(), import)?, scale);
    let world = map.entities.iter().find(|entity| entity.class == "worldspawn");
    let head =
        world.and_then(|world| markup::read(world, import, |json| Ok(footfall_level::parse(json)?.level)));
    let is_own = head.is_some();
    let level = head.map_or_else(|| quake_level(world), |head| crate::export::head(&head));

    let mut reader = Reader { map: &map, level, solids: Solids::default(), falling: Vec::new() };
    let in_play = map.in_play(import);
    let has_start = in_play.iter().any(|entity| entity.class == "info_player_start");
    for entity in in_play {
        reader
            .entity(entity, has_start, import)
            .map_err(|problem| problem.within(&format!("line {}", entity.line)))?;
    }
    let Reader { mut level, solids, falling, .. } = reader;
    if solids.is_empty() && !is_own {
        return Err(Problem::new("", "the map has no brushes that can be read, so nothing to walk on"));
    }
    (level.blocks, level.meshes) = (solids.blocks, solids.meshes);
    model::drop_broken_references(&mut level);
    if !is_own {
        settle::settle(&mut level, &falling, import);
    }
    Ok(level)
}

fn quake_level(world: Option<&MapEntity>) -> Level {
    let title = world.and_then(|world| world.text("message")).unwrap_or_default();
    Level {
        name: title.replace("\\n", " ").trim().chars().take(100).collect(),
        player: Player { height: 1.75, eye: 1.4375, step: 0.5625, drop: 20.0, ..Player::default() },
        ..Level::default()
    }
}

struct Reader<'a> {
    map: &'a Map<'a>,
    level: Level,
    solids: Solids,
    /// The numbers of the entities that the game drops to the floor.
    falling: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn entity(
        &mut self,
        entity: &MapEntity<'a>,
        has_start: bool,
        import: &mut Import,
    ) -> Result<(), Problem> {
        let class = entity.class.as_str();
        let pieces = super::solids::pieces(entity, self.map.scale, import);
        let bounds = pieces.iter().fold(Bounds::EMPTY, |bounds, (piece, _)| bounds.union(piece.bounds));
        let group = self.map.group(entity);
        let not_simulated = match class {
            "trigger_teleport" => "travel by teleporter",
            "func_plat" | "func_train" => "the motion of lifts and trains",
            _ if class.starts_with("func_door")
                && (entity.text("targetname").is_some() || key_of(entity).is_some()) =>
            {
                "the locks of doors"
            }
            _ => "",
        };
        import.leave_out(not_simulated, usize::from(!not_simulated.is_empty()));

        if !class.starts_with("trigger_") && !pieces.is_empty() {
            let own: Option<Block> = (class != "worldspawn").then(|| markup::block(entity, import)).flatten();
            let travel = self.map.travel(entity, bounds);
            self.solids.add(
                entity,
                pieces,
                &super::solids::Shared { own, travel, group: &group, key: key_of(entity) },
                import,
            )?;
        }

        let guess = match class {
            "info_player_deathmatch" | "info_player_coop" if !has_start => Some(Class::Start),
            _ => kinds::of_entity(class, !entity.brushes.is_empty()),
        };
        guess.map_or(Ok(()), |guess| self.mark(entity, guess, bounds, group, import))
    }

    /// Adds it as an entity or as the start, if its class becomes one.
    fn mark(
        &mut self,
        entity: &MapEntity,
        guess: Class,
        bounds: Bounds,
        group: String,
        import: &mut Import,
    ) -> Result<(), Problem> {
        let class = entity.class.as_str();
        let own = markup::entity(entity, import).filter(|own| self.level.has_type(&own.kind));
        let own_type = own.as_ref().map(|own| own.kind.clone());
        let becomes = match own_type.as_deref().map(|kind| (kind, Class::named(kind))) {
            Some((kind, Ok(guess))) if guess.name() == kind => import.class(kind, guess),
            Some(_) => Class::Type("none"),
            None => import.class(class, guess),
        };
        if becomes == Class::LeftOut {
            return Ok(());
        }

        let name = entity.text("netname").unwrap_or(class).to_owned();
        let mut marked = own.unwrap_or_else(|| Entity {
            name,
            size: kinds::size(class),
            group,
            ..Entity::new(import.id(class), "", [0.0; 3])
        });
        if !bounds.is_empty() {
            marked.at = tidy(bounds.min.midpoint(bounds.max).with_y(bounds.min.y));
            marked.size = tidy((bounds.max - bounds.min).max(DVec3::splat(0.01)));
        } else if let Some(origin) = entity.vector("origin") {
            marked.at = tidy(space::to_level(origin - space::origin_above_foot(class), self.map.scale));
        } else {
            import.warn(Problem::on_line(
                entity.line,
                format!("this {class} has no brush, and no origin of three numbers, so it is left out"),
            ));
            return Ok(());
        }
        marked.validate()?;

        let number = self.level.entities.len();
        let angle = entity.number("angle").or_else(|| Some(entity.vector("angles")?.y));
        import.place(&mut self.level, becomes, marked, space::yaw(angle.unwrap_or(0.0)))?;
        if let Some(placed) = self.level.entities.get_mut(number) {
            self.falling.extend(kinds::falls(class).then_some(number));
            if let Some(kind) =
                own_type.filter(|kind| !footfall_level::BUILT_IN_TYPES.iter().any(|(name, _)| name == kind))
            {
                placed.kind = kind;
            }
        }
        Ok(())
    }
}

/// The id that the first key of the right kind is given.
fn key_of(door: &MapEntity) -> Option<&'static str> {
    KEYS.into_iter().find(|&(flag, _)| door.class == "func_door" && door.has_flag(flag)).map(|(_, key)| key)
}
