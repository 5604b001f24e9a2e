//! Times a move of the pointer among 5,000 blocks, with everything that a page reads back after it.
//!
//! `cargo run --release -p footfall-editor --example drag`

use std::hint::black_box;
use std::time::Instant;

use footfall_editor::{Action, Command, Editor, Pointer, Tool};
use footfall_level::{Block, Entity, Level, Problem};
use footfall_world::solid::Bounds;
use glam::DVec3;

const MOVES: u32 = 100;

fn main() -> Result<(), Problem> {
    for (name, tool, pressed) in [
        ("hover", Tool::Select, false),
        ("move a block", Tool::Select, true),
        ("move all", Tool::Select, true),
        ("draw a box", Tool::Box, true),
        ("draw a room", Tool::Room, true),
        ("draw stairs", Tool::Stairs, true),
    ] {
        let mut editor = Editor::new(town(), 1)?;
        editor
            .camera_mut()
            .frame(Bounds { min: DVec3::new(90.0, 0.0, 90.0), max: DVec3::new(130.0, 3.0, 130.0) });
        editor.apply(Command::Action { action: Action::Tool(tool) })?;
        if name == "move all" {
            editor.apply(Command::Action { action: Action::SelectAll })?;
        }
        editor.take_changes();
        let from = editor.camera().project(DVec3::new(100.0, 2.0, 100.0)).unwrap_or_default();
        if pressed {
            editor.apply(Command::PointerDown(Pointer::at(from.into())))?;
        }
        let mut times = Vec::new();
        for step in 0..MOVES {
            let offset = f64::from(step % 25) * 12.0;
            let started = Instant::now();
            editor.apply(Command::PointerMove(Pointer::at([from.x + offset, from.y + offset / 2.0])))?;
            black_box((editor.panel(), editor.overlay(), editor.take_changes()));
            times.push(started.elapsed());
        }
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 95 / 100]);
        println!(
            "{name:<14} median {median:>9.1?}   95th percentile {slow:>9.1?}   {} edits",
            editor.revision()
        );
    }
    Ok(())
}

/// A floor with 4,500 boxes, 500 cuts and 200 entities.
fn town() -> Level {
    let place = |index: u32| [f64::from(index % 67) * 4.0, 0.0, f64::from(index / 67) * 4.0];
    let floor = Block::new([134.0, -1.0, 134.0], [280.0, 1.0, 280.0]);
    let boxes = (0..4_500).map(|index| Block::new(place(index), [2.0; 3]));
    let cuts = (0..500).map(|index| Block { cut: true, ..Block::new(place(index * 9), [1.0, 1.5, 2.1]) });
    let entity = |index: u32| {
        Entity::new(format!("e{index}"), "poi", (DVec3::from(place(index * 22)) + DVec3::X * 2.0).into())
    };
    let blocks = std::iter::once(floor).chain(boxes).chain(cuts).collect();
    Level { blocks, entities: (0..200).map(entity).collect(), ..Level::default() }
}
