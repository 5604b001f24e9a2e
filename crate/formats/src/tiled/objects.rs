//! Objects: things, and walls of any shape.

use footfall_level::{FINAL_GOAL, LayerRole, Problem};
use glam::DVec2;

use super::library::Sets;
use super::model::{Object, Properties, Tile};
use super::{Builder, Leaf};
use crate::flat::{KEY_FIELDS, LOCKED_FIELD, Links, Outline, Rect, TARGET_FIELDS};
use crate::import::{Class, Meaning, guess_class, guess_object};

/// An object with what its template and its tile give it.
struct Whole<'m> {
    own: &'m Object,
    template: &'m Object,
    /// Its tile's number, and the tilesets that the number belongs to.
    gid: Option<(u32, &'m Sets)>,
}

impl<'m> Whole<'m> {
    fn tile(&self) -> Option<&'m Tile> {
        self.gid.and_then(|(gid, sets)| sets.tile(gid))
    }

    fn name(&self) -> &'m str {
        self.own.name.iter().chain(&self.template.name).find(|name| !name.is_empty()).map_or("", |name| name)
    }

    fn class(&self) -> &'m str {
        let of_objects =
            [self.own, self.template].into_iter().flat_map(|object| object.kind.iter().chain(&object.class));
        let of_tile = self.tile().into_iter().flat_map(|tile| [&tile.kind, &tile.class]);
        of_objects.chain(of_tile).find(|class| !class.is_empty()).map_or("", |class| class)
    }

    fn has(&self, test: impl Fn(&Properties) -> bool) -> bool {
        test(&self.own.properties)
            || test(&self.template.properties)
            || self.tile().is_some_and(|tile| test(&tile.properties))
    }

    /// A reference to no object is 0.
    fn links(&self) -> Links {
        let get = |names: &[&str]| {
            let holders = [&self.own.properties, &self.template.properties];
            holders.into_iter().find(|own| own.is_set(names)).and_then(|own| own.get(names))
        };
        let names = [self.own.id.to_string(), self.name().to_owned(), self.class().to_owned()];
        let key = get(&KEY_FIELDS);
        Links {
            names: get(&["id"]).into_iter().chain(names).collect(),
            is_locked: key.is_some() || get(&[LOCKED_FIELD]).is_some(),
            key: key.filter(|key| key != "true"),
            targets: get(&TARGET_FIELDS)
                .iter()
                .flat_map(|all| all.split(','))
                .map(|one| one.trim().into())
                .collect(),
        }
    }

    /// In pixels, from the layer's corner.
    fn outline(&self, is_isometric: bool) -> Outline {
        let (own, template) = (self.own, self.template);
        let size = [own.width.or(template.width), own.height.or(template.height)];
        let size = DVec2::from(size.map(Option::unwrap_or_default));
        let anchor = self.gid.map_or(DVec2::ZERO, |(gid, sets)| sets.anchor(gid, is_isometric));
        let rect = Rect { min: -anchor * size, size };
        let drawn = [
            (&own.polygon, true),
            (&own.polyline, false),
            (&template.polygon, true),
            (&template.polyline, false),
        ];
        let (points, is_closed) = match drawn.into_iter().find(|(corners, _)| !corners.is_empty()) {
            Some((corners, is_closed)) => {
                (corners.iter().map(|corner| DVec2::new(corner.x, corner.y)).collect(), is_closed)
            }
            // A tile stands upright on an isometric map, and covers only its foot.
            None if is_isometric && self.gid.is_some() => {
                (Rect { min: DVec2::splat(-size.x / 2.0), size: DVec2::splat(size.x / 2.0) }.corners(), true)
            }
            None if own.ellipse || template.ellipse => (rect.ellipse(), true),
            None => (rect.corners(), true),
        };
        let (sin, cos) = libm::sincos(own.rotation.or(template.rotation).unwrap_or(0.0).to_radians());
        let place = |point: DVec2| DVec2::new(own.x, own.y) + DVec2::new(cos, sin).rotate(point);
        Outline { points: points.into_iter().map(place).collect(), is_closed }
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn object(&mut self, leaf: &Leaf, own: &Object) -> Result<(), Problem> {
        let (library, bare) = (self.library, Object::default());
        let template = own.template.as_ref().and_then(|name| library.templates.get(name));
        let inherited = template.and_then(|(object, sets)| Some((object.gid?, sets)));
        let gid = own.gid.map(|gid| (gid, &library.sets)).or(inherited);
        let whole = Whole { own, template: template.map_or(&bare, |(object, _)| object), gid };

        let is_isometric = self.map.orientation == "isometric";
        // An isometric map measures both axes by the tile's height.
        let tile = if is_isometric { DVec2::splat(self.tile.y) } else { self.tile };
        let mut outline = whole.outline(is_isometric);
        // Checking an outline takes time that grows with the square of its corners.
        let corners = outline.points.len() as u64;
        self.budget.charge(corners, 4 + corners / 50)?;
        for point in &mut outline.points {
            *point = ((leaf.offset + *point / tile) * 1e4).round() / 1e4;
        }
        if let Some(text) = own.text.as_ref().or(whole.template.text.as_ref()) {
            self.flat.note(&text.text, Rect::around(&outline.points));
            return Ok(());
        }
        let meaning = self.meaning(leaf, &whole);
        let name = [whole.name(), whole.class(), &leaf.layer.name].into_iter().find(|name| !name.is_empty());
        let name = name.unwrap_or("object");
        let numbered = if whole.name().is_empty() { format!("{name} {}", own.id) } else { name.to_owned() };
        let id = own.properties.get(&["id"]).unwrap_or(numbered);
        self.flat.linked(whole.links(), |flat| flat.object(meaning, &id, name, &outline)).map(drop)
    }

    /// An object is listed under the first of its class, its name and its layer that says what it is.
    fn meaning(&mut self, leaf: &Leaf, whole: &Whole) -> Meaning {
        let (class, layer) = (whole.class(), &leaf.layer.name);
        let name =
            whole.name().trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-".contains(letter));
        let under_class =
            |label: &str| if class.is_empty() { label.to_owned() } else { format!("{class}/{label}") };
        let flagged = [
            (&["start", "spawn"][..], "start", Class::Start),
            (&["exit", "exitUrl"][..], "exit", Class::Type(FINAL_GOAL)),
        ]
        .into_iter()
        .find(|(names, ..)| whole.has(|properties| properties.is_set(names)));
        let named = (guess_object(class).map(|guess| (class.to_owned(), guess)))
            .or_else(|| guess_object(name).map(|guess| (under_class(name), guess)))
            .or_else(|| flagged.map(|(_, label, class)| (under_class(label), Meaning::Thing(class))));
        if let Some((row, guess)) = named {
            return self.flat.import.objects(&row, 1, guess);
        }
        let collides = whole.has(Properties::collides).then_some(LayerRole::Solid);
        let label = if class.is_empty() { name } else { class };
        // What has a name of its own lies on a floor, and is no part of it.
        let role =
            leaf.role_from(self.flat.view).filter(|role| *role != LayerRole::Floor || label.is_empty());
        if let Some(role) = collides.or(role.filter(|_| guess_class(layer).is_none())) {
            return Meaning::Tile(self.flat.import.layer(layer, 1, role));
        }
        let usual = match whole.gid {
            _ if !label.is_empty() => Class::Type("poi"),
            Some(_) => Class::LeftOut,
            None => Class::Type("none"),
        };
        let picture =
            whole.tile().map_or("", |tile| tile.image.rsplit(['/', '\\']).next().unwrap_or_default());
        let (row, guess) = match (guess_class(layer), guess_class(picture)) {
            (None, Some(guess)) if label.is_empty() => (picture, guess),
            (guess, _) => (if label.is_empty() { layer } else { label }, guess.unwrap_or(usual)),
        };
        self.flat.import.objects(row, 1, Meaning::Thing(guess))
    }
}
