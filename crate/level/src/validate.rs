//! The rules that a level's values must keep.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::Gather;
use crate::limits::{self, COORDINATE, SIDE};
use crate::{
    Block, Entity, FORMAT, Host, Level, Mesh, Motive, Note, Player, Point, Problem, RunOptions, Shape,
    Sketch, nearest, outline,
};

pub(crate) type Checked = Result<(), Problem>;

impl Level {
    /// The first value that is out of range, or that names something which is not there.
    #[inline(never)]
    pub fn validate(&self) -> Checked {
        if self.footfall != FORMAT {
            return Err(Problem::new(
                "footfall",
                format!("the format number must be {FORMAT}, not {}", self.footfall),
            ));
        }
        at_most("blocks", self.blocks.len(), limits::BLOCKS)?;
        at_most("entities", self.entities.len(), limits::ENTITIES)?;
        at_most("notes", self.notes.len(), limits::NOTES)?;
        at_most("triangles", self.meshes.iter().map(|mesh| mesh.indices.len() / 3).sum(), limits::TRIANGLES)?;
        under("player", player(&self.player))?;
        if let Some(start) = &self.start {
            point("start.at", &start.at)?;
            finite("start.yaw", start.yaw)?;
        }
        self.budget_ms.map_or(Ok(()), |budget| positive("budget_ms", budget, 1e6))?;
        self.sketch.iter().try_for_each(|item| under("sketch", sketch(item)))?;
        self.lesson.iter().try_for_each(|lesson| under("lesson", lesson.validate()))?;
        let scale = self.source.as_ref().and_then(|source| source.choices.scale);
        scale.map_or(Ok(()), |scale| positive("source.choices.scale", scale, SIDE))?;
        types(self)?;
        crate::scouting::validate(self)?;
        profiles(self)?;
        under("run", self.settings(&RunOptions::default()).map(drop))?;

        unique_ids("blocks", self.blocks.iter().map(|block| &block.id))?;
        unique_ids("meshes", self.meshes.iter().map(|mesh| &mesh.id))?;
        unique_ids("entities", self.entities.iter().map(|entity| &entity.id))?;
        unique_ids("notes", self.notes.iter().map(|note| &note.id))?;
        let ids = self.entities.iter().map(|entity| entity.id.as_str()).collect();
        each("blocks", &self.blocks, |item| block(item).and_then(|()| door_key(item, &ids)))?;
        each("meshes", &self.meshes, mesh)?;
        each("entities", &self.entities, |item| entity(item).and_then(|()| names(item, self, &ids)))?;
        each("notes", &self.notes, Note::validate)?;
        hosts(self)
    }
}

impl Block {
    /// Checks its own values, but not what it refers to.
    pub fn validate(&self) -> Checked {
        block(self)
    }
}

impl Mesh {
    pub fn validate(&self) -> Checked {
        mesh(self)
    }
}

impl Entity {
    /// Checks its own values, but not what it refers to.
    pub fn validate(&self) -> Checked {
        entity(self)
    }
}

impl Note {
    pub fn validate(&self) -> Checked {
        point("at", &self.at)
    }
}

fn sketch(sketch: &Sketch) -> Checked {
    point("at", &sketch.at)?;
    sketch.size.iter().try_for_each(|&side| length("size", side))?;
    finite("yaw", sketch.yaw)?;
    between("opacity", sketch.opacity, 0.0..=1.0)?;
    let is_format = |format: &&str| sketch.image.starts_with(&format!("data:image/{format};base64,"));
    if !["png", "jpeg", "webp", "gif"].iter().any(is_format) {
        return Err(Problem::new("image", "must be a data URL of a PNG, JPEG, WebP or GIF picture"));
    }
    under("image", at_most("bytes", sketch.image.len(), limits::SKETCH_BYTES))
}

#[inline(never)]
fn hosts(level: &Level) -> Checked {
    if level.entities.iter().all(|entity| entity.on.is_none()) {
        return Ok(());
    }
    let blocks: BTreeSet<&str> = level.blocks.iter().map(|block| block.id.as_str()).gather();
    let meshes: BTreeSet<&str> = level.meshes.iter().map(|mesh| mesh.id.as_str()).gather();
    each("entities", &level.entities, |entity| {
        let (thing, id, known) = match &entity.on {
            None => return Ok(()),
            Some(Host::Block(id)) => ("block", id, &blocks),
            Some(Host::Mesh(id)) => ("mesh", id, &meshes),
        };
        let found = !id.is_empty() && known.contains(id.as_str());
        if found { Ok(()) } else { Err(unknown("on", thing, id, known.iter().copied())) }
    })
}

