//! What the toolbar, the hint line and the list of things show.

use footfall_level::{Block, Shape, Volume, title};
use schemars::JsonSchema;
use serde::Serialize;

use crate::tool::Gesture;
use crate::{Action, Editor, Inspector, Stock, Thing, Tool, actions};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Panel {
    /// Moves on whenever the level changes.
    pub revision: u32,
    /// The level holds a drag or a slider's change that may still be cancelled. Save when it does not.
    pub pending: bool,
    /// Send [`Command::Tick`](crate::Command::Tick) each frame.
    pub animating: bool,
    pub tool: Tool,
    /// The type that is placed and brushed.
    pub entity_type: String,
    /// The ready-made thing that is placed.
    pub stock: Stock,
    pub hint: String,
    pub cursor: Cursor,
    pub disabled: Vec<Action>,
    /// The tool in hand, and the switches that are on.
    pub checked: Vec<Action>,
    /// Metres.
    pub grid: f64,
    pub slice: Option<f64>,
    /// The lowest and highest points of the level, for a slider of the slice.
    pub heights: [f64; 2],
    /// `null` when nothing is selected.
    pub inspector: Option<Inspector>,
}

/// In JSON, the name of a CSS cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cursor {
    Default,
    Crosshair,
    Pointer,
    Move,
    Grab,
    Grabbing,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// How many things match, also beyond the limit.
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Row {
    pub thing: Thing,
    /// Its name, or else what it is.
    pub label: String,
    /// What it is, such as `Stairs` or `Exit`.
    pub kind: String,
    /// For an entity's icon.
    pub entity_type: Option<String>,
    pub selected: bool,
    pub locked: bool,
    pub hidden: bool,
}

impl Editor {
    pub fn panel(&self) -> Panel {
        let ids = || actions().iter().map(|action| action.id);
        let bounds = self.document.scene.bounds();
        Panel {
            revision: self.revision(),
            pending: self.document.is_pending(),
            animating: self.navigation.is_moving(),
            tool: self.tool,
            entity_type: self.entity_type.clone(),
            stock: self.stock,
            hint: self.hint(),
            cursor: self.cursor(),
            disabled: ids().filter(|&action| !self.is_enabled(action)).collect(),
            checked: ids().filter(|&action| self.is_checked(action)).collect(),
            grid: self.grid,
            slice: self.slice,
            heights: if bounds.is_empty() { [0.0; 2] } else { [bounds.min.y, bounds.max.y] },
            inspector: self.inspector(),
        }
    }

    /// The first `limit` things whose name, kind, types or id hold every word of `query`: markup first, then geometry.
    pub fn list(&self, query: &str, limit: usize) -> Listing {
        let query = query.to_lowercase();
        let mut listing = Listing { rows: Vec::new(), total: 0 };
        for thing in self.document.things() {
            let (kind, aids) = (self.kind_label(&thing), self.document.aids(&thing));
            let (id, name) = self.id_and_name(&thing);
            let entity = if let Thing::Entity(id) = &thing { self.document.entity(id) } else { None };
            let types: String = entity
                .iter()
                .flat_map(|entity| entity.kinds())
                .map(|kind| format!("{kind} {} ", title(kind)))
                .collect();
            let state =
                [if aids.locked { "locked" } else { "" }, if aids.hidden { "hidden" } else { "" }].join(" ");
            let text = format!("{name} {kind} {types} {state}").to_lowercase();
            // Random ids hold all kinds of letters, so only a whole one matches.
            if !query.split_whitespace().all(|word| text.contains(word) || id.eq_ignore_ascii_case(word)) {
                continue;
            }
            listing.total += 1;
            if listing.rows.len() < limit {
                listing.rows.push(Row {
                    label: self.label(&thing),
                    kind,
                    entity_type: entity.map(|entity| entity.kind.clone()),
                    selected: self.selection.contains(&thing),
                    locked: aids.locked,
                    hidden: aids.hidden,
                    thing: thing.clone(),
                });
            }
        }
        listing
    }

    /// Its name, or else what it is.
    pub(crate) fn label(&self, thing: &Thing) -> String {
        match self.id_and_name(thing) {
            (_, "") => self.kind_label(thing),
            (_, name) => name.to_owned(),
        }
    }

    fn id_and_name(&self, thing: &Thing) -> (&str, &str) {
        let found = match thing {
            Thing::Block(id) => self.document.block(id).map(|block| (&block.id, &block.name)),
            Thing::Mesh(id) => self.document.mesh(id).map(|mesh| (&mesh.id, &mesh.name)),
            Thing::Entity(id) => self.document.entity(id).map(|entity| (&entity.id, &entity.name)),
            Thing::Note(id) => self.document.note(id).map(|note| (&note.id, &note.text)),
            Thing::Start | Thing::Sketch => None,
        };
        found.map_or(("", ""), |(id, name)| (id, name))
    }

    pub(crate) fn kind_label(&self, thing: &Thing) -> String {
        title(match thing {
            Thing::Block(id) => self.document.block(id).map_or("box", kind_of_block),
            Thing::Entity(id) => self.document.entity(id).map_or("entity", kind_of_entity),
            Thing::Mesh(_) => "mesh",
            Thing::Note(_) => "note",
            Thing::Start => "start",
            Thing::Sketch => "sketch",
        })
    }

    fn cursor(&self) -> Cursor {
        let is_over_selected = |pixel| {
            self.pick(pixel).and_then(|hit| hit.thing).is_some_and(|thing| self.selection.contains(&thing))
        };
        match (&self.gesture, self.tool, self.pointer) {
            _ if self.navigation.drag.is_some() => Cursor::Grabbing,
            _ if self.navigation.space_held || self.navigation.flying => Cursor::Grab,
            (Gesture::Drag(_) | Gesture::Anchor(_), ..) => Cursor::Move,
            (Gesture::Picking(_) | Gesture::Route(_), ..) => Cursor::Crosshair,
            (_, Tool::Hand, _) => Cursor::Grab,
            (Gesture::Idle, Tool::Select, Some(pixel)) if self.grip_at(pixel).is_some() => Cursor::Pointer,
            (Gesture::Idle, Tool::Select, Some(pixel)) if is_over_selected(pixel) => Cursor::Move,
            (_, Tool::Select, _) => Cursor::Default,
            _ => Cursor::Crosshair,
        }
    }
}

/// One without a type is known by what it does.
fn kind_of_entity(entity: &footfall_level::Entity) -> &str {
    match &*entity.kind {
        "none" if entity.teleport.is_some() => "teleporter",
        "none" => "marker",
        kind => kind,
    }
}

fn kind_of_block(block: &Block) -> &'static str {
    match block {
        Block { cut: true, .. } => "cut",
        Block { volume: Some(Volume::Water), .. } => "water",
        Block { volume: Some(Volume::Ladder), .. } => "ladder",
        Block { volume: Some(Volume::Zone), .. } => "zone",
        Block { door: Some(_), .. } => "door",
        Block { moves: Some(_), .. } => "moving block",
        Block { breakable: Some(_), .. } => "breakable",
        Block { shape: Shape::Ramp, .. } => "ramp",
        Block { shape: Shape::Stairs, .. } => "stairs",
        Block { shape: Shape::Cylinder, .. } => "cylinder",
        Block { shape: Shape::Prism, .. } => "prism",
        Block { shape: Shape::Box, .. } => "box",
    }
}
