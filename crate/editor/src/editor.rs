//! The editor's state, and the one door to it.

use std::mem::take;

use footfall_level::{FINAL_GOAL, FighterKind, Level, Problem, View};
use footfall_world::solid::{Bounds, Solid};
use glam::{DVec2, DVec3};

use crate::document::{Document, Edit, Ids, Selection};
use crate::navigate::Navigation;
use crate::tool::Gesture;
use crate::{Camera, Command, Modifiers, PointerKind, Projection, Reply, Stock, Thing, Tool};

pub(crate) type Outcome = Result<Reply, Problem>;

/// Metres.
pub(crate) const GRID_RANGE: (f64, f64) = (0.01, 100.0);

pub struct Editor {
    pub(crate) document: Document,
    pub(crate) ids: Ids,
    pub(crate) selection: Selection,
    /// Where the original of the last duplicate stood, and the duplicate.
    pub(crate) last_copy: Option<(DVec3, Selection)>,

    pub(crate) tool: Tool,
    pub(crate) gesture: Gesture,
    /// The last click ended a route.
    pub(crate) ended_route: bool,
    /// The type that is placed and brushed.
    pub(crate) entity_type: String,
    /// The ready-made thing that is placed.
    pub(crate) stock: Stock,
    pub(crate) grid: f64,
    pub(crate) snapping: bool,

    pub(crate) camera: Camera,
    pub(crate) navigation: Navigation,
    pub(crate) slice: Option<f64>,
    pub(crate) shows_marks: bool,
    pub(crate) hides_rules: bool,
    pub(crate) shows_arcs: bool,
    pub(crate) ruler: Option<[DVec3; 2]>,
    pub(crate) figure: Option<DVec3>,

    /// `None` outside the view.
    pub(crate) pointer: Option<DVec2>,
    pub(crate) pointer_kind: PointerKind,
    pub(crate) modifiers: Modifiers,
}

/// The ids whose geometry or look may have changed. One that the level no longer has was removed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    pub blocks: Vec<String>,
    pub meshes: Vec<String>,
}

impl Editor {
    /// Opens a level, framed in the view, and gives an id to everything that lacks one.
    /// `seed` should be random: the ids of new things come from it.
    pub fn new(level: Level, seed: u64) -> Result<Self, Problem> {
        let document = Document::new(level)?;
        let level = document.level();
        let in_use = (level.blocks.iter().map(|block| &block.id))
            .chain(level.meshes.iter().map(|mesh| &mesh.id))
            .chain(level.entities.iter().map(|entity| &entity.id))
            .chain(level.notes.iter().map(|note| &note.id));
        let mut editor = Self {
            ids: Ids::new(seed, in_use.map(String::as_str)),
            document,
            selection: Selection::new(),
            last_copy: None,
            tool: Tool::Select,
            gesture: Gesture::Idle,
            ended_route: false,
            entity_type: FINAL_GOAL.to_owned(),
            stock: Stock::Enemy(FighterKind::Grunt),
            grid: 0.5,
            snapping: true,
            camera: Camera::default(),
            navigation: Navigation::default(),
            slice: None,
            shows_marks: false,
            hides_rules: false,
            shows_arcs: true,
            ruler: None,
            figure: None,
            pointer: None,
            pointer_kind: PointerKind::Mouse,
            modifiers: Modifiers::default(),
        };
        editor.follow_view(View::default());
        editor.camera.frame(editor.bounds());
        Ok(editor)
    }

    /// Carries out a command. An edit that is refused leaves the level as it was.
    pub fn apply(&mut self, command: Command) -> Result<Reply, Problem> {
        let view = self.level().player.view;
        let outcome = self.dispatch(command);
        self.follow_view(view);
        if !self.is_dragging() {
            self.selection.retain(|thing| self.document.frame(thing).is_some());
        }
        if !self.level().has_type(&self.entity_type) {
            FINAL_GOAL.clone_into(&mut self.entity_type);
        }
        outcome
    }

    /// Takes the side view when the level becomes a side level, and leaves it when it stops being one.
    fn follow_view(&mut self, before: View) {
        match (before == View::Side, self.level().player.view == View::Side) {
            (false, true) => {
                self.camera.set_projection(Projection::Side);
                self.camera.set_angles(195.0, 18.0);
            }
            (true, false) if self.is_side() => self.camera.set_projection(Projection::Perspective),
            _ => {}
        }
    }

    pub(crate) fn is_side(&self) -> bool {
        self.camera.projection() == Projection::Side
    }

