//! A map as a level: single player, on normal skill.

use footfall_level::{Block, Entity, Harm, Level, Player, Problem};
use footfall_world::solid::Bounds;
use glam::DVec3;

use super::map::Map;
use super::parse::{self, MapEntity};
use super::solids::Solids;
use super::wiring::Wiring;
use super::{kinds, markup, settle, space};
use crate::import::{Class, Import, Input};
use crate::model::{self, tidy};

/// Metres beyond the middle of a `trigger_hurt`, or beyond 0.5 m inside its sides: so up to them.
const HURT_REACH: f64 = 0.5;

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let scale = import.metres_per_unit(1.0 / space::UNITS_PER_METRE);
    let map = Map::new(parse::entities(input.text(), import)?, scale);
    let world = map.entities.iter().find(|entity| entity.class == "worldspawn");
    let head =
        world.and_then(|world| markup::read(world, import, |json| Ok(footfall_level::parse(json)?.level)));
    let is_own = head.is_some();
    let level = head.map_or_else(|| quake_level(world), |head| crate::export::head(&head));

    let in_play = map.in_play(import);
    let wiring = Wiring::new(&in_play, import);
    let mut reader = Reader { map: &map, wiring, level, solids: Solids::default(), falling: Vec::new() };
    let has_start = in_play.iter().any(|entity| entity.class == "info_player_start");
    for (number, entity) in in_play.into_iter().enumerate() {
        reader
            .entity((number, entity), has_start, import)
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
    wiring: Wiring,
    level: Level,
    solids: Solids,
    /// The numbers of the entities that the game drops to the floor.
    falling: Vec<usize>,
}

/// How an entity is listed, where it is, and its id if a door already refers to it.
struct Marking {
    row: String,
    guess: Class,
    bounds: Bounds,
    group: String,
    id: Option<String>,
}

impl<'a> Reader<'a> {
    fn entity(
        &mut self,
        (number, entity): (usize, &MapEntity<'a>),
        has_start: bool,
        import: &mut Import,
    ) -> Result<(), Problem> {
        let class = entity.class.as_str();
        let pieces = super::solids::pieces(entity, self.map.scale, import);
        let bounds = pieces.iter().fold(Bounds::EMPTY, |bounds, (piece, _)| bounds.union(piece.bounds));
        let group = self.map.group(entity);
        let stop = |count| std::iter::successors(Some(entity), |last| self.map.target(last)).nth(count);
        let goes_on = class == "func_train" && stop(3).zip(stop(1)).is_some_and(|(a, b)| !std::ptr::eq(a, b));
        import.leave_out("the stops of trains after their second", usize::from(goes_on));

        if !class.starts_with("trigger_") && !pieces.is_empty() {
            let own: Option<Block> = (class != "worldspawn").then(|| markup::block(entity, import)).flatten();
            let travel = self.map.travel(entity, bounds).filter(|_| own.is_none());
            let key = self.wiring.keys.get(&number).map(String::as_str).filter(|_| own.is_none());
            self.solids.add(
                entity,
                pieces,
                &super::solids::Shared { own, travel, group: &group, key },
                import,
            )?;
        }

        let opener = self.wiring.openers.get(&number).cloned();
        // Some of a class do what the rest do not, and are listed apart.
        let (row, guess) = match class {
            "trigger_once" | "trigger_multiple" if opener.is_some() => {
                (format!("{class}/opens a door"), Some(Class::Type("optional_goal")))
            }
            "trigger_teleport" if self.map.teleport(entity).is_none() => {
                (format!("{class}/for monsters"), Some(Class::LeftOut))
            }
            "info_player_deathmatch" | "info_player_coop" if !has_start => {
                (class.to_owned(), Some(Class::Start))
            }
            _ => (class.to_owned(), kinds::of_entity(class, !entity.brushes.is_empty())),
        };
        guess.map_or(Ok(()), |guess| {
            self.mark(entity, Marking { row, guess, bounds, group, id: opener }, import)
        })
    }

    /// Adds it as an entity or as the start, if its class becomes one.
    fn mark(
        &mut self,
        entity: &MapEntity,
        Marking { row, guess, bounds, group, id }: Marking,
        import: &mut Import,
    ) -> Result<(), Problem> {
        let class = entity.class.as_str();
        let own = markup::entity(entity, import).filter(|own| self.level.has_type(&own.kind));
        let own_type = own.as_ref().map(|own| own.kind.clone());
        let becomes = match own_type.as_deref().map(|kind| (kind, Class::named(kind))) {
            Some((kind, Ok(guess))) if guess.name() == kind => import.class(kind, guess),
            Some(_) => Class::Type("none"),
            None => import.class(&row, guess),
        };
        if becomes == Class::LeftOut {
            return Ok(());
        }

        let name = entity.text("netname").unwrap_or(class).to_owned();
        let mut marked = own.unwrap_or_else(|| Entity {
            name,
            size: kinds::size(class),
            group,
            teleport: self.map.teleport(entity),
            patrol: self.map.patrol(entity),
            hurts: (class == "trigger_hurt").then(|| Harm {
                damage: entity.number("dmg").unwrap_or(5.0).clamp(0.0, footfall_level::limits::AMOUNT),
                radius: HURT_REACH,
            }),
            ..Entity::new(id.unwrap_or_else(|| import.id(class)), "", [0.0; 3])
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
