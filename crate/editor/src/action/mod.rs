//! The one list of actions, which feeds menus, shortcuts, tooltips and the command palette.

mod perform;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Tool;

/// In JSON, one flat name such as `"undo"` or `"room"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Undo,
    Redo,
    Cancel,
    Finish,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Repeat,
    Delete,
    SelectAll,
    Rename,
    Group,
    Ungroup,
    Lock,
    UnlockAll,
    Hide,
    ShowAll,
    TurnLeft,
    TurnRight,
    MirrorAcross,
    MirrorAlong,
    NudgeLeft,
    NudgeRight,
    NudgeAway,
    NudgeCloser,
    Raise,
    Lower,
    Tag,
    Untag,
    ShowMarks,
    HideRules,
    Frame,
    FrameAll,
    TopView,
    SideView,
    JumpArcs,
    Fly,
    ZoomIn,
    ZoomOut,
    WheelZooms,
    Slice,
    SliceUp,
    SliceDown,
    Snap,
    FinerGrid,
    CoarserGrid,
    AddSketch,
    #[serde(untagged)]
    Tool(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionGroup {
    /// The tools that select and build.
    Build,
    Markup,
    /// Doors, water, patrols, enemies and the like.
    Rules,
    /// The ruler, the figure, notes and the sketch.
    Aids,
    Edit,
    Arrange,
    View,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ActionInfo {
    pub id: Action,
    pub group: ActionGroup,
    pub label: &'static str,
    /// Such as `Ctrl+Shift+Z`, the one to show first. `Ctrl` is Command on a Mac.
    pub shortcuts: &'static [&'static str],
    pub tooltip: &'static str,
    /// It is a tool or a switch, which can be checked.
    pub toggles: bool,
}

impl Action {
    const fn toggles(self) -> bool {
        use Action::*;
        matches!(
            self,
            Tool(_) | TopView | SideView | JumpArcs | Fly | WheelZooms | Slice | Snap | ShowMarks | HideRules
        )
    }
}

/// Every action, in the order of the menus. [`Panel`](crate::Panel) says which are disabled and checked.
pub fn actions() -> &'static [ActionInfo] {
    LIST
}

pub(crate) fn for_shortcut(shortcut: &str) -> Option<Action> {
    LIST.iter().find(|action| action.shortcuts.contains(&shortcut)).map(|action| action.id)
}

macro_rules! list {
    ($($group:ident { $($name:ident $(($tool:ident))? $label:literal $keys:tt $tooltip:literal;)* })*) => {
        &[$($(ActionInfo {
            id: Action::$name $((Tool::$tool))?,
            group: ActionGroup::$group,
            label: $label,
            shortcuts: &$keys,
            tooltip: $tooltip,
            toggles: Action::$name $((Tool::$tool))?.toggles(),
        },)*)*]
    };
}