    fn dispatch(&mut self, command: Command) -> Outcome {
        match command {
            Command::Viewport { size } => self.camera.set_viewport(size.into()),
            Command::PointerDown(pointer) => return self.pointer_down(pointer),
            Command::PointerMove(pointer) => self.pointer_move(pointer)?,
            Command::PointerUp(pointer) => return self.pointer_up(pointer),
            Command::PointerLeave => self.pointer = self.pointer.filter(|_| self.is_dragging()),
            Command::DoubleClick(pointer) => return self.double_click(pointer),
            Command::Wheel(wheel) => self.wheel(wheel),
            Command::KeyDown(key) => return self.key_down(&key),
            Command::KeyUp(key) => self.key_up(&key)?,
            Command::Tick { seconds } => self.fly(seconds),
            Command::Interrupt => self.interrupt(),
            Command::Action { action } => return self.perform(action),
            Command::Select { things, toggle } => self.select_listed(things, toggle),
            Command::Set { property, value, sliding } => self.set(property, &value, sliding)?,
            Command::Configure { setting, sliding } => self.configure(setting, sliding)?,
            Command::Lesson { command } => self.teach(command)?,
            Command::ChooseType { name } => self.choose_type(name)?,
            Command::ChooseStock { stock } => self.choose_stock(stock),
            Command::Rule { rule, on } => self.switch_rule(rule, on)?,
            Command::Pick { property } => self.start_picking(property)?,
            Command::Tag { name, also } => self.tag(&name, also)?,
            Command::Repeat { count, by } => self.repeat(count, by.into())?,
            Command::Paste { text } => return self.paste(&text),
            Command::Replace { text } => self.replace(&text)?,
            Command::Sketch { image, pixels } => self.lay_sketch(image, pixels.into())?,
            Command::Grid { size } => self.grid = within("grid", size, GRID_RANGE)?,
            Command::Slice { height } => {
                let reach = footfall_level::limits::COORDINATE;
                self.slice = height.map(|height| within("slice", height, (-reach, reach))).transpose()?;
            }
        }
        Ok(Reply::default())
    }

    /// Always valid. During a drag it holds the result so far.
    pub fn level(&self) -> &Level {
        self.document.level()
    }

    /// Moves on whenever the level changes, also during a drag.
    pub fn revision(&self) -> u32 {
        self.document.revision()
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// For a shell that steers the view itself, as when it flies to a finding.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    pub fn selection(&self) -> impl ExactSizeIterator<Item = &Thing> {
        self.selection.iter()
    }

    /// Metres: the step of the grid.
    pub fn grid(&self) -> f64 {
        self.grid
    }

    /// The height above which the view shows nothing.
    pub fn slice(&self) -> Option<f64> {
        self.slice
    }

    /// Whether the view draws routes, links and vision cones.
    pub fn shows_rules(&self) -> bool {
        !self.hides_rules
    }

    /// A block with its solid, less the cuts listed after it. `None` for a cut.
    pub fn solid(&self, id: &str) -> Option<(&footfall_level::Block, &Solid)> {
        let block = self.document.block(id).filter(|block| !block.cut)?;
        Some((block, &self.document.scene.blocks.get(id)?.solid))
    }

    /// What changed since this was last called; the first time, everything.
    pub fn take_changes(&mut self) -> Changes {
        let scene = &mut self.document.scene;
        Changes {
            blocks: take(&mut scene.changed_blocks).into_iter().collect(),
            meshes: take(&mut scene.changed_meshes).into_iter().collect(),
        }
    }

    /// Around the blocks and meshes, or if there are none, around whatever there is.
    pub fn bounds(&self) -> Bounds {
        let built = self.document.scene.bounds();
        if built.is_empty() {
            self.document.bounds(&self.document.things().collect::<Vec<_>>())
        } else {
            built
        }
    }

    /// Ends what is under way, before an edit of another kind: a drag is dropped, and a slider's change kept.
    pub(crate) fn settle(&mut self) {
        self.abort();
        self.commit();
    }

    pub(crate) fn commit(&mut self) {
        self.document.commit(&self.selection);
    }

    /// Makes an edit as one step of undo, or while `sliding` as part of one.
    pub(crate) fn edit(&mut self, edit: Edit, sliding: bool) -> Result<(), Problem> {
        let done = self.document.extend(edit);
        if !sliding {
            self.commit();
        }
        done
    }
}

fn within(place: &str, value: f64, (least, most): (f64, f64)) -> Result<f64, Problem> {
    let refusal = || Problem::new(place, format!("must be from {least} to {most}, not {value}"));
    (least..=most).contains(&value).then_some(value).ok_or_else(refusal)
}
