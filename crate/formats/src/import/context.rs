//! What a reader is given: the user's choices, the side files, and somewhere to say what it found.

use std::borrow::Cow;

use footfall_level::{Choices, Entity, LayerRole, Level, MapView, Problem, Source, Start, UpAxis, limits};

use super::ids::{self, Ids};
use super::table::Table;
use super::{
    Class, Files, Imported, Input, LeftOut, Meaning, Refusal, Survey, beside, fingerprint, transform,
};
use crate::text::quoted;

/// More warnings than this are only counted.
const MOST_WARNINGS: usize = 20;
/// More kinds of thing left out than this are counted as one.
const MOST_LEFT_OUT: usize = 200;

pub struct Import<'a> {
    files: &'a dyn Files,
    choices: &'a Choices,
    survey: Survey,
    layers: Table<LayerRole>,
    classes: Table<Meaning>,
    legend: Table<Meaning>,
    ids: Ids,
    warnings: Vec<Problem>,
    unshown_warnings: usize,
    missing: Vec<String>,
    side_bytes: u64,
    /// The reader has scaled the level itself.
    is_in_metres: bool,
}

impl<'a> Import<'a> {
    pub(crate) fn new(format: &str, files: &'a dyn Files, choices: &'a Choices) -> Result<Self, Problem> {
        if choices.scale.is_some_and(|scale| !(1e-6..=limits::SIDE).contains(&scale)) {
            return Err(Problem::new("scale", "must be from 0.000001 to 2000"));
        }
        Ok(Self {
            files,
            choices,
            survey: Survey {
                format: format.to_owned(),
                scale: choices.scale.unwrap_or(1.0),
                ..Survey::default()
            },
            layers: Table::new("layer", &choices.layers, |&role| Ok(role))?,
            classes: Table::new("class", &choices.types, |name| Meaning::named(name))?,
            legend: Table::new("symbol", &choices.legend, |name| Meaning::named(name))?,
            ids: Ids::default(),
            warnings: Vec::new(),
            unshown_warnings: 0,
            missing: Vec::new(),
            side_bytes: 0,
            is_in_metres: false,
        })
    }

    /// Declares the usual metres to a unit, and for a file in three dimensions its usual up axis. Returns the scale in
    /// use. With Z up, (x, y, z) becomes (x, z, −y). Sizes turn and scale too, except an entity's `[1, 1, 1]`. A yaw
    /// and the player are left as they are.
    pub fn units(&mut self, scale: f64, up: Option<UpAxis>) -> f64 {
        self.survey.scale = self.choices.scale.unwrap_or(scale);
        self.survey.up = up.map(|usual| self.choices.up.unwrap_or(usual));
        self.survey.scale
    }

    /// In place of [`Self::units`], for a reader that returns metres with Y up.
    pub fn metres_per_unit(&mut self, usual: f64) -> f64 {
        self.is_in_metres = true;
        self.units(usual, None)
    }

    /// The up axis in use, once the units are declared.
    pub fn up(&self) -> UpAxis {
        self.survey.up.unwrap_or(UpAxis::Y)
    }

    /// Declares a flat map, and learns how it is seen.
    pub fn view(&mut self, guess: MapView) -> MapView {
        *self.survey.view.insert(self.choices.view.unwrap_or(guess))
    }

    /// Says that the map looks like a platformer's. Only the user's choice turns it.
    pub(crate) fn suggest_side(&mut self) {
        self.survey.looks_side = self.choices.view.is_none() && self.survey.view == Some(MapView::Top);
    }

    pub(crate) fn rename_format(&mut self, format: &str) {
        format.clone_into(&mut self.survey.format);
    }

    /// Declares the file's levels, and learns which to read.
    pub fn level(&mut self, names: Vec<String>, guess: usize) -> Result<usize, Problem> {
        self.survey.levels = names;
        let names = &self.survey.levels;
        let index = self.choices.level.as_deref().map_or(Ok(guess), |wanted| find_level(names, wanted))?;
        self.survey.level = names.get(index).cloned();
        Ok(index)
    }

    /// Declares `count` more tiles, triangles or brushes of a layer, and learns its role. The first guess holds.
    pub fn layer(&mut self, name: &str, count: usize, guess: LayerRole) -> LayerRole {
        self.layers.declare(name, count, self.as_seen(name, guess))
    }

    fn as_seen(&self, name: &str, guess: LayerRole) -> LayerRole {
        if self.survey.view == Some(MapView::Top) { super::guess::from_the_top(name, guess) } else { guess }
    }

    /// Declares one more object of a class, and learns what it becomes. The first guess holds.
    pub fn class(&mut self, name: &str, guess: Class) -> Class {
        match self.objects(name, 1, Meaning::Thing(guess)) {
            Meaning::Thing(class) => class,
            Meaning::Tile(_) => Class::LeftOut,
        }
    }

    /// The same for a flat map, where objects may also be walls or doors.
    pub(crate) fn objects(&mut self, class: &str, count: usize, guess: Meaning) -> Meaning {
        let guess =
            if let Meaning::Tile(role) = guess { Meaning::Tile(self.as_seen(class, role)) } else { guess };
        self.classes.declare(class, count, guess)
    }

    /// Declares a symbol of a text grid, and learns what it means.
    pub fn symbol(&mut self, symbol: &str, count: usize, guess: Meaning) -> Meaning {
        self.legend.declare(symbol, count, guess)
    }

