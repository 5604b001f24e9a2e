//! Drives an editor as a person would, aiming at points of the level.
#![allow(dead_code)]

pub mod random;

use footfall_editor::*;
use footfall_level::{Block, Level, Point, Problem};
use footfall_world::solid::Bounds;
use glam::DVec3;

pub const SHIFT: Modifiers = Modifiers { shift: true, ctrl: false, alt: false };
pub const CTRL: Modifiers = Modifiers { shift: false, ctrl: true, alt: false };

pub struct Desk {
    pub editor: Editor,
    pub held: Modifiers,
}

impl Desk {
    /// Looks at the ground from 0 to 20 m, from the side of +x and +z.
    pub fn new(level: Level) -> Self {
        let mut editor = Editor::new(level, 1).unwrap();
        editor.camera_mut().set_angles(205.0, 55.0);
        editor.camera_mut().frame(Bounds { min: DVec3::ZERO, max: DVec3::new(20.0, 0.0, 14.0) });
        Self { editor, held: Modifiers::default() }
    }

    pub fn empty() -> Self {
        Self::new(Level::default())
    }

    /// The blocks get the ids `b1`, `b2` and so on.
    pub fn with_boxes(boxes: &[(Point, Point)]) -> Self {
        Self::new(Level {
            blocks: boxes.iter().map(|&(at, size)| Block::new(at, size)).collect(),
            ..Level::default()
        })
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn last(&self) -> &Block {
        self.level().blocks.last().unwrap()
    }

    pub fn send(&mut self, command: Command) -> Reply {
        self.editor.apply(command).unwrap()
    }

    /// Sends a command that must be refused and change nothing.
    pub fn refused(&mut self, command: Command) -> Problem {
        let before = (self.level().clone(), self.editor.revision());
        let problem = self.editor.apply(command).unwrap_err();
        assert_eq!((self.level().clone(), self.editor.revision()), before);
        problem
    }

    pub fn act(&mut self, action: Action) -> Reply {
        self.send(Command::Action { action })
    }

    pub fn tool(&mut self, tool: Tool) -> &mut Self {
        self.act(Action::Tool(tool));
        self
    }

    pub fn pointer(&self, point: Point) -> Pointer {
        Pointer {
            modifiers: self.held,
            ..Pointer::at(self.editor.camera().project(point.into()).unwrap().into())
        }
    }

    /// Presses and moves, without letting go.
    pub fn pull(&mut self, from: Point, to: Point) {
        self.send(Command::PointerDown(self.pointer(from)));
        for share in [0.3, 0.7, 1.0] {
            self.send(Command::PointerMove(self.pointer(DVec3::from(from).lerp(to.into(), share).into())));
        }
    }

    pub fn drag(&mut self, from: Point, to: Point) -> Reply {
        self.pull(from, to);
        self.send(Command::PointerUp(self.pointer(to)))
    }

    pub fn click(&mut self, point: Point) -> Reply {
        self.drag(point, point)
    }

    /// Drags the handle of a kind that is nearest to `near`, as far as from `near` to `to`.
    pub fn drag_handle(&mut self, kind: HandleKind, near: Point, to: Point) {
        let [near, to] = [near, to].map(|point| glam::DVec2::from(self.pointer(point).at));
        let handles = self.editor.overlay().handles.into_iter().filter(|handle| handle.kind == kind);
        let at = handles
            .map(|handle| glam::DVec2::from(handle.at))
            .min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)))
            .unwrap();
        self.send(Command::PointerDown(Pointer::at(at.into())));
        self.send(Command::PointerUp(Pointer::at((at + to - near).into())));
    }

    pub fn room(&mut self, [x0, z0]: [f64; 2], [x1, z1]: [f64; 2]) {
        self.tool(Tool::Room).drag([x0, 0.0, z0], [x1, 0.0, z1]);
    }

    pub fn select(&mut self, ids: &[&str]) {
        let things = ids.iter().map(|id| Thing::Block(id.to_string())).collect();
        self.send(Command::Select { things, toggle: false });
    }

    pub fn set(&mut self, property: Property, value: Value) {
        self.send(Command::Set { property, value, sliding: false });
    }

    pub fn configure(&mut self, setting: Setting) {
        self.send(Command::Configure { setting, sliding: false });
    }

    pub fn key(&mut self, key: &str, code: &str) -> Reply {
        self.send(Command::KeyDown(Key { key: key.into(), code: code.into(), modifiers: self.held }))
    }

    /// How many solids hold a point, by a fresh build of the level's blocks.
    pub fn solids_at(&self, point: Point) -> usize {
        let solids = footfall_world::solid::solids(&self.level().blocks).unwrap();
        let pieces = solids.iter().flat_map(|solid| &solid.pieces);
        pieces.filter(|piece| piece.faces.iter().all(|face| face.height_of(point.into()) < 0.0)).count()
    }

    pub fn assert_nothing_overlaps(&self) {
        let solid = self.level().blocks.iter().filter(|block| !block.cut);
        let bounds: Vec<Bounds> = solid.map(|block| footfall_world::solid::uncut(block).bounds()).collect();
        for (index, a) in bounds.iter().enumerate() {
            let inner = Bounds { min: a.min + 1e-4, max: a.max - 1e-4 };
            assert!(
                !bounds[..index].iter().any(|b| b.overlaps(inner)),
                "block {index} in {}",
                self.level().to_text()
            );
        }
    }
}

/// Three rooms in a row with doors, a stair to a ledge with a key item, and an exit, by pointer alone.
pub fn first_level() -> Desk {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [6.0, 10.0]);
    desk.room([6.0, 0.0], [14.0, 10.0]);
    desk.room([14.0, 0.0], [20.0, 10.0]);
    desk.tool(Tool::Door).click([6.125, 1.5, 6.0]);
    desk.act(Action::TopView);
    desk.click([14.0, 3.0, 7.0]);
    desk.tool(Tool::Box).drag([9.0, 0.0, 0.5], [13.0, 0.0, 2.0]);
    desk.tool(Tool::Stairs).drag([11.0, 0.0, 5.0], [11.0, 1.5, 1.5]);
    desk.send(Command::ChooseType { name: "mandatory_goal".into() });
    desk.click([12.0, 1.5, 1.0]);
    desk.send(Command::ChooseType { name: "final_goal".into() });
    desk.click([18.0, 0.0, 3.0]);
    desk
}