const LIST: &[ActionInfo] = list! {
    Build {
        Tool(Select) "Select" ["V", "1"] "Select, move, turn and resize things";
        Tool(Room) "Room" ["R", "2"] "Drag out a floor with four walls";
        Tool(Door) "Door" ["D", "3"] "Click a wall to cut a doorway";
        Tool(Box) "Box" ["B", "4"] "Drag out a box on the ground or on any face";
        Tool(Wall) "Wall" ["W", "5"] "Drag a wall from end to end";
        Tool(Stairs) "Stairs" ["S", "6"] "Drag stairs from the bottom to the top";
        Tool(Ramp) "Ramp" ["A", "7"] "Drag a ramp from the bottom to the top";
        Tool(Floor) "Floor" ["L"] "Drag out a floor or a ceiling";
        Tool(Cylinder) "Cylinder" ["C"] "Drag out a round column";
        Tool(Outline) "Outline" ["O"] "Click the corners of a shape to extrude";
        Tool(Window) "Window" ["Shift+D"] "Click a wall to cut a window";
        Tool(Opening) "Opening" ["X"] "Drag on a wall or a floor to cut any opening";
        Tool(Push) "Push and pull" ["P"] "Drag one face of a block in or out";
    }
    Markup {
        Tool(Entity) "Entity" ["E", "8"] "Place something for players to find";
        Tool(Start) "Start" ["Shift+S", "9"] "Place and turn the players' start";
        Tool(Brush) "Brush" ["K"] "Mark blocks and mesh parts with an entity type";
        Tag "Tag selection" ["Shift+K"] "Mark everything selected with the chosen entity type";
        Untag "Remove tags" [] "Remove the entity types brushed onto the selection";
        ShowMarks "Show entity ranges" [] "Draw every entity's size, visit radius and salience";
    }
    Rules {
        Tool(ClosedDoor) "Closed door" ["Shift+C"] "Click a wall or a doorway for a door that opens, and can be locked";
        Tool(Patrol) "Patrol" ["Z"] "Click out the route of a guard, or of any entity";
        Tool(Stock) "Enemies and items" ["Shift+E"] "Place enemies, nests, hazards, pick-ups, chests and teleporters";
        Tool(Ladder) "Ladder" ["Shift+A"] "Click the side of a wall or a ledge";
        Tool(Water) "Water" ["Shift+W"] "Drag out water to swim in";
        Tool(Zone) "Zone" ["Shift+Z"] "Drag out a named region";
    }
    Aids {
        Tool(Note) "Note" ["N"] "Pin a note in the level";
        Tool(Ruler) "Ruler" ["M"] "Drag to measure a distance";
        Tool(Figure) "Figure" ["J"] "Stand a figure of the player's size in the level";
        AddSketch "Add a sketch" [] "Lay a picture on the ground to trace over";
    }
    Edit {
        Undo "Undo" ["Ctrl+Z"] "Take back the last change";
        Redo "Redo" ["Ctrl+Shift+Z", "Ctrl+Y"] "Make the undone change again";
        Cut "Cut" ["Ctrl+X"] "Move the selection to the clipboard";
        Copy "Copy" ["Ctrl+C"] "Copy the selection, also for another tab";
        Paste "Paste" ["Ctrl+V"] "Add what was copied, under the pointer";
        Duplicate "Duplicate" ["Ctrl+D"] "Put a copy beside the selection";
        Repeat "Repeat" ["Shift+R"] "Duplicate again, one step further";
        Delete "Delete" ["Delete", "Backspace"] "Remove the selection";
        SelectAll "Select all" ["Ctrl+A"] "Select everything that is not locked or hidden";
        Rename "Rename" ["F2"] "Name the selection";
        Finish "Finish drawing" ["Enter"] "Close the outline or the patrol being drawn";
        Cancel "Cancel" ["Escape"] "Drop the drag, then the tool, then the selection";
    }
    Arrange {
        Group "Group" ["Ctrl+G"] "Select these things together from now on";
        Ungroup "Ungroup" ["Ctrl+Shift+G"] "Split the group";
        Lock "Lock" ["Shift+L"] "Keep the selection from being picked or changed";
        UnlockAll "Unlock all" [] "Unlock everything";
        Hide "Hide" ["H"] "Hide the selection while editing; players still meet it";
        ShowAll "Show all" ["Shift+H"] "Show everything that is hidden";
        TurnLeft "Turn left" ["Q"] "Turn the selection a quarter anticlockwise";
        TurnRight "Turn right" ["Shift+Q"] "Turn the selection a quarter clockwise";
        MirrorAcross "Mirror left to right" ["I"] "Swap the selection's left and right";
        MirrorAlong "Mirror front to back" ["Shift+I"] "Swap the selection's front and back";
        NudgeLeft "Nudge left" ["Left"] "Move the selection one grid step left";
        NudgeRight "Nudge right" ["Right"] "Move the selection one grid step right";
        NudgeAway "Nudge away" ["Up"] "Move the selection one grid step away";
        NudgeCloser "Nudge closer" ["Down"] "Move the selection one grid step closer";
        Raise "Raise" ["Shift+Up", "PageUp"] "Move the selection one grid step up";
        Lower "Lower" ["Shift+Down", "PageDown"] "Move the selection one grid step down";
    }
    View {
        Tool(Hand) "Orbit" ["0"] "Drag to orbit, with any pointer";
        Frame "Frame selection" ["F"] "Fill the view with the selection, or else the level";
        FrameAll "Frame level" ["Home"] "Fill the view with the whole level";
        TopView "Top view" ["T"] "Look straight down, as on a plan";
        SideView "Side view" ["Shift+T"] "Look from the side, and draw in the plane of a platformer";
        JumpArcs "Jump arcs" ["Shift+J"] "On a side level, show the jumps from the pointer or the selection";
        Fly "Fly" ["Shift+F"] "Fly with the keys; holding the right button does the same";
        ZoomIn "Zoom in" ["+", "Shift++", "="] "Move closer";
        ZoomOut "Zoom out" ["-"] "Move further away";
        WheelZooms "Scrolling always zooms" [] "Otherwise two fingers on a trackpad pan";
        HideRules "Hide links and cones" [] "Leave out patrol routes, vision cones and the lines between things";
        Slice "Height slice" ["Y"] "Hide everything above a height, to work under ceilings";
        SliceUp "Raise the slice" ["U"] "Show one metre more";
        SliceDown "Lower the slice" ["Shift+U"] "Show one metre less";
        Snap "Snap" ["Shift+X"] "Snap to the grid and to other blocks; holding Ctrl reverses it";
        FinerGrid "Finer grid" ["G"] "Halve the grid's step";
        CoarserGrid "Coarser grid" ["Shift+G"] "Double the grid's step";
    }
};
