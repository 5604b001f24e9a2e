//! Which objects are entities or the start.

use std::collections::BTreeMap;

use footfall_level::{LayerRole, Level, UpAxis};
use footfall_world::solid::Bounds;
use glam::DVec3;

use super::{Object, family, up_axis, vertices};
use crate::import::{Class, Import, guess_class, guess_role};

/// Metres. Something larger is architecture, whatever it is called.
const LARGEST_THING: f64 = 5.0;
/// Metres. A start's mesh that is no taller is a pad to stand on, and a taller one a figure.
const PAD: f64 = 0.5;

/// An object that is an entity or the start.
pub(super) struct Thing {
    pub class: Class,
    /// One of the level's own types, which it has in place of its class's.
    pub own_type: Option<String>,
    /// Around its meshes and those of its children.
    pub body: Option<Bounds>,
}

/// For each object, the thing that it is, and whether its meshes only show where the player starts.
pub(super) fn among(level: &Level, objects: &[Object], import: &mut Import) -> Vec<(Option<Thing>, bool)> {
    let (bodies, is_folder) = survey(objects);
    let (scale, up) = (import.units(1.0, Some(UpAxis::Y)), up_axis(import));

    let mut things: Vec<(Option<Thing>, bool)> = Vec::with_capacity(objects.len());
    let mut guesses = BTreeMap::new();
    let mut is_taken: Vec<bool> = Vec::with_capacity(objects.len());
    for (number, object) in objects.iter().enumerate() {
        let body = Some(bodies[number]).filter(|body| !body.is_empty());
        let size = body.map_or(DVec3::ZERO, |body| (body.max - body.min) * scale);
        let is_part = object.parent.is_some_and(|parent| is_taken[parent]);
        let may_be_thing =
            object.is_named && !is_part && size.max_element() <= LARGEST_THING && !is_folder[number];
        let own_type =
            object.class.clone().filter(|class| level.has_type(class) && Class::spelt(class).is_none());

        let stated = object.class.as_deref().and_then(|class| Some((class, guess_class(class)?)));
        let folder = object.parent.filter(|&parent| is_folder[parent]).map(|parent| &objects[parent]);
        let folder = folder.filter(|folder| folder.is_named);
        let named = || may_be_thing.then(|| named(object, folder, &mut guesses)).flatten();
        // An empty that suggests nothing is listed, for the user to give it a type.
        let is_marker = may_be_thing && body.is_none() && !object.name.is_empty();
        let unknown =
            is_marker.then(|| (object.class.as_deref().unwrap_or(family(&object.name)), Class::LeftOut));
        let class = match own_type {
            Some(_) => Some(Class::Type("none")),
            None => stated.or_else(named).or(unknown).map(|(name, guess)| import.class(name, guess)),
        };

        let thing =
            class.filter(|&class| class != Class::LeftOut).map(|class| Thing { class, own_type, body });
        let is_figure = class == Some(Class::Start) && size[up] > PAD;
        is_taken.push(is_part || thing.is_some());
        things.push((thing, is_figure || object.parent.is_some_and(|parent| things[parent].1)));
    }
    things
}

/// For each object: the bounds of the meshes in and under it, and whether it only holds other objects.
fn survey(objects: &[Object]) -> (Vec<Bounds>, Vec<bool>) {
    let mut bodies: Vec<Bounds> =
        objects.iter().map(|object| Bounds::around(object.meshes.iter().flat_map(vertices))).collect();
    let mut is_folder: Vec<bool> = objects.iter().map(|object| object.is_folder).collect();
    for (number, child) in objects.iter().enumerate().rev() {
        if let Some(parent) = child.parent {
            bodies[parent] = bodies[parent].union(bodies[number]);
            is_folder[parent] |= child.class.is_some() || is_plural_or_type(&objects[parent].name);
        }
    }
    for parent in objects.iter().filter(|child| child.is_named).filter_map(|child| child.parent) {
        is_folder[parent] |= bodies[parent].is_empty();
    }
    (bodies, is_folder)
}

/// Such as `Enemies`, or the very name of a type.
fn is_plural_or_type(name: &str) -> bool {
    let name = family(name);
    (name.ends_with('s') && !name.ends_with("ss"))
        || Class::spelt(name).is_some_and(|class| class.name() == name && class != Class::Start)
}

/// The name that tells what an object is, its own or its folder's, and what that suggests. A scene may hold
/// thousands of copies of a name, so `guesses` keeps each one's answer.
fn named<'a>(
    object: &'a Object,
    folder: Option<&'a Object>,
    guesses: &mut BTreeMap<&'a str, Option<Class>>,
) -> Option<(&'a str, Class)> {
    let mut guess = |object: &'a Object| {
        let name = family(&object.name);
        Some((name, (*guesses.entry(name).or_insert_with(|| guess_class(name)))?))
    };
    let is_built = !object.meshes.is_empty()
        && matches!(guess_role(&object.name), Some(LayerRole::Solid | LayerRole::Floor));
    let exact = folder.filter(|folder| Class::spelt(family(&folder.name)).is_some()).and_then(&mut guess);
    exact.or_else(|| guess(object)).or_else(|| guess(folder?)).filter(|_| !is_built)
}