fn player(player: &Player) -> Checked {
    between("radius", player.radius, 0.05..=5.0)?;
    between("height", player.height, 0.1..=50.0)?;
    positive("eye", player.eye, 50.0)?;
    positive("speed", player.speed, 100.0)?;
    between("step", player.step, 0.0..=50.0)?;
    between("slope", player.slope, 0.0..=89.0)?;
    between("drop", player.drop, 0.0..=COORDINATE)?;
    between("fov", player.fov, 1.0..=360.0)?;
    positive("sight", player.sight, COORDINATE)?;
    between("jump_height", player.jump_height, 0.0..=SIDE)?;
    positive("gravity", player.gravity, 1e4)?;
    crate::combat::validate_player(player)?;
    if ![1.0, 2.0, 4.0, 8.0].contains(&player.map_tile) {
        return Err(Problem::new("map_tile", format!("must be 1, 2, 4 or 8, not {}", player.map_tile)));
    }
    Ok(())
}

fn types(level: &Level) -> Checked {
    for (name, definition) in &level.types {
        color(&format!("types.{name}.color"), definition.color.as_deref())?;
        for (motive, &weight) in &definition.weights {
            between(&format!("types.{name}.weights.{}", motive.name()), weight, -1.0..=1.0)?;
        }
    }
    Ok(())
}

fn profiles(level: &Level) -> Checked {
    for (name, profile) in &level.profiles {
        let motives = Motive::ALL.map(Motive::name).into_iter().zip(profile.motives());
        for (key, [low, high]) in motives.chain([("experience", profile.experience)]) {
            if !(0.0 <= low && low <= high && high <= 1.0) {
                let cause = format!("must be [lowest, highest] within 0 to 1, not [{low}, {high}]");
                return Err(Problem::new(format!("profiles.{name}.{key}"), cause));
            }
        }
    }
    for (name, mix) in &level.mixes {
        if level.profiles.contains_key(name) {
            return Err(Problem::new(format!("mixes.{name}"), "a profile already has this name"));
        }
        for (member, &share) in mix {
            let place = format!("mixes.{name}.{member}");
            between(&place, share, 0.0..=1e6)?;
            if level.profile(member).is_none() {
                let singles = level.profile_names().into_iter().filter(|name| level.profile(name).is_some());
                return Err(unknown(&place, "single profile", member, singles));
            }
        }
        if mix.values().all(|&share| share == 0.0) {
            return Err(Problem::new(format!("mixes.{name}"), "needs a profile with a share above 0"));
        }
    }
    crate::tree::validate(level)?;
    crate::roster::validate(level)
}

fn block(block: &Block) -> Checked {
    point("at", &block.at)?;
    finite("yaw", block.yaw)?;
    color("color", block.color.as_deref())?;
    if block.shape == Shape::Prism {
        block.size.iter().try_for_each(|&side| finite("size", side))?;
        length("size[1]", block.size[1])?;
        at_most("outline points", block.outline.len(), limits::OUTLINE_POINTS)?;
        block
            .outline
            .iter()
            .flatten()
            .try_for_each(|&value| between("outline", value, -COORDINATE..=COORDINATE))?;
        outline::fault(&block.outline).map_or(Ok(()), |cause| Err(Problem::new("outline", cause)))?;
    } else {
        size(&block.size)?;
    }
    block.steps.map_or(Ok(()), |steps| between("steps", steps.into(), 1.0..=limits::STEPS.into()))?;
    block.breakable.iter().try_for_each(crate::Breakable::validate)?;
    if let Some(motion) = &block.moves {
        point("moves.by", &motion.by)?;
        positive("moves.period", motion.period, limits::SECONDS)?;
    }
    Ok(())
}

fn door_key(block: &Block, entity_ids: &BTreeSet<&str>) -> Checked {
    block.door.iter().flat_map(|door| &door.key).try_for_each(|key| refers("door.key", key, entity_ids))
}

fn mesh(mesh: &Mesh) -> Checked {
    color("color", mesh.color.as_deref())?;
    for (key, count) in [("positions", mesh.positions.len()), ("indices", mesh.indices.len())] {
        if count % 3 != 0 {
            return Err(Problem::new(key, format!("must come in threes, but there are {count}")));
        }
    }
    mesh.positions.iter().try_for_each(|&value| coordinate("positions", value))?;
    let vertices = mesh.positions.len() / 3;
    match mesh.indices.iter().position(|&index| index as usize >= vertices) {
        Some(at) => {
            Err(Problem::new(format!("indices[{at}]"), format!("there are only {vertices} vertices")))
        }
        None => Ok(()),
    }
}

fn names(entity: &Entity, level: &Level, entity_ids: &BTreeSet<&str>) -> Checked {
    if let Some(kind) = entity.kinds().find(|kind| !level.has_type(kind)) {
        return Err(unknown(
            if kind == entity.kind { "type" } else { "also" },
            "type",
            kind,
            level.type_names(),
        ));
    }
    entity.requires.iter().try_for_each(|id| refers("requires", id, entity_ids))
}