    /// Adds an object as what its class became: an entity of that type, or the start. The first start holds.
    pub fn place(
        &mut self,
        level: &mut Level,
        class: Class,
        entity: Entity,
        yaw: f64,
    ) -> Result<(), Problem> {
        match class {
            Class::LeftOut => {}
            Class::Start if level.start.is_some() => self.leave_out("starts after the first", 1),
            Class::Start => level.start = Some(Start { at: entity.at, yaw }),
            Class::Type(_) if level.entities.len() == limits::ENTITIES => {
                return Err(Problem::new("", limits::too_many("entities", limits::ENTITIES)));
            }
            Class::Type(kind) => level.entities.push(Entity { kind: kind.to_owned(), ..entity }),
        }
        Ok(())
    }

    /// A new id from a name, for a thing that others refer to. Things without one get theirs at the end.
    pub fn id(&mut self, name: &str) -> String {
        self.ids.make(name)
    }

    pub fn warn(&mut self, warning: Problem) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.unshown_warnings += 1;
        }
    }

    /// Lists things that no choice brings in, such as `image layers`. Layers and classes list themselves.
    pub fn leave_out(&mut self, what: &str, count: usize) {
        let list = &mut self.survey.left_out;
        let what = if list.len() < MOST_LEFT_OUT { what } else { "other things" };
        match list.iter_mut().find(|left| left.what == what) {
            Some(left) => left.count += count,
            None if count > 0 => list.push(LeftOut { what: what.to_owned(), count }),
            None => {}
        }
    }

    /// A file that the level cannot do without; never ask for an image or a material. If it is missing, the import is
    /// refused whatever the reader returns, so a reader may go on and ask for the others.
    pub fn side_file(&mut self, name: &str) -> Result<Cow<'a, [u8]>, Problem> {
        let path = beside("", name);
        let Some(read) = self.files.read(&path) else {
            if !self.missing.contains(&path) && self.missing.len() < MOST_LEFT_OUT {
                self.missing.push(path);
            }
            return Err(self.lack());
        };
        let bytes = read.map_err(|problem| problem.within(&path))?;
        self.side_bytes += bytes.len() as u64;
        if self.side_bytes > limits::FILE_BYTES {
            return Err(Problem::new(path, "the side files together are larger than the limit of 200 MB"));
        }
        Ok(bytes)
    }

    fn lack(&self) -> Problem {
        let names: Vec<String> = self.missing.iter().map(|name| format!("\"{name}\"")).collect();
        let (files, are) = if names.len() == 1 { ("file", "is") } else { ("files", "are") };
        Problem::new("", format!("it needs the {files} {}, which {are} missing", names.join(", ")))
    }

    pub(crate) fn finish(self, input: &Input, read: Result<Level, Problem>) -> Result<Imported, Refusal> {
        let level = if self.missing.is_empty() { read } else { Err(self.lack()) };
        let level = level.and_then(|level| self.settle(input, level));
        let (chosen, survey) = (self.choices, &self.survey);
        let idle = [
            ("view", chosen.view.is_some() && survey.view.is_none()),
            ("up axis", chosen.up.is_some() && survey.up.is_none()),
            ("level", chosen.level.is_some() && survey.level.is_none()),
            ("legend", !chosen.legend.is_empty() && self.legend.is_empty()),
        ];
        let ignored = idle.into_iter().filter(|(_, is_idle)| *is_idle);
        let ignored = ignored
            .map(|(what, _)| Problem::new("", format!("it has no {what} to choose, so that is ignored")));
        let Self { mut survey, mut warnings, layers, classes, legend, missing, unshown_warnings, .. } = self;
        if unshown_warnings > 0 {
            warnings.push(Problem::new("", format!("there are {unshown_warnings} more warnings")));
        }
        warnings.extend(ignored.chain(layers.unused()).chain(classes.unused()));
        survey.layers = layers.found(LayerRole::name);
        survey.classes = classes.found(Meaning::name);
        survey.legend = legend.found(Meaning::name);
        match level {
            Ok(level) => Ok(Imported { level, warnings, survey: Some(survey) }),
            Err(problem) => Err(Refusal { problem, missing, survey: Some(Box::new(survey)) }),
        }
    }

    fn settle(&self, input: &Input, mut level: Level) -> Result<Level, Problem> {
        if !self.is_in_metres {
            transform::apply(&mut level, self.survey.scale, self.up());
        }
        ids::identify(&mut level);
        if level.name.is_empty() {
            input.stem().clone_into(&mut level.name);
        }
        level.validate()?;
        let gave = fingerprint::of_level(&level);
        level.source = Some(Source { file: input.name.to_owned(), choices: self.choices.clone(), gave });
        Ok(level)
    }
}

/// By name in any letter case, or by number from 1.
pub(crate) fn find_level(names: &[String], wanted: &str) -> Result<usize, Problem> {
    let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    let named = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    let ending = format!("/{}", wanted.to_lowercase());
    let in_any_world = || names.iter().position(|name| name.to_lowercase().ends_with(&ending));
    named.or_else(numbered).or_else(in_any_world).ok_or_else(|| {
        let some: Vec<&str> = names.iter().take(20).map(String::as_str).collect();
        Problem::new("", format!("there is no level {}; the levels are {}", quoted(wanted), some.join(", ")))
    })
}
