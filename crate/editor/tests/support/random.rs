//! Random sessions of editing: mostly what people do, with some nonsense.

use footfall_editor::*;
use footfall_level::{Block, Door, Entity, Level, Mesh, Motive, Player, Profile, RunOptions};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub struct Session {
    random: Pcg32,
    clipboard: String,
}

/// A small level with something of every kind.
pub fn starting_level() -> Level {
    let mut level = super::first_level().level().clone();
    let key = level.entities[0].id.clone();
    level.blocks.push(Block {
        door: Some(Door { key: Some(key.clone()) }),
        ..Block::new([14.0, 0.0, 7.0], [0.2, 2.0, 1.2])
    });
    level
        .entities
        .push(Entity { requires: vec![key], ..Entity::new("prize", "collectible", [3.0, 0.0, 8.0]) });
    let corners = vec![0.0, 0.0, 11.0, 0.0, 1.0, 14.0, 6.0, 0.0, 11.0];
    level.meshes.push(Mesh::new("Bank".into(), corners, vec![0, 1, 2]));
    level
}

impl Session {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), clipboard: String::new() }
    }

    /// Sends the commands of one random gesture, calling `after` after each. Refusals are part of the game.
    pub fn gesture(&mut self, editor: &mut Editor, mut after: impl FnMut(&mut Editor)) {
        for command in self.commands(editor) {
            if let Ok(Reply { request: Some(Request::Copy { text }), .. }) = editor.apply(command) {
                self.clipboard = text;
            }
            after(editor);
        }
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len() as u32) as usize].clone()
    }

    fn number(&mut self) -> f64 {
        match self.random.random_range(0..12) {
            0 => self.one_of(&[f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-9, 1e12]),
            1..4 => self.random.random_range(0.0..1.0),
            _ => f64::from(self.random.random_range(1..24)) / 2.0,
        }
    }

    fn name(&mut self) -> String {
        self.one_of(&[
            "lore", "shop", "poi", "enemy", "novice", "typical", "", "#aa5500", "stairs", "prism", "a/b",
        ])
        .into()
    }

    fn pointer(&mut self, editor: &Editor) -> Pointer {
        let size = editor.camera().viewport();
        let mut at = [size.x, size.y].map(|side| side * self.random.random_range(0.15..0.85));
        let handles = editor.overlay().handles;
        if !handles.is_empty() && self.random.random_bool(0.4) {
            at = self.one_of(&handles).at;
        } else if self.random.random_bool(0.02) {
            at[1] = self.number() * -100.0;
        }
        let [shift, ctrl] = [0; 2].map(|_| self.random.random_bool(0.12));
        let kind = if self.random.random_bool(0.03) { PointerKind::Touch } else { PointerKind::Mouse };
        Pointer { kind, modifiers: Modifiers { shift, ctrl, alt: false }, ..Pointer::at(at) }
    }

    fn commands(&mut self, editor: &Editor) -> Vec<Command> {
        let action = |action| Command::Action { action };
        let (tools, others): (Vec<Action>, Vec<Action>) =
            actions().iter().map(|action| action.id).partition(|id| matches!(id, Action::Tool(_)));
        let sliding = self.random.random_bool(0.2);
        let command = match self.random.random_range(0..100) {
            0..45 => {
                let tool = if self.random.random_bool(0.3) {
                    Action::Tool(Tool::Select)
                } else {
                    self.one_of(&tools)
                };
                let mut commands = vec![action(tool)];
                for _ in 0..if matches!(tool, Action::Tool(Tool::Outline | Tool::Patrol)) { 4 } else { 1 } {
                    let [from, by, far] = [0; 3].map(|_| self.pointer(editor));
                    let to = if self.random.random_bool(0.25) { from } else { far };
                    commands.extend([Command::PointerDown(from), Command::PointerMove(by)]);
                    commands.extend(self.random.random_bool(0.1).then(|| action(self.one_of(&others))));
                    commands.push(Command::PointerUp(to));
                }
                commands.push(action(Action::Finish));
                return commands;
            }
            45..68 => action(self.one_of(&others)),
            68..76 => {
                let rows = editor.list("", usize::MAX).rows;
                let things = (0..rows.len().min(2)).map(|_| self.one_of(&rows).thing).collect();
                Command::Select { things, toggle: sliding }
            }
            76..86 => {
                let Some(inspector) = editor.panel().inspector else { return vec![action(Action::FrameAll)] };
                if !inspector.rules.is_empty() && self.random.random_bool(0.3) {
                    let card = self.one_of(&inspector.rules);
                    let at = self.pointer(editor);
                    let switch = Command::Rule { rule: card.rule, on: !card.is_on };
                    return vec![
                        switch,
                        Command::PointerDown(at),
                        Command::PointerUp(at),
                        action(Action::Finish),
                    ];
                }
                let of_rules = inspector.rules.into_iter().flat_map(|card| card.fields);
                let field = self.one_of(&inspector.fields.into_iter().chain(of_rules).collect::<Vec<_>>());
                let value = match field.control {
                    Control::Flag => Value::Flag(self.random.random_bool(0.5)),
                    Control::Number { .. } | Control::Slider { .. } => Value::Number(self.number()),
                    Control::AnyOf { .. } => Value::List(vec![self.name()]),
                    _ => Value::Text(self.name()),
                };
                Command::Set { property: field.property, value, sliding }
            }
            86..93 => Command::Configure { setting: self.setting(), sliding },
            93..95 => Command::Tag { name: self.name(), also: sliding },
            95..97 => Command::Paste { text: self.clipboard.clone() },
            97 => Command::Repeat { count: 2, by: [self.number(), 0.0, self.number()] },
            98 => Command::Sketch {
                image: "data:image/png;base64,AAAA".into(),
                pixels: [400.0, self.number() * 50.0],
            },
            _ => Command::DoubleClick(self.pointer(editor)),
        };
        vec![command]
    }

    fn setting(&mut self) -> Setting {
        let (name, to, number) = (self.name(), self.name(), self.number());
        match self.random.random_range(0..10) {
            0 => Setting::Player { player: Player { height: number, ..Player::default() } },
            1 => Setting::Run { run: RunOptions { profile: Some(name), ..RunOptions::default() } },
            2 => Setting::AddType { name, like: None },
            3 => Setting::RenameType { name, to },
            4 => Setting::DeleteType { name },
            5 => Setting::Weight { name, motive: Motive::Caution, weight: number },
            6 => Setting::Profile { name, profile: Profile::default() },
            7 => Setting::Mix { name, shares: [(to, number)].into() },
            8 => Setting::RenameProfile { name, to },
            _ => Setting::DeleteProfile { name },
        }
    }
}