fn entity(entity: &Entity) -> Checked {
    point("at", &entity.at)?;
    size(&entity.size)?;
    finite("yaw", entity.yaw)?;
    positive("visit_radius", entity.visit_radius, SIDE)?;
    between("salience", entity.salience, 0.0..=1e3)?;
    between("sound", entity.sound, 0.0..=COORDINATE)?;
    entity.teleport.iter().try_for_each(crate::Teleport::validate)?;
    if let Some(patrol) = &entity.patrol {
        if patrol.points.is_empty() {
            return Err(Problem::new("patrol.points", "needs at least one point"));
        }
        patrol.points.iter().try_for_each(|at| point("patrol.points", at))?;
        positive("patrol.speed", patrol.speed, 100.0)?;
        between("patrol.wait", patrol.wait, 0.0..=limits::SECONDS)?;
    }
    if let Some(vision) = &entity.vision {
        between("vision.angle", vision.angle, 0.0..=360.0)?;
        between("vision.range", vision.range, 0.0..=COORDINATE)?;
    }
    crate::combat::validate(entity)?;
    entity.moods.iter().try_for_each(|moods| under("moods", moods.validate()))?;
    if let Some(cost) = &entity.cost {
        between("cost.ms", cost.ms, 0.0..=1e6)?;
        between("cost.radius", cost.radius.unwrap_or(0.0), 0.0..=COORDINATE)?;
        between("cost.seconds", cost.seconds.unwrap_or(0.0), 0.0..=limits::SECONDS)?;
    }
    Ok(())
}

#[inline(never)]
pub(crate) fn each<T>(list: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    let located = |index, problem| under(&format!("{list}[{index}]"), Err(problem));
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| check(item).or_else(|problem| located(index, problem)))
}

pub(crate) fn under(outer: &str, checked: Checked) -> Checked {
    checked.map_err(|problem| Problem::new(format!("{outer}.{}", problem.place), problem.cause))
}

#[inline(never)]
fn unique_ids<'a>(list: &str, ids: impl Iterator<Item = &'a String>) -> Checked {
    let mut first_use = BTreeMap::new();
    for (index, id) in ids.enumerate().filter(|(_, id)| !id.is_empty()) {
        if let Some(first) = first_use.insert(id, index) {
            return Err(Problem::new(
                format!("{list}[{index}].id"),
                format!("\"{id}\" is already the id of {list}[{first}]"),
            ));
        }
    }
    Ok(())
}

fn refers(place: &str, id: &str, entity_ids: &BTreeSet<&str>) -> Checked {
    if entity_ids.contains(id) {
        Ok(())
    } else {
        Err(unknown(place, "entity", id, entity_ids.iter().copied()))
    }
}

pub(crate) fn unknown<'a>(
    place: &str,
    thing: &str,
    typed: &str,
    known: impl Iterator<Item = &'a str>,
) -> Problem {
    let hint = nearest(typed, known).map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
    Problem::new(place, format!("there is no {thing} \"{typed}\"{hint}"))
}

pub(crate) fn at_most(things: &str, count: usize, limit: usize) -> Checked {
    if count <= limit { Ok(()) } else { Err(Problem::new(things, limits::too_many(things, limit))) }
}

fn require(place: &str, value: f64, holds: bool, rule: impl FnOnce() -> String) -> Checked {
    if !value.is_finite() {
        return Err(Problem::new(place, "the number is not finite"));
    }
    let shown = || if value.abs() < 1e9 { value.to_string() } else { format!("{value:e}") };
    if holds { Ok(()) } else { Err(Problem::new(place, format!("{}, not {}", rule(), shown()))) }
}

pub(crate) fn finite(place: &str, value: f64) -> Checked {
    require(place, value, true, String::new)
}

/// Refuses a value that is out of range, or not finite.
pub fn between(place: &str, value: f64, range: RangeInclusive<f64>) -> Checked {
    require(place, value, range.contains(&value), || {
        format!("must be from {} to {}", range.start(), range.end())
    })
}

pub(crate) fn positive(place: &str, value: f64, most: f64) -> Checked {
    require(place, value, value > 0.0 && value <= most, || format!("must be above 0 and at most {most}"))
}

fn length(place: &str, value: f64) -> Checked {
    require(place, value, value > 0.0, || "must be above 0".to_owned())?;
    require(place, value, value <= SIDE, || "must be within the limit of 2 km (2000 m) a side".to_owned())
}

fn size(size: &Point) -> Checked {
    ["size[0]", "size[1]", "size[2]"].into_iter().zip(size).try_for_each(|(place, &side)| length(place, side))
}

fn coordinate(place: &str, value: f64) -> Checked {
    require(place, value, value.abs() <= COORDINATE, || {
        "must be within the limit of 1,000 km from the origin".to_owned()
    })
}

pub(crate) fn point(place: &str, point: &Point) -> Checked {
    point.iter().try_for_each(|&value| coordinate(place, value))
}

fn color(place: &str, color: Option<&str>) -> Checked {
    let is_hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match color {
        Some(text) if !text.strip_prefix('#').is_some_and(is_hex) => {
            Err(Problem::new(place, format!("must be a colour such as \"#c8a165\", not \"{text}\"")))
        }
        _ => Ok(()),
    }
}
