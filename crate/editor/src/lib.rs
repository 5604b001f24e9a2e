//! Editing without a browser: the camera, tools, selection, markup and undo.
//!
//! A shell makes an [`Editor`], sends it [`Command`]s, and then reads back plain data:
//!
//! | read | when | for |
//! |---|---|---|
//! | [`Editor::panel`] | after any command | the toolbar, hint line and inspector |
//! | [`Editor::overlay`], [`Editor::camera`] | each frame that follows a command | the view |
//! | [`Editor::take_changes`] | each frame | the meshes to build again |
//! | [`Editor::level`], [`Editor::setup`], [`Editor::list`] | when the revision moves | saving, running, panels |
//! | [`actions`] | once | menus, tooltips, the command palette |
//!
//! ```
//! use footfall_editor::{Action, Command, Editor, Pointer, Tool};
//!
//! let mut editor = Editor::new(footfall_level::Level::default(), 7)?;
//! editor.apply(Command::Action { action: Action::Tool(Tool::Box) })?;
//! editor.apply(Command::PointerDown(Pointer::at([500.0, 300.0])))?;
//! editor.apply(Command::PointerUp(Pointer::at([700.0, 420.0])))?;
//! assert_eq!(editor.level().blocks.len(), 1);
//! # Ok::<(), footfall_level::Problem>(())
//! ```

mod action;
mod arrange;
mod camera;
mod clipboard;
mod command;
mod document;
mod editor;
mod frame;
mod inspector;
mod items;
mod keys;
mod lesson;
mod markup;
mod navigate;
mod overlay;
mod panel;
mod pick;
mod ray;
mod replace;
mod room;
mod rules;
mod selection;
mod setting;
mod setup;
mod snap;
mod spot;
mod thing;
mod tool;
mod transform;
mod tree;

pub use action::{Action, ActionGroup, ActionInfo, actions};
pub use camera::{Camera, Projection};
pub use command::{Button, Command, Key, Modifiers, Pointer, PointerKind, Reply, Request, Wheel};
pub use editor::{Changes, Editor};
pub use inspector::{Choice, Control, Field, Inspector, Property, Section, Value};
pub use lesson::{Covered, LessonCommand};
pub use overlay::{Handle, HandleKind, Ink, Label, Line, Overlay, Triangle};
pub use panel::{Cursor, Listing, Panel, Row};
pub use pick::{ICON_CLEARANCE, ICON_PIXELS};
pub use ray::Ray;
pub use rules::{Rule, RuleCard, Stock};
pub use setting::Setting;
pub use setup::{MixInfo, MotiveInfo, Preset, ProfileInfo, Setup, TypeInfo};
pub use thing::Thing;
pub use tool::Tool;
pub use tree::TreeEdit;
