//! What a shell tells the editor, and what it hears back.

use footfall_level::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, LessonCommand, Property, Rule, Setting, Stock, Thing, Value};

/// Positions are CSS pixels from the view's top left corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Viewport {
        size: [f64; 2],
    },
    PointerDown(Pointer),
    PointerMove(Pointer),
    PointerUp(Pointer),
    /// The pointer left the view.
    PointerLeave,
    /// Sent after the two clicks themselves.
    DoubleClick(Pointer),
    Wheel(Wheel),
    /// Send only while no text field has the focus.
    KeyDown(Key),
    KeyUp(Key),
    /// Time has passed. Needed each frame while [`Panel::animating`](crate::Panel::animating) holds.
    Tick {
        seconds: f64,
    },
    /// The page lost the focus or the pointer: drops the drag and all held keys.
    Interrupt,
    Action {
        action: Action,
    },
    /// From the list of things. With `toggle`, each joins or leaves the selection.
    Select {
        things: Vec<Thing>,
        #[serde(default)]
        toggle: bool,
    },
    /// Changes a field of the inspector for the whole selection.
    Set {
        property: Property,
        value: Value,
        /// True while a slider is held. All changes up to the first without it are one step of undo.
        #[serde(default)]
        sliding: bool,
    },
    /// Changes something of the level as a whole.
    Configure {
        setting: Setting,
        #[serde(default)]
        sliding: bool,
    },
    Lesson {
        command: LessonCommand,
    },
    /// Picks the entity type to place and to brush, and takes up the entity tool unless the brush is in hand.
    ChooseType {
        name: String,
    },
    /// Picks the ready-made thing to place, and takes up its tool.
    ChooseStock {
        stock: Stock,
    },
    /// Gives the selection a rule, or takes it away. One that must be pointed out in the view waits for that.
    Rule {
        rule: Rule,
        on: bool,
    },
    /// The next clicks in the view give a field its key, requirement, destination or route.
    Pick {
        property: Property,
    },
    /// Marks every selected block, mesh and entity with a type. With `also`, besides the types that it has.
    Tag {
        name: String,
        #[serde(default)]
        also: bool,
    },
    /// Makes `count` copies of the selection, each `by` further on.
    Repeat {
        count: u32,
        by: Point,
    },
    /// Adds what was copied, or the things of any level file.
    Paste {
        text: String,
    },
    /// Puts a level file's text in place of the whole level, as one step of undo.
    Replace {
        text: String,
    },
    /// Lays a picture under the view's centre. `image` is a data URL and `pixels` its width and height.
    Sketch {
        image: String,
        pixels: [f64; 2],
    },
    /// Metres, 0.01 to 100.
    Grid {
        size: f64,
    },
    /// Hides everything above a height, or with `null` nothing.
    Slice {
        height: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pointer {
    pub at: [f64; 2],
    /// Tells fingers apart.
    #[serde(default)]
    pub id: i32,
    #[serde(default)]
    pub kind: PointerKind,
    /// The one that went down or up.
    #[serde(default)]
    pub button: Button,
    #[serde(default)]
    pub modifiers: Modifiers,
}

impl Pointer {
    /// The mouse's main button, with no key held.
    pub fn at(at: [f64; 2]) -> Self {
        Self { at, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PointerKind {
    #[default]
    Mouse,
    Pen,
    Touch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    #[default]
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl or Command.
    pub ctrl: bool,
    pub alt: bool,
}

/// A wheel, or two fingers on a trackpad. Browsers send a trackpad's pinch as a wheel with Ctrl held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wheel {
    pub at: [f64; 2],
    /// The event's `deltaX` and `deltaY`.
    pub delta: [f64; 2],
    /// True when its `deltaMode` is not 0.
    #[serde(default)]
    pub in_lines: bool,
    /// Its `timeStamp`, in milliseconds.
    #[serde(default)]
    pub time: f64,
    #[serde(default)]
    pub modifiers: Modifiers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Key {
    /// The event's `key`: the character.
    pub key: String,
    /// The event's `code`: the place on the keyboard.
    pub code: String,
    #[serde(default)]
    pub modifiers: Modifiers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reply {
    /// The key was not the editor's, and is left to the shell and the browser.
    pub ignored: bool,
    pub request: Option<Request>,
}

/// What only the shell can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Put this on the clipboard.
    Copy { text: String },
    /// Read the clipboard and send [`Command::Paste`].
    Paste,
    /// Ask for a picture and send [`Command::Sketch`].
    ChooseSketch,
    /// Put the focus in a field of the inspector.
    Focus { property: Property },
    /// Tell the user.
    Notice { text: String },
}

impl From<Request> for Reply {
    fn from(request: Request) -> Self {
        Self { ignored: false, request: Some(request) }
    }
}
